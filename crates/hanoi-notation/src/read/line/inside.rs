//! What an unread line may hold all the same: a move after a prompt, a move in prose, or a peg.

use super::grammar::Line;
use super::item::{Item, Kind, Span};
use super::parser::Parser;
use super::{Grammar, Reader, templates, token};
use crate::PegNames;
use crate::read::quote::Quote;
use crate::read::written::{Label, WrittenMove};

impl Reader<'_> {
    /// The move that ends a line, if it is written just as the move on the `next` line is. Both
    /// may be rows under a `header`.
    pub(in crate::read) fn after_prompt<'t>(
        &self,
        header: Option<Quote<'t>>,
        line: Quote<'t>,
        next: &str,
        like: &WrittenMove,
    ) -> Option<Item<'t>> {
        let own = Line::new(line.text, self.setting).tokens;
        let first = own.len().checked_sub(Line::new(next, self.setting).tokens.len())?;
        if first == 0 || !line.text[..own.get(first)?.start].contains(char::is_alphabetic) {
            return None;
        }
        let mut parser = Parser::new(self.clone());
        if let Some(header) = header {
            parser.parse(header.text, false);
        }
        // Quotes and stars before the first token may be part of a template.
        let starts = (own[first - 1].end..=own[first].start).rev();
        starts.filter(|&start| line.text.is_char_boundary(start)).find_map(|start| {
            let [Span { kind: Kind::Move(written), bytes }] =
                &parser.parse(&line.text[start..], false)[..]
            else {
                return None;
            };
            let is_alike = written.form == like.form
                && written.number.is_some() == like.number.is_some()
                && written.to.goes_with(like.to);
            let quote = line.part(start + bytes.start..start + bytes.end);
            is_alike.then_some(Item { kind: Kind::Move(*written), quote })
        })
    }

    /// The move that a line ends with, but for its last signs.
    pub(in crate::read) fn move_at_the_end(&self, text: &str) -> Option<WrittenMove> {
        let line = Line::new(text, self.setting);
        let mut moves = (0..line.tokens.len()).filter_map(|at| line.form(at));
        moves
            .find(|read| !read.written.is_bare() && line.is_over(read.end, ".!)"))
            .map(|read| read.written)
    }

    /// The moves that stand somewhere inside a line.
    pub(in crate::read) fn moves_inside(&self, text: &str) -> Vec<WrittenMove> {
        let line = Line::new(text, self.setting);
        let listed = (0..line.tokens.len()).filter_map(|at| Some(line.form(at)?.written));
        let mut moves: Vec<WrittenMove> = listed.filter(|written| !written.is_bare()).collect();
        if let Grammar::Inferred(template) = &self.grammar {
            moves.extend(
                templates::moves(template, text, self.setting).iter().filter_map(Span::as_move),
            );
        }
        moves
    }
}

/// The pegs that a line may name. A lone "a" is taken for the word.
pub fn pegs_named(text: &str, names: Option<&PegNames>) -> Vec<Label> {
    let tokens = token::tokens(text, names);
    tokens
        .iter()
        .filter(|token| &text[token.start..token.end] != "a")
        .filter_map(|token| token.label)
        .collect()
}
