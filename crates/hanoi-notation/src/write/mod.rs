//! Writes any slice of a route, in time that depends on the slice alone.

mod boards;
mod lines;
mod tree;

use std::io::{self, Write};
use std::ops::Range;

use hanoi_engine::{Part, Route};

use crate::{Labels, Template};

/// A way to write moves.
#[derive(Clone, Debug, Default)]
pub enum Format {
    /// `A->C`, one a line.
    #[default]
    Arrows,
    /// The count, and then lines like `1 3`.
    Pairs,
    /// `[[disk, from, to], ...]`, with pegs from 0.
    Json,
    /// A picture of every position.
    Boards,
    /// The recursion as an outline. Calls nested this deep are folded into one line.
    Tree(Option<usize>),
    /// Any wording, one move a line.
    Template(Template),
}

/// Which moves of a route to write, and how.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The notation.
    pub format: Format,
    /// How pegs are written, if not in the notation's usual way.
    pub labels: Option<Labels>,
    /// How many moves to leave out at the beginning.
    pub skip: u128,
    /// The most moves to write.
    pub limit: Option<u128>,
}

impl Listing {
    /// Streams the moves, in many small and a few large writes: `out` should be buffered.
    pub fn write(&self, route: &Route, out: &mut impl Write) -> io::Result<()> {
        let total = route.count().moves;
        let end = self.limit.map_or(total, |limit| self.skip.saturating_add(limit).min(total));
        let slice = self.skip.min(total)..end;
        let labels = |usual| self.labels.unwrap_or(usual);
        match &self.format {
            Format::Arrows => {
                lines::write(route, slice, &Template::arrow(), labels(Labels::Letters), out)
            }
            Format::Pairs => {
                writeln!(out, "{}", slice.end - slice.start)?;
                lines::write(route, slice, &Template::pair(), labels(Labels::FromOne), out)
            }
            Format::Json => {
                let labels = labels(Labels::FromZero);
                let second = slice.end.min(slice.start + 1);
                out.write_all(b"[")?;
                lines::write(
                    route,
                    slice.start..second,
                    &Template::triple("", labels),
                    labels,
                    out,
                )?;
                lines::write(
                    route,
                    second..slice.end,
                    &Template::triple(", ", labels),
                    labels,
                    out,
                )?;
                out.write_all(b"]\n")
            }
            Format::Boards if self.skip > total => Ok(()),
            Format::Boards => boards::write(route, slice, out),
            Format::Tree(depth) => tree::write(route, slice, *depth, labels(Labels::Letters), out),
            Format::Template(line) => {
                lines::write(route, slice, line, labels(Labels::Letters), out)
            }
        }
    }
}

/// Those of `parts` that have a move within `slice`, each with the moves that it spans.
fn within<'a>(
    parts: impl IntoIterator<Item = Part<'a>>,
    mut made: u128,
    slice: &Range<u128>,
) -> impl Iterator<Item = (Part<'a>, Range<u128>)> {
    let spans = parts.into_iter().map(move |part| {
        let start = made;
        made += part.moves();
        (part, start..made)
    });
    let spans = spans.take_while(|(_, span)| span.start < slice.end && !slice.is_empty());
    spans.filter(|(_, span)| span.end > slice.start)
}
