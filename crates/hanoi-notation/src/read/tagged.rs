//! The fixed contract for benchmarks: the last `<answer>` block outside a thought, with one move
//! on each line. It shares no rule with the other notations, so a change to them cannot move it.

use std::ops::Range;

use super::source::{Window, line_end, split_line};
use super::{
    DiskName, Extent, Finding, Form, Found, Label, Mark, Options, Problem, Said, Tone, Written,
    token,
};

const OPENING: &[u8] = b"<answer>";
const CLOSING: &[u8] = b"</answer>";

/// Where the answer of a text is.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Tags {
    /// The inside of the last block that is closed.
    pub(crate) answer: Option<Range<usize>>,
    /// Whether the text ends in a thought or a block that would have held the answer.
    pub(crate) is_cut_off: bool,
}

pub(crate) fn find(text: &[u8]) -> Tags {
    let mut answer = None;
    let mut opened_at = None;
    // While a thought is open: the answer from before it.
    let mut before_thought = None;
    for at in memchr::memchr_iter(b'<', text) {
        let rest = &text[at..];
        if rest.starts_with(OPENING) {
            opened_at = Some(at + OPENING.len());
        } else if rest.starts_with(CLOSING) {
            answer = opened_at.take().map(|start| start..at).or(answer);
        } else {
            match token::mark_at(rest) {
                Some(Mark::ThoughtBegins) if before_thought.is_none() => {
                    before_thought = Some(answer.take());
                }
                // With no beginning, the thought is all that came before.
                Some(Mark::ThoughtEnds | Mark::Final) => {
                    answer = before_thought.take().flatten();
                    opened_at = None;
                }
                _ => {}
            }
        }
    }
    match (before_thought, opened_at) {
        (Some(answer), _) => Tags { is_cut_off: answer.is_none(), answer },
        (None, Some(start)) => {
            // After an answer, "it is in the <answer> tags" only speaks of a block.
            let is_spoken_of =
                matches!(text[start..], [b' ', b'a'..=b'z', ..] | [b'`' | b'.' | b'"', ..]);
            Tags { is_cut_off: answer.is_none() || !is_spoken_of, answer }
        }
        (None, None) => Tags { answer, is_cut_off: false },
    }
}

/// Reads the line at the front of the window, with its line end.
pub(super) fn read_line(
    window: Window<'_>,
    options: Options<'_>,
    found: &mut Vec<Found>,
) -> Extent {
    let line = split_line(window.text).0;
    let text = line.trim_ascii();
    if !text.is_empty() {
        let start = line.len() - line.trim_ascii_start().len();
        let finding = match str::from_utf8(text).ok().and_then(|text| one_move(text, options)) {
            Some((written, form)) => {
                Finding::Move(Said { written, form, tone: Tone::Plain, step: None })
            }
            None => Finding::damaged(Problem::NotTagged),
        };
        found.push(Found { finding, span: start..start + text.len(), line: 0 });
    }
    match line_end(&window.text[line.len()..]) {
        0 => Extent { bytes: line.len(), line_ends: 0 },
        end => Extent { bytes: line.len() + end, line_ends: 1 },
    }
}

/// `Move disk 1 from A to C`, `A->C`, `A C` or `AC`, in either case.
fn one_move(line: &str, options: Options<'_>) -> Option<(Written, Form)> {
    let peg = |name: &str| {
        let is_label = name.len() == 1 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_given = options.names.and_then(|names| names.word_at(name.as_bytes()));
        (is_label || is_given == Some(name.len())).then(|| Label::of(name))
    };
    let pair = |from, to| Some(Written { disk: None, from: peg(from)?, to: peg(to)? });
    let is = |word: &str, expected| word.eq_ignore_ascii_case(expected);
    let mut words = arrayvec::ArrayVec::<&str, 7>::new();
    for word in line.strip_suffix('.').unwrap_or(line).split_ascii_whitespace() {
        if !is(word, "peg") {
            words.try_push(word).ok()?;
        }
    }
    match words[..] {
        [verb, noun, disk, leaves, from, reaches, to]
            if is(verb, "move") && is(noun, "disk") && is(leaves, "from") && is(reaches, "to") =>
        {
            let disk = Some(DiskName::Number(disk.parse().ok()?));
            Some((Written { disk, ..pair(from, to)? }, Form::SENTENCE))
        }
        [from, "->", to] => Some((pair(from, to)?, Form::Linked)),
        [from, to] => Some((pair(from, to)?, Form::Bare)),
        [word] => match word.split_once("->") {
            Some((from, to)) => Some((pair(from, to)?, Form::Linked)),
            None => {
                let (from, to) = word.split_at_checked(1)?;
                Some((pair(from, to)?, Form::Bare))
            }
        },
        _ => None,
    }
}
