//! Text to moves, by a closed grammar. `docs/reading.md` states it.
//!
//! | Stage | Takes | Gives |
//! | --- | --- | --- |
//! | `open` | Bytes | The text: chat messages, JSON objects and HTML are parsed |
//! | `locate` | The text | Its parts, such as that between `<answer>` tags, without its thoughts |
//! | `line` | A part | Its items: moves, positions, counts, dots and unread lines |
//! | `list` | The items of each part | The list that is the answer, and what stands around it |
//! | `infer` | The unread lines | A template to read the text with again, if the forms gave no list |
//! | `name` | A list | The pegs and disks that its names stand for |
//!
//! [`read`] calls them in order. A text of over 4 MiB goes through the one loop in `long`.

mod infer;
mod line;
mod list;
mod locate;
mod long;
mod name;
mod open;
mod options;
mod prompt;
mod quote;
mod refusal;
mod words;
mod written;

use hanoi_engine::Puzzle;
use infer::Inference;
pub use infer::{NoTemplate, Unclear};
pub use line::{Certainty, CountWording, Item, Kind, pegs_named};
use line::{Grammar, Mode, Reader, Setting};
use list::Gathered;
pub use list::{Answer, Count, End, List, Neighbour, NoList, OtherList};
use locate::Located;
pub use locate::{AnswerPattern, Aside, Location, Mark, NoMatch, NotTagged};
pub use long::{LongList, NotPlain};
pub use name::{DiskNaming, Naming, NoNaming, namings, peg_order};
pub use open::{
    LARGEST_TEXT, NoReply, NotOpened, Opened, PICTURE, Source, Text, open, text_of_html,
    text_of_word_xml,
};
pub use options::Options;
pub use prompt::prompt_before_a_move;
pub use quote::{Lines, Quote};
pub use refusal::{HOW_TO_WRITE, Problem, Refusal};
pub use written::{DiskName, Form, Label, Notation, Number, Remark, Size, Stacks, WrittenMove};

use crate::Template;

/// What was found in a text.
#[derive(Debug)]
pub struct Findings<'t> {
    /// The list, or why there is none.
    pub answer: Result<Answer<'t>, Refusal<'t>>,
    /// The template that the text was read with, if it was inferred.
    pub inferred: Option<Template>,
    /// How many lines are not blank.
    pub filled_lines: u64,
    /// Whether the text ends with the answer's tag, bracket or last move left open.
    pub is_cut_off: bool,
    /// The text's thoughts and marks.
    pub asides: Vec<Aside>,
}

impl<'t> Findings<'t> {
    /// The answer's list, if it has one.
    pub fn list(&self) -> Option<&List<'t>> {
        self.answer.as_ref().ok()?.list.as_ref()
    }

    /// For a text that cannot be read at all.
    pub fn refused(refusal: Refusal<'t>) -> Self {
        let is_cut_off = matches!(
            *refusal.problem,
            Problem::Tagged(NotTagged::OpenThought | NotTagged::OpenBlock)
        );
        Self {
            answer: Err(refusal),
            inferred: None,
            filled_lines: 0,
            is_cut_off,
            asides: Vec::new(),
        }
    }
}

/// Who wrote a text.
#[derive(Clone, Copy, Debug)]
pub enum Author<'a> {
    /// A person or a model.
    Anyone,
    /// A program, with the template that its other output has shown, if that has.
    Program(Option<&'a Template>),
}

/// Finds the answer in a text.
pub fn read<'t>(
    text: &'t Text,
    puzzle: &Puzzle,
    options: &Options,
    author: Author<'_>,
) -> Findings<'t> {
    let reader = reader(text, puzzle, options, author);
    let located = locate::locate(text.passage(), reader.markers(author));
    let parts = list::gather_parts(&located, &reader);
    let inference = infer::infer(&parts, &reader);
    let mut findings = match &inference {
        Some(Inference::Template(template)) => {
            let reader = Reader { grammar: Grammar::Inferred(template.clone()), ..reader };
            findings(list::gather_parts(&located, &reader), &located, &reader)
        }
        _ => findings(parts, &located, &reader),
    };
    if let Some(inference) = inference {
        inference.add_to(&mut findings);
    }
    if let (Some(count), Ok(answer)) = (text.stated_count(), &mut findings.answer) {
        answer.counts.push(count);
    }
    findings
}

fn reader<'a>(
    text: &Text,
    puzzle: &Puzzle,
    options: &'a Options,
    author: Author<'_>,
) -> Reader<'a> {
    let mode = if options.location.is_strict() {
        Mode::Strict
    } else if text.is_json_list() {
        Mode::Marked
    } else {
        Mode::Free
    };
    let grammar = match (&options.location, &options.template, author) {
        (Location::Tagged, ..) => Grammar::Contract,
        (_, Some(template), _) => Grammar::Given(template.clone()),
        (_, _, Author::Program(Some(template))) => Grammar::Inferred(template.clone()),
        _ => Grammar::Listed,
    };
    Reader { setting: Setting::of(puzzle, options), grammar, mode }
}

fn findings<'t>(
    parts: Vec<Gathered<'t>>,
    located: &Located<'t>,
    reader: &Reader<'_>,
) -> Findings<'t> {
    let is_open = located.is_open();
    let answer = list::choose(parts, located, reader);
    let is_cut_off = match &answer {
        Ok(answer) => answer.is_cut_off,
        Err(refusal) => is_open || *refusal.problem == NoList::OpenThought.into(),
    };
    let filled_lines = located.filled_lines;
    let asides = located.asides.clone();
    let mut findings = Findings { answer, inferred: None, filled_lines, is_cut_off, asides };
    if let Grammar::Inferred(template) = &reader.grammar
        && findings.list().is_none_or(|list| list.notation() == Notation::Shape)
    {
        findings.inferred = Some(template.clone());
    }
    findings
}
