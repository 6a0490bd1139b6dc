//! The signs that begin and end a thought or an answer. To add one, add a row to `MARKERS` for each
//! of its ends:
//!
//! ```text
//! (ThoughtBegins, r"<ponder>"),
//! (ThoughtEnds, r"</ponder>"),
//! (Opens(Tags), r"\[\[result\]\]"),
//! (Closes(Tags), r"\[\[/result\]\]"),
//! ```

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::Mark;
use crate::read::Author;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    ThoughtBegins,
    /// If no thought has begun, all that came before was one.
    ThoughtEnds,
    /// All that came before was thought.
    ReplyBegins,
    /// It begins a thought only if a [`ResponseHeading`](Self::ResponseHeading) follows, since a student may
    /// head their own working so.
    ThinkingHeading,
    ResponseHeading,
    Opens(Mark),
    Closes(Mark),
    /// The answer follows, and has no marked end.
    Heading,
    /// A model's own token, which says nothing.
    Token,
    /// Words about a tag, which are text like any other.
    Mention,
}

use Mark::{Brackets, Tags};
use Marker::{
    Closes, Heading, Mention, Opens, ReplyBegins, ResponseHeading, ThinkingHeading, ThoughtBegins,
    ThoughtEnds, Token,
};

pub(super) const END_TOKEN: &str =
    r"<(?:\||｜)[^<>\s]{1,30}(?:\||｜)>|</s>|<eos>|<pad>|<end_of_turn>|<turn\|>";

/// Regular expressions, in which case is ignored, `^` and `$` are the ends of a line, and a class in square
/// brackets may hold only ASCII. Of two that begin at the same place, the earlier row counts.
const MARKERS: &[(Marker, &str)] = &[
    (Mention, r"`</?[a-z]+>`|<answer> and </answer>|<[a-z]+>(</[a-z]+>)? (tags?|block)"),
    (ThoughtBegins, r"<(seed:)?(think|thinking|thought|reasoning|scratchpad)>|\[think\]"),
    (ThoughtEnds, r"</(seed:)?(think|thinking|thought|reasoning|scratchpad)>|\[/think\]"),
    (ThoughtBegins, r"<\|begin_of_thought\|>|◁think▷|<\|channel>thought"),
    (ThoughtEnds, r"<\|end_of_thought\|>|◁/think▷|<channel\|>|^\.\.\.done thinking\."),
    (ThoughtBegins, r"<\|channel\|>(analysis|commentary)|\A(?-i:analysis)"),
    (ReplyBegins, r"<\|channel\|>final|assistantfinal|<\|begin_of_solution\|>"),
    (ThinkingHeading, r"^[#* ]{2,8}(thinking|thoughts?|reasoning)( process)?[*: ]*$"),
    (ResponseHeading, r"^[#* ]{2,8}(final )?(response|reply)[*: ]*$"),
    (Opens(Tags), r"<(answer|final_answer|solution|moves)>|\[answer\]|<\|begin_of_box\|>"),
    (Closes(Tags), r"</(answer|final_answer|solution|moves)>|\[/answer\]|<\|end_of_box\|>"),
    (
        Opens(Tags),
        r"^[-=*#<\[ ]*((begin|start)[ _](of[ _])?(answer|solution|moves)|answer_start)[-=*#>\]: ]*$",
    ),
    (Closes(Tags), r"^[-=*#<\[ ]*(end[ _](of[ _])?(answer|solution|moves)|answer_end)[-=*#>\] ]*$"),
    (Opens(Brackets), r#"["']?([a-z]+_)*moves(["']:|[*` ]*\+?=|\.extend\()\s{0,20}\[|\\boxed\{"#),
    (Heading, r"^[^a-z0-9\r\n]{0,16}((the|my) )?(final )?(answer|solution)[*_ ]*(:|$)"),
    (Heading, r"^[^a-z0-9\r\n]{0,16}final (moves|(move )?(list|sequence)( of moves)?)[*_ ]*(:|$)"),
    (Token, END_TOKEN),
];

static PATTERNS: LazyLock<Regex> = LazyLock::new(|| {
    let syntax = syntax::Config::new().case_insensitive(true).multi_line(true).crlf(true);
    Regex::builder()
        .configure(Regex::config().utf8_empty(false).auto_prefilter(false))
        .syntax(syntax.unicode(false).utf8(false))
        .build_many(&MARKERS.iter().map(|(_, pattern)| pattern).collect::<Vec<_>>())
        .expect("the patterns are sound")
});

impl Marker {
    pub(super) fn is_about_a_thought(self) -> bool {
        matches!(self, ThoughtBegins | ThoughtEnds | ReplyBegins)
    }
}

/// The markers of a text in order, with the bracket that closes each mark in brackets.
pub(super) fn find_markers(text: &str) -> Vec<(Marker, Range<usize>)> {
    let found = PATTERNS
        .find_iter(text)
        .map(|found| (MARKERS[found.pattern().as_usize()].0, found.range()));
    let mut found: Vec<_> = found.collect();
    pair_headings(&mut found);
    found.retain(|(marker, _)| !matches!(marker, Mention | ThinkingHeading | ResponseHeading));
    let mut markers = Vec::new();
    for (index, (marker, bytes)) in found.iter().enumerate() {
        markers.push((*marker, bytes.clone()));
        if *marker == Opens(Brackets) {
            let next = found[index + 1..].iter().find(|(marker, _)| *marker != Token);
            let inside =
                &text.as_bytes()[bytes.end..next.map_or(text.len(), |(_, next)| next.start)];
            if let Some(at) = closing_bracket(inside, text.as_bytes()[bytes.end - 1]) {
                markers.push((Closes(Brackets), bytes.end + at..bytes.end + at + 1));
            }
        }
    }
    markers.sort_by_key(|(_, bytes)| bytes.start);
    // A model's token may have a bracket in it.
    markers.dedup_by(|later, earlier| later.1.start < earlier.1.end);
    markers
}

/// A heading for the thinking and a later one for the response are the two ends of a thought.
fn pair_headings(markers: &mut [(Marker, Range<usize>)]) {
    let mut thinking = None;
    for index in 0..markers.len() {
        if markers[index].0 == ThinkingHeading {
            thinking.get_or_insert(index);
        } else if markers[index].0 == ResponseHeading
            && let Some(beginning) = thinking.take()
        {
            markers[beginning].0 = ThoughtBegins;
            markers[index].0 = ThoughtEnds;
        }
    }
}

/// Brackets in a comment do not count.
fn closing_bracket(text: &[u8], opener: u8) -> Option<usize> {
    let closer = if opener == b'[' { b']' } else { b'}' };
    let mut depth = 0;
    let mut is_in_comment = false;
    for (at, &byte) in text.iter().enumerate() {
        if is_in_comment {
            is_in_comment = !matches!(byte, b'\r' | b'\n');
        } else if byte == b'#' {
            is_in_comment = opener == b'[';
        } else if byte == opener {
            depth += 1;
        } else if byte == closer && depth == 0 {
            return Some(at);
        } else if byte == closer {
            depth -= 1;
        }
    }
    None
}

pub(in crate::read) fn has_a_marker(line: &str) -> bool {
    find_markers(line).iter().any(|(marker, _)| *marker != Token)
}

pub(in crate::read) fn has_a_marker_other_than_headings(text: &str, author: Author<'_>) -> bool {
    let has_thoughts = matches!(author, Author::Anyone);
    find_markers(text).iter().any(|(marker, _)| match marker {
        Opens(_) | Closes(_) => true,
        _ => has_thoughts && marker.is_about_a_thought(),
    })
}
