//! The wording of one move.

use std::fmt;
use std::str::FromStr;

use hanoi_engine::Step;
use hanoi_engine::text::quoted;

use crate::Labels;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Step,
    Disk,
    From,
    To,
}

/// A line with `{step}`, `{disk}`, `{from}` and `{to}` in it. `{{` and `}}` stand for braces,
/// as does a brace that is not around a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

/// Why a text is not a [`Template`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// It has this word in braces.
    #[error("there is no {{{0}}}; a template has {{step}}, {{disk}}, {{from}} and {{to}}")]
    UnknownSlot(String),
    /// It is to be read with, but lacks a peg.
    #[error("a template to read with needs {{to}}, and {{from}} or {{disk}}")]
    NoMove,
    /// It is to be read with, but has a line end in it.
    #[error("a template to read with is one line")]
    SeveralLines,
}

fn text(text: &str) -> Piece {
    Piece::Text(text.into())
}

impl Template {
    pub(crate) fn arrow() -> Self {
        Self(vec![Piece::From, text("->"), Piece::To, text("\n")])
    }

    pub(crate) fn pair() -> Self {
        Self(vec![Piece::From, text(" "), Piece::To, text("\n")])
    }

    pub(crate) fn triple(before: &str, labels: Labels) -> Self {
        let quote = if labels == Labels::Letters { "\"" } else { "" };
        let peg = |piece| [text(", "), text(quote), piece, text(quote)];
        let open = [text(before), text("["), Piece::Disk];
        Self([&open[..], &peg(Piece::From), &peg(Piece::To), &[text("]")]].concat())
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// A template to read with, which has to say enough for a move.
    pub fn for_reading(text: &str) -> Result<Self, TemplateError> {
        let template = text.parse::<Self>()?;
        let has = |piece| template.0.contains(&piece);
        if text.trim().contains(['\n', '\r']) {
            return Err(TemplateError::SeveralLines);
        }
        let names_a_move = has(Piece::To) && (has(Piece::From) || has(Piece::Disk));
        if names_a_move { Ok(template) } else { Err(TemplateError::NoMove) }
    }

    /// This template with its two pegs exchanged.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let exchanged = self.0.iter().map(|piece| match piece {
            Piece::From => Piece::To,
            Piece::To => Piece::From,
            other => other.clone(),
        });
        Self(exchanged.collect())
    }

    /// Whether the same move reads differently at different points of a route.
    pub(crate) fn is_numbered(&self) -> bool {
        self.0.contains(&Piece::Step)
    }

    /// The most bytes that a line takes, if it is not numbered.
    pub(crate) fn width(&self) -> usize {
        let width = |piece: &Piece| match piece {
            Piece::Text(text) => text.len(),
            Piece::Disk => 3,
            _ => 1,
        };
        self.0.iter().map(width).sum()
    }

    pub(crate) fn fill(&self, step: Step, number: u128, labels: Labels, line: &mut Vec<u8>) {
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => line.extend_from_slice(text.as_bytes()),
                Piece::Step => line.extend_from_slice(number.to_string().as_bytes()),
                Piece::Disk => line.extend_from_slice(step.disk.to_string().as_bytes()),
                Piece::From => line.push(labels.byte(step.from)),
                Piece::To => line.push(labels.byte(step.to)),
            }
        }
    }
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(mut rest: &str) -> Result<Self, TemplateError> {
        let mut pieces = Vec::new();
        while let Some(brace) = rest.find(['{', '}']) {
            pieces.push(text(&rest[..brace]));
            rest = &rest[brace..];
            let name = rest.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
            let is_word = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let (piece, length) = match name.filter(is_word) {
                Some("step") => (Piece::Step, 6),
                Some("disk") => (Piece::Disk, 6),
                Some("from") => (Piece::From, 6),
                Some("to") => (Piece::To, 4),
                Some(other) => return Err(TemplateError::UnknownSlot(quoted(other))),
                None if rest.starts_with("{{") || rest.starts_with("}}") => (text(&rest[..1]), 2),
                None => (text(&rest[..1]), 1),
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        pieces.push(text(&format!("{rest}\n")));
        pieces.retain(|piece| *piece != text(""));
        pieces.dedup_by(|later, earlier| match (earlier, later) {
            (Piece::Text(earlier), Piece::Text(later)) => {
                earlier.push_str(later);
                true
            }
            _ => false,
        });
        Ok(Self(pieces))
    }
}

/// As it would be typed.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.replace('{', "{{").replace('}', "}}"),
            slot => format!("{{{slot:?}}}").to_lowercase(),
        });
        f.write_str(spelled.collect::<String>().trim_end_matches('\n'))
    }
}
