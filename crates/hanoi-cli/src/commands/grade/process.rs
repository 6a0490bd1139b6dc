//! Runs a program to its end or to a limit, and leaves none of it running.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use anyhow::Context;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::pipes::Pipes;
use crate::decode::Decoded;
use crate::output::shown;
use crate::platform;

/// How often a running program is looked at, and its memory.
const TICK: Duration = Duration::from_millis(5);
const MEMORY_TICK: Duration = Duration::from_millis(100);
/// A program that has closed its pipes is about to end.
const LAST_TICK: Duration = Duration::from_micros(100);
/// How long the last output is waited for, before a child is taken to have escaped with the pipe.
const GRACE: Duration = Duration::from_millis(200);
const KEPT_OF_A_FLOOD: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) output: usize,
    pub(super) memory: usize,
}

/// How a run ended, with the limit that it passed.
#[derive(Clone, Copy)]
pub(super) enum End {
    Exit(ExitStatus),
    Timeout(Duration),
    Flood(usize),
    Memory(usize),
}

pub(super) struct Finished {
    pub(super) end: End,
    /// Its standard output, or the beginning of a flood.
    pub(super) output: String,
    /// The beginning and the end of its standard error.
    pub(super) errors: String,
}

/// Ctrl-C, or another signal, has ended the marking.
#[derive(Debug, thiserror::Error)]
#[error("the marking was interrupted")]
pub(super) struct Interrupted;

/// Whether other programs may run at the same time.
#[derive(Clone, Copy)]
pub(super) enum Company {
    Shared,
    Alone,
}

pub(super) struct Supervisor {
    is_interrupted: Arc<AtomicBool>,
    /// Whoever writes has the machine alone, and every child that is left belongs to no run.
    machine: RwLock<()>,
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        platform::end_orphans();
    }
}

/// A program and its children, which are stopped on every way out.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail if all of them have ended already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Supervisor {
    pub(super) fn new() -> io::Result<Self> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for signal in platform::stop_signals() {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        platform::adopt_orphans();
        Ok(Self { is_interrupted, machine: RwLock::new(()) })
    }

    pub(super) fn run(
        &self,
        command: Command,
        input: &str,
        limits: Limits,
        company: Company,
    ) -> anyhow::Result<Finished> {
        let (mut end, mut pipes) = match company {
            Company::Shared => {
                let _shared = self.machine.read();
                self.watch(command, input, limits)?
            }
            Company::Alone => {
                let _alone = self.machine.write();
                platform::end_orphans();
                self.watch(command, input, limits)?
            }
        };
        let drain = |pipes: &mut Pipes| {
            let began = Instant::now();
            while pipes.output.len() <= limits.output && pipes.take_more(TICK) {
                if began.elapsed() > GRACE {
                    return false;
                }
            }
            true
        };
        if !drain(&mut pipes) {
            let _alone = self.machine.write();
            platform::end_orphans();
            drain(&mut pipes);
        }
        if pipes.output.len() > limits.output {
            end = End::Flood(limits.output);
            pipes.output.truncate(KEPT_OF_A_FLOOD);
        }
        let text = |bytes: &[u8]| io::read_to_string(Decoded::new(bytes));
        Ok(Finished { end, output: text(&pipes.output)?, errors: text(&pipes.errors)? })
    }

    fn watch(
        &self,
        mut command: Command,
        input: &str,
        limits: Limits,
    ) -> anyhow::Result<(End, Pipes)> {
        self.check()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let name = cannot_start(&command);
        let mut command = CommandWrap::from(command);
        platform::gather_children(&mut command);
        let mut running = Running(command.spawn().context(name)?);
        let piped = "all three are piped";
        // A program need not read it.
        let _ = running.0.stdin().take().expect(piped).write_all(input.as_bytes());
        let output = running.0.stdout().take().expect(piped);
        let mut pipes = Pipes::new(output, running.0.stderr().take().expect(piped))?;
        let began = Instant::now();
        let mut weighed = began;
        let mut pause = LAST_TICK;
        let end = loop {
            self.check()?;
            // The wrapper would wait for the children too, and may take one's status for its own.
            if let Some(status) = running.0.inner_mut().try_wait()? {
                break End::Exit(status);
            } else if pipes.output.len() > limits.output {
                break End::Flood(limits.output);
            } else if began.elapsed() > limits.time {
                break End::Timeout(limits.time);
            } else if weighed.elapsed() > MEMORY_TICK {
                if hanoi_machine::memory_in_use(running.0.id()) > limits.memory as u64 {
                    break End::Memory(limits.memory);
                }
                weighed = Instant::now();
            } else if !pipes.take_more(TICK) {
                std::thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        };
        Ok((end, pipes))
    }

    pub(super) fn check(&self) -> Result<(), Interrupted> {
        if self.is_interrupted.load(Ordering::SeqCst) { Err(Interrupted) } else { Ok(()) }
    }
}

fn cannot_start(command: &Command) -> String {
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    let program = Path::new(command.get_program());
    let program = program.strip_prefix(folder).unwrap_or(program);
    let name = shown(program);
    match folder.join(program).is_file() {
        true => format!(
            "cannot start {name} (run a script as in python3 {name}, and a compiled program as ./{name})"
        ),
        false => format!(
            "cannot start {}",
            shown(if folder == Path::new(".") { command.get_program().as_ref() } else { program })
        ),
    }
}
