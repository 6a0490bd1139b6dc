//! Which of two passages holds the answer.

use super::{Candidate, Marking, Passage};
use crate::read::{Notation, Wording};

impl<C: Candidate> Passage<C> {
    fn weight(&self) -> u8 {
        match (self.all.moves, self.drawn.moves) {
            (0, 0..=1) => 0,
            (0, _) => 1,
            _ => 2,
        }
    }

    fn replaces(&self, earlier: &Self) -> bool {
        let is_summary = self.all.moves == 1
            && earlier.all.moves > 1
            && self.all.notation() == Some(Notation::Sentences);
        let has_list = self.weight() > 0 && self.weight() >= earlier.weight();
        // After a marked answer, a heading has to be followed by its list at once.
        let is_late =
            self.text_before[0] > 1 && matches!(earlier.marking, Marking::List | Marking::Tags);
        match self.marking {
            Marking::Tags => true,
            _ if earlier.weight() == 0 && earlier.marking != Marking::Tags => {
                self.weight() > 0 || earlier.doubts.weightiest.is_none()
            }
            Marking::None | Marking::After | Marking::Final => false,
            Marking::OpenTag => has_list && earlier.marking != Marking::Tags,
            Marking::Heading => has_list && !is_summary && !is_late,
            Marking::List => has_list,
        }
    }

    /// This passage or the earlier one, whichever counts.
    pub(in crate::read::select) fn after(mut self, earlier: Option<Self>) -> Self {
        let Some(mut earlier) = earlier else { return self };
        if self.replaces(&earlier) {
            if matches!(self.marking, Marking::None | Marking::After) {
                earlier.hand_over_lines(&mut self.passed_over);
            }
            return self;
        }
        if earlier.is_unmarked() || self.marking == Marking::OpenTag {
            self.hand_over_lines(&mut earlier.passed_over);
        }
        let count = self
            .count_before
            .take()
            .filter(|(stated, _)| earlier.is_unmarked() || stated.wording == Wording::Field);
        earlier.count_after = earlier.count_after.or(count);
        earlier
    }
}
