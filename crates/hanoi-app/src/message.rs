//! The one thing that the game has to say at any time.

use hanoi_engine::{Step, text};
use serde::Serialize;

use crate::advice::Wish;
use crate::watch::{Arrival, Source, Watch};
use crate::{App, Topic};

/// Some sentences for the player. They name no key and no button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Message {
    /// The sentences.
    pub text: String,
    /// What kind they are.
    pub tone: Tone,
    /// What the player may want next, for the frontend to say how.
    pub follow_up: Option<FollowUp>,
}

/// What kind of message it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Tone {
    /// Neither of the others.
    Plain,
    /// Why something was not done.
    Refusal,
    /// The puzzle is solved.
    Win,
}

/// What a player may want after a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum FollowUp {
    /// The hint's disk.
    MoreHint,
    /// The hint's move.
    HintMove,
    /// To put the disk back, as it has nowhere to go.
    PutBack,
    /// To put the disk down or back.
    Place,
    /// To restart, or to begin another puzzle.
    StartOver,
    /// The view's `next_rung`.
    NextRung,
    /// To stop watching.
    StopWatching,
}

impl Message {
    pub(crate) fn new(text: impl ToString, tone: Tone) -> Self {
        Self { text: text.to_string(), tone, follow_up: None }
    }

    pub(crate) fn then(self, follow_up: FollowUp) -> Self {
        Self { follow_up: Some(follow_up), ..self }
    }
}

fn plain(text: impl ToString) -> Message {
    Message::new(text, Tone::Plain)
}

fn named(step: Step) -> String {
    format!("disk {} from {} to {}", step.disk, step.from, step.to)
}

impl App {
    pub(crate) fn message(&self) -> Message {
        if let Some(notice) = &self.notice {
            notice.clone()
        } else if self.searches.is_pending(Topic::Scramble) {
            plain("Searching for a scramble...")
        } else if self.searches.is_pending(Topic::Lesson) {
            plain("Searching...")
        } else if let Some(watch) = &self.watch {
            self.watching(watch)
        } else if self.game.is_solved() {
            self.win()
        } else {
            self.hint().or_else(|| self.holding()).unwrap_or_else(|| self.task())
        }
    }

    fn task(&self) -> Message {
        let puzzle = self.game.puzzle();
        let ladder =
            if self.climbing == Some(self.game.id()) { self.bests.ladder() } else { Vec::new() };
        let rung = ladder.iter().find(|rung| rung.puzzle == *puzzle);
        let rung = rung.map(|rung| format!("Rung {} of {}. ", rung.number, ladder.len()));
        plain(rung.unwrap_or_default() + &text::task_and_rules(puzzle))
    }

    fn hint(&self) -> Option<Message> {
        let wish = self.advice.wish?;
        let Some(route) = &self.advice.route else { return Some(plain("Searching...")) };
        Some(match wish {
            Wish::Subgoal => plain(text::aim(route)?).then(FollowUp::MoreHint),
            Wish::Disk => {
                let step = route.steps().next()?;
                plain(format!("Move disk {}, from {}.", step.disk, step.from))
                    .then(FollowUp::HintMove)
            }
            Wish::Move | Wish::Watch => plain(text::hint(route)?),
        })
    }

    fn holding(&self) -> Option<Message> {
        let (disk, _) = self.held?;
        if self.targets().is_empty() {
            return Some(plain(format!("Disk {disk} has nowhere to go.")).then(FollowUp::PutBack));
        }
        Some(plain(format!("Put disk {disk} on a peg marked ▼.")).then(FollowUp::Place))
    }

    fn solved_in(&self, moves: u128) -> String {
        match self.fewest.get(self.game.puzzle()) {
            Some(&fewest) => text::solved_in(self.game.puzzle(), moves, fewest),
            None => format!("Solved in {}.", text::plural(moves, "move")),
        }
    }

    fn win(&self) -> Message {
        let best = if self.beaten.is_some() {
            " A new personal best!".into()
        } else if self.game.is_helped() {
            " It had help, so it sets no best. A new game can set one.".into()
        } else if let Some(best) = self.bests.get(self.game.puzzle()) {
            format!(" Your best is still {} in {}.", best.moves, text::clock(best.time))
        } else {
            String::new()
        };
        let message = Message::new(self.solved_in(self.game.moves_made()) + &best, Tone::Win);
        Message {
            follow_up: self.bests.next_rung(self.game.puzzle()).map(|_| FollowUp::NextRung),
            ..message
        }
    }

    fn watching(&self, watch: &Watch) -> Message {
        if let Some(quiz) = &watch.quiz {
            return quiz.message();
        }
        let moment = if matches!(watch.source, Source::Replay(_)) { None } else { watch.moment() };
        let has_leapt = watch.arrival == Arrival::Leapt;
        if let Some(sentence) = moment.as_ref().and_then(|moment| moment.sentence(has_leapt)) {
            let praise = if watch.arrival == Arrival::Answered { "Right. " } else { "" };
            return plain(format!("{praise}{sentence}"));
        }
        let Some(step) = watch.reel.steps_after(watch.reel.at()).next() else {
            return self.at_the_end(watch);
        };
        let state = if watch.is_playing() { "Playing" } else { "Paused" };
        let last =
            watch.reel.at().checked_sub(1).and_then(|made| watch.reel.steps_after(made).next());
        let last = last.map(|last| format!(" Last: {}.", named(last))).unwrap_or_default();
        let reason = moment.and_then(|moment| moment.reason());
        let reason = reason.map(|reason| format!(", {reason}")).unwrap_or_default();
        plain(format!("{state}.{last} Next: {}{reason}.", named(step)))
    }

    fn at_the_end(&self, watch: &Watch) -> Message {
        let text = match watch.source {
            Source::Replay(ref remark) => return plain(remark),
            Source::Exploration => "This is the goal, so the puzzle is solved.".into(),
            Source::Solution { joins } => {
                self.solved_in(self.game.moves_made().saturating_add(watch.reel.len() - joins))
            }
        };
        plain(text).then(FollowUp::StopWatching)
    }
}
