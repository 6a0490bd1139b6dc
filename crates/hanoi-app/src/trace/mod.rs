//! The recursion at work: its calls, its returns, and the line of its code that each one is.

mod disks;
mod frames;
mod gap;
mod listing;
mod method;
mod narration;

pub use disks::Disks;
pub(crate) use frames::Task;
pub(crate) use gap::{Gap, Moment};
use hanoi_engine::{Peg, Subgoal};
pub(crate) use method::{Method, Purpose};
use serde::Serialize;

/// What has just happened in a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Beat {
    /// Nothing yet.
    Start,
    /// The innermost call was made.
    Called,
    /// A disk moved.
    Moved,
    /// A call returned to the innermost one.
    Returned,
    /// Calls are not being stepped through, and the line is that of the next move.
    NextMove,
}

/// One call under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    /// What it achieves, unless it moves nothing.
    #[serde(skip)]
    pub subgoal: Option<Subgoal>,
    /// What it is for, like "clear disks 1-2 off disk 3".
    pub purpose: String,
    /// As code: `hanoi(3, A, C, B)`.
    pub call: String,
    /// In order.
    pub arguments: Vec<Argument>,
    /// The name and the value of each variable that it sets.
    pub variables: Vec<(&'static str, String)>,
    /// Whether it is only the next move, seen as a call.
    pub is_single_move: bool,
}

/// One argument of a call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Argument {
    /// What the function calls it, such as `source`.
    pub name: &'static str,
    /// Such as `B`.
    pub value: String,
    /// What the caller wrote for it, such as `spare`.
    pub passed_as: Option<&'static str>,
}

/// What a peg is to the innermost call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PegRole {
    /// The peg.
    pub peg: Peg,
    /// `source`, `target` or `spare`.
    pub name: &'static str,
    /// What it was to the caller, if the call has just been made and that was something else.
    pub was: Option<&'static str>,
}

/// Where a recursion stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trace {
    /// The calls under way, outermost first.
    pub frames: Vec<Frame>,
    /// What has just happened.
    pub beat: Beat,
    /// The function, a line at a time.
    pub code: &'static [&'static str],
    /// The other functions that it calls, each with what it gives or does.
    pub meanings: &'static [(&'static str, &'static str)],
    /// The index of its current line. When it has just called itself, that is the calling line.
    pub line: Option<usize>,
    /// The disks of the innermost call, which ignores the rest.
    pub disks: Option<Disks>,
    /// Its pegs.
    pub roles: Vec<PegRole>,
}

impl Moment {
    pub(crate) fn trace(&self) -> Trace {
        let frames: Vec<Frame> = (0..self.levels.len()).map(|depth| self.frame(depth)).collect();
        let task =
            self.levels.split_last().map(|(level, callers)| self.task(callers.last(), level));
        let line = if self.beat == Beat::Called {
            Some(self.recursive_call().map_or(0, |(caller, _)| caller.line))
        } else {
            self.levels.last().map(|level| level.line)
        };
        Trace {
            roles: task
                .zip(frames.last())
                .map_or(Vec::new(), |(task, frame)| self.roles(task, frame)),
            disks: task.map(|task| task.disks),
            frames,
            beat: self.beat,
            code: self.method.listing().code,
            meanings: self.method.listing().meanings,
            line,
        }
    }

    fn roles(&self, Task { source, target, spare, .. }: Task, frame: &Frame) -> Vec<PegRole> {
        let role = |(name, peg): (&'static str, Option<Peg>)| {
            let argument = frame.arguments.iter().find(|argument| argument.name == name);
            let was = argument.and_then(|argument| argument.passed_as);
            Some(PegRole {
                peg: peg?,
                name,
                was: was.filter(|&was| self.beat == Beat::Called && was != name),
            })
        };
        let pegs = [("source", source), ("target", Some(target)), ("spare", spare)];
        pegs.into_iter().filter_map(role).collect()
    }
}
