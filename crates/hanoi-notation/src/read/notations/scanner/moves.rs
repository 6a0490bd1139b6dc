//! Weighs a phrase that has the form of a move, by the words around it.

use std::ops::Range;

use super::{Pass, Scanner, Sureness};
use crate::read::notations::leads;
use crate::read::notations::phrases::{self, Lead, is_pause};
use crate::read::segment::Class;
use crate::read::source::count_line_ends;
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{DiskName, Doubt, Finding, Form, Label, Notation, Problem, Said, Tone};

impl Scanner<'_> {
    /// Reports the move in these tokens, or what it is instead, and returns the index past it.
    pub(super) fn weigh_move(
        &mut self,
        pass: &mut Pass<'_, '_>,
        mut said: Said,
        phrase: Range<usize>,
    ) -> usize {
        let Range { start: at, mut end } = phrase;
        let (before, rest) = (pass.loose_words(at), &pass.tokens[end..]);
        if let Some(doubt) = leads::demotion(self.lead, said.form, before, rest) {
            let doubt = if said.written.from == Label::Unsaid { Doubt::Aside } else { doubt };
            return self.doubt(pass, doubt, Some(said.written), phrase);
        }
        if has_stuck_digit(&pass.tokens[at..pass.tokens.len().min(end + 1)]) {
            return self.report(pass, Finding::damaged(Problem::StuckDigit), phrase);
        }
        if said.written.disk.is_none()
            && let Some((disk, length)) = trailing_disk(rest)
        {
            said.written.disk = Some(disk);
            end += length;
        }
        if pass.sureness.is_none_or(|sureness| sureness == Sureness::Sure) {
            pass.sureness = Some(self.sureness(said.form, before, &pass.tokens[end..]));
        }
        said.step = match pass.tokens[at].kind {
            Kind::Number(step @ 1000..) => self.step.take().or(Some(step)),
            _ => self.step.take(),
        };
        said.tone = self.tone(pass, &said, at..end);
        // "Fig. 2-1".
        let follows_text = pass.found.last().is_some_and(|found| found.finding == Finding::Text);
        if said.tone == Tone::Weak
            && said.written.to.is_number()
            && follows_text
            && self.lead == Lead::None
            && self.after.is_none()
        {
            return self.doubt(pass, Doubt::Remark, Some(said.written), phrase);
        }
        if said.form == Form::SENTENCE {
            pass.loose = at;
        }
        self.flush(pass, at, false);
        self.after = Some(said.form);
        if said.form.notation() == Notation::Pairs && self.is_in_list() {
            said.form = Form::Other(Notation::Lists);
        }
        pass.add(Finding::Move(said), at..end);
        self.has_seen(said.written);
        self.stacks.clear();
        self.lead = Lead::None;
        self.is_named = false;
        pass.loose = end;
        end
    }

    fn sureness(&self, form: Form, before: &[Token<'_>], after: &[Token<'_>]) -> Sureness {
        let is_foreign =
            |token: &Token<'_>| matches!(token.kind, Kind::Word(Word::Unknown) | Kind::Number(_));
        if form.notation() != Notation::Pairs {
            Sureness::Sure
        } else if self.lead == Lead::Label {
            Sureness::Labelled
        } else if self.after.is_none() && before.iter().chain(after.iter().take(4)).any(is_foreign)
        {
            Sureness::Unsure
        } else {
            Sureness::Sure
        }
    }

    fn tone(&self, pass: &Pass<'_, '_>, said: &Said, phrase: Range<usize>) -> Tone {
        let first = pass.tokens[phrase.start].kind;
        let is_weak = match said.form {
            Form::Bare => true,
            Form::Linked => {
                pass.tokens[phrase.clone()].iter().any(|token| token.kind == Kind::Dash)
            }
            Form::Other(notation) => notation == Notation::Lists && matches!(first, Kind::Open(_)),
        };
        // "Disk 3 goes from A to C", as a paragraph of its own.
        let is_paragraph = || {
            let is_first = phrase.start == 0
                || !pass.loose_words(phrase.start).is_empty() && self.after.is_none();
            is_first && count_line_ends(&pass.window.text[..pass.block.start]) > 1
        };
        let is_in_prose = matches!(self.lead, Lead::Prose | Lead::Topic);
        match said.tone {
            Tone::Plain if pass.block.class == Class::Heading => Tone::Heading,
            _ if said.step.is_some() => Tone::Plain,
            _ if said.written.from == Label::Unsaid && is_in_prose => Tone::Loose,
            _ if first == Kind::Word(Word::Disk)
                && said.form == Form::SENTENCE
                && is_paragraph() =>
            {
                Tone::Loose
            }
            _ if is_weak && !self.is_in_list() => Tone::Weak,
            tone => tone,
        }
    }
}

/// `A9`, or `3B` other than at the front, where the number is the disk.
fn has_stuck_digit(tokens: &[Token<'_>]) -> bool {
    tokens.windows(2).enumerate().any(|(at, pair)| {
        let is_stuck = match kinds(pair) {
            [Kind::Letter(_) | Kind::Pair(..) | Kind::Word(Word::Name(_)), Kind::Number(_)] => true,
            [Kind::Number(_), Kind::Letter(_) | Kind::Pair(..)] => at > 0,
            _ => false,
        };
        is_stuck && pair[0].end() == pair[1].start
    })
}

/// `(disk 2)` or `: disk 2` after a move.
fn trailing_disk(rest: &[Token<'_>]) -> Option<(DiskName, usize)> {
    let lead = match kind_at(rest, 0) {
        Kind::Open(_) | Kind::Colon | Kind::Comma | Kind::Dash | Kind::Word(Word::Filler) => 1,
        _ => 0,
    };
    let (disk, length) = phrases::disk(&rest[lead..])?;
    let end = lead + length;
    match (kind_at(rest, 0), kind_at(rest, end)) {
        (Kind::Open(_), Kind::Close) => Some((disk, end + 1)),
        (_, Kind::Comma) => None,
        (_, next) => is_pause(next).then_some((disk, end)),
    }
}
