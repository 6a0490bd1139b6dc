//! Holds the positions that a text states against the board.

use hanoi_engine::{Move, Peg, Solver};
use hanoi_notation::read::{Author, Certainty, Label, Quote, Refusal, Stacks, peg_order};

use super::{NamedMove, Replay};
use crate::verify::{Fault, FaultKind, Verdict};

/// How a text lists its positions, as far as that has shown.
#[derive(Default)]
pub(super) struct Layout {
    /// The labels of the last position that had any, and the peg of each.
    labels: Vec<Label>,
    pegs: Vec<Peg>,
    /// Whether each peg is listed from its top.
    is_top_first: Option<bool>,
}

impl Replay<'_> {
    /// Checks the position that a text gives after a move.
    pub(super) fn check(&mut self, stacks: &Stacks, certainty: Certainty, quote: &Quote<'_>) {
        if self.stop.is_some() || self.wrong_position.is_some() {
            return;
        }
        let Some(stated) = self.by_peg(stacks, quote) else { return };
        let actual = self.numbered_like(&stated);
        if stated == actual {
            if stated.iter().any(|stack| stack.len() > 1) {
                self.layout.is_top_first = Some(false);
            }
            return;
        }
        let is_upside_down = |(own, right): (&Vec<u32>, _)| own.iter().rev().eq(right);
        // Until a position has shown the layout, one number for each peg may be its height.
        let may_differ = stated.iter().zip(&actual).all(is_upside_down)
            || stacks.disks.iter().all(|stack| stack.len() == 1);
        // A recursive function may print its parameters, whose order changes from call to call.
        let may_be_parameters = matches!(self.author, Author::Program(_))
            && stacks.labels.is_empty()
            && actual.iter().all(|stack| stated.contains(stack));
        let is_unsure = may_differ && self.layout.is_top_first.is_none() || may_be_parameters;
        let certainty = if is_unsure { Certainty::Unsure } else { certainty };
        let reason = format!("The position after this move is {actual:?}.");
        let number = Some(self.tally.moves());
        let fault = Fault { number, ..Fault::at(FaultKind::WrongPosition, quote, reason) };
        match certainty {
            Certainty::Sure => self.wrong_position = Some((fault, self.tally.position)),
            Certainty::Unsure => self.unsure_position = self.unsure_position.take().or(Some(fault)),
        }
    }

    /// In a list of positions alone, plays the move that leads to the next.
    pub(super) fn reach(&mut self, stacks: &Stacks, quote: &Quote<'_>, solver: &mut Solver) {
        if self.stop.is_some() {
            return;
        }
        let Some(mut stated) = self.by_peg(stacks, quote) else { return };
        let tall = stated.iter().find(|stack| stack.len() > 1);
        self.layout.is_top_first =
            self.layout.is_top_first.or(tall.map(|stack| stack[0] < stack[1]));
        if self.layout.is_top_first == Some(true) {
            stated.iter_mut().for_each(|stack| stack.reverse());
        }
        let actual = self.numbered_like(&stated);
        if stated == actual {
            return;
        }
        let Some(attempt) = move_between(actual, &stated) else {
            let reason = "No one move leads to this position.";
            return self.stop_at(Verdict::Illegal, Fault::at(FaultKind::NotOneMove, quote, reason));
        };
        let named = NamedMove { attempt, disk: None };
        self.note(Some(named));
        if let Err(broken) = self.play(named, solver) {
            self.illegal(broken, named, None, quote);
        }
    }

    /// Each peg's disks, from A on. If the labels do not say which peg is which, the replay stops.
    fn by_peg(&mut self, stacks: &Stacks, quote: &Quote<'_>) -> Option<Vec<Vec<u32>>> {
        let mut by_peg = stacks.disks.clone();
        if !stacks.labels.is_empty() && stacks.labels != self.layout.labels {
            match peg_order(&stacks.labels, &self.tally.puzzle, self.options) {
                Ok(pegs) => self.layout.pegs = pegs,
                Err(problem) => {
                    self.stop =
                        Some((Verdict::Unreadable, Fault::of(&Refusal::at(problem, *quote))));
                    return None;
                }
            }
            self.layout.labels.clone_from(&stacks.labels);
        }
        for (peg, disks) in self.layout.pegs.iter().zip(&stacks.disks).take(stacks.labels.len()) {
            by_peg[peg.index()].clone_from(disks);
        }
        // A program that keeps each peg in an array fills its free places with 0.
        if by_peg.iter().flatten().count() > self.tally.position.disk_count() {
            by_peg.iter_mut().for_each(|stack| stack.retain(|&disk| disk > 0));
        }
        Some(by_peg)
    }

    /// The true position, with its disks counted from 0 if the stated one has a disk 0.
    fn numbered_like(&self, stated: &[Vec<u32>]) -> Vec<Vec<u32>> {
        let smallest = if stated.iter().flatten().any(|&disk| disk == 0) { 0 } else { 1 };
        let position = &self.tally.position;
        let stack =
            |peg| position.stack(peg).map(|disk| disk.size() as u32 - 1 + smallest).collect();
        position.pegs().map(stack).collect()
    }
}

/// The move of a top disk that turns one position into another, whether or not it is legal.
fn move_between(mut before: Vec<Vec<u32>>, after: &[Vec<u32>]) -> Option<Move> {
    let from = (0..before.len()).find(|&peg| after[peg].len() < before[peg].len())?;
    let to = (0..before.len()).find(|&peg| after[peg].len() > before[peg].len())?;
    let disk = before[from].pop()?;
    before[to].push(disk);
    (before == after).then_some(Move { from: Peg::new(from)?, to: Peg::new(to)? })
}
