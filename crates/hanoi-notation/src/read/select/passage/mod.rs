//! The text from one mark to the next, and the list in it.

mod choice;
mod conclusion;

use super::doubts::{Doubt, Doubts, Kind};
use super::tellings::{List, Telling};
use super::{Candidate, Ending, Lines, PassedOver};
use crate::read::{
    Finding, Form, Mark, Notation, Place, Problem, Quote, Said, Standing, Stated, Wording, Written,
};

const MOST_TELLINGS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marking {
    None,
    /// What follows a marked answer that has closed.
    After,
    Heading,
    List,
    Final,
    OpenTag,
    Tags,
}

pub(super) struct Passage<C> {
    marking: Marking,
    blank: C,
    all: List<C>,
    /// Empty for as long as all the moves are written in one way.
    tellings: Vec<Telling<C>>,
    /// The last move, and the index of its telling.
    last: Option<(Said, usize)>,
    section: u32,
    drawn: List<C>,
    /// How much other text has come: so far, before the first move, and before the last.
    text: u64,
    text_before: [u64; 2],
    doubts: Doubts,
    passed_over: PassedOver,
    /// A header or a bracket since the last move.
    is_afresh: bool,
    /// The list as it stood at the first `...` in a comment.
    before_dots: Option<(List<C>, u64)>,
    ending: Ending,
    count_before: Option<(Stated, Quote)>,
    count_after: Option<(Stated, Quote)>,
}

