//! One move of a line, with its numbers before it and its remarks after it.

use super::forms::{MOVES, Rule};
use super::grammar::{Line, Match};
use super::item::numbered_disk;
use super::item::{Form, Number, Said};
use crate::read::written::{DiskName, Label, Notation, Written};

/// A remark in brackets has at most this many tokens.
const LONGEST_REMARK: usize = 60;

/// A move, and its tokens. Its step number is not among them.
#[derive(Clone, Copy)]
pub(super) struct Parsed {
    pub(super) said: Said,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Parsed {
    pub(super) fn is_bracketed(&self) -> bool {
        self.said.form.notation == Notation::Lists
    }
}

impl Line<'_> {
    /// The longest move that begins at a token.
    pub(super) fn whole_move(&self, at: usize) -> Option<Parsed> {
        let mut longest = self.with_number(at);
        if let Some(step) = self.find(Rule::Step, at)
            && let Some(parsed) = self.with_number(step.end)
            && let Some(said) = parsed.said.with_number(Number::Step(step.number?))
        {
            longest = longer(longest, Some(Parsed { said, ..parsed }));
        }
        self.with_tail(longest?)
    }

    fn with_number(&self, at: usize) -> Option<Parsed> {
        let after_lead = self.past(Rule::Lead, at);
        let mut longest = self.form(at);
        if after_lead > at {
            longest = longer(self.form(after_lead), longest);
        }
        let Some(number) = self.find(Rule::Number, at) else { return longest };
        let parsed = self.form(number.end).and_then(|parsed| {
            // In a row of three numbers, nothing says which are the pegs.
            let is_row = parsed.said.is_bare() && parsed.said.written.to.is_number();
            if is_row && !self.has_sign(":", number.end - 1) {
                return None;
            }
            let said = parsed.said.with_number(Number::StepOrDisk(number.number?))?;
            let is_step = matches!(said.number, Some(Number::Step(_)));
            Some(Parsed { said, start: if is_step { parsed.start } else { at }, end: parsed.end })
        });
        longer(longest, parsed)
    }

    /// A move in one of the forms, with nothing before or after it.
    pub(super) fn form(&self, at: usize) -> Option<Parsed> {
        let parsed = MOVES.iter().map(|&(rule, notation)| {
            let found = self.find(rule, at)?;
            let form =
                Form { notation, row: Some((rule, found.form)), tokens: (found.end - at) as u8 };
            let mut said = Said { form, ..Said::new(self.written(&found, rule)?, notation) };
            if let Some(number) = found.number {
                said = said.with_number(Number::StepOrDisk(number))?;
            }
            Some(Parsed { said, start: at, end: found.end })
        });
        parsed.fold(None, longer)
    }

    fn written(&self, found: &Match, rule: Rule) -> Option<Written> {
        let (from, to) = (found.from.unwrap_or(Label::Unsaid), found.to?);
        let disk = found.disk.or(found.size.map(DiskName::Size));
        let sized = found.size.and_then(|size| size.among(self.setting.disks));
        let is_sound = match (from, to) {
            _ if sized.is_some_and(|size| {
                found.disk.is_some_and(|disk| disk != numbered_disk(size as u64))
            }) =>
            {
                false
            }
            (Label::Unsaid, _) => matches!(disk, Some(DiskName::Number(_))),
            // Dates, sums and scores are pairs of larger numbers.
            (Label::Number(from), Label::Number(to)) if rule == Rule::Bare => from.max(to) <= 9,
            _ => from.goes_with(to),
        };
        is_sound.then_some(Written { disk, from, to })
    }

    fn with_tail(&self, mut parsed: Parsed) -> Option<Parsed> {
        loop {
            let Parsed { mut said, start, end: at } = parsed;
            let end = if let Some(found) = self.find(Rule::DiskAfter, at)
                && self.form(self.past_signs(":-", at)).is_none()
            {
                if said.written.disk.is_some_and(|disk| Some(disk) != found.disk) {
                    return None;
                }
                said.written.disk = found.disk;
                said.number = said.number.map(|number| Number::Step(number.value()));
                found.end
            } else if let Some(found) = self.find(Rule::NumberAfter, at)
                && self.form(found.end).is_none()
                && self.position(at).is_none()
            {
                said = said.with_number(Number::StepOrDisk(found.number?))?;
                // The word beside the number is not read, and may say that it is no disk.
                said.has_remark |= self.tokens[at + 1].number.is_none();
                found.end
            } else if let Some(found) = self.find(Rule::Using, at) {
                found.end
            } else if let Some((written, end)) = self.repetition(&parsed) {
                said.written = written;
                end
            } else if let Some(end) = self.remark(at) {
                said.has_remark = true;
                end
            } else {
                return Some(parsed);
            };
            parsed = Parsed { said, start, end };
        }
    }

    /// The same move again in another notation, as in `A->C: move disk 1 from A to C`.
    fn repetition(&self, parsed: &Parsed) -> Option<(Written, usize)> {
        let at = self.past_signs(".", parsed.end);
        let again = if self.has_sign(":-(", at) { self.form(at + 1)? } else { return None };
        let (own, other) = (parsed.said.written, again.said.written);
        let is_closed = !self.has_sign("(", at) || self.has_sign(")", again.end);
        let is_repeated = again.said.form.notation != parsed.said.form.notation
            && own.agrees_with(&other)
            && again.said.number.is_none()
            && is_closed;
        let from = if own.from == Label::Unsaid { other.from } else { own.from };
        let written = Written { disk: own.disk.or(other.disk), from, to: own.to };
        is_repeated.then(|| (written, self.past_signs(")", again.end)))
    }

    /// Words in brackets that hold no move and no position.
    fn remark(&self, at: usize) -> Option<usize> {
        let opener = self.past_signs(".", at);
        let closer = match self.tokens.get(opener)? {
            token if token.is("(") => ")",
            token if token.is("[") => "]",
            _ => return None,
        };
        let inside = self.tokens[opener + 1..].iter().take(LONGEST_REMARK);
        let end = opener + 1 + inside.clone().position(|token| token.is(closer))?;
        let inside = &self.tokens[opener + 1..end];
        let has_words = inside.iter().any(|token| !token.is_sign && token.label.is_none());
        let is_read = self.form(opener).is_some()
            || inside.iter().any(|token| token.is("["))
            || self.position(opener).is_some()
            || self.find(Rule::Count, opener).is_some_and(|count| count.end > end);
        (has_words && !is_read && !self.holds_a_move(opener + 1..end)).then_some(end + 1)
    }

    pub(super) fn holds_a_move(&self, mut tokens: std::ops::Range<usize>) -> bool {
        tokens.any(|at| self.form(at).is_some_and(|inner| !inner.said.is_bare()))
    }
}

/// The first, unless the second is longer.
fn longer(first: Option<Parsed>, second: Option<Parsed>) -> Option<Parsed> {
    match (first, second) {
        (Some(first), Some(second)) if second.end > first.end => Some(second),
        _ => first.or(second),
    }
}
