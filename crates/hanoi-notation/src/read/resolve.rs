//! What the names of pegs and disks mean.
//!
//! It sees the opening moves of a list, and the start. It never asks whether a naming would
//! make the list right.

use hanoi_engine::{Peg, Puzzle};

use super::words::{self, Name};
use super::{DiskName, Label, Written};
use crate::{Labels, PegNames};

/// Which peg each label is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Naming {
    /// The number of peg A.
    first_number: Option<u32>,
    /// Labels that are neither such a number nor a peg's own letter, or that overrule those.
    others: Vec<(Label, Peg)>,
    /// Whether a peg's own letter names it.
    has_letters: bool,
    pegs: usize,
}

/// Why the labels of a list have no one meaning.
#[derive(Debug, PartialEq)]
pub(crate) enum Unsettled {
    /// Nothing says which is which.
    Names(Vec<Label>),
    NumbersForLetters,
    /// They are numbers, and where those begin may not be inferred.
    Numbering,
}

impl Naming {
    pub(crate) fn peg(&self, label: Label) -> Option<Peg> {
        let other = self.others.iter().find(|(known, _)| *known == label);
        let index = match (other, label) {
            (Some((_, peg)), _) => peg.index(),
            (_, Label::Letter(letter)) if self.has_letters => {
                (letter as usize).checked_sub('A' as usize)?
            }
            (_, Label::Number(number)) => number.checked_sub(self.first_number?)? as usize,
            _ => return None,
        };
        if index < self.pegs { Peg::new(index) } else { None }
    }

    /// What the text calls a peg.
    pub(crate) fn name(&self, peg: Peg) -> String {
        match (self.others.iter().find(|(_, named)| *named == peg), self.first_number) {
            (Some((label, _)), _) => label.to_string(),
            (None, Some(first)) => (first + peg.index() as u32).to_string(),
            (None, None) => peg.to_string(),
        }
    }

    /// How the pegs are written, unless they have names.
    pub(crate) fn labels(&self) -> Option<Labels> {
        match self.first_number {
            Some(0) => Some(Labels::FromZero),
            Some(_) => Some(Labels::FromOne),
            None => self.others.is_empty().then_some(Labels::Letters),
        }
    }

    /// Pegs by their own letters, or by their numbers where `labels` says so.
    pub(crate) fn fixed(labels: Option<Labels>, pegs: usize) -> Self {
        let first_number = match labels {
            Some(Labels::FromZero) => Some(0),
            Some(Labels::FromOne) => Some(1),
            _ => None,
        };
        Self { first_number, others: Vec::new(), has_letters: true, pegs }
    }

    /// How many of the labels, in the order in which they first come, are pegs.
    fn reach(&self, labels: &[Label]) -> usize {
        labels.iter().take_while(|&&label| self.peg(label).is_some()).count()
    }
}

/// The naming that fits the moves best, or two if their pegs may count from 0 or from 1.
pub(crate) fn namings(
    moves: &[&Written],
    puzzle: &Puzzle,
    given: Option<Labels>,
    names: Option<&PegNames>,
) -> Result<Vec<Naming>, Unsettled> {
    let mut labels = Vec::new();
    for label in moves.iter().flat_map(|written| [&written.from, &written.to]) {
        if labels.len() <= 3 * Peg::MOST && label.is_name() && !labels.contains(label) {
            labels.push(*label);
        }
    }
    let first_from = moves.first().map(|first| first.from);
    best_namings(labels, first_from, puzzle, given, names)
}

/// The peg of each of the labels of a position, if they are all the pegs.
pub(crate) fn peg_order(
    labels: &[Label],
    puzzle: &Puzzle,
    names: Option<&PegNames>,
) -> Option<Vec<Peg>> {
    let naming = best_namings(labels.to_vec(), None, puzzle, None, names).ok()?.swap_remove(0);
    let order = labels.iter().map(|&label| naming.peg(label)).collect::<Option<Vec<_>>>()?;
    puzzle.start().pegs().all(|peg| order.contains(&peg)).then_some(order)
}

