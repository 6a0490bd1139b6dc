//! `hanoi stats`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use hanoi_engine::text::clock;
use hanoi_engine::{Game, Puzzle};

use crate::output::{Output, shown};
use crate::puzzle_options::PuzzleFields;
use crate::store::Store;

/// List personal bests and unfinished games
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi stats
  hanoi stats --json")]
pub(super) struct Stats {
    /// Print one object, with the lists "bests", "unfinished" and "helped"
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Entry {
    #[serde(skip)]
    name: String,
    #[serde(flatten)]
    puzzle: PuzzleFields,
    moves: u128,
    seconds: f64,
    helped: bool,
    file: String,
}

impl Entry {
    fn new(path: &Path, game: &Game) -> Self {
        Self {
            name: game.puzzle().to_string(),
            puzzle: game.puzzle().into(),
            moves: game.moves_made(),
            seconds: game.time().as_secs_f64(),
            helped: game.is_helped(),
            file: path.to_string_lossy().into(),
        }
    }

    fn cells(&self) -> [String; 3] {
        let time = Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX);
        [self.name.clone(), self.moves.to_string(), clock(time)]
    }
}

#[derive(Default, serde::Serialize)]
struct Lists {
    bests: Vec<Entry>,
    unfinished: Vec<Entry>,
    /// Finished, but with help.
    helped: Vec<Entry>,
}

impl Stats {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let lists = gather(&Store::new(false));
        Ok(if self.json { out.json(&lists) } else { write(&lists, out) }?)
    }
}

fn gather(store: &Store) -> Lists {
    let (mut lists, mut bests) = (Lists::default(), HashMap::<Puzzle, (_, _)>::new());
    for (path, game) in store.games() {
        let is_better = |score: &_| bests.get(game.puzzle()).is_none_or(|(best, _)| score < best);
        if let Some(score) = game.best().filter(is_better) {
            let (moves, seconds) = (score.moves, score.time.as_secs_f64());
            let entry = Entry { moves, seconds, helped: false, ..Entry::new(&path, &game) };
            bests.insert(*game.puzzle(), (score, entry));
        }
        if !game.is_solved() {
            lists.unfinished.push(Entry::new(&path, &game));
        } else if game.is_helped() {
            lists.helped.push(Entry::new(&path, &game));
        }
    }
    let mut bests = Vec::from_iter(bests);
    bests.sort_by_cached_key(|(puzzle, _)| {
        (puzzle.goal().peg_count(), puzzle.rules(), puzzle.goal().disk_count(), puzzle.to_string())
    });
    Lists { bests: bests.into_iter().map(|(_, (_, entry))| entry).collect(), ..lists }
}

fn write(lists: &Lists, out: &mut Output) -> std::io::Result<()> {
    if lists.bests.is_empty() {
        writeln!(out, "No personal bests yet. Solve a puzzle without help to set one.")?;
    } else {
        let rows = Vec::from_iter(lists.bests.iter().map(Entry::cells));
        out.table(["Personal best", "Moves", "Time"], &rows)?;
    }
    if !lists.helped.is_empty() {
        writeln!(out, "Finished games that were helped, and set no best: {}.", lists.helped.len())?;
    }
    if lists.unfinished.is_empty() {
        return writeln!(out, "\nNo unfinished games.");
    }
    let rows = Vec::from_iter(lists.unfinished.iter().map(|entry| {
        let [name, moves, time] = entry.cells();
        let name = if entry.helped { name + " (helped)" } else { name };
        [name, moves, time, shown(entry.file.as_ref())]
    }));
    writeln!(out)?;
    out.table(["Unfinished game", "Moves", "Time", "File"], &rows)?;
    writeln!(out, "`hanoi --resume` goes on with the first, and `hanoi --resume FILE` with any.")
}
