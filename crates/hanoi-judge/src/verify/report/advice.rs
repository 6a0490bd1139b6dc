//! A setting that may mend a failure. Each frontend spells it as its users would set it.

use hanoi_engine::Peg;
use hanoi_engine::text::escaped;
use hanoi_notation::Template;

/// A setting that may mend a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Say where the pegs' numbers begin.
    Labels,
    /// Say what the pegs are called.
    Names,
    /// With this wording of a move, the text is one list that solves the puzzle.
    Template(Template),
    /// The moves solve the puzzle with this many disks.
    Disks(usize),
    /// The moves take the tower to this peg.
    Goal(Peg),
}

impl Advice {
    /// The field of the options or of the puzzle that it is about.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Labels => "labels",
            Self::Names => "names",
            Self::Template(_) => "template",
            Self::Disks(_) => "disks",
            Self::Goal(_) => "goal",
        }
    }

    /// The value to try, or an example of one.
    pub fn value(&self) -> String {
        match self {
            Self::Labels => "1".into(),
            Self::Names => "LEFT,MIDDLE,RIGHT".into(),
            Self::Template(template) => escaped(&template.to_string()),
            Self::Disks(disks) => disks.to_string(),
            Self::Goal(peg) => peg.to_string(),
        }
    }

    /// Its value as one word of a shell's command.
    pub fn quoted_value(&self) -> String {
        match self {
            Self::Template(_) => format!("'{}'", self.value().replace('\'', r"'\''")),
            _ => self.value(),
        }
    }

    /// The sentence that gives the advice, with a frontend's words for the `setting`.
    pub(crate) fn sentence(&self, setting: &str) -> String {
        match self {
            Self::Labels => format!("Say which, as with {setting}."),
            Self::Names => format!("Give the names with {setting}."),
            Self::Template(_) => {
                format!("If only lines like these are moves, try {setting}.")
            }
            Self::Disks(_) => format!("If that was the puzzle, try {setting}."),
            Self::Goal(_) => format!("If that was the goal, use {setting}."),
        }
    }
}
