//! Cuts text into tokens, dropping spaces, quotation marks and what only dresses it.

use super::words::{self, Name, Word, is_among};
use super::{Label, Mark, Problem, source};
use crate::PegNames;

pub(super) const LONGEST_WORD: usize = 64 << 10;
/// How many bytes of a LaTeX box are searched for moves.
const BOX_OPENING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(u32),
    /// As written, in either case.
    Letter(u8),
    /// A word of two letters that may be two pegs.
    Pair(u8, u8),
    Word(Word),
    Arrow,
    Dash,
    Open(u8),
    Close,
    Comma,
    Colon,
    Equals,
    Stop,
    Question,
    Bar,
    Dots,
    /// A minus sign or an arrow that points back: never part of a move.
    Odd,
    Symbol,
    Comment,
    Newline,
    Mark(Mark),
    Refused(Problem),
    /// Stands for what lies past the last token.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) text: &'a [u8],
    /// Whether a `*` that multiplies, as in `2*3` or `2 ** 3`, was dropped before it.
    pub(super) follows_star: bool,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What it calls a peg, if it could be one.
    pub(super) fn label(&self) -> Option<Label> {
        match self.kind {
            Kind::Number(number) => Some(Label::Number(number)),
            Kind::Letter(letter) => Some(Label::Letter(letter.to_ascii_uppercase().into())),
            Kind::Word(Word::Name(_)) => Some(self.as_label()),
            _ => None,
        }
    }

    pub(super) fn as_label(&self) -> Label {
        Label::of(&String::from_utf8_lossy(self.text))
    }
}

/// The kinds of the first few tokens, for matching against a pattern.
pub(super) fn kinds<const N: usize>(tokens: &[Token<'_>]) -> [Kind; N] {
    std::array::from_fn(|index| kind_at(tokens, index))
}

pub(super) fn kind_at(tokens: &[Token<'_>], index: usize) -> Kind {
    tokens.get(index).map_or(Kind::End, |token| token.kind)
}

pub(super) fn has_word(tokens: &[Token<'_>], words: &[Word]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Word(word) if words.contains(&word)))
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    names: Option<&'a PegNames>,
    pub(super) at: usize,
    pub(super) previous: Kind,
    /// Braces of LaTeX commands, which are dropped when they close.
    dropped_braces: usize,
}

/// A token's kind, or `None` for text that is dropped, and its length.
type Lexeme = (Option<Kind>, usize);

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8], names: Option<&'a PegNames>) -> Self {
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
            self.dropped_braces += usize::from(has_brace);
            return (None, length + usize::from(has_brace));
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

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take(LONGEST_WORD).take_while(|&&byte| belongs(byte)).count()
}

fn sign(sign: char) -> Kind {
    match sign {
        '(' | '[' | '{' => Kind::Open(sign as u8),
        ')' | ']' | '}' => Kind::Close,
        ',' => Kind::Comma,
        ':' => Kind::Colon,
        '.' | ';' | '!' => Kind::Stop,
        '?' => Kind::Question,
        '|' | '&' => Kind::Bar,
        '\0' => Kind::Refused(Problem::Binary),
        _ => Kind::Symbol,
    }
}

fn wide_sign(wide: char) -> Option<Kind> {
    Some(match wide {
        '→' | '⇒' | '⇨' | '⟶' | '⟹' | '↦' | '⮕' | '▶' | '►' | '\u{2794}'..='\u{27be}' => {
            Kind::Arrow
        }
        '←' | '⇐' | '⟵' | '↔' => Kind::Odd,
        '‐'..='―' | '−' | '─' => Kind::Dash,
        '…' | '⋯' | '⋮' => Kind::Dots,
        '。' => Kind::Stop,
        '、' => Kind::Comma,
        '│' => Kind::Bar,
        '\u{20e3}' => Kind::Close,
        '‘'..='‟' | '«' | '»' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' => {
            return None;
        }
        '！'..='～' => match char::from((wide as u32 - 0xfee0) as u8) {
            digit @ '0'..='9' => Kind::Number(digit as u32 - '0' as u32),
            letter if letter.is_ascii_alphabetic() => Kind::Letter(letter as u8),
            narrow => sign(narrow),
        },
        _ if wide.is_whitespace() => return None,
        _ => Kind::Symbol,
    })
}

fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

fn is_latin(letter: char) -> bool {
    letter.is_alphabetic() && (letter < '\u{250}' || ('\u{1e00}'..'\u{1f00}').contains(&letter))
}

fn beyond_ascii(rest: &[u8]) -> Lexeme {
    let Some(first) = first_char(rest) else { return (Some(Kind::Symbol), 1) };
    let mut length = first.len_utf8();
    match first {
        '◁' => tag(rest, 0xb7).unwrap_or((Some(Kind::Symbol), length)),
        _ if is_latin(first) => word(rest),
        // These scripts put no spaces between words.
        '\u{3040}'..='\u{9fff}' => (Some(Kind::Word(Word::Unknown)), length),
        ..'\u{ff00}' if first.is_alphabetic() => {
            let goes_on = |next: &char| next.is_alphabetic() && !is_latin(*next);
            while let Some(next) = first_char(&rest[length..]).filter(goes_on) {
                length += next.len_utf8();
            }
            (Some(Kind::Word(Word::Unknown)), length)
        }
        _ => (wide_sign(first), length),
    }
}

fn channel(rest: &[u8]) -> Option<Lexeme> {
    let (mark, text) =
        words::CHANNELS.iter().find(|(_, text)| rest.starts_with(text.as_bytes()))?;
    Some((Some(Kind::Mark(*mark)), text.len()))
}

fn word(rest: &[u8]) -> Lexeme {
    let mut length = 0;
    loop {
        length += match rest[length..] {
            [b'a', b's', b's', ..] if let Some(mark) = channel(&rest[length..]) => match length {
                0 => return mark,
                _ => break,
            },
            // "fromPeg" is two words.
            [b'A'..=b'Z', ..] if length > 1 && rest[length - 1].is_ascii_lowercase() => break,
            [b'a'..=b'z' | b'A'..=b'Z', ..] => 1,
            [b'\'', b'a'..=b'z', ..] if length > 1 => 1,
            [0xe2, 0x80, 0x99, b'a'..=b'z', ..] if length > 1 => 3,
            [0x80..=0xff, ..]
                if let Some(letter) = first_char(&rest[length..]).filter(|&c| is_latin(c)) =>
            {
                letter.len_utf8()
            }
            _ => break,
        };
    }
    let is_numbered = rest.get(length).is_some_and(u8::is_ascii_digit);
    let kind = match rest[..length] {
        [b'd' | b'D'] if is_numbered => Kind::Word(Word::Disk),
        [b'p' | b'P' | b't' | b'T'] if is_numbered => Kind::Word(Word::Peg),
        [letter] => Kind::Letter(letter),
        ref word => match (words::classify(word), word) {
            (Word::Unknown, &[from @ ..0x80, to])
                if from.is_ascii_lowercase() == to.is_ascii_lowercase() =>
            {
                Kind::Pair(from, to)
            }
            // On nine pegs these are moves, though "if" and "id" are words.
            (_, &[from @ b'A'..=b'I', to @ b'A'..=b'I']) => Kind::Pair(from, to),
            (meaning, _) => Kind::Word(meaning),
        },
    };
    (Some(kind), length)
}