fn best_namings(
    labels: Vec<Label>,
    first_from: Option<Label>,
    puzzle: &Puzzle,
    given: Option<Labels>,
    names: Option<&PegNames>,
) -> Result<Vec<Naming>, Unsettled> {
    let pegs = puzzle.start().peg_count();
    let listed = |others| Naming { first_number: None, others, has_letters: false, pegs };
    if let Some(names) = names {
        return Ok(vec![listed(names.labels().zip(puzzle.start().pegs()).collect())]);
    }
    let has_numbers = labels.iter().any(Label::is_number);
    let first_numbers: &[_] = match given {
        _ if !has_numbers => &[None],
        Some(Labels::Letters) => return Err(Unsettled::NumbersForLetters),
        Some(Labels::FromZero) => &[Some(0)],
        Some(_) => &[Some(1)],
        None => &[Some(1), Some(0)],
    };
    let usual = first_numbers.iter().map(|&first_number| Naming {
        first_number,
        has_letters: true,
        ..listed(by_meaning(&labels, puzzle))
    });
    let mut all = Vec::from_iter(usual.chain(by_initials(&labels, puzzle).map(listed)));
    if given.is_none() || !has_numbers {
        all.extend(by_order(&labels, puzzle).map(listed));
    }
    // A first move from a peg that the start leaves empty tells against a numbering.
    let begins_well = |naming: &Naming| {
        let peg = first_from.and_then(|from| naming.peg(from));
        has_numbers && peg.is_some_and(|peg| puzzle.start().top(peg).is_some())
    };
    let fit = |naming: &Naming| {
        (naming.reach(&labels) == labels.len(), begins_well(naming), naming.reach(&labels))
    };
    let best @ (fits_all, _, reach) =
        all.iter().map(fit).max().expect("the usual naming is always there");
    if reach == 0 && !fits_all && !matches!(labels[0], Label::Number(0..=9)) {
        return Err(Unsettled::Names(labels));
    }
    all.retain(|naming| fit(naming) == best);
    all.truncate(if fits_all && all.get(1).is_some_and(|second| second.first_number == Some(0)) {
        2
    } else {
        1
    });
    Ok(all)
}

fn peg_named(name: Name, puzzle: &Puzzle) -> Option<Peg> {
    let pegs = puzzle.start().peg_count();
    match name {
        Name::Left => Some(Peg::A),
        Name::Middle if pegs % 2 == 1 => Peg::new(pegs / 2),
        Name::Right => Peg::new(pegs - 1),
        Name::Place(place) => Peg::new(place.into()),
        Name::Source => Some(puzzle.towers()?.0),
        Name::Destination => Some(puzzle.towers()?.1),
        Name::Spare if pegs == 3 => {
            let (from, to) = puzzle.towers()?;
            Peg::new(3 - from.index() - to.index())
        }
        Name::Middle | Name::Spare | Name::Given => None,
    }
}

/// left, middle, right; start, helper, end; I, II, III.
fn by_meaning(labels: &[Label], puzzle: &Puzzle) -> Vec<(Label, Peg)> {
    let has_words = labels.iter().any(|label| matches!(label, Label::Word(_)));
    let name = |label: &Label| match label {
        Label::Word(word) => words::peg_name(word),
        Label::Letter('I') if has_words => Some(Name::Place(0)),
        _ => None,
    };
    // Between a start and an end, the middle is the spare peg, wherever it stands.
    let has_roles = labels.iter().any(|label| name(label) == Some(Name::Source));
    let peg = |label: &Label| match name(label)? {
        Name::Middle if has_roles => peg_named(Name::Spare, puzzle),
        name => peg_named(name, puzzle),
    };
    labels.iter().filter_map(|label| Some((*label, peg(label)?))).collect()
}

