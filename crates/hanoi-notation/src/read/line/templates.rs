//! Finds a template's moves in a line.

use super::grammar::Setting;
use super::item::{Kind, Span};
use super::token;
use crate::read::written::{DiskName, Label, Notation, Number, WrittenMove};
use crate::template::{Piece, Template};

#[derive(Clone, Copy, Default)]
struct Slots {
    step: Option<u64>,
    disk: Option<u64>,
    from: Option<Label>,
    to: Option<Label>,
}

/// Every move of a line that holds the template.
pub(super) fn moves(template: &Template, line: &str, setting: Setting<'_>) -> Vec<Span> {
    let mut spans = Vec::<Span>::new();
    let begins_with_words = matches!(template.pieces(), [Piece::Text(_), ..]);
    for (start, _) in line.char_indices() {
        let is_taken = spans.last().is_some_and(|last| start < last.bytes.end);
        // Where a line end was mistyped, as "/n", a later move is glued to it.
        let may_begin = !is_inside_a_word(line, start) || begins_with_words && !spans.is_empty();
        if is_taken || !may_begin || line[start..].starts_with(' ') {
            continue;
        }
        let matched = matching(template.pieces(), line, start, Slots::default(), setting);
        let Some((Slots { step, disk, from, to: Some(to) }, end)) = matched else { continue };
        let mut written = WrittenMove::new(
            disk.map(DiskName::numbered),
            from.unwrap_or(Label::Unsaid),
            to,
            Notation::Shape,
        );
        written.number = step.map(Number::Step);
        // "Welcome to Hanoi" holds `{from} to {to}`, but names no peg.
        if to != Label::Unknown || !matches!(written.from, Label::Unknown | Label::Unsaid) {
            spans.push(Span { kind: Kind::Move(written), bytes: start..end });
        }
    }
    spans
}

fn is_inside_a_word(line: &str, at: usize) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    line[..at].ends_with(is_letter) && line[at..].starts_with(is_letter)
}

fn matching(
    pieces: &[Piece],
    line: &str,
    at: usize,
    mut slots: Slots,
    setting: Setting<'_>,
) -> Option<(Slots, usize)> {
    let Some((piece, others)) = pieces.split_first() else {
        return (!is_inside_a_word(line, at)).then_some((slots, at));
    };
    if let Piece::Text(text) = piece {
        let text = if others.is_empty() { text.trim_end() } else { text };
        let text = if slots.is_empty() { text.trim_start() } else { text };
        let rest = after(text, &line[at..])?;
        return matching(others, line, line.len() - rest.len(), slots, setting);
    }
    let rest = line[at..].trim_start();
    let word = &rest[..slot_length(rest, others, setting)?];
    let label = token::label(word, setting.names).unwrap_or(Label::Unknown);
    match piece {
        Piece::Step => fill(&mut slots.step, token::number(word)?)?,
        Piece::Disk => fill(&mut slots.disk, token::number(word)?)?,
        Piece::From => fill(&mut slots.from, label)?,
        Piece::To | Piece::Text(_) => fill(&mut slots.to, label)?,
    }
    matching(others, line, line.len() - rest.len() + word.len(), slots, setting)
}

/// How much of a text a slot takes, before the pieces that follow it.
fn slot_length(text: &str, next: &[Piece], setting: Setting<'_>) -> Option<usize> {
    let first = text.chars().next()?;
    let word = token::word_length(text, first)?;
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    Some(match (setting.names.and_then(|names| names.word_at(text)), next) {
        (Some(name), _) => name,
        (_, [Piece::From | Piece::To, ..]) if word == 2 && first.is_ascii() => 1,
        (_, [Piece::Text(text), ..]) if text.starts_with(is_letter) => word,
        // `C7` is one name, and not a peg with something after it.
        (_, [Piece::Text(_), ..] | []) => {
            text.find(|c| !is_letter(c)).unwrap_or(text.len()).max(word)
        }
        _ => word,
    })
}

impl Slots {
    fn is_empty(&self) -> bool {
        self.step.or(self.disk).is_none() && self.from.or(self.to).is_none()
    }
}

/// A slot that stands twice holds the same both times.
fn fill<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    if *slot.get_or_insert(value) == value { Some(()) } else { None }
}

/// What follows some words at the front of a text. Case and the width of a gap do not matter.
fn after<'a>(words: &str, mut text: &'a str) -> Option<&'a str> {
    let mut is_in_gap = false;
    for expected in words.chars() {
        if !expected.is_whitespace() {
            text = text.strip_prefix(|own: char| own.eq_ignore_ascii_case(&expected))?;
        } else if !is_in_gap {
            text = text.strip_prefix(char::is_whitespace)?.trim_start();
        }
        is_in_gap = expected.is_whitespace();
    }
    Some(text)
}
