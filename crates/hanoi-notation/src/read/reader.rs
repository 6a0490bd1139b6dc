//! Decides how each line is read.

use std::borrow::Cow;
use std::io::{self, Read};

use super::data::{self, Data, Role, TooDeep};
use super::memo::Memo;
use super::relay::{Answer, Cue, Relay};
use super::stream::{Ending, Stream};
use super::table::Table;
use super::token::{self, Kind, Token, has_word, span};
use super::words::Word;
use super::{Finding, Found, Listener, Notation, Place, Problem, Stated, Summary, Wording};
use super::{Written, lead_in, pairs, prose, shapes};

/// A later list can replace an earlier one, so a failure does not end the reading. This does.
pub(super) const MOST_IDLE_TEXT: usize = 16 << 20;

/// Reads all of `source`, which is UTF-8, for a puzzle with this many pegs.
pub(crate) fn read(
    source: impl Read,
    pegs: usize,
    is_strict: bool,
    listener: &mut impl Listener,
) -> io::Result<Summary> {
    let (mut stream, mut memo) = (Stream::new(source), Memo::default());
    let mut reader =
        Reader { relay: Relay::new(listener, is_strict), pegs, state: State::default() };
    let (mut progress, mut idle_text) = (0, 0);
    while let Some((length, ending)) = stream.next()? {
        let used = reader.advance(stream.unread(), length, ending, &mut memo).and_then(|used| {
            let earlier = std::mem::replace(&mut progress, reader.relay.listener.progress());
            // Each start begins the count again, so only growth is progress.
            idle_text = if progress > earlier { 0 } else { idle_text + used };
            if idle_text > MOST_IDLE_TEXT { Err(Problem::EndlessText) } else { Ok(used) }
        });
        match used {
            Ok(used) => stream.consume(used),
            Err(problem) => {
                let place = Place { line: reader.relay.number, text: &stream.unread()[..length] };
                reader.relay.listener.problem(problem, place);
                return Ok(reader.relay.finish());
            }
        }
    }
    let Reader { mut relay, state, .. } = reader;
    if state.data.is_open() || state.in_thought {
        relay.break_off(state.data.is_within_a_move());
        relay.close_answer(state.data.has_numbers);
    }
    Ok(relay.finish())
}

#[derive(Default)]
struct State {
    tokens: Vec<Token>,
    found: Vec<Found>,
    data: Data,
    table: Option<Table>,
    /// The line before ended in `moves =`.
    expects_answer: bool,
    in_thought: bool,
    in_comment: bool,
    /// The move, if the last line was that and nothing else.
    lone_move: Option<Written>,
}

struct Reader<'a, L> {
    relay: Relay<'a, L>,
    pegs: usize,
    state: State,
}

