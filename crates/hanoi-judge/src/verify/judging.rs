//! Leads one text through the reader and the replay, to its report.

use std::io::{self, Read};

use hanoi_engine::{Puzzle, Route, Solver};
use hanoi_notation::read::{
    self, Author, Findings, LARGEST_TEXT, LongList, Opened, Options, Refusal, Source, Text,
};

use super::replay::Replay;
use super::{Advice, Detail, Fault, FaultKind, Judgement, Report, explanation, verdict};

/// After a long list has failed, so much more is read in case it is not the answer after all.
const MOST_AFTER_A_FAULT: usize = 128 << 20;

/// How one text is to be judged.
#[derive(Clone, Copy)]
pub(crate) struct Judging<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) options: &'a Options,
    pub(crate) author: Author<'a>,
    pub(crate) detail: Detail,
    pub(crate) counts: Counts,
}

/// What becomes of the counts that a text states.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Counts {
    Checked,
    /// The caller has a check of its own.
    Ignored,
}

impl<'a> Judging<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, options: &'a Options) -> Self {
        Self {
            puzzle,
            options,
            author: Author::Anyone,
            detail: Detail::Report,
            counts: Counts::Checked,
        }
    }

    pub(crate) fn report(self, text: &[u8], solver: &mut Solver) -> Report {
        let judged = Source::new(text).and_then(|source| self.judge(source, solver));
        judged.expect("text in memory can be read").report
    }

    pub(super) fn judge(self, source: Source<'_>, solver: &mut Solver) -> io::Result<Judgement> {
        let is_explained = self.detail == Detail::Full && source.beginning().len() <= LARGEST_TEXT;
        let as_given =
            is_explained.then(|| String::from_utf8_lossy(source.beginning()).into_owned());
        let refused = |report: Report| {
            let lines = as_given.as_deref().map(|text| explanation::of_refused(text, &report));
            Judgement { lines, ..report.into() }
        };
        if let Some(Err(why)) = self.options.names.as_ref().map(|names| names.check(self.puzzle)) {
            let fault =
                Fault::general(FaultKind::UnknownPeg, format!("The names do not fit: {why}."));
            return Ok(refused(verdict::without_moves(self.puzzle, Some(fault), solver)));
        }
        match read::open(source, &self.options.location)? {
            Ok(Opened::Whole(text)) => Ok(self.whole(&text, is_explained, solver)),
            Ok(Opened::Long(beginning, rest)) => self.long(&beginning, rest, solver),
            Err(problem) => {
                let findings = Findings::refused(Refusal::of(problem));
                Ok(refused(self.conclude(&findings, None, solver).report))
            }
        }
    }

    fn whole(self, text: &Text, is_explained: bool, solver: &mut Solver) -> Judgement {
        let findings = read::read(text, self.puzzle, self.options, self.author);
        let mut played = findings.list().map(|list| Replay::of(list, self, solver));
        let mut judgement = self.conclude(&findings, played.as_mut(), solver);
        if let Some(fault) = &mut judgement.report.error {
            self.try_advice(fault, text, solver);
        }
        if is_explained {
            let replay = played.as_ref().and_then(|played| played.as_ref().ok());
            judgement.lines =
                Some(explanation::lines(text.as_str(), &findings, replay, &judgement.report));
        }
        judgement
    }

    /// A template is offered only if the text, read with it, is one list that solves the puzzle. If it is
    /// only the pegs' names that are then in the way, those are asked for.
    fn try_advice(self, fault: &mut Fault, text: &Text, solver: &mut Solver) {
        let Some(Advice::Template(template)) = &fault.advice else { return };
        if self.options.template.is_some() {
            fault.advice = None;
            return;
        }
        let options = Options { template: Some(template.clone()), ..self.options.clone() };
        let trial = Judging { options: &options, detail: Detail::Verdict, ..self };
        let report = trial.whole(text, false, solver).report;
        if !report.is_solved() {
            fault.advice = report
                .error
                .and_then(|fault| fault.advice)
                .filter(|advice| *advice == Advice::Names);
        }
    }

    fn long<'t>(
        self,
        beginning: &'t Text,
        rest: Box<dyn Read + 't>,
        solver: &mut Solver,
    ) -> io::Result<Judgement>
    where
        'a: 't,
    {
        let mut long =
            match LongList::begin(beginning, rest, self.puzzle, self.options, self.author) {
                Ok(long) => long,
                Err(refusal) => {
                    return Ok(self.conclude(&Findings::refused(refusal), None, solver));
                }
            };
        let mut played = long.findings().list().map(|list| Replay::of(list, self, solver));
        let mut note = None;
        if let Some(Ok(replay)) = &mut played {
            let mut last_that_mattered = 0;
            while let Some(items) = long.next_items()? {
                replay.follow(&items, solver);
                if replay.can_go_on() {
                    last_that_mattered = long.bytes_read();
                } else if long.bytes_read() - last_that_mattered > MOST_AFTER_A_FAULT {
                    let line = long.next_line();
                    note =
                        Some(format!("Reading stopped at line {line}, 128 MiB after this fault."));
                    break;
                }
            }
        }
        let mut judgement = self.conclude(&long.findings(), played.as_mut(), solver);
        judgement.report.notes.extend(note);
        if let Some(fault) = &mut judgement.report.error {
            // The text has gone by, so a template cannot be tried on it.
            fault.advice.take_if(|advice| matches!(advice, Advice::Template(_)));
        }
        Ok(judgement)
    }

    fn conclude(
        self,
        findings: &Findings<'_>,
        mut played: Option<&mut Result<Replay<'a>, Box<Fault>>>,
        solver: &mut Solver,
    ) -> Judgement {
        let report = verdict::report(self, findings, played.as_deref_mut(), solver);
        let attempts = match &played {
            Some(Ok(replay)) if !report.is_solved() => replay.attempts(),
            _ => None,
        };
        if self.detail != Detail::Full {
            return Judgement { attempts, ..report.into() };
        }
        let routes = match played {
            Some(Ok(replay)) => replay.tally.route(report.moves),
            _ => Route::from_moves(self.puzzle, []).ok(),
        };
        Judgement { routes: routes.map(|route| vec![route]), attempts, ..report.into() }
    }
}
