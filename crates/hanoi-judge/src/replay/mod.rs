//! Plays written moves on the board, under one naming of its pegs and disks.

mod positions;

use std::ops::Range;

use hanoi_engine::{IllegalMove, Move, Peg, Position, Puzzle, Solver, text};
use hanoi_notation::read::{
    Content, DiskNaming, Doubt, Entry, Label, List, Naming, Notation, Options, Problem, Quote,
    Written, namings,
};

use crate::advice::Advice;
use crate::diagnosis::{MOST_MOVES, Printout};
use crate::fault::{Fault, FaultKind};
use crate::otherwise::{Otherwise, Resolved};
use crate::report::Verdict;
use crate::tally::{Tally, Waste};

/// What is kept beside the report. Each takes in the one before.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keeping {
    Nothing,
    Moves,
    Lines,
}

/// Whether a stretch is the last of its list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stretch {
    Earlier,
    Last,
}

/// What an entry of a list was, for an explanation.
#[derive(Clone, Copy)]
pub(crate) enum Played {
    Move(Option<Move>),
    Position,
}

pub(crate) struct Replay<'a> {
    pub(crate) tally: Tally,
    pub(crate) naming: Naming,
    disks: DiskNaming,
    pub(crate) options: &'a Options,
    /// How many moves were written, legal or not.
    pub(crate) written: usize,
    /// The first of them, each with its meaning if it has one.
    log: Vec<Option<Resolved>>,
    /// Every entry, if an explanation is wanted.
    pub(crate) entries: Option<Vec<(Range<u64>, Played)>>,
    /// Why no more moves are played.
    pub(crate) stop: Option<(Verdict, Fault)>,
    /// The first stated position that is wrong, and the true one.
    pub(crate) wrong_position: Option<(Fault, Position)>,
    /// The first that is wrong, of those that may mean something else.
    pub(crate) unsure_position: Option<Fault>,
    pub(crate) wasted_line: Option<u64>,
    /// What would mend the list: a move in the text before it, its first move being part of that
    /// text, or its disks' numbers meaning something else.
    pub(crate) mended_by: Vec<Doubt>,
    /// Whether its first move could be made in the other direction.
    pub(crate) may_be_reversed: bool,
    pub(crate) otherwise: Otherwise,
    layout: positions::Layout,
}

impl<'a> Replay<'a> {
    /// Names the pegs and the disks by a list's first stretch, and plays it.
    pub(crate) fn begin(
        list: &List,
        stretch: Stretch,
        puzzle: &Puzzle,
        options: &'a Options,
        keeping: Keeping,
        solver: &mut Solver,
    ) -> Result<Self, Box<Fault>> {
        let refusal = |problem| Box::new(Fault::of(problem, Some(&list.first_quote())));
        let mut replays = Vec::new();
        for naming in namings(list, puzzle, options).map_err(refusal)? {
            let mut replay = Self::new(list, naming, puzzle, options, keeping);
            replay.follow(list, solver);
            replays.push(replay);
        }
        if let [from_one, from_zero] = &mut replays[..]
            && from_one.outcome(solver) != from_zero.outcome(solver)
        {
            return Err(refusal(Problem::Numbering));
        }
        let mut replay = replays.swap_remove(0);
        if replay.stop.is_some()
            || stretch == Stretch::Last && replay.tally.position != *puzzle.goal()
        {
            replay.try_other_readings(list, stretch);
        }
        Ok(replay)
    }

    fn new(
        list: &List,
        naming: Naming,
        puzzle: &Puzzle,
        options: &'a Options,
        keeping: Keeping,
    ) -> Self {
        let second_peg = list.moves().next().and_then(|first| naming.peg(first.to));
        Self {
            tally: Tally::new(puzzle, keeping != Keeping::Nothing),
            disks: DiskNaming::of(list, &naming, puzzle, options),
            naming,
            options,
            written: 0,
            log: Vec::with_capacity(list.entries.len()),
            entries: (keeping == Keeping::Lines).then(Vec::new),
            stop: None,
            wrong_position: None,
            unsure_position: None,
            wasted_line: None,
            mended_by: Vec::new(),
            may_be_reversed: second_peg.is_some_and(|peg| puzzle.start().top(peg).is_some()),
            otherwise: Otherwise::default(),
            layout: positions::Layout::default(),
        }
    }

