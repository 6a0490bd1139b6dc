//! A game in progress: the one type that every frontend drives.

mod adviser;
mod keeping;
mod recognise;
mod round;
mod saved;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub use adviser::Adviser;
use adviser::SharedRoutes;
pub use keeping::{Filing, Keeper, Kept};
use round::{Action, Help, Round};
pub use round::{GameId, Score};
pub use saved::LoadError;

use crate::scramble::Random;
use crate::{Count, Disk, IllegalMove, Move, Peg, Position, Puzzle, Route, Rules, Step};

/// How many earlier games undo can go back to. Each is part of every save.
const EARLIER_GAMES: usize = 20;

/// A puzzle on which a hint could take too long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game on {pegs} pegs under {rules} rules has at most {most} disks, to keep hints quick")]
pub struct TooLargeToPlay {
    pegs: usize,
    rules: Rules,
    most: usize,
}

/// A puzzle being played, with its undo and redo history, its playing time, and whether
/// the player had help. Undo also reaches back into the games played before it.
#[derive(Clone, Debug)]
pub struct Game {
    rounds: Vec<Round>,
    current: usize,
    known: SharedRoutes,
    /// Gives each new game its id.
    ids: Random,
}

impl Game {
    /// A game at the puzzle's start. Its id is random wherever the standard library's hash keys
    /// are, which is not so in a browser.
    pub fn new(puzzle: Puzzle) -> Result<Self, TooLargeToPlay> {
        Self::seeded(puzzle, any_seed())
    }

    /// The same, with its id and those of the games after it drawn from a seed.
    pub fn seeded(puzzle: Puzzle, seed: u64) -> Result<Self, TooLargeToPlay> {
        let mut ids = Random(seed);
        let rounds = vec![Round::new(playable(puzzle)?, GameId(ids.next()))];
        Ok(Self { rounds, current: 0, known: SharedRoutes::default(), ids })
    }

    /// Draws the ids of further games from this seed, as a game that was loaded needs.
    pub fn reseed(&mut self, seed: u64) {
        self.ids = Random(seed);
    }

    /// The most disks that a game can have, which for some pegs and rules is fewer than a
    /// puzzle can.
    pub fn most_disks(pegs: usize, rules: Rules) -> usize {
        adviser::most_disks(pegs, rules)
    }

    /// The id of the game in play. A new game has a new one.
    pub fn id(&self) -> GameId {
        self.round().id
    }

    /// The puzzle in play.
    pub fn puzzle(&self) -> &Puzzle {
        &self.round().puzzle
    }

    /// Where the disks are now.
    pub fn position(&self) -> &Position {
        &self.round().position
    }

    /// The moves made since the start or the last restart, the solver's among them.
    pub fn moves_made(&self) -> u128 {
        self.round().score().moves
    }

    /// The moves made, as routes laid end to end.
    pub fn history(&self) -> Vec<Route> {
        self.round().legs().map(|(route, _)| route).collect()
    }

    /// The playing time since the start or the last restart.
    pub fn time(&self) -> Duration {
        self.round().score().time
    }

    /// Whether the disks are at the goal.
    pub fn is_solved(&self) -> bool {
        self.round().is_solved()
    }

    /// Whether a move was ever made or help taken, so that there is something to save.
    pub fn has_begun(&self) -> bool {
        !self.round().actions.is_empty() || self.is_helped()
    }

    /// Whether help was used before the end. Nothing clears this.
    pub fn is_helped(&self) -> bool {
        self.round().help == Help::BeforeWin
    }

    /// The best win in this game that came before any help.
    pub fn best(&self) -> Option<Score> {
        self.round().best
    }

    /// The fewest moves from the puzzle's start. Asking is not help.
    pub fn fewest(&self) -> Count {
        self.known.count(self.puzzle())
    }

    /// The disk that a move from this peg would lift, or why there is none.
    pub fn disk_to_lift(&self, from: Peg) -> Result<Disk, IllegalMove> {
        match self.check(Move { from, to: from }) {
            Err(why) if why != IllegalMove::SamePeg => Err(why),
            _ => self.position().top(from).ok_or(IllegalMove::EmptyPeg(from)),
        }
    }

