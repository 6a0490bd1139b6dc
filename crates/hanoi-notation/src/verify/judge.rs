//! Listens to the reader, replays under each possible numbering, and gives the verdict.

use hanoi_engine::text::plural;
use hanoi_engine::{Move, Puzzle, Solver};

use super::replay::Replay;
use super::report::{Fault, Reading, Report, Verdict};
use super::tally::Tally;
use crate::Labels;
use crate::read::{Claim, Cut, Label, Listener, Place, Problem, Stated, Summary, Wording, Written};

/// A stated count, with a fault that lacks only its reason.
type Count = (Stated, Fault);

pub(super) struct Judge<'a> {
    solver: &'a mut Solver,
    /// How the user says that pegs are written.
    labels: Option<Labels>,
    blank: Replay,
    list: List,
}

/// All that starting over forgets.
struct List {
    replay: Replay,
    /// From the first numbered peg on, unless the numbering is given: the same, but from 0.
    from_zero: Option<Replay>,
    written: u64,
    has_letters: bool,
    has_numbers: bool,
    /// Whether every unmarked number before a move has been that move's own number.
    is_numbered: Option<(bool, u64)>,
    count_before: Option<Count>,
    count_after: Option<Count>,
    /// Text that is harmless after the last move, but a fault if another follows.
    intruder: Option<Fault>,
    /// The line of the first text that was passed over although it mentions a move.
    aside: Option<u64>,
    /// The same, of text that is not plainly a title or an introduction.
    notable_aside: Option<u64>,
}

impl List {
    fn new(replay: Replay) -> Self {
        Self {
            replay,
            from_zero: None,
            written: 0,
            has_letters: false,
            has_numbers: false,
            is_numbered: None,
            count_before: None,
            count_after: None,
            intruder: None,
            aside: None,
            notable_aside: None,
        }
    }

    fn replays(&mut self) -> impl Iterator<Item = &mut Replay> {
        std::iter::once(&mut self.replay).chain(&mut self.from_zero)
    }

    /// The replay whose numbering fits, once only one does.
    #[inline]
    fn fitting(&mut self) -> &mut Replay {
        match &mut self.from_zero {
            Some(from_zero) if self.replay.has_misfit => from_zero,
            _ => &mut self.replay,
        }
    }

    #[cold]
    fn unreadable(&mut self, fault: &Fault) {
        for replay in self.replays() {
            replay.unreadable(|number| Fault { number: Some(number), ..fault.clone() });
        }
    }

