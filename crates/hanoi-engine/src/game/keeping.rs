//! What every frontend that keeps games has to decide about them.

use std::collections::{BTreeMap, HashMap};

use super::round::{Action, Help, Round};
use super::{Game, GameId};
use crate::Puzzle;

/// Saved games by their names. A game's first copy is named by its id, and other lines of play from
/// the same game `ID-2`, and so on.
pub type Kept = BTreeMap<String, String>;

/// One of several tabs or processes that keep their games in the same place. It remembers how it last
/// saw each game there, which tells another's changes from its own.
#[derive(Debug, Default)]
pub struct Keeper {
    seen: HashMap<GameId, Round>,
}

/// What to do in order to keep a game.
#[derive(Debug)]
pub struct Filing {
    /// The game, with any help that its other copies have had.
    pub game: Game,
    /// Where it goes.
    pub name: String,
    /// The other copies that it makes needless.
    pub outdated: Vec<String>,
}

impl Keeper {
    /// Takes a game, and those that undo and redo lead to, to be kept just as they are.
    pub fn note(&mut self, game: &Game) {
        self.seen.extend(game.rounds.iter().map(|round| (round.id, round.clone())));
    }

    /// The game to go on with, out of the kept ones with the last played first. If the player chose
    /// a puzzle, it is a game that [suits](Game::suits) that choice.
    pub fn game_to_resume<Name>(
        latest_first: impl IntoIterator<Item = (Name, Game)>,
        chosen: Option<&Puzzle>,
    ) -> Option<(Name, Game)> {
        latest_first.into_iter().find(|(_, game)| {
            game.is_unfinished() && chosen.is_none_or(|puzzle| game.suits(puzzle))
        })
    }

    /// Whether the game in play has been played, and has changed since it was last seen. Only a
    /// move, an undo, help or a best brings back a game that someone has removed.
    pub fn should_keep(&self, game: &Game, kept: &Kept) -> bool {
        if !game.is_played() {
            return false;
        }
        let mine = game.round();
        let Some(seen) = self.seen.get(&mine.id) else { return true };
        let has_moved = seen.done != mine.done || !seen.extends(mine);
        if has_moved || self.has_more_marks(game) {
            return true;
        }
        let has_changed = seen.clock != mine.clock || !seen.is_level_with(mine);
        has_changed && game.is_among(kept)
    }

    /// Whether others have played on while this keeper has done nothing with the game. To keep it then
    /// would bring back a position that the player has left.
    pub fn is_overtaken(&self, game: &Game, kept: &Kept) -> bool {
        let mine = game.round();
        let is_as_seen = self.seen.get(&mine.id).is_some_and(|seen| seen.is_level_with(mine));
        is_as_seen
            && !self.has_more_marks(game)
            && copies(mine.id, kept).any(|(_, copy)| copy.extends(mine))
            && !copies(mine.id, kept).any(|(_, copy)| copy.is_level_with(mine))
    }

    /// Whether it has help or a best that its kept copy lacks.
    pub fn has_more_marks(&self, game: &Game) -> bool {
        let mine = game.round();
        self.seen.get(&mine.id).is_some_and(|seen| mine.help > seen.help || mine.beats(seen))
    }

    /// Brings a game, and those that undo and redo lead to, up to what others have made of them.
    /// Returns whether the game in play has moved.
    pub fn take_up(&mut self, game: &mut Game, kept: &Kept) -> bool {
        let before = game.round().clone();
        for mine in &mut game.rounds {
            let copies: Vec<_> = copies(mine.id, kept).map(|(_, copy)| copy).collect();
            let seen = self.seen.get(&mine.id);
            let latest = latest_copy(mine, seen, &copies);
            mine.drop_best_if_helped(seen, &copies);
            if let Some(copy) = latest {
                let is_level = copy.is_level_with(mine);
                let clock = if is_level { mine.clock.max(copy.clock) } else { copy.clock };
                *mine = Round { help: mine.help, best: mine.best, clock, ..copy.clone() };
                mine.take_best(copy);
                self.seen.insert(mine.id, copy.clone());
            }
            mine.take_help(&copies);
        }
        !game.round().is_level_with(&before)
    }

    /// Where the game in play goes. It replaces the copies that it goes on from, and the one that this
    /// keeper last saw. Any other is a line of play of its own, and stays.
    pub fn filing(&self, game: &Game, kept: &Kept) -> Filing {
        let mut game = game.clone();
        let mine = game.round_mut();
        let seen = self.seen.get(&mine.id);
        let (names, copies): (Vec<_>, Vec<_>) = copies(mine.id, kept).unzip();
        mine.drop_best_if_helped(seen, &copies);
        let mut outdated = Vec::new();
        for (name, copy) in names.into_iter().zip(&copies) {
            if mine.extends(copy) || seen.is_some_and(|seen| seen.extends(copy)) {
                mine.take_best(copy);
                outdated.push(name.clone());
            }
        }
        mine.take_help(&copies);
        let name = if outdated.is_empty() { free_name(mine.id, kept) } else { outdated.remove(0) };
        Filing { game, name, outdated }
    }
}

