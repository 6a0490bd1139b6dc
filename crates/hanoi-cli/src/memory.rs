//! How much memory a search can have without the process being killed for it.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// As far as that can be told.
pub(crate) fn allowed() -> usize {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let physical =
        container.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min();
    // Growing vectors reserve up to twice the addresses that they use.
    let limits = [physical.map(|bytes| bytes / 4 * 3), addresses().map(|bytes| bytes / 3)];
    limits.into_iter().flatten().min().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}

fn addresses() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}
