//! A program's output in any language. A program prints one format string, so in lines that are
//! alike but for a few slots, the slots are the move: two that range over the pegs, the from
//! before the to, and perhaps a disk and a step number.

use super::brackets::disk_in;
use super::prose::places_disks;
use crate::read::source::split_line;
use crate::read::token::{Kind, Lexer, Token, has_word, kinds};
use crate::read::words::Word;
use crate::read::{Form, Label, Notation, Options, Said, Tone, Written};

pub(super) const SURVEYED_LINES: u64 = 160;
const FEWEST_LINES: usize = 3;
const MOST_TOKENS: usize = 48;
const LONGEST_LINE: usize = 4096;
const MOST_SLOTS: usize = 5;

type Line<'a> = Vec<Token<'a>>;

enum Piece {
    Text(Vec<u8>),
    Number,
    Name,
}

impl Piece {
    fn fits(&self, token: &Token<'_>) -> bool {
        match (self, token.kind) {
            (Self::Text(text), _) => text == token.text,
            (_, Kind::Number(_)) => matches!(self, Self::Number),
            _ => matches!(self, Self::Name) && is_slot(token),
        }
    }
}

pub(super) struct Shape {
    pattern: Vec<Piece>,
    from: usize,
    to: usize,
    disk: Option<usize>,
    step: Option<usize>,
    has_begun: bool,
}

/// Whether a line could be a move, in some language.
pub(super) fn may_fit(line: &[Token<'_>]) -> bool {
    (2..=MOST_TOKENS).contains(&line.len())
        && line.iter().filter(|token| is_slot(token)).count() >= 2
        // Up to three bare numbers are a pair, perhaps with its disk.
        && (line.len() > 3 || !line.iter().all(|token| matches!(token.kind, Kind::Number(_))))
        && !has_word(line, &[Word::Many, Word::Unreal])
        && !places_disks(line)
        // Two bars with nothing between them are part of a drawing.
        && !line.windows(2).any(|pair| kinds(pair) == [Kind::Bar; 2])
        && !line.iter().any(|token| matches!(token.kind, Kind::Odd | Kind::Comment))
}

fn is_slot(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Number(_) | Kind::Letter(_) | Kind::Word(_) | Kind::Pair(..))
}

/// Whether two lines differ only where a format string could have slots.
fn are_alike(one: &[Token<'_>], other: &[Token<'_>]) -> bool {
    let is_word = |token: &Token<'_>| matches!(token.kind, Kind::Word(_) | Kind::Pair(..));
    let is_number = |token: &Token<'_>| matches!(token.kind, Kind::Number(_));
    let differences = || one.iter().zip(other).filter(|(one, other)| one.text != other.text);
    one.len() == other.len()
        && differences().all(|(one, other)| {
            is_slot(one) && is_slot(other) && is_number(one) == is_number(other)
        })
        && differences().filter(|(one, other)| is_word(one) || is_word(other)).count() <= 2
}

impl Shape {
    /// The shape that most of the next lines have, among those that have one.
    pub(super) fn survey(text: &[u8], options: Options<'_>) -> Option<Self> {
        let mut rest = text;
        let mut groups = Vec::<Vec<Line<'_>>>::new();
        for _ in 0..SURVEYED_LINES {
            let (line, after) = split_line(&rest[..rest.len().min(LONGEST_LINE)]);
            let mut tokens = Vec::from_iter(Lexer::new(line, options.names).take(MOST_TOKENS + 1));
            let tag = tokens.iter().position(|token| matches!(token.kind, Kind::Mark(_)));
            tokens.truncate(tag.unwrap_or(tokens.len()));
            match groups.iter_mut().find(|group| are_alike(&group[0], &tokens)) {
                _ if !may_fit(&tokens) => {}
                Some(group) => group.push(tokens),
                None => groups.push(vec![tokens]),
            }
            rest = &rest[rest.len().min(LONGEST_LINE) - after.len()..];
            if after.is_empty() || tag.is_some() {
                break;
            }
        }
        // A prompt with no line end of its own may stand before the first move.
        let opening = groups.first()?.first()?.clone();
        groups.sort_by_cached_key(|group| usize::MAX - group.len());
        groups.into_iter().find_map(|mut group| {
            let prompt = opening.len().saturating_sub(group[0].len());
            if prompt > 0 && are_alike(&group[0], &opening[prompt..]) {
                group.insert(0, opening[prompt..].to_vec());
            }
            Self::of(&group, options.pegs)
        })
    }