/// L, M, R; S, A, D. A peg has one initial throughout.
fn by_initials<'a>(
    labels: &'a [Label],
    puzzle: &'a Puzzle,
) -> impl Iterator<Item = Vec<(Label, Peg)>> + 'a {
    words::INITIALS.iter().filter_map(|row| {
        let named = row.iter().filter_map(|&(name, initials)| {
            let label = labels.iter().find(
                |label| matches!(label, Label::Letter(letter) if initials.contains(*letter)),
            )?;
            Some((*label, peg_named(name, puzzle)?))
        });
        let named = Vec::from_iter(named);
        let is_plain = |(label, _): &(Label, Peg)| matches!(label, Label::Letter('A'..='I'));
        (named.len() > 1 && !named.iter().all(is_plain)).then_some(named)
    })
}

/// X, Y, Z; 10, 11, 12.
fn by_order(labels: &[Label], puzzle: &Puzzle) -> Option<Vec<(Label, Peg)>> {
    let pegs = puzzle.start().peg_count();
    let rank = |label: &Label| match *label {
        Label::Letter(letter) => Some(letter as u32),
        Label::Number(number) => Some(number).filter(|&number| number as usize > pegs),
        _ => None,
    };
    let mut sorted = labels.to_vec();
    if pegs == 3 && labels.iter().take(2).all(|label| matches!(label, Label::Letter('X'..='Z'))) {
        sorted = Vec::from_iter(('X'..='Z').map(Label::Letter));
    }
    sorted.sort_by_cached_key(|label| rank(label).unwrap_or(0) as usize);
    let ranks = sorted.iter().map(rank).collect::<Option<Vec<_>>>()?;
    let is_run = ranks.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    // B, C, D is a slip, and in R, S, T the last two may be the source and the target.
    let is_doubtful = sorted.iter().any(|label| matches!(label, Label::Letter('A'..='I' | 'S')));
    let is_ordered = sorted.iter().all(Label::is_number) || is_run && !is_doubtful;
    (sorted.len() == pegs && is_ordered)
        .then(|| sorted.into_iter().zip(puzzle.start().pegs()).collect())
}

/// Which disk each name is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DiskNaming {
    /// The number of the smallest disk.
    first_number: u32,
    /// Whether numbers with no word before them count the moves.
    has_steps: bool,
}

impl DiskNaming {
    pub(crate) const FROM_ONE: Self = Self { first_number: 1, has_steps: false };

    /// `top` is the size of the disk that the first move takes, if there is one.
    pub(crate) fn of(moves: &[&Written], top: Option<usize>) -> Self {
        let unmarked = Vec::from_iter(moves.iter().filter_map(|written| match written.disk? {
            DiskName::Unmarked(number) => Some(number),
            _ => None,
        }));
        let has_steps = unmarked.first() <= Some(&1) && unmarked.is_sorted_by(|a, b| a < b);
        let from_one = Self { first_number: 1, has_steps };
        let mut sizes = moves.iter().map(|written| from_one.size(written.disk?));
        let first = sizes.clone().next().flatten();
        let is_from_zero =
            sizes.any(|size| size == Some(0)) && first.is_none_or(|first| Some(first + 1) == top);
        Self { first_number: u32::from(!is_from_zero), has_steps }
    }

    /// The size that a name stands for, unless it is no name of a disk.
    pub(crate) fn size(&self, name: DiskName) -> Option<usize> {
        match name {
            DiskName::Unmarked(_) if self.has_steps => None,
            DiskName::Number(number) | DiskName::Unmarked(number) => {
                Some((number as usize).saturating_add(1) - self.first_number as usize)
            }
            DiskName::Letter(letter) => Some(usize::from(letter - b'A') + 1),
        }
    }

    /// The number that the text gives the disk of this size.
    pub(crate) fn number(&self, size: u8) -> u8 {
        if self.first_number == 0 { size.saturating_sub(1) } else { size }
    }

    /// What a text that names its disks `like` this calls the disk of this size.
    pub(crate) fn name(&self, size: usize, like: Option<DiskName>) -> String {
        match like {
            Some(DiskName::Letter(_)) if size <= 26 => {
                char::from(b'A' + size as u8 - 1).to_string()
            }
            _ => (size + self.first_number as usize - 1).to_string(),
        }
    }
}
