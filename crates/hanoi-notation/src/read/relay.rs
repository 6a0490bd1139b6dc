//! Passes findings on to the listener, holding back those that are not part of the answer.

use super::{Claim, Cut, Finding, Listener, Notation, Place, Problem, Summary, Written};

/// The search for the last `moves = [...]`, which is the answer if there is one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    None,
    /// A list has opened, but may be a mere `moves = [[disk, from, to], ...]`.
    Opening {
        follows_another: bool,
    },
    Open,
    Closed,
}

/// A line that changes the meaning of the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Cue {
    #[default]
    None,
    /// The base of a picture, under which the pegs are named.
    Rule,
    /// A question about the disks, whose answer is not a count of moves.
    Prompt,
    Plan,
}

/// What is known of the line being read.
#[derive(Default)]
pub(super) struct Line {
    pub(super) has_text: bool,
    pub(super) is_used: bool,
    pub(super) is_heading: bool,
    /// It is the last, and has no newline.
    pub(super) is_unterminated: bool,
    pub(super) cue: Cue,
    last_move: Option<(Written, Notation)>,
}

/// A problem, its line and its text, kept for later.
type Held = (Problem, u64, String);

pub(super) struct Relay<'a, L> {
    pub(super) listener: &'a mut L,
    is_strict: bool,
    pub(super) number: u64,
    pub(super) line: Line,
    pub(super) previous_cue: Cue,
    pub(super) answer: Answer,
    pub(super) has_moves: bool,
    /// A heading has just announced the moves once more.
    is_recap: bool,
    /// The last move, if it may be a heading that the next spells out.
    announced: Option<Written>,
    /// The only move so far is of a lower disk and follows a plan. Another plan makes it one too.
    may_be_planning: bool,
    /// The first problem in a list that is opening.
    held: Option<Held>,
    /// The first text that a strict reading refuses. Starting over does not forgive it.
    stray: Option<Held>,
    last_text_line: u64,
    text_lines: u64,
    used_lines: u64,
    summary: Summary,
}

impl<'a, L: Listener> Relay<'a, L> {
    pub(super) fn new(listener: &'a mut L, is_strict: bool) -> Self {
        Self {
            listener,
            is_strict,
            number: 1,
            line: Line::default(),
            previous_cue: Cue::None,
            answer: Answer::None,
            has_moves: false,
            is_recap: false,
            announced: None,
            may_be_planning: false,
            held: None,
            stray: None,
            last_text_line: 1,
            text_lines: 0,
            used_lines: 0,
            summary: Summary::default(),
        }
    }

