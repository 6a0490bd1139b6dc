//! Cuts a line into tokens, dropping spaces, Markdown emphasis, tags and comments.

use std::ops::Range;

use super::Label;
use super::words::{self, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(u128),
    /// As written, in either case.
    Letter(u8),
    /// A word of two letters that may be two pegs.
    Pair(u8, u8),
    Word(Word),
    Arrow,
    Dash,
    /// `>` alone: an arrow between pegs, and the end of a prompt elsewhere.
    Greater,
    Open(u8),
    Close,
    Comma,
    Colon,
    Equals,
    Stop,
    /// The two characters `\n`, as in a JSON string.
    LineBreak,
    Quote(u8),
    /// A minus sign, an ellipsis or an arrow that points back: never part of a move.
    Odd,
    Symbol,
}

impl Kind {
    pub(super) fn label(self) -> Option<Label> {
        match self {
            Self::Number(number) => Some(Label::Number(number.try_into().unwrap_or(u32::MAX))),
            Self::Letter(letter) => Some(Label::letter(letter)),
            Self::Word(Word::Name(name)) => Some(Label::Named(name)),
            _ => None,
        }
    }

    /// Whether it could be one peg or two.
    pub(super) fn is_atom(self) -> bool {
        self.label().is_some() || matches!(self, Self::Pair(..))
    }

    pub(super) fn is_link(self) -> bool {
        matches!(self, Self::Arrow | Self::Dash | Self::Greater)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
}

pub(super) fn kind_at(tokens: &[Token], index: usize) -> Option<Kind> {
    tokens.get(index).map(|token| token.kind)
}

pub(super) fn has_word(tokens: &[Token], words: &[Word]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Word(word) if words.contains(&word)))
}

/// The text that some tokens cover.
pub(super) fn span(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.start..last.end)
}

/// Appends the tokens of `line`, and returns whether a comment ended it.
pub(super) fn scan(line: &str, tokens: &mut Vec<Token>) -> bool {
    let (mut start, mut in_string, mut latex_braces) = (0, false, 0_u32);
    while let Some(first) = line[start..].chars().next() {
        let (before, rest) = line.split_at(start);
        if !in_string && is_comment(before, rest) {
            return true;
        }
        let (kind, length) = match first {
            ' ' => (None, 1),
            '0'..='9' => number(rest),
            _ if first.is_alphabetic() => word(rest),
            '\\' => escape(before, rest, in_string),
            // The braces of `\boxed{...}` are no list.
            '{' if follows_command(before) => {
                latex_braces += 1;
                (None, 1)
            }
            '}' if latex_braces > 0 => {
                latex_braces -= 1;
                (None, 1)
            }
            _ => punctuation(first, before, rest),
        };
        in_string ^= first == '"';
        tokens.extend(kind.map(|kind| Token { kind, start, end: start + length }));
        start += length;
    }
    false
}

/// `##` is a heading and `#3` a number, and either may be part of a move.
fn is_comment(before: &str, rest: &str) -> bool {
    match rest.as_bytes() {
        [b'#', b'#' | b'0'..=b'9', ..] => false,
        [b'#', b' ', b'0'..=b'9', ..] => {
            let last = before.trim_end().rsplit(' ').next().unwrap_or_default();
            !matches!(
                words::classify(&last.to_ascii_lowercase()),
                Word::Move | Word::Step | Word::Disk
            )
        }
        [b'#', ..] => !before.ends_with('#'),
        [b'/', b'/', ..] => true,
        _ => false,
    }
}

fn follows_command(before: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphabetic())
        && before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\')
}

