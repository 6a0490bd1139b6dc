//! What stands between the phrases: brackets, comments, headings and loose words.

use super::{Bracket, DEEPEST, Pass, Scanner};
use crate::read::notations::phrases::{self, Lead, Within};
use crate::read::notations::{counts, leads, prose};
use crate::read::segment::Edge;
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{Doubt, Finding, Mark, Mode, Problem, Stated, Wording};

impl Scanner<'_> {
    /// Takes a token that begins no phrase, and returns the index past what it used.
    pub(super) fn token(&mut self, pass: &mut Pass<'_, '_>, at: usize) -> usize {
        let is_named = std::mem::take(&mut self.is_named);
        match pass.tokens[at].kind {
            kind @ (Kind::Newline | Kind::Stop | Kind::Question) => {
                self.flush(pass, at, kind == Kind::Newline);
                self.is_named = is_named;
                pass.loose = at + 1;
                match kind {
                    Kind::Newline => self.begin_line(),
                    Kind::Question => self.lead = Lead::Announcement,
                    _ => self.begin_sentence(),
                }
            }
            Kind::Comment => return self.comment(pass, at),
            Kind::Dots if self.lead == Lead::None || self.is_in_list() => {
                self.flush(pass, at, false);
                pass.add(Finding::Dots, at..at + 1);
                pass.loose = at + 1;
            }
            Kind::Open(bracket) => return self.open(pass, bracket, is_named, at),
            Kind::Close => self.close(pass, at),
            Kind::Comma if self.context().within != Within::Text => {
                self.flush(pass, at, false);
                self.begin_sentence();
                pass.loose = at + 1;
            }
            Kind::Comma if let Some(&Bracket::Row(lead)) = self.brackets.last() => self.lead = lead,
            _ => self.word(pass, at),
        }
        at + 1
    }

    /// Takes a loose word or sign, which may end a heading or the name of a list.
    fn word(&mut self, pass: &mut Pass<'_, '_>, at: usize) {
        let kind = pass.tokens[at].kind;
        let words = pass.loose_words(at);
        let is_key =
            kind == Kind::Equals || kind == Kind::Colon && self.context().within == Within::Object;
        if kind == Kind::Equals && self.is_in_list() && has_word(words, &[Word::Moves]) {
            self.brackets.clear();
        }
        let name = &words[words.len().saturating_sub(2)..];
        self.is_named = is_key && has_word(name, &[Word::Moves, Word::Answer]);
        self.lead = leads::after(self.lead, words, &pass.tokens[at..]);
        let announces = match kinds(&pass.tokens[at..]) {
            [
                Kind::Word(Word::Is),
                Kind::Word(Word::Unknown | Word::Filler | Word::To | Word::Fewest) | Kind::Colon,
            ] => false,
            [Kind::Colon | Kind::Word(Word::Is), _] => true,
            _ => false,
        };
        if announces && let Some(mark) = leads::heading(words) {
            pass.add(Finding::Mark(mark), pass.loose..at + 1);
            pass.loose = at + 1;
        }
    }

    fn close(&mut self, pass: &mut Pass<'_, '_>, at: usize) {
        match self.brackets.last().copied() {
            Some(Bracket::Aside(lead) | Bracket::Row(lead)) if self.after.is_some() => {
                self.lead = lead
            }
            Some(Bracket::Aside(_) | Bracket::Row(_)) | None => {}
            Some(bracket) => {
                self.flush(pass, at, false);
                if bracket == Bracket::Named {
                    pass.add(Finding::Mark(Mark::ListCloses), at..at + 1);
                }
                self.brackets.pop();
                self.begin_sentence();
                pass.loose = at + 1;
                return;
            }
        }
        self.brackets.pop();
    }

    fn open(&mut self, pass: &mut Pass<'_, '_>, sign: u8, is_named: bool, at: usize) -> usize {
        let next = pass.tokens[at + 1..]
            .iter()
            .find(|token| token.kind != Kind::Newline)
            .map_or(Kind::End, |token| token.kind);
        let words = &pass.tokens[pass.loose..at];
        let bracket = match (sign, next) {
            (b'{', _) => Bracket::Object,
            (b'[', _) if is_named && !self.is_in_list() => Bracket::Named,
            (b'[', Kind::Open(_) | Kind::End)
                if self.lead == Lead::Remark
                    || self.lead != Lead::Announcement && has_word(words, &[Word::Topic]) =>
            {
                Bracket::Example
            }
            (b'[', Kind::Open(_) | Kind::End) => Bracket::List,
            (b'[', _)
                if pass.block.edge == Edge::InputEnd
                    && phrases::group(&pass.tokens[at..]).is_none() =>
            {
                Bracket::List
            }
            (b'[', _) => Bracket::Row(self.lead),
            _ => Bracket::Aside(self.lead),
        };
        if let Bracket::Aside(_) | Bracket::Row(_) = bracket {
            if self.brackets.len() < DEEPEST {
                self.brackets.push(bracket);
            }
            return at + 1;
        }
        if bracket == Bracket::Named {
            // The name is no text around the moves, though what stands before it is.
            let name = words
                .iter()
                .rposition(|token| matches!(token.kind, Kind::Word(Word::Moves | Word::Answer)));
            self.flush(pass, pass.loose + name.unwrap_or(0), false);
            pass.add(Finding::Mark(Mark::ListOpens), at..at + 1);
        } else if self.context().within == Within::Text {
            self.flush(pass, at, false);
            if bracket == Bracket::List {
                pass.add(Finding::Mark(Mark::Afresh), at..at + 1);
            }
        }
        if self.brackets.len() >= DEEPEST {
            pass.add(Finding::Refused(Problem::TooDeep), at..at + 1);
            return pass.tokens.len();
        }
        self.brackets.push(bracket);
        self.begin_sentence();
        pass.loose = at + 1;
        at + 1
    }

    fn comment(&mut self, pass: &mut Pass<'_, '_>, at: usize) -> usize {
        self.flush(pass, at, false);
        let rest = &pass.tokens[at + 1..];
        let is_end = |token: &Token<'_>| {
            token.kind == Kind::Newline
                || pass.tokens[at].text == b"/*" && pass.window.text[..token.end()].ends_with(b"*/")
        };
        let length = rest.iter().position(is_end).unwrap_or(rest.len());
        let words = &rest[..length];
        let is_alone = self.after.is_none();
        let finding = match leads::heading(words) {
            Some(mark) if is_alone && !self.is_in_list() => Finding::Mark(mark),
            _ if kind_at(words, 0) == Kind::Dots => Finding::CommentedDots,
            _ if is_alone && self.names_two_pegs(words) => Finding::Doubt(Doubt::Comment, None),
            _ => Finding::Text,
        };
        // A comment beside a move matters to a strict reading alone.
        if is_alone || finding != Finding::Text || self.options.mode == Mode::Strict {
            pass.add(finding, at..at + 1 + length);
        }
        pass.loose = at + 1 + length;
        pass.loose
    }

    /// Reports the words before `at` that are in no phrase.
    pub(super) fn flush(&mut self, pass: &mut Pass<'_, '_>, at: usize, ends_line: bool) {
        let start = std::mem::replace(&mut pass.loose, at).min(at);
        let words = &pass.tokens[start..at];
        if words.iter().all(|token| leads::is_glue(token.kind)) {
            if ends_line
                && pass.found.is_empty()
                && at > 0
                && !self.is_in_list()
                && pass.tokens[at - 1].kind != Kind::Close
            {
                pass.add(Finding::Text, 0..at);
            }
            return;
        }
        let is_line = ends_line && start == 0 && pass.block.begins_line;
        let count = match counts::bare(words) {
            Some(bare) if is_line => Some(bare),
            _ => counts::read(words, self.options.disks),
        };
        let finding = match count {
            Some(count) if self.context().within == Within::Object => {
                Finding::Count(Stated { wording: Wording::Field, ..count })
            }
            Some(count) => Finding::Count(count),
            None if self.after.is_some() || self.is_named => return,
            None if is_line && let Some(mark) = leads::heading(words) => Finding::Mark(mark),
            None if is_line && let Some(stacks) = leads::lettered(words, self.options) => {
                Finding::Drawing(stacks)
            }
            None if leads::undoes_a_move(words) => Finding::Doubt(Doubt::Mention, None),
            None if !self.names_two_pegs(words) || prose::only_says_where(words) => Finding::Text,
            None if self.is_remark() => Finding::Doubt(Doubt::Remark, None),
            None => Finding::Doubt(Doubt::Mention, None),
        };
        pass.add(finding, start..at);
    }
}
