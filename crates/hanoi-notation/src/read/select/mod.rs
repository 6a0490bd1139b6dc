//! The third stage: chooses the answer, by the numbered rules of `docs/verifying.md`.
//!
//! 1. A thought is not the answer: [`Selector::mark`].
//! 2. A marked answer is the whole answer, and the last one counts: [`Passage::replaces`].
//! 3. A table or a bracketed list replaces the working before it: [`Passage::play_said`].
//! 4. What is told twice counts once: [`restated`] for one move, [`tellings`] for a list.
//! 5. Within the answer, a line that names two pegs is played or refused: [`doubts`].

mod answer;
mod doubts;
mod lines;
mod passage;
mod restated;
mod tellings;

pub(crate) use answer::{Answer, Candidate, Ending, Outline};
use lines::Lines;
pub(crate) use lines::PassedOver;
pub(super) use lines::Run;
use passage::{Marking, Passage};
use restated::Restated;

use super::{Finding, Mark, Options, Place, Problem, Quote, Said, Written};

/// The passages of the whole text, of a thought or of a pair of tags.
struct Scope<C> {
    chosen: Option<Passage<C>>,
    open: Passage<C>,
}

impl<C: Candidate> Scope<C> {
    fn new(open: Passage<C>) -> Self {
        Self { chosen: None, open }
    }

    fn begin(&mut self, next: Passage<C>) {
        let done = std::mem::replace(&mut self.open, next);
        self.chosen = Some(done.after(self.chosen.take()));
    }

    fn finish(self) -> Passage<C> {
        self.open.after(self.chosen)
    }
}

pub(super) struct Selector<C> {
    blank: C,
    disks: usize,
    is_strict: bool,
    restated: Restated,
    scope: Scope<C>,
    /// The scopes that wait for a thought to end, and for a tag to close.
    around_thought: Option<Scope<C>>,
    around_tag: Option<Scope<C>>,
    /// A "Summary:" that no move has followed yet.
    is_summary: bool,
    /// The lines that had something on them.
    lines: Lines,
    refusal: Option<(Problem, Quote)>,
}

impl<C: Candidate> Selector<C> {
    pub(super) fn new(blank: C, options: Options<'_>) -> Self {
        let marking = if options.marked_at.is_some() { Marking::Final } else { Marking::None };
        Self {
            scope: Scope::new(Passage::new(blank.clone(), marking)),
            blank,
            disks: options.disks,
            is_strict: options.strict,
            restated: Restated::default(),
            around_thought: None,
            around_tag: None,
            is_summary: false,
            lines: Lines::default(),
            refusal: None,
        }
    }

    pub(super) fn take(&mut self, finding: Finding, place: Place<'_>) {
        if let Finding::Refused(problem) = finding {
            self.refusal.get_or_insert((problem, Place { text: b"", ..place }.keep()));
        } else if self.is_strict {
            self.scope.open.take_strictly(finding, place, self.disks);
        } else {
            let mut restated = std::mem::take(&mut self.restated);
            restated.take(finding, place, |finding, place| self.route(finding, place));
            self.restated = restated;
        }
    }

    fn release(&mut self, is_followed: bool) {
        let mut restated = std::mem::take(&mut self.restated);
        restated.release(is_followed, |finding, place| self.route(finding, place));
        self.restated = restated;
    }

    fn route(&mut self, finding: Finding, place: Place<'_>) {
        let is_layout = matches!(
            finding,
            Finding::Mark(Mark::Afresh | Mark::Box | Mark::ListOpens | Mark::ListCloses)
                | Finding::Unclosed
        );
        if !is_layout {
            self.lines.add(place.line);
        }
        match finding {
            Finding::Move(_) if std::mem::take(&mut self.is_summary) => {
                self.begin(Marking::Heading)
            }
            Finding::Fence | Finding::Mark(Mark::Afresh) => {}
            _ => self.is_summary = false,
        }
        match finding {
            Finding::Mark(mark) => self.mark(mark, place),
            _ => self.scope.open.take(finding, place, self.disks),
        }
    }

