//! `hanoi tui`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Context;
use hanoi_engine::{Game, Solver};
use hanoi_judge::{Detail, Judgement, Options, Verdict, judge};
use hanoi_tui::Opening;

use super::play::{GameOptions, leave, scrambling_solver};
use super::scramble::random_seed;
use crate::Status;
use crate::decode::{self, Decoded};
use crate::output::shown;

/// What the reading may search in, so that a replay opens as quickly as a game does.
const REPLAY_MEMORY: usize = 48 << 20;

/// Play on the full screen, by key or by mouse
///
/// It shares saved games and personal bests with the menu game. Press ? there for the keys.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi tui 5
  hanoi tui 64 --watch
  hanoi tui --replay answer.txt")]
pub(super) struct Tui {
    /// Begin by watching the solution
    #[arg(long)]
    watch: bool,

    /// Step through a saved game, or any list of moves that `hanoi verify` reads
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "resume", "scramble", "daily"])]
    replay: Option<PathBuf>,

    #[command(flatten)]
    game: GameOptions,
}

impl Tui {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        // With the moves on standard input, the keys come from the terminal itself.
        let has_keys = io::stdin().is_terminal() || self.replay.as_deref() == Some(Path::new("-"));
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        anyhow::ensure!(
            has_keys && io::stdout().is_terminal() && !is_dumb,
            "the full-screen game needs a terminal; `hanoi` alone plays without one"
        );
        let mut store = self.game.store();
        let (game, opening) = match &self.replay {
            Some(path) => {
                self.replay(path).with_context(|| format!("cannot replay {}", shown(path)))?
            }
            None if self.watch => (self.game.game(&mut store)?, Opening::Watch),
            None => (self.game.game(&mut store)?, Opening::Play),
        };
        let may_resume = matches!(opening, Opening::Play) && self.game.names_no_game();
        let options = hanoi_tui::Options {
            colour: self.game.colour(),
            solver: scrambling_solver(),
            seed: random_seed()?,
            resume_command: may_resume.then(|| "hanoi tui --resume".into()),
            opening,
        };
        let earlier = store.files().filter_map(|(_, game)| game.ok());
        let ending = hanoi_tui::play(game, options, |game| store.keep(game), earlier);
        leave(store, ending)
    }

    fn replay(&self, path: &Path) -> anyhow::Result<(Game, Opening)> {
        let assignment = self.game.puzzle.options()?.assignment()?;
        let text = Decoded::new(decode::source(path)?);
        let mut solver = Solver::with_memory(REPLAY_MEMORY).within(hanoi_machine::allowed_memory);
        let Judgement { report, routes, .. } =
            judge(assignment, text, &Options::default(), Detail::Full, &mut solver)?;
        let routes = routes.context("it has more moves than the limit, 4194304")?;
        let remarks = report.remarks();
        anyhow::ensure!(report.verdict != Verdict::Unreadable || report.moves > 0, "{remarks}");
        let game = Game::new(report.puzzle.expect("a list with moves was played on a puzzle"))?;
        Ok((game, Opening::Replay(routes, format!("The verdict is {}. {remarks}", report.verdict))))
    }
}
