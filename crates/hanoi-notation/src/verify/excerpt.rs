//! Finds the part of a text that the verifier's options say is the answer, and has it judged.

use std::io::{self, Read};
use std::ops::Range;

use hanoi_engine::Solver;

use super::Outcome;
use super::explanation::Findings;
use super::fault::{Fault, FaultKind};
use super::input::{Input, MOST_HELD, held};
use super::judge::{Judgement, judge};
use super::tally::Tally;
use super::trial::{Task, Wanted};
use crate::read::{Mode, Options, count_line_ends, tagged};

const MOST_EXPLAINED: u64 = 4 << 20;

impl Task<'_> {
    pub(super) fn read(&self, input: Input<'_>, solver: &mut Solver) -> io::Result<Outcome> {
        let verifier = self.verifier;
        if let Some(Err(why)) = verifier.names.as_ref().map(|names| names.check(self.puzzle)) {
            let fault =
                Fault::general(FaultKind::UnknownPeg, format!("The names do not fit: {why}."));
            return Ok(self.refusal(fault, solver));
        }
        let text = match input {
            Input::Text(text) | Input::SavedGame(text) => text,
            Input::Refused(fault) => return Ok(self.refusal(fault, solver)),
        };
        if self.wanted == Wanted::Explanation {
            let too_long =
                || io::Error::other("it is longer than the limit for an explanation, 4 MiB");
            self.read_held(held(text, MOST_EXPLAINED)?.ok_or_else(too_long)?, solver)
        } else if !verifier.tagged && verifier.answer.is_none() {
            Ok(self.read_from_line(1, text, solver)?.0)
        } else if let Some(whole) = held(text, MOST_HELD)? {
            self.read_held(whole, solver)
        } else {
            let reason = "At most 64 MiB of text is searched for tags or a pattern.";
            Ok(self.refusal(Fault::general(FaultKind::TooLarge, reason), solver))
        }
    }

    fn read_held(&self, mut whole: Vec<u8>, solver: &mut Solver) -> io::Result<Outcome> {
        let (answer, is_cut_off) = self.locate(&mut whole);
        let (mut outcome, findings, offset) = match answer {
            Ok(answer) => {
                let line = 1 + count_line_ends(&whole[..answer.start]);
                let (outcome, findings) =
                    self.read_from_line(line, &whole[answer.clone()], solver)?;
                (outcome, findings, answer.start)
            }
            Err(fault) => (self.refusal(fault, solver), Findings::default(), 0),
        };
        outcome.report.read.cut_off |= is_cut_off;
        if self.wanted == Wanted::Explanation {
            outcome.lines = findings.lines(&whole, offset);
        }
        Ok(outcome)
    }

    /// Where the answer is, and whether the text ends before its last tag closes.
    fn locate(&self, whole: &mut Vec<u8>) -> (Result<Range<usize>, Fault>, bool) {
        if self.verifier.tagged {
            let tagged::Tags { answer, is_cut_off } = tagged::find(whole);
            let missing = || match is_cut_off {
                true => Fault::general(FaultKind::CutOff, "The text was cut off before </answer>."),
                false => Fault::general(
                    FaultKind::NoMatch,
                    "There is no <answer> block outside a thought.",
                ),
            };
            return (answer.ok_or_else(missing), is_cut_off);
        }
        let Some(pattern) = &self.verifier.answer else { return (Ok(0..whole.len()), false) };
        let missing =
            || Fault::general(FaultKind::NoMatch, "The pattern for the answer does not match.");
        (pattern.find(whole).ok_or_else(missing), false)
    }

    fn read_from_line(
        &self,
        first_line: u64,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Outcome, Findings)> {
        let mode = match (self.verifier.tagged, self.verifier.strict) {
            (true, _) => Mode::Tagged,
            (_, true) => Mode::Strict,
            _ => Mode::Free,
        };
        let start = self.puzzle.start();
        let is_misplaced = |peg, disk| self.puzzle.goal().stack(peg).all(|other| other != disk);
        let misplaced = start
            .pegs()
            .map(|peg| start.stack(peg).filter(|&disk| is_misplaced(peg, disk)).count())
            .sum();
        let names = self.verifier.names.as_ref();
        let options = Options {
            pegs: start.peg_count(),
            disks: start.disk_count(),
            misplaced,
            names,
            mode,
            first_line,
            sample: self.sample,
        };
        let Judgement { report, trial, findings } = judge(text, options, self, solver)?;
        let legal_moves = trial.replay.tally.kept.unwrap_or_default();
        Ok((Outcome { legal_moves, ..Outcome::of(report) }, findings))
    }

    fn refusal(&self, fault: Fault, solver: &mut Solver) -> Outcome {
        let mut report = Tally::new(self.puzzle, false).report(solver);
        report.refuse(fault);
        Outcome::of(report)
    }
}
