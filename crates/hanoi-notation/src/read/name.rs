//! Stage 6, Name: which pegs and disks a list's names stand for.
//!
//! It sees the opening moves and the start. It never asks whether a naming makes the list right.

use hanoi_engine::{Peg, Puzzle};

use super::list::List;
use super::locate::Location;
use super::options::Options;
use super::words::Meaning;
use super::written::{DiskName, Label, WrittenMove};
use crate::{Labels, PegNames};

/// This many moves settle what the pegs and the disks are called.
const OPENING: usize = 1 << 12;

/// Initials that stand for three pegs. No list may mix two rows.
const INITIALS: [[(Meaning, &str); 3]; 4] = [
    [(Meaning::Left, "L"), (Meaning::Middle, "MC"), (Meaning::Right, "R")],
    [(Meaning::Source, "S"), (Meaning::Spare, "AHTIBMV"), (Meaning::Destination, "D")],
    [(Meaning::Source, "S"), (Meaning::Spare, "AHIBMV"), (Meaning::Destination, "TG")],
    [(Meaning::Source, "S"), (Meaning::Spare, "AHMI"), (Meaning::Destination, "EF")],
];

/// Why the names of a list have no sure meaning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoNaming {
    #[error("Nothing says which peg is which of {0}.")]
    Names(String),
    #[error("These pegs are numbers, but were said to be letters.")]
    NumbersForLetters,
    #[error("The pegs may be numbered from 0 or from 1.")]
    Numbering,
}

/// Which peg each label is.
#[derive(Clone, Debug, PartialEq)]
pub struct Naming {
    scheme: Scheme,
    pegs: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Scheme {
    /// A peg's own letter names it too.
    Labels(Labels),
    Listed(Vec<(Label, Peg)>),
    Given(PegNames),
}

impl Naming {
    /// The peg that a label stands for.
    #[inline]
    pub fn peg(&self, label: Label) -> Option<Peg> {
        let index = match (&self.scheme, label) {
            (Scheme::Labels(_), Label::Letter(letter)) => {
                (letter as u32).checked_sub('A' as u32)?
            }
            (Scheme::Labels(Labels::FromZero), Label::Number(number)) => number,
            (Scheme::Labels(Labels::FromOne), Label::Number(number)) => number.checked_sub(1)?,
            (Scheme::Given(_), Label::Given(place)) => place.into(),
            (Scheme::Listed(all), _) => {
                return all.iter().find(|own| own.0 == label).map(|own| own.1);
            }
            _ => return None,
        };
        Peg::new(index as usize).filter(|peg| peg.index() < self.pegs)
    }

    /// What the text calls a peg.
    pub fn name(&self, peg: Peg) -> String {
        match &self.scheme {
            Scheme::Labels(labels) => labels.char(peg).into(),
            Scheme::Listed(all) => {
                all.iter().find(|own| own.1 == peg).map_or(peg.to_string(), |own| own.0.to_string())
            }
            Scheme::Given(names) => names.name(peg),
        }
    }

    /// How the pegs are written, unless they have names.
    pub fn labels(&self) -> Option<Labels> {
        match self.scheme {
            Scheme::Labels(labels) => Some(labels),
            Scheme::Listed(_) | Scheme::Given(_) => None,
        }
    }

