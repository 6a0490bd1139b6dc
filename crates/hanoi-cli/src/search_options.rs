//! A solver with a memory budget and a progress line.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Args;
use hanoi_engine::{Count, OutOfReach, Solver};
use indicatif::ProgressBar;

use crate::output::warn;

/// A search that ends sooner shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(400);

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
    /// The most that a search on four or more pegs may use, like 200MB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = size)]
    memory: u64,
}

impl SearchOptions {
    pub(crate) fn solver(&self) -> Solver {
        Solver::with_memory(self.memory.min(affordable()).try_into().unwrap_or(usize::MAX))
    }

    /// Runs `work` with a solver that shows its progress, if standard error is a terminal.
    pub(crate) fn watched<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        let line = std::sync::Arc::new(std::sync::OnceLock::new());
        let (shown, began, budget) = (line.clone(), Instant::now(), ByteSize(self.memory));
        let result = work(&mut self.solver().on_progress(move |progress| {
            if began.elapsed() > QUIET_FOR {
                let (moves, memory) = (progress.at_least, ByteSize(progress.memory as u64));
                let line = shown.get_or_init(ProgressBar::new_spinner);
                line.set_message(format!("Searching: {moves} moves or more, {memory} of {budget}"));
                line.tick();
            }
        }));
        line.get().into_iter().for_each(ProgressBar::finish_and_clear);
        result
    }
}

pub(crate) fn out_of_reach(error: OutOfReach) -> anyhow::Error {
    anyhow::anyhow!("{error}; try fewer disks, or more --memory")
}

pub(crate) fn warn_if_unproven(count: Count) {
    if !count.proven {
        warn(format_args!("{} moves is the best known, not proven to be the fewest", count.moves));
    }
}

fn size(text: &str) -> Result<u64, &'static str> {
    match text.parse::<ByteSize>() {
        Ok(size) if size >= ByteSize::mb(1) => Ok(size.as_u64()),
        _ => Err("give a size of at least 1MB, with its unit, like 200MB or 4GiB"),
    }
}

/// What the process can have without being killed for it, as far as that can be told.
fn affordable() -> u64 {
    use rustix::process::{Resource, getrlimit};

    // Growing vectors reserve up to twice the addresses that they use.
    let limits = [Resource::As, Resource::Data].map(|limit| getrlimit(limit).current);
    let allowed = limits.into_iter().flatten().min().map_or(u64::MAX, |bytes| bytes / 3);
    #[cfg(target_os = "linux")]
    let allowed = {
        let machine = rustix::system::sysinfo();
        allowed.min(machine.totalram as u64 * u64::from(machine.mem_unit) / 4 * 3)
    };
    allowed
}
