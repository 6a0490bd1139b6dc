//! A whole line as spans: it matches a form from end to end, or has a run of moves inside it.

use std::ops::Range;

use super::forms::Rule;
use super::grammar::Line;
use super::item::{CountWording, Kind, Span};
use super::moves::MoveOnLine;
use super::token::Token;
use crate::read::written::{Notation, Number, WrittenMove};

/// This many moves in a row are a list, even inside a longer line.
const FEWEST_INSIDE: usize = 3;
/// Bullets, headings, quotation and comment signs.
const BEFORE: &str = "-+>#/%;|";
const BETWEEN: &str = ",;.!";
const RULES: &str = "-=~+#|:;,.!/\\>";

/// Moves in a row, with what may stand among them.
struct Run {
    spans: Vec<Span>,
    /// The index of the first token that is not part of it.
    end: usize,
}

impl Run {
    fn at(start: usize) -> Self {
        Self { spans: Vec::new(), end: start }
    }

    fn moves(&self) -> impl Iterator<Item = &WrittenMove> {
        self.spans.iter().filter_map(Span::as_move)
    }

    /// In "Moves: A->B, A->C", the verb belongs to all the pairs, and does not make the first a sentence.
    fn share_the_verb(&mut self) {
        let Some(second) = self.moves().nth(1).map(|second| second.form) else { return };
        if second.notation != Notation::Pairs
            || second.is_bare
            || self.moves().skip(1).any(|own| own.form != second)
        {
            return;
        }
        if let Some(Span { kind: Kind::Move(first), .. }) = self.spans.first_mut()
            && first.form.notation == Notation::Sentences
            && first.disk.is_none()
        {
            first.form = second;
        }
    }
}

