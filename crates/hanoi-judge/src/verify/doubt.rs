//! When a failure is withheld. A list that reaches the goal vouches for itself, but one that fails may
//! have been read only in part. These four rules are all that turn a failing verdict into a refusal.
//!
//! In each example, which is for two disks, a slash is a line end. Only that rule refuses it.

use hanoi_engine::{Move, Position, Puzzle};
use hanoi_notation::Template;
use hanoi_notation::read::{
    Answer, Author, DiskName, End, Findings, HOW_TO_WRITE, Label, List, Location, Mark, Neighbour,
    Notation, OtherList, Quote, Remark, WrittenMove, pegs_named,
};

use super::judging::Judging;
use super::replay::{Names, Replay};
use super::{Advice, Fault, FaultKind, Report, Verdict};

/// Fewer moves than this may be mentioned in passing.
const FEWEST_ALONE: usize = 3;
/// So many other readings of one kind are tried on the board.
const MOST_TRIED: usize = 64;

/// What follows "The moves fail, but".
#[derive(Clone, Debug, thiserror::Error)]
enum Doubt {
    #[error("other moves stand on this line or beyond it, and may belong to them")]
    OtherMoves,
    #[error("their numbers begin late, so earlier steps may be unread")]
    LateNumbers,
    #[error("this names a peg and was not read, so it could be a move or change one")]
    UnreadPeg,
    #[error(transparent)]
    Guess(Guess),
}

/// What the reader had to take for granted.
#[derive(Clone, Debug, thiserror::Error)]
enum Guess {
    #[error("they are not all written alike, and this one may not belong")]
    NotOneList,
    #[error("they are right without this one, which may not belong")]
    NoMove,
    #[error("they are right if the numbers that were taken for disks mean something else")]
    NoDisks,
    #[error("they are right if the first number of each is its disk, and not a peg")]
    DiskFirst,
    #[error("they are right if the first peg of their wording is the one that the disk reaches")]
    Reversed(Template),
    #[error("they are too few to be surely the answer")]
    NoAnswer,
}

/// A list that has failed.
struct Failure<'a, 't> {
    judging: Judging<'a>,
    answer: &'a Answer<'t>,
    list: &'a List<'t>,
    inferred: Option<&'a Template>,
    replay: &'a Replay<'a>,
    report: &'a Report,
}

pub(super) fn reason_to_withhold(
    judging: Judging<'_>,
    findings: &Findings<'_>,
    replay: &Replay<'_>,
    report: &Report,
) -> Option<Fault> {
    let answer = findings.answer.as_ref().ok()?;
    let list = findings.list()?;
    let failure =
        Failure { judging, answer, list, inferred: findings.inferred.as_ref(), replay, report };
    let rules =
        [Failure::other_moves, Failure::late_numbers, Failure::unread_peg, Failure::wrong_guess];
    let (doubt, quote) = rules.iter().find_map(|rule| rule(&failure))?;
    let reason = format!("The moves on {} fail, but {doubt}.", list.lines);
    Some(match doubt {
        Doubt::Guess(Guess::Reversed(template)) => Fault {
            advice: Some(Advice::Template(template)),
            ..Fault::at(FaultKind::Ambiguous, &quote, reason)
        },
        _ => Fault::at(FaultKind::Ambiguous, &quote, format!("{reason} {HOW_TO_WRITE}")),
    })
}

