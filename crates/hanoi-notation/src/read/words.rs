//! The words that name a peg, and those that head a column or a field.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// Which peg a word or an initial stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Left,
    Middle,
    Right,
    Source,
    Spare,
    Destination,
    /// From 0.
    Place(u8),
}

const PEG_WORDS: [(Meaning, &str); 11] = [
    (Meaning::Left, "left leftmost"),
    (Meaning::Middle, "middle mid center centre"),
    (Meaning::Right, "right rightmost"),
    (Meaning::Source, "source src origin start beg begin beginning initial"),
    (Meaning::Spare, "auxiliary auxilliary auxillary aux spare temp tmp temporary helper"),
    (Meaning::Spare, "buffer intermediate"),
    (Meaning::Destination, "destination dest dst target end goal finish"),
    (Meaning::Place(0), "first one"),
    (Meaning::Place(1), "second two ii"),
    (Meaning::Place(2), "third three iii"),
    (Meaning::Place(3), "fourth four iv"),
];

static SPELLINGS: LazyLock<Vec<(&str, Meaning)>> = LazyLock::new(|| {
    let row =
        |(meaning, words): (_, &'static str)| words.split(' ').map(move |word| (word, meaning));
    PEG_WORDS.into_iter().flat_map(row).collect()
});

/// A word that says which peg it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PegWord(u8);

impl PegWord {
    /// `word` is in lower case.
    pub(super) fn of(word: &[u8]) -> Option<Self> {
        static INDEX: LazyLock<HashMap<&[u8], PegWord>> = LazyLock::new(|| {
            SPELLINGS.iter().map(|(word, _)| word.as_bytes()).zip((0..).map(PegWord)).collect()
        });
        INDEX.get(word).copied()
    }

    pub(super) fn spelling(self) -> &'static str {
        SPELLINGS[usize::from(self.0)].0
    }

    pub(super) fn meaning(self) -> Meaning {
        SPELLINGS[usize::from(self.0)].1
    }
}

/// What a column of a table, or a field of an object, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    From,
    To,
    Disk,
    Step,
    /// A whole move, or its number.
    Move,
    Position,
}

const FIELDS: [(Field, &str); 7] = [
    (Field::From, "from source src origin start"),
    (Field::To, "to destination dest dst target end"),
    (Field::Disk, "disk disc ring diskmoved disktomove movedisk"),
    (Field::Step, "step turn"),
    (Field::Move, "move action fromto"),
    (Field::Position, "state position board nextstate newstate stateafter stateaftermove"),
    (Field::Position, "resultingstate currentstate"),
];
/// These leave a heading's meaning as it is, as in `from_peg` or "Step no.".
const PADDING: &str = "peg rod pole tower stack number num no id size";

impl Field {
    pub(super) fn of(heading: &str) -> Option<Self> {
        let letters = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let unpadded = PADDING.split(' ').find_map(|padding| {
            letters.strip_suffix(padding).or_else(|| letters.strip_prefix(padding))
        });
        match unpadded.unwrap_or(&letters) {
            "" if heading.trim() == "#" || letters == "no" => Some(Self::Step),
            name => FIELDS.iter().find(|(_, names)| is_among(names, name)).map(|row| row.0),
        }
    }

    /// Whether these are enough for a move.
    pub(super) fn make_a_move(fields: &[Self]) -> bool {
        let has = |field| fields.contains(&field);
        has(Self::Move) || has(Self::To) && (has(Self::From) || has(Self::Disk))
    }
}

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
