//! A line of the fixed contract. It shares no form with the grammar, so that no new form moves it.

use super::item::Said;
use super::token;
use crate::PegNames;
use crate::read::written::{DiskName, Label, Notation, Written};

/// `Move disk 1 from A to C`, `A->C`, `A C` or `AC`, in either case.
pub(super) fn one_move(line: &str, names: Option<&PegNames>) -> Option<Said> {
    let peg = |name: &str| {
        token::label(name, names)
            .filter(|label| name.len() == 1 || matches!(label, Label::Given(_)))
    };
    let pair = |from, to| Some(Written { disk: None, from: peg(from)?, to: peg(to)? });
    let is = |word: &str, expected| word.eq_ignore_ascii_case(expected);
    let words = line.strip_suffix('.').unwrap_or(line).split_ascii_whitespace();
    let written = match Vec::from_iter(words.filter(|word| !is(word, "peg")).take(8))[..] {
        [verb, noun, disk, leaves, from, reaches, to]
            if is(verb, "move") && is(noun, "disk") && is(leaves, "from") && is(reaches, "to") =>
        {
            let disk = Some(DiskName::Number(disk.parse().ok()?));
            return Some(Said::new(Written { disk, ..pair(from, to)? }, Notation::Sentences));
        }
        [from, "->", to] | [from, to] => pair(from, to),
        [word] => {
            let (from, to) = word.split_once("->").or(word.split_at_checked(1))?;
            pair(from, to)
        }
        _ => None,
    };
    Some(Said::new(written?, Notation::Pairs))
}
