//! What the stages hand to each other.

use std::fmt;
use std::ops::Range;

use arrayvec::ArrayString;

/// The kind of text that the moves were written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// `A->C`, `1 3`.
    Pairs,
    /// "Move disk 1 from A to C".
    Sentences,
    /// `[1, 0, 2]`, `("a", "c")`.
    Lists,
    /// `{"from": "A", "to": "C"}`.
    Objects,
    /// Rows under a header.
    Table,
    /// A file that the game wrote.
    SavedGame,
    /// Lines in any language that are alike but for their pegs and disks.
    Shape,
    /// A planner's actions: `(move d1 d2 peg3)`.
    Plan,
    /// Positions alone, one after each move.
    Positions,
}

/// A peg as written, which the puzzle may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// In upper case.
    Letter(char),
    Number(u32),
    /// In lower case.
    Word(ArrayString<40>),
    /// A planner names the disk that the moving one lies on.
    Disk(u32),
}

impl Label {
    pub(crate) fn of(text: &str) -> Self {
        let mut letters = text.chars();
        match (text.parse(), letters.next(), letters.next()) {
            (Ok(number), ..) => Self::Number(number),
            (_, Some(letter), None) => Self::Letter(letter.to_uppercase().next().unwrap_or(letter)),
            _ => {
                let mut word = ArrayString::new();
                let _ =
                    text.chars().flat_map(char::to_lowercase).try_for_each(|c| word.try_push(c));
                Self::Word(word)
            }
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => f.write_str(&hanoi_engine::text::escaped(&letter.to_string())),
            Self::Number(number) => write_number(f, *number),
            Self::Word(word) => f.write_str(&hanoi_engine::text::escaped(word)),
            Self::Disk(disk) => write!(f, "disk {disk}"),
        }
    }
}

/// Any larger number is read as `u32::MAX`.
fn write_number(f: &mut fmt::Formatter<'_>, number: u32) -> fmt::Result {
    write!(f, "{number}{}", if number == u32::MAX { " or more" } else { "" })
}

/// A disk as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DiskName {
    Number(u32),
    /// In upper case.
    Letter(u8),
    /// As in `3 A C`: the move's number if all such numbers rise, and otherwise the disk.
    Unmarked(u32),
}

impl fmt::Display for DiskName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) | Self::Unmarked(number) => write_number(f, number),
            Self::Letter(letter) => write!(f, "{}", char::from(letter)),
        }
    }
}

/// A move as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) disk: Option<DiskName>,
    pub(crate) from: Label,
    pub(crate) to: Label,
}

/// The words and signs that a move is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `AC`, `1 3`.
    Bare,
    /// `A->C`, `A to C`.
    Linked,
    Other(Notation),
}

impl Form {
    pub(crate) const SENTENCE: Self = Self::Other(Notation::Sentences);

    pub(crate) fn notation(self) -> Notation {
        match self {
            Self::Bare | Self::Linked => Notation::Pairs,
            Self::Other(notation) => notation,
        }
    }
}

/// How surely some words are meant as a move of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// In a heading or in bold, so the next line may say it again.
    Heading,
    /// "The big disk goes from A to C" may as well describe the list.
    Loose,
}

/// A move, and how it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Said {
    pub(crate) written: Written,
    pub(crate) form: Form,
    pub(crate) tone: Tone,
    pub(crate) step: Option<u32>,
}

impl Said {
    /// Whether the two are written the same way, whichever moves they are.
    pub(crate) fn is_dressed_like(&self, other: &Self) -> bool {
        let dress = |Self { written, form, tone, step }: &Self| {
            (*form, *tone, step.is_some(), written.from.is_number(), written.disk.is_some())
        };
        dress(self) == dress(other)
    }
}

/// Each peg's disks, as they were listed.
pub(crate) type Stacks = Vec<Vec<u32>>;

/// A count of moves that the text gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) moves: u128,
    pub(crate) wording: Wording,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    /// A number alone on its line.
    Bare,
    Words,
    /// "The minimum is 7 moves" is true of a longer list too.
    Fewest,
    /// A field of a JSON object.
    Field,
}