impl Line<'_> {
    /// `is_cut` says that the line goes on after this text.
    pub(super) fn spans(&self, is_cut: bool) -> Vec<Span> {
        let length = self.tokens.len();
        let is_rule = |token: &Token| {
            token.is_one_of(RULES) || self.word(token).starts_with(|c| ('─'..='▟').contains(&c))
        };
        if self.tokens.iter().all(is_rule) {
            return Vec::new();
        }
        let start = self.beginning();
        if let Some(kind) = self.lone_item(start) {
            return vec![self.span(kind, 0..length)];
        }
        let run = self.run(start);
        // Two bare pairs may as well be a step, a disk and one pair.
        let moves = run.moves().count();
        let is_whole = run.end == length && !(moves == 2 && run.moves().all(WrittenMove::is_bare));
        let ends_open = moves > 0 && self.has_sign("[(", run.end - 1) && !self.closes(run.end);
        if is_whole || ends_open || is_cut && moves >= FEWEST_INSIDE {
            let mut spans = run.spans;
            if run.end < length {
                spans.push(self.span(Kind::Unread(None), run.end..length));
            }
            return spans;
        }
        self.runs_inside(start)
    }

    /// The index after any bullet, and after the word that introduces a list.
    pub(super) fn beginning(&self) -> usize {
        let is_bullet = |token: &&Token| token.is_one_of(BEFORE) || token.is("->") || token.is("•");
        let at = self.tokens.iter().take_while(is_bullet).count();
        match &self.tokens[at..] {
            [word, colon, _, ..] if word.is("moves") && colon.is(":") => at + 2,
            // R prints every string as `[1] "..."`.
            _ if self.text.starts_with("[1] \"") && self.tokens.len() > 3 => 3,
            _ => at,
        }
    }

    fn lone_item(&self, start: usize) -> Option<Kind> {
        let rest = &self.tokens[start..];
        let step = self.find(Rule::Step, start);
        let first = rest.iter().find(|token| !token.is_one_of("([,"))?;
        if first.is("...") && !self.text[first.end..].starts_with(char::is_alphabetic) {
            Some(Kind::Dots)
        } else if let Some(stacks) = self.position(start).or_else(|| self.position(step?.end)) {
            Some(Kind::position(stacks))
        } else if let Some(step) = self.whole(Rule::Step, start) {
            // "(1)" alone is more likely a disk.
            if rest[0].is_one_of("([") { None } else { step.number.map(Kind::Step) }
        } else if let Some(count) = self.count(self.past_signs(BEFORE, 0)) {
            Some(count)
        } else if let [only] = &self.tokens[..] {
            Some(Kind::Count(only.number?, CountWording::Bare))
        } else {
            None
        }
    }

    fn run(&self, start: usize) -> Run {
        let mut run = Run::at(start);
        let mut last = None::<MoveOnLine>;
        let mut moves = 0;
        let mut is_in_brackets = false;
        while let Some(token) = self.tokens.get(run.end) {
            let at = run.end;
            let mut add = |kind, tokens: Range<usize>| {
                run.end = tokens.end;
                run.spans.push(self.span(kind, tokens));
            };
            let is_bar = token.is_one_of("|/") && !self.has_sign("|/", at + 1);
            if token.is_one_of(BETWEEN) || is_bar || token.is("and") && last.is_some() {
                run.end += 1;
            } else if let Some((spans, end)) = self.object(at) {
                spans.into_iter().for_each(|kind| add(kind, at..end));
            } else if let Some(last) = last.filter(|last| self.is_comment(last, at)) {
                self.comment(&last, &mut run);
            } else if let Some(kind) = self.statement(moves, at) {
                add(kind, at..self.tokens.len());
            } else if moves == 0
                && self.has_sign("[", at + 1)
                && let Some((stacks, end)) = self.in_order(at)
                && self.has_sign("]", end)
            {
                add(Kind::position(stacks), at..end + 1);
            } else if let Some(parsed) = self.whole_move(at)
                && !(is_in_brackets && parsed.written.is_bare())
            {
                // A number before the first of several moves is about them all.
                if let Some(Number::StepOrDisk(_)) = last.and_then(|last| last.written.number)
                    && parsed.written.number.is_none()
                {
                    return Run::at(start);
                }
                add(Kind::Move(parsed.written), parsed.start..parsed.end);
                last = Some(parsed);
                moves += 1;
            } else if token.is_one_of("[(") && !self.is_nest(at) {
                is_in_brackets = true;
                add(Kind::Begin, at..at + 1);
            } else if token.is_one_of("])") {
                add(Kind::End, at..at + 1);
            } else if token.is("...") && at > 0 && self.stands_apart(at) {
                add(Kind::Dots, at..self.tokens.len());
            } else {
                break;
            }
        }
        run.share_the_verb();
        run
    }

    /// A comment after a move in brackets is code's. Any other is a remark, which holds no move.
    fn is_comment(&self, last: &MoveOnLine, at: usize) -> bool {
        let has_sign = self.has_sign("#", at) || self.past_signs("/", at) > at + 1;
        has_sign && (last.is_bracketed() || !self.holds_a_move(at..self.tokens.len()))
    }

    fn comment(&self, last: &MoveOnLine, run: &mut Run) {
        let rest = run.end..self.tokens.len();
        if let Some(Span { kind: Kind::Move(written), .. }) = run.spans.last_mut()
            && !last.is_bracketed()
        {
            self.note_remark(written, rest.clone());
        }
        if self.tokens[rest.clone()].iter().any(|token| token.is("...")) {
            run.spans.push(self.span(Kind::Dots, rest));
        }
        run.end = self.tokens.len();
    }

    /// The position that ends the line of one move, or the count that ends a line of several.
    fn statement(&self, moves: usize, at: usize) -> Option<Kind> {
        let is_led = self.has_sign(":-", at) || self.tokens[at].is("->");
        let start = if is_led { at + 1 } else { at };
        match moves {
            0 => None,
            1 => Some(Kind::position(self.position(start)?)),
            _ => self.count(start),
        }
    }

    fn count(&self, at: usize) -> Option<Kind> {
        let count = self.whole(Rule::Count, at)?;
        let wording = if count.is_fewest { CountWording::Fewest } else { CountWording::Total };
        Some(Kind::Count(count.number?, wording))
    }

    /// No list has more than three brackets in a row.
    fn is_nest(&self, at: usize) -> bool {
        (at..at + 4).all(|at| self.has_sign("[(", at))
    }

    /// Dots that touch a move are a flourish, and leave nothing out.
    fn stands_apart(&self, at: usize) -> bool {
        self.tokens[at - 1].is_sign || self.tokens[at - 1].end < self.tokens[at].start
    }

    fn closes(&self, at: usize) -> bool {
        self.tokens[at..].iter().any(|token| token.is_one_of("])"))
    }

    /// A heading such as "## 4. Running time" numbers a section, and not a step, if it names no peg or disk.
    fn is_a_section_heading(&self, after_number: usize) -> bool {
        let text = self.text.trim();
        let is_heading = text.starts_with('#') || text.starts_with("**") && text.ends_with("**");
        let names_nothing = (after_number..self.tokens.len()).all(|at| {
            let token = &self.tokens[at];
            (token.label.is_none() || self.word(token) == "a")
                && self.find(Rule::DiskWord, at).is_none()
        });
        is_heading && names_nothing
    }

    fn runs_inside(&self, start: usize) -> Vec<Span> {
        let length = self.tokens.len();
        let step = self.find(Rule::Step, start).filter(|step| !self.is_a_section_heading(step.end));
        let step = step.and_then(|step| step.number);
        let names_pegs = |token: &&Token| {
            token.label.is_some() || !token.is_sign && token.end - token.start == 2
        };
        let mut pegs_left = self.tokens.iter().filter(names_pegs).count();
        let mut spans = Vec::new();
        let mut unread = 0;
        let mut at = 0;
        while at < length && pegs_left >= FEWEST_INSIDE {
            if (self.whole_move(at).is_some() || self.object(at).is_some())
                && let run = self.run(at)
                && run.moves().count() >= FEWEST_INSIDE
                && !run.moves().any(WrittenMove::is_bare)
            {
                if at > self.past_signs("[(", unread.max(start).min(at)) {
                    spans.push(self.span(Kind::Unread(step), unread..at));
                }
                spans.extend(run.spans);
                unread = run.end;
                at = run.end;
            } else {
                pegs_left -= self.tokens[at..=at].iter().filter(names_pegs).count();
                at += 1;
            }
        }
        if unread < length {
            spans.push(self.span(Kind::Unread(step), unread..length));
        }
        spans
    }

    fn span(&self, kind: Kind, tokens: Range<usize>) -> Span {
        let is_first = tokens.start == 0 && matches!(kind, Kind::Unread(_));
        let start = if is_first { 0 } else { self.tokens[tokens.start].start };
        let is_last = tokens.end == self.tokens.len() && matches!(kind, Kind::Unread(_));
        let end = if is_last { self.text.len() } else { self.tokens[tokens.end - 1].end };
        Span { kind, bytes: start..end }
    }
}
