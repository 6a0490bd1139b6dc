//! Reads a text, and replays its list as it comes.

use std::io;
use std::ops::ControlFlow;

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::Template;
use hanoi_notation::read::{self, Answer, List, Options, Problem, Text};

use crate::fault::{Fault, FaultKind};
use crate::replay::{Keeping, Replay, Stretch};

/// How one text is to be read and replayed.
#[derive(Clone, Copy)]
pub(crate) struct Hearing<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) options: &'a Options,
    pub(crate) keeping: Keeping,
    /// The template that the same program's other output showed.
    pub(crate) known: Option<&'a Template>,
}

/// What was read, and its replay if there was a list whose names have a meaning.
pub(crate) struct Heard<'a> {
    pub(crate) answer: Answer,
    pub(crate) replay: Option<Replay<'a>>,
    /// Why the list could not be replayed.
    pub(crate) refusal: Option<Fault>,
}

impl<'a> Hearing<'a> {
    pub(crate) fn hear(self, text: &mut Text<'_>, solver: &mut Solver) -> io::Result<Heard<'a>> {
        let Self { puzzle, options, keeping, known } = self;
        if let Some(Err(why)) = options.names.as_ref().map(|names| names.check(puzzle)) {
            let fault =
                Fault::general(FaultKind::UnknownPeg, format!("The names do not fit: {why}."));
            let answer = Answer::refused(Problem::NoMoves);
            return Ok(Heard { answer, replay: None, refusal: Some(fault) });
        }
        // Only one list at a time is replayed before the answer is known. Its start tells which.
        let mut latest = None::<(u64, Result<Replay<'a>, Box<Fault>>)>;
        let mut follow = |list: &List, stretch| {
            match &mut latest {
                Some((start, Ok(replay))) if *start == list.bytes.start => {
                    replay.follow(list, solver)
                }
                Some((start, Err(_))) if *start == list.bytes.start => {}
                _ if list.is_whole() => {
                    let replay = Replay::begin(list, stretch, puzzle, options, keeping, solver);
                    latest = Some((list.bytes.start, replay));
                }
                _ => {
                    let problem = Problem::TooLarge("only one list may have over 100,000 moves");
                    latest = Some((list.bytes.start, Err(Fault::of(problem, None).into())));
                }
            }
            match &latest {
                Some((_, Ok(replay))) if replay.can_go_on() => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        let answer =
            read::read(text, puzzle, options, known, |list| follow(list, Stretch::Earlier))?;
        let Some(list) = answer.list() else {
            return Ok(Heard { answer, replay: None, refusal: None });
        };
        let _ = follow(list, Stretch::Last);
        Ok(match latest.expect("a list was just followed").1 {
            Ok(replay) => Heard { answer, replay: Some(replay), refusal: None },
            Err(fault) => Heard { answer, replay: None, refusal: Some(*fault) },
        })
    }
}
