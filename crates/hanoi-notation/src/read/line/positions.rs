//! Positions: lists of each peg's disks, and the boards that `hanoi` itself draws.

use super::forms::Rule;
use super::grammar::{Line, Setting, size};
use super::token;
use crate::read::quote::line_end;
use crate::read::written::Stacks;

const AROUND: &str = ",;|.()[]";

impl Line<'_> {
    /// The position that runs from a token to the end of the line. It may lack some named pegs.
    pub(super) fn position(&self, at: usize) -> Option<Stacks> {
        let at = self.past(Rule::PositionLead, self.past_signs("(", at));
        let in_order = self.in_order(at).filter(|(_, end)| self.is_over(*end, "]),."));
        in_order.map(|(stacks, _)| stacks).or_else(|| self.by_name(at))
    }

    /// `[[3, 2], [], [1]]`, with or without the outer brackets, and the index after its last stack.
    pub(super) fn in_order(&self, start: usize) -> Option<(Stacks, usize)> {
        let mut at = if self.has_sign("[", start + 1) { start + 1 } else { start };
        let mut disks = Vec::new();
        while self.has_sign("[", at) && disks.len() < self.setting.pegs {
            let (stack, end) = self.stack(at + 1);
            if !self.has_sign("]", end) {
                return None;
            }
            disks.push(stack);
            at = self.past_signs(",|", end + 1);
        }
        // As many moves as there are pegs look the same, but they name some peg twice.
        let numbers: Vec<_> = disks.iter().flatten().filter(|&&disk| disk > 0).collect();
        let repeats = (1..numbers.len()).any(|at| numbers[..at].contains(&numbers[at]));
        let are_moves = repeats && disks.iter().all(|stack| (2..=3).contains(&stack.len()));
        let is_whole = disks.len() == self.setting.pegs && !are_moves;
        is_whole.then_some((Stacks { labels: Vec::new(), disks }, at))
    }

    /// `A: [3, 2] B: [] C: [1]`, or one peg such as `Peg A: 3 2`.
    fn by_name(&self, mut at: usize) -> Option<Stacks> {
        let mut stacks = Stacks::default();
        let mut has_bare_number = false;
        while !self.is_over(at, AROUND) && stacks.labels.len() < self.setting.pegs {
            at = self.past_signs(",;|()[]", at);
            let peg = self.find(Rule::Peg, at)?;
            has_bare_number |= self.tokens[at].number.is_some();
            // `hanoi` lists a wide board as `A | 3 2`.
            let start = self.past_signs(if at == 0 { ":=|" } else { ":=" }, peg.end);
            let is_bracketed = self.has_sign("[(", start);
            if start == peg.end && !is_bracketed {
                return None;
            }
            let (stack, end) = self.stack(self.past_signs("[(", start));
            if is_bracketed && !self.has_sign("])", end) {
                return None;
            }
            stacks.labels.push(peg.label?);
            stacks.disks.push(stack);
            at = end;
        }
        // "1: 3 2" alone is a step and its move.
        let fewest = if has_bare_number { self.setting.pegs } else { 1 };
        (stacks.labels.len() >= fewest && self.is_over(at, AROUND)).then_some(stacks)
    }

    /// The disks from a token on, and the index after them.
    pub(super) fn stack(&self, mut at: usize) -> (Vec<u32>, usize) {
        let mut disks = Vec::new();
        while let Some(token) = self.tokens.get(at) {
            let sized = || Some(size(token)?.among(self.setting.disks)? as u32);
            match token.number.map(token::small).or_else(sized) {
                Some(disk) => disks.push(disk),
                None if token.is_one_of(",-") || token.is("empty") || token.is("none") => {}
                None => break,
            }
            at += 1;
        }
        (disks, at)
    }

    pub(super) fn is_over(&self, at: usize, signs: &str) -> bool {
        self.past_signs(signs, at) == self.tokens.len()
    }
}

/// The position that has a list such as `[3, 2]` on a line for each peg, and its length. Since moves
/// look the same, it must have each disk once.
pub(super) fn stacked(text: &[u8], setting: Setting<'_>) -> Option<(Stacks, usize)> {
    let end = memchr::memchr_iter(b']', text).nth(setting.pegs - 1)? + 1;
    let mut disks = Vec::new();
    for number in
        text[..end].split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty())
    {
        if disks.contains(&number) {
            return None;
        }
        disks.push(number);
    }
    let is_whole =
        disks.len() == setting.disks && (end == text.len() || line_end(&text[end..]) > 0);
    if !is_whole {
        return None;
    }
    Some((Line::new(str::from_utf8(&text[..end]).ok()?, setting).position(0)?, end))
}

/// The board whose top row begins a text, and its length without its last line end.
pub(super) fn picture(text: &[u8], setting: Setting<'_>) -> Option<(Stacks, usize)> {
    let mut rows = Vec::new();
    let mut at = 0;
    let base = loop {
        let length = text[at..].iter().take_while(|byte| b" #[=]|-".contains(byte)).count();
        let row = &text[at..at + length];
        if matches!(row, [b'=' | b'-', ..]) {
            at += length;
            break row.trim_ascii_end();
        }
        let end = line_end(&text[at + length..]);
        if end == 0 || rows.len() == setting.disks {
            return None;
        }
        rows.push(row);
        at += length + end;
    };
    let mut disks = vec![Vec::new(); setting.pegs];
    for row in rows.iter().rev() {
        let mut column = 0;
        for shape in row.split(|&byte| byte == b' ') {
            match shape {
                [] | [b'|'] => {}
                [b'#', b'#', ..] | [b'[', b'=', .., b']'] => {
                    let peg = (column + shape.len() / 2) * setting.pegs / base.len();
                    disks.get_mut(peg)?.push(shape.len() as u32 / 2);
                }
                _ => return None,
            }
            column += shape.len() + 1;
        }
    }
    // The game writes the pegs' letters under its board.
    let next = &text[at + line_end(&text[at..])..];
    let letters = next.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    if letters.iter().copied().filter(|&byte| byte != b' ').eq((b'A'..).take(setting.pegs)) {
        at = text.len() - next.len() + letters.len();
    }
    let is_whole = disks.iter().map(Vec::len).sum::<usize>() == setting.disks;
    is_whole.then_some((Stacks { labels: Vec::new(), disks }, at))
}
