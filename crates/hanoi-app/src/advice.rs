//! Hints by degrees, and the review.

use hanoi_engine::{Review, Route, Step};

use crate::search::Question;
use crate::{App, FollowUp, Message, Tone, Topic};

/// What the route is wanted for. Each degree of a hint gives more away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wish {
    Watch,
    Subgoal,
    Disk,
    Move,
}

/// The help that was asked for in this position, and as much of it as has come.
#[derive(Default)]
pub(crate) struct Advice {
    pub(crate) wish: Option<Wish>,
    pub(crate) route: Option<Route>,
    pub(crate) review: Option<Review>,
}

impl Advice {
    /// The hinted move, if the hint has come this far.
    pub(crate) fn step(&self, degree: Wish) -> Option<Step> {
        if self.wish < Some(degree) {
            return None;
        }
        self.route.as_ref()?.steps().next()
    }
}

impl App {
    pub(crate) fn ask_for_hint(&mut self) {
        // The result of a win says more than a refusal would.
        if self.game.is_solved() {
            return;
        }
        self.ask_for_route(match self.advice.wish {
            None | Some(Wish::Watch) => Wish::Subgoal,
            Some(Wish::Subgoal) => Wish::Disk,
            Some(_) => Wish::Move,
        });
    }

    pub(crate) fn ask_to_watch(&mut self) {
        self.ask_for_route(Wish::Watch);
    }

    fn ask_for_route(&mut self, wish: Wish) {
        if self.game.is_solved() {
            self.notice = Some(
                Message::new("The puzzle is solved.", Tone::Refusal).then(FollowUp::StartOver),
            );
            return;
        }
        self.advice.wish = Some(wish);
        if let Some(route) = self.advice.route.take() {
            self.take_route(route);
        } else if !self.searches.is_pending(Topic::Route) {
            self.searches.ask(Question::Route(Box::new(self.game.adviser())));
            self.has_news();
        }
    }

    pub(crate) fn take_route(&mut self, route: Route) {
        self.game.remember(&route);
        if self.advice.wish.take_if(|wish| *wish == Wish::Watch).is_some() {
            self.watch_solution(route.clone());
        }
        self.advice.route = Some(route);
    }

    pub(crate) fn ask_for_review(&mut self) {
        if self.advice.review.is_some() || self.searches.is_pending(Topic::Review) {
            return;
        }
        match self.game.reviewer() {
            Some(adviser) => {
                self.searches.ask(Question::Review(Box::new(adviser)));
                self.has_news();
            }
            None => self.advice.review = Some(Review::default()),
        }
    }

    pub(crate) fn dismiss(&mut self) {
        self.advice = Advice { route: self.advice.route.take(), ..Advice::default() };
        self.forget_lesson();
        self.searches.forget(&[Topic::Route, Topic::Review, Topic::Scramble]);
    }

    pub(crate) fn go_back_to_first_slip(&mut self) {
        let Some(review) = &self.advice.review else { return self.ask_for_review() };
        let Some(&slip) = review.slips.first() else {
            return self.refuse("There is no wasted move to go back to.");
        };
        for _ in 0..self.game.undos_before(slip.number) {
            self.game.undo();
        }
        // Even after a win, being led to a slip is help.
        self.game.adviser();
        self.changed();
        self.say(format!("Back before move {}, where you played {}.", slip.number, slip.played));
    }
}
