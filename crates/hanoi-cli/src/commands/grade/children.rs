//! Starts programs, and leaves nothing of them running, whatever they do to detach.

use std::io;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};

use hanoi_machine::Family;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::confinement::Confined;
use super::process::NotRun;
use crate::platform;

/// The programs that are running.
pub(super) struct Children {
    families: Mutex<Vec<Family>>,
}

/// A program and all that it has started, which are stopped on every way out.
pub(super) struct Running<'a> {
    pub(super) child: Box<dyn ChildWrapper>,
    family: Family,
    children: &'a Children,
}

impl Children {
    pub(super) fn new() -> Self {
        platform::adopt_orphans();
        Self { families: Mutex::default() }
    }

    fn families(&self) -> MutexGuard<'_, Vec<Family>> {
        self.families.lock().expect("no worker panics")
    }

    pub(super) fn start(
        &self,
        mut command: Command,
        confined: Option<Confined<'_>>,
    ) -> Result<Running<'_>, NotRun> {
        let tag = getrandom::u64().map_err(io::Error::other)?;
        command.env(Family::VARIABLE, tag.to_string());
        let mut command = CommandWrap::from(command);
        platform::gather_children(&mut command);
        // Until it is listed, the new process would look like something that was left behind.
        let mut families = self.families();
        let started = match confined {
            Some(confined) => confined.within(|| command.spawn())?,
            None => command.spawn(),
        };
        let child = started.map_err(|why| NotRun::of_start(command.command(), why))?;
        let family = Family { id: child.id(), tag };
        families.push(family);
        Ok(Running { child, family, children: self })
    }

    /// Ends each process that belongs to no running program, and then those that it had started.
    fn end_orphans(&self) {
        let families = self.families();
        while platform::end_children(&hanoi_machine::orphans(&families)) > 0 {}
    }
}

impl Running<'_> {
    /// The bytes that it holds. What has cut every tie to it cannot be counted, and is ended.
    pub(super) fn memory_in_use(&self) -> u64 {
        self.children.end_orphans();
        self.family.memory_in_use()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        // Both fail if all of them have ended already.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
        self.children.families().retain(|family| *family != self.family);
        self.children.end_orphans();
    }
}
