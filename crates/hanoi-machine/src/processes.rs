//! The processes that this one has started, and what they hold.

use std::ffi::OsString;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// A program that this process has started, with all that the program has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    /// The program's process, which leads a session.
    pub id: u32,
    /// The value of [`VARIABLE`](Self::VARIABLE) in its environment.
    pub tag: u64,
}

impl Family {
    /// A process that leaves its parent and its session still has this in its environment.
    pub const VARIABLE: &'static str = "HANOI_RUN";

    /// The bytes of memory that all of them hold.
    pub fn memory_in_use(&self) -> u64 {
        let system = all(ProcessRefreshKind::nothing().with_memory());
        let belongs = |process: &&Process| {
            let line =
                std::iter::successors(Some(*process), |child| system.process(child.parent()?));
            // Where ids are used again, a process may seem to be its own ancestor.
            line.take(100).any(|ancestor| self.has(ancestor))
        };
        system.processes().values().filter(belongs).map(Process::memory).sum()
    }

    fn has(&self, process: &Process) -> bool {
        let id = Pid::from_u32(self.id);
        let is_tagged = || {
            process.environ().contains(&OsString::from(format!("{}={}", Self::VARIABLE, self.tag)))
        };
        process.pid() == id || process.session_id() == Some(id) || is_tagged()
    }
}

/// Every process, and the environments of this one's children.
fn all(kind: ProcessRefreshKind) -> System {
    // It would otherwise keep a file open for each process.
    sysinfo::set_open_files_limit(0);
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind.without_tasks());
    let children: Vec<Pid> = children(&system).map(Process::pid).collect();
    let environment =
        ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&children), false, environment);
    system
}

fn children(system: &System) -> impl Iterator<Item = &Process> {
    let own = Some(Pid::from_u32(std::process::id()));
    system.processes().values().filter(move |process| process.parent() == own)
}

/// The ids of this process's children that belong to none of the families. Only on Linux do orphans
/// become its children.
pub fn orphans(families: &[Family]) -> Vec<u32> {
    if !cfg!(target_os = "linux") || has_adopted_nothing(families) {
        return Vec::new();
    }
    let system = all(ProcessRefreshKind::nothing());
    let orphans =
        children(&system).filter(|child| !families.iter().any(|family| family.has(child)));
    orphans.map(|child| child.pid().as_u32()).collect()
}

/// Orphans go to the first thread, and its list of children spares a look at every process.
fn has_adopted_nothing(families: &[Family]) -> bool {
    let list = std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let is_a_program = |id: &str| families.iter().any(|family| id.parse() == Ok(family.id));
    list.is_ok_and(|list| list.split_whitespace().all(is_a_program))
}