    /// What two numberings must have in common to agree.
    fn outcome(&mut self, solver: &mut Solver) -> impl PartialEq + use<'a> {
        let report = self.tally.report(solver);
        let stop = self.stop.as_ref().map(|(verdict, _)| *verdict);
        (stop, self.wrong_position.is_some(), report.moves, report.remaining, report.first_wasted)
    }

    fn try_other_readings(&mut self, list: &List, stretch: Stretch) {
        let puzzle = self.tally.puzzle;
        let succeeds = |first: Option<Move>, skipped: usize| {
            let mut position = *puzzle.start();
            let is_legal = first.is_none_or(|first| position.play(puzzle.rules(), first).is_ok())
                && list.moves().skip(skipped).all(|written| {
                    let attempt = self.attempt(written, &position);
                    attempt.is_some_and(|attempt| position.play(puzzle.rules(), attempt).is_ok())
                });
            is_legal && (stretch == Stretch::Earlier || position == *puzzle.goal())
        };
        let has_one_more =
            puzzle.start().legal_moves(puzzle.rules()).any(|first| succeeds(Some(first), 0));
        let is_right_without_disks = succeeds(None, 0);
        if succeeds(None, 1) {
            self.mended_by.push(Doubt::Prompt);
        }
        if is_right_without_disks {
            self.mended_by.push(Doubt::Numbers);
        }
        if has_one_more {
            self.mended_by.push(Doubt::Text);
        }
    }

    /// Whether further moves could change the report.
    pub(crate) fn can_go_on(&self) -> bool {
        self.stop.is_none() || self.otherwise.is_open()
    }

    /// All the moves, with their disks as they were numbered, if all have a meaning.
    pub(crate) fn printout(&self) -> Option<Printout> {
        if self.log.len() < self.written {
            return None;
        }
        let as_written =
            |Resolved { attempt, disk }| (attempt, disk.map(|size| self.disks.number(size)));
        Printout::new(&self.tally.puzzle, self.log.iter().map(|resolved| resolved.map(as_written)))
    }

    /// Plays a stretch of the list.
    pub(crate) fn follow(&mut self, list: &List, solver: &mut Solver) {
        let earlier = self.tally.moves();
        for entry in &list.entries {
            let played = match &entry.content {
                Content::Move(written) => Played::Move(self.take(written, list, entry, solver)),
                Content::Position(stacks, certainty) => {
                    match list.notation() {
                        Notation::Positions => self.reach(stacks, &list.quote(entry), solver),
                        _ => self.check(stacks, *certainty, &list.quote(entry)),
                    }
                    Played::Position
                }
            };
            if let Some(entries) = &mut self.entries {
                entries.push((entry.place.bytes.clone(), played));
            }
        }
        self.tally.settle(solver);
        if let Waste::First(number, _) = self.tally.waste
            && number > earlier
        {
            let mut moves =
                list.entries.iter().filter(|entry| matches!(entry.content, Content::Move(_)));
            self.wasted_line =
                moves.nth((number - earlier - 1) as usize).map(|entry| entry.place.line);
        }
    }

    #[inline]
    fn take(
        &mut self,
        written: &Written,
        list: &List,
        entry: &Entry,
        solver: &mut Solver,
    ) -> Option<Move> {
        let resolved = self.resolve(written);
        self.note(resolved);
        match resolved {
            Some(resolved) if self.stop.is_some() => {
                self.otherwise.play(resolved, &self.tally.puzzle)
            }
            None if self.stop.is_some() => self.otherwise.give_up(),
            Some(resolved) => {
                if let Err(broken) = self.play(resolved, solver) {
                    self.illegal(broken, resolved, written, &list.quote(entry));
                }
            }
            None => self.unresolved(written, &list.quote(entry)),
        }
        resolved.map(|resolved| resolved.attempt)
    }

    #[inline]
    fn note(&mut self, resolved: Option<Resolved>) {
        self.written += 1;
        if self.log.len() < MOST_MOVES {
            self.log.push(resolved);
        }
    }

    #[inline]
    fn resolve(&self, written: &Written) -> Option<Resolved> {
        let needs_position = |label| matches!(label, Label::Disk(_) | Label::Unsaid);
        // After a fault, the position is no longer the one that the text has in mind.
        if self.stop.is_some() && (needs_position(written.from) || needs_position(written.to)) {
            return None;
        }
        let disk = match written.disk {
            Some(name) => Some(self.disks.size(name)?.try_into().unwrap_or(u8::MAX)),
            None => None,
        };
        Some(Resolved { attempt: self.attempt(written, &self.tally.position)?, disk })
    }

    #[inline]
    fn attempt(&self, written: &Written, position: &Position) -> Option<Move> {
        let moving = written.disk.and_then(|name| self.disks.size(name));
        let from =
            self.naming.peg(written.from).or_else(|| self.place(written.from, moving, position))?;
        let to = self.naming.peg(written.to).or_else(|| self.place(written.to, None, position))?;
        Some(Move { from, to })
    }

    /// The peg that is named by a disk on it. `moving` is the disk that leaves it, if one does.
    fn place(&self, label: Label, moving: Option<usize>, position: &Position) -> Option<Peg> {
        let sizes = |peg| position.stack(peg).rev().map(|disk| disk.size());
        match label {
            // A planner names the top disk, or the one right under the moving disk.
            Label::Disk(name) => {
                let depth = if moving.is_some() { 1 } else { 0 };
                position.pegs().find(|&peg| sizes(peg).nth(depth) == self.disks.size(name))
            }
            Label::Unsaid => {
                position.pegs().find(|&peg| sizes(peg).any(|size| Some(size) == moving))
            }
            _ => None,
        }
    }

    #[inline]
    fn play(
        &mut self,
        Resolved { attempt, disk }: Resolved,
        solver: &mut Solver,
    ) -> Result<(), Broken> {
        if let Some(named) = disk
            && let Some(top) = self.tally.position.top(attempt.from)
            && top.size() != usize::from(named)
            && attempt.from != attempt.to
        {
            return Err(Broken::WrongDisk { top: top.size() });
        }
        let step = self.tally.play(attempt, solver).map_err(Broken::Rule)?;
        self.otherwise.has_moved(step.disk);
        Ok(())
    }

    #[cold]
    fn illegal(&mut self, broken: Broken, resolved: Resolved, written: &Written, quote: &Quote) {
        let disk = |size: usize| self.disks.name(size, written.disk);
        let from = self.naming.name(resolved.attempt.from);
        let (kind, reason) = match broken {
            Broken::WrongDisk { top } => {
                let named = written.disk.expect("only a named disk can be the wrong one");
                let reason = format!("The top disk of {from} is disk {}, not {named}.", disk(top));
                (FaultKind::WrongDisk, reason)
            }
            Broken::Rule(IllegalMove::EmptyPeg(_)) => {
                (FaultKind::EmptyPeg, format!("Peg {from} is empty."))
            }
            Broken::Rule(IllegalMove::LargerOnSmaller(larger, smaller)) => {
                let (larger, smaller) = (disk(larger.size()), disk(smaller.size()));
                (FaultKind::LargerOnSmaller, format!("Disk {larger} cannot go on disk {smaller}."))
            }
            Broken::Rule(IllegalMove::Forbidden(rules, attempt)) => {
                (FaultKind::Forbidden, text::forbidden(rules, attempt, |peg| self.naming.name(peg)))
            }
            Broken::Rule(same_peg) => (FaultKind::SamePeg, same_peg.to_string()),
        };
        self.stop_at(Verdict::Illegal, Fault::at(kind, quote, reason));
        self.otherwise.begin(&self.tally, resolved);
    }

    fn stop_at(&mut self, verdict: Verdict, fault: Fault) {
        self.stop = Some((verdict, Fault { number: Some(self.tally.moves() + 1), ..fault }));
    }

    #[cold]
    fn unresolved(&mut self, written: &Written, quote: &Quote) {
        let moving = written.disk.map(|name| self.disks.size(name));
        if moving == Some(None) {
            return self.stop_at(Verdict::Unreadable, Fault::of(Problem::Size, Some(quote)));
        }
        let from = self.place(written.from, moving.flatten(), &self.tally.position);
        let label = if from.or(self.naming.peg(written.from)).is_some() {
            written.to
        } else {
            written.from
        };
        let reason = match (label, written.disk) {
            (Label::Disk(_), _) => format!("This move needs {label} somewhere else."),
            (Label::Unsaid, Some(disk)) => format!("There is no {disk}."),
            _ => return self.no_such_peg(label, quote),
        };
        self.stop_at(Verdict::Illegal, Fault::at(FaultKind::WrongDisk, quote, reason));
    }

    fn no_such_peg(&mut self, label: Label, quote: &Quote) {
        let pegs = Vec::from_iter(self.tally.position.pegs().map(|peg| self.naming.name(peg)));
        let listed = match self.naming.labels() {
            Some(_) => format!("{} to {}", pegs[0], pegs[pegs.len() - 1]),
            None => pegs.join(", "),
        };
        let reason = format!("There is no peg {label}: the pegs are {listed}.");
        let mut fault = Fault::at(FaultKind::UnknownPeg, quote, reason);
        if self.naming.labels().is_none()
            || !matches!(label, Label::Number(_) | Label::Letter('A'..='I'))
        {
            fault.advice = Some(Advice::Names);
        }
        self.stop_at(Verdict::Unreadable, fault);
    }
}

/// Why a move cannot be played.
enum Broken {
    WrongDisk { top: usize },
    Rule(IllegalMove),
}