impl<C: Candidate> Passage<C> {
    pub(super) fn new(blank: C, marking: Marking) -> Self {
        Self {
            marking,
            all: List::new(blank.clone()),
            drawn: List::new(blank.clone()),
            blank,
            tellings: Vec::new(),
            last: None,
            section: 0,
            text: 0,
            text_before: [0; 2],
            doubts: Doubts::default(),
            passed_over: PassedOver::default(),
            is_afresh: false,
            before_dots: None,
            ending: Ending::Whole,
            count_before: None,
            count_after: None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.moves == 0
            && self.drawn.moves == 0
            && self.text == 0
            && self.doubts.weightiest.is_none()
    }

    pub(super) fn is_unmarked(&self) -> bool {
        self.marking == Marking::None
    }

    pub(super) fn is_working(&self) -> bool {
        self.is_unmarked() && self.all.moves > 0
    }

    pub(super) fn progress(&self) -> u128 {
        let tellings = self.tellings.iter().map(|telling| &telling.list);
        tellings.chain([&self.all, &self.drawn]).map(|list| list.candidate.progress()).sum()
    }

    /// Hands on a count that announces the list to come.
    pub(super) fn followed_by(&self, next: Self) -> Self {
        let announces = |(stated, _): &&(Stated, Quote)| {
            self.all.moves == 0
                && (stated.wording == Wording::Field || next.marking == Marking::Heading)
        };
        Self { count_before: self.count_before.as_ref().filter(announces).cloned(), ..next }
    }

    pub(super) fn enclosed(self, marking: Marking) -> Self {
        Self { marking, ..self }
    }

    /// What is left of a thought that never ends: an answer in tags, or nothing.
    pub(super) fn cut_short(self) -> Self {
        match self.marking {
            Marking::Tags => self,
            _ => Self { ending: Ending::Cut, ..Self::new(self.blank, Marking::None) },
        }
    }

    fn hand_over_lines(&self, to: &mut PassedOver) {
        to.add_all(&self.doubts.lines);
        to.add_all(&self.passed_over);
        to.add_lines(self.all.lines);
    }

    /// The lists that what comes now belongs to.
    fn lists(&mut self) -> impl Iterator<Item = &mut List<C>> {
        let telling = self.last.and_then(|(_, index)| self.tellings.get_mut(index));
        std::iter::once(&mut self.all).chain(telling.map(|telling| &mut telling.list))
    }

    pub(super) fn take_strictly(&mut self, finding: Finding, place: Place<'_>, disks: usize) {
        match finding {
            Finding::Move(said) if matches!(self.ending, Ending::Whole) => {
                self.settle_doubt(&said);
                self.all.first.get_or_insert(said);
                self.last = Some((said, 0));
                self.play(&said.written, place);
            }
            Finding::Mark(Mark::Afresh | Mark::Box | Mark::ListOpens | Mark::ListCloses) => {}
            Finding::Problem(problem) => self.all.candidate.problem(problem, place),
            Finding::Position(_)
            | Finding::Count(_)
            | Finding::Dots
            | Finding::Cut
            | Finding::Unclosed => self.take(finding, place, disks),
            Finding::Drawing(_) if self.all.moves == 0 => self.take(finding, place, disks),
            _ => self.all.candidate.problem(Problem::NotStrict, place),
        }
    }

    pub(super) fn take(&mut self, finding: Finding, place: Place<'_>, disks: usize) {
        let has_moves = self.all.moves > 0;
        match finding {
            Finding::Move(said) => self.play_said(said, place),
            Finding::Mark(Mark::Afresh) => self.is_afresh = true,
            Finding::Mark(_) => {
                self.section += 1;
                self.text += 1;
            }
            _ if matches!(self.ending, Ending::GivenUp(_)) => self.text += 1,
            Finding::Problem(problem) => self.doubt(problem, Kind::Damaged, place),
            Finding::Mention => self.doubt(Problem::Doubtful, Kind::Mention, place),
            Finding::Remark => self.doubt(Problem::Doubtful, Kind::Remark, place),
            Finding::Plan(Some(from), Standing::Heading) => {
                self.doubt(Problem::SeveralDisks, Kind::Plan(from), place)
            }
            Finding::Plan(Some(_), _) => self.doubt(Problem::SeveralDisks, Kind::Remark, place),
            Finding::Comment if self.is_unmarked() => self.passed_over.add(place.line),
            Finding::Position(_)
                if has_moves && self.text > self.text_before[1] && self.section > 0 => {}
            Finding::Position(stacks) if has_moves => self.lists().for_each(|list| {
                list.candidate.position(&stacks, place);
                list.lines.add(place.line);
            }),
            Finding::Position(stacks) | Finding::Drawing(stacks) if !has_moves => {
                self.drawn.candidate.position(&stacks, place);
                self.drawn.moves += 1;
                self.drawn.lines.add(place.line);
            }
            Finding::Count(stated) => self.count(stated, place, disks),
            Finding::Dots
                if self.drawn.moves > 1 && !has_moves
                    || has_moves && self.text == self.text_before[1]
                    || self.marking == Marking::List =>
            {
                self.ending = Ending::GivenUp(place.line);
            }
            Finding::CommentedDots if has_moves && self.before_dots.is_none() => {
                self.before_dots = Some((self.all.clone(), place.line));
            }
            Finding::Cut if self.text == self.text_before[1] || !has_moves => {
                self.ending = Ending::CutWithinAMove(place.keep())
            }
            Finding::Unclosed if matches!(self.ending, Ending::Whole) => self.ending = Ending::Cut,
            Finding::Unclosed | Finding::Drawing(_) => {}
            _ => self.text += u64::from(place.line != self.all.lines.last),
        }
    }

    fn doubt(&mut self, problem: Problem, kind: Kind, place: Place<'_>) {
        self.doubts.add(Doubt::new(problem, kind, place, self.text), self.all.moves > 0);
        self.text += u64::from(kind != Kind::Damaged);
    }

    fn count(&mut self, stated: Stated, place: Place<'_>, disks: usize) {
        let has_moves = self.all.moves > 0;
        match (stated.wording, stated.moves) {
            // "0 moves made" is true where it stands, and a program may echo its input.
            (Wording::Words, 0) if !has_moves => return self.text += 1,
            (Wording::Bare, moves) if !has_moves && moves == disks as u128 => return,
            (Wording::Bare, _) if has_moves => {
                let half = Doubt::new(Problem::MissingPeg, Kind::Remark, place, self.text);
                self.doubts.weightiest.get_or_insert(half);
            }
            (Wording::Bare, _) => {}
            _ => self.text += 1,
        }
        let slot = if has_moves { &mut self.count_after } else { &mut self.count_before };
        // "Total: 8. The minimum is 7." is checked by its total.
        let has_own = slot.as_ref().is_some_and(|(own, _)| own.wording != Wording::Fewest);
        if !(has_own && stated.wording == Wording::Fewest) {
            *slot = Some((stated, place.keep()));
        }
    }

    pub(super) fn play_said(&mut self, said: Said, place: Place<'_>) {
        if std::mem::take(&mut self.is_afresh) && self.begins_again(&said) {
            let mut next = Self { text: self.text, ..Self::new(self.blank.clone(), self.marking) };
            self.hand_over_lines(&mut next.passed_over);
            *self = next;
        }
        if matches!(self.ending, Ending::GivenUp(_)) {
            return;
        }
        let telling = self.telling_of(&said);
        self.last = Some((said, telling));
        self.settle_doubt(&said);
        self.lists().for_each(|list| list.first = list.first.or(Some(said)));
        if self.all.moves == 0 {
            self.text_before[0] = self.text;
        }
        self.text_before[1] = self.text;
        if let Some(telling) = self.tellings.get_mut(telling) {
            telling.text_before[1] = self.text;
        }
        self.play(&said.written, place);
    }

    /// Whether a table or a bracketed list with this first move is new, and no further part.
    fn begins_again(&self, said: &Said) -> bool {
        let (Some(first), Some((last, _))) = (self.all.first, self.last) else { return false };
        let is_apart = self.text > self.text_before[1] || said.form == Form::Other(Notation::Table);
        let opens_alike =
            (first.written.disk, first.written.from) == (said.written.disk, said.written.from);
        is_apart && said.step.map_or(last.form != said.form || opens_alike, |step| step <= 1)
    }

    /// The index of the telling that a move belongs to, which may be a new one.
    fn telling_of(&mut self, said: &Said) -> usize {
        let Some((last, index)) = self.last else { return 0 };
        let is_apart = self.text > self.text_before[1];
        self.section += u32::from(is_apart && said.step == Some(1) && last.step > Some(1));
        let section = self.section;
        if self.tellings.is_empty()
            && (index == MOST_TELLINGS || last.is_dressed_like(said) && section == 0)
        {
            return index;
        }
        if self.tellings.is_empty() {
            self.tellings.push(Telling {
                list: self.all.clone(),
                section: 0,
                text_before: self.text_before,
            });
        }
        let fits = |telling: &Telling<C>| {
            telling.section == section
                && telling.list.first.is_some_and(|first| first.is_dressed_like(said))
        };
        let index = self.tellings.iter().position(fits).unwrap_or(self.tellings.len());
        if index == MOST_TELLINGS {
            self.tellings.clear();
        } else if index == self.tellings.len() {
            self.tellings.push(Telling {
                list: List::new(self.blank.clone()),
                section,
                text_before: [self.text; 2],
            });
        }
        index
    }

    /// Decides whether the doubtful line before a move is within that move's list.
    fn settle_doubt(&mut self, said: &Said) {
        self.count_after = None;
        self.section *= u32::from(self.all.moves > 0);
        let Doubts { weightiest, lines } = std::mem::take(&mut self.doubts);
        let Some(doubt) = weightiest.filter(|doubt| !doubt.is_heading_of(said)) else { return };
        let is_enclosed = self.marking == Marking::OpenTag && doubt.kind == Kind::Damaged;
        let begins_list = is_enclosed || doubt.begins(said, self.text);
        let mut is_passed_over = false;
        for list in self.lists() {
            match list.moves > 0 || begins_list {
                true => list.refuse(&doubt),
                false => is_passed_over = true,
            }
        }
        if is_passed_over {
            self.passed_over.add_all(&lines);
        }
    }

    pub(super) fn is_steady(&self, said: &Said) -> bool {
        let is_quiet = self.doubts.weightiest.is_none()
            && self.count_after.is_none()
            && !self.is_afresh
            && self.text == self.text_before[1];
        is_quiet
            && matches!(self.ending, Ending::Whole)
            && self.last.is_some_and(|(last, _)| last.is_dressed_like(said))
    }

    pub(super) fn play(&mut self, written: &Written, place: Place<'_>) {
        self.lists().for_each(|list| list.play(written, place));
    }

    pub(super) fn routine(&self, written: &Written) -> Option<C::Routine> {
        self.all.candidate.routine(written).filter(|_| self.tellings.is_empty())
    }

    pub(super) fn play_routines(&mut self, routines: &[C::Routine]) -> usize {
        let played = self.all.candidate.play_routines(routines);
        self.all.moves += played as u64;
        played
    }

    pub(super) fn lines(&mut self) -> &mut Lines {
        &mut self.all.lines
    }
}
