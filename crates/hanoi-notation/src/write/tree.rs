//! The recursion as an indented outline.

use std::io::{self, Write};
use std::ops::Range;

use hanoi_engine::{Part, Route, Subgoal};

use super::within;
use crate::Labels;

pub(super) fn write(
    route: &Route,
    slice: Range<u128>,
    depth: Option<usize>,
    labels: Labels,
    out: &mut impl Write,
) -> io::Result<()> {
    Outline { slice: &slice, fold_at: depth, labels, out }.parts(route.outline(), 0, 0)
}

struct Outline<'a, W> {
    slice: &'a Range<u128>,
    fold_at: Option<usize>,
    labels: Labels,
    out: &'a mut W,
}

impl<W: Write> Outline<'_, W> {
    fn parts<'r>(
        &mut self,
        parts: impl IntoIterator<Item = Part<'r>>,
        made: u128,
        depth: usize,
    ) -> io::Result<()> {
        for (part, span) in within(parts, made, self.slice) {
            let Subgoal { smallest, largest, from, to, .. } = part.subgoal();
            let place = |peg: Option<_>, spread: &str| {
                peg.map_or(spread.into(), |peg| self.labels.char(peg).to_string())
            };
            let (from, to) = (place(from, "where they are"), place(to, "their places in the goal"));
            write!(self.out, "{:1$}", "", 2 * depth)?;
            let Part::Call(call) = part else {
                writeln!(self.out, "{}. Move disk {largest} from {from} to {to}", span.end)?;
                continue;
            };
            if smallest == largest {
                write!(self.out, "Take disk {largest}")?
            } else {
                write!(self.out, "Take disks {smallest}-{largest}")?
            }
            writeln!(self.out, " from {from} to {to} ({} moves)", call.moves())?;
            if self.fold_at != Some(depth) {
                self.parts(call.parts(), span.start, depth + 1)?;
            }
        }
        Ok(())
    }
}
