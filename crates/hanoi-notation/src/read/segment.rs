//! Cuts the text into blocks, and tells what kind each is.
//!
//! A block is a line, with the line ends before it. It stops early at a tag, and goes on over
//! further lines to close a small pair of brackets. A line too long for one block is handed out in
//! parts that overlap, so that no phrase is ever cut in two.

use super::Mark;
use super::source::{Window, line_end, split_line};
use super::token::{Kind, Lexer, Token, kind_at};
use super::words::{self, Word, is_among};
use crate::PegNames;

pub(super) const MOST_TOKENS: usize = 2048;
/// How far away the bracket may be that a block goes on to close.
const LONGEST_ITEM: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Text,
    Heading,
    /// The line that opens or closes a block of code.
    Fence,
    Code,
    Comment,
    /// A model's thought, or a prompt with what was typed at it.
    Skipped,
    Mark(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    LineEnd,
    /// A tag follows.
    Tag,
    /// The line goes on.
    More,
    /// Nothing but white space follows.
    InputEnd,
}

pub(super) struct Block<'a> {
    pub(super) class: Class,
    /// Where its text begins, past the line end before it.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) begins_line: bool,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) edge: Edge,
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Beginning,
    Open,
    Thought,
    /// A reply may forget to end its thought before its answer.
    TagInThought,
    /// The body of a function or a loop that is indented this far.
    Code(usize),
}

pub(super) struct Segmenter<'a> {
    names: Option<&'a PegNames>,
    region: Region,
    /// The class of what is left of the line, or `None` where a line begins.
    rest: Option<Class>,
}

impl<'a> Segmenter<'a> {
    pub(super) fn new(names: Option<&'a PegNames>) -> Self {
        Self { names, region: Region::Beginning, rest: None }
    }

    pub(super) fn next<'t>(&mut self, window: Window<'t>, is_in_list: bool) -> Block<'t>
    where
        'a: 't,
    {
        let mut start = 0;
        while start < LONGEST_ITEM && line_end(&window.text[start..]) > 0 {
            start += line_end(&window.text[start..]);
        }
        let begins_line = start > 0 || self.rest.is_none();
        let head = &window.text[start..window.text.len().min(start + 256)];
        let mut lexer = Lexer::new(window.text, self.names);
        lexer.at = start;
        if !begins_line {
            lexer.previous = Kind::Symbol;
        }
        let tokens = Vec::with_capacity(20);
        let mut block =
            Block { class: Class::Text, start, end: start, begins_line, tokens, edge: Edge::Tag };
        if let Some((mark, length)) = self.first_channel(head) {
            block.end = start + length;
            block.class = self.enter(mark);
            return block;
        }
        let line = split_line(head).0;
        let prompt = words::OWN_PROMPTS.iter().find(|(text, _)| line.starts_with(text.as_bytes()));
        if let Some((text, true)) = prompt {
            lexer.at += text.len();
        }
        gather(&mut block, &mut lexer, window);
        block.class = match (kind_at(&block.tokens, 0), self.rest) {
            (Kind::Mark(mark), _) => self.enter(mark),
            _ if self.region == Region::Thought => Class::Skipped,
            (_, Some(rest)) if !begins_line => rest,
            _ if prompt.is_some_and(|(_, has_move)| !has_move) => Class::Skipped,
            _ => self.classify(line, &block, is_in_list),
        };
        if matches!(block.class, Class::Text | Class::Heading) {
            close_brackets(&mut block, &mut lexer, window);
        }
        block
    }

    /// Notes how much of a block was used.
    pub(super) fn passed(&mut self, block: &Block<'_>, used: usize) {
        let mut read = block.tokens.iter().rev().skip_while(|token| token.start >= used);
        let is_in_comment = block.edge == Edge::More
            && read.any(|token| token.kind == Kind::Comment && !token.text.ends_with(b"*"))
            && !block.tokens.iter().any(|token| token.kind == Kind::Newline);
        self.rest = match block.class {
            Class::Mark(_) => None,
            _ if is_in_comment => Some(Class::Skipped),
            class => Some(class),
        };
    }

    fn first_channel(&mut self, head: &[u8]) -> Option<(Mark, usize)> {
        if self.region != Region::Beginning {
            return None;
        }
        self.region = Region::Open;
        words::FIRST_CHANNELS.iter().find_map(|&(mark, name)| {
            let next = head.strip_prefix(name.as_bytes())?.first()?;
            next.is_ascii_uppercase().then_some((mark, name.len()))
        })
    }

    fn enter(&mut self, mark: Mark) -> Class {
        self.region = match (mark, self.region) {
            (Mark::TagOpens, Region::Thought | Region::TagInThought) => Region::TagInThought,
            (Mark::TagCloses, Region::Thought | Region::TagInThought) => Region::Thought,
            (Mark::ThoughtBegins, _) => Region::Thought,
            (Mark::Box, Region::Thought | Region::TagInThought) => self.region,
            _ => Region::Open,
        };
        Class::Mark(mark)
    }

    fn classify(&mut self, line: &[u8], block: &Block<'_>, is_in_list: bool) -> Class {
        let text = line.trim_ascii();
        let tokens = &block.tokens[..];
        let is_fence = text.starts_with(b"```") || text.starts_with(b"~~~");
        if let Region::Code(depth) = self.region {
            if (text.is_empty() || indentation(line) > depth) && !is_fence {
                return Class::Code;
            }
            self.region = Region::Open;
        }
        let opens_bold = |token: &Token<'_>| {
            line.get(..token.start - block.start).is_some_and(|lead| lead.ends_with(b"**"))
        };
        match kind_at(tokens, 0) {
            _ if is_fence
                && tokens.len() <= 2
                && !text.ends_with(b" ```")
                && !text[3..].ends_with(b"```") =>
            {
                Class::Fence
            }
            _ if is_shell_prompt(text) => Class::Skipped,
            Kind::Word(_) | Kind::Symbol | Kind::Dash | Kind::Open(_) | Kind::Comment
                if tokens.len() <= 8
                    && let Some(mark) = marker(text) =>
            {
                self.enter(mark)
            }
            Kind::Comment if !text.starts_with(b"/*") => Class::Comment,
            _ if is_in_list => Class::Text,
            Kind::Word(_) | Kind::Pair(..) if is_code(text) => {
                if matches!(text.last(), Some(b':' | b'{')) && self.region == Region::Open {
                    self.region = Region::Code(indentation(line));
                }
                Class::Code
            }
            Kind::Word(Word::Phase) => Class::Heading,
            _ if text.starts_with(b"##") || tokens.iter().take(3).any(opens_bold) => Class::Heading,
            _ if tokens.last().is_some_and(|last| last.kind == Kind::Colon) => Class::Heading,
            _ => Class::Text,
        }
    }
}