    pub(super) fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if line.has_text {
            self.last_text_line = self.number;
            self.text_lines += 1;
            self.used_lines += u64::from(line.is_used);
            self.previous_cue = line.cue;
            self.summary.is_terminated = !line.is_unterminated;
        }
        self.number += 1;
    }

    /// Whether a move that came now would simply be played.
    pub(super) fn is_in_list(&self) -> bool {
        let is_cued = self.previous_cue != Cue::None || self.is_recap || self.announced.is_some();
        self.has_moves && self.answer == Answer::None && !is_cued
    }

    /// Accounts for lines of one move each, which went to the listener directly.
    pub(super) fn pass_lines(&mut self, lines: u64) {
        self.number += lines;
        self.text_lines += lines;
        self.used_lines += lines;
        self.may_be_planning &= lines == 0;
    }

    pub(super) fn open_answer(&mut self) {
        let follows_another =
            !matches!(self.answer, Answer::None | Answer::Opening { follows_another: false });
        (self.answer, self.held) = (Answer::Opening { follows_another }, None);
    }

    /// A list with no move is the answer all the same if it has numbers: it is a broken one.
    pub(super) fn close_answer(&mut self, has_numbers: bool) {
        if has_numbers {
            self.accept_answer();
        }
        self.answer = match self.answer {
            Answer::None | Answer::Opening { follows_another: false } => Answer::None,
            _ => Answer::Closed,
        };
    }

    /// If a list is opening, it is a real one, and replaces all before it.
    fn accept_answer(&mut self) {
        if matches!(self.answer, Answer::Opening { .. }) {
            self.start_over();
            self.answer = Answer::Open;
            self.held.take().into_iter().for_each(|held| self.release(held));
        }
    }

    pub(super) fn start_over(&mut self) {
        if self.has_moves {
            self.stray("");
        }
        self.listener.start_over();
        self.announced = None;
        (self.answer, self.has_moves, self.used_lines, self.summary.notation) =
            (Answer::None, false, 0, None);
        self.stray.clone().into_iter().for_each(|stray| self.release(stray));
    }

    /// Notes text that is no part of the moves.
    pub(super) fn stray(&mut self, text: &str) {
        if self.is_strict && self.stray.is_none() {
            let stray = self.stray.insert((Problem::NotStrict, self.number, text.into())).clone();
            self.release(stray);
        }
    }

    fn release(&mut self, (problem, line, text): Held) {
        self.listener.problem(problem, Place { line, text: text.as_bytes() });
    }

    pub(super) fn deliver(&mut self, finding: Finding, text: &str, notation: Notation) {
        let place = Place { line: self.number, text: text.as_bytes() };
        let is_planning = [self.previous_cue, self.line.cue].contains(&Cue::Plan)
            && (!self.has_moves || self.listener.is_at_goal());
        let is_recap = std::mem::take(&mut self.is_recap);
        match finding {
            // Before any move, "Move both disks from A to C" sets the task.
            Finding::Problem(Problem::SeveralDisks) if !self.has_moves => {
                self.deliver(Finding::Plan, text, notation)
            }
            Finding::Count(stated) => {
                self.line.is_used = true;
                self.listener.count(stated, place);
            }
            Finding::MoveOfLargest(_) | Finding::ProblemOfLargest(_) if is_planning => {
                self.pass_over(false, place, text)
            }
            Finding::Move(written) if is_planning && self.has_moves && is_lower(written) => {
                self.pass_over(false, place, text)
            }
            Finding::Move(_) if self.answer == Answer::Closed => self.pass_over(false, place, text),
            _ if self.answer == Answer::Closed => self.stray(text),
            Finding::Move(written) | Finding::MoveOfLargest(written) => {
                let is_spelt_out =
                    self.spells_out(written, finding == Finding::MoveOfLargest(written));
                let is_repeated = self.restates(written, notation) || is_spelt_out;
                if is_repeated && self.names_no_other_disk(written) {
                    return;
                }
                if is_recap && self.has_moves && self.answer == Answer::None {
                    self.start_over();
                }
                self.accept_answer();
                self.may_be_planning = is_planning && !self.has_moves && is_lower(written);
                (self.has_moves, self.line.is_used) = (true, true);
                self.summary.notation.get_or_insert(notation);
                self.listener.play(written, place);
            }
            Finding::Problem(problem) | Finding::ProblemOfLargest(problem) => {
                self.line.is_used = true;
                if matches!(self.answer, Answer::Opening { .. }) {
                    self.held.get_or_insert_with(|| (problem, place.line, text.into()));
                } else {
                    self.listener.problem(problem, place);
                }
            }
            Finding::State(stacks) if self.has_moves => {
                self.line.is_used = true;
                self.listener.state(&stacks, place);
            }
            Finding::Aside | Finding::Doubt => {
                self.pass_over(finding == Finding::Doubt, place, text)
            }
            Finding::Plan => {
                if std::mem::take(&mut self.may_be_planning) {
                    self.start_over();
                }
                self.line.cue = Cue::Plan;
                if self.has_moves { self.pass_over(false, place, text) } else { self.stray(text) }
            }
            Finding::Recap => {
                self.is_recap = true;
                self.stray(text);
            }
            Finding::State(_) | Finding::Text => self.stray(text),
        }
    }

    fn pass_over(&mut self, is_doubtful: bool, place: Place<'_>, text: &str) {
        self.listener.aside(is_doubtful, place);
        self.stray(text);
    }

    /// A move said again may add its disk, which has to be the one that has just landed.
    fn names_no_other_disk(&mut self, written: Written) -> bool {
        match written.disk {
            Some(Claim::Disk(disk)) => self.listener.is_on_top(disk, written.to),
            _ => true,
        }
    }

    /// Whether a heading has just announced this move.
    fn spells_out(&mut self, written: Written, is_of_largest: bool) -> bool {
        let may_announce = self.line.is_heading || is_of_largest;
        let announced = std::mem::replace(&mut self.announced, may_announce.then_some(written));
        !may_announce && announced.is_some_and(|announced| announced.agrees_with(written))
    }

    /// Whether the line has just given this move in another notation.
    fn restates(&mut self, written: Written, notation: Notation) -> bool {
        self.line.last_move.replace((written, notation)).is_some_and(|(last, last_notation)| {
            last_notation != notation && last.agrees_with(written)
        })
    }

    /// Notes that the text ends within a move, a bracket or a thought.
    pub(super) fn break_off(&mut self, is_within_a_move: bool) {
        let line = if self.line.has_text { self.number } else { self.last_text_line };
        self.summary.cut.get_or_insert(if is_within_a_move {
            Cut::WithinAMove { line }
        } else {
            Cut::BetweenMoves
        });
    }

    pub(super) fn finish(self) -> Summary {
        Summary { skipped_lines: self.text_lines.saturating_sub(self.used_lines), ..self.summary }
    }
}

/// Whether a move names a disk that cannot be the top of a tower.
fn is_lower(written: Written) -> bool {
    matches!(written.disk, Some(Claim::Disk(2..)))
}