impl<'t> Failure<'_, 't> {
    /// Rule 1: other moves stand elsewhere in the text. Outside the answer's mark they count only if
    /// they solve the puzzle, and outside tags they never do.
    ///
    /// `A->B / And so on. / A->C / B->C`
    fn other_moves(&self) -> Option<(Doubt, Quote<'t>)> {
        let is_more =
            |other: &&OtherList<'_>| !other.is_quote || other.list.length() < self.list.length();
        let other = self.answer.others.iter().find(is_more);
        let quote = other
            .map(|other| other.between.unwrap_or(other.list.first()))
            .or(self.answer.unread_list)
            .or_else(|| self.ends().find(|end| end.holds_a_move).map(|end| end.quote))
            .or_else(|| self.second_telling())
            .or_else(|| self.solution_outside_the_mark())?;
        Some((Doubt::OtherMoves, quote))
    }

    /// Rule 2: its step numbers begin late.
    ///
    /// `2. A->C / 3. B->C`
    fn late_numbers(&self) -> Option<(Doubt, Quote<'t>)> {
        self.list.begins_late().then(|| (Doubt::LateNumbers, self.list.first()))
    }

    /// Rule 3: text that was not read names one of its pegs, where a move could be missing.
    ///
    /// `A->B / A->C / The small one ends on C.`
    fn unread_peg(&self) -> Option<(Doubt, Quote<'t>)> {
        let quote = self
            .move_with(Remark::NamesAPeg)
            .or_else(|| self.text_that_could_finish_it())
            .or_else(|| self.text_that_could_begin_it())?;
        Some((Doubt::UnreadPeg, quote))
    }

    /// Rule 4: the reader had to guess, and a wrong guess would explain the failure.
    ///
    /// `Tower: A->C / A->B / A->C / B->C`
    fn wrong_guess(&self) -> Option<(Doubt, Quote<'t>)> {
        if let Some(unlike) = self.move_unlike_the_rest() {
            return Some((Doubt::Guess(Guess::NotOneList), unlike));
        }
        let moves = || self.list.moves().copied();
        for (index, quote) in self.doubtful_moves() {
            if self.is_right(moves().take(index).chain(moves().skip(index + 1))) {
                return Some((Doubt::Guess(Guess::NoMove), quote));
            }
        }
        let reversed =
            moves().map(|written| WrittenMove { from: written.to, to: written.from, ..written });
        let guess =
            if self.names_a_wrong_disk() && self.disks_were_guessed() && self.is_right(moves()) {
                Guess::NoDisks
            } else if self.is_right_with_disks_first() {
                Guess::DiskFirst
            } else if let Some(template) = self.inferred
                && self.is_right(reversed)
            {
                Guess::Reversed(template.reversed())
            } else if self.may_be_an_illustration() {
                Guess::NoAnswer
            } else {
                return None;
            };
        Some((Doubt::Guess(guess), self.list.first()))
    }
}