fn number(rest: &[u8]) -> Lexeme {
    let digits = |text: &[u8]| run(text, |byte| byte.is_ascii_digit());
    let length = digits(rest);
    let value = rest[..length]
        .iter()
        .fold(0_u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    let whole = || run(rest, |byte| byte.is_ascii_digit() || b".:-".contains(&byte));
    match rest[length..] {
        // The step number touches the move in `1.1->3`.
        [b'.', b'0'..=b'9', ref after @ ..] if leads_to_a_peg(after) => {
            (Some(Kind::Number(value)), length)
        }
        // A spreadsheet writes 3 as 3.0 or 3.00.
        [b'.', b'0'..=b'9', ..] => match digits(&rest[length + 1..]) {
            zeros if zeros == run(&rest[length + 1..], |byte| byte == b'0') => {
                (Some(Kind::Number(value)), length + 1 + zeros)
            }
            decimals => (Some(Kind::Symbol), length + 1 + decimals),
        },
        // A time of day, or a date.
        [b':', b'0'..=b'5', b'0'..=b'9', ..] if length <= 2 => (Some(Kind::Symbol), whole()),
        [b'-', b'0'..=b'1', b'0'..=b'9', b'-', ..] if length == 4 => (Some(Kind::Symbol), whole()),
        [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..] => {
            (Some(Kind::Word(words::classify(&rest[..length + 2]))), length + 2)
        }
        _ => (Some(Kind::Number(value)), length),
    }
}

/// Whether a text begins with an arrow or "to", and then a digit with no decimals.
fn leads_to_a_peg(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let links = ["->", "-->", "=>", "→", "to "];
    let peg = links.iter().find_map(|link| text.strip_prefix(link.as_bytes()));
    match peg.map(<[u8]>::trim_ascii_start) {
        Some([b'0'..=b'9', b'.', b'0'..=b'9', ..]) => false,
        Some([first, ..]) => first.is_ascii_digit(),
        _ => false,
    }
}

/// An arrow, a dash or an equals sign, of any length.
fn link(rest: &[u8], before: u8) -> Lexeme {
    let shaft = run(rest, |byte| b"-=~".contains(&byte));
    let head = run(&rest[shaft..], |byte| byte == b'>');
    let kind = match rest {
        _ if head > 0 => Kind::Arrow,
        [b'-', b'0'..=b'9', ..] if !before.is_ascii_alphanumeric() && before != b'\n' => Kind::Odd,
        // A longer line is drawn, unless it stands alone, as under a table's header.
        [b'-', b'-', b'-', ..] if before.is_ascii_alphanumeric() => Kind::Symbol,
        [b'-', ..] => Kind::Dash,
        [b'=', ..] if shaft == 1 => Kind::Equals,
        _ => Kind::Symbol,
    };
    (Some(kind), shaft + head)
}

fn angle(rest: &[u8]) -> Lexeme {
    let other = match rest {
        [_, b'-' | b'=', ..] => (Some(Kind::Odd), 1 + link(&rest[1..], b'a').1),
        _ => (Some(Kind::Symbol), 1),
    };
    channel(rest).or_else(|| tag(rest, b'>')).unwrap_or(other)
}

/// What the tag at the front of a text marks.
pub(super) fn mark_at(text: &[u8]) -> Option<Mark> {
    match angle(text) {
        (Some(Kind::Mark(mark)), _) => Some(mark),
        _ => None,
    }
}

fn tag(rest: &[u8], closer: u8) -> Option<Lexeme> {
    let end = rest.iter().take(40).position(|byte| [closer, b'\n', b'\r'].contains(byte))?;
    if rest[end] != closer {
        return None;
    }
    let inside = &rest[1..end];
    let name =
        inside.strip_prefix(b"/").or(inside.strip_suffix(b"/")).unwrap_or(inside).trim_ascii();
    let kind = match words::tag(inside) {
        Some(mark) => Some(Kind::Mark(mark)),
        None if closer != b'>' => return None,
        None if is_among(words::BREAKING_TAGS, name) => Some(Kind::Stop),
        None if is_among(words::DRESSING_TAGS, name) || is_among(words::END_TOKENS, name) => None,
        None if inside.starts_with(b"|") || inside.starts_with("｜".as_bytes()) => None,
        None => return None,
    };
    Some((kind, end + 1))
}
