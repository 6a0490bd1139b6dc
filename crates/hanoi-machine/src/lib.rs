//! How much memory a search can have without the process being killed for it, and how much a
//! program uses.

mod cgroup;
mod processes;

use std::sync::LazyLock;

use bytesize::ByteSize;
pub use processes::{Family, orphans};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Reads a limit that a user gives, in bytes.
pub fn parse_memory(text: &str) -> Result<usize, NotAMemorySize> {
    match text.parse::<ByteSize>() {
        Ok(size) if size >= ByteSize::mb(1) => Ok(size.as_u64().try_into().unwrap_or(usize::MAX)),
        _ => Err(NotAMemorySize),
    }
}

/// A text that is no size of memory, or is too small a one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a size of at least 1MB, with its unit, like 200MB or 4GiB")]
pub struct NotAMemorySize;

/// The bytes that the machine, a container and `ulimit` allow, as far as that can be told.
pub fn allowed_memory() -> usize {
    static ALLOWED: LazyLock<usize> = LazyLock::new(read_limits);
    *ALLOWED
}

fn read_limits() -> usize {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let container = cgroup::limit();
    let physical =
        container.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min();
    // Growing vectors reserve up to twice the addresses that they use.
    let limits = [physical.map(|bytes| bytes / 4 * 3), addresses().map(|bytes| bytes / 3)];
    limits.into_iter().flatten().min().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn addresses() -> Option<u64> {
    None
}

#[cfg(unix)]
fn addresses() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}
