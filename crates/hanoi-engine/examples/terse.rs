//! A whole frontend: `cargo run --example terse -- 4`.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Instant;

use hanoi_engine::{Game, Move, Puzzle, text};

fn main() -> ExitCode {
    let Err(why) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "terse: {why}");
    ExitCode::from(2)
}

fn run() -> Result<(), Box<dyn Error>> {
    let disks = std::env::args().nth(1).map_or(Ok(3), |word| word.parse())?;
    let game = Game::new(Puzzle::setup().disks(disks).build()?)?;
    Ok(play(game, io::stdin().lock(), io::stdout())?)
}

fn play(mut game: Game, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{}", text::task(game.puzzle()))?;
    let mut lines = input.lines();
    while !game.is_solved() {
        write!(out, "{}> ", text::picture(game.position()))?;
        out.flush()?;
        let asked = Instant::now();
        let Some(line) = lines.next() else { return Ok(()) };
        game.add_time(asked.elapsed());
        writeln!(out, "{}", answer(&mut game, line?.trim()))?;
    }
    conclude(&mut game, out)
}

fn answer(game: &mut Game, word: &str) -> String {
    match word {
        "undo" if game.undo() => "Undone.".into(),
        "undo" => text::NOTHING_TO_UNDO.into(),
        "hint" => text::hint(&game.adviser().route()).unwrap_or_default(),
        "why" => text::why(&game.adviser()).join("\n"),
        "finish" => format!("{} later...", text::plural(game.finish().count().moves, "move")),
        _ => match Move::parse(word).map(|attempt| game.play(attempt)) {
            Some(Ok(step)) => format!("Disk {} is on {}.", step.disk, step.to),
            Some(Err(why)) => why.to_string(),
            None => "Type a move like AC, or undo, hint, why or finish.".into(),
        },
    }
}

fn conclude(game: &mut Game, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{}{}", text::picture(game.position()), text::outcome(game))?;
    for slip in game.adviser().review().slips {
        writeln!(out, "{slip}")?;
    }
    match game.best() {
        Some(score) => writeln!(out, "That took {}, with no help.", text::clock(score.time)),
        None => Ok(()),
    }
}

#[test]
fn it_plays_a_whole_game() -> Result<(), Box<dyn Error>> {
    let game = Game::new(Puzzle::setup().disks(2).build()?)?;
    let mut out = Vec::new();
    play(game, "AC\nAC\nwhat\nCA\nundo\nhint\nfinish\n".as_bytes(), &mut out)?;
    let out = String::from_utf8(out)?;
    for line in [
        "Disk 2 cannot go on disk 1.",
        "Type a move like AC",
        "Hint: C->B - then 2 more, at the fewest.",
        "Solved in 4 moves; the fewest possible is 3",
        "Move 1, A->C, cost 1 move; A->B was better.",
    ] {
        assert!(out.contains(line), "{line} is not in:\n{out}");
    }
    assert!(!out.contains("with no help"));
    Ok(())
}
