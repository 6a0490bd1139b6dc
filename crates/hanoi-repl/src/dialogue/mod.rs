//! The specified dialogue, as a state machine that takes a line and returns text.

mod shortcuts;

use std::error::Error;
use std::time::Duration;

pub(crate) use hanoi_engine::text::menu::Prompt;
use hanoi_engine::text::{self, menu, plural};
use hanoi_engine::{Disk, Game, Move, Position};

use crate::{Files, Options};

const MOST_DISKS: usize = 8;
const MOVES_PER_LINE: usize = 10;
const MOST_MOVES_LISTED: usize = 1000;

pub(crate) struct Dialogue<'a> {
    game: Game,
    options: &'a Options,
    files: &'a mut dyn Files,
    prompt: Prompt,
    is_over: bool,
    columns: usize,
    reply: String,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn new(game: Game, options: &'a Options, files: &'a mut dyn Files) -> Self {
        let prompt = Prompt::Choice;
        let reply = String::new();
        Self { game, options, files, prompt, is_over: false, columns: usize::MAX, reply }
    }

    pub(crate) fn at(self, prompt: Prompt) -> Self {
        Self { prompt, ..self }
    }

    pub(crate) fn into_game(self) -> Game {
        self.game
    }

    pub(crate) fn prompt(&self) -> Prompt {
        self.prompt
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn fit(&mut self, columns: Option<usize>) {
        self.columns = columns.unwrap_or(usize::MAX);
    }

    pub(crate) fn add_time(&mut self, elapsed: Duration) {
        self.game.add_time(elapsed);
    }

    pub(crate) fn autosave(&mut self) -> Result<(), Box<dyn Error>> {
        self.files.autosave(&self.game)
    }

    /// What Tab offers at this prompt.
    pub(crate) fn completions(&self) -> Vec<String> {
        let numbers = |most: usize| (1..=most).map(|number| number.to_string()).collect();
        let moves = self.game.position().legal_moves(self.game.puzzle().rules());
        let moves =
            moves.filter(|&legal| self.game.check(legal).is_ok()).map(|legal| format!("{legal:#}"));
        match self.prompt {
            Prompt::Choice if self.options.shortcuts => moves.chain(shortcuts::words()).collect(),
            Prompt::Choice => numbers(6),
            Prompt::Move => moves.collect(),
            Prompt::Disks => numbers(MOST_DISKS),
        }
    }

    /// What to show after the prompt while nothing is typed.
    pub(crate) fn placeholder(&self) -> Option<String> {
        match self.prompt {
            Prompt::Choice if self.options.shortcuts => {}
            Prompt::Choice => return None,
            Prompt::Move | Prompt::Disks => return Some("an empty line goes back".into()),
        }
        let example = self.game.position().legal_moves(self.game.puzzle().rules()).last()?;
        Some(if self.game.is_solved() {
            "a number, review, or help".into()
        } else {
            format!("a number, a move like {example:#}, or help")
        })
    }

    pub(crate) fn opening(&mut self) -> String {
        self.say("== Tower of Hanoi ==");
        self.introduce();
        self.take_reply()
    }

    pub(crate) fn answer(&mut self, line: &str) -> String {
        let line = line.trim_matches(' ');
        match self.prompt {
            Prompt::Choice => self.choose(line),
            _ if line.is_empty() => {
                self.say("Cancelled.");
                self.prompt = Prompt::Choice;
            }
            Prompt::Move => self.take_move(line),
            Prompt::Disks if self.options.shortcuts && shortcuts::is_worded(line) => {
                self.shortcut_at_a_question(line);
            }
            Prompt::Disks => self.take_disks(line),
        }
        self.take_reply()
    }

    pub(crate) fn refuse(&mut self) -> String {
        self.say_refusal();
        self.take_reply()
    }

    pub(crate) fn refuse_length(&mut self) -> String {
        if self.options.shortcuts {
            self.say("That line is longer than the limit, 1 MiB.")
        } else {
            self.say_refusal()
        }
        self.take_reply()
    }

    pub(crate) fn quit(&mut self) -> String {
        self.is_over = true;
        self.take_reply()
    }

    fn take_reply(&mut self) -> String {
        if self.is_over {
            self.say(menu::FAREWELL);
        } else if self.prompt == Prompt::Choice {
            self.say(format!("\n{}", menu::CHOICES));
        }
        std::mem::take(&mut self.reply)
    }

    fn choose(&mut self, line: &str) {
        match line {
            "1" if self.game.is_solved() => self.say_game_is_over(),
            "1" => self.prompt = Prompt::Move,
            "2" => self.hint(),
            "3" => self.finish(),
            "4" => self.prompt = Prompt::Disks,
            "5" => self.show_with_goal(),
            "6" => self.is_over = true,
            _ if self.options.shortcuts => self.shortcut(line),
            _ => self.say_refusal(),
        }
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        let pegs = self.game.position().peg_count();
        Move::parse(text).filter(|parsed| parsed.from.max(parsed.to).index() < pegs)
    }

    fn take_move(&mut self, line: &str) {
        match self.parse_move(line).map(|attempt| self.game.play(attempt)) {
            None if self.options.shortcuts => self.shortcut_at_a_question(line),
            None => self.say_refusal(),
            Some(Err(why)) => self.say(why),
            Some(Ok(_)) => {
                self.prompt = Prompt::Choice;
                self.show_progress();
            }
        }
    }

    fn take_disks(&mut self, line: &str) {
        let disks = (1..=MOST_DISKS).find(|disks| disks.to_string() == line);
        let Some(puzzle) = disks.and_then(|disks| self.game.puzzle().resized(disks).ok()) else {
            return self.say_refusal();
        };
        if let Err(why) = self.game.new_game(puzzle) {
            return self.say(format!("That is too many: {why}."));
        }
        if let Some((from, to)) = puzzle.towers() {
            // Towers this low are proven on any number of pegs.
            let fewest = self.game.fewest().moves;
            self.say(format!(
                "A tower of {line} on {from}; the fewest moves to {to} are {fewest}."
            ));
        }
        self.prompt = Prompt::Choice;
        self.show();
    }

    fn hint(&mut self) {
        let route = (!self.game.is_solved()).then(|| self.game.adviser().route());
        self.say(route.as_ref().and_then(text::hint).unwrap_or_else(|| self.already() + "."));
    }

    fn finish(&mut self) {
        if self.game.is_solved() {
            return self.say(self.already() + ".");
        }
        let route = self.game.finish();
        let count = route.count();
        self.say(if count.proven {
            format!("The fewest moves from here: {}.", count.moves)
        } else {
            format!("The best known way from here: {}.", plural(count.moves, "move"))
        });
        let listed = route.steps().take(MOST_MOVES_LISTED);
        let listed: Vec<_> = listed.map(|step| format!("  {}", step.as_move())).collect();
        listed.chunks(MOVES_PER_LINE).for_each(|line| self.say(line.concat()));
        match count.moves - listed.len() as u128 {
            0 => {}
            1 => self.say("  ... and 1 more move follows."),
            more => self.say(format!("  ... and {more} more moves follow.")),
        }
        self.show_progress();
    }

    /// Says what the puzzle is, and where it stands.
    fn introduce(&mut self) {
        let puzzle = *self.game.puzzle();
        self.say(text::task(&puzzle));
        if let Some(rule) = text::restriction(puzzle.rules()) {
            self.say(rule);
        }
        self.show_with_goal();
    }

    fn show_with_goal(&mut self) {
        let goal = *self.game.puzzle().goal();
        if goal.tower_peg().is_none() {
            self.say("The goal:");
            self.draw(&goal);
            self.say("Now:");
        }
        self.show();
    }

    fn show_progress(&mut self) {
        self.show();
        if self.game.is_solved() {
            self.say(text::outcome(&self.game));
        }
    }

    fn show(&mut self) {
        self.draw(&self.game.position().clone());
        self.say_moves_made();
    }

    fn draw(&mut self, position: &Position) {
        // The terminal's own six hues, which its theme keeps readable on its background.
        const HUES: [u8; 6] = [31, 36, 33, 34, 32, 35];
        let paint = |disk: Disk, shape| {
            if self.options.colour {
                format!("\x1b[{}m{shape}\x1b[0m", HUES[(disk.size() - 1) % HUES.len()])
            } else {
                shape
            }
        };
        self.reply += &text::fitted_picture(position, self.columns, paint);
    }

    fn already(&self) -> String {
        match self.game.puzzle().goal().tower_peg() {
            Some(peg) => format!("The tower is already on {peg}"),
            None => "The disks are already at the goal".into(),
        }
    }

    fn say_game_is_over(&mut self) {
        self.say(self.already() + " - start a new game to play again.");
    }

    fn say_moves_made(&mut self) {
        self.say(menu::moves_made(self.game.moves_made()));
    }

    fn say_refusal(&mut self) {
        self.say(self.prompt.refusal());
    }

    fn say(&mut self, line: impl std::fmt::Display) {
        self.reply += &format!("{line}\n");
    }
}