    fn passage(&self, marking: Marking) -> Passage<C> {
        Passage::new(self.blank.clone(), marking)
    }

    fn begin(&mut self, marking: Marking) {
        let next = self.scope.open.followed_by(self.passage(marking));
        self.scope.begin(next);
    }

    fn enter(&mut self, marking: Marking) -> Scope<C> {
        let inner = Scope::new(self.passage(marking));
        std::mem::replace(&mut self.scope, inner)
    }

    fn mark(&mut self, mark: Mark, place: Place<'_>) {
        match mark {
            Mark::ThoughtBegins if self.around_thought.is_none() => {
                self.leave_tag(Marking::OpenTag);
                self.around_thought = Some(self.enter(Marking::None));
            }
            // With no beginning, the thought is all that came before.
            Mark::ThoughtEnds | Mark::Final => {
                self.around_tag = None;
                self.enter(if mark == Mark::Final { Marking::Final } else { Marking::None });
                if let Some(around) = self.around_thought.take().filter(|_| mark != Mark::Final) {
                    self.scope = around;
                }
            }
            Mark::TagOpens => {
                self.leave_tag(Marking::OpenTag);
                self.around_tag = Some(self.enter(Marking::OpenTag));
            }
            Mark::TagCloses => self.leave_tag(Marking::Tags),
            Mark::Heading | Mark::Box => self.begin(Marking::Heading),
            Mark::Summary => self.is_summary = true,
            Mark::ListOpens => self.begin(Marking::List),
            Mark::ListCloses if self.scope.open.is_empty() => {
                self.scope.open = self
                    .scope
                    .chosen
                    .take_if(|chosen| chosen.is_unmarked())
                    .unwrap_or(self.passage(Marking::After))
            }
            Mark::ListCloses => self.begin(Marking::After),
            _ => self.scope.open.take(Finding::Mark(mark), place, self.disks),
        }
    }

    fn leave_tag(&mut self, marking: Marking) {
        let Some(around) = self.around_tag.take() else { return };
        let inside = std::mem::replace(&mut self.scope, around).finish().enclosed(marking);
        // An empty pair of tags is only a mention of them, unless it follows the working.
        if !inside.is_empty() || marking == Marking::Tags && self.scope.open.is_working() {
            self.scope.begin(inside);
            self.begin(Marking::After);
        }
    }

    /// The passage that takes further moves like this one with nothing else to decide.
    pub(super) fn steady(&mut self, said: &Said) -> Option<Steady<'_, C>> {
        self.release(true);
        let passage = Some(&mut self.scope.open).filter(|passage| passage.is_steady(said))?;
        Some(Steady { passage, lines: &mut self.lines })
    }

    pub(super) fn progress(&self) -> u128 {
        self.scope.open.progress()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.refusal.is_some()
    }

    pub(super) fn finish(mut self, is_terminated: bool) -> Answer<C> {
        self.release(false);
        self.leave_tag(Marking::OpenTag);
        let mut passage = self.scope.finish();
        if let Some(around) = self.around_thought {
            passage = passage.cut_short().after(Some(around.finish()));
        }
        let mut answer = passage.into_answer(self.lines.count);
        if let Some((problem, quote)) = self.refusal {
            answer.list.problem(problem, quote.place());
        }
        Answer { is_terminated, ..answer }
    }
}

/// The open passage, while it takes one move after another.
pub(super) struct Steady<'a, C> {
    passage: &'a mut Passage<C>,
    lines: &'a mut Lines,
}

impl<C: Candidate> Steady<'_, C> {
    pub(super) fn routine(&self, written: &Written) -> Option<C::Routine> {
        self.passage.routine(written)
    }

    pub(super) fn play_routines(&mut self, routines: &[C::Routine]) -> usize {
        self.passage.play_routines(routines)
    }

    /// Notes where the routines that were just played stand.
    pub(super) fn has_played(&mut self, run: &Run) {
        self.passage.lines().add_run(run);
        self.lines.add_run(run);
    }

    pub(super) fn play(&mut self, written: &Written, place: Place<'_>) {
        self.passage.play(written, place);
        self.lines.add(place.line);
    }
}
