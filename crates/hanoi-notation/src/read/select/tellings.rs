//! A list and its lines, and which of several tellings of a list counts.

use super::doubts::Doubt;
use super::{Candidate, Lines, Outline};
use crate::read::{Notation, Place, Said, Written};

/// A candidate, with where its moves stand.
#[derive(Clone)]
pub(super) struct List<C> {
    pub(super) candidate: C,
    pub(super) moves: u64,
    pub(super) lines: Lines,
    /// Its first move.
    pub(super) first: Option<Said>,
}

impl<C: Candidate> List<C> {
    pub(super) fn new(candidate: C) -> Self {
        Self { candidate, moves: 0, lines: Lines::default(), first: None }
    }

    pub(super) fn notation(&self) -> Option<Notation> {
        self.first.map(|first| first.form.notation())
    }

    pub(super) fn play(&mut self, written: &Written, place: Place<'_>) {
        self.candidate.play(written, place);
        self.moves += 1;
        self.lines.add(place.line);
    }

    pub(super) fn refuse(&mut self, doubt: &Doubt) {
        self.candidate.problem(doubt.problem, doubt.quote.place());
        self.lines.add(doubt.quote.line);
    }
}

/// The moves that are written in one way, in one section of the text.
#[derive(Clone)]
pub(super) struct Telling<C> {
    pub(super) list: List<C>,
    pub(super) section: u32,
    /// How much other text had come before its first move, and before its last.
    pub(super) text_before: [u64; 2],
}

/// The telling that stands for all of them, unless they are parts of one list.
///
/// That is the longest, if each other one is the same list, or else is a shorter passage about
/// it that other text sets apart.
pub(super) fn choose<C: Candidate>(tellings: &mut [Telling<C>]) -> Option<usize> {
    let outlines =
        Vec::from_iter(tellings.iter_mut().map(|telling| telling.list.candidate.outline()));
    let longest = (0..tellings.len()).rev().max_by_key(|&index| tellings[index].list.moves)?;
    let (main, outline) = (&tellings[longest], &outlines[longest]);
    let is_same = |other: &Telling<C>, its: &Outline| {
        other.list.moves == main.list.moves
            && its.digest == outline.digest
            && (main.list.moves > 1 || outline.is_solved)
    };
    let is_about = |other: &Telling<C>, its: &Outline| {
        let is_apart = other.text_before[0] > main.text_before[1]
            || other.text_before[1] < main.text_before[0];
        let stands_alone = outline.is_solved
            || other.section > main.section
            || main.list.notation() == Some(Notation::Table);
        is_apart
            && other.list.moves < main.list.moves
            && (stands_alone || outline.opening.starts_with(&its.opening))
    };
    let mut all = tellings.iter().zip(&outlines);
    if !all.all(|(other, its)| is_same(other, its) || is_about(other, its)) {
        return None;
    }
    // A telling that names a wrong disk or position is wrong, though another leaves them out.
    let is_faulty =
        |&index: &usize| is_same(&tellings[index], &outlines[index]) && !outlines[index].is_solved;
    (0..tellings.len()).find(is_faulty).or(Some(longest))
}
