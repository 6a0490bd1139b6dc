//! Writes moves through a template. A recursion makes the same few calls over and over, so
//! the text of each small call is made once and then copied.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use hanoi_engine::{Call, Part, Route};

use super::within;
use crate::{Labels, Template};

/// Large enough that the copying outweighs the walk, and small enough to stay in cache.
const LARGEST_BLOCK: usize = 48 << 10;
const MOST_BLOCKS: usize = 64;

pub(super) fn write(
    route: &Route,
    slice: Range<u128>,
    template: &Template,
    labels: Labels,
    out: &mut impl Write,
) -> io::Result<()> {
    let block_moves = if template.is_numbered() { 0 } else { LARGEST_BLOCK / template.width() };
    let wording = Wording { template, labels };
    let (blocks, line) = Default::default();
    Writer { wording, block_moves: block_moves as u128, blocks, line, out }.parts(
        route.outline(),
        0,
        &slice,
    )
}

struct Wording<'a> {
    template: &'a Template,
    labels: Labels,
}

impl Wording<'_> {
    /// Appends all of a part, which follows `made` moves.
    fn append(&self, part: Part<'_>, mut made: u128, text: &mut Vec<u8>) {
        match part {
            Part::Step(step) => self.template.fill(step, made + 1, self.labels, text),
            Part::Call(call) => call.parts().for_each(|part| {
                self.append(part, made, text);
                made += part.moves();
            }),
        }
    }
}

struct Writer<'a, W> {
    wording: Wording<'a>,
    block_moves: u128,
    /// By the id of the call.
    blocks: HashMap<usize, Vec<u8>>,
    line: Vec<u8>,
    out: &'a mut W,
}

impl<W: Write> Writer<'_, W> {
    fn parts<'r>(
        &mut self,
        parts: impl IntoIterator<Item = Part<'r>>,
        made: u128,
        slice: &Range<u128>,
    ) -> io::Result<()> {
        for (part, span) in within(parts, made, slice) {
            let is_whole = slice.start <= span.start && span.end <= slice.end;
            match part {
                Part::Call(call) if is_whole && call.moves() <= self.block_moves => {
                    self.block(call)?
                }
                Part::Call(call) => self.parts(call.parts(), span.start, slice)?,
                Part::Step(_) => {
                    self.line.clear();
                    self.wording.append(part, span.start, &mut self.line);
                    self.out.write_all(&self.line)?;
                }
            }
        }
        Ok(())
    }

    fn block(&mut self, call: Call<'_>) -> io::Result<()> {
        if self.blocks.len() >= MOST_BLOCKS {
            self.blocks.clear();
        }
        let text = self.blocks.entry(call.id()).or_default();
        if text.is_empty() {
            self.wording.append(Part::Call(call), 0, text);
        }
        self.out.write_all(text)
    }
}
