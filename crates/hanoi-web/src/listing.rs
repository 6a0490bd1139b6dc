//! The part of an answer's text that is shown, with what each piece of it was taken for.

use hanoi_judge::{ExplainedLine, Piece, ReadAs, Report};
use serde::Serialize;

/// How much is shown on either side of a marked move.
const LINES_AROUND: u64 = 150;
const SPANS_AROUND: usize = 40;
const CHARACTERS_AROUND: usize = 300;

/// In the order in which each overrules the one before, as what a whole line is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Role {
    Skipped,
    /// A position, a count, or a move that is said twice or comes after the fault.
    Read,
    Played,
    Wasted,
    Fault,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Span {
    role: Role,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListedLine {
    number: u64,
    role: Role,
    spans: Vec<Span>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListedText {
    lines: Vec<ListedLine>,
    /// How many lines the text has.
    total: usize,
}

impl ListedText {
    pub(crate) fn explained(lines: &[ExplainedLine], report: &Report) -> Self {
        let shown = lines.iter().filter(|line| is_shown(line.line, report));
        let line = |line: &ExplainedLine| ListedLine::of(line.line, spans(&line.pieces, report));
        Self { lines: shown.map(line).collect(), total: lines.len() }
    }

    /// For a text that is too long to explain, in which only whole lines are marked.
    pub(crate) fn plain(text: &str, report: &Report) -> Self {
        let line = |(number, text): (u64, &str)| {
            let role = match marked_lines(report) {
                [_, fault] if fault == Some(number) => Role::Fault,
                [wasted, _] if wasted == Some(number) => Role::Wasted,
                _ => Role::Read,
            };
            ListedLine::of(number, vec![Span { role, text: text.into() }])
        };
        let shown = (1..).zip(text.lines()).filter(|(number, _)| is_shown(*number, report));
        Self { lines: shown.map(line).collect(), total: text.lines().count() }
    }
}

/// The lines of the first move off the shortest way, and of the fault.
fn marked_lines(report: &Report) -> [Option<u64>; 2] {
    [
        report.departure.as_ref().and_then(|departure| departure.line),
        report.error.as_ref().and_then(|fault| fault.line),
    ]
}

fn is_shown(line: u64, report: &Report) -> bool {
    let is_near = |centre: u64| centre.abs_diff(line) <= LINES_AROUND;
    match marked_lines(report) {
        [None, None] => is_near(report.read.lines.map_or(1, |[first, _]| first)),
        marked => marked.into_iter().flatten().any(is_near),
    }
}

fn role(piece: &Piece, report: &Report) -> Role {
    if piece.is_fault {
        return Role::Fault;
    }
    match piece.read_as {
        ReadAs::Move { number, .. } if Some(number) == report.first_wasted => Role::Wasted,
        ReadAs::Move { number, .. } if number <= report.moves => Role::Played,
        ReadAs::Skipped | ReadAs::Thought | ReadAs::Mark => Role::Skipped,
        _ => Role::Read,
    }
}

/// Joins the pieces that have one role, with the commas and spaces between them.
fn spans(pieces: &[Piece], report: &Report) -> Vec<Span> {
    let mut spans = Vec::<Span>::new();
    for piece in pieces {
        let role = role(piece, report);
        let is_filler = role == Role::Skipped && !piece.text.contains(char::is_alphanumeric);
        match spans.last_mut() {
            Some(last) if last.role == role || (is_filler && last.role < Role::Wasted) => {
                last.text.push_str(&piece.text);
            }
            _ => spans.push(Span { role, text: piece.text.clone() }),
        }
    }
    spans
}

impl ListedLine {
    /// A long line keeps its beginning, and what stands around its marked moves.
    fn of(number: u64, all: Vec<Span>) -> Self {
        let role = all.iter().map(|span| span.role).max().unwrap_or(Role::Skipped);
        let mut centres = vec![0];
        centres.extend((0..all.len()).filter(|&index| all[index].role >= Role::Wasted));
        let is_kept =
            |index: usize| centres.iter().any(|centre| centre.abs_diff(index) <= SPANS_AROUND);
        let mut spans = Vec::new();
        for (index, span) in all.into_iter().enumerate() {
            if is_kept(index) {
                spans.push(Span { role: span.role, text: with_middle_cut(span.text) });
            } else if is_kept(index - 1) {
                spans.push(Span { role: Role::Skipped, text: " … ".into() });
            }
        }
        Self { number, role, spans }
    }
}

fn with_middle_cut(text: String) -> String {
    let head = text.char_indices().nth(CHARACTERS_AROUND);
    match (head, text.char_indices().nth_back(CHARACTERS_AROUND)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{} … {}", &text[..head], &text[tail..])
        }
        _ => text,
    }
}
