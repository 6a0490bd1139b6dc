//! Finds the moves in any text, by the grammar that `docs/verifying.md` describes.
//!
//! `stream` cuts the input into lines and `token` cuts those into tokens. `reader` then hands
//! each line to `data` (brackets), `table` (rows) or `prose` (pairs and sentences), and `relay`
//! passes what they find to a [`Listener`]. Nothing here knows whether a move is legal.

mod count;
mod data;
mod lead_in;
mod memo;
mod pairs;
mod prose;
mod reader;
mod relay;
mod sentence;
mod shapes;
mod stream;
mod table;
mod token;
mod words;

use std::ops::Range;

use hanoi_engine::Move;
pub(crate) use reader::read;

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
}

/// A peg by its place or its purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Left,
    Middle,
    Right,
    Source,
    Destination,
    Spare,
    /// "The first peg" is place 0.
    Place(u8),
}

/// A peg as written, which the puzzle may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// In upper case.
    Letter(u8),
    Number(u32),
    Named(Name),
}

impl Label {
    fn letter(letter: u8) -> Self {
        Self::Letter(letter.to_ascii_uppercase())
    }
}

/// A number that comes with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Disk(u32),
    /// Unmarked, as in `3 A C`: the move's number if all such numbers count up, else the disk.
    DiskOrStep(u32),
}

/// A move as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) disk: Option<Claim>,
    pub(crate) from: Label,
    pub(crate) to: Label,
}

/// A count of moves that the text gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) moves: u128,
    pub(crate) wording: Wording,
    /// "For 3 disks it takes 7 moves" may be about another puzzle.
    pub(crate) for_disks: Option<u128>,
}

impl Stated {
    fn new(moves: u128, wording: Wording) -> Self {
        Self { moves, wording, for_disks: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    /// A number alone on its line.
    Bare,
    Words,
    /// "The minimum is 7 moves" is true of a longer list too.
    Fewest,
}

/// Why some text cannot be read. Each displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("This looks like a move, but a peg is missing.")]
    MissingPeg,
    #[error("This looks like a move, but has more than two pegs.")]
    ExtraPeg,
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
    #[error("A word is longer than the limit, {} KiB.", stream::PIECE >> 10)]
    EndlessWord,
    #[error("Brackets are nested deeper than the limit, {}.", data::DEEPEST)]
    TooDeep,
    #[error("No move came within the limit, {} MiB of text.", reader::MOST_IDLE_TEXT >> 20)]
    EndlessText,
}

/// What the grammar makes of some tokens.
#[derive(Clone, Debug, PartialEq)]
enum Finding {
    Move(Written),
    Problem(Problem),
    /// About "the largest disk". Right after a [`Finding::Plan`], it is part of that plan.
    MoveOfLargest(Written),
    ProblemOfLargest(Problem),
    /// "Move two disks to B".
    Plan,
    /// A from and a to, in words that say it was not played.
    Aside,
    /// A from and a to among words that the grammar does not know.
    Doubt,
    /// A heading that says that the moves right after it replace all before.
    Recap,
    Count(Stated),
    /// Each peg's disks, bottom to top.
    State(Vec<Vec<u128>>),
    Text,
}

impl Written {
    /// Whether the two could be the same move.
    fn agrees_with(self, other: Self) -> bool {
        let number = |written: Self| written.disk.map(|(Claim::Disk(n) | Claim::DiskOrStep(n))| n);
        let disks = number(self).zip(number(other));
        (self.from, self.to) == (other.from, other.to) && disks.is_none_or(|(a, b)| a == b)
    }
}

impl Finding {
    fn is_about_a_move(&self) -> bool {
        matches!(
            self,
            Self::Move(_) | Self::Problem(_) | Self::MoveOfLargest(_) | Self::ProblemOfLargest(_)
        )
    }
}

struct Found {
    finding: Finding,
    span: Range<usize>,
}

/// Where something was read.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) line: u64,
    pub(crate) text: &'a [u8],
}

/// Takes what is read, in order.
pub(crate) trait Listener {
    fn play(&mut self, written: Written, place: Place<'_>);
    /// What a move just played means, if the next of its kind can go to `play_routine`.
    fn as_routine(&mut self, written: Written) -> Option<Move>;
    /// A quick way to `play`. If it returns false it has done nothing, and `play` is needed.
    fn play_routine(&mut self, attempt: Move) -> bool;
    fn problem(&mut self, problem: Problem, place: Place<'_>);
    fn count(&mut self, stated: Stated, place: Place<'_>);
    fn state(&mut self, stacks: &[Vec<u128>], place: Place<'_>);
    /// Text that was passed over although it mentions a move. If doubtful, it may not stand
    /// between two moves.
    fn aside(&mut self, is_doubtful: bool, place: Place<'_>);
    /// Whether the moves so far have solved the puzzle.
    fn is_at_goal(&mut self) -> bool;
    /// Whether this disk is now the top one of this peg.
    fn is_on_top(&mut self, disk: u32, peg: Label) -> bool;
    /// All that came so far was a draft.
    fn start_over(&mut self);
    /// A number that grows for as long as reading on can change the verdict's moves.
    fn progress(&self) -> u128;
}

/// How a text was read.
#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) notation: Option<Notation>,
    pub(crate) skipped_lines: u64,
    pub(crate) cut: Option<Cut>,
    /// Whether the last line has its newline.
    pub(crate) is_terminated: bool,
}

/// Where a text breaks off.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cut {
    BetweenMoves,
    WithinAMove { line: u64 },
}
