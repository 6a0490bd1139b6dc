//! The processes that this one has started, and what they hold.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

fn all(kind: ProcessRefreshKind) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind.without_tasks());
    system
}

/// The bytes of memory that a process holds, together with its session and all its descendants.
pub fn memory_in_use(id: u32) -> u64 {
    let system = all(ProcessRefreshKind::nothing().with_memory());
    let id = Pid::from_u32(id);
    let belongs = |process: &&Process| {
        let line = std::iter::successors(Some(*process), |child| system.process(child.parent()?));
        // Where ids are used again, a process may seem to be its own ancestor.
        process.session_id() == Some(id) || line.take(100).any(|ancestor| ancestor.pid() == id)
    };
    system.processes().values().filter(belongs).map(Process::memory).sum()
}

/// The ids of this process's children.
pub fn children() -> Vec<u32> {
    let own = Some(Pid::from_u32(std::process::id()));
    let system = all(ProcessRefreshKind::nothing());
    let children = system.processes().values().filter(|process| process.parent() == own);
    children.map(|child| child.pid().as_u32()).collect()
}
