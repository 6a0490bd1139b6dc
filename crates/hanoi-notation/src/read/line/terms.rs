//! The forms as terms, and which of them can begin with a token.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::forms::{FEWEST, FORMS, Rule, SIZES};
use super::token::{Key, Token};

#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// A peg with its words, such as "the left rod".
    From,
    To,
    /// A peg's name alone.
    First,
    Second,
    Label,
    /// Two letters, as in `AC`.
    Joined,
    /// A planner's peg or disk.
    Under,
    Onto,
    /// A disk by its number or its letter.
    Disk,
    Numbered,
    Lettered,
    /// A word of [`SIZES`].
    Size,
    Number,
    /// A number that may have commas in it.
    Count,
    /// The number of disks that the puzzle has.
    Disks,
    /// A word of [`FEWEST`].
    Fewest,
    /// Any word.
    Word,
    /// Any word, number or sign.
    Any,
}

const SLOTS: [(&str, Slot); 18] = [
    ("{from}", Slot::From),
    ("{to}", Slot::To),
    ("{first}", Slot::First),
    ("{second}", Slot::Second),
    ("{label}", Slot::Label),
    ("{joined}", Slot::Joined),
    ("{under}", Slot::Under),
    ("{onto}", Slot::Onto),
    ("{disk}", Slot::Disk),
    ("{numbered}", Slot::Numbered),
    ("{lettered}", Slot::Lettered),
    ("{size}", Slot::Size),
    ("{number}", Slot::Number),
    ("{count}", Slot::Count),
    ("{disks}", Slot::Disks),
    ("{fewest}", Slot::Fewest),
    ("{word}", Slot::Word),
    ("{any}", Slot::Any),
];

pub(super) enum Term {
    Words(Vec<Key>),
    Rule(Rule),
    Slot(Slot),
    Optional(Box<Term>),
    Repeated(Box<Term>),
}

impl Term {
    fn of(text: &str) -> Self {
        if let Some(inner) = text.strip_suffix('?') {
            Self::Optional(Box::new(Self::of(inner)))
        } else if let Some(inner) = text.strip_suffix('*') {
            Self::Repeated(Box::new(Self::of(inner)))
        } else if let Some((_, slot)) = SLOTS.iter().find(|(name, _)| *name == text) {
            Self::Slot(*slot)
        } else if text.starts_with(|c: char| c.is_ascii_uppercase()) {
            let rule = FORMS.iter().rfind(|row| format!("{:?}", row.0).eq_ignore_ascii_case(text));
            Self::Rule(rule.unwrap_or_else(|| panic!("a form has {text}, which is no rule")).0)
        } else {
            Self::Words(text.split('|').map(Key::of).collect())
        }
    }
}

/// A set of forms, with a bit for each row of [`FORMS`].
pub(super) type Rows = u128;
const _: () =
    assert!(FORMS.len() <= Rows::BITS as usize, "there are more forms than bits in `Rows`");

pub(super) struct Terms {
    /// The terms of each row.
    pub(super) of_row: Vec<Vec<Term>>,
    /// The rows of each rule.
    pub(super) of_rule: Vec<Rows>,
    /// The rows that can begin with a word or a sign that they name.
    by_key: HashMap<Key, Rows>,
    /// The rows that can begin with a slot.
    by_slot: Rows,
}

pub(super) static TERMS: LazyLock<Terms> = LazyLock::new(|| {
    let of_row: Vec<_> = FORMS.iter().map(|row| row.1.split(' ').map(Term::of).collect()).collect();
    let mut terms =
        Terms { of_row, of_rule: vec![0; FORMS.len()], by_key: HashMap::new(), by_slot: 0 };
    for (row, (rule, _)) in FORMS.iter().enumerate() {
        terms.of_rule[*rule as usize] |= 1 << row;
        let mut openers = Vec::new();
        terms.openers(&terms.of_row[row], &mut openers);
        for opener in openers {
            match opener {
                Some(key) => *terms.by_key.entry(key).or_default() |= 1 << row,
                None => terms.by_slot |= 1 << row,
            }
        }
    }
    terms
});

impl Terms {
    /// The only forms that are worth trying at a token. Most words of prose begin none.
    pub(super) fn beginning_with(&self, token: &Token) -> Rows {
        let fills_a_slot = token.label.is_some() || token.end - token.start == 2 && !token.is_sign;
        self.by_key.get(&token.key).copied().unwrap_or(0)
            | if fills_a_slot { self.by_slot } else { 0 }
    }

    /// Adds the keys with which some terms can begin, and `None` for a peg or a number.
    fn openers(&self, terms: &[Term], keys: &mut Vec<Option<Key>>) {
        let words = |words: &'static str| words.split(' ').map(|word| Some(Key::of(word)));
        for term in terms {
            match term {
                Term::Optional(inner) | Term::Repeated(inner) => {
                    self.openers(std::slice::from_ref(inner), keys);
                    continue;
                }
                Term::Words(words) => keys.extend(words.iter().copied().map(Some)),
                Term::Slot(Slot::From | Slot::To) => self.openers(&[Term::Rule(Rule::Peg)], keys),
                Term::Slot(Slot::Size) => keys.extend(SIZES.iter().flat_map(|row| words(row.1))),
                Term::Slot(Slot::Fewest) => keys.extend(words(FEWEST)),
                Term::Slot(_) => keys.push(None),
                Term::Rule(rule) => {
                    for (terms, _) in
                        self.of_row.iter().zip(FORMS).filter(|(_, row)| row.0 == *rule)
                    {
                        self.openers(terms, keys);
                    }
                }
            }
            return;
        }
    }
}

#[test]
fn every_word_of_a_form_can_be_matched() {
    for (_, form) in FORMS {
        let terms = form.split(' ').map(|term| term.trim_end_matches(['?', '*']));
        let choices = terms.filter(|term| matches!(Term::of(term), Term::Words(_)));
        for word in choices.flat_map(|choice| choice.split('|')) {
            let tokens = super::token::tokens(word, None);
            let is_one_token = matches!(tokens[..], [only] if only.is(word));
            assert!(
                is_one_token && word.len() <= size_of::<Key>() && word == word.to_lowercase(),
                "{word:?} in {form:?} is neither a slot, a sign nor one word of up to 16 bytes in lower case"
            );
        }
    }
}
