//! What the chosen passage comes to, once the text has ended.

use super::{Marking, Passage};
use crate::read::select::doubts::Kind;
use crate::read::select::tellings::{self, List};
use crate::read::select::{Answer, Candidate, Ending, PassedOver};
use crate::read::{Notation, Problem};

impl<C: Candidate> Passage<C> {
    /// `lines` is how many lines of the whole text had something on them.
    pub(in crate::read::select) fn into_answer(mut self, lines: u64) -> Answer<C> {
        let doubt = self.doubts.weightiest.take();
        if let Some(doubt) = doubt.as_ref().filter(|_| self.all.moves > 0) {
            let is_within = match doubt.kind {
                Kind::Damaged => {
                    let touches = doubt.text_before == self.text_before[1]
                        && doubt.quote.line <= self.all.lines.last + 1;
                    touches || self.marking == Marking::Tags
                }
                Kind::Mention => matches!(self.marking, Marking::Tags | Marking::List),
                _ => false,
            };
            if is_within {
                self.doubts.lines = PassedOver::default();
                self.lists().for_each(|list| list.refuse(doubt));
            }
        }
        let mut passed_over = PassedOver::default();
        let mut list = std::mem::replace(&mut self.all, List::new(self.blank.clone()));
        self.hand_over_lines(&mut passed_over);
        if let Some(chosen) = tellings::choose(&mut self.tellings) {
            list = self.tellings.swap_remove(chosen).list;
            for other in self.tellings.iter().filter(|other| other.list.moves != list.moves) {
                passed_over.add_lines(other.list.lines);
            }
        }
        if let Some((before, line)) =
            self.before_dots.filter(|_| !list.candidate.outline().is_solved)
        {
            list = before;
            self.ending = Ending::GivenUp(line);
        }
        let mut notation = list.notation();
        if list.moves == 0
            && self.drawn.moves > 1
            && !self.drawn.candidate.outline().opening.is_empty()
        {
            list = self.drawn;
            notation = Some(Notation::Positions);
        }
        let counts = self.count_before.iter().chain(&self.count_after);
        let count_lines = counts
            .filter(|(_, quote)| !(list.lines.first..=list.lines.last).contains(&quote.line))
            .count();
        Answer {
            notation,
            lines: notation.map(|_| [list.lines.first, list.lines.last]),
            skipped_lines: lines.saturating_sub(list.lines.count + count_lines as u64),
            list: list.candidate,
            ending: self.ending,
            count_before: self.count_before,
            count_after: self.count_after,
            passed_over,
            damaged: doubt
                .filter(|doubt| {
                    doubt.problem == Problem::UnknownName
                        || doubt.kind == Kind::Damaged
                            && self.text == 0
                            && self.marking != Marking::List
                })
                .map(|doubt| (doubt.problem, doubt.quote)),
            is_terminated: true,
            is_blank: lines == 0,
        }
    }
}
