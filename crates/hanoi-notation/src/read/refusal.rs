//! Why a text gets no verdict.

use super::written::{Lines, Quote};
use crate::Template;

const FORM: &str = "Write one move on each line, like \"Move disk 1 from A to C\" or \"A->C\", with nothing between the moves.";

/// A problem, at the line in doubt if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// It displays as a few sentences.
    pub problem: Problem,
    /// The line in doubt.
    pub quote: Option<Quote>,
}

/// What keeps a text from being read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Problem {
    #[error("This is {0}. Save it as plain text (.txt), and check that file.")]
    Document(&'static str),
    #[error("This is binary data, not text.")]
    Binary,
    #[error("This is past the limit: {0}.")]
    TooLarge(&'static str),
    #[error("This begins like JSON, but is not valid: {0}.")]
    BadJson(String),
    #[error("This JSON is neither chat messages nor a list of moves. {}", instead(.0.as_deref()))]
    Envelope(Option<String>),
    #[error("None of these chat messages is the assistant's.")]
    NoReply,
    #[error("The text does not end with an <answer> block.")]
    NoTags,
    #[error("The pattern for the answer does not match.")]
    NoMatch,
    #[error("The text was cut off before {0}.")]
    CutOff(&'static str),
    #[error("No moves were found. {FORM}")]
    NoMoves,
    #[error("No line holds the template.")]
    NoTemplateLine,
    #[error("This stands in the answer, and is not a move. {FORM}")]
    NotAMove,
    #[error("Only moves, counts and positions are allowed here. {FORM}")]
    NotStrict,
    /// The template is that of the moves, if they have one.
    #[error("This is not a move, and it stands between the moves on {0} and those on {1}. {FORM}")]
    Parted(Lines, Lines, Option<Template>),
    #[error("The moves on {0} and those on {1} are two different lists. Leave only one. {FORM}")]
    TwoLists(Lines, Lines, Option<Template>),
    #[error("This may be one more move of the list, but it cannot be read as one. {FORM}")]
    Continued,
    #[error("The moves on {0} fail, but {1}. {FORM}")]
    Withheld(Lines, Doubt),
    /// The template is the one to try.
    #[error("Several lines are worded like this one, but {0}.")]
    Wording(&'static str, Option<Template>),
    #[error("Nothing says which peg is which of {0}.")]
    Names(String),
    #[error("These pegs are numbers, but were said to be letters.")]
    NumbersForLetters,
    #[error("The pegs may be numbered from 0 or from 1.")]
    Numbering,
    #[error("This size does not say which disk it is. Number the disks, as in \"disk 1\".")]
    Size,
}

/// Something unread that could be why a list fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Doubt {
    #[error("a different list stands here")]
    OtherList,
    #[error("this line, which is no move, stands between them and other moves")]
    Parted,
    #[error("this mark may not be that of the answer, since other moves stand outside it")]
    Mark,
    #[error("more lines than those are worded like this one, and were not read")]
    Alike,
    #[error("their numbers begin late, so earlier steps may be unread")]
    LateNumbers,
    #[error("this remark was not read, and could change them")]
    Remark,
    #[error("this text was not read, and could hold a move that is missing")]
    Text,
    #[error("they are not all written alike, and this one may not belong")]
    Unlike,
    #[error("this one may only be part of the text before it")]
    Prompt,
    #[error("the numbers that were taken for disks may mean something else")]
    Numbers,
    #[error("they are too few to be surely the answer")]
    Few,
    #[error("nothing says that the first peg of their wording is the one that the disk leaves")]
    Direction,
    #[error("they reach the goal first, and the rest may be the same list again")]
    Again,
}

fn instead(field: Option<&str>) -> String {
    match field {
        Some(field) => format!("If its field \"{field}\" is the reply, pass that in its place."),
        None => "Pass the text of the reply in its place.".into(),
    }
}

impl Problem {
    /// The refusal for this problem at a line.
    pub fn at(self, quote: Quote) -> Box<Refusal> {
        Box::new(Refusal { problem: self, quote: Some(quote) })
    }
}

impl From<Problem> for Box<Refusal> {
    fn from(problem: Problem) -> Self {
        Box::new(Refusal { problem, quote: None })
    }
}
