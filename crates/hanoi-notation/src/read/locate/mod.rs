//! Stage 2, Locate: takes the thoughts out of a text, and cuts the rest into parts at its marks.

mod location;
mod markers;
mod tagged;

use std::ops::Range;

pub use location::{AnswerPattern, Location, NoMatch};
use markers::{Marker, find_markers};
pub(super) use markers::{has_a_marker, has_a_marker_other_than_headings};
pub use tagged::NotTagged;

use super::quote::Quote;

/// What says that a part of a text is the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing does.
    #[default]
    None,
    /// A heading such as "Answer:", whose part has no marked end.
    Heading,
    /// `moves = [...]` or `\boxed{...}`.
    Brackets,
    /// `<answer>` tags or the like.
    Tags,
}

impl Mark {
    /// Whether its part has two ends, and so may hold nothing but the answer.
    pub fn is_enclosure(self) -> bool {
        matches!(self, Self::Brackets | Self::Tags)
    }
}

/// Text that is neither part of the list nor skipped, by its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aside {
    /// A sign of where the answer is.
    Mark(Range<usize>),
    /// A model's reasoning.
    Thought(Range<usize>),
}

/// What the markers of a text mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markers {
    /// They show its thoughts and its answer.
    ThoughtsAndAnswers,
    /// They show only its answer, as a program has no thoughts.
    Answers,
    /// The place of the answer is known, so a marker in it is an unread line.
    Unread,
    /// They are not looked for.
    None,
}

/// A text in its parts.
#[derive(Default)]
pub(super) struct Located<'t> {
    pub(super) text: Quote<'t>,
    /// Every enclosure has a part before it and, unless the text ends first, one after it.
    pub(super) parts: Vec<Part<'t>>,
    /// The marker of a thought that the text ends in.
    pub(super) open_thought: Option<Quote<'t>>,
    pub(super) ending: Ending,
    pub(super) filled_lines: u64,
    pub(super) asides: Vec<Aside>,
}

/// The text from one mark to the next.
#[derive(Default)]
pub(super) struct Part<'t> {
    pub(super) mark: Mark,
    /// The marker that began it.
    pub(super) marker: Quote<'t>,
    pub(super) pieces: Vec<Piece<'t>>,
}

