//! The interactive game without its screen: the held disk, hints by degrees, playback and the
//! searches under way.
//!
//! A frontend turns its input into [`Command`]s, draws the [`View`], and runs each [`Request`]
//! wherever it can wait.
//!
//! ```
//! use hanoi_app::{App, Command};
//! use hanoi_engine::{Game, Puzzle, Solver};
//!
//! let mut app = App::new(Game::new(Puzzle::setup().build()?)?, 1);
//! app.apply(Command::Hint);
//! for request in app.take_requests() {
//!     app.receive(request.run(&Solver::new()));
//! }
//! assert_eq!(app.view().message.text, "Disk 3 belongs on C. First get disks 1-2 onto B.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod as_text;
mod command;
mod lesson;
mod message;
mod play;
mod quiz;
mod reel;
mod search;
mod speed;
mod trace;
mod view;
mod watch;

use std::collections::HashMap;

use advice::Advice;
pub use command::{Command, Playback, Scramble};
use hanoi_engine::{Bests, Count, Disk, Game, GameId, Keeper, Kept, Peg, Puzzle, Route, text};
pub use lesson::Lesson;
pub use message::{FollowUp, Message, Tone};
pub use quiz::Asked;
pub use search::{Answer, Request, Ticket, Topic};
use search::{Found, Question, Searches};
pub use speed::Speed;
pub use trace::{Argument, Beat, Disks, Frame, PegRole, Trace};
pub use view::{Held, Reviewing, View, Watching};
use watch::{Source, Watch};

/// What there is to save.
#[derive(Clone, Copy, PartialEq)]
enum Saving {
    /// A game that was only watched is not saved, or it would be offered as unfinished.
    Unplayed,
    Saved,
    Unsaved,
}

/// A game, with all that is on the screen and not in its history.
pub struct App {
    game: Game,
    /// A lifted disk, and the peg that it still belongs to.
    held: Option<(Disk, Peg)>,
    advice: Advice,
    watch: Option<Box<Watch>>,
    /// The lesson whose solution is being searched for.
    awaited_lesson: Option<Lesson>,
    /// It stays until the next command.
    notice: Option<Message>,
    searches: Searches,
    fewest: HashMap<Puzzle, Count>,
    bests: Bests,
    /// The bests as they were before the last move, if that won with a new one.
    beaten: Option<Bests>,
    /// How the puzzle in play was asked for, if it was asked for here.
    scrambled: Option<(Puzzle, Scramble)>,
    /// The game that was begun as a rung of the ladder.
    climbing: Option<GameId>,
    /// Whether the last thing done was to resume the game, so that undo takes that back.
    is_just_resumed: bool,
    /// Whether the player has moved in the game or turned to it since that was last asked.
    was_played: bool,
    seed: u64,
    saving: Saving,
}

impl App {
    /// `seed` gives the scrambles that the player asks for.
    pub fn new(game: Game, seed: u64) -> Self {
        let mut app = Self {
            held: None,
            advice: Advice::default(),
            watch: None,
            awaited_lesson: None,
            notice: None,
            searches: Searches::default(),
            fewest: HashMap::new(),
            bests: Bests::default(),
            beaten: None,
            scrambled: None,
            climbing: None,
            is_just_resumed: false,
            was_played: false,
            seed,
            saving: if game.has_begun() { Saving::Saved } else { Saving::Unplayed },
            game,
        };
        app.bests.note(&app.game);
        app.look_ahead();
        app
    }

    /// Does what the player asked for, or says in the view why not.
    pub fn apply(&mut self, command: Command) {
        if !matches!(command, Command::Pass(_)) {
            self.notice = None;
        }
        match command {
            Command::Pass(elapsed) => match &mut self.watch {
                Some(watch) => watch.pass(elapsed),
                None => self.game.add_time(elapsed),
            },
            Command::Acknowledge => {}
            Command::Touch(peg) if self.held.is_some() => self.drop_on(peg),
            Command::Touch(peg) | Command::Lift(peg) => self.lift(peg),
            Command::Drop(peg) => self.drop_on(peg),
            Command::PutBack => self.held = None,
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Restart => self.restart(),
            Command::Begin(puzzle, scramble) => self.begin_with(puzzle, scramble),
            Command::NextRung => self.climb(),
            Command::Hint => self.ask_for_hint(),
            Command::Review => self.ask_for_review(),
            Command::BackToFirstSlip => self.go_back_to_first_slip(),
            Command::Dismiss => self.dismiss(),
            Command::Watch => self.ask_to_watch(),
            Command::Explore(puzzle) => self.explore(puzzle),
            Command::Playback(playback) => self.play_back(playback),
            Command::Learn(lesson) => self.learn(lesson),
        }
        self.count_lesson_as_help();
    }