impl<L: Listener> Reader<'_, L> {
    /// Reads the piece at the front of `unread`, and any known lines after it. Returns the
    /// bytes used, which are fewer than the piece if its line goes on.
    fn advance(
        &mut self,
        unread: &[u8],
        length: usize,
        ending: Ending,
        memo: &mut Memo,
    ) -> Result<usize, Problem> {
        if memchr::memchr(0, &unread[..length]).is_some() {
            return Err(Problem::Binary);
        }
        let (text, was_plain) = (as_text(&unread[..length]), self.is_plain());
        self.state.lone_move = None;
        self.relay.line.has_text |= !text.trim().is_empty();
        self.relay.line.is_heading |= text.starts_with("##") || text.starts_with("**");
        self.relay.line.is_unterminated = ending == Ending::EndOfInput;
        let mut used = self.outside_thoughts(&text, ending != Ending::More)?;
        if ending != Ending::More {
            self.relay.end_line();
            self.state.in_comment = false;
        }
        if let Ending::Newline(newline) = ending {
            used += newline;
            if let Some(written) = self.state.lone_move.filter(|_| was_plain && self.is_plain()) {
                memo.put(unread, used, written);
                let (bytes, lines) =
                    memo.play(&unread[used..], self.relay.number, self.relay.listener);
                self.relay.pass_lines(lines);
                used += bytes;
            }
        }
        Ok(used)
    }

    /// Whether a line would mean here what it means anywhere.
    fn is_plain(&self) -> bool {
        let (state, relay) = (&self.state, &self.relay);
        let is_apart = state.data.is_open()
            || state.table.is_some()
            || state.in_thought
            || state.expects_answer;
        relay.is_in_list() && !is_apart && !relay.line.has_text
    }

    fn outside_thoughts(&mut self, text: &str, is_whole: bool) -> Result<usize, Problem> {
        let mut used = 0;
        while let Some((at, tag)) = shapes::thought_tag(&text[used..]) {
            if !self.state.in_thought {
                self.segment(&text[used..used + at], true)?;
            }
            self.relay.stray(tag);
            let opens = !tag.starts_with("</");
            // Some models' replies begin within a thought, and only close it.
            if !opens && !self.state.in_thought {
                self.relay.start_over();
                (self.state.data, self.state.table) = Default::default();
            }
            (self.state.in_thought, self.state.in_comment) = (opens, false);
            used += at + tag.len();
        }
        // Short of the end, where a tag or a character may be cut in two.
        let end =
            if is_whole { text.len() } else { text.floor_char_boundary(text.len() - 16).max(used) };
        match self.state.in_thought || self.state.in_comment {
            true => Ok(end),
            false if used > 0 && !is_whole => Ok(used),
            false => Ok(used + self.segment(&text[used..end], is_whole)?),
        }
    }

    /// Reads text that has no thought in it. `is_whole` says that nothing of it is yet to come.
    fn segment(&mut self, text: &str, is_whole: bool) -> Result<usize, Problem> {
        if self.state.in_comment || text.trim().is_empty() {
            return Ok(text.len());
        }
        if is_whole && shapes::is_fence(text) {
            self.relay.stray(text);
            return Ok(text.len());
        }
        if is_whole && !self.state.data.is_open() && self.tabular(text) {
            return Ok(text.len());
        }
        let mut tokens = std::mem::take(&mut self.state.tokens);
        tokens.clear();
        self.state.in_comment = token::scan(text, &mut tokens);
        let mut used = text.len();
        if !is_whole && !self.state.in_comment && !tokens.is_empty() {
            let kept = shapes::cut(&tokens, text);
            used =
                Some(tokens[kept].start).filter(|&start| start > 0).ok_or(Problem::EndlessWord)?;
            tokens.truncate(kept);
        }
        if is_whole && !self.state.data.is_open() {
            self.drop_non_moves(&mut tokens, text);
        }
        self.assignments(&tokens, text).map_err(|TooDeep| Problem::TooDeep)?;
        if used == text.len() && self.state.data.is_open() {
            self.state.data.end_line(&mut self.state.found);
            self.deliver_data(text);
        }
        if self.state.in_comment {
            self.relay.stray(text);
        }
        self.state.data.forget_offsets();
        self.state.tokens = tokens;
        Ok(used)
    }

    /// Takes out source code, and a drawing of the pegs after a move.
    fn drop_non_moves(&mut self, tokens: &mut Vec<Token>, text: &str) {
        let is_code = shapes::is_code(text);
        let kept = if is_code { 0 } else { shapes::stacks_start(tokens) };
        if kept < tokens.len() {
            let mut found = Vec::new();
            if is_code {
                prose::read(tokens, &mut found);
            }
            let has_move = found.iter().any(|found| matches!(found.finding, Finding::Move(_)));
            let finding = if has_move { Finding::Doubt } else { Finding::Text };
            self.relay.deliver(finding, text, Notation::Sentences);
            tokens.truncate(kept);
        }
    }

    /// Whether the line is a table's header or one of its rows.
    fn tabular(&mut self, text: &str) -> bool {
        if let Some(findings) = self.state.table.as_mut().and_then(|table| table.row(text)) {
            let found = findings.into_iter().map(|finding| Found { finding, span: 0..text.len() });
            self.state.found.extend(found);
            self.deliver(text, Notation::Table);
            return true;
        }
        let Some(table) = Table::headed_by(text).filter(|_| !shapes::is_code(text)) else {
            return false;
        };
        (self.state.table, self.relay.line.is_used) = (Some(table), true);
        true
    }

    /// Reads a line in stretches that each `moves = [` begins, whatever was open before it.
    fn assignments(&mut self, mut tokens: &[Token], text: &str) -> Result<(), TooDeep> {
        loop {
            if std::mem::take(&mut self.state.expects_answer) && shapes::opens_list(tokens) {
                self.relay.open_answer();
                (self.state.data, self.state.table) = Default::default();
            }
            let Some(at) = shapes::assignment(tokens) else { return self.stretch(tokens, text) };
            self.stretch(&tokens[..at], text)?;
            (tokens, self.state.expects_answer) = (&tokens[at + 2..], true);
            if tokens.is_empty() {
                return Ok(());
            }
        }
    }

    /// Reads prose and brackets by turns.
    fn stretch(&mut self, mut tokens: &[Token], text: &str) -> Result<(), TooDeep> {
        let whole = tokens.len();
        while !tokens.is_empty() {
            let mut role = Role::Moves;
            if !self.state.data.is_open() && !matches!(self.relay.answer, Answer::Opening { .. }) {
                tokens = lead_in::without_numbering(tokens);
                let mut starts = (0..tokens.len()).filter(|_| self.relay.answer != Answer::Closed);
                let bracket =
                    starts.find_map(|at| Some((at, shapes::bracket_role(tokens, at, self.pegs)?)));
                let Some((at, held)) = bracket else {
                    self.prose(tokens, text, tokens.len() < whole);
                    return Ok(());
                };
                let label = &tokens[..at];
                let is_name = at <= 3 && label.last().is_some_and(|last| last.kind == Kind::Equals);
                if !is_name || has_word(label, &[Word::Unknown]) {
                    self.prose(label, text, true);
                }
                (tokens, role) = (&tokens[at..], held);
                if let Some((stacks, rest)) = data::board(tokens, self.pegs) {
                    // With no name, it is a claim only where it stands alone or beside a move.
                    let is_unnamed_claim =
                        role == Role::Moves && (at == 0 || self.relay.line.is_used);
                    let finding = if role == Role::Board || is_unnamed_claim {
                        Finding::State(stacks)
                    } else {
                        Finding::Text
                    };
                    let written = span(&tokens[..tokens.len() - rest.len()]);
                    self.relay.deliver(finding, &text[written], Notation::Lists);
                    tokens = rest;
                    continue;
                }
            }
            self.relay.line.is_used |= role != Role::Ignored;
            tokens = self.state.data.feed(tokens, role, &mut self.state.found)?;
            self.deliver_data(text);
            if !self.state.data.is_open() {
                self.relay.close_answer(self.state.data.has_numbers);
            }
        }
        Ok(())
    }

    /// `is_part` says that more stands on the line, so that a number is not alone on it.
    fn prose(&mut self, tokens: &[Token], text: &str, is_part: bool) {
        let (state, relay) = (&mut self.state, &mut self.relay);
        let mut atoms = tokens.iter().map(|token| token.kind).filter(|kind| kind.is_atom());
        let (first, second) = (atoms.next(), atoms.next());
        let has = |kind| tokens.iter().any(|token| token.kind == kind);
        let is_bare = pairs::is_bare(tokens);
        let is_plain = is_bare && !has(Kind::Arrow);
        let is_alone = is_plain && !is_part && second.is_none() && !has(Kind::Odd);
        let is_heading = !relay.has_moves && first == Some(Kind::Letter(b'A'));
        let mut notation = Notation::Pairs;
        let finding = match first {
            None if is_bare => {
                relay.line.cue = if text.contains("---") { Cue::Rule } else { relay.line.cue };
                relay.line.is_used |= state.table.is_some();
                (!is_part && state.table.is_none()).then_some(Finding::Text)
            }
            Some(Kind::Number(_)) if is_alone && relay.previous_cue == Cue::Prompt => {
                Some(Finding::Text)
            }
            Some(Kind::Number(moves)) if is_alone => {
                Some(Finding::Count(Stated::new(moves, Wording::Bare)))
            }
            Some(Kind::Word(_)) if is_alone && !relay.has_moves => Some(Finding::Text),
            _ if (relay.previous_cue == Cue::Rule || is_heading)
                && shapes::names_the_pegs(tokens, self.pegs) =>
            {
                Some(Finding::Text)
            }
            _ if is_plain && !relay.has_moves && shapes::is_title(tokens) => Some(Finding::Text),
            _ => {
                notation = prose::read(tokens, &mut state.found);
                let is_question = (text.trim_end().ends_with([':', '?', '>'])
                    || first.is_none() && has_word(tokens, &[Word::Enter]))
                    && !has_word(tokens, &[Word::Moves, Word::Answer]);
                if is_question && has_word(tokens, &[Word::Many, Word::Enter]) {
                    relay.line.cue = Cue::Prompt;
                }
                None
            }
        };
        state.found.extend(finding.map(|finding| Found { finding, span: span(tokens) }));
        if let [Found { finding: Finding::Move(written @ Written { disk: None, .. }), span }] =
            &state.found[..]
            && text[span.clone()] == *text.trim()
        {
            state.lone_move = Some(*written);
        }
        self.deliver(text, notation);
    }

    fn deliver_data(&mut self, text: &str) {
        self.deliver(text, self.state.data.notation.unwrap_or(Notation::Lists));
    }

    fn deliver(&mut self, text: &str, notation: Notation) {
        for Found { finding, span } in self.state.found.drain(..) {
            let (written, rest) = (text.get(span.clone()).unwrap_or(text), text.get(span.end..));
            let is_half = match finding {
                Finding::Problem(problem) => {
                    problem == Problem::MissingPeg || self.state.data.is_open()
                }
                _ => false,
            };
            // Only what runs up to the very end of the text can have been cut off by it.
            let is_open_ended = || {
                rest.is_some_and(|rest| rest.trim().is_empty())
                    && !written.ends_with([']', '}', ')'])
            };
            if is_half && self.relay.line.is_unterminated && self.relay.has_moves && is_open_ended()
            {
                self.relay.line.is_used = true;
                self.relay.break_off(true);
            } else {
                self.relay.deliver(finding, written, notation);
            }
        }
    }
}

/// Each bad byte becomes a `?`, which keeps all offsets.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        let mend = |chunk: std::str::Utf8Chunk<'_>| {
            chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())
        };
        String::from_iter(bytes.utf8_chunks().map(mend)).into()
    })
}