/// The copy of this line of play, unless this keeper has changed the game since it last saw it.
fn latest_copy<'a>(mine: &Round, seen: Option<&Round>, copies: &'a [Round]) -> Option<&'a Round> {
    let is_as_seen = |round: &Round| seen.is_some_and(|seen| seen.is_level_with(round));
    let further = || copies.iter().find(|copy| copy.extends(mine));
    let same = || copies.iter().find(|copy| copy.is_level_with(mine));
    if is_as_seen(mine) {
        same().or_else(further).or(copies.first())
    } else if copies.iter().any(is_as_seen) {
        None
    } else {
        // Both have moved. That is no fork if the other has made these moves too.
        same().or_else(further)
    }
}

fn copies(id: GameId, kept: &Kept) -> impl Iterator<Item = (&String, Round)> {
    let prefix = id.to_string();
    let named = kept.range(prefix.clone()..).take_while(move |(name, _)| name.starts_with(&prefix));
    named.filter_map(move |(name, text)| {
        let game = Game::load(text).ok().filter(|game| game.id() == id)?;
        Some((name, game.round().clone()))
    })
}

fn free_name(id: GameId, kept: &Kept) -> String {
    let mut names = [id.to_string()].into_iter().chain((2..).map(|copy| format!("{id}-{copy}")));
    names.find(|name| !kept.contains_key(name)).expect("the names never end")
}

impl Round {
    /// Whether its actions begin with all of the other's, undone or not.
    fn extends(&self, other: &Self) -> bool {
        let mut pairs = self.actions.iter().zip(other.actions.iter());
        self.actions.len() >= other.actions.len() && pairs.all(|(one, other)| is_same(one, other))
    }

    fn is_level_with(&self, other: &Self) -> bool {
        (self.done, self.actions.len()) == (other.done, other.actions.len()) && self.extends(other)
    }

    /// Whether it has a better best. A save holds whole milliseconds.
    fn beats(&self, other: &Self) -> bool {
        let rank = |round: &Self| round.best.map(|best| (best.moves, best.time.as_millis()));
        rank(self).is_some_and(|own| rank(other).is_none_or(|others| own < others))
    }

    fn take_best(&mut self, other: &Self) {
        if other.beats(self) {
            self.best = other.best;
        }
    }

    fn take_help(&mut self, copies: &[Self]) {
        for copy in copies {
            self.has_seen(copy.help_for(self));
        }
    }

    /// A win that came while another copy was being helped is no best.
    fn drop_best_if_helped(&mut self, seen: Option<&Self>, copies: &[Self]) {
        let is_helped = |round: &Self| round.help == Help::BeforeWin;
        if let Some(seen) = seen
            && !is_helped(self)
            && copies.iter().any(is_helped)
        {
            self.best = seen.best;
        }
    }
}

impl Game {
    /// Whether it is worth offering to go on with. A game that was won and then put back to its
    /// start is not.
    pub fn is_unfinished(&self) -> bool {
        self.has_begun() && !self.is_solved() && (self.moves_made() > 0 || self.best().is_none())
    }

    /// Whether a move was ever made. A game that has only had help is not worth its room.
    pub fn is_played(&self) -> bool {
        !self.round().actions.is_empty() || self.best().is_some()
    }

    /// Whether a player who chooses this puzzle wants this game rather than a new one. A helped game
    /// at its start would look new, and yet could set no best.
    pub fn suits(&self, chosen: &Puzzle) -> bool {
        let is_helped_at_start = self.is_helped() && self.moves_made() == 0;
        self.puzzle() == chosen && !self.is_solved() && !is_helped_at_start
    }

    /// Whether any copy of this game is kept.
    pub fn is_among(&self, kept: &Kept) -> bool {
        copies(self.id(), kept).next().is_some()
    }

    /// Whether this is `other` or a later state of it, so that keeping this one in its place
    /// loses no action, no best and no help. Where neither continues the other, play has forked.
    pub fn continues(&self, other: &Self) -> bool {
        let mine = self.round();
        let theirs = other.round();
        mine.id == theirs.id
            && mine.extends(theirs)
            && mine.help_for(theirs) >= theirs.help
            && !theirs.beats(mine)
    }

    /// This game, and then those that undo and redo lead to, each without the others.
    pub fn apart(&self) -> impl Iterator<Item = Self> {
        let others = self.rounds.iter().filter(|round| round.id != self.id());
        [self.round()].into_iter().chain(others).map(|round: &Round| Self {
            rounds: vec![round.clone()],
            current: 0,
            known: self.known.clone(),
            ids: self.ids.clone(),
        })
    }
}

fn is_same(one: &Action, other: &Action) -> bool {
    match (one, other) {
        (Action::Move(one), Action::Move(other)) => one == other,
        (Action::Listed(one), Action::Listed(other)) => one.steps().eq(other.steps()),
        (Action::Shortest(one), Action::Shortest(other)) => one.moves == other.moves,
        (Action::Restart(..), Action::Restart(..)) => true,
        _ => false,
    }
}