/// The facts that the rules rest on.
impl<'t> Failure<'_, 't> {
    fn puzzle(&self) -> &Puzzle {
        self.judging.puzzle
    }

    /// Whether these moves, without their disks, solve the puzzle. Of a long list only the beginning is
    /// held, and that is right if it is legal and the list itself failed there.
    fn is_right(&self, moves: impl Iterator<Item = WrittenMove>) -> bool {
        self.is_right_from(*self.puzzle().start(), moves)
    }

    fn is_right_from(&self, start: Position, moves: impl Iterator<Item = WrittenMove>) -> bool {
        let Some(end) = self.replay.names.position_after(start, moves, self.puzzle()) else {
            return false;
        };
        if self.list.is_only_the_beginning {
            self.report.moves < self.list.length() as u128
        } else {
            end == *self.puzzle().goal()
        }
    }

    /// As if "Move 1 to 3" named a disk and where it goes.
    fn is_right_with_disks_first(&self) -> bool {
        let with_disk_first = |written: &WrittenMove| {
            let (None, Label::Number(disk)) = (written.disk, written.from) else { return None };
            let disk = Some(DiskName::Number(disk));
            Some(WrittenMove { disk, from: Label::Unsaid, ..*written })
        };
        if self.report.verdict != Verdict::Illegal || !self.is_free_text() {
            return false;
        }
        let moves: Option<Vec<_>> = self.list.moves().map(with_disk_first).collect();
        moves.is_some_and(|moves| self.is_right(moves.into_iter()))
    }

    /// Inside a mark's two ends, unread text has been refused already.
    fn text_before(&self) -> Option<Neighbour<'t>> {
        if self.answer.mark.is_enclosure() { None } else { self.answer.before }
    }

    /// Text after a list can explain only that it stops short. Dots, the end of the text, or a whole tower
    /// on the wrong peg explain that better.
    fn text_after(&self) -> Option<Neighbour<'t>> {
        let stops_short = self.report.verdict == Verdict::Unfinished
            && self.answer.end == End::Whole
            && (self.replay.tally.position.tower_peg().is_none()
                || self.report.remaining == Some(1));
        if stops_short { self.answer.after } else { None }
    }

    fn ends(&self) -> impl Iterator<Item = Neighbour<'t>> {
        self.text_before().into_iter().chain(self.text_after())
    }

    /// The line that touches its end names a peg, or as many later lines do as there are moves missing.
    fn text_that_could_finish_it(&self) -> Option<Quote<'t>> {
        let next = self.text_after()?;
        let later = self.answer.unread.iter().filter(|line| line.start >= next.quote.start);
        let with_pegs: Vec<&Quote<'t>> = later.filter(|line| self.names_a_peg(**line)).collect();
        let first = **with_pegs.first()?;
        let are_enough =
            self.report.remaining.is_some_and(|missing| missing <= with_pegs.len() as u128);
        (are_enough || next.touches && first == next.quote).then_some(first)
    }

    /// It lacks only its first move, and an earlier line names a peg.
    fn text_that_could_begin_it(&self) -> Option<Quote<'t>> {
        let last = self.text_before()?.quote;
        if !self.lacks_its_first_move() {
            return None;
        }
        let earlier = self.answer.unread.iter().copied().filter(|line| line.start <= last.start);
        earlier.rev().find(|line| self.names_a_peg(*line))
    }

    fn names_a_wrong_disk(&self) -> bool {
        self.report.error.as_ref().is_some_and(|fault| fault.kind == FaultKind::WrongDisk)
    }

    fn lacks_its_first_move(&self) -> bool {
        let start = *self.puzzle().start();
        let rules = self.puzzle().rules();
        let after = |first: Move| {
            let mut position = start;
            position.play(rules, first).map(|_| position)
        };
        let mut starts = start.legal_moves(rules).flat_map(after);
        starts.any(|start| self.is_right_from(start, self.list.moves().copied()))
    }

    /// By the list's own names, or by a word such as "spare".
    fn names_a_peg(&self, quote: Quote<'_>) -> bool {
        let labels = pegs_named(quote.text, self.judging.options.names.as_ref());
        labels
            .into_iter()
            .any(|label| self.replay.names.pegs.peg(label).is_some() || label.is_a_role())
    }

    /// One or two moves among more unread lines than that, or one or two changes of position, may only be
    /// an illustration. A program's small runs are rightly that short.
    fn may_be_an_illustration(&self) -> bool {
        let moves = self.list.length();
        let is_lost =
            self.answer.unread.len() > moves || self.list.notation() == Notation::Positions;
        let is_all_there_is = matches!(self.judging.author, Author::Program(_))
            || !self.is_free_text()
            || matches!(self.answer.end, End::Dots(_));
        moves < FEWEST_ALONE && is_lost && !is_all_there_is
    }

    /// Whether other text may stand beside the list.
    fn is_free_text(&self) -> bool {
        !self.answer.mark.is_enclosure()
            && matches!(self.judging.options.location, Location::Inferred | Location::Pattern(_))
    }

    /// Step numbers vouch for each move, whatever is remarked on it.
    fn move_with(&self, remark: Remark) -> Option<Quote<'t>> {
        let (_, quote) = self.moves().find(|(written, _)| written.remark == remark)?;
        (!self.list.is_numbered()).then_some(quote)
    }

    /// Where the list reaches the goal and then, with a blank line or the like in it, goes on for as long
    /// again.
    fn second_telling(&self) -> Option<Quote<'t>> {
        let is_told_twice = self.replay.tally.position == *self.puzzle().goal()
            && self.replay.written as u128 >= 2 * self.report.moves.max(2)
            && self.list.lines.have_a_gap()
            && !matches!(self.judging.options.location, Location::Tagged);
        let first_again = self.moves().nth(self.report.moves as usize);
        is_told_twice.then(|| first_again.map_or(self.list.first(), |(_, quote)| quote))
    }

    /// A list that solves the puzzle alone, or together with those that follow it.
    fn solution_outside_the_mark(&self) -> Option<Quote<'t>> {
        if self.answer.mark == Mark::Tags || self.answer.outside.is_empty() {
            return None;
        }
        let mut lists: Vec<&List<'t>> = self.answer.outside.iter().chain([self.list]).collect();
        lists.sort_by_key(|list| list.first().start);
        for first in (0..lists.len()).rev().take(MOST_TRIED) {
            if self.leads_to_the_goal(&lists[first..], 0) {
                return Some(lists[first].first());
            }
            if let Some((skipped, quote)) = second_beginning(lists[first])
                && self.leads_to_the_goal(&lists[first..], skipped)
            {
                return Some(quote);
            }
        }
        None
    }

    /// The first list is played without its first `skipped` moves.
    fn leads_to_the_goal(&self, lists: &[&List<'_>], skipped: usize) -> bool {
        let all = Names::all_of(lists[0], self.judging).unwrap_or_default();
        all.iter().chain([&self.replay.names]).any(|names| {
            let mut position = *self.puzzle().start();
            for (index, list) in lists.iter().enumerate() {
                let moves = list.moves().copied().skip(if index == 0 { skipped } else { 0 });
                let Some(next) = names.position_after(position, moves, self.puzzle()) else {
                    return false;
                };
                position = next;
                let is_only_the_answer = index == 0 && list.first() == self.list.first();
                if position == *self.puzzle().goal() && !is_only_the_answer {
                    return true;
                }
            }
            false
        })
    }

    /// Each move, after its place, that follows a prompt or has an unread remark.
    fn doubtful_moves(&self) -> impl Iterator<Item = (usize, Quote<'t>)> {
        let after_prompt = self.list.prompt.map(|prompt| (0, prompt));
        let remarked =
            self.moves().enumerate().filter(|(_, (written, _))| written.remark != Remark::None);
        after_prompt
            .into_iter()
            .chain(remarked.map(|(index, (_, quote))| (index, quote)))
            .take(MOST_TRIED)
    }

    /// In free text, a move that is not written like the first and does not count on from the one before.
    fn move_unlike_the_rest(&self) -> Option<Quote<'t>> {
        if !self.is_free_text() {
            return None;
        }
        let first = self.list.moves().next()?;
        let mut pairs = self.list.moves().zip(self.moves().skip(1));
        let (_, (_, quote)) = pairs.find(|(last, (next, _))| match (last.number, next.number) {
            (Some(_), Some(_)) if self.list.is_numbered() => false,
            (Some(_), Some(_)) | (None, None) => next.form != first.form,
            _ => true,
        })?;
        Some(quote)
    }

    fn moves(&self) -> impl Iterator<Item = (&WrittenMove, Quote<'t>)> {
        self.list.items.iter().filter_map(|item| Some((item.kind.as_move()?, item.quote)))
    }

    /// They stand in an inferred template or beside an unread word, or they mostly count up, as steps
    /// with a slip would.
    fn disks_were_guessed(&self) -> bool {
        let number = |written: &WrittenMove| match written.disk {
            Some(DiskName::Number(number)) => Some(u64::from(number)),
            _ => None,
        };
        let numbers: Vec<Option<u64>> = self.list.moves().map(number).collect();
        let rises = numbers
            .windows(2)
            .filter(|pair| pair[1].is_some() && pair[1] == pair[0].map(|last| last + 1));
        let count_up = matches!(self.list.notation(), Notation::Lists | Notation::Pairs)
            && numbers.len() >= FEWEST_ALONE
            && 2 * rises.count() > numbers.len();
        count_up || self.inferred.is_some() || self.move_with(Remark::BesideItsNumber).is_some()
    }
}