    fn named_disk(&mut self, claim: Claim) -> Option<u32> {
        let number = match claim {
            Claim::Disk(disk) => return Some(disk),
            Claim::DiskOrStep(number) => number,
        };
        // Steps may count from 0 or from 1.
        let offset = self.written.wrapping_sub(number.into());
        let (is_numbered, first_offset) = self.is_numbered.get_or_insert((offset <= 1, offset));
        *is_numbered &= offset == *first_offset;
        (!*is_numbered).then_some(number)
    }
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        puzzle: &Puzzle,
        labels: Option<Labels>,
        keeps_moves: bool,
        solver: &'a mut Solver,
    ) -> Self {
        let blank = Replay::new(
            Tally::new(puzzle, keeps_moves),
            u32::from(labels != Some(Labels::FromZero)),
        );
        Self { solver, labels, list: List::new(blank.clone()), blank }
    }

    /// The report, and the legal moves if they were kept.
    pub(super) fn conclude(mut self, summary: &Summary) -> (Report, Option<Vec<Move>>) {
        let (mut replay, mut report) = self.choose_numbering();
        let List { written, has_letters, has_numbers, aside, notable_aside, .. } = self.list;
        let labels = match (has_numbers, replay.first_number) {
            (true, 0) => Some(Labels::FromZero),
            (true, _) => Some(Labels::FromOne),
            (false, _) => has_letters.then_some(Labels::Letters),
        };
        report.read =
            Reading { notation: summary.notation, labels, skipped_lines: summary.skipped_lines };

        let mut cut = summary.cut;
        if let Some((verdict, fault)) =
            replay.stop.clone().or_else(|| self.late_fault(&report, summary, &mut cut))
        {
            (report.verdict, report.error) = (verdict, Some(fault));
        } else if let Some((fault, position)) = replay.wrong_state.take() {
            (report.verdict, report.error) = (Verdict::Inconsistent, Some(fault));
            report.position_at_fault = Some(position);
        } else if let Some(fault) = self.wrong_count(&report) {
            match report.verdict {
                // Stopping short is the larger fault, and often the cause of the other.
                Verdict::Unfinished => report.notes.push(fault.to_string()),
                _ => (report.verdict, report.error) = (Verdict::Inconsistent, Some(fault)),
            }
        }

        if cut.is_some() && written > 0 {
            report.notes.push("The text was cut off.".into());
        }
        if !report.is_solved() {
            report.notes.extend(explanations(&replay, report.verdict, cut.is_some()));
        }
        let note = |line| format!("Line {line} mentions a move, but was read as a remark.");
        report.notes.extend(notable_aside.or(aside.filter(|_| !report.is_solved())).map(note));
        (report, replay.tally.kept)
    }

    fn choose_numbering(&mut self) -> (Replay, Report) {
        let mut one = std::mem::replace(&mut self.list.replay, self.blank.clone());
        let mut judged = |mut replay: Replay| {
            let report = replay.tally.report(self.solver);
            (replay, report)
        };
        let Some(zero) = self.list.from_zero.take() else { return judged(one) };
        let (moves_from_one, moves_from_zero) = (one.tally.moves(), zero.tally.moves());
        // A first move from a peg that the start leaves empty tells against a numbering.
        let begins_badly = |replay: &Replay| replay.begins_on_empty_peg;
        match (one.has_misfit, zero.has_misfit, begins_badly(&one), begins_badly(&zero)) {
            (true, false, ..) | (false, false, true, false) => return judged(zero),
            (false, true, ..) | (false, false, false, true) => return judged(one),
            (true, true, ..) => {
                return judged(if moves_from_zero > moves_from_one { zero } else { one });
            }
            (false, false, ..) => {}
        }
        let outcome = |replay: &Replay, report: &Report| {
            let stated = replay.wrong_state.as_ref().map(|_| Verdict::Inconsistent);
            let verdict = replay.stop.as_ref().map(|(verdict, _)| *verdict).or(stated);
            (verdict.unwrap_or(report.verdict), report.moves, report.remaining, report.first_wasted)
        };
        let ((zero, from_zero), from_one) = (judged(zero), one.tally.report(self.solver));
        let (if_zero, if_one) = (outcome(&zero, &from_zero), outcome(&one, &from_one));
        if if_zero == if_one {
            return (one, from_one);
        }
        let reason = format!(
            "The pegs may be numbered from 0 ({}) or from 1 ({}). Say which with --labels.",
            if_zero.0, if_one.0
        );
        let mut undecided = self.blank.clone();
        undecided.stop = Some((Verdict::Unreadable, Fault::general(reason)));
        self.list.has_numbers = false;
        let report = undecided.tally.report(self.solver);
        (undecided, report)
    }

    /// What is wrong with how the text ends, or with there being no moves.
    fn late_fault(
        &mut self,
        report: &Report,
        summary: &Summary,
        cut: &mut Option<Cut>,
    ) -> Option<(Verdict, Fault)> {
        let number = Some(report.moves + 1);
        let fault = if self.list.written == 0 {
            let is_trivial = report.is_solved() && summary.skipped_lines == 0 && cut.is_none();
            let reason = if cut.is_some() {
                "The text was cut off before any move."
            } else {
                "No moves were found."
            };
            Some(Fault::general(reason)).filter(|_| !is_trivial)?
        } else if let (Some(Cut::WithinAMove { line }), true) = (*cut, report.is_solved()) {
            Fault { number, line: Some(line), ..Fault::general(Problem::MissingPeg) }
        } else {
            // After numbered pegs, a last small number that is not the count is half a move.
            let pegs = self.blank.tally.position.peg_count() as u128;
            let is_half = |(stated, _): &mut Count| {
                stated.wording == Wording::Bare
                    && stated.moves <= pegs
                    && stated.moves != report.moves
            };
            let may_be_half = self.list.has_numbers && !report.is_solved();
            let (_, fault) =
                self.list.count_after.take_if(|count| may_be_half && is_half(count))?;
            if !summary.is_terminated {
                *cut = Some(Cut::BetweenMoves);
                return None;
            }
            Fault { number, reason: Problem::MissingPeg.to_string(), ..fault }
        };
        Some((Verdict::Unreadable, fault))
    }

    fn wrong_count(&self, report: &Report) -> Option<Fault> {
        let is_wrong = |(stated, _): &&Count| {
            let is_the_fewest =
                stated.wording == Wording::Fewest && Some(stated.moves) == report.fewest;
            stated.moves != report.moves && !is_the_fewest
        };
        let (stated, fault) =
            self.list.count_before.iter().chain(&self.list.count_after).find(is_wrong)?;
        let reason = format!(
            "This says {}, but the list has {}.",
            plural(stated.moves, "move"),
            report.moves
        );
        Some(Fault { reason, ..fault.clone() })
    }

    /// Notes what kind of pegs a move has. False if they are of two kinds.
    #[cold]
    fn admit(&mut self, written: Written, place: Place<'_>) -> bool {
        let list = &mut self.list;
        let is_number = |label| matches!(label, Label::Number(_));
        let problem = if is_number(written.from) != is_number(written.to) {
            Problem::MissingPeg.to_string()
        } else if is_number(written.from) && self.labels == Some(Labels::Letters) {
            "These pegs are numbers, but were said to be letters.".into()
        } else {
            if is_number(written.from) && self.labels.is_none() && !list.has_numbers {
                list.from_zero = Some(list.replay.renumbered(0));
            }
            list.has_numbers |= is_number(written.from);
            list.has_letters |= matches!(written.from, Label::Letter(_));
            return true;
        };
        list.unreadable(&Fault::at(place, None, problem));
        false
    }
}

