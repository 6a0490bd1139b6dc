//! Reads the lines of a text in order. What a line is can depend on a table's header or a step's number
//! before it.

use std::rc::Rc;

use super::cache::Cache;
use super::contract::contract_move;
use super::fields::Table;
use super::forms::Rule;
use super::grammar::Line;
use super::item::{Item, Kind, Span};
use super::long_line::{LONGEST_PIECE, Separator};
use super::{Grammar, Mode, Reader, positions, templates};
use crate::read::quote::{Quote, line_end, line_ends};
use crate::read::written::{Number, Stacks};

/// How far a passage has been read.
pub(in crate::read) struct Cursor<'t> {
    passage: Quote<'t>,
    /// How many of its bytes have been read.
    pub(in crate::read) at: usize,
    pub(in crate::read) line: u64,
}

impl<'t> Cursor<'t> {
    pub(in crate::read) fn new(passage: Quote<'t>) -> Self {
        Self { passage, at: 0, line: passage.line }
    }

    pub(in crate::read) fn rest(&self) -> &'t str {
        &self.passage.text[self.at..]
    }
}

pub(in crate::read) struct Parser<'a> {
    pub(super) reader: Reader<'a>,
    table: Option<Table>,
    /// The number of a "Step 3:" that waits for its move.
    step: Option<u64>,
    /// Within a long line, what ends each of its moves.
    pub(super) separator: Option<Separator>,
    cache: Cache,
}

/// What was read at the front of a text.
pub(super) struct Front {
    pub(super) spans: Rc<[Span]>,
    /// How many bytes they take.
    pub(super) length: usize,
}

impl<'a> Parser<'a> {
    pub(in crate::read) fn new(reader: Reader<'a>) -> Self {
        Self { reader, table: None, step: None, separator: None, cache: Cache::default() }
    }

