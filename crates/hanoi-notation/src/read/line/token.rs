//! A line as words, numbers and signs, with its Markdown, LaTeX and HTML taken off.

use crate::names::{PegNames, UNSPACED};
use crate::read::words::{PegWord, is_among};
use crate::read::written::Label;

/// A short word or a sign in lower case, as one number, so that comparing two is one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::read) struct Key(u128);

impl Key {
    /// A word of more than 16 bytes gets a key that no form has.
    pub(super) const fn of(word: &str) -> Self {
        let mut bytes = [0; 16];
        let mut at = 0;
        while at < word.len() && word.len() <= bytes.len() {
            bytes[at] = word.as_bytes()[at].to_ascii_lowercase();
            at += 1;
        }
        Self(u128::from_le_bytes(bytes))
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Token {
    pub(in crate::read) key: Key,
    pub(super) number: Option<u64>,
    /// The peg that it could name.
    pub(in crate::read) label: Option<Label>,
    pub(in crate::read) is_sign: bool,
    pub(in crate::read) start: usize,
    pub(in crate::read) end: usize,
}

impl Token {
    #[inline(always)]
    pub(super) fn is(&self, word: &str) -> bool {
        self.key == Key::of(word)
    }

    /// Whether it is one of these ASCII signs.
    pub(super) fn is_one_of(&self, signs: &str) -> bool {
        u8::try_from(self.key.0).is_ok_and(|sign| signs.as_bytes().contains(&sign))
    }
}

const DECORATION: &str = "`_$\"'“”‘’{}&✓✔✅\u{fe0f}\u{feff}\u{200b}";
const ARROWS: &str = "→⇒⟶⟹➔➜➝➞➡↦";
const DASHES: [char; 10] = ['-', '‐', '‑', '‒', '–', '—', '―', '−', '﹣', '－'];
const LOOKALIKES: [(char, &str); 8] = [
    ('：', ":"),
    ('，', ","),
    ('；', ";"),
    ('（', "("),
    ('）', ")"),
    ('。', "."),
    ('\u{20e3}', "."),
    ('…', "..."),
];
const LATEX: [(&str, &str); 3] = [
    ("->", "to rightarrow longrightarrow mapsto"),
    ("...", "dots ldots cdots vdots"),
    ("", "text textbf texttt textit mathrm mathbf left right quad qquad hline newline"),
];
const HTML: &str = "b i u em strong code pre span br p li ol ul div";

pub(super) fn tokens(line: &str, names: Option<&PegNames>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(line.len() / 2 + 1);
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        if first.is_whitespace() {
            start += first.len_utf8();
            continue;
        }
        let rest = &line[start..];
        let name = names.and_then(|names| names.word_at(rest));
        let length = match name.or_else(|| word_length(rest, first)) {
            Some(length) => {
                let word = &rest[..length];
                let key = Key::of(word);
                let label = label(word, names);
                let end = start + length;
                tokens.push(Token { key, number: number(word), label, is_sign: false, start, end });
                length
            }
            None => {
                let (sign, length) = sign(&line[..start], rest, first);
                if !sign.is_empty() {
                    let key = Key::of(sign);
                    let end = start + length;
                    tokens.push(Token {
                        key,
                        number: None,
                        label: None,
                        is_sign: true,
                        start,
                        end,
                    });
                }
                length
            }
        };
        start += length;
    }
    tokens
}

pub(super) fn word_length(text: &str, first: char) -> Option<usize> {
    let run = |is_inside: fn(char) -> bool| text.find(|c| !is_inside(c)).unwrap_or(text.len());
    if first.is_ascii_digit() {
        Some(run(|c| c.is_ascii_digit()))
    } else if !first.is_alphabetic() {
        None
    } else if first >= UNSPACED {
        Some(first.len_utf8())
    } else {
        Some(run(|c| c < UNSPACED && c.is_alphabetic()))
    }
}

pub(in crate::read) fn number(word: &str) -> Option<u64> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(u64::MAX))
}

/// A number that is too large for a disk or a peg stays too large.
pub(super) fn small(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

pub(super) fn label(word: &str, names: Option<&PegNames>) -> Option<Label> {
    if let Some(place) = names.and_then(|names| names.place_of(word)) {
        return Some(Label::Given(place));
    }
    let mut characters = word.chars();
    match (characters.next()?, characters.next()) {
        ('0'..='9', _) => Some(Label::Number(small(number(word)?))),
        (letter @ ..UNSPACED, None) if letter.is_alphabetic() => {
            letter.to_uppercase().next().map(Label::Letter)
        }
        _ => {
            let lower = Key::of(word).0.to_le_bytes();
            PegWord::of(lower.get(..word.len())?).map(Label::Word)
        }
    }
}

/// The sign at the front of a text in its plain spelling, which is empty for mere decoration, and its length.
fn sign<'a>(before: &str, text: &'a str, first: char) -> (&'a str, usize) {
    let own = first.len_utf8();
    match first {
        ',' | ':' | '[' | ']' | '(' | ')' => (&text[..1], 1),
        '.' if text.starts_with("...") => ("...", text.len() - text.trim_start_matches('.').len()),
        '=' => arrow_or_dashes(text, first),
        dash if DASHES.contains(&dash) => arrow_or_dashes(text, dash),
        '&' if text.starts_with("&nbsp;") => ("", "&nbsp;".len()),
        '*' => {
            let is_digit = |c: char| c.is_ascii_digit();
            let is_product = before.trim_end().ends_with(is_digit)
                && text.trim_start_matches(['*', ' ']).starts_with(is_digit);
            (if is_product { "*" } else { "" }, text.len() - text.trim_start_matches('*').len())
        }
        '\\' => latex(text),
        '<' => html(text).map_or(("<", 1), |length| ("", length)),
        _ => (plain_spelling(&text[..own], first), own),
    }
}

/// For a sign of one character.
fn plain_spelling(written: &str, sign: char) -> &str {
    if DECORATION.contains(sign) {
        ""
    } else if ARROWS.contains(sign) {
        "->"
    } else {
        let lookalike = LOOKALIKES.iter().find(|(lookalike, _)| *lookalike == sign);
        lookalike.map_or(written, |(_, plain)| plain)
    }
}

/// A run of dashes or equals signs, which is an arrow if a head follows it.
fn arrow_or_dashes(text: &str, first: char) -> (&'static str, usize) {
    let past_shaft = text.trim_start_matches(|c| c == '=' || DASHES.contains(&c));
    let past_head = past_shaft.trim_start_matches(['>', '＞']).trim_start_matches("&gt;");
    if past_head.len() < past_shaft.len() {
        ("->", text.len() - past_head.len())
    } else if first == '=' {
        ("=", text.len() - text.trim_start_matches('=').len())
    } else {
        ("-", text.len() - text.trim_start_matches(DASHES).len())
    }
}

fn latex(text: &str) -> (&str, usize) {
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let length = text.len() - rest.len();
    match &text[1..length] {
        "" if rest.starts_with(['\\', '(', ')', '[', ']', ',', ';', ' ']) => ("", 2),
        "begin" | "end" => ("", text.find('}').map_or(length, |at| at + 1)),
        command => {
            let known = LATEX.iter().find(|(_, commands)| is_among(commands, command));
            (known.map_or("\\", |(sign, _)| sign), length)
        }
    }
}

fn html(text: &str) -> Option<usize> {
    let end = text.bytes().take(10).position(|byte| byte == b'>')?;
    is_among(HTML, text[1..end].trim_matches(['/', ' '])).then_some(end + 1)
}