/// A LaTeX command or a string's escape. `rest` begins with its backslash.
fn escape(before: &str, rest: &str, in_string: bool) -> (Option<Kind>, usize) {
    let after = &rest[1..];
    let command = &after[..run(after, |c| c.is_ascii_alphabetic())];
    let argument = &after[command.len()..];
    let code = after.strip_prefix('u').and_then(|hex| u32::from_str_radix(hex.get(..4)?, 16).ok());
    let is_control = in_string || !after.as_bytes().get(1).is_some_and(u8::is_ascii_lowercase);
    if command == "to" || command.to_ascii_lowercase().ends_with("rightarrow") {
        // `\xrightarrow{1}` has a caption.
        let caption = argument.strip_prefix('{').map_or(0, |inside| {
            let length = inside.bytes().take(32).position(|byte| byte == b'}');
            length.map_or(0, |length| 1 + length + run(&inside[length..], |c| c == '}'))
        });
        return (Some(Kind::Arrow), 1 + command.len() + caption);
    }
    match (after.bytes().next(), code.map(|code| char::from_u32(code).unwrap_or('*'))) {
        (_, Some(decoded)) => (punctuation(decoded, before, decoded.encode_utf8(&mut [0; 4])).0, 6),
        (Some(b'n' | b'r'), _) if is_control => (Some(Kind::LineBreak), 2),
        (Some(b't'), _) if is_control => (None, 2),
        // `\[` opens a formula, not a list, and `\"` does not end a string.
        (Some(b'[' | b']' | b'(' | b')' | b'"' | b'\\'), _) => (None, 2),
        _ => (None, 1 + command.len()),
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// The length of a date such as 2026-12-25 or 25/12/2026.
fn date(text: &str) -> Option<usize> {
    let gap =
        text[run(text, |c| c.is_ascii_digit())..].chars().next().filter(|&c| "-/.".contains(c))?;
    let date = text[..run(text, |c| c.is_ascii_digit() || c == gap)].trim_end_matches(gap);
    let mut lengths = date.split(gap).map(str::len);
    let lengths: [_; 4] = std::array::from_fn(|_| lengths.next().unwrap_or(0));
    matches!(lengths, [4, 1 | 2, 1 | 2, 0] | [1 | 2, 1 | 2, 4, 0]).then_some(date.len())
}

fn number(text: &str) -> (Option<Kind>, usize) {
    // Nearly every number of a long list, without the cost of what follows.
    if let [digit, b',' | b' ' | b']', ..] | [digit] = *text.as_bytes() {
        return (Some(Kind::Number((digit - b'0').into())), 1);
    }
    if let Some(length) = date(&text[..text.floor_char_boundary(12)]) {
        return (Some(Kind::Word(Word::Filler)), length);
    }
    let digits = run(text, |c| c.is_ascii_digit());
    let (value, rest) = (text[..digits].parse().unwrap_or(u128::MAX), &text[digits..]);
    let fraction =
        rest.strip_prefix('.').map_or("", |rest| &rest[..run(rest, |c| c.is_ascii_digit())]);
    let (kind, suffix) = match &rest[..run(rest, char::is_alphabetic)] {
        "st" | "nd" | "rd" | "th" => (Kind::Word(Word::Ordinal(value.clamp(1, 99) as u8 - 1)), 2),
        _ if fraction.is_empty() => (Kind::Number(value), 0),
        // Spreadsheets and data frames write whole numbers so.
        _ if fraction.bytes().all(|digit| digit == b'0') => {
            (Kind::Number(value), 1 + fraction.len())
        }
        _ => (Kind::Odd, 1 + fraction.len()),
    };
    (Some(kind), digits + suffix)
}

fn word(text: &str) -> (Option<Kind>, usize) {
    let mut length = run(text, char::is_alphabetic);
    if let Some((word, length)) = (length > 1).then(|| words::phrase(text)).flatten() {
        return (Some(Kind::Word(word)), length);
    }
    if let Some(ending) = text[length..].strip_prefix(['\'', '’']) {
        let letters = run(ending, |c| c.is_ascii_lowercase());
        length = if letters > 0 { text.len() - ending.len() + letters } else { length };
    }
    // "fromPeg" is two words.
    let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let hump = text.as_bytes()[..length].windows(2).position(is_hump).filter(|&at| at > 0);
    let word = &text[..hump.map_or(length, |at| at + 1)];
    let is_numbered = text[word.len()..].starts_with(|c: char| c.is_ascii_digit());

    let is_peg = |letter: u8| letter.to_ascii_uppercase() <= b'I';
    let kind = match *word.as_bytes() {
        [b'P' | b'p' | b'T' | b't' | b'R' | b'r'] if is_numbered => Kind::Word(Word::Peg),
        [b'D' | b'd'] if is_numbered => Kind::Word(Word::Disk),
        [letter] => Kind::Letter(letter),
        [a, b]
            if word.is_ascii()
                && !words::is_english(word)
                && (is_peg(a) || is_peg(b) || b < b'a') =>
        {
            Kind::Pair(a, b)
        }
        ref bytes => {
            let mut lower = [0; 16];
            let lower = lower.get_mut(..bytes.len()).map(|lower| {
                lower.copy_from_slice(bytes);
                lower.make_ascii_lowercase();
                str::from_utf8(lower).unwrap_or_default()
            });
            Kind::Word(lower.map_or(Word::Unknown, words::classify))
        }
    };
    (Some(kind), word.len())
}

fn punctuation(first: char, before: &str, rest: &str) -> (Option<Kind>, usize) {
    let after = &rest[first.len_utf8()..];
    let kind = match first {
        ',' | ';' | '|' | '│' | '，' => Kind::Comma,
        '[' | '(' | '{' => Kind::Open(first as u8),
        ']' | ')' | '}' => Kind::Close,
        '-' | '=' | '–' | '—' | '−' => {
            let shaft = run(rest, |c| "-=–—−".contains(c));
            let head = [">", "&gt;"].into_iter().find(|head| rest[shaft..].starts_with(head));
            let is_minus = after.starts_with(|c: char| c.is_ascii_digit())
                && !before.ends_with(char::is_alphanumeric);
            let kind = match first {
                _ if head.is_some() => Kind::Arrow,
                '=' => Kind::Equals,
                _ if is_minus => Kind::Odd,
                _ => Kind::Dash,
            };
            return (Some(kind), shaft + head.map_or(0, str::len));
        }
        '→' | '⟶' | '⇒' | '⟹' | '↦' | '⇨' | '⇾' | '➔' | '➜' | '➝' | '➞' | '➡' | '⮕' => {
            Kind::Arrow
        }
        '←' | '⟵' | '⇐' | '⬅' | '↔' | '⇔' | '…' => Kind::Odd,
        '>' => Kind::Greater,
        '<' => {
            let name = after.strip_prefix('/').unwrap_or(after);
            let letters = run(name, |c| c.is_ascii_lowercase() || c == '_');
            if letters > 1 && name[letters..].starts_with('>') {
                return (None, rest.len() - name.len() + letters + 1);
            }
            Kind::Odd
        }
        '.' if after.starts_with('.') => return (Some(Kind::Odd), run(rest, |c| c == '.')),
        // The last is the frame of a number written as a keycap.
        '.' | '!' | '?' | '\u{20e3}' => Kind::Stop,
        ':' | '：' => Kind::Colon,
        '"' | '“' | '”' => Kind::Quote(b'"'),
        '\'' | '‘' | '’' => Kind::Quote(b'\''),
        '*' | '_' | '`' | '$' | '#' | '\u{200b}' | '\u{fe0f}' | '\u{feff}' => {
            return (None, first.len_utf8());
        }
        // A terminal's colour code, from a program's captured output.
        '\x1b' if after.starts_with('[') => {
            let end = 2 + run(&after[1..], |c| c.is_ascii_digit() || c == ';');
            return (None, end + usize::from(rest[end..].starts_with('m')));
        }
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        _ => Kind::Symbol,
    };
    (Some(kind), first.len_utf8())
}
