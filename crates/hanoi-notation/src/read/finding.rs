//! What the notations find in a text.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    /// In upper case.
    Letter(char),
    Number(u32),
    /// In lower case.
    Word(ArrayString<40>),
    /// A planner names the disk that the moving one lies on.
    Disk(u32),
    /// "Move disk 1 to C" leaves whichever peg the disk is on.
    Unsaid,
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

    /// Whether it names a peg by itself, whatever the position.
    pub(crate) fn is_name(&self) -> bool {
        !matches!(self, Self::Disk(_) | Self::Unsaid)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => f.write_str(&hanoi_engine::text::escaped(&letter.to_string())),
            Self::Number(number) => write_number(f, *number),
            Self::Word(word) => f.write_str(&hanoi_engine::text::escaped(word)),
            Self::Disk(disk) => write!(f, "disk {disk}"),
            Self::Unsaid => Ok(()),
        }
    }
}

/// Any larger number is read as `u32::MAX`.
fn write_number(f: &mut fmt::Formatter<'_>, number: u32) -> fmt::Result {
    write!(f, "{number}{}", if number == u32::MAX { " or more" } else { "" })
}

/// A disk as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Written {
    pub(crate) disk: Option<DiskName>,
    pub(crate) from: Label,
    pub(crate) to: Label,
}

impl Written {
    /// Whether the two may be the same move. One may say more than the other.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let same_disk = match (self.disk, other.disk) {
            (Some(one), Some(other)) => one == other,
            _ => true,
        };
        let same_from = self.from == other.from || [self.from, other.from].contains(&Label::Unsaid);
        same_disk && same_from && self.to == other.to
    }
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
    pub(crate) const TABLE: Self = Self::Other(Notation::Table);
    pub(crate) const POSITIONS: Self = Self::Other(Notation::Positions);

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
    /// `1 3`, `A-C` or `(1, 3)`, with no word, arrow or step number to show that it is a move.
    Weak,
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
    pub(crate) fn style(&self) -> Style {
        Style {
            form: self.form,
            tone: self.tone,
            is_numbered: self.step.is_some(),
            // A planner's move names a peg or a disk, as it happens.
            has_number_pegs: self.written.to.is_number()
                && self.form != Form::Other(Notation::Plan),
            names_disk: self.written.disk.is_some(),
            names_from: self.written.from != Label::Unsaid,
        }
    }
}

/// What moves that are written the same way have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) form: Form,
    pub(crate) tone: Tone,
    pub(crate) is_numbered: bool,
    pub(crate) has_number_pegs: bool,
    pub(crate) names_disk: bool,
    pub(crate) names_from: bool,
}

impl Style {
    /// That of a list of positions alone.
    pub(crate) const POSITIONS: Self = Self {
        form: Form::POSITIONS,
        tone: Tone::Plain,
        is_numbered: false,
        has_number_pegs: false,
        names_disk: false,
        names_from: false,
    };
}

/// A position as written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stacks {
    /// Each peg's disks, in the order in which they were listed.
    pub(crate) disks: Vec<Vec<u32>>,
    /// The name of each of those pegs. Without names, they are in order from A on.
    pub(crate) labels: Vec<Label>,
}

impl Stacks {
    pub(crate) fn in_order(disks: Vec<Vec<u32>>) -> Self {
        Self { disks, labels: Vec::new() }
    }
}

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
    #[error(
        "This may or may not be meant as a move. Write it like the others, or put # before it."
    )]
    Doubtful,
    #[error("A digit is stuck to the name of a peg.")]
    StuckDigit,
    #[error("Each line between the tags must be one move, such as \"Move disk 1 from A to C\".")]
    NotTagged,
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
    #[error("No move came within the limit, {} numbers, tags and remarks.", super::MOST_HELD)]
    EndlessRemarks,
}

/// Text that may be meant as a move, and cannot be played as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// It is meant as a move.
    Damaged(Problem),
    /// It names two pegs, in words that do not say whether it is a move: "oops C->B".
    Mention,
    /// It names two pegs, in words that say it is no move: "Goal: A->C".
    Remark,
    /// It stands in the words after another move, or tells what is to come.
    Aside,
    /// Several disks go somewhere: from this peg, if it names two.
    Plan(Option<Label>, Standing),
    /// A comment that names two pegs.
    Comment,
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
    /// With the move that it holds, if that is whole.
    Doubt(Doubt, Option<Written>),
    /// A position, which is checked.
    Position(Stacks),
    /// A position that counts only where there are no moves.
    Drawing(Stacks),
    Count(Stated),
    /// `...`.
    Dots,
    /// The same in a comment, where the list may well be whole.
    CommentedDots,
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

impl Finding {
    pub(crate) fn damaged(problem: Problem) -> Self {
        Self::Doubt(Doubt::Damaged(problem), None)
    }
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
