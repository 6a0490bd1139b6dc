//! Stage 3, Line: each line as moves, a position, a count, dots, nothing, or other.

mod alike;
mod cache;
mod contract;
mod fields;
mod forms;
mod grammar;
mod item;
mod items;
mod moves;
mod positions;
mod terms;
mod token;
mod wording;

use std::rc::Rc;

pub(super) use alike::{Alike, FEWEST_ALIKE};
use cache::{Cache, Rhythm};
use fields::Table;
use forms::Rule;
use grammar::Line;
pub(super) use grammar::Setting;
pub use item::Wording;
pub(super) use item::{Form, Found, Item, Number, Said, numbered_disk};

use super::open::line_ends;
use super::written::Label;
use crate::Template;

/// A longer line is read in pieces.
const LONGEST_PIECE: usize = 2048;
/// What begins this near the end of a piece is left for the next.
const OVERLAP: usize = 512;
/// How the game's own lines begin. A move may follow the first two.
const GAME_PROMPTS: [&str; 2] = ["choice>", "move (from and to, like AC)>"];
const GAME_LINES: [&str; 3] = ["1) move  2) hint", "Hint: ", "The fewest moves from here: "];

/// Which forms are read.
#[derive(Clone, Copy)]
pub(super) enum Grammar<'a> {
    Listed,
    /// The listed forms, and lines that are just this template.
    Inferred(&'a Template),
    /// Lines that hold this template, and no others.
    Given(&'a Template),
    Contract,
}

/// What may stand beside the moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Free,
    /// Comments and fences, but no other text.
    Marked,
    Strict,
}

/// How much of a text was read at once, without its last line end.
pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) line_ends: u64,
}

