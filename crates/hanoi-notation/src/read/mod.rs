//! Text to moves, by a closed grammar. `docs/reading.md` states it.
//!
//! | Stage | Gives |
//! | --- | --- |
//! | `open` | The text: chat messages and JSON objects are parsed |
//! | `locate` | The markers of thoughts and answers |
//! | `line` | Each line as moves, a position, a count, dots, nothing, or other |
//! | `list` | The answer's moves, or a refusal |
//! | `name` | The pegs and disks that the names stand for |
//!
//! A stage imports only from those before it. `pass` and `parts` lead a text through the first four.

mod line;
mod list;
mod locate;
mod name;
mod open;
mod options;
mod parts;
mod pass;
mod refusal;
mod words;
mod written;

use std::io;
use std::ops::{ControlFlow, Range};

use hanoi_engine::Puzzle;
pub use line::Wording;
use line::{Alike, FEWEST_ALIKE, Grammar, Mode, Setting};
pub use list::{Certainty, Chosen, Content, Count, Entry, List};
pub use locate::{AnswerPattern, Location};
pub use name::{DiskNaming, Naming, namings, peg_order};
use open::Opened;
pub use open::Text;
pub use options::Options;
use parts::Standing;
pub use pass::Aside;
use pass::Pass;
pub use refusal::{Doubt, Problem, Refusal};
pub use written::{DiskName, Label, Lines, Notation, Place, Quote, Size, Stacks, Written};

use crate::Template;

/// Reading gives up after this much text with no move in it.
const MOST_WITHOUT_MOVES: u64 = 16 << 20;
/// After a long list has failed, this much more text is searched for a marked answer.
const MOST_AFTER_A_FAULT: u64 = 128 << 20;

/// What was found in a text.
#[derive(Debug)]
pub struct Answer {
    /// The list, or why there is none.
    pub chosen: Result<Chosen, Box<Refusal>>,
    /// The template that the text was read with, if it was inferred.
    pub inferred: Option<Template>,
    /// How many lines are not blank.
    pub filled_lines: u64,
    /// Whether the text ends with the answer's tag, bracket or last move left open.
    pub is_cut_off: bool,
    /// The line at which reading stopped, long after the list had failed.
    pub stopped_at: Option<u64>,
    /// The first of the text's thoughts and marks.
    pub asides: Vec<(Range<u64>, Aside)>,
}

impl Answer {
    /// The answer's list, if it has one.
    pub fn list(&self) -> Option<&List> {
        self.chosen.as_ref().ok()?.list.as_ref()
    }

    /// The unread text that stands before the first move, on the same line.
    pub fn prompt(&self) -> Option<String> {
        let list = self.list()?;
        let Quote { place, text } = self.chosen.as_ref().ok()?.before.as_ref()?;
        let length = (list.bytes.start - place.bytes.start).min(text.len() as u64) as usize;
        let prompt = text.get(..length).filter(|_| place.line == list.lines.first)?;
        Some(prompt.into())
    }

    /// The answer of a text that cannot be read at all.
    pub fn refused(problem: Problem) -> Self {
        Self {
            is_cut_off: matches!(problem, Problem::CutOff(_)),
            chosen: Err(problem.into()),
            inferred: None,
            filled_lines: 0,
            stopped_at: None,
            asides: Vec::new(),
        }
    }
}

/// Finds the answer in a text of any length. Only a failure of the source is an error.
///
/// `known` is a template that was inferred from the same program's other output. Each stretch but
/// the last of a very long list goes to `follow`, which says whether more of it could matter.
pub fn read(
    text: &mut Text<'_>,
    puzzle: &Puzzle,
    options: &Options,
    known: Option<&Template>,
    mut follow: impl FnMut(&List) -> ControlFlow<()>,
) -> io::Result<Answer> {
    let opened = match open::open(text)? {
        Ok(opened) => opened,
        Err(problem) => return Ok(Answer::refused(problem)),
    };
    if let Err(problem) = options.location.narrow(text)? {
        return Ok(Answer::refused(problem));
    }
    let start = puzzle.start();
    let setting = Setting {
        pegs: start.peg_count(),
        disks: start.disk_count(),
        names: options.names.as_ref(),
    };
    let mode = match opened {
        _ if options.location.is_strict() => Mode::Strict,
        Opened::List(_) => Mode::Marked,
        Opened::Reply => Mode::Free,
    };
    let grammar = match (&options.location, &options.template, known) {
        (Location::Tagged, ..) => Grammar::Contract,
        (_, Some(template), _) => Grammar::Given(template),
        (_, _, Some(template)) => Grammar::Inferred(template),
        _ => Grammar::Listed,
    };
    let reader = Reader { setting, mode };
    let mut answer = match grammar {
        Grammar::Listed => reader.with_inference(text, &mut follow)?,
        _ => reader.all(text, grammar, &mut follow)?,
    };
    if let (Opened::List(Some(moves)), Ok(chosen)) = (opened, &mut answer.chosen) {
        let place = Place { line: 1, bytes: 0..0 };
        chosen.counts.push(Count::new(
            moves,
            Wording::Total,
            Quote { place, text: String::new() },
            0,
        ));
    }
    Ok(answer)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    setting: Setting<'a>,
    mode: Mode,
}

