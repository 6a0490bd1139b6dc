//! Matches the forms against a line's tokens.

use std::sync::LazyLock;

use hanoi_engine::Puzzle;

use super::forms::{FEWEST, Rule, SIZES};
use super::terms::{Rows, Slot, TERMS, Term};
use super::token::{self, Key, Token};
use crate::PegNames;
use crate::read::options::Options;
use crate::read::words::is_among;
use crate::read::written::{DiskName, Label, Size};

/// How far a form has matched, and what its slots hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    /// The index of the next token.
    pub(super) end: usize,
    /// Which row of the forms it is.
    pub(super) form: u8,
    pub(super) label: Option<Label>,
    pub(super) from: Option<Label>,
    pub(super) to: Option<Label>,
    pub(super) disk: Option<DiskName>,
    pub(super) size: Option<Size>,
    pub(super) number: Option<u64>,
    pub(super) is_fewest: bool,
}

/// What a form needs to know of the puzzle and of the user's settings.
#[derive(Clone, Copy)]
pub(in crate::read) struct Setting<'a> {
    pub(in crate::read) pegs: usize,
    pub(in crate::read) disks: usize,
    pub(in crate::read) names: Option<&'a PegNames>,
}

impl<'a> Setting<'a> {
    pub(in crate::read) fn of(puzzle: &Puzzle, options: &'a Options) -> Self {
        let start = puzzle.start();
        Self { pegs: start.peg_count(), disks: start.disk_count(), names: options.names.as_ref() }
    }
}

/// A line, ready to be matched.
pub(in crate::read) struct Line<'a> {
    pub(in crate::read) text: &'a str,
    pub(in crate::read) tokens: Vec<Token>,
    pub(in crate::read) setting: Setting<'a>,
    /// For each token, the forms that can begin there.
    candidates: Vec<Rows>,
}

impl<'a> Line<'a> {
    pub(in crate::read) fn new(text: &'a str, setting: Setting<'a>) -> Self {
        let tokens = token::tokens(text, setting.names);
        let candidates = tokens.iter().map(|token| TERMS.beginning_with(token)).collect();
        Self { text, tokens, setting, candidates }
    }

    /// The longest match of a rule that begins at a token.
    pub(super) fn find(&self, rule: Rule, at: usize) -> Option<Match> {
        self.rule(rule, &Match { end: at, ..Match::default() })
    }

    /// A match from a token to the end of the line.
    pub(super) fn whole(&self, rule: Rule, at: usize) -> Option<Match> {
        self.find(rule, at).filter(|found| found.end == self.tokens.len())
    }

    /// The index after an optional rule.
    pub(super) fn past(&self, rule: Rule, at: usize) -> usize {
        self.find(rule, at).map_or(at, |found| found.end)
    }

    /// The index after any of these signs.
    pub(super) fn past_signs(&self, signs: &str, at: usize) -> usize {
        at + self.tokens[at..].iter().take_while(|token| token.is_one_of(signs)).count()
    }