impl Listener for Judge<'_> {
    fn play(&mut self, written: Written, place: Place<'_>) {
        self.list.written += 1;
        if self.list.count_after.is_some() || self.list.intruder.is_some() {
            self.list.count_after = None;
            self.list.intruder.take().iter().for_each(|fault| self.list.unreadable(fault));
        }
        let is_familiar = match (written.from, written.to) {
            (Label::Letter(_), Label::Letter(_)) => self.list.has_letters,
            (Label::Number(_), Label::Number(_)) => self.list.has_numbers,
            _ => false,
        };
        if is_familiar || self.admit(written, place) {
            let disk = written.disk.and_then(|claim| self.list.named_disk(claim));
            let pegs = [written.from, written.to];
            self.list.replay.play(pegs, disk, place, self.solver);
            if let Some(replay) = self.list.from_zero.as_mut().filter(|replay| !replay.has_misfit) {
                replay.play(pegs, disk, place, self.solver);
            }
        }
    }

    fn as_routine(&mut self, written: Written) -> Option<Move> {
        let undecided = |zero: &Replay| !zero.has_misfit && !self.list.replay.has_misfit;
        if self.list.from_zero.as_ref().is_some_and(undecided) {
            return None;
        }
        self.list.fitting().as_move([written.from, written.to])
    }

    #[inline]
    fn play_routine(&mut self, attempt: Move) -> bool {
        let replay = self.list.fitting();
        let is_played = replay.stop.is_none() && replay.play_legal(attempt, self.solver).is_ok();
        self.list.written += u64::from(is_played);
        is_played
    }

    fn problem(&mut self, problem: Problem, place: Place<'_>) {
        if self.list.replays().any(|replay| replay.stop.is_none()) {
            self.list.unreadable(&Fault::at(place, None, problem));
        }
    }

    fn count(&mut self, stated: Stated, place: Place<'_>) {
        let (list, disks) = (&mut self.list, self.blank.tally.position.disk_count() as u128);
        // "0 moves made" is true where it stands.
        let is_start = list.written == 0 && (stated.moves, stated.wording) == (0, Wording::Words);
        if is_start || stated.for_disks.is_some_and(|other| other != disks) {
            return;
        }
        if list.written > 0 && stated.wording == Wording::Bare && list.intruder.is_none() {
            list.intruder = Some(Fault::at(place, None, Problem::MissingPeg));
        }
        let slot = if list.written == 0 { &mut list.count_before } else { &mut list.count_after };
        // "Total: 8. The minimum is 7." is checked by its total.
        let has_own = slot.as_ref().is_some_and(|(own, _)| own.wording != Wording::Fewest);
        if !(has_own && stated.wording == Wording::Fewest) {
            *slot = Some((stated, Fault::at(place, None, "")));
        }
    }

    fn state(&mut self, stacks: &[Vec<u128>], place: Place<'_>) {
        self.list.replays().for_each(|replay| replay.compare(stacks, place));
    }

    fn aside(&mut self, is_doubtful: bool, place: Place<'_>) {
        self.list.aside.get_or_insert(place.line);
        if is_doubtful || self.list.written > 0 {
            self.list.notable_aside.get_or_insert(place.line);
        }
        if is_doubtful && self.list.written > 0 && self.list.intruder.is_none() {
            self.list.intruder = Some(Fault::at(place, None, Problem::Doubtful));
        }
    }

    fn is_at_goal(&mut self) -> bool {
        self.list.replays().any(|replay| replay.tally.position == *replay.tally.puzzle.goal())
    }

    fn is_on_top(&mut self, disk: u32, peg: Label) -> bool {
        self.list.replays().any(|replay| replay.is_on_top(disk, peg))
    }

    fn start_over(&mut self) {
        // A count that no draft has followed announces the list that now begins.
        let count_before = self.list.count_before.take().filter(|_| self.list.written == 0);
        self.list = List { count_before, ..List::new(self.blank.clone()) };
    }

    fn progress(&self) -> u128 {
        self.list.replay.progress() + self.list.from_zero.as_ref().map_or(0, Replay::progress)
    }
}

/// Likely causes of a failure.
fn explanations(replay: &Replay, verdict: Verdict, is_cut: bool) -> impl Iterator<Item = String> {
    let Tally { puzzle, position, .. } = &replay.tally;
    let towers =
        position.tower_peg().zip(puzzle.goal().tower_peg()).filter(|_| replay.tally.moves() > 0);
    let tower = towers.and_then(|(peg, goal)| match verdict {
        Verdict::Unfinished if position == puzzle.start() => {
            Some(format!("The tower is back on {peg}, not on {goal}."))
        }
        Verdict::Unfinished => Some(format!(
            "The tower stands on {peg}, not on {goal}. If that was the goal, use --goal {peg}."
        )),
        Verdict::Illegal if peg == goal => Some("The puzzle was solved before this move.".into()),
        _ => None,
    });
    let disks = replay.fitting_disks().filter(|_| !is_cut).map(|disks| {
        format!(
            "These moves solve the puzzle with {}: try --disks {disks}.",
            plural(disks as u128, "disk")
        )
    });
    tower.into_iter().chain(disks)
}
