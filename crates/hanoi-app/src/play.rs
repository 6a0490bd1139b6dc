//! Moving disks, and beginning games.

use hanoi_engine::{Game, IllegalMove, Move, Peg, Puzzle, text};

use crate::search::Question;
use crate::{App, Saving, Scramble, Topic};

impl App {
    pub(crate) fn lift(&mut self, peg: Peg) {
        self.take_over();
        if self.watch.is_some() {
            return;
        }
        match self.game.disk_to_lift(peg) {
            Ok(disk) => self.held = Some((disk, peg)),
            // The line that says so is worth more than a refusal.
            Err(IllegalMove::AlreadySolved) => {}
            Err(why) => self.refuse(why),
        }
    }

    pub(crate) fn drop_on(&mut self, to: Peg) {
        let Some((_, from)) = self.held.take() else { return };
        match self.game.play(Move { from, to }) {
            Ok(_) => {
                self.changed();
                if self.game.is_solved() {
                    let before = self.bests.clone();
                    self.beaten = self.bests.note(&self.game).then_some(before);
                }
            }
            Err(IllegalMove::SamePeg) => {}
            Err(why) => self.refuse(why),
        }
    }

    pub(crate) fn undo(&mut self) {
        if self.held.take().is_some() {
            return;
        }
        let step = if self.is_just_resumed { Game::undo_resume } else { Game::undo };
        self.travel(step, text::NOTHING_TO_UNDO);
    }

    pub(crate) fn redo(&mut self) {
        self.travel(Game::redo, text::NOTHING_TO_REDO);
    }

    fn travel(&mut self, step: fn(&mut Game) -> bool, cannot: &str) {
        let id = self.game.id();
        if !step(&mut self.game) {
            return self.refuse(cannot);
        }
        if self.game.id() != id {
            self.searches.forget(&[Topic::Fewest]);
            self.say(text::now_in_play(self.game.puzzle()));
        }
        self.changed();
    }

    pub(crate) fn restart(&mut self) {
        self.game.restart();
        self.changed();
        self.say(text::RESTARTED);
    }

    pub(crate) fn begin_with(&mut self, puzzle: Box<Puzzle>, scramble: Scramble) {
        // A puzzle that is too large is refused before it is scrambled, which can take a while.
        if scramble == Scramble::Off || Game::seeded(*puzzle, 0).is_err() {
            return self.begin(*puzzle);
        }
        self.seed = self.seed.wrapping_add(1);
        self.searches.ask(Question::Scramble(puzzle, scramble, self.seed));
    }

    pub(crate) fn begin(&mut self, puzzle: Puzzle) {
        if let Err(why) = self.game.new_game(puzzle) {
            return self.refuse(text::sentence(why));
        }
        self.saving = Saving::Unplayed;
        self.searches.forget(&[Topic::Fewest]);
        self.changed();
    }

    /// Goes on with a kept game. An undo straight afterwards returns to the game before.
    pub fn resume(&mut self, kept: &Game) {
        let is_another_game = kept.id() != self.game.id();
        self.game.resume(kept);
        self.notice = None;
        self.saving = Saving::Saved;
        self.searches.forget(&[Topic::Fewest]);
        self.changed();
        self.is_just_resumed = is_another_game;
    }

    /// Whether the game is won with help, or is back at its start after help.
    pub(crate) fn offers_clean_try(&self) -> bool {
        if !self.game.is_helped() || self.watch.is_some() {
            return false;
        }
        let is_busy = self.held.is_some() || self.advice.wish.is_some();
        self.game.is_solved() || (self.game.moves_made() == 0 && !is_busy)
    }

    pub(crate) fn climb(&mut self) {
        let Some(rung) = self.bests.next_rung(self.game.puzzle()) else {
            return self.say("You have solved the whole ladder in the fewest moves.");
        };
        self.begin(rung.puzzle);
        self.climbing = Some(self.game.id());
    }

    /// How a puzzle like the one in play is asked for.
    pub(crate) fn scramble(&self) -> Scramble {
        let puzzle = self.game.puzzle();
        match (self.scrambled, self.fewest.get(puzzle)) {
            (Some((scrambled, scramble)), _) if scrambled == *puzzle => scramble,
            _ if puzzle.start().tower_peg().is_some() => Scramble::Off,
            (_, Some(fewest)) if fewest.proven && fewest.moves > 0 => Scramble::Moves(fewest.moves),
            _ => Scramble::Anywhere,
        }
    }
}
