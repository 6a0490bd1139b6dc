//! A line of the fixed contract. It shares no form with the grammar, so that no new form moves it.

use super::token;
use crate::PegNames;
use crate::read::written::{DiskName, Label, Notation, WrittenMove};

/// A line that is `Move disk 1 from A to C`, `A->C`, `A C` or `AC`, in either case.
pub(super) fn contract_move(line: &str, names: Option<&PegNames>) -> Option<WrittenMove> {
    let peg = |name: &str| {
        token::label(name, names)
            .filter(|label| name.len() == 1 || matches!(label, Label::Given(_)))
    };
    let is = |word: &str, expected| word.eq_ignore_ascii_case(expected);
    let line = line.trim();
    let words = line.strip_suffix('.').unwrap_or(line).split_ascii_whitespace();
    let words: Vec<&str> = words.filter(|word| !is(word, "peg")).take(8).collect();
    let (from, to) = match words[..] {
        [verb, noun, disk, leaves, from, reaches, to]
            if is(verb, "move") && is(noun, "disk") && is(leaves, "from") && is(reaches, "to") =>
        {
            let disk = Some(DiskName::Number(disk.parse().ok()?));
            return Some(WrittenMove::new(disk, peg(from)?, peg(to)?, Notation::Sentences));
        }
        [from, "->", to] | [from, to] => (from, to),
        [word] => word.split_once("->").or(word.split_at_checked(1))?,
        _ => return None,
    };
    Some(WrittenMove::new(None, peg(from)?, peg(to)?, Notation::Pairs))
}