impl Reader<'_> {
    /// Tries the listed forms on the first window, and infers a template if they give no list.
    fn with_inference(
        self,
        text: &mut Text<'_>,
        follow: &mut impl FnMut(&List) -> ControlFlow<()>,
    ) -> io::Result<Answer> {
        if let Some(refused) = binary(text) {
            return Ok(refused);
        }
        let mut pass = Pass::new(self.setting, Grammar::Listed, self.mode, text.first_line());
        pass.read(text.window(), text.offset(), text.is_last_window());
        let unread = std::mem::take(&mut pass.unread);
        let (mut answer, Standing { longest, is_enclosed, .. }) = finish(pass, Grammar::Listed);
        let is_cut_off = is_enclosed && answer.is_cut_off && longest == 0;
        let is_settled = is_enclosed && longest > 0 || unread.len() <= longest;
        let lines = Vec::from_iter(unread.iter().map(|line| line.text.as_str()));
        let alike = if is_settled { None } else { Alike::among(&lines, self.setting) };
        if let Some(alike) = alike.filter(|alike| alike.count() > longest) {
            let first = unread[alike.first].clone();
            match (alike.template(), &mut answer.chosen) {
                (Ok(template), _) if longest < FEWEST_ALIKE => {
                    return self.all(text, Grammar::Inferred(&template), follow);
                }
                (Err(problem), Err(_)) if longest == 0 && !is_cut_off => {
                    answer.chosen = Err(problem.at(first));
                }
                (_, Ok(chosen)) => chosen.doubt = Some((Doubt::Alike, first)),
                _ => {}
            }
        }
        if text.is_last_window() { Ok(answer) } else { self.all(text, Grammar::Listed, follow) }
    }

    fn all(
        self,
        text: &mut Text<'_>,
        grammar: Grammar<'_>,
        follow: &mut impl FnMut(&List) -> ControlFlow<()>,
    ) -> io::Result<Answer> {
        let mut pass = Pass::new(self.setting, grammar, self.mode, text.first_line());
        pass.last_move = text.offset();
        let mut failed_at = None;
        loop {
            if let Some(refused) = binary(text) {
                return Ok(refused);
            }
            let length = pass.read(text.window(), text.offset(), text.is_last_window());
            if text.is_last_window() {
                return Ok(finish(pass, grammar).0);
            }
            text.advance(length)?;
            let offset = text.offset();
            pass.make_room(|list| match follow(list) {
                ControlFlow::Continue(()) => failed_at = None,
                ControlFlow::Break(()) => failed_at = failed_at.or(Some(offset)),
            });
            if offset - pass.last_move > MOST_WITHOUT_MOVES {
                return Ok(Answer::refused(Problem::TooLarge(
                    "16 MiB of text may go without a move",
                )));
            }
            if failed_at.is_some_and(|at| offset - at > MOST_AFTER_A_FAULT) {
                let stopped_at = Some(pass.filled.last);
                return Ok(Answer { stopped_at, ..finish(pass, grammar).0 });
            }
        }
    }
}

fn binary(text: &Text<'_>) -> Option<Answer> {
    memchr::memchr(0, text.window()).map(|_| Answer::refused(Problem::Binary))
}

fn finish(mut pass: Pass<'_>, grammar: Grammar<'_>) -> (Answer, Standing) {
    let (mut chosen, standing) = pass.choose();
    let list = chosen.as_ref().ok().and_then(|chosen| chosen.list.as_ref());
    let inferred = match grammar {
        Grammar::Inferred(template)
            if list.is_none_or(|list| list.notation() == Notation::Shape) =>
        {
            Some(template.clone())
        }
        _ => None,
    };
    if let (Grammar::Given(_), None, Ok(_), 1..) = (grammar, list, &chosen, pass.filled.count) {
        chosen = Err(Problem::NoTemplateLine.into());
    }
    let is_cut_off = standing.is_open || chosen.as_ref().is_ok_and(|chosen| chosen.is_cut_off);
    let (filled_lines, asides) = (pass.filled.count, pass.asides);
    (Answer { chosen, inferred, filled_lines, is_cut_off, stopped_at: None, asides }, standing)
}
