//! Weighs a phrase that has the form of a move, by the words around it.

use std::ops::Range;

use super::{Pass, Scanner, Sureness};
use crate::read::notations::leads;
use crate::read::notations::phrases::{self, Lead, is_pause};
use crate::read::segment::Class;
use crate::read::source::{count_line_ends, split_line};
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{DiskName, Doubt, Finding, Form, Label, Mode, Notation, Problem, Said, Tone};

impl Scanner<'_> {
    /// Reports the move in these tokens, or what it is instead, and returns the index past it.
    pub(super) fn weigh_move(
        &mut self,
        pass: &mut Pass<'_, '_>,
        mut said: Said,
        phrase: Range<usize>,
    ) -> usize {
        let Range { start: at, mut end } = phrase;
        let before = pass.loose_words(at);
        let rest = &pass.tokens[end..];
        if let Some(doubt) = self.doubt_of(pass, &said, phrase.clone()) {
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
        // A sentence has its own words, but one with words where the last had none is set off.
        let has_lead_in = !before.iter().all(|token| leads::is_glue(token.kind));
        let stands_out = has_lead_in && self.was_bare && self.options.mode == Mode::Free;
        if said.form == Form::SENTENCE && !stands_out {
            pass.loose = at;
        }
        self.was_bare = !has_lead_in;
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

    /// What a move is instead, if the words on its line say that it may not be played.
    fn doubt_of(&self, pass: &Pass<'_, '_>, said: &Said, phrase: Range<usize>) -> Option<Doubt> {
        let before = pass.loose_words(phrase.start);
        let rest = &pass.tokens[phrase.end..];
        let lead =
            if self.follows_a_prompt(pass, phrase.start) { Lead::Announcement } else { self.lead };
        let is_numbers = said.written.to.is_number() && is_weak(said.form, &pass.tokens[phrase]);
        let is_first = self.after.is_none();
        match leads::demotion(lead, said.form, before, rest) {
            Some(_) if said.written.from == Label::Unsaid => Some(Doubt::Aside),
            // "C has [2, 1]".
            Some(_) if is_numbers && !self.pegs.iter().any(Label::is_number) => Some(Doubt::Aside),
            Some(doubt) => Some(doubt),
            None if leads::is_withdrawn(before, rest) => Some(Doubt::Mention),
            // "Expected: B->C", after moves with no label.
            None if self.was_bare
                && is_first
                && leads::is_unknown_label(before)
                && rest.len() < 2 =>
            {
                Some(Doubt::Mention)
            }
            // "Fig. 2-1".
            None if is_numbers
                && is_first
                && lead == Lead::None
                && self.step.is_none()
                && !self.is_in_list() =>
            {
                pass.found
                    .last()
                    .is_some_and(|found| found.finding == Finding::Text)
                    .then_some(Doubt::Remark)
            }
            None => None,
        }
    }

    /// Whether the words before `at` are a program's prompt, as in `n: 1 3`. They are if no move
    /// came before, and the rest of the line is as long as the next.
    fn follows_a_prompt(&self, pass: &Pass<'_, '_>, at: usize) -> bool {
        let is_after_sign =
            at > 0 && matches!(pass.tokens[at - 1].kind, Kind::Colon | Kind::Equals | Kind::Arrow);
        if !is_after_sign
            || !self.pegs.is_empty()
            || !matches!(self.lead, Lead::Label | Lead::Prose)
        {
            return false;
        }
        let text = &pass.window.text[pass.tokens[at].start..];
        let (own, below) = split_line(&text[..text.len().min(256)]);
        below.is_empty() && pass.window.is_last || split_line(below).0.len() == own.len()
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
            _ if is_weak(said.form, &pass.tokens[phrase.clone()]) && !self.is_in_list() => {
                Tone::Weak
            }
            tone => tone,
        }
    }
}

/// Whether only spaces, a hyphen, a comma or brackets show that these tokens are a move.
fn is_weak(form: Form, tokens: &[Token<'_>]) -> bool {
    match form {
        Form::Bare => true,
        Form::Linked => tokens.iter().any(|token| token.kind == Kind::Dash),
        Form::Other(notation) => {
            notation == Notation::Lists && matches!(tokens[0].kind, Kind::Open(_))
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
