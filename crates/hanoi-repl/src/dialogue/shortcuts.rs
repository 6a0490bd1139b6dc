//! Moves and words at the menu, where the specified game would refuse them.

use hanoi_engine::text::{self, plural, quoted};
use hanoi_engine::{Game, Move};

use super::{Dialogue, Prompt};

const WORDS: &str = "describe exit finish help hint load method move new quit redo restart review save show undo why";

const HELP: &str = "\
Besides a number from the menu, you can type:
  AC, or AC AB CB        play one move, or several
  move                   ask for a move, or play one: move disk 1 from A to C
  undo [N], redo [N]     take back steps, or make them again
  restart                begin this puzzle again
  new [N]                begin a new game, with N disks
  finish                 let the game finish for you
  hint                   the next move
  why                    the reasoning behind that move
  method                 how to solve any tower, by recursion or by a cycle
  review                 the moves that wasted time, and better ones
  show, describe         the board as a picture, or in sentences
  save FILE, load FILE   keep this game in a file, or go on with one
  help, ?                this list
  quit, q, exit          leave
A game helped by hint, why, review or finish for me sets no personal best.";

pub(super) fn words() -> impl Iterator<Item = String> {
    WORDS.split(' ').map(String::from)
}

/// Whether a line begins with one of the words.
pub(super) fn is_worded(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or(line);
    WORDS.split(' ').chain(["q", "?"]).any(|word| word.eq_ignore_ascii_case(first))
}