    /// What a move would do, or why it is refused.
    pub fn check(&self, attempt: Move) -> Result<Step, IllegalMove> {
        self.round().check(attempt)
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<Step, IllegalMove> {
        let step = self.check(attempt)?;
        self.push(Action::Move(step));
        let round = self.round_mut();
        if round.is_solved() && round.help < Help::BeforeWin {
            round.best = round.best.into_iter().chain([round.score()]).min();
        }
        Ok(step)
    }

    /// Whether time counts, as it does from the first move to the win.
    pub fn is_timed(&self) -> bool {
        let round = self.round();
        let last = round.actions[..round.done].last();
        !matches!(last, None | Some(Action::Restart(..))) && !round.is_solved()
    }

    /// Adds to the playing time, if it counts. The engine has no clock of its own.
    pub fn add_time(&mut self, elapsed: Duration) {
        if self.is_timed() {
            let round = self.round_mut();
            round.clock = round.clock.saturating_add(elapsed);
        }
    }

    /// The way to hints and reviews. Before the end, taking it marks the game as helped;
    /// after a win, it does so if the player then takes that win back and plays on.
    pub fn adviser(&mut self) -> Adviser {
        let help = if self.is_solved() { Help::AfterWin } else { Help::BeforeWin };
        self.round_mut().has_seen(help);
        Adviser { round: self.round().clone(), known: self.known.clone() }
    }

    /// The [`adviser`](Self::adviser) for a review. Before the first move there is nothing to
    /// review, and so no adviser and no help.
    pub fn reviewer(&mut self) -> Option<Adviser> {
        (self.moves_made() > 0).then(|| self.adviser())
    }

    /// Keeps a route that an adviser found in another process, for the hints along it.
    pub fn remember(&mut self, route: &Route) {
        if route.end() == self.puzzle().goal {
            self.known.keep(route);
        }
    }

    /// Lets the solver make the remaining moves, as one action, and returns them.
    pub fn finish(&mut self) -> Route {
        let route = self.adviser().route();
        self.follow(&route, route.count().moves);
        route
    }

    /// Makes the first `moves` moves of a route from [`Adviser::route`], as one action.
    /// Returns false, and does nothing, if there are none or they do not begin here.
    pub fn follow(&mut self, route: &Route, moves: u128) -> bool {
        let route = route.cut_short(moves);
        // On three pegs a save holds only how far the shortest route was followed.
        let can_be_saved = route.is_recursive() || self.position().peg_count() > 3;
        let fits = can_be_saved && *route.puzzle() == self.round().remaining();
        if !fits || self.is_solved() || route.count().moves == 0 {
            return false;
        }
        self.round_mut().has_seen(Help::BeforeWin);
        self.push(Action::solver(route));
        true
    }

    /// Goes back to the start of the same puzzle, as an action that can be undone.
    pub fn restart(&mut self) {
        if self.moves_made() > 0 {
            self.push(Action::Restart(self.round().clock, Box::new(*self.position())));
        }
    }

    /// Begins another puzzle. Undo leads back to this one.
    pub fn new_game(&mut self, puzzle: Puzzle) -> Result<(), TooLargeToPlay> {
        let next = Round::new(playable(puzzle)?, GameId(self.ids.next()));
        self.forget_redo();
        self.rounds.drain(..self.rounds.len().saturating_sub(EARLIER_GAMES));
        self.current = self.rounds.len();
        self.rounds.push(next);
        Ok(())
    }

    /// Goes on with the game that `other` has in play. This one becomes the game before it.
    pub fn resume(&mut self, other: &Self) {
        self.rounds.truncate(self.current + 1);
        self.rounds.retain(|round| round.id != other.id());
        self.rounds.drain(..self.rounds.len().saturating_sub(EARLIER_GAMES));
        self.current = self.rounds.len();
        self.rounds.push(other.round().clone());
    }

    /// Goes back to the game before, and leaves this one's moves made. False if there is none.
    pub fn undo_resume(&mut self) -> bool {
        self.switch_to(self.current.checked_sub(1))
    }

    /// Takes back a move, a run of the solver, a restart or a new game. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.round_mut().undo() || self.switch_to(self.current.checked_sub(1))
    }

    /// Repeats what was last undone. False if there is nothing.
    pub fn redo(&mut self) -> bool {
        self.round_mut().redo() || self.switch_to(Some(self.current + 1))
    }

    /// How many undos lead back to just before the move with this number, from 1.
    pub fn undos_before(&self, number: u128) -> usize {
        let mut made = 0_u128;
        let reaches = |action: &&Action| {
            made = made.saturating_add(action.moves());
            made >= number
        };
        self.round().attempt().iter().filter(reaches).count()
    }

    /// The ids of this game and of those that undo and redo lead to.
    pub fn ids(&self) -> impl Iterator<Item = GameId> + '_ {
        self.rounds.iter().map(|round| round.id)
    }

    /// Takes on the help that another copy of the same game has had, so that loading an
    /// earlier save does not wash it out.
    pub fn inherit_help(&mut self, other: &Self) {
        for round in &mut self.rounds {
            let id = round.id;
            for copy in other.rounds.iter().filter(|copy| copy.id == id) {
                round.has_seen(copy.help_for(round));
            }
        }
    }

    fn push(&mut self, action: Action) {
        self.forget_redo();
        self.round_mut().push(action);
    }

    fn forget_redo(&mut self) {
        self.rounds.truncate(self.current + 1);
        self.round_mut().forget_redo();
    }

    fn switch_to(&mut self, round: Option<usize>) -> bool {
        let round = round.filter(|&round| round < self.rounds.len());
        self.current = round.unwrap_or(self.current);
        round.is_some()
    }

    fn round(&self) -> &Round {
        &self.rounds[self.current]
    }

    fn round_mut(&mut self) -> &mut Round {
        &mut self.rounds[self.current]
    }
}

fn any_seed() -> u64 {
    RandomState::new().hash_one(())
}

fn playable(puzzle: Puzzle) -> Result<Puzzle, TooLargeToPlay> {
    let pegs = puzzle.start.peg_count();
    let rules = puzzle.rules;
    let most = Game::most_disks(pegs, rules);
    if puzzle.start.disk_count() > most {
        return Err(TooLargeToPlay { pegs, rules, most });
    }
    Ok(puzzle)
}
