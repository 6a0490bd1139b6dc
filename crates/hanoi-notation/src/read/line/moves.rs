//! One move of a line, with its numbers before it and its remarks after it.

use super::forms::{MOVES, Rule};
use super::grammar::{Line, Match};
use crate::read::written::{DiskName, Form, Label, Notation, Number, Remark, WrittenMove};

/// A remark in brackets has at most this many tokens.
const LONGEST_REMARK: usize = 60;

/// A move, and its tokens. Its step number is not among them.
#[derive(Clone, Copy)]
pub(super) struct MoveOnLine {
    pub(super) written: WrittenMove,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl MoveOnLine {
    pub(super) fn is_bracketed(&self) -> bool {
        self.written.form.notation == Notation::Lists
    }
}

impl Line<'_> {
    /// The longest move that begins at a token.
    pub(super) fn whole_move(&self, at: usize) -> Option<MoveOnLine> {
        let mut longest = self.with_number(at);
        if let Some(step) = self.find(Rule::Step, at)
            && let Some(read) = self.with_number(step.end)
            && let Some(written) = read.written.with_number(Number::Step(step.number?))
        {
            longest = longer(longest, Some(MoveOnLine { written, ..read }));
        }
        self.with_tail(longest?)
    }

    fn with_number(&self, at: usize) -> Option<MoveOnLine> {
        let after_lead = self.past(Rule::Lead, at);
        let mut longest = self.form(at);
        if after_lead > at {
            longest = longer(self.form(after_lead), longest);
        }
        let Some(number) = self.find(Rule::Number, at) else { return longest };
        let read = self.form(number.end).and_then(|read| {
            // In a row of three numbers, nothing says which are the pegs.
            let is_row = read.written.is_bare() && read.written.to.is_number();
            if is_row && !self.has_sign(":", number.end - 1) {
                return None;
            }
            let written = read.written.with_number(Number::StepOrDisk(number.number?))?;
            let is_step = matches!(written.number, Some(Number::Step(_)));
            Some(MoveOnLine {
                written,
                start: if is_step { read.start } else { at },
                end: read.end,
            })
        });
        longer(longest, read)
    }

    /// A move in one of the forms, with nothing before or after it.
    pub(super) fn form(&self, at: usize) -> Option<MoveOnLine> {
        let read = MOVES.iter().map(|&(rule, notation)| {
            let found = self.find(rule, at)?;
            let tokens = (found.end - at) as u8;
            let form =
                Form { notation, row: Some(found.form), tokens, is_bare: rule == Rule::Bare };
            let mut written = self.written(&found, form)?;
            if let Some(number) = found.number {
                written = written.with_number(Number::StepOrDisk(number))?;
            }
            Some(MoveOnLine { written, start: at, end: found.end })
        });
        read.fold(None, longer)
    }

    fn written(&self, found: &Match, form: Form) -> Option<WrittenMove> {
        let (from, to) = (found.from.unwrap_or(Label::Unsaid), found.to?);
        let disk = found.disk.or(found.size.map(DiskName::Size));
        let sized = found.size.and_then(|size| size.among(self.setting.disks));
        if let (Some(size), Some(named)) = (sized, found.disk)
            && named != DiskName::numbered(size as u64)
        {
            return None;
        }
        let is_sound = match (from, to) {
            // "middle" alone is more likely a peg than a disk.
            (Label::Unsaid, _) if sized.is_some() => (found.end - usize::from(form.tokens)
                ..found.end)
                .any(|at| self.find(Rule::DiskWord, at).is_some()),
            (Label::Unsaid, _) => matches!(disk, Some(DiskName::Number(_))),
            // Dates, sums and scores are pairs of larger numbers.
            (Label::Number(from), Label::Number(to)) if form.is_bare => from.max(to) <= 9,
            _ => from.goes_with(to),
        };
        is_sound.then_some(WrittenMove {
            form,
            size: found.size,
            ..WrittenMove::new(disk, from, to, form.notation)
        })
    }

    fn with_tail(&self, mut read: MoveOnLine) -> Option<MoveOnLine> {
        loop {
            let MoveOnLine { mut written, start, end: at } = read;
            let end = if let Some(found) = self.find(Rule::DiskAfter, at)
                && self.form(self.past_signs(":-", at)).is_none()
            {
                if written.disk.is_some_and(|disk| Some(disk) != found.disk) {
                    return None;
                }
                written.disk = found.disk;
                written.number = written.number.map(|number| Number::Step(number.value()));
                found.end
            } else if let Some(found) = self.find(Rule::NumberAfter, at)
                && self.form(found.end).is_none()
                && self.position(at).is_none()
            {
                written = written.with_number(Number::StepOrDisk(found.number?))?;
                // The word beside the number is not read, and may say that it is no disk.
                if self.tokens[at + 1].number.is_none() {
                    written.remark = written.remark.max(Remark::BesideItsNumber);
                }
                found.end
            } else if let Some(found) = self.find(Rule::Using, at) {
                found.end
            } else if let Some((repeated, end)) = self.repetition(&read) {
                written = repeated;
                end
            } else if let Some(end) = self.remark(at) {
                self.note_remark(&mut written, at..end);
                end
            } else {
                return Some(read);
            };
            read = MoveOnLine { written, start, end };
        }
    }

    /// The same move again in another notation, as in `A->C: move disk 1 from A to C`.
    fn repetition(&self, read: &MoveOnLine) -> Option<(WrittenMove, usize)> {
        let at = self.past_signs(".", read.end);
        let again = if self.has_sign(":-(", at) { self.form(at + 1)? } else { return None };
        let own = read.written;
        let other = again.written;
        let is_closed = !self.has_sign("(", at) || self.has_sign(")", again.end);
        let is_repeated = again.written.form.notation != read.written.form.notation
            && own.agrees_with(&other)
            && again.written.number.is_none()
            && is_closed;
        let from = if own.from == Label::Unsaid { other.from } else { own.from };
        let written = WrittenMove { disk: own.disk.or(other.disk), from, ..own };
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

    /// Notes whether some unread words after a move could name one of its list's pegs.
    pub(super) fn note_remark(&self, written: &mut WrittenMove, tokens: std::ops::Range<usize>) {
        let words = self.tokens[tokens].iter().filter(|token| self.word(token) != "a");
        if words.filter_map(|token| token.label).any(|label| label.goes_with(written.to)) {
            written.remark = Remark::NamesAPeg;
        } else {
            written.remark = written.remark.max(Remark::Other);
        }
    }

    pub(super) fn holds_a_move(&self, mut tokens: std::ops::Range<usize>) -> bool {
        tokens.any(|at| self.form(at).is_some_and(|inner| !inner.written.is_bare()))
    }
}

/// The first, unless the second is longer.
fn longer(first: Option<MoveOnLine>, second: Option<MoveOnLine>) -> Option<MoveOnLine> {
    match (first, second) {
        (Some(first), Some(second)) if second.end > first.end => Some(second),
        _ => first.or(second),
    }
}