    fn of(lines: &[Line<'_>], pegs: usize) -> Option<Self> {
        if lines.len() < FEWEST_LINES {
            return None;
        }
        let first = &lines[0];
        let column = |at: usize| Vec::from_iter(lines.iter().map(|line| line[at].as_label()));
        // A faulty program may always name the same peg.
        let is_peg = |at: usize| matches!(first[at].kind, Kind::Letter(letter) if (b'A'..b'A' + pegs as u8).contains(&letter));
        let has_two_pegs = (0..first.len()).filter(|&at| is_peg(at)).count() == 2;
        let differs = |at: usize| lines.iter().any(|line| line[at].text != first[at].text);
        let has_any_slot = (0..first.len()).any(differs);
        let varies = |at: usize| differs(at) || has_two_pegs && has_any_slot && is_peg(at);
        let rises = |&at: &usize| {
            let is_rise = |pair: &[Line<'_>]| matches!((pair[0][at].kind, pair[1][at].kind), (Kind::Number(a), Kind::Number(b)) if a < b);
            lines.windows(2).all(is_rise)
        };
        let slots = Vec::from_iter((0..first.len()).filter(|&at| varies(at)));
        let (steps, slots): (Vec<_>, Vec<_>) =
            Some(slots).filter(|slots| slots.len() <= MOST_SLOTS)?.into_iter().partition(rises);
        let readings = match slots[..] {
            [from, to] => vec![(None, from, to)],
            [a, b, c] => vec![(Some(a), b, c), (Some(c), a, b), (Some(b), a, c)],
            _ => return None,
        };
        // The pegs are the two slots that share their few values and differ on each line.
        let misfits = |&(disk, from, to): &(Option<usize>, usize, usize)| {
            let are_pegs = is_peg(from) && is_peg(to);
            let (from, to) = (column(from), column(to));
            let mut values = Vec::new();
            for label in from.iter().chain(&to) {
                if !values.contains(label) {
                    values.push(*label);
                }
            }
            let is_disk = disk.is_none_or(|disk| disk_in(&first[disk..=disk]).is_some());
            let is_shared = from[0].is_number() == to[0].is_number()
                && (are_pegs || from.iter().any(|label| to.contains(label)));
            let misfits = from.iter().zip(&to).filter(|(from, to)| from == to).count()
                + values.len().saturating_sub(pegs);
            // In nearly any list, the smallest disk makes every other move.
            let is_steady = disk.is_none_or(|disk| first[disk].text == lines[2][disk].text);
            (is_disk && is_shared && misfits <= lines.len() / 3).then_some((misfits, !is_steady))
        };
        let (_, (disk, from, to)) = readings
            .into_iter()
            .filter_map(|reading| Some((misfits(&reading)?, reading)))
            .min_by_key(|(misfits, _)| *misfits)?;
        let piece = |at: usize| match first[at].kind {
            _ if !varies(at) => Piece::Text(first[at].text.to_vec()),
            Kind::Number(_) => Piece::Number,
            _ => Piece::Name,
        };
        // A program that calls every disk 1 has a slot for it all the same.
        let disk =
            disk.or_else(|| (0..from).find(|&at| !varies(at) && first[at].kind == Kind::Number(1)));
        let pattern = (0..first.len()).map(piece).collect();
        Some(Self { pattern, from, to, disk, step: steps.first().copied(), has_begun: false })
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub(super) fn fit(&mut self, line: &[Token<'_>]) -> Option<Said> {
        let prompt = line.len().checked_sub(self.pattern.len())?;
        let is_prompt = !self.has_begun
            && prompt > 0
            && matches!(
                line[prompt - 1].kind,
                Kind::Colon | Kind::Question | Kind::Arrow | Kind::Equals
            );
        let line = if is_prompt { &line[prompt..] } else { line };
        if line.len() != self.pattern.len()
            || !self.pattern.iter().zip(line).all(|(piece, token)| piece.fits(token))
        {
            return None;
        }
        let disk = match self.disk {
            Some(at) => Some(disk_in(&line[at..=at])?),
            None => None,
        };
        let label = |at: usize| line[at].label().unwrap_or_else(|| line[at].as_label());
        let step = self
            .step
            .and_then(|at| if let Label::Number(step) = label(at) { Some(step) } else { None });
        self.has_begun = true;
        let written = Written { disk, from: label(self.from), to: label(self.to) };
        Some(Said { written, form: Form::Other(Notation::Shape), tone: Tone::Plain, step })
    }

    /// Whether a line has most of the words of the shape and little else, as a damaged move does.
    pub(super) fn nearly_fits(&self, line: &[Token<'_>]) -> bool {
        let words =
            Vec::from_iter(self.pattern.iter().filter(|piece| matches!(piece, Piece::Text(_))));
        let shared = words.iter().filter(|word| line.iter().any(|token| word.fits(token))).count();
        let slots = line.iter().filter(|token| token.label().is_some()).count();
        2 * shared > words.len()
            && (shared > 1 || self.has_begun)
            && slots > 0
            && line.len() <= self.pattern.len() + 3
    }
}
