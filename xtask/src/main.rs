//! `cargo xtask`: checks, benchmarks and packs the `hanoi` binary, linking none of its code.

mod bench;
mod cargo;
mod dist;
#[cfg(test)]
#[cfg(unix)]
mod documented;
mod notices;
mod python;
mod tools;
mod transcripts;
mod web;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use cargo::Profile;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = None, long_about = None)]
enum Task {
    /// Replay every transcript against the binary, byte for byte
    CheckTranscripts {
        /// Only those whose path contains this
        filter: Option<String>,
    },
    /// Rewrite transcripts with what the binary prints now; never those in spec/
    RefreshTranscripts {
        /// Those whose path contains this
        filter: String,
    },
    /// Time the release binary, each figure beside its yardstick
    Bench {
        /// Only one group
        group: Option<bench::Group>,
    },
    /// Build the browser game as one file, and print its path
    Web {
        /// Also run its linter and type checker, and drive it in Chromium
        #[arg(long)]
        test: bool,
        /// Also time it in Chromium, with the processor slowed four times
        #[arg(long)]
        bench: bool,
    },
    /// Build the Python package, and print the path of its wheel
    Python {
        /// Also run pytest, Ruff, mypy and a check of the stubs
        #[arg(long)]
        test: bool,
        /// Also time it beside reasoning-gym's scorer and a plain Python game
        #[arg(long)]
        bench: bool,
    },
    /// Pack the release binary with the browser game, its manual page, completions and docs
    Dist,
    #[command(subcommand, hide = true)]
    Yardstick(bench::Yardstick),
}

fn main() -> ExitCode {
    match run(Task::parse(), &mut io::stdout()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "xtask: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(task: Task, out: &mut impl Write) -> anyhow::Result<bool> {
    let harness = || -> anyhow::Result<_> {
        Ok(transcripts::Harness::new(cargo::build(Profile::Debug)?, root().join("transcripts")))
    };
    match task {
        Task::CheckTranscripts { filter } => harness()?.check(&filter.unwrap_or_default(), out),
        Task::RefreshTranscripts { filter } => harness()?.refresh(&filter, out).map(|()| true),
        Task::Bench { group } => bench::run(group, out),
        Task::Web { test, bench } => {
            let page = web::build()?;
            for (script, _) in
                [("test", test), ("bench", bench)].into_iter().filter(|(_, is_wanted)| *is_wanted)
            {
                web::script(script, &page)?;
            }
            Ok(writeln!(out, "{}", page.display()).map(|()| true)?)
        }
        Task::Python { test, bench } => {
            let package = python::Package::build()?;
            if test {
                package.test()?;
            }
            if bench {
                package.bench()?;
            }
            Ok(writeln!(out, "{}", package.wheel.display()).map(|()| true)?)
        }
        Task::Dist => {
            let page = web::build()?;
            let binary = cargo::build(Profile::Dist)?;
            let folder = cargo::target_folder()?.join("release/dist");
            let archive = dist::pack(&binary, &page, &notices::gather()?, &folder)?;
            Ok(writeln!(out, "{}", archive.display()).map(|()| true)?)
        }
        Task::Yardstick(yardstick) => yardstick.run().map(|()| true),
    }
}

/// The workspace. Cargo names it at run time too, which holds if a target folder is shared.
fn root() -> PathBuf {
    let xtask = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut root = PathBuf::from(xtask);
    root.pop();
    root
}
