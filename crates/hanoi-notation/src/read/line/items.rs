//! A whole line as items: it matches a form from end to end, or has a run of moves inside it.

use std::ops::Range;
use std::rc::Rc;

use super::forms::Rule;
use super::grammar::Line;
use super::item::{Found, Item, Number, Said, Wording};
use super::moves::Parsed;
use super::token::Token;

/// This many moves in a row are a list, even inside a longer line.
const FEWEST_INSIDE: usize = 3;
/// Bullets, headings, quotation and comment signs.
const BEFORE: &str = "-+>#/%;|";
const BETWEEN: &str = ",;.!";
const RULES: &str = "-=~+#|:;,.!/\\>";

/// Moves in a row, with what may stand among them.
struct Run {
    items: Vec<Found>,
    /// The index of the first token that is not part of it.
    end: usize,
}

impl Run {
    fn at(start: usize) -> Self {
        Self { items: Vec::new(), end: start }
    }

    fn moves(&self) -> impl Iterator<Item = &Said> {
        self.items.iter().filter_map(Found::said)
    }
}

impl Line<'_> {
    /// `is_cut` says that the line goes on after this text.
    pub(super) fn items(&self, is_cut: bool) -> Vec<Found> {
        let length = self.tokens.len();
        let is_rule = |token: &Token| {
            token.is_one_of(RULES) || self.word(token).starts_with(|c| ('─'..='▟').contains(&c))
        };
        if self.tokens.iter().all(is_rule) {
            return Vec::new();
        }
        let start = self.beginning();
        if let Some(item) = self.lone_item(start) {
            return vec![self.found(item, 0..length)];
        }
        let run = self.run(start);
        // Two bare pairs may as well be a step, a disk and one pair.
        let moves = run.moves().count();
        let is_whole = run.end == length && !(moves == 2 && run.moves().all(Said::is_bare));
        let ends_open = moves > 0 && self.has_sign("[(", run.end - 1) && !self.closes(run.end);
        if is_whole || ends_open || is_cut && moves >= FEWEST_INSIDE {
            let mut items = run.items;
            if run.end < length {
                items.push(self.found(Item::Other(None), run.end..length));
            }
            return items;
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

    fn lone_item(&self, start: usize) -> Option<Item> {
        let rest = &self.tokens[start..];
        let step = self.find(Rule::Step, start);
        let first = rest.iter().find(|token| !token.is_one_of("([,"))?;
        if first.is("...") && !self.text[first.end..].starts_with(char::is_alphabetic) {
            Some(Item::Dots)
        } else if let Some(stacks) = self.position(start).or_else(|| self.position(step?.end)) {
            Some(Item::Position(Rc::new(stacks)))
        } else if let Some(step) = self.whole(Rule::Step, start) {
            // "(1)" alone is more likely a disk.
            if rest[0].is_one_of("([") { None } else { step.number.map(Item::Step) }
        } else if let Some(count) = self.count(self.past_signs(BEFORE, 0)) {
            Some(count)
        } else if let [only] = &self.tokens[..] {
            Some(Item::Count(only.number?, Wording::Bare))
        } else {
            None
        }
    }

    fn run(&self, start: usize) -> Run {
        let mut run = Run::at(start);
        let mut last = None::<Parsed>;
        let mut moves = 0;
        let mut is_in_brackets = false;
        while let Some(token) = self.tokens.get(run.end) {
            let at = run.end;
            let mut add = |item, tokens: Range<usize>| {
                run.end = tokens.end;
                run.items.push(self.found(item, tokens));
            };
            let is_bar = token.is_one_of("|/") && !self.has_sign("|/", at + 1);
            if token.is_one_of(BETWEEN) || is_bar || token.is("and") && last.is_some() {
                run.end += 1;
            } else if let Some((items, end)) = self.object(at) {
                items.into_iter().for_each(|item| add(item, at..end));
            } else if let Some(last) = last.filter(|last| self.is_comment(last, at)) {
                self.comment(&last, &mut run);
            } else if let Some(item) = self.statement(moves, at) {
                add(item, at..self.tokens.len());
            } else if moves == 0
                && self.has_sign("[", at + 1)
                && let Some((stacks, end)) = self.in_order(at)
                && self.has_sign("]", end)
            {
                add(Item::Position(Rc::new(stacks)), at..end + 1);
            } else if let Some(parsed) = self.whole_move(at)
                && !(is_in_brackets && parsed.said.is_bare())
            {
                // A number before the first of several moves is about them all.
                if let Some(Number::StepOrDisk(_)) = last.and_then(|last| last.said.number)
                    && parsed.said.number.is_none()
                {
                    return Run::at(start);
                }
                add(Item::Move(parsed.said), parsed.start..parsed.end);
                last = Some(parsed);
                moves += 1;
            } else if token.is_one_of("[(") && !self.is_nest(at) {
                is_in_brackets = true;
                add(Item::Begin, at..at + 1);
            } else if token.is_one_of("])") {
                add(Item::End, at..at + 1);
            } else if token.is("...") && at > 0 && self.stands_apart(at) {
                add(Item::Dots, at..self.tokens.len());
            } else {
                break;
            }
        }
        run
    }

    /// A comment after a move in brackets is code's. Any other is a remark, which holds no move.
    fn is_comment(&self, last: &Parsed, at: usize) -> bool {
        let has_sign = self.has_sign("#", at) || self.past_signs("/", at) > at + 1;
        has_sign && (last.is_bracketed() || !self.holds_a_move(at..self.tokens.len()))
    }

    fn comment(&self, last: &Parsed, run: &mut Run) {
        let rest = run.end..self.tokens.len();
        if let Some(Found { item: Item::Move(said), .. }) = run.items.last_mut() {
            said.has_remark |= !last.is_bracketed();
        }
        if self.tokens[rest.clone()].iter().any(|token| token.is("...")) {
            run.items.push(self.found(Item::Dots, rest));
        }
        run.end = self.tokens.len();
    }

    /// The position that ends the line of one move, or the count that ends a line of several.
    fn statement(&self, moves: usize, at: usize) -> Option<Item> {
        let is_led = self.has_sign(":-", at) || self.tokens[at].is("->");
        let start = if is_led { at + 1 } else { at };
        match moves {
            0 => None,
            1 => Some(Item::Position(Rc::new(self.position(start)?))),
            _ => self.count(start),
        }
    }

    fn count(&self, at: usize) -> Option<Item> {
        let count = self.whole(Rule::Count, at)?;
        let wording = if count.is_fewest { Wording::Fewest } else { Wording::Total };
        Some(Item::Count(count.number?, wording))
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

    fn runs_inside(&self, start: usize) -> Vec<Found> {
        let length = self.tokens.len();
        let step = self.find(Rule::Step, start).and_then(|step| step.number);
        let names_pegs = |token: &&Token| {
            token.label.is_some() || !token.is_sign && token.end - token.start == 2
        };
        let mut pegs_left = self.tokens.iter().filter(names_pegs).count();
        let mut items = Vec::new();
        let mut unread = 0;
        let mut at = 0;
        while at < length && pegs_left >= FEWEST_INSIDE {
            if (self.whole_move(at).is_some() || self.object(at).is_some())
                && let run = self.run(at)
                && run.moves().count() >= FEWEST_INSIDE
                && !run.moves().any(Said::is_bare)
            {
                if at > self.past_signs("[(", unread.max(start).min(at)) {
                    items.push(self.found(Item::Other(step), unread..at));
                }
                items.extend(run.items);
                unread = run.end;
                at = run.end;
            } else {
                pegs_left -= self.tokens[at..=at].iter().filter(names_pegs).count();
                at += 1;
            }
        }
        if unread < length {
            items.push(self.found(Item::Other(step), unread..length));
        }
        items
    }

    fn found(&self, item: Item, tokens: Range<usize>) -> Found {
        let is_first = tokens.start == 0 && matches!(item, Item::Other(_));
        let start = if is_first { 0 } else { self.tokens[tokens.start].start };
        let is_last = tokens.end == self.tokens.len() && matches!(item, Item::Other(_));
        let end = if is_last { self.text.len() } else { self.tokens[tokens.end - 1].end };
        Found { item, bytes: start..end }
    }
}