#[derive(Clone, Copy)]
pub(super) enum Piece<'t> {
    Text(Quote<'t>),
    /// A marker that counts as an unread line.
    Unread(Quote<'t>),
    /// The end of a thought that was taken out here.
    Thought(Quote<'t>),
}

/// How a text ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    /// The end of its last line that is not blank.
    pub(super) offset: usize,
    pub(super) has_line_end: bool,
}

/// A text is a row of these.
#[derive(Clone, Copy)]
enum Segment<'t> {
    Text(Quote<'t>),
    Marker(Marker, Quote<'t>),
}

impl Located<'_> {
    /// Whether the text ends before its last enclosure does.
    pub(super) fn is_open(&self) -> bool {
        self.parts.last().is_some_and(|last| last.mark.is_enclosure())
    }
}

pub(super) fn locate(text: Quote<'_>, markers: Markers) -> Located<'_> {
    let segments = segments(text, markers);
    let mut located = Located {
        text,
        ending: Ending::of(&segments),
        filled_lines: text.lines().filter(|line| !line.text.trim_ascii().is_empty()).count() as u64,
        ..Located::default()
    };
    if markers == Markers::Unread {
        located.parts = vec![one_part(&segments)];
        return located;
    }
    let reply = without_thoughts(segments, &mut located);
    for segment in &reply {
        if let Segment::Marker(Marker::Opens(_) | Marker::Closes(_) | Marker::Heading, quote) =
            segment
        {
            located.asides.push(Aside::Mark(quote.bytes()));
        }
    }
    located.parts = parts(&reply);
    located
}

/// A model's own tokens are left out.
fn segments(text: Quote<'_>, markers: Markers) -> Vec<Segment<'_>> {
    let found = match markers {
        Markers::None => Vec::new(),
        _ => find_markers(text.text),
    };
    let mut rest = text;
    let mut segments = Vec::new();
    for (marker, bytes) in found {
        if markers == Markers::Answers && marker.is_about_a_thought() {
            continue;
        }
        segments.push(Segment::Text(rest.take(text.start + bytes.start - rest.start)));
        let quote = rest.take(bytes.len());
        if marker != Marker::Token {
            segments.push(Segment::Marker(marker, quote));
        }
    }
    segments.push(Segment::Text(rest));
    segments
}

fn is_blank(segment: &Segment<'_>) -> bool {
    matches!(segment, Segment::Text(quote) if quote.text.trim_ascii().is_empty())
}

impl Ending {
    fn of(segments: &[Segment<'_>]) -> Self {
        match segments.iter().rfind(|segment| !is_blank(segment)) {
            Some(Segment::Text(quote)) => {
                let filled = quote.text.trim_ascii_end().len();
                let has_line_end = quote.text[filled..].contains(['\r', '\n']);
                Self { offset: quote.start + filled, has_line_end }
            }
            Some(Segment::Marker(_, quote)) => Self { offset: quote.end(), has_line_end: true },
            None => Self { offset: 0, has_line_end: true },
        }
    }
}

/// Of each thought that ends, only its last marker stays.
fn without_thoughts<'t>(segments: Vec<Segment<'t>>, located: &mut Located<'t>) -> Vec<Segment<'t>> {
    let mut reply = Vec::new();
    // How much of the reply came before the open thought, and that thought's marker.
    let mut open: Option<(usize, Quote<'t>)> = None;
    for segment in segments {
        match segment {
            Segment::Marker(Marker::ThoughtBegins, quote) => {
                open.get_or_insert((reply.len(), quote));
            }
            Segment::Marker(marker @ (Marker::ThoughtEnds | Marker::ReplyBegins), quote) => {
                let (kept, start) = match open.take() {
                    Some((kept, beginning)) if marker == Marker::ThoughtEnds => {
                        (kept, beginning.start)
                    }
                    _ => (0, 0),
                };
                reply.truncate(kept);
                reply.push(Segment::Marker(Marker::ThoughtEnds, quote));
                if kept == 0 {
                    located.asides.clear();
                }
                located.asides.push(Aside::Thought(start..quote.end()));
            }
            _ => reply.push(segment),
        }
    }
    let Some((kept, beginning)) = open else { return reply };
    // In a thought that never ends, only tags at the very end of the text are an answer.
    let last = reply[kept..].iter().rfind(|segment| !is_blank(segment));
    if matches!(last, Some(Segment::Marker(Marker::Closes(Mark::Tags), _))) {
        return reply.split_off(kept);
    }
    located.open_thought = Some(beginning);
    located.asides.push(Aside::Thought(beginning.start..located.ending.offset));
    reply.truncate(kept);
    reply
}

fn parts<'t>(reply: &[Segment<'t>]) -> Vec<Part<'t>> {
    let mut parts = vec![Part::default()];
    for &segment in reply {
        let current = parts.last_mut().expect("there is a first part");
        let (mark, marker) = match segment {
            Segment::Text(quote) => {
                current.pieces.push(Piece::Text(quote));
                continue;
            }
            Segment::Marker(Marker::ThoughtEnds, quote) => {
                current.pieces.push(Piece::Thought(quote));
                continue;
            }
            // Inside tags, any mark but their own says nothing more.
            Segment::Marker(Marker::Opens(Mark::Brackets) | Marker::Heading, _)
                if current.mark == Mark::Tags =>
            {
                continue;
            }
            Segment::Marker(Marker::Closes(mark), quote) if mark == current.mark => {
                (Mark::None, quote)
            }
            Segment::Marker(Marker::Opens(mark), quote) => (mark, quote),
            Segment::Marker(Marker::Heading, quote) => (Mark::Heading, quote),
            Segment::Marker(..) => continue,
        };
        if current.mark.is_enclosure() && mark != Mark::None {
            parts.push(Part::default());
        }
        parts.push(Part { mark, marker, pieces: Vec::new() });
    }
    parts
}

/// The brackets around a list are no unread line.
fn one_part<'t>(segments: &[Segment<'t>]) -> Part<'t> {
    let piece = |segment: &Segment<'t>| match *segment {
        Segment::Text(quote) => Some(Piece::Text(quote)),
        Segment::Marker(Marker::Opens(Mark::Brackets) | Marker::Closes(Mark::Brackets), _) => None,
        Segment::Marker(_, quote) => Some(Piece::Unread(quote)),
    };
    Part { pieces: segments.iter().filter_map(piece).collect(), ..Part::default() }
}