    pub(super) fn has_sign(&self, signs: &str, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_one_of(signs))
    }

    pub(in crate::read) fn word(&self, token: &Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    fn rule(&self, rule: Rule, so_far: &Match) -> Option<Match> {
        let mut longest = None::<Match>;
        let mut rows = TERMS.of_rule[rule as usize] & self.candidates.get(so_far.end)?;
        while rows != 0 {
            let form = rows.trailing_zeros() as u8;
            rows &= rows - 1;
            let terms = &TERMS.of_row[usize::from(form)];
            let mut found = *so_far;
            if terms.iter().all(|term| self.term(term, &mut found).is_some())
                && longest.is_none_or(|longest| found.end > longest.end)
            {
                longest = Some(Match { form, ..found });
            }
        }
        longest
    }

    /// Takes one term. If it does not match, `found` stays as it was.
    fn term(&self, term: &Term, found: &mut Match) -> Option<()> {
        match term {
            Term::Words(words) => {
                if !words.contains(&self.tokens.get(found.end)?.key) {
                    return None;
                }
                found.end += 1;
            }
            Term::Rule(rule) => *found = self.rule(*rule, found)?,
            Term::Slot(slot) => *found = self.slot(*slot, *found)?,
            Term::Optional(inner) => self.term(inner, found).unwrap_or(()),
            Term::Repeated(inner) => while self.term(inner, found).is_some() {},
        }
        Some(())
    }

    fn slot(&self, slot: Slot, found: Match) -> Option<Match> {
        let token = self.tokens.get(found.end)?;
        let next = Match { end: found.end + 1, ..found };
        let number = || Some(DiskName::Number(token::small(token.number?)));
        let letter = || match self.word(token).as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(DiskName::Letter(letter.to_ascii_uppercase()))
            }
            _ => None,
        };
        match slot {
            Slot::From => self.rule(Rule::Peg, &found).map(|peg| Match { from: peg.label, ..peg }),
            Slot::To => self.rule(Rule::Peg, &found).map(|peg| Match { to: peg.label, ..peg }),
            Slot::Under => self.place(found).map(|peg| Match { from: peg.label, ..peg }),
            Slot::Onto => self.place(found).map(|peg| Match { to: peg.label, ..peg }),
            Slot::First => Some(Match { from: Some(token.label?), ..next }),
            Slot::Second => Some(Match { to: Some(token.label?), ..next }),
            Slot::Label => Some(Match { label: Some(token.label?), ..next }),
            Slot::Joined => self.joined(token).map(|[from, to]| Match {
                from: Some(from),
                to: Some(to),
                ..next
            }),
            Slot::Disk => Some(Match { disk: Some(number().or_else(letter)?), ..next }),
            Slot::Numbered => Some(Match { disk: Some(number()?), ..next }),
            Slot::Lettered => Some(Match { disk: Some(letter()?), ..next }),
            Slot::Size => Some(Match { size: Some(size(token)?), ..next }),
            Slot::Number => Some(Match { number: Some(token.number?), ..next }),
            Slot::Count => Some(self.thousands(token.number?, next)),
            Slot::Fewest if is_among(FEWEST, self.word(token)) => {
                Some(Match { is_fewest: true, ..next })
            }
            Slot::Word if !token.is_sign && token.number.is_none() => Some(next),
            Slot::Disks if token.number == Some(self.setting.disks as u64) => Some(next),
            Slot::Any => Some(next),
            Slot::Fewest | Slot::Word | Slot::Disks => None,
        }
    }

    fn place(&self, found: Match) -> Option<Match> {
        match self.find(Rule::Disk, found.end) {
            Some(Match { disk: Some(disk @ DiskName::Number(_)), end, .. }) => {
                Some(Match { label: Some(Label::Disk(disk)), end, ..found })
            }
            // "left peg" would take the first word of the next place.
            _ => match self.tokens[found.end].label {
                Some(label) => Some(Match { label: Some(label), end: found.end + 1, ..found }),
                None => {
                    let at = self.find(Rule::PegWord, found.end)?.end;
                    self.slot(Slot::Label, Match { end: at, ..found })
                }
            },
        }
    }

    /// Two letters are pegs if they are the puzzle's own, or X, Y and Z, or given names.
    fn joined(&self, token: &Token) -> Option<[Label; 2]> {
        let word = Some(self.word(token)).filter(|word| word.len() == 2 && word.is_ascii())?;
        let Setting { pegs, disks, names } = self.setting;
        let peg = |letter: &str| match token::label(letter, names)? {
            label @ (Label::Given(_) | Label::Letter('X'..='Z')) => Some(label),
            label @ Label::Letter(letter) if (letter as usize) < 'A' as usize + pegs => Some(label),
            _ => None,
        };
        let [from, to] = [peg(&word[..1])?, peg(&word[1..])?];
        // `AA` is how a tower of two is written.
        (from != to || disks != 2).then_some([from, to])
    }

    fn thousands(&self, mut number: u64, mut found: Match) -> Match {
        while let [comma, group, ..] = &self.tokens[found.end..]
            && let Some(digits) = group.number
            && comma.is(",")
            && group.end == comma.end + 3
        {
            number = number.saturating_mul(1000).saturating_add(digits);
            found.end += 2;
        }
        Match { number: Some(number), ..found }
    }
}

pub(super) fn size(token: &Token) -> Option<Size> {
    static KEYS: LazyLock<Vec<(Key, Size)>> = LazyLock::new(|| {
        let row = |(size, words): (_, &'static str)| {
            words.split(' ').map(move |word| (Key::of(word), size))
        };
        SIZES.into_iter().flat_map(row).collect()
    });
    KEYS.iter().find(|(key, _)| *key == token.key).map(|(_, size)| *size)
}

#[cfg(test)]
mod tests {
    use super::super::forms::FORMS;
    use super::*;

    #[test]
    fn trying_only_the_candidates_finds_what_trying_every_form_does() {
        let setting = Setting { pegs: 3, disks: 3, names: None };
        for text in include_str!("../../../../hanoi-judge/tests/data/cases.txt").lines() {
            let quick = Line::new(text, setting);
            let slow = Line {
                candidates: vec![Rows::MAX; quick.tokens.len()],
                ..Line::new(text, setting)
            };
            for (at, (rule, _)) in
                (0..quick.tokens.len()).flat_map(|at| FORMS.iter().map(move |row| (at, row)))
            {
                let [quick, slow] =
                    [&quick, &slow].map(|line| line.find(*rule, at).map(|found| found.end));
                assert_eq!(quick, slow, "{rule:?} at token {at} of {text}");
            }
        }
    }
}
