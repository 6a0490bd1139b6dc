//! `hanoi stats`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use hanoi_engine::text::clock;
use hanoi_engine::{Bests, Game, Puzzle, Rung, Standing};

use crate::output::{Output, shown};
use crate::store::Store;

/// List personal bests, progress on the ladder, and unfinished games
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi stats
  hanoi stats --json")]
pub(super) struct Stats {
    /// Print one object, with the lists "bests", "unfinished", "helped" and "ladder"
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Entry {
    #[serde(flatten)]
    puzzle: Puzzle,
    moves: u128,
    seconds: f64,
    helped: bool,
    file: String,
}

impl Entry {
    fn new(path: &Path, game: &Game) -> Self {
        Self {
            puzzle: *game.puzzle(),
            moves: game.moves_made(),
            seconds: game.time().as_secs_f64(),
            helped: game.is_helped(),
            file: path.to_string_lossy().into(),
        }
    }

    fn cells(&self) -> [String; 3] {
        let time = Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX);
        [self.puzzle.to_string(), self.moves.to_string(), clock(time)]
    }
}

#[derive(Default, serde::Serialize)]
struct Lists {
    bests: Vec<Entry>,
    unfinished: Vec<Entry>,
    /// Finished, but only with help.
    helped: Vec<Entry>,
    ladder: Vec<Rung>,
}

impl Stats {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let lists = gather(&Store::new(false));
        Ok(if self.json { out.json(&lists) } else { write(&lists, out) }?)
    }
}

fn gather(store: &Store) -> Lists {
    let mut lists = Lists::default();
    let mut bests = Bests::default();
    let mut holders = HashMap::new();
    for (path, game) in store.games() {
        if bests.note(&game) {
            holders.insert(*game.puzzle(), Entry::new(&path, &game).file);
        }
        if game.is_unfinished() {
            lists.unfinished.push(Entry::new(&path, &game));
        } else if game.is_helped() && game.best().is_none() {
            lists.helped.push(Entry::new(&path, &game));
        }
    }
    for (puzzle, score) in bests.sorted() {
        let file = holders.remove(&puzzle).expect("each best came from a file");
        lists.bests.push(Entry {
            puzzle,
            moves: score.moves,
            seconds: score.time.as_secs_f64(),
            helped: false,
            file,
        });
    }
    Lists { ladder: bests.ladder(), ..lists }
}

fn write_ladder(ladder: &[Rung], out: &mut Output) -> std::io::Result<()> {
    let row = |rung: &Rung| {
        let progress = match rung.standing {
            Standing::Unsolved => "",
            Standing::Solved => "solved",
            Standing::Fewest => "solved in the fewest",
        };
        [
            format!("{:2}. {}", rung.number, rung.name),
            rung.puzzle.to_string(),
            rung.fewest.to_string(),
            progress.into(),
        ]
    };
    writeln!(out)?;
    out.table(
        &["Ladder", "Puzzle", "Fewest", "Progress"],
        &ladder.iter().map(row).collect::<Vec<_>>(),
    )?;
    writeln!(out, "In `hanoi tui`, press l for the next one.")
}

fn write(lists: &Lists, out: &mut Output) -> std::io::Result<()> {
    if lists.bests.is_empty() {
        writeln!(out, "No personal bests yet. Solve a puzzle without help to set one.")?;
    } else {
        let rows: Vec<_> = lists.bests.iter().map(Entry::cells).collect();
        out.table(&["Personal best", "Moves", "Time"], &rows)?;
    }
    if !lists.helped.is_empty() {
        writeln!(out, "Finished games that were helped, and set no best: {}.", lists.helped.len())?;
    }
    write_ladder(&lists.ladder, out)?;
    if lists.unfinished.is_empty() {
        return writeln!(out, "\nNo unfinished games.");
    }
    let rows: Vec<_> = lists
        .unfinished
        .iter()
        .map(|entry| {
            let [name, moves, time] = entry.cells();
            let name = if entry.helped { name + " (helped)" } else { name };
            [name, moves, time, shown(entry.file.as_ref())]
        })
        .collect();
    writeln!(out)?;
    out.table(&["Unfinished game", "Moves", "Time", "File"], &rows)?;
    writeln!(out, "`hanoi --resume` goes on with the first, and `hanoi --resume FILE` with any.")
}
