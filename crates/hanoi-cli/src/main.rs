//! The `hanoi` command: arguments, exit codes and files. The rules are the engine's.

mod class;
mod commands;
mod decode;
mod exercise;
mod folders;
mod output;
#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
mod puzzle_options;
mod reading_options;
mod search_options;
mod store;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use commands::Cli;
use output::{Output, warn};

/// What the exit status says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Yes = 0,
    No = 1,
    Trouble = 2,
    Interrupted = 130,
}

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(output::is_closed) {
            return Status::Yes;
        }
        warn(format_args!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn run() -> anyhow::Result<Status> {
    // A Windows shell leaves wildcards to the program.
    let typed: Vec<OsString> = wild::args_os().collect();
    let (arguments, decisions) = match exercise::apply(Cli::command, typed.clone()) {
        Ok(applied) => applied,
        Err(mistake) => {
            warn(format_args!("{mistake:#}"));
            return refuse(&typed);
        }
    };
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.with_decisions(decisions),
        Err(mistake) if mistake.use_stderr() => {
            explain(&mistake, &arguments);
            return refuse(&arguments);
        }
        Err(help) => {
            help.print().and_then(|()| io::stdout().flush())?;
            return Ok(Status::Yes);
        }
    };
    let mut out = Output::new()?;
    let status = cli.run(&mut out);
    // What was written before a failure is still a result.
    let flushed = out.flush();
    let status = status?;
    flushed.or_else(|error| if output::is_closed(&error) { Ok(()) } else { Err(error) })?;
    Ok(status)
}

/// Ends a command line that has a mistake in it.
fn refuse(arguments: &[OsString]) -> anyhow::Result<Status> {
    if commands::wants_gradescope(arguments) {
        let mut out = Output::new()?;
        out.json(&commands::not_marked("the autograder's command has a mistake in it", 0))?;
        out.flush()?;
    }
    Ok(Status::Trouble)
}

fn explain(mistake: &clap::Error, arguments: &[OsString]) {
    // Clap quotes arguments as they are, so it explains a harmless copy of them.
    let parse = |count| {
        let copy = arguments.iter().map(|argument| output::shown(argument.as_ref()));
        Cli::try_parse_from(copy.take(count)).err().filter(clap::Error::use_stderr)
    };
    // In `hanoi slove 3` it would blame the 3.
    let in_first = parse(2).filter(|first| first.kind() == ErrorKind::ValueValidation);
    match in_first.or_else(|| parse(usize::MAX)) {
        Some(explanation) => drop(explanation.print()),
        None => warn(mistake.kind()),
    }
}