    pub(super) fn read_all<'t>(&mut self, passage: Quote<'t>, items: &mut Vec<Item<'t>>) {
        let mut cursor = Cursor::new(passage);
        while !cursor.rest().is_empty() {
            self.read_next(&mut cursor, items);
        }
    }

    /// Reads the next line, a piece of it if it is long, or several lines that belong together.
    pub(in crate::read) fn read_next<'t>(
        &mut self,
        cursor: &mut Cursor<'t>,
        items: &mut Vec<Item<'t>>,
    ) {
        let text = cursor.rest();
        let (Front { spans, length }, inner_line_ends) = self.parse_front(text);
        for Span { kind, bytes } in spans.iter() {
            let start = cursor.passage.start + cursor.at + bytes.start;
            let quote = Quote { text: &text[bytes.clone()], line: cursor.line, start };
            if let (Kind::Position(stacks, _), Some(last)) = (kind, items.last_mut())
                && join_pegs(last, stacks, quote, cursor.passage, self.reader.setting.pegs)
            {
                continue;
            }
            let item = items.push_mut(Item { kind: kind.clone(), quote });
            number_by_step(&mut item.kind, &mut self.step);
        }
        let end = line_end(&text.as_bytes()[length..]);
        cursor.at += length + end;
        cursor.line += inner_line_ends;
        if end > 0 {
            cursor.line += 1;
        }
    }

    /// Also gives the number of line ends in what it has read.
    #[inline]
    fn parse_front(&mut self, text: &str) -> (Front, u64) {
        if let Some(front) = self.next_of_long_line(text) {
            return (front, 0);
        }
        let head = &text.as_bytes()[..text.len().min(LONGEST_PIECE)];
        let length = match memchr::memchr2(b'\n', b'\r', head) {
            Some(length) => length,
            None if head.len() < text.len() => return (self.piece_of_long_line(text), 0),
            None => head.len(),
        };
        if let Some(front) = self.several_lines(text, &text[..length]) {
            let inner_line_ends = line_ends(&text[..front.length]);
            return (front, inner_line_ends);
        }
        (Front { spans: self.line(&text[..length]), length }, 0)
    }

    #[inline]
    pub(super) fn line(&mut self, line: &str) -> Rc<[Span]> {
        if let Some(spans) = self.cache.recall(line) {
            return spans;
        }
        let spans: Rc<[Span]> = self.parse(line, false).into();
        // A header must take effect each time that it comes.
        if !matches!(spans[..], [Span { kind: Kind::Header, .. }]) {
            self.cache.keep(line, &spans);
        }
        spans
    }

    /// A drawn board, a move in brackets that is spread over lines, or a row with a line end in it.
    #[inline]
    fn several_lines(&mut self, text: &str, first: &str) -> Option<Front> {
        let may_begin_one =
            self.table.is_some() || first.trim_ascii_start().starts_with(['{', '[', '#', '|']);
        if !may_begin_one || matches!(self.reader.grammar, Grammar::Given(_) | Grammar::Contract) {
            return None;
        }
        if let Some((stacks, length)) = self.drawn_position(text, first) {
            let spans = whole(&text[..length], Kind::position(stacks)).into();
            return Some(Front { spans, length });
        }
        let length = self.spread_length(text, first)?;
        let spans = self.line(&text[..length]);
        let moves = spans.iter().filter_map(Span::as_move).count();
        let is_one_item =
            moves == 1 || matches!(spans[..], [Span { kind: Kind::Position(..), .. }]);
        is_one_item.then_some(Front { spans, length })
    }

    fn drawn_position(&self, text: &str, first: &str) -> Option<(Stacks, usize)> {
        if self.table.is_some() {
            return None;
        }
        let head = &text.as_bytes()[..text.len().min(LONGEST_PIECE)];
        match first.trim_ascii().as_bytes() {
            [b'[', .., b']'] if !first.contains('=') => {
                positions::stacked(head, self.reader.setting)
            }
            [b'#', b'#', ..] | [b'[', b'=', ..] | [b'|', ..] => {
                positions::picture(text.as_bytes(), self.reader.setting)
            }
            _ => None,
        }
    }

    /// Up to the bracket or the quotation mark that closes one which the first line leaves open.
    fn spread_length(&self, text: &str, first: &str) -> Option<usize> {
        let head = &text.as_bytes()[..text.len().min(LONGEST_PIECE)];
        let has_open_quote = |text: &[u8]| memchr::memchr_iter(b'"', text).count() % 2 == 1;
        match first.trim_ascii() {
            "{" => Some(first.len() + memchr::memchr2(b'{', b'}', &head[first.len()..])? + 1),
            "[" => Some(first.len() + memchr::memchr3(b'{', b'[', b']', &head[first.len()..])? + 1),
            _ if self.table.is_some() && has_open_quote(first.as_bytes()) => {
                let last = text.floor_char_boundary(LONGEST_PIECE);
                let mut ends = memchr::memchr2_iter(b'\n', b'\r', head).chain([last]);
                ends.find(|&end| !has_open_quote(&head[..end]))
            }
            _ => None,
        }
    }

    /// `is_cut` says that the line goes on after this text.
    pub(super) fn parse(&mut self, text: &str, is_cut: bool) -> Vec<Span> {
        if text.trim().is_empty() {
            return Vec::new();
        }
        if let Some(spans) = self.by_wording(text, is_cut).or_else(|| self.comment_or_fence(text)) {
            return spans;
        }
        match self.table.as_ref().and_then(|table| table.row(text, self.reader.setting)) {
            Some(kinds) => kinds.into_iter().flat_map(|kind| whole(text, kind)).collect(),
            None => self.by_forms(text, is_cut),
        }
    }

    /// By the fixed contract or a template, if either applies.
    fn by_wording(&self, text: &str, is_cut: bool) -> Option<Vec<Span>> {
        let Reader { setting, grammar, mode } = &self.reader;
        let (Grammar::Given(template) | Grammar::Inferred(template)) = grammar else {
            let Grammar::Contract = grammar else { return None };
            return Some(match contract_move(text, setting.names) {
                Some(written) if !is_cut => whole(text, Kind::Move(written)),
                _ => whole(text, Kind::Unread(None)),
            });
        };
        let moves = templates::moves(template, text, *setting);
        let is_whole = matches!(&moves[..], [only] if text[only.bytes.clone()] == *text.trim());
        match (grammar, mode, is_whole) {
            (Grammar::Inferred(_), _, false) => None,
            (_, Mode::Strict, false) => Some(whole(text, Kind::Unread(None))),
            _ => Some(moves),
        }
    }

    fn comment_or_fence(&self, text: &str) -> Option<Vec<Span>> {
        let trimmed = text.trim();
        let is_fence = trimmed.strip_prefix("```").is_some_and(|rest| !rest.contains([' ', '`']));
        let is_comment = trimmed.starts_with('#') || trimmed.starts_with("//");
        match self.reader.mode {
            Mode::Strict if is_fence || is_comment || trimmed.contains(" # ") => {
                Some(whole(text, Kind::Unread(None)))
            }
            Mode::Marked if is_comment && trimmed.contains("...") => Some(whole(text, Kind::Dots)),
            Mode::Marked if is_comment && self.table.is_none() => Some(Vec::new()),
            _ => is_fence.then(Vec::new),
        }
    }

    fn by_forms(&mut self, text: &str, is_cut: bool) -> Vec<Span> {
        let line = Line::new(text, self.reader.setting);
        let spans = line.spans(is_cut);
        // "from,to" has no move in it, but "source,target" looks like one.
        let may_be_header = match &spans[..] {
            [Span { kind: Kind::Move(written), .. }] => {
                written.is_bare() && !written.to.is_number()
            }
            [Span { kind: Kind::Unread(_), .. }] => line.may_be_header(),
            _ => false,
        };
        if may_be_header && let Some(table) = Table::headed_by(text, self.reader.setting) {
            if self.table.as_ref() == Some(&table) {
                return Vec::new();
            }
            self.table = Some(table);
            self.cache.clear();
            return whole(text, Kind::Header);
        }
        if line.whole(Rule::PositionLead, line.beginning()).is_some() { Vec::new() } else { spans }
    }
}

fn whole(text: &str, kind: Kind) -> Vec<Span> {
    vec![Span { kind, bytes: 0..text.len() }]
}

/// A step's number that stands alone goes to the next move.
#[inline]
fn number_by_step(kind: &mut Kind, waiting: &mut Option<u64>) {
    match kind {
        Kind::Step(step) => *waiting = Some(*step),
        Kind::Move(written) => {
            if let Some(step) = waiting.take() {
                *written = written.with_number(Number::Step(step)).unwrap_or(*written);
            }
        }
        _ => {}
    }
}

/// Adds one position to another, if they are only some of the pegs of the same one.
fn join_pegs<'t>(
    earlier: &mut Item<'t>,
    more: &Stacks,
    later: Quote<'t>,
    passage: Quote<'t>,
    pegs: usize,
) -> bool {
    let Kind::Position(so_far, _) = &mut earlier.kind else { return false };
    let is_another = so_far.disks.len() + more.disks.len() > pegs
        || more.labels.iter().any(|label| so_far.labels.contains(label));
    if is_another || earlier.quote.start < passage.start {
        return false;
    }
    let so_far = Rc::make_mut(so_far);
    so_far.labels.extend(&more.labels);
    so_far.disks.extend_from_slice(&more.disks);
    earlier.quote.text =
        &passage.text[earlier.quote.start - passage.start..later.end() - passage.start];
    true
}