/// Something that only looks like moves may have joined the front of a list. The real ones would then
/// begin at the first blank line or change of form. This gives that move, after its place.
fn second_beginning<'t>(list: &List<'t>) -> Option<(usize, Quote<'t>)> {
    let moves = || list.items.iter().filter_map(|item| Some((item.kind.as_move()?, item.quote)));
    for (place, ((last, last_quote), (next, quote))) in (1..).zip(moves().zip(moves().skip(1))) {
        if next.form != last.form || quote.line > last_quote.line + 1 {
            return Some((place, quote));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use hanoi_engine::Solver;
    use hanoi_notation::read::{self, Opened, Options, Source};

    use super::*;

    /// Which of the four rules withhold the failure of a text for two disks.
    fn rules_that_apply(text: &str) -> [bool; 4] {
        let puzzle = Puzzle::setup().disks(2).build().unwrap();
        let options = Options::default();
        let judging = Judging::new(&puzzle, &options);
        let solver = &mut Solver::new();
        let lines = text.replace(" / ", "\n") + "\n";
        let opened = read::open(Source::new(lines.as_bytes()).unwrap(), &options.location).unwrap();
        let Ok(Opened::Whole(text)) = opened else { panic!("{text}") };
        let findings = read::read(&text, &puzzle, &options, Author::Anyone);
        let answer = findings.answer.as_ref().unwrap();
        let list = findings.list().unwrap();
        let mut replay = Replay::of(list, judging, solver).unwrap();
        let mut report = replay.tally.report(solver);
        if let Some((verdict, fault)) = replay.stop.clone() {
            report = Report { verdict, error: Some(fault), ..report };
        }
        assert!(!report.is_solved());
        let failure = Failure {
            judging,
            answer,
            list,
            inferred: findings.inferred.as_ref(),
            replay: &replay,
            report: &report,
        };
        [failure.other_moves(), failure.late_numbers(), failure.unread_peg(), failure.wrong_guess()]
            .map(|doubt| doubt.is_some())
    }

    #[test]
    fn only_other_moves_withhold_a_list_in_pieces() {
        for text in [
            "A->B / And so on. / A->C / B->C",
            "AB AC BC / Answer: / BC",
            "B---C /  / A -> B (disk 1) / A -> C (disk 2) / Final answer: / B -> C (disk 1)",
            "B->C /  / A->B / A->C / Final answer: / B->C",
            "moves = [AB] / moves += [AC, BC]",
        ] {
            assert_eq!(rules_that_apply(text), [true, false, false, false], "{text}");
        }
    }

    #[test]
    fn only_late_numbers_withhold_a_list_that_begins_at_step_two() {
        assert_eq!(rules_that_apply("2. A->C / 3. B->C"), [false, true, false, false]);
    }

    #[test]
    fn only_an_unread_peg_withholds_a_list_with_a_move_in_prose() {
        for text in
            ["A->B / A->C / The small one ends on C.", "Park it on the spare. / A->C / B->C"]
        {
            assert_eq!(rules_that_apply(text), [false, false, true, false], "{text}");
        }
    }

    #[test]
    fn only_a_wrong_guess_withholds_a_list_under_a_heading_with_a_move() {
        for text in [
            "Tower: A->C / A->B / A->C / B->C",
            "1 nach B von A / 2 nach C von A / 1 nach C von B",
            "Move 1 to 2 / Move 2 to 3 / Move 1 to 3",
        ] {
            assert_eq!(rules_that_apply(text), [false, false, false, true], "{text}");
        }
    }

    #[test]
    fn no_rule_withholds_a_plain_failure() {
        for text in
            ["A->B / A->C / Thanks, Ann", "AB AC BC <answer>AB</answer>", "AC AB BA / Answer: / AB"]
        {
            assert_eq!(rules_that_apply(text), [false; 4], "{text}");
        }
    }
}
