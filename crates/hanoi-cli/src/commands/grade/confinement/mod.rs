//! Keeps a class's programs from the teacher's files and from the network.

mod readable;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "elsewhere.rs"]
mod system;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Grade;
use crate::output::{shown, warn};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Confinement")]
pub(super) struct ConfinementOptions {
    /// Let the class's programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH", requires = "each")]
    allow: Vec<PathBuf>,

    /// Let the class's programs do all that you can
    #[arg(long, requires = "each")]
    unconfined: bool,
}

/// What a system can keep a program from.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux can confine"))]
enum Ability {
    None,
    FilesOnly,
    FilesAndTcp,
}

/// What every program of a class may read.
pub(super) struct Confinement {
    readable: Vec<PathBuf>,
    /// They lead a toolchain back to the teacher's home, since `HOME` no longer does.
    variables: Vec<(&'static str, PathBuf)>,
}

/// The confinement of one student's program.
#[derive(Clone, Copy)]
pub(super) struct Confined<'a> {
    pub(super) confinement: &'a Confinement,
    /// The one folder that it may write in.
    pub(super) folder: &'a Path,
}

impl Confinement {
    /// `None` if it is turned off, or this system cannot do it, which is then said. `workplaces` is the
    /// folder that holds every student's.
    pub(super) fn new(command: &Grade, workplaces: &Path) -> anyhow::Result<Option<Self>> {
        let ConfinementOptions { allow, unconfined } = &command.confinement;
        for path in allow {
            anyhow::ensure!(path.exists(), "there is no file or folder {} to allow", shown(path));
        }
        if *unconfined {
            return Ok(None);
        }
        match system::ability() {
            Ability::None => {
                warn("this system cannot confine the programs, so they can do all that you can");
                return Ok(None);
            }
            Ability::FilesOnly => warn(
                "before Linux 6.7 the programs cannot be kept from the network, nor before 6.2 from emptying a file",
            ),
            Ability::FilesAndTcp => {}
        }
        let private = command.class.each.iter().chain(command.class.teachers_files());
        let mut private: Vec<&Path> = private.map(PathBuf::as_path).collect();
        private.push(workplaces);
        let variables = readable::toolchain_homes();
        let readable = readable::paths(&command.program.words(), allow, &private, &variables);
        Ok(Some(Self { readable, variables }))
    }
}

impl Confined<'_> {
    pub(super) fn set_variables(&self, command: &mut Command) {
        command.env("HOME", self.folder).env("TMPDIR", self.folder);
        command.envs(self.confinement.variables.iter().cloned());
        // Go then keeps its cache under the new home.
        command.env_remove("GOCACHE");
    }

    /// Runs `start` on a thread that is confined, as is then every process that it starts.
    pub(super) fn within<T: Send>(&self, start: impl FnOnce() -> T + Send) -> io::Result<T> {
        on_a_new_thread(|| {
            system::confine_this_thread(&self.confinement.readable, self.folder)?;
            Ok(start())
        })?
    }
}

fn on_a_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, work)?;
        Ok(thread.join().expect("the work does not panic"))
    })
}