    /// Shows routes laid end to end from the puzzle's start, with a remark at their end.
    pub fn replay(&mut self, routes: Vec<Route>, remark: String) {
        self.watch = Some(Box::new(Watch::replay(self.game.puzzle(), routes, remark)));
    }

    /// Takes note of the personal bests of earlier games.
    pub fn recall(&mut self, bests: Bests) {
        self.bests.merge(bests);
    }

    /// Takes up what others have made of the game. A lesson goes on, but is no longer the game's own.
    pub fn take_up(&mut self, keeper: &mut Keeper, kept: &Kept) {
        if keeper.take_up(&mut self.game, kept) {
            self.held = None;
            self.advice = Advice::default();
            self.beaten = None;
            self.is_just_resumed = false;
            self.searches.forget(&[Topic::Route, Topic::Review]);
            if let Some(watch) = &mut self.watch {
                watch.source = Source::Exploration;
            }
            let is_unsaved = self.saving == Saving::Unsaved;
            self.look_ahead();
            self.saving = if is_unsaved { Saving::Unsaved } else { Saving::Saved };
        }
        if keeper.has_more_marks(&self.game) {
            self.has_news();
        }
        if let Some(bests) = self.beaten.take_if(|_| self.game.is_helped()) {
            self.bests = bests;
        }
        self.bests.note(&self.game);
    }

    /// Shows a sentence until the next command.
    pub fn say(&mut self, sentence: impl ToString) {
        self.notice = Some(Message::new(sentence, Tone::Plain));
    }

    /// The same, as the reason why something was not done.
    pub fn refuse(&mut self, why: impl ToString) {
        self.notice = Some(Message::new(why, Tone::Refusal));
    }

    /// The searches that have been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.searches.take()
    }

    /// Whether a request's answer is still wanted. If not, its search may be stopped.
    pub fn awaits(&self, ticket: Ticket) -> bool {
        self.searches.awaits(ticket)
    }

    /// Takes the answer to a request. One that is no longer wanted is dropped.
    pub fn receive(&mut self, answer: Answer) {
        match self.searches.accept(answer) {
            Some(Found::Fewest(route)) => {
                self.fewest.insert(*self.game.puzzle(), route.count());
                self.game.remember(&route);
            }
            Some(Found::Route(route)) => self.take_route(route),
            Some(Found::Lesson(route)) => self.show_lesson(route),
            Some(Found::Review(review)) => self.advice.review = Some(review),
            Some(Found::Scramble(Ok(puzzle), scramble)) => {
                self.scrambled = Some((puzzle, scramble));
                self.begin(puzzle);
            }
            Some(Found::Scramble(Err(why), _)) => self.refuse(text::sentence(why)),
            Some(Found::Nothing) | None => {}
        }
    }

    /// The game in play.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The personal bests, this game's among them.
    pub fn bests(&self) -> &Bests {
        &self.bests
    }

    /// The game, unless it was only watched.
    pub fn game_to_keep(&self) -> Option<&Game> {
        (self.saving != Saving::Unplayed).then_some(&self.game)
    }

    /// The same, if it has changed since the last call in more than its time.
    pub fn take_unsaved(&mut self) -> Option<&Game> {
        if self.saving != Saving::Unsaved {
            return None;
        }
        self.saving = Saving::Saved;
        Some(&self.game)
    }

    /// Whether the player has moved in the game, or turned to it, since the last call. Opening a
    /// game, help and the moves of others do not count.
    pub fn take_played(&mut self) -> bool {
        std::mem::take(&mut self.was_played)
    }

    /// Follows every change to the game: whatever was held, shown or asked for is out of date.
    fn changed(&mut self) {
        self.held = None;
        self.watch = None;
        self.forget_lesson();
        self.advice = Advice::default();
        self.beaten = None;
        self.searches.forget(&[Topic::Route, Topic::Review, Topic::Scramble]);
        self.is_just_resumed = false;
        self.was_played = true;
        self.has_news();
        self.look_ahead();
    }

    fn has_news(&mut self) {
        if self.saving != Saving::Unplayed || self.game.moves_made() > 0 {
            self.saving = Saving::Unsaved;
        }
    }

    /// Asks for what is shown without being asked for.
    fn look_ahead(&mut self) {
        if !self.fewest.contains_key(self.game.puzzle()) && !self.searches.is_pending(Topic::Fewest)
        {
            self.searches.ask(Question::Fewest(Box::new(*self.game.puzzle())));
        }
        if self.game.is_solved() {
            self.ask_for_review();
        }
    }
}