pub(super) fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// Adds tokens up to the next line end or tag. A tag with nothing before it is a block alone.
fn gather<'t>(block: &mut Block<'t>, lexer: &mut Lexer<'t>, window: Window<'t>) {
    let follows = |end: usize| window.text[end..].iter().all(u8::is_ascii_whitespace);
    (block.end, block.edge) = loop {
        let Some(token) = lexer.next() else {
            break (lexer.at, if window.is_last { Edge::InputEnd } else { Edge::More });
        };
        // What reaches the edge of the window may be the beginning of something longer.
        let is_cut = token.end() == window.text.len() && !window.is_last && token.start > 0;
        match token.kind {
            Kind::Refused(_) => block.tokens = vec![token],
            _ if is_cut || block.tokens.len() >= MOST_TOKENS => break (token.start, Edge::More),
            Kind::Newline if window.is_last && follows(token.start) => {
                break (token.start, Edge::InputEnd);
            }
            Kind::Newline => break (token.start, Edge::LineEnd),
            Kind::Mark(_) if !block.tokens.is_empty() => break (token.start, Edge::Tag),
            _ => block.tokens.push(token),
        }
        if matches!(token.kind, Kind::Mark(_) | Kind::Refused(_)) {
            break (token.end(), Edge::Tag);
        }
    };
}

/// Takes in the further lines of a move or a position that is spread over several.
fn close_brackets<'t>(block: &mut Block<'t>, lexer: &mut Lexer<'t>, window: Window<'t>) {
    let mut through = 0;
    while block.edge == Edge::LineEnd {
        if through < block.end {
            let last = block.tokens.last().map(|token| token.kind);
            let rest = &window.text[block.end..];
            let is_open =
                matches!(last, Some(Kind::Open(_) | Kind::Comma)) && leaves_open(&block.tokens);
            let Some(length) = is_open.then(|| closing_bracket(rest)).flatten() else { return };
            through = block.end + length;
        }
        let text = &window.text[block.end..lexer.at];
        block.tokens.push(Token {
            kind: Kind::Newline,
            start: block.end,
            text,
            follows_star: false,
        });
        gather(block, lexer, window);
    }
}

fn leaves_open(tokens: &[Token<'_>]) -> bool {
    let mut closed = 0;
    tokens.iter().rev().any(|token| {
        closed +=
            i32::from(token.kind == Kind::Close) - i32::from(matches!(token.kind, Kind::Open(_)));
        closed < 0
    })
}

fn closing_bracket(text: &[u8]) -> Option<usize> {
    let mut open = 1;
    text.iter().take(LONGEST_ITEM).take_while(|&&byte| byte != b'`').position(|byte| {
        open += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
        open == 0
    })
}

/// A marker alone on its line. One plain word, such as `end`, is not enough.
fn marker(line: &[u8]) -> Option<Mark> {
    let is_plain = line.iter().all(|byte| byte.is_ascii_alphabetic() || b"*#:;.,-".contains(byte))
        && line.iter().any(u8::is_ascii_lowercase);
    let is_label = line.ends_with(b":") || line.ends_with(b":**");
    if is_plain || is_label || !line.is_ascii() { None } else { words::marker(line) }
}

fn is_shell_prompt(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"PS ").unwrap_or(line);
    let first = line.split(|&byte| byte == b' ').take(2).flatten();
    match line {
        [b'A'..=b'Z', b':', b'\\', ..] | [b'/', b'A'..=b'z', ..] => line.contains(&b'>'),
        [b'>', b'>', b'>', b' ', b'a'..=b'z', ..] => true,
        [b'$' | b'%', b' ', b'.' | b'a'..=b'z', b'/' | b'a'..=b'z', rest @ ..] => {
            !rest.contains(&b'$')
        }
        _ => {
            first.take(40).any(|&byte| byte == b'@')
                && line.iter().any(|byte| b"$%#".contains(byte))
        }
    }
}

fn is_code(line: &[u8]) -> bool {
    let first = line.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or(line);
    let has_signs = line.iter().any(|byte| b"(={<[".contains(byte)) || line == b"else:";
    has_signs && is_among(words::KEYWORDS, first)
}