fn is_quit(line: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

impl Dialogue<'_> {
    pub(super) fn shortcut(&mut self, line: &str) {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim_start_matches(' ')) {
            ("help" | "?", "") => self.say(HELP),
            ("move", "") => self.choose("1"),
            ("finish", "" | "for me") => self.finish(),
            ("new", "" | "game") => self.prompt = Prompt::Disks,
            ("new", disks) => {
                self.prompt = Prompt::Disks;
                self.take_disks(disks);
            }
            ("method", "") | ("help", "method") => self.method(),
            ("hint", "") => self.hint(),
            ("show", "") => self.show_with_goal(),
            _ if is_quit(line) => self.is_over = true,
            ("undo", count) => self.travel(count, Game::undo, "Undid", text::NOTHING_TO_UNDO),
            ("redo", count) => self.travel(count, Game::redo, "Redid", text::NOTHING_TO_REDO),
            ("restart", "") => self.restart(),
            ("why", "") => self.why(),
            ("review", "") => self.review(),
            ("describe", "") => self.describe(),
            (verb @ ("save" | "load"), "") => {
                self.say(format!("Name a file, like {verb} game.json."))
            }
            ("save", name) => self.save(unquoted(name)),
            ("load", name) => self.load(unquoted(name)),
            (word, _) => match self.parse_moves(line) {
                Some((disk, moves)) => self.play_all(disk, &moves),
                None if word == "move" => self.say(Prompt::Move.refusal()),
                None => self.say_refusal(),
            },
        }
    }

    /// The question stands until the board changes, so that a move can follow a hint.
    pub(super) fn shortcut_at_a_question(&mut self, line: &str) {
        let question = self.prompt;
        let before = (self.game.id(), self.game.moves_made());
        self.shortcut(line);
        if self.prompt == question && before != (self.game.id(), self.game.moves_made()) {
            self.prompt = Prompt::Choice;
        }
    }

    /// `AC`, `A C`, `AC AB CB`, or `move disk 1 from A to C`, with the disk if one is named.
    fn parse_moves(&self, line: &str) -> Option<(Option<usize>, Vec<Move>)> {
        let line = line.to_ascii_lowercase();
        let line = if line.starts_with("move ") { line.trim_end_matches('.') } else { &line };
        let words: Vec<_> = line.split(' ').filter(|word| !["", "peg"].contains(word)).collect();
        let (disk, words) = match words.strip_prefix(&["move"]).unwrap_or(&words) {
            ["disk", size, rest @ ..] => (Some(size.parse().ok()?), rest),
            words => (None, words),
        };
        let one = match words {
            [] => return None,
            [from, "to", to] | ["from", from, "to", to] => format!("{from} {to}"),
            _ => words.join(" "),
        };
        let moves = match self.parse_move(&one) {
            Some(only) => vec![only],
            None if disk.is_some() => return None,
            None => words.iter().map(|word| self.parse_move(word)).collect::<Option<_>>()?,
        };
        Some((disk, moves))
    }

    fn play_all(&mut self, first_disk: Option<usize>, moves: &[Move]) {
        if self.game.is_solved() {
            return self.say_game_is_over();
        }
        let from = moves[0].from;
        if let (Some(named), Some(top)) = (first_disk, self.game.position().top(from))
            && named != top.size()
        {
            return self.say(format!("The top disk of {from} is disk {top}, not disk {named}."));
        }
        let mut attempts = moves.iter().enumerate();
        let refused = attempts.find_map(|(made, &next)| Some((made, self.game.play(next).err()?)));
        if !matches!(refused, Some((0, _))) {
            self.show_progress();
        }
        match (refused, moves.len()) {
            (None, _) => {}
            (Some((_, why)), 1) => self.say(why),
            (Some((made, why)), all) => {
                self.say(format!("Stopped at {}, move {} of {all}. {why}", moves[made], made + 1));
            }
        }
    }

    fn travel(&mut self, count: &str, step: fn(&mut Game) -> bool, did: &str, cannot: &str) {
        let count = match count {
            "" => 1,
            // A number too large to parse is more than there is, too.
            _ if count.bytes().all(|byte| byte.is_ascii_digit()) => {
                count.parse().unwrap_or(u64::MAX)
            }
            _ => 0,
        };
        if count == 0 {
            return self.say_refusal();
        }
        let game_before = self.game.id();
        let steps = (0..count).take_while(|_| step(&mut self.game)).count();
        if steps == 0 {
            return self.say(cannot);
        }
        self.say(format!("{did} {}.", plural(steps as u128, "step")));
        if self.game.id() != game_before {
            self.say(text::now_in_play(self.game.puzzle()));
        }
        self.show_progress();
    }

    fn restart(&mut self) {
        self.game.restart();
        self.say(text::RESTARTED);
        self.show();
    }

    fn why(&mut self) {
        if self.game.is_solved() {
            return self.say(self.already() + ".");
        }
        text::why(&self.game.adviser()).into_iter().for_each(|line| self.say(line));
    }

    fn review(&mut self) {
        let review = self.game.reviewer().map(|adviser| adviser.review()).unwrap_or_default();
        text::review(&review).into_iter().for_each(|line| self.say(line));
        if let Some(first) = review.slips.first() {
            let undos = self.game.undos_before(first.number);
            self.say(format!(
                "To go back to just before move {}, type: undo {undos}",
                first.number
            ));
        }
    }

    fn method(&mut self) {
        for (heading, paragraph) in text::method() {
            self.say(format!("{heading}:"));
            let indented = textwrap::Options::new(self.columns.min(78))
                .initial_indent("  ")
                .subsequent_indent("  ");
            self.say(textwrap::fill(paragraph, indented));
        }
    }

    fn describe(&mut self) {
        self.reply += &text::state(&self.game);
    }

    fn save(&mut self, name: &str) {
        match self.files.save(name, &self.game) {
            Ok(()) => self.say(format!("Saved to {}.", quoted(name))),
            Err(why) => self.say(why),
        }
    }

    fn load(&mut self, name: &str) {
        match self.files.load(name) {
            Ok(mut game) => {
                game.inherit_help(&self.game);
                self.game = game;
                self.say(format!("Loaded {}.", quoted(name)));
                self.introduce();
            }
            Err(why) => self.say(why),
        }
    }
}

/// A name may be in quotes, as a shell would need it.
fn unquoted(name: &str) -> &str {
    let within = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(name)
}
