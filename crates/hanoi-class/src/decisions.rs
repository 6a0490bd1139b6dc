//! What a teacher has decided about one student, and which student that is.

use hanoi_engine::text::quoted;
use hanoi_judge::{Goal, Options};
use hanoi_notation::{Labels, PegNames, Template};
use unicode_normalization::UnicodeNormalization;

use crate::main_file::MainPattern;
use crate::mark::Score;
use crate::paths::listed;
use crate::roster::Student;

/// What holds for one student, in place of what holds for the class.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    /// What they call the pegs.
    pub names: Option<PegNames>,
    /// How they number the pegs.
    pub labels: Option<Labels>,
    /// How they word a move.
    pub template: Option<Template>,
    /// Which of their files to mark.
    pub main: Option<MainPattern>,
    /// The words of the command that runs their program.
    pub command: Option<Vec<String>>,
    /// Where their disks may end.
    pub goal: Option<Goal>,
    /// Which of several puzzles they answer, from 1, whatever their answer says.
    pub puzzle: Option<usize>,
    /// A mark given by hand.
    pub score: Option<Score>,
    /// Words for their feedback.
    pub comment: Option<String>,
}

impl Decision {
    /// How this student's moves are read.
    pub fn reading(&self, class: &Options) -> Options {
        let mut options = class.clone();
        if self.names.is_some() || self.labels.is_some() {
            options.names.clone_from(&self.names);
            options.labels = self.labels;
        }
        if self.template.is_some() {
            options.template.clone_from(&self.template);
        }
        options
    }

    /// The patterns for this student's main file.
    pub fn patterns<'a>(&'a self, class: &'a [MainPattern]) -> &'a [MainPattern] {
        if self.main.is_some() { self.main.as_slice() } else { class }
    }
}

/// Why a name or an id is not one student's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoStudent {
    #[error("no student is called {}; the nearest is {}", quoted(.key), quoted(.nearest))]
    Unknown { key: String, nearest: String },
    #[error("{} could be any of {}; use one of those", quoted(.key), listed(.names))]
    Several { key: String, names: Vec<String> },
}

/// The place of the student with this name or id. Failing that, case, spaces, punctuation and the way
/// that accents are stored do not matter, and `Ann Lee` is also `Lee, Ann`.
pub fn find_student(key: &str, students: &[Student]) -> Result<usize, NoStudent> {
    let plain = |name: &str| letters_of(&name.nfc().collect::<String>());
    let family_name_first = key.rsplit_once(' ').map(|(given, family)| format!("{family}{given}"));
    let tests: [&dyn Fn(&Student) -> bool; 3] = [
        &|student| student.name == key || student.id.as_deref() == Some(key),
        &|student| plain(&student.given_name) == plain(key),
        &|student| family_name_first.as_deref().map(plain) == Some(plain(&student.given_name)),
    ];
    for test in tests {
        let found: Vec<usize> = (0..students.len()).filter(|&at| test(&students[at])).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let names = found.iter().map(|&at| students[at].name.clone()).collect();
                return Err(NoStudent::Several { key: key.into(), names });
            }
        }
    }
    let keys = students.iter().flat_map(|student| [&student.name].into_iter().chain(&student.id));
    let nearest = nearest(key, keys.map(String::as_str)).unwrap_or_default();
    Err(NoStudent::Unknown { key: key.into(), nearest: nearest.into() })
}

/// A name without case, spaces or punctuation. `Lee, Ann` is the `leeann` of a Canvas download.
pub(crate) fn letters_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_ascii_punctuation() || c.is_whitespace(), "")
}

/// The known word that is most like a misspelt one.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    known.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}
