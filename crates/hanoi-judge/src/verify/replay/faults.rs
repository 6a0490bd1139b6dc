//! Stops a replay at a move that cannot be played, and says why in the list's own names.

use hanoi_engine::{IllegalMove, text};
use hanoi_notation::read::{DiskName, Label, Quote, WrittenMove};

use super::taller::taller;
use super::{NamedMove, Replay};
use crate::verify::{Advice, Fault, FaultKind, Verdict};

/// Why a move cannot be played.
pub(super) enum Broken {
    WrongDisk { top: usize },
    Rule(IllegalMove),
}

impl Replay<'_> {
    pub(super) fn stop_at(&mut self, verdict: Verdict, fault: Fault) {
        self.stop = Some((verdict, Fault { number: Some(self.tally.moves() + 1), ..fault }));
    }

    #[cold]
    pub(super) fn illegal(
        &mut self,
        broken: Broken,
        named: NamedMove,
        name: Option<DiskName>,
        quote: &Quote<'_>,
    ) {
        let disk = |size: usize| self.names.disks.name(size, name);
        let peg = |peg| self.names.pegs.name(peg);
        let from = peg(named.attempt.from);
        let (kind, reason) = match broken {
            Broken::WrongDisk { top } => {
                let name = name.expect("only a named disk can be the wrong one");
                (
                    FaultKind::WrongDisk,
                    format!("The top disk of {from} is disk {}, not {name}.", disk(top)),
                )
            }
            Broken::Rule(IllegalMove::EmptyPeg(_)) => {
                (FaultKind::EmptyPeg, format!("Peg {from} is empty."))
            }
            Broken::Rule(IllegalMove::LargerOnSmaller(larger, smaller)) => {
                let larger = disk(larger.size());
                let smaller = disk(smaller.size());
                (FaultKind::LargerOnSmaller, format!("Disk {larger} cannot go on disk {smaller}."))
            }
            Broken::Rule(IllegalMove::Forbidden(rules, attempt)) => {
                (FaultKind::Forbidden, text::forbidden(rules, attempt, peg))
            }
            Broken::Rule(same_peg) => (FaultKind::SamePeg, same_peg.to_string()),
        };
        self.stop_at(Verdict::Illegal, Fault::at(kind, quote, reason));
        self.taller = taller(&self.tally.position, &self.tally.puzzle);
        self.play_on_taller(Some(named));
    }

    /// For a move with a name that stands for no peg or no disk.
    #[cold]
    pub(super) fn without_meaning(&mut self, written: &WrittenMove, quote: &Quote<'_>) {
        let moving = written.disk.and_then(|name| self.names.disks.size(name));
        if written.disk.is_some() && moving.is_none() {
            let reason =
                "This size does not say which disk it is. Number the disks, as in \"disk 1\".";
            return self.stop_at(Verdict::Unreadable, Fault::at(FaultKind::BadMove, quote, reason));
        }
        let from = self.names.peg(written.from, moving, &self.tally.position);
        let label = if from.is_some() { written.to } else { written.from };
        let reason = match (label, written.disk) {
            (Label::Disk(_), _) => format!("This move needs {label} somewhere else."),
            (Label::Unsaid, Some(disk)) => format!("There is no {disk}."),
            _ => return self.no_such_peg(label, quote),
        };
        self.stop_at(Verdict::Illegal, Fault::at(FaultKind::WrongDisk, quote, reason));
    }

    fn no_such_peg(&mut self, label: Label, quote: &Quote<'_>) {
        let naming = &self.names.pegs;
        let pegs: Vec<String> = self.tally.position.pegs().map(|peg| naming.name(peg)).collect();
        let listed = match naming.labels() {
            Some(_) => format!("{} to {}", pegs[0], pegs[pegs.len() - 1]),
            None => pegs.join(", "),
        };
        let reason = format!("There is no peg {label}: the pegs are {listed}.");
        let mut fault = Fault::at(FaultKind::UnknownPeg, quote, reason);
        if naming.labels().is_none()
            || !matches!(label, Label::Number(_) | Label::Letter('A'..='I'))
        {
            fault.advice = Some(Advice::Names);
        }
        self.stop_at(Verdict::Unreadable, fault);
    }
}
