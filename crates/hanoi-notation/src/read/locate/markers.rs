//! The signs that begin and end a thought or an answer.

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Marker {
    ThoughtBegins,
    /// If no thought has begun, all that came before was one.
    ThoughtEnds,
    /// All that came before was thought.
    ReplyBegins,
    Opens(Enclosure),
    Closes(Enclosure),
    /// The answer follows, and has no marked end.
    Heading,
    /// A model's own token, which says nothing.
    Token,
    /// Words about a tag, which are text like any other.
    Mention,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Enclosure {
    Tags,
    Brackets,
}

use Enclosure::{Brackets, Tags};
use Marker::{Closes, Heading, Mention, Opens, ReplyBegins, ThoughtBegins, ThoughtEnds, Token};

pub(super) const END_TOKEN: &str =
    r"<(?:\||｜)[^<>\s]{1,30}(?:\||｜)>|</s>|<eos>|<pad>|<end_of_turn>|<turn\|>";

/// Case is ignored. Of two that begin at the same place, the earlier row counts.
const MARKERS: &[(Marker, &str)] = &[
    (Mention, r"`</?[a-z]+>`|<answer> and </answer>|<[a-z]+>(</[a-z]+>)? (tags?|block)"),
    (ThoughtBegins, r"<(seed:)?(think|thinking|thought|reasoning|scratchpad)>|\[think\]"),
    (ThoughtEnds, r"</(seed:)?(think|thinking|thought|reasoning|scratchpad)>|\[/think\]"),
    (ThoughtBegins, r"<\|begin_of_thought\|>|◁think▷|<\|channel>thought"),
    (ThoughtEnds, r"<\|end_of_thought\|>|◁/think▷|<channel\|>|^\.\.\.done thinking\."),
    (ThoughtBegins, r"<\|channel\|>(analysis|commentary)|\A(?-i:analysis)"),
    (ReplyBegins, r"<\|channel\|>final|assistantfinal|<\|begin_of_solution\|>"),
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
        .build_many(&Vec::from_iter(MARKERS.iter().map(|(_, pattern)| pattern)))
        .expect("the patterns are sound")
});

/// Finds the markers of a text in order, window by window.
#[derive(Default)]
pub(in crate::read) struct Markers {
    open: Option<Nesting>,
}

/// How far the search for a closing bracket has come.
struct Nesting {
    opener: u8,
    closer: u8,
    depth: usize,
    is_in_comment: bool,
    offset: u64,
}

impl Markers {
    /// The next one at or after `from`, in a window that begins at `offset` of the text.
    pub(in crate::read) fn next(
        &mut self,
        window: &[u8],
        offset: u64,
        mut from: usize,
    ) -> Option<(Marker, Range<usize>)> {
        let found = loop {
            let found = PATTERNS.search(&Input::new(window).range(from..));
            match found.map(|found| (MARKERS[found.pattern().as_usize()].0, found.range())) {
                Some((Mention, bytes)) => from = bytes.end,
                found => break found,
            }
        };
        let end = found.as_ref().map_or(window.len(), |(_, bytes)| bytes.start);
        match self.open.as_mut().and_then(|open| open.closer_in(&window[..end], offset)) {
            Some(at) => Some((Closes(Brackets), at..at + 1)),
            None => found,
        }
    }

    /// Goes past a marker, which ends with the byte `last`, at `offset` of the text.
    pub(in crate::read) fn pass(&mut self, marker: Marker, last: u8, offset: u64) {
        match (marker, &mut self.open) {
            (Opens(Brackets), _) => {
                let closer = if last == b'[' { b']' } else { b'}' };
                self.open =
                    Some(Nesting { opener: last, closer, depth: 0, is_in_comment: false, offset });
            }
            (Token, _) => {}
            _ => self.open = None,
        }
    }
}

impl Nesting {
    fn closer_in(&mut self, window: &[u8], offset: u64) -> Option<usize> {
        for (at, &byte) in window.iter().enumerate().skip((self.offset - offset) as usize) {
            match byte {
                b'\r' | b'\n' => self.is_in_comment = false,
                _ if self.is_in_comment => {}
                b'#' => self.is_in_comment = self.opener == b'[',
                _ if byte == self.opener => self.depth += 1,
                _ if byte == self.closer && self.depth == 0 => return Some(at),
                _ if byte == self.closer => self.depth -= 1,
                _ => {}
            }
            self.offset += 1;
        }
        None
    }
}
