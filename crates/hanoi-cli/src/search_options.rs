//! A solver with a memory budget and a progress line.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Args;
use hanoi_engine::{Count, OutOfReach, Solver};
use hanoi_machine::{allowed_memory, parse_memory};
use indicatif::ProgressBar;

use crate::output::warn;

/// A search that ends sooner shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(400);

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
    /// The most that a search on four or more pegs may use, like 200MB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_memory)]
    pub(crate) memory: usize,
}

/// The search options of a command whose answer may be a route that is not proven.
#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct RouteOptions {
    #[command(flatten)]
    search: SearchOptions,

    /// Where the fewest moves cannot be proven, spend up to a second on a shorter route
    #[arg(long)]
    shorten: bool,
}

impl RouteOptions {
    pub(crate) fn solver(&self) -> Solver {
        let solver = self.search.solver();
        if self.shorten { solver.shortening() } else { solver }
    }

    /// Where a pass depends on the fewest, the best known has to be as short as can be found.
    pub(crate) fn solver_for(&self, must_be_optimal: bool) -> Solver {
        if must_be_optimal { self.search.solver().shortening() } else { self.solver() }
    }

    pub(crate) fn warn_if_unproven(&self, count: Count) {
        if count.proven {
            return;
        }
        let moves = count.moves;
        let bound =
            count.at_least.map(|at_least| format!(" (at least {at_least}, best known {moves})"));
        let advice = if self.shorten { "" } else { "; --shorten looks for a shorter route" };
        warn(format_args!(
            "{moves} moves is the best known, not proven to be the fewest{}{advice}",
            bound.unwrap_or_default()
        ));
    }
}

impl SearchOptions {
    pub(crate) fn solver(&self) -> Solver {
        Solver::with_memory(self.memory).within(allowed_memory)
    }
}

/// For a scramble that no seed names, so that the machine's memory may decide what it is.
pub(crate) fn unseeded_solver(memory: usize) -> Solver {
    Solver::with_memory(memory.min(allowed_memory()))
}

/// Runs `work` with a solver that shows its progress, if standard error is a terminal.
pub(crate) fn watched<T>(solver: Solver, work: impl FnOnce(&mut Solver) -> T) -> T {
    let line = Arc::new(OnceLock::new());
    let shown = line.clone();
    let began = Instant::now();
    let result = work(&mut solver.on_progress(move |progress| {
        if began.elapsed() > QUIET_FOR {
            let moves = progress.at_least;
            let memory = ByteSize(progress.memory as u64);
            let line = shown.get_or_init(ProgressBar::new_spinner);
            line.set_message(format!(
                "Searching: {moves} moves or more, {memory}, {} s",
                began.elapsed().as_secs()
            ));
            line.tick();
        }
    }));
    if let Some(line) = line.get() {
        line.finish_and_clear();
    }
    result
}

pub(crate) fn out_of_reach(error: OutOfReach) -> anyhow::Error {
    if error.is_the_machines() {
        anyhow::anyhow!(
            "{error}; use a larger machine, or give less --memory and accept the best known"
        )
    } else {
        anyhow::anyhow!("{error}; try fewer disks, or more --memory")
    }
}