/// Why some text cannot be read. Each displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("This looks like a move, but a peg is missing.")]
    MissingPeg,
    #[error("This looks like a move, but has more than two pegs.")]
    ExtraPeg,
    #[error("This looks like a move, but a peg has a name that is not known.")]
    UnknownName,
    #[error("This moves more than one disk at a time.")]
    SeveralDisks,
    #[error("This cannot be read as a move.")]
    NotAMove,
    #[error("This may or may not be meant as a move; write it like the others, or as a comment.")]
    Doubtful,
    #[error("A strict reading allows nothing but the moves.")]
    NotStrict,
    #[error("This is binary data, not text. UTF-16 needs its byte-order mark.")]
    Binary,
    #[error("A word is longer than the limit, {} KiB.", super::token::LONGEST_WORD >> 10)]
    EndlessWord,
    #[error("Brackets are nested deeper than the limit, {}.", super::notations::DEEPEST)]
    TooDeep,
    #[error("No move came within the limit, {} MiB of text.", super::MOST_IDLE_TEXT >> 20)]
    EndlessText,
}

/// A sign of where the answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    ThoughtBegins,
    ThoughtEnds,
    /// The final channel of a model's reply.
    Final,
    /// `<answer>`, or a start marker.
    TagOpens,
    TagCloses,
    /// "Answer:".
    Heading,
    /// LaTeX's `\boxed{`, around several moves.
    Box,
    /// "Summary:", which counts only if moves follow at once.
    Summary,
    /// "Explanation:".
    Section,
    /// `moves = [`.
    ListOpens,
    ListCloses,
    /// A table's header, or the bracket around a list with no name.
    Afresh,
}

/// How a step of an outline, such as "Move two disks to B", stands in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Over the moves that carry it out.
    Heading,
    /// With a number or a bullet.
    Item,
    Alone,
}

/// What a phrase says.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    Move(Said),
    /// It is meant as a move, and is damaged.
    Problem(Problem),
    /// It names two pegs, and may be meant as a move.
    Mention,
    /// It names two pegs, in words that say it is no move.
    Remark,
    /// Several disks go somewhere: from this peg, if it names two.
    Plan(Option<Label>, Standing),
    /// A position, which is checked.
    Position(Stacks),
    /// A position that counts only where there are no moves.
    Drawing(Stacks),
    Count(Stated),
    /// `...`.
    Dots,
    /// The same in a comment, where the list may well be whole.
    CommentedDots,
    /// A comment that names two pegs.
    Comment,
    /// The text ends within a move.
    Cut,
    /// The text ends within a list.
    Unclosed,
    Mark(Mark),
    Text,
    /// The line that opens or closes a block of code.
    Fence,
    /// A limit is passed, and reading stops.
    Refused(Problem),
}

pub(crate) struct Found {
    pub(crate) finding: Finding,
    pub(crate) span: Range<usize>,
    /// Counted from the block's first line.
    pub(crate) line: u64,
}

/// An amount of text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) bytes: usize,
    pub(crate) line_ends: u64,
}

/// Where something was read.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) line: u64,
    pub(crate) text: &'a [u8],
}

/// A [`Place`] that is kept, with as much of its text as a message shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Quote {
    pub(crate) line: u64,
    text: Vec<u8>,
}

impl Place<'_> {
    pub(crate) fn shortened(&self) -> &[u8] {
        let text = self.text.trim_ascii();
        &text[..text.len().min(512)]
    }

    pub(crate) fn keep(self) -> Quote {
        Quote { line: self.line, text: self.shortened().to_vec() }
    }
}

impl Quote {
    /// Like [`Place::keep`], with no new allocation.
    pub(crate) fn set(&mut self, place: Place<'_>) {
        self.line = place.line;
        self.text.clear();
        self.text.extend(place.shortened());
    }

    pub(crate) fn place(&self) -> Place<'_> {
        Place { line: self.line, text: &self.text }
    }
}
