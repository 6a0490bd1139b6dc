//! A plain description of what to show.

use std::time::Duration;

use hanoi_engine::{Count, Disk, Move, Peg, Position, Puzzle, Review, Rung, Score, Step};
use serde::Serialize;

use crate::advice::Wish;
use crate::as_text;
use crate::trace::Method;
use crate::watch::{Arrival, Source, Watch};
use crate::{App, Asked, Message, Scramble, Speed, Topic, Trace};

/// All that a screen shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The puzzle in play.
    pub puzzle: &'a Puzzle,
    /// How one like it is asked for.
    pub scramble: Scramble,
    /// The game's position, or the one being watched. A held disk is still on its peg.
    pub position: &'a Position,
    /// The lifted disk.
    pub held: Option<Held>,
    /// The pegs that the held disk may go to, or else the one that the hint names.
    pub targets: Vec<Peg>,
    /// The disk that the hint names.
    pub hinted: Option<Disk>,
    /// What the game says.
    pub message: Message,
    /// The moves made, up to the position shown.
    pub moves: u128,
    /// The fewest from the start, once they are known.
    pub fewest: Option<Count>,
    /// The playing time.
    pub time: Duration,
    /// The personal best on this puzzle.
    pub best: Option<Score>,
    /// Whether the game has had help.
    pub is_helped: bool,
    /// Whether to offer a new game of the same puzzle, since this one can set no best.
    pub offers_clean_try: bool,
    /// After a win, the puzzle of the ladder to try next.
    pub next_rung: Option<Rung>,
    /// Whether a scramble is being searched for.
    pub is_scrambling: bool,
    /// The review, if it is open.
    pub review: Option<Reviewing<'a>>,
    /// The playback, if something is being watched.
    pub watching: Option<Watching>,
}

/// A lifted disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Held {
    /// The disk.
    pub disk: Disk,
    /// The peg that it still belongs to.
    pub from: Peg,
}

/// An open review.
#[derive(Clone, Copy, Debug)]
pub enum Reviewing<'a> {
    /// It is being worked out.
    Searching,
    /// It has come.
    Found(&'a Review),
}

/// The state of playback.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Watching {
    /// The moves made at its beginning.
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub first: u128,
    /// The moves made at its end.
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub last: u128,
    /// Whether it goes on by itself.
    pub is_playing: bool,
    /// How fast.
    #[serde(serialize_with = "as_text::serialize")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub speed: Speed,
    /// Whether these are someone's moves, and no solution.
    pub is_replay: bool,
    /// Whether calls and returns are steps.
    pub steps_through_calls: bool,
    /// The recursion, if the moves come from one.
    pub trace: Option<Trace>,
    /// Whether a whole call has just been stepped over.
    pub has_leapt: bool,
    /// Whether the student is asked before each call, or `None` if this function has no questions.
    pub asks: Option<bool>,
    /// The question that waits for them.
    pub asked: Option<Asked>,
}

impl App {
    /// What to show.
    pub fn view(&self) -> View<'_> {
        let game = &self.game;
        let watch = self.watch.as_deref();
        let hinted = if watch.is_some() { None } else { self.advice.step(Wish::Disk) };
        let review = if watch.is_some() { None } else { self.reviewing() };
        View {
            puzzle: game.puzzle(),
            scramble: self.scramble(),
            position: watch.map_or(game.position(), |watch| watch.reel.position()),
            held: self.held.map(|(disk, from)| Held { disk, from }),
            targets: if watch.is_some() { Vec::new() } else { self.targets() },
            hinted: hinted.map(|step| step.disk),
            message: self.message(),
            moves: watch.map_or_else(|| game.moves_made(), Watch::moves),
            fewest: self.fewest.get(game.puzzle()).copied(),
            time: game.time(),
            best: self.bests.get(game.puzzle()),
            is_helped: game.is_helped(),
            offers_clean_try: self.offers_clean_try(),
            next_rung: if game.is_solved() { self.bests.next_rung(game.puzzle()) } else { None },
            is_scrambling: self.searches.is_pending(Topic::Scramble),
            review,
            watching: watch.map(watching),
        }
    }

    fn reviewing(&self) -> Option<Reviewing<'_>> {
        match &self.advice.review {
            Some(review) => Some(Reviewing::Found(review)),
            None => self.searches.is_pending(Topic::Review).then_some(Reviewing::Searching),
        }
    }

    /// How much time has to pass for playback to step, or the clock to show another second.
    /// `None` if time changes nothing.
    pub fn next_change_in(&self) -> Option<Duration> {
        let into_second = Duration::from_nanos(self.game.time().subsec_nanos().into());
        match &self.watch {
            Some(watch) => watch.next_step_in(),
            None => self.game.is_timed().then(|| Duration::from_secs(1) - into_second),
        }
    }

    /// The moves being watched that follow the first `made`, which count the game's own.
    pub fn watched_moves(&self, made: u128) -> impl Iterator<Item = Step> {
        self.watch
            .iter()
            .flat_map(move |watch| watch.reel.steps_after(made.saturating_sub(watch.earlier)))
    }

    pub(crate) fn targets(&self) -> Vec<Peg> {
        let Some((_, from)) = self.held else {
            return self.advice.step(Wish::Move).iter().map(|step| step.to).collect();
        };
        let is_legal = |&to: &Peg| self.game.check(Move { from, to }).is_ok();
        self.game.position().pegs().filter(is_legal).collect()
    }
}

fn watching(watch: &Watch) -> Watching {
    let moment = watch.moment();
    Watching {
        first: watch.earlier,
        last: watch.earlier.saturating_add(watch.reel.len()),
        is_playing: watch.is_playing(),
        speed: watch.speed,
        is_replay: matches!(watch.source, Source::Replay(_)),
        steps_through_calls: watch.beats.is_some(),
        trace: moment.as_ref().map(|moment| moment.trace()),
        has_leapt: watch.arrival == Arrival::Leapt,
        asks: moment.filter(|moment| moment.method == Method::Tower).map(|_| watch.asks),
        asked: watch.quiz.as_ref().map(|quiz| quiz.asked.clone()),
    }
}
