//! "Ask me": before each recursive call of the usual function, the student gives its pegs.

use hanoi_engine::Peg;
use serde::Serialize;

use crate::trace::{Disks, Method, Moment, Purpose, Task};
use crate::{Message, Tone};

/// A question that is waiting for its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Asked {
    /// The disks of the call.
    pub disks: Disks,
    /// The index of the line that makes it.
    pub line: usize,
    /// Its source, once the student has given it.
    pub source: Option<Peg>,
    /// The peg that they last gave in error, for the source or else for the target.
    pub mistake: Option<Peg>,
}

pub(crate) struct Quiz {
    pub(crate) asked: Asked,
    caller: Task,
    call: Task,
    purpose: Purpose,
}

impl Quiz {
    /// The question for a call that is about to be made, if there is one.
    pub(crate) fn before(next: &Moment) -> Option<Self> {
        if next.method != Method::Tower {
            return None;
        }
        let (caller, call) = next.recursive_call()?;
        let line = caller.line;
        let task = next.task(Some(&caller), &call);
        Some(Self {
            asked: Asked { disks: task.disks, line, source: None, mistake: None },
            caller: next.task(None, &caller),
            call: task,
            purpose: next.method.purpose(line),
        })
    }

    /// Takes the source, and then the target. Returns whether both are now right.
    pub(crate) fn answer(&mut self, peg: Peg) -> bool {
        let has_source = self.asked.source.is_some();
        let right = if has_source { Some(self.call.target) } else { self.call.source };
        if right != Some(peg) {
            self.asked.mistake = Some(peg);
            return false;
        }
        self.asked.mistake = None;
        self.asked.source = self.call.source;
        has_source
    }

    pub(crate) fn message(&self) -> Message {
        let Asked { disks, source, mistake, .. } = self.asked;
        let large = self.caller.disks.largest;
        let goal = self.caller.target;
        let text = match (source, mistake) {
            (_, Some(peg)) => return Message::new(self.objection(peg), Tone::Refusal),
            (Some(source), None) => {
                format!(
                    "Yes, the source is {source}. Which peg is the target, where {disks} should go?"
                )
            }
            (None, None) if self.purpose == Purpose::Clear => format!(
                "Disk {large} has to go to {goal}, so the next call moves {disks}. Which peg is that \
                 call's source? Choose it on the board."
            ),
            (None, None) => format!(
                "Disk {large} is on {goal}, and the next call moves {disks} again. Which peg is that \
                 call's source? Choose it on the board."
            ),
        };
        Message::new(text, Tone::Plain)
    }

    /// What would go wrong with this peg.
    fn objection(&self, peg: Peg) -> String {
        let Asked { disks, source, .. } = self.asked;
        let large = self.caller.disks.largest;
        let goal = self.caller.target;
        if source.is_none() {
            return format!(
                "The call would not find {disks} on {peg}. Its source is where {} now. Try again.",
                disks.word("that disk is", "those disks are")
            );
        }
        let harm = match self.purpose {
            Purpose::Clear if peg == goal => {
                format!("be on {peg}, and disk {large} could not go there, onto a smaller disk")
            }
            Purpose::Clear => format!("stay on top of disk {large}, which could never move"),
            _ => format!("end on {peg}, and not on top of disk {large}, which is on {goal}"),
        };
        format!("Then {disks} would {harm}. Try another target.")
    }
}
