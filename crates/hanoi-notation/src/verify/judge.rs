//! Judges each reading of a text. If they agree, that is the verdict, and if not, there is none.

use std::io::{self, Read};

use hanoi_engine::Solver;

use super::conclusion::{conclude, name_the_mistake};
use super::explanation::Findings;
use super::fault::{Fault, FaultKind, Quote};
use super::report::{Report, Verdict};
use super::trial::{Task, Trial, Wanted};
use crate::read::candidate::{Action, Candidate, Readings, Rival};
use crate::read::{Document, Options, Pause, Reader};

/// After a list has failed, this much more text is searched for a marked answer.
const MOST_AFTER_A_FAULT: u64 = 128 << 20;

pub(super) struct Judgement {
    pub(super) report: Report,
    pub(super) trial: Trial,
    /// What each part of the text was read as, if that is wanted.
    pub(super) findings: Findings,
}

pub(super) fn judge(
    text: impl Read,
    options: Options<'_>,
    task: &Task<'_>,
    solver: &mut Solver,
) -> io::Result<Judgement> {
    let mut reader = Reader::new(text, options);
    let mut judge = Judge { task, options, solver, document: Document::default(), earlier: None };
    let mut progress = 0;
    let mut progress_at = 0;
    loop {
        match reader.read_into(&mut judge.document)? {
            Pause::End => return Ok(judge.finish()),
            Pause::Refused(problem, line) => {
                let mut judgement = judge.finish();
                let number = Some(judgement.report.moves + 1);
                judgement.report.refuse(Fault::of(problem, &Quote::of_line(line), number));
                return Ok(judgement);
            }
            // An explanation needs all the text, of which there is not much.
            Pause::Full if task.wanted == Wanted::Explanation => {}
            Pause::Full => {
                let reached = judge.make_room();
                if reached != progress {
                    progress = reached;
                    progress_at = reader.offset();
                } else if reader.offset() - progress_at > MOST_AFTER_A_FAULT {
                    return Ok(judge.give_up());
                }
            }
        }
    }
}

struct Judge<'a> {
    task: &'a Task<'a>,
    options: Options<'a>,
    solver: &'a mut Solver,
    document: Document,
    /// The trial of the moves that the document no longer holds.
    earlier: Option<Trial>,
}

impl Judge<'_> {
    fn finish(self) -> Judgement {
        let Self { task, options, solver, document, earlier } = self;
        let readings = Readings::of(&document, options);
        let mut bench = Bench { task, document: &document, earlier: earlier.as_ref(), solver };
        let (trial, mut report) = bench.hear(&readings.main);
        if let Some(fault) = bench.disagreement(&readings, &trial, &report) {
            let blank = task.refused(fault.clone()).replay.tally.report(solver);
            report = Report { read: report.read, ..blank };
            report.refuse(fault);
        }
        name_the_mistake(&trial, &mut report, solver);
        let findings = match task.wanted {
            Wanted::Explanation => Findings::of(&document, &readings, &trial, &report),
            _ => Findings::default(),
        };
        Judgement { report, trial, findings }
    }

    /// Replays what the document holds, and empties it. It returns how far the list has got.
    fn make_room(&mut self) -> u128 {
        let readings = Readings::of(&self.document, self.options);
        let task = self.task;
        let document = &self.document;
        let mut bench =
            Bench { task, document, earlier: self.earlier.as_ref(), solver: self.solver };
        let (mut trial, report) = bench.hear(&readings.main);
        if let Some(fault) = bench.disagreement(&readings, &trial, &report) {
            trial.replay.stop = Some((Verdict::Unreadable, fault));
        }
        let items = readings.summary(trial.replay.written.max(1));
        self.document.restart_with(items);
        self.earlier.insert(trial).replay.progress()
    }

    fn give_up(self) -> Judgement {
        let line = self.document.filled_lines.last;
        let mut judgement = self.finish();
        let limit = MOST_AFTER_A_FAULT >> 20;
        if judgement.report.error.is_some() {
            judgement.report.notes.push(format!(
                "Reading stopped at line {line}, {limit} MiB after this fault. A marked answer past that line was not looked for."
            ));
        } else {
            let reason = format!("More than the limit, {limit} MiB of text, follows the list.");
            judgement.report.refuse(Fault::at(
                FaultKind::TooLarge,
                &Quote::of_line(line),
                None,
                reason,
            ));
        }
        judgement
    }
}

/// Where the readings of one document are heard.
struct Bench<'a> {
    task: &'a Task<'a>,
    document: &'a Document,
    earlier: Option<&'a Trial>,
    solver: &'a mut Solver,
}

impl Bench<'_> {
    fn hear(&mut self, candidate: &Candidate) -> (Trial, Report) {
        let mut trial = self.task.try_out(self.document, candidate, self.earlier, self.solver);
        let report = conclude(&mut trial, candidate, self.document, self.solver);
        (trial, report)
    }

    /// Why there is no verdict, if another reading does not agree with the main one.
    fn disagreement(
        &mut self,
        readings: &Readings<'_>,
        trial: &Trial,
        main: &Report,
    ) -> Option<Fault> {
        if main.verdict == Verdict::Unreadable {
            return None;
        }
        for rival in &readings.rivals {
            let (_, report) = self.hear(&rival.candidate);
            if outcome(&report) != outcome(main) {
                return Some(self.ambiguity(main, rival, &report));
            }
        }
        let has_more = self.document.has_more;
        if main.is_solved() || has_more && main.error.is_none() && trial.given_up_at.is_none() {
            return None;
        }
        let fewest = main.at_least.or(main.fewest).unwrap_or(0);
        for rival in readings.remote_rivals() {
            let goes_on = has_more && rival.candidate.last_line == readings.main.last_line;
            if goes_on || has_enough_moves(&rival, fewest) {
                let (_, report) = self.hear(&rival.candidate);
                let may_solve = report.is_solved()
                    || goes_on && report.error.is_none() && report.moves > main.moves;
                if may_solve {
                    return Some(self.ambiguity(main, &rival, &report));
                }
            }
        }
        None
    }

    fn ambiguity(&self, main: &Report, rival: &Rival, other: &Report) -> Fault {
        let reason = format!(
            "The text can be read in two ways: {}, or {}. Leave only the moves that count, or put them between <answer> and </answer>.",
            in_brief(main),
            in_brief(other)
        );
        Fault::at(FaultKind::Ambiguous, &Quote::of(self.document, rival.doubt), None, reason)
    }
}

/// What two readings must have in common to agree.
fn outcome(report: &Report) -> impl PartialEq {
    (report.verdict, report.moves, report.position, report.error.as_ref().map(|fault| fault.kind))
}

fn has_enough_moves(rival: &Rival, fewest: u128) -> bool {
    let moves = rival.candidate.actions.iter().map(|action| match action {
        Action::Resume => fewest,
        Action::Play(moves) => moves.len() as u128,
        _ => 1,
    });
    moves.fold(0, u128::saturating_add) >= fewest
}

/// "as lines 1 to 6 (illegal on line 4)".
fn in_brief(report: &Report) -> String {
    let verdict = match report.error.as_ref().and_then(|fault| fault.line) {
        Some(line) => format!("{} on line {line}", report.verdict),
        None => report.verdict.to_string(),
    };
    match report.read.lines {
        Some([first, last]) if first < last => format!("as lines {first} to {last} ({verdict})"),
        Some([line, _]) => format!("as line {line} ({verdict})"),
        None => "as having no moves".into(),
    }
}