pub(super) struct LineReader<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) grammar: Grammar<'a>,
    pub(super) mode: Mode,
    table: Option<Table>,
    is_in_game: bool,
    rhythm: Option<Rhythm>,
    cache: Cache,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(setting: Setting<'a>, grammar: Grammar<'a>, mode: Mode) -> Self {
        let cache = Cache::default();
        Self { setting, grammar, mode, table: None, is_in_game: false, rhythm: None, cache }
    }

    /// Reads the line at the front of a text, a piece of it if it is long, or several lines
    /// that belong together.
    pub(super) fn read(&mut self, text: &[u8], found: &mut Vec<Found>) -> Taken {
        let within_a_line = |bytes| Taken { bytes, line_ends: 0 };
        found.clear();
        if let Some(length) = self.next_in_rhythm(text, found) {
            return within_a_line(length);
        }
        let head = &text[..text.len().min(LONGEST_PIECE)];
        let length = match memchr::memchr2(b'\n', b'\r', head) {
            Some(length) => length,
            None if head.len() < text.len() => return within_a_line(self.piece(head, found)),
            None => head.len(),
        };
        if let Some(bytes) = self.several_lines(text, &text[..length], found) {
            return Taken { bytes, line_ends: line_ends(&text[..bytes]) };
        }
        self.line(&text[..length], found);
        within_a_line(length)
    }

    fn line(&mut self, line: &[u8], found: &mut Vec<Found>) {
        if !self.cache.recall(line, found) {
            *found = self.items(line, false);
            // A header must take effect each time that it comes.
            if !matches!(found[..], [Found { item: Item::Header, .. }]) {
                self.cache.keep(line, found);
            }
        }
    }

    /// A drawn board, a move in brackets that is spread over lines, or a row with a line end in it.
    fn several_lines(
        &mut self,
        text: &[u8],
        first: &[u8],
        found: &mut Vec<Found>,
    ) -> Option<usize> {
        if matches!(self.grammar, Grammar::Given(_) | Grammar::Contract) {
            return None;
        }
        let head = &text[..text.len().min(LONGEST_PIECE)];
        let length = match first.trim_ascii() {
            b"{" => 1 + memchr::memchr2(b'{', b'}', &head[first.len()..])? + first.len(),
            b"[" => 1 + memchr::memchr3(b'{', b'[', b']', &head[first.len()..])? + first.len(),
            [b'[', .., b']'] if self.table.is_none() && !first.contains(&b'=') => {
                let (stacks, length) = positions::stacked(head, self.setting)?;
                found.push(Found { item: Item::Position(Rc::new(stacks)), bytes: 0..length });
                return Some(length);
            }
            [b'#', b'#', ..] | [b'[', b'=', ..] | [b'|', ..] if self.table.is_none() => {
                let (stacks, length) = positions::picture(text, self.setting)?;
                found.push(Found { item: Item::Position(Rc::new(stacks)), bytes: 0..length });
                return Some(length);
            }
            _ if self.table.is_some() && memchr::memchr_iter(b'"', first).count() % 2 == 1 => {
                let mut ends = memchr::memchr2_iter(b'\n', b'\r', head).chain([head.len()]);
                ends.find(|&end| memchr::memchr_iter(b'"', &head[..end]).count().is_multiple_of(2))?
            }
            _ => return None,
        };
        self.line(&text[..length], found);
        let moves = found.iter().filter_map(Found::said).count();
        if moves == 1 || matches!(found[..], [Found { item: Item::Position(_), .. }]) {
            return Some(length);
        }
        found.clear();
        None
    }

    fn piece(&mut self, head: &[u8], found: &mut Vec<Found>) -> usize {
        let end = head.iter().rposition(u8::is_ascii).filter(|&end| end > LONGEST_PIECE - OVERLAP);
        *found = self.items(&head[..end.unwrap_or(head.len())], true);
        let is_boundary = |at: &usize| head[*at] & 0xc0 != 0x80;
        let limit = (1..=LONGEST_PIECE - OVERLAP).rfind(is_boundary).unwrap_or(OVERLAP);
        found.retain(|found| found.bytes.start < limit);
        if let [.., before, Found { item: Item::Move(said), bytes }] = &found[..] {
            let start = before.bytes.end.min(bytes.start);
            self.rhythm = Rhythm::of(&head[start..], bytes.end - start, said.form);
        }
        match found.last_mut() {
            Some(Found { item: Item::Other(_) | Item::Dots, bytes }) => {
                bytes.end = bytes.end.min(limit);
                bytes.end
            }
            Some(Found { bytes, .. }) => bytes.end,
            None => limit,
        }
    }

    /// The next move of a long line as a line of its own, so that the cache serves it.
    fn next_in_rhythm(&mut self, text: &[u8], found: &mut Vec<Found>) -> Option<usize> {
        let rhythm = self.rhythm.take()?;
        let length = rhythm.next_length(text)?;
        self.line(&text[..length], found);
        if matches!(&found[..], [only] if only.said().is_some_and(|said| said.form == rhythm.form))
        {
            self.rhythm = Some(rhythm);
            return Some(length);
        }
        found.clear();
        None
    }

    fn items(&mut self, bytes: &[u8], is_cut: bool) -> Vec<Found> {
        let whole = |item| vec![Found { item, bytes: 0..bytes.len() }];
        let Ok(text) = str::from_utf8(bytes) else { return whole(Item::Other(None)) };
        let trimmed = text.trim();
        match self.grammar {
            _ if trimmed.is_empty() => return Vec::new(),
            Grammar::Contract => {
                let said = contract::one_move(trimmed, self.setting.names).filter(|_| !is_cut);
                return whole(said.map_or(Item::Other(None), Item::Move));
            }
            Grammar::Given(template) | Grammar::Inferred(template) => {
                let moves = wording::moves(template, text, self.setting);
                let is_whole = matches!(&moves[..], [only] if text[only.bytes.clone()] == *trimmed);
                match (self.grammar, self.mode) {
                    _ if is_whole => return moves,
                    (Grammar::Given(_), Mode::Strict) => return whole(Item::Other(None)),
                    (Grammar::Given(_), _) => return moves,
                    _ => {}
                }
            }
            Grammar::Listed => {}
        }
        let is_fence = trimmed.strip_prefix("```").is_some_and(|rest| !rest.contains([' ', '`']));
        let is_comment = trimmed.starts_with('#') || trimmed.starts_with("//");
        match self.mode {
            Mode::Strict if is_fence || is_comment || trimmed.contains(" # ") => {
                whole(Item::Other(None))
            }
            Mode::Marked if is_comment && trimmed.contains("...") => whole(Item::Dots),
            Mode::Marked if is_comment && self.table.is_none() => Vec::new(),
            _ if is_fence => Vec::new(),
            _ => match self.table.as_ref().and_then(|table| table.row(text, self.setting)) {
                Some(items) => items.into_iter().flat_map(whole).collect(),
                None => self.game_line(text).unwrap_or_else(|| self.listed(text, is_cut)),
            },
        }
    }

    fn listed(&mut self, text: &str, is_cut: bool) -> Vec<Found> {
        let line = Line::new(text, self.setting);
        let items = line.items(is_cut);
        // "from,to" has no move in it, but "source,target" looks like one.
        let may_be_header = match &items[..] {
            [Found { item: Item::Move(said), .. }] => {
                said.is_bare() && !said.written.to.is_number()
            }
            [Found { item: Item::Other(_), .. }] => line.may_be_header(),
            _ => false,
        };
        if may_be_header && let Some(table) = Table::headed_by(text, self.setting) {
            if self.table.as_ref() == Some(&table) {
                return Vec::new();
            }
            self.table = Some(table);
            self.cache.clear();
            return vec![Found { item: Item::Header, bytes: 0..text.len() }];
        }
        match line.whole(Rule::PositionLead, line.beginning()) {
            Some(_) => Vec::new(),
            None => items,
        }
    }

    /// A line of the game's own screen.
    fn game_line(&mut self, text: &str) -> Option<Vec<Found>> {
        if !self.is_in_game && text.starts_with(GAME_LINES[0]) {
            self.is_in_game = true;
            self.cache.clear();
        }
        self.is_in_game.then_some(())?;
        if let Some(typed) = GAME_PROMPTS.iter().find_map(|prompt| text.strip_prefix(prompt)) {
            let mut items = Line::new(typed, self.setting).items(false);
            items.retain(|found| !matches!(found.item, Item::Count(_, Wording::Bare)));
            let prompt = text.len() - typed.len();
            for Found { bytes, .. } in &mut items {
                *bytes = bytes.start + prompt..bytes.end + prompt;
            }
            return Some(items);
        }
        let is_own = GAME_LINES.iter().any(|start| text.starts_with(start))
            || text.ends_with(" move made.")
            || text.ends_with(" moves made.");
        is_own.then(Vec::new)
    }

    /// The move that ends a line, if it has the form of `next`, a line with one move.
    pub(super) fn after_prompt(&mut self, line: &str, next: &str, form: Form) -> Option<Found> {
        let own = Line::new(line, self.setting).tokens;
        let length = Line::new(next, self.setting).tokens.len();
        let first = own.len().checked_sub(length).filter(|&first| first > 0)?;
        line[..own[first].start].contains(char::is_alphabetic).then_some(())?;
        // Quotes and stars before the first token may be part of a template.
        let starts = (own[first - 1].end..=own[first].start).rev();
        starts.filter(|&start| line.is_char_boundary(start)).find_map(|start| {
            let [Found { item, bytes }] = &self.items(&line.as_bytes()[start..], false)[..] else {
                return None;
            };
            let found = Found { item: item.clone(), bytes: bytes.start + start..bytes.end + start };
            (found.said()?.form == form).then_some(found)
        })
    }

    /// The moves that stand somewhere inside a line.
    pub(super) fn moves_inside(&self, text: &str) -> Vec<Said> {
        let line = Line::new(text, self.setting);
        let listed = (0..line.tokens.len()).filter_map(|at| Some(line.form(at)?.said));
        let mut moves = Vec::from_iter(listed.filter(|said| !said.is_bare()));
        if let Grammar::Inferred(template) = self.grammar {
            moves.extend(
                wording::moves(template, text, self.setting).iter().filter_map(Found::said),
            );
        }
        moves
    }

    /// The pegs that a line may name. A lone "a" is taken for the word.
    pub(super) fn labels_inside(&self, text: &str) -> Vec<Label> {
        let line = Line::new(text, self.setting);
        line.tokens
            .iter()
            .filter(|token| line.word(token) != "a")
            .filter_map(|token| token.label)
            .collect()
    }
}
