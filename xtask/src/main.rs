//! `cargo xtask`: checks, benchmarks and packs the `hanoi` binary, linking none of its code.

mod bench;
mod cargo;
mod dist;
#[cfg(test)]
mod documented;
mod transcripts;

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
    /// Pack the release binary with its manual page, completions and docs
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
        Task::Dist => {
            let binary = cargo::build(Profile::Release)?;
            let archive = dist::pack(&binary, &binary.with_file_name("dist"))?;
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
