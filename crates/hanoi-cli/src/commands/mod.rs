//! The commands, a file each.

mod count;
mod grade;
mod manual;
mod play;
mod scramble;
mod show;
mod solve;
mod stats;
mod tasks;
mod tui;
mod verify;

use clap::{Parser, Subcommand};

pub(crate) use grade::{names_a_program, not_marked, wants_gradescope};

use crate::Status;
use crate::exercise::Decisions;
use crate::output::Output;

/// Play, solve and verify the Tower of Hanoi
///
/// With no command, plays the menu game. Exit status 0 is yes, 1 is no, and 2 is trouble.
#[derive(Debug, Parser)]
#[command(name = "hanoi", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  hanoi
  hanoi 5 --pegs 4
  hanoi --daily")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Play,
}

#[derive(Debug, Subcommand)]
enum Command {
    Tui(tui::Tui),
    Solve(solve::Solve),
    Count(count::Count),
    Show(show::Show),
    Scramble(scramble::Scramble),
    Tasks(tasks::Tasks),
    Verify(verify::Verify),
    Grade(grade::Grade),
    Stats(stats::Stats),
    Completions(manual::Completions),
    Manual(manual::Manual),
}

impl Cli {
    /// Adds what the exercise file has decided about single students.
    pub(crate) fn with_decisions(mut self, decisions: Decisions) -> Self {
        match &mut self.command {
            Some(Command::Grade(command)) => command.class.decisions = decisions,
            Some(Command::Verify(command)) => command.class.decisions = decisions,
            _ => {}
        }
        self
    }

    pub(crate) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        match self.command {
            None => return self.play.run(),
            Some(Command::Tui(command)) => return command.run(),
            Some(Command::Verify(command)) => return command.run(out),
            Some(Command::Grade(command)) => return command.run(out),
            Some(Command::Solve(command)) => command.run(out),
            Some(Command::Count(command)) => command.run(out),
            Some(Command::Show(command)) => command.run(out),
            Some(Command::Scramble(command)) => command.run(out),
            Some(Command::Tasks(command)) => command.run(out),
            Some(Command::Stats(command)) => command.run(out),
            Some(Command::Completions(command)) => command.run(out),
            Some(Command::Manual(command)) => command.run(out),
        }?;
        Ok(Status::Yes)
    }
}
