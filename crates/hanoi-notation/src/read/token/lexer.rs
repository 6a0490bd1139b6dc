//! Cuts text into tokens, dropping spaces, quotation marks and what only dresses it.

use super::lexemes::{Lexeme, angle, beyond_ascii, link, number, run, sign, tag, wide_sign, word};
use super::{Kind, LONGEST_WORD, Token};
use crate::PegNames;
use crate::read::words::{self, Name, Word, is_among};
use crate::read::{Mark, Problem, source};

/// How many bytes of a LaTeX box are searched for moves.
const BOX_OPENING: usize = 256;

pub(in crate::read) struct Lexer<'a> {
    text: &'a [u8],
    names: Option<&'a PegNames>,
    pub(in crate::read) at: usize,
    pub(in crate::read) previous: Kind,
    /// Braces of LaTeX commands, which are dropped when they close.
    dropped_braces: usize,
}

impl<'a> Lexer<'a> {
    pub(in crate::read) fn new(text: &'a [u8], names: Option<&'a PegNames>) -> Self {
        Self { text, names, at: 0, previous: Kind::Newline, dropped_braces: 0 }
    }

    fn lexeme(&mut self, rest: &[u8]) -> Lexeme {
        let before = self.at.checked_sub(1).map_or(b' ', |at| self.text[at]);
        if let Some(length) = self.names.and_then(|names| names.word_at(rest)) {
            return (Some(Kind::Word(Word::Name(Name::Given))), length);
        }
        let kind = match rest {
            [b' ' | b'\t' | b'*' | b'_' | b'`' | b'"' | b'\'' | b'$', ..] => return (None, 1),
            [b'0'..=b'9', ..] => return number(rest),
            // Python 2 prints its strings as u'A'.
            [b'u', b'\'', letter, ..] if letter.is_ascii_alphanumeric() => return (None, 2),
            [b'a'..=b'z' | b'A'..=b'Z', ..] => return word(rest),
            [b'\n' | b'\r', ..] => return (Some(Kind::Newline), source::line_end(rest)),
            // A prompt, or a quotation in Markdown.
            [b'>', ..] if self.previous == Kind::Newline => return (None, 1),
            [b'-' | b'=' | b'~' | b'>', ..] => return link(rest, before),
            [b'\\', ..] => return self.escape(rest),
            [b'#', ..] => return self.hash(rest),
            [b'<', ..] => return angle(rest),
            [b'[', b'A'..=b'Z' | b'/', b'A'..=b'Z', b'A'..=b'Z', ..] => {
                return tag(rest, b']').unwrap_or((Some(Kind::Open(b'[')), 1));
            }
            [b'/', b'/' | b'*', ..] if before != b':' => return (Some(Kind::Comment), 2),
            [b'.', b'.', b'.', ..] => return (Some(Kind::Dots), run(rest, |byte| byte == b'.')),
            [b'}', ..] if self.dropped_braces > 0 => {
                self.dropped_braces -= 1;
                return (None, 1);
            }
            [b';', ..] if self.previous == Kind::Newline => Kind::Comment,
            [0x80..=0xff, ..] => return beyond_ascii(rest),
            _ => sign(rest[0].into()),
        };
        (Some(kind), 1)
    }

    fn hash(&self, rest: &[u8]) -> Lexeme {
        let length = run(rest, |byte| byte == b'#');
        let is_digit = |text: &[u8]| text.first().is_some_and(u8::is_ascii_digit);
        let kind = match self.previous {
            Kind::Newline if length > 1 => None,
            Kind::Word(_) if is_digit(rest[length..].trim_ascii_start()) => None,
            _ if is_digit(&rest[length..]) => Some(Kind::Word(Word::Step)),
            _ => Some(Kind::Comment),
        };
        (kind, length)
    }

    /// A LaTeX command, or an escape in a string.
    fn escape(&mut self, rest: &[u8]) -> Lexeme {
        let length = 1 + run(&rest[1..], |byte| byte.is_ascii_alphabetic());
        let name = &rest[1..length];
        let after = &rest[length..];
        let has_brace = after.starts_with(b"{");
        if is_among(words::LATEX_ARROWS, name) {
            return match after.iter().take(24).position(|&byte| byte == b'}') {
                Some(at) if has_brace => (Some(Kind::Arrow), length + at + 1),
                _ => (Some(Kind::Arrow), length),
            };
        } else if is_among(words::LATEX_DOTS, name) {
            return (Some(Kind::Dots), length);
        } else if name == b"boxed" && has_brace && self.boxes_a_list(&after[1..]) {
            return (Some(Kind::Mark(Mark::Box)), length + 1);
        } else if is_among(words::LATEX_DRESS, name) {
            if !has_brace {
                return (None, length);
            }
            self.dropped_braces += 1;
            return (None, length + 1);
        }
        let code =
            rest.get(2..6).and_then(|hex| u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok());
        match (rest.get(1), code.and_then(char::from_u32)) {
            (Some(b'u'), Some(escaped)) => (wide_sign(escaped), 6),
            (Some(b'n' | b'r' | b'\\'), _) => (Some(Kind::Stop), 2),
            (Some(b't' | b'(' | b')' | b'[' | b']' | b',' | b';'), _) => (None, 2),
            _ => (None, 1),
        }
    }

    /// Whether a box begins with several moves. One with a count or a single move is only dress.
    fn boxes_a_list(&self, inside: &[u8]) -> bool {
        let inside = &inside[..inside.len().min(BOX_OPENING)];
        let next_box = inside.windows(6).position(|text| text == br"\boxed");
        let mut depth = 0;
        let tokens = Lexer::new(&inside[..next_box.unwrap_or(inside.len())], self.names);
        let mut links = 0;
        let mut labels = 0;
        let mut may_be_moves = true;
        for token in tokens {
            depth += i32::from(token.text == b"{") - i32::from(token.text == b"}");
            match token.kind {
                _ if depth < 0 => break,
                Kind::Arrow | Kind::Pair(..) | Kind::Word(Word::To) => links += 1,
                Kind::Letter(_) | Kind::Number(_) => labels += 1,
                // A position or a sum has many numbers too.
                Kind::Open(b'[') | Kind::Colon | Kind::Equals => may_be_moves = false,
                _ => {}
            }
        }
        // One move has at most a step, a disk and two pegs.
        links > 1 || may_be_moves && labels > 4
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let previous_end = self.at;
        while self.at < self.text.len() {
            let start = self.at;
            let rest = &self.text[self.at..];
            let (mut kind, length) = self.lexeme(rest);
            self.at += length;
            if length >= LONGEST_WORD {
                kind = Some(Kind::Refused(Problem::EndlessWord));
            }
            if let Some(kind) = kind {
                self.previous = kind;
                let dropped = &self.text[previous_end..start];
                let follows_star = matches!(dropped, b"*" | b"**" | b" * " | b" ** ");
                return Some(Token { kind, start, text: &rest[..length], follows_star });
            }
        }
        None
    }
}
