//! Hints by degrees, and the review.

use crossterm::event::KeyCode;
use hanoi_engine::{Review, Route, Step};

use super::{App, Mode};
use crate::jobs::Job;

/// How much of the hint is given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Degree {
    Subgoal,
    Disk,
    Move,
}

pub(crate) struct Reviewing {
    /// `None` while it is being worked out.
    pub(crate) found: Option<Review>,
    /// How many slips are scrolled past.
    pub(crate) scrolled: usize,
}

/// The help that was asked for in this position, and as much of it as has come.
#[derive(Default)]
pub(crate) struct Advice {
    pub(crate) degree: Option<Degree>,
    pub(crate) route: Option<Route>,
    pub(crate) wants_to_watch: bool,
    pub(crate) review: Option<Reviewing>,
    pub(crate) is_new_best: bool,
}

impl Advice {
    /// The hinted move, if the hint has come this far.
    pub(crate) fn step(&self, degree: Degree) -> Option<Step> {
        self.route.as_ref().filter(|_| self.degree >= Some(degree))?.steps().next()
    }
}

impl App {
    pub(super) fn ask_for_hint(&mut self) {
        if self.ask_for_route() {
            self.advice.degree = Some(match self.advice.degree {
                None => Degree::Subgoal,
                Some(Degree::Subgoal) => Degree::Disk,
                Some(_) => Degree::Move,
            });
        }
    }

    pub(super) fn ask_to_watch(&mut self) {
        self.advice.wants_to_watch = self.ask_for_route();
        self.advice.route.take().into_iter().for_each(|route| self.take_route(route));
    }

    /// False if there is no way left to go.
    fn ask_for_route(&mut self) -> bool {
        if self.game.is_solved() {
            self.refuse("The puzzle is solved. Press x to start over, or n for a new one.");
        } else if self.advice.route.is_none() {
            self.jobs.push(Job::Route(self.ticket, self.game.adviser()));
            self.is_unsaved = true;
        }
        !self.game.is_solved()
    }

    pub(super) fn take_route(&mut self, route: Route) {
        if std::mem::take(&mut self.advice.wants_to_watch) && matches!(self.mode, Mode::Play) {
            self.watch(route.clone());
        }
        self.advice.route = Some(route);
    }

    pub(super) fn ask_for_review(&mut self) {
        if self.advice.review.is_none() {
            self.advice.review = Some(Reviewing { found: None, scrolled: 0 });
            self.jobs.push(Job::Review(self.ticket, self.game.adviser()));
            self.is_unsaved = true;
        }
    }

    pub(super) fn take_review(&mut self, review: Review) {
        if let Some(reviewing) = &mut self.advice.review {
            reviewing.found = Some(review);
        }
    }

    pub(super) fn scroll_review(&mut self, key: KeyCode) {
        if let Some(Reviewing { found: Some(review), scrolled }) = &mut self.advice.review {
            let next = if key == KeyCode::Up { scrolled.saturating_sub(1) } else { *scrolled + 1 };
            *scrolled = next.min(review.slips.len().saturating_sub(1));
        }
    }

    pub(super) fn dismiss_advice(&mut self) {
        self.advice = Advice { route: self.advice.route.take(), ..Advice::default() };
    }

    pub(super) fn go_back_to_first_slip(&mut self) {
        let Some(Reviewing { found: Some(review), .. }) = &self.advice.review else {
            return self.ask_for_review();
        };
        let Some(&slip) = review.slips.first() else {
            return self.refuse("There is no wasted move to go back to.");
        };
        for _ in 0..self.game.undos_before(slip.number) {
            self.game.undo();
        }
        self.changed();
        self.say(format!("Back before move {}, where you played {}.", slip.number, slip.played));
    }
}
