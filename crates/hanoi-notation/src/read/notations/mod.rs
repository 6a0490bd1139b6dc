//! Matches what a block says, with no regard to what is legal or what counts.
//!
//! Three notations take a whole line, and depend on the lines before it: [`pictures`], [`table`]
//! and [`shape`]. All others are phrases, which [`scanner`] finds with the table in [`phrases`].

mod brackets;
mod counts;
mod leads;
mod pairs;
mod phrases;
mod pictures;
mod positions;
mod prose;
mod scanner;
mod sentences;
mod shape;
mod table;

use pictures::Picture;
pub(super) use scanner::DEEPEST;
use scanner::{Scanner, Sureness};
use shape::Shape;
use table::Table;

use super::segment::{Block, Class, Edge};
use super::source::{Window, count_line_ends, split_line};
use super::token::Kind;
use super::{Doubt, Extent, Finding, Found, Mark, Options, Problem};

/// All that the meaning of a move's text depends on, beside that text.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surroundings {
    depth: usize,
    changes: u64,
}

pub(super) struct Matcher<'a> {
    options: Options<'a>,
    scanner: Scanner<'a>,
    picture: Picture,
    table: Option<Table>,
    shape: Option<Shape>,
    /// Lines before this one have been searched for a shape.
    surveyed: u64,
    /// How often the table or the shape has changed.
    changes: u64,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(options: Options<'a>) -> Self {
        Self {
            options,
            scanner: Scanner::new(options),
            picture: Picture::default(),
            table: None,
            shape: None,
            surveyed: 0,
            changes: 0,
        }
    }

    pub(super) fn is_in_list(&self) -> bool {
        self.scanner.is_in_list()
    }

    /// `None` where the words before a move may still change what it means.
    pub(super) fn surroundings(&self) -> Option<Surroundings> {
        Some(Surroundings { depth: self.scanner.settled_depth()?, changes: self.changes })
    }

    pub(super) fn read(
        &mut self,
        block: &Block<'_>,
        window: Window<'_>,
        found: &mut Vec<Found>,
    ) -> Extent {
        let whole = |finding| Found { finding, span: block.start..block.end, line: 0 };
        let mut bytes = block.end;
        match (block.class, block.tokens.first().map(|token| token.kind)) {
            (_, Some(Kind::Refused(problem))) => found.push(whole(Finding::Refused(problem))),
            (Class::Mark(mark), _) => {
                *self = Self { changes: self.changes + 1, ..Self::new(self.options) };
                found.push(whole(Finding::Mark(mark)));
            }
            _ if window.text[block.start..block.end].trim_ascii().is_empty() => {}
            (Class::Fence, _) => {
                found.extend(self.scanner.leave_brackets().map(whole));
                found.push(whole(Finding::Fence));
            }
            (Class::Code, _) if self.scanner.names_two_pegs(&block.tokens) => {
                found.push(whole(Finding::Doubt(Doubt::Remark, None)));
            }
            (Class::Code | Class::Skipped, _) => found.push(whole(Finding::Text)),
            _ => {
                let line = block.begins_line.then(|| self.whole_line(block, window, found));
                bytes = line.flatten().unwrap_or_else(|| self.phrases(block, window, found));
            }
        }
        if block.edge == Edge::InputEnd && self.is_in_list() {
            found.push(Found { finding: Finding::Unclosed, span: bytes..bytes, line: 0 });
        }
        let mut counted = 0;
        let mut line_ends = 0;
        for found in found {
            line_ends += count_line_ends(&window.text[counted..found.span.start.max(counted)]);
            counted = found.span.start.max(counted);
            found.line = line_ends;
        }
        Extent { bytes, line_ends: line_ends + count_line_ends(&window.text[counted..bytes]) }
    }

    /// Where the line ends, if one of the notations of whole lines takes it.
    fn whole_line(
        &mut self,
        block: &Block<'_>,
        window: Window<'_>,
        found: &mut Vec<Found>,
    ) -> Option<usize> {
        let end = if block.edge == Edge::Tag { block.end } else { window.text.len() };
        let text = &window.text[block.start..end];
        let line = split_line(&text[..text.len().min(block.end - block.start)]).0;
        let (findings, length) = if let Some(finding) = self.picture.read(line, self.options.pegs) {
            (vec![finding], line.len())
        } else if let Some(row) = self.table_line(block, text, line) {
            row
        } else {
            let shape = self.shape.as_mut().filter(|shape| shape.has_begun())?;
            (vec![Finding::Move(shape.fit(&block.tokens)?)], line.len())
        };
        let span = block.start..block.start + length;
        let is_cut = window.is_last && span.end == window.text.len();
        for finding in findings {
            self.scanner.follows_line(&finding);
            let is_cut = is_cut && matches!(finding, Finding::Doubt(Doubt::Damaged(_), _));
            found.push(Found {
                finding: if is_cut { Finding::Cut } else { finding },
                span: span.clone(),
                line: 0,
            });
        }
        Some(span.end)
    }

    /// What a line says if it is a row of the table, or the header of a new one, and its length.
    fn table_line(
        &mut self,
        block: &Block<'_>,
        text: &[u8],
        line: &[u8],
    ) -> Option<(Vec<Finding>, usize)> {
        let header = match block.edge {
            Edge::More => None,
            _ => Table::under(line, &block.tokens, self.options),
        };
        let Some(header) = header else { return self.table.as_mut()?.row(text, self.options) };
        self.table = Some(header);
        self.changes += 1;
        Some((vec![Finding::Mark(Mark::Afresh)], line.len()))
    }

    fn phrases(&mut self, block: &Block<'_>, window: Window<'_>, found: &mut Vec<Found>) -> usize {
        let (end, sureness) = self.scanner.scan(block, window, found);
        let is_line =
            block.begins_line && block.edge != Edge::More && block.class != Class::Comment;
        let is_remark =
            found.iter().any(|found| matches!(found.finding, Finding::Doubt(Doubt::Remark, _)));
        if sureness == Sureness::Sure || is_remark || !is_line {
            return end;
        }
        if !self.shape.as_ref().is_some_and(Shape::has_begun)
            && window.line >= self.surveyed
            && shape::may_fit(&block.tokens)
        {
            self.shape = Shape::survey(
                self.options.sample.unwrap_or(&window.text[block.start..]),
                self.options,
            );
            self.surveyed = window.line + shape::SURVEYED_LINES / 2;
        }
        let Some(shape) = &mut self.shape else { return end };
        let has_move = found.iter().any(|found| matches!(found.finding, Finding::Move(_)));
        let finding = match shape.fit(&block.tokens) {
            Some(said) => {
                self.changes += 1;
                Finding::Move(said)
            }
            None if has_move && !shape.has_begun() && sureness == Sureness::Labelled => {
                Finding::Doubt(Doubt::Mention, None)
            }
            None if has_move || !shape.nearly_fits(&block.tokens) => return end,
            None if window.is_last && end == window.text.len() => Finding::Cut,
            None => Finding::damaged(Problem::NotAMove),
        };
        self.scanner.follows_line(&finding);
        *found = vec![Found { finding, span: block.start..end, line: 0 }];
        end
    }
}
