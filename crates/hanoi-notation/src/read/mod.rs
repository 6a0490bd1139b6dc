//! Finds the answer in any text, by the rules that `docs/verifying.md` lists.
//!
//! Text flows one way. [`segment`] cuts it into blocks, [`notations`] matches what each block
//! says, [`select`] chooses the answer, and [`resolve`] gives its names their meaning. Only the
//! [`Candidate`] that the caller supplies knows the board.

mod finding;
mod notations;
mod repeats;
mod resolve;
mod segment;
mod select;
mod source;
mod token;
mod words;

use std::io::{self, Read};

pub use finding::Notation;
pub(crate) use finding::*;
use notations::Matcher;
use repeats::Repeats;
pub(crate) use resolve::{DiskNaming, Naming, Unsettled, namings};
use segment::Segmenter;
use select::Selector;
pub(crate) use select::{Answer, Candidate, Ending, Outline, PassedOver};
use source::Source;
pub(crate) use source::count_line_ends;

use crate::PegNames;

/// Reading stops after this much text with no move that could change the verdict.
const MOST_IDLE_TEXT: u64 = 16 << 20;

/// What the reader is told about a text.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub(crate) pegs: usize,
    pub(crate) disks: usize,
    pub(crate) names: Option<&'a PegNames>,
    pub(crate) strict: bool,
    /// The line on which the text begins, if it was cut out of a longer one as its answer.
    pub(crate) marked_at: Option<u64>,
}

pub(crate) fn read<C: Candidate>(
    text: impl Read,
    options: Options<'_>,
    blank: C,
) -> io::Result<Answer<C>> {
    run(text, options, blank, Some(Repeats::default()))
}

fn run<C: Candidate>(
    text: impl Read,
    options: Options<'_>,
    blank: C,
    mut repeats: Option<Repeats>,
) -> io::Result<Answer<C>> {
    let mut source = Source::new(text, options.marked_at.unwrap_or(1));
    let mut segmenter = Segmenter::new(options.names);
    let mut matcher = Matcher::new(options);
    let mut selector = Selector::new(blank, options);
    let mut found = Vec::new();
    let (mut progress, mut idle_since) = (0, 0);
    while source.fill()? {
        let window = source.window();
        let mut used = Extent::default();
        if let Some(repeats) = &repeats {
            used = repeats.play(window, &mut selector);
        }
        if used.bytes == 0 {
            let block = segmenter.next(window, matcher.is_in_list());
            used = matcher.read(&block, window, &mut found);
            segmenter.passed(&block, used.bytes);
            if let Some(repeats) = &mut repeats {
                repeats.learn(window.text, used.bytes, &found, matcher.setting());
            }
            for Found { finding, span, line } in found.drain(..) {
                selector
                    .take(finding, Place { line: window.line + line, text: &window.text[span] });
            }
        }
        source.consume(used);
        if progress != selector.progress() {
            progress = selector.progress();
            idle_since = source.offset();
        } else if source.offset() - idle_since > MOST_IDLE_TEXT {
            let place = Place { line: source.window().line, text: b"" };
            selector.take(Finding::Refused(Problem::EndlessText), place);
        }
        if selector.has_given_up() {
            break;
        }
    }
    Ok(selector.finish(source.is_terminated()))
}

#[cfg(test)]
mod tests;