    /// How many of the labels, in the order in which they first come, are pegs.
    fn reach(&self, labels: &[Label]) -> usize {
        labels.iter().take_while(|&&label| self.peg(label).is_some()).count()
    }
}

/// The naming that fits a list's moves best, or two if its pegs may count from 1 or from 0.
pub fn namings(
    list: &List<'_>,
    puzzle: &Puzzle,
    options: &Options,
) -> Result<Vec<Naming>, NoNaming> {
    let first_from = list.moves().next().map(|first| first.from);
    if let (Location::Tagged, None) = (&options.location, &options.names) {
        if first_from.is_some_and(|first| first.is_number()) && options.labels.is_none() {
            return Err(NoNaming::Numbering);
        }
        let scheme = Scheme::Labels(options.labels.unwrap_or(Labels::Letters));
        return Ok(vec![Naming { scheme, pegs: puzzle.start().peg_count() }]);
    }
    let mut labels = Vec::new();
    for label in list.moves().take(OPENING).flat_map(|written| [written.from, written.to]) {
        let is_name = !matches!(label, Label::Disk(_) | Label::Unsaid);
        if labels.len() <= 3 * Peg::MOST && is_name && !labels.contains(&label) {
            labels.push(label);
        }
    }
    best_namings(&labels, first_from, puzzle, options.labels, options.names.as_ref())
}

/// The peg of each of the labels of a position, if they are all the pegs.
pub fn peg_order(
    labels: &[Label],
    puzzle: &Puzzle,
    options: &Options,
) -> Result<Vec<Peg>, NoNaming> {
    let naming = best_namings(labels, None, puzzle, None, options.names.as_ref())?.swap_remove(0);
    let order = labels.iter().map(|&label| naming.peg(label)).collect::<Option<Vec<_>>>();
    let has_all = |order: &Vec<Peg>| puzzle.start().pegs().all(|peg| order.contains(&peg));
    order.filter(has_all).ok_or_else(|| unknown(labels))
}

fn unknown(labels: &[Label]) -> NoNaming {
    if labels.contains(&Label::Unknown) {
        return NoNaming::Names("the names in these moves".into());
    }
    NoNaming::Names(labels.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

fn best_namings(
    labels: &[Label],
    first_from: Option<Label>,
    puzzle: &Puzzle,
    given: Option<Labels>,
    names: Option<&PegNames>,
) -> Result<Vec<Naming>, NoNaming> {
    let naming = |scheme| Naming { scheme, pegs: puzzle.start().peg_count() };
    if let Some(names) = names {
        return Ok(vec![naming(Scheme::Given(names.clone()))]);
    }
    let has_numbers = labels.iter().any(Label::is_number);
    let usual = match (has_numbers, given) {
        (false, _) => vec![Labels::Letters],
        (true, Some(Labels::Letters)) => return Err(NoNaming::NumbersForLetters),
        (true, Some(given)) => vec![given],
        (true, None) => vec![Labels::FromOne, Labels::FromZero],
    };
    let mut listed = vec![by_meaning(labels, puzzle)];
    listed.extend(by_initials(labels, puzzle));
    if given.is_none() || !has_numbers {
        listed.extend(by_order(labels, puzzle));
    }
    let schemes =
        usual.into_iter().map(Scheme::Labels).chain(listed.into_iter().map(Scheme::Listed));
    let mut all: Vec<_> = schemes.map(naming).collect();
    // A first move from a peg that the start leaves empty tells against a numbering.
    let begins_well = |naming: &Naming| {
        let peg = first_from.and_then(|from| naming.peg(from));
        has_numbers && peg.is_some_and(|peg| puzzle.start().top(peg).is_some())
    };
    let fit = |naming: &Naming| {
        (naming.reach(labels) == labels.len(), begins_well(naming), naming.reach(labels))
    };
    let best @ (fits_all, _, reach) =
        all.iter().map(fit).max().expect("the usual naming is always there");
    if reach == 0 && !fits_all && !matches!(labels[0], Label::Number(0..=9)) {
        return Err(unknown(labels));
    }
    all.retain(|naming| fit(naming) == best);
    let has_two = all.get(1).is_some_and(|second| second.labels() == Some(Labels::FromZero));
    all.truncate(if fits_all && has_two { 2 } else { 1 });
    Ok(all)
}

fn peg_meant(meaning: Meaning, puzzle: &Puzzle) -> Option<Peg> {
    let pegs = puzzle.start().peg_count();
    match meaning {
        Meaning::Left => Some(Peg::A),
        Meaning::Middle if pegs % 2 == 1 => Peg::new(pegs / 2),
        Meaning::Right => Peg::new(pegs - 1),
        Meaning::Place(place) if usize::from(place) < pegs => Peg::new(place.into()),
        Meaning::Source => Some(puzzle.towers()?.0),
        Meaning::Destination => Some(puzzle.towers()?.1),
        Meaning::Spare if pegs == 3 => {
            let (from, to) = puzzle.towers()?;
            Peg::new(3 - from.index() - to.index())
        }
        Meaning::Middle | Meaning::Place(_) | Meaning::Spare => None,
    }
}

/// left, middle, right; start, helper, end; I, II, III.
fn by_meaning(labels: &[Label], puzzle: &Puzzle) -> Vec<(Label, Peg)> {
    let has_words = labels.iter().any(|label| matches!(label, Label::Word(_)));
    let meaning = |label: &Label| match label {
        Label::Word(word) => Some(word.meaning()),
        Label::Letter('I') if has_words => Some(Meaning::Place(0)),
        _ => None,
    };
    // Between a start and an end, the middle is the spare peg, wherever it stands.
    let has_roles = labels.iter().any(|label| meaning(label) == Some(Meaning::Source));
    let peg = |label: &Label| match meaning(label)? {
        Meaning::Middle if has_roles => peg_meant(Meaning::Spare, puzzle),
        meaning => peg_meant(meaning, puzzle),
    };
    labels.iter().filter_map(|label| Some((*label, peg(label)?))).collect()
}

/// L, M, R; S, A, D. A peg has one initial throughout.
fn by_initials(labels: &[Label], puzzle: &Puzzle) -> Vec<Vec<(Label, Peg)>> {
    let named = |&(meaning, initials): &(Meaning, &str)| {
        let is_initial =
            |label: &&Label| matches!(label, Label::Letter(c) if initials.contains(*c));
        Some((*labels.iter().find(is_initial)?, peg_meant(meaning, puzzle)?))
    };
    let is_plain = |(label, _): &(Label, Peg)| matches!(label, Label::Letter('A'..='I'));
    let rows = INITIALS.iter().map(|row| row.iter().filter_map(named).collect::<Vec<_>>());
    rows.filter(|row| row.len() > 1 && !row.iter().all(is_plain)).collect()
}

/// X, Y, Z; 10, 11, 12.
fn by_order(labels: &[Label], puzzle: &Puzzle) -> Option<Vec<(Label, Peg)>> {
    let pegs = puzzle.start().peg_count();
    let rank = |label: &Label| match *label {
        Label::Letter(letter) => Some(letter as u32),
        Label::Number(number) if number as usize > pegs => Some(number),
        _ => None,
    };
    let mut sorted = labels.to_vec();
    if pegs == 3 && labels.iter().take(2).all(|label| matches!(label, Label::Letter('X'..='Z'))) {
        sorted = ('X'..='Z').map(Label::Letter).collect::<Vec<_>>();
    }
    sorted.sort_by_key(rank);
    let ranks = sorted.iter().map(rank).collect::<Option<Vec<_>>>()?;
    let is_run = ranks.windows(2).all(|pair| pair[1] - pair[0] == 1);
    // B, C, D is a slip, and in R, S, T the last two may be the source and the target.
    let is_doubtful = sorted.iter().any(|label| matches!(label, Label::Letter('A'..='I' | 'S')));
    let is_ordered = sorted.iter().all(Label::is_number) || is_run && !is_doubtful;
    (sorted.len() == pegs && is_ordered)
        .then(|| sorted.into_iter().zip(puzzle.start().pegs()).collect())
}

/// Which disk each name is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiskNaming {
    /// The lowest number, which is 0 or 1.
    first_number: u32,
    is_largest_first: bool,
    disks: usize,
}

impl DiskNaming {
    /// Disks count from 0 if the list has a disk 0, and its first move agrees.
    pub fn of(list: &List<'_>, naming: &Naming, puzzle: &Puzzle, options: &Options) -> Self {
        let start = puzzle.start();
        let mut moves = list.moves().take(OPENING);
        let agrees = moves.clone().next().is_none_or(|first| {
            let top = match first.from {
                Label::Unsaid | Label::Disk(_) => Some(1),
                from => naming.peg(from).and_then(|peg| start.top(peg)).map(|disk| disk.size()),
            };
            match first.disk {
                Some(DiskName::Number(number)) => Some(number as usize) == top.map(|top| top - 1),
                _ => true,
            }
        });
        let has_zero = moves.any(|written| written.disk == Some(DiskName::Number(0)));
        let is_from_zero = has_zero && agrees && !matches!(options.location, Location::Tagged);
        let first_number = if is_from_zero { 0 } else { 1 };
        Self { first_number, is_largest_first: false, disks: start.disk_count() }
    }

    /// The naming in which the largest disk has a list's lowest number, unless a word of size says otherwise.
    pub fn largest_first(self, list: &List<'_>) -> Option<Self> {
        let has_zero = list.moves().any(|written| written.disk == Some(DiskName::Number(0)));
        let naming =
            Self { first_number: if has_zero { 0 } else { 1 }, is_largest_first: true, ..self };
        let is_true = |written: &WrittenMove| match (
            written.size,
            written.disk.and_then(|name| naming.size(name)),
        ) {
            (Some(word), Some(disk)) => word.fits(disk, self.disks),
            _ => true,
        };
        list.moves().all(is_true).then_some(naming)
    }

    /// Whether the largest disk has the lowest number.
    pub fn is_largest_first(&self) -> bool {
        self.is_largest_first
    }

    /// The size that a name stands for. `None` for a word of size that could mean several disks.
    #[inline]
    pub fn size(&self, name: DiskName) -> Option<usize> {
        match name {
            DiskName::Number(number) => {
                let place = (number.saturating_add(1) - self.first_number) as usize;
                Some(if self.is_largest_first {
                    (self.disks + 1).saturating_sub(place)
                } else {
                    place
                })
            }
            DiskName::Letter(letter) => Some(usize::from(letter - b'A') + 1),
            DiskName::Size(size) => size.among(self.disks),
        }
    }

    /// The number that the text gives the disk of this size.
    pub fn number(&self, size: u8) -> u8 {
        if self.first_number == 0 { size.saturating_sub(1) } else { size }
    }

    /// What a text that names its disks `like` this calls the disk of this size.
    pub fn name(&self, size: usize, like: Option<DiskName>) -> String {
        match like {
            Some(DiskName::Letter(_)) if (1..=26).contains(&size) => {
                char::from(b'A' + size as u8 - 1).to_string()
            }
            _ if self.is_largest_first => {
                (self.disks + self.first_number as usize).saturating_sub(size).to_string()
            }
            _ => (size + self.first_number as usize).saturating_sub(1).to_string(),
        }
    }
}
