//! Reads the one word, number, arrow or tag at the front of some text.

use super::{Kind, LONGEST_WORD};
use crate::read::words::{self, Word, is_among};
use crate::read::{Mark, Problem};

/// A token's kind, or `None` for text that is dropped, and its length.
pub(super) type Lexeme = (Option<Kind>, usize);

pub(super) fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take(LONGEST_WORD).take_while(|&&byte| belongs(byte)).count()
}

pub(super) fn sign(sign: char) -> Kind {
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

pub(super) fn wide_sign(wide: char) -> Option<Kind> {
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

pub(super) fn beyond_ascii(rest: &[u8]) -> Lexeme {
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

pub(super) fn word(rest: &[u8]) -> Lexeme {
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

pub(super) fn number(rest: &[u8]) -> Lexeme {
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
pub(super) fn link(rest: &[u8], before: u8) -> Lexeme {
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

pub(super) fn angle(rest: &[u8]) -> Lexeme {
    let other = match rest {
        [_, b'-' | b'=', ..] => (Some(Kind::Odd), 1 + link(&rest[1..], b'a').1),
        _ => (Some(Kind::Symbol), 1),
    };
    channel(rest).or_else(|| tag(rest, b'>')).unwrap_or(other)
}

/// What the tag at the front of a text marks.
pub(in crate::read) fn mark_at(text: &[u8]) -> Option<Mark> {
    match angle(text) {
        (Some(Kind::Mark(mark)), _) => Some(mark),
        _ => None,
    }
}

pub(super) fn tag(rest: &[u8], closer: u8) -> Option<Lexeme> {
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
