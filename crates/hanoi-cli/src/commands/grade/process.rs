//! Runs a program to its end or to a limit, and leaves none of it running.

use std::fmt;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use hanoi_class::Question;
use hanoi_engine::text::quoted;

use super::children::Children;
use super::confinement::Confined;
use super::pipes::{Pipes, feed};
use crate::decode;
use crate::output::shown;
use crate::platform;

/// How often a running program is looked at, and its memory.
const TICK: Duration = Duration::from_millis(5);
const MEMORY_TICK: Duration = Duration::from_millis(100);
/// A program that has closed its pipes is about to end.
const LAST_TICK: Duration = Duration::from_micros(100);
/// How long the last output is waited for, before a child is taken to have escaped with the pipe.
const GRACE: Duration = Duration::from_secs(2);
/// Unix's error for a file that is no program.
const NO_FORMAT: i32 = 8;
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

/// What follows "The program".
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exit(status) => match (platform::fatal_signal(status), status.code()) {
                (Some(signal), _) => write!(f, "ended with the signal {signal}"),
                (None, Some(code)) => write!(f, "ended with exit status {code}"),
                (None, None) => write!(f, "ended with {status}"),
            },
            Self::Timeout(time) => write!(f, "was still running after {} s", time.as_secs_f64()),
            Self::Flood(bytes) => write!(f, "printed more than {} MiB", bytes >> 20),
            Self::Memory(bytes) => write!(f, "used more than {} of memory", ByteSize(bytes as u64)),
        }
    }
}

pub(super) struct Finished {
    pub(super) end: End,
    /// Its standard output, or the beginning of a flood.
    pub(super) output: String,
    /// The beginning and the end of its standard error.
    pub(super) errors: String,
}

impl Finished {
    /// Whether it ended as a shell or a version manager does when it finds no program to run.
    pub(super) fn found_no_program(&self) -> bool {
        const NOT_RUNNABLE: i32 = 126;
        const NOT_FOUND: i32 = 127;
        matches!(self.end, End::Exit(status) if matches!(status.code(), Some(NOT_RUNNABLE | NOT_FOUND)))
    }

    /// Whether its words say that the system refused it something.
    pub(super) fn was_denied(&self) -> bool {
        const SIGNS: [&str; 3] =
            ["permission denied", "operation not permitted", "accessdeniedexception"];
        [&self.errors, &self.output].into_iter().any(|words| {
            let words = words.to_lowercase();
            SIGNS.iter().any(|sign| words.contains(sign))
        })
    }
}

/// Ctrl-C, or another signal, has ended the marking.
#[derive(Debug, thiserror::Error)]
#[error("the marking was interrupted")]
pub(super) struct Interrupted;

/// Why a program has no run to judge. None of these is held against its author.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotRun {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("cannot start {0}: it is not installed, or not on the PATH")]
    NoTool(String),
    #[error("cannot start the build: {}", quoted(.0))]
    NoBuildTool(String),
    #[error("cannot start the runtime: {}", quoted(.0))]
    NoRuntime(String),
    #[error(
        "cannot start {0} (run a script as in python3 {0}, and a compiled program as ./{0}): {1}"
    )]
    NoCommand(String, io::Error),
    #[error("cannot start {0}: {1}")]
    NotStarted(String, io::Error),
    #[error("the program could not be watched: {0}")]
    Unwatched(#[from] io::Error),
}

impl NotRun {
    pub(super) fn of_start(command: &Command, why: io::Error) -> Self {
        let folder = command.get_current_dir().unwrap_or(Path::new("."));
        let program = Path::new(command.get_program());
        let is_on_path = program.components().count() == 1;
        let name = shown(if folder.is_absolute() {
            program.strip_prefix(folder).unwrap_or(program)
        } else {
            program
        });
        let may_be_ours =
            !matches!(why.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
                && why.raw_os_error() != Some(NO_FORMAT);
        if folder.join(program).is_file() && !may_be_ours {
            Self::NoCommand(name, why)
        } else if is_on_path && why.kind() == io::ErrorKind::NotFound {
            Self::NoTool(name)
        } else {
            Self::NotStarted(name, why)
        }
    }

    pub(super) fn question(&self) -> Question {
        match self {
            Self::NoTool(tool) => Question::Tool(tool.clone()),
            Self::NoBuildTool(_) => Question::Tool("what the build needs".into()),
            Self::NoRuntime(_) => Question::Tool("its runtime".into()),
            Self::NoCommand(..) => Question::Score,
            Self::NotStarted(_, why) if why.kind() == io::ErrorKind::PermissionDenied => {
                Question::Permission
            }
            Self::Interrupted(_) | Self::NotStarted(..) | Self::Unwatched(_) => {
                Question::AnotherRun
            }
        }
    }
}

/// Whether other programs may run at the same time.
#[derive(Clone, Copy)]
pub(super) enum Company {
    Shared,
    Alone,
}

/// One start of a program.
pub(super) struct Launch<'a> {
    pub(super) command: Command,
    pub(super) input: String,
    pub(super) confined: Option<Confined<'a>>,
}

pub(super) struct Supervisor {
    is_interrupted: Arc<AtomicBool>,
    /// Whoever writes has the machine alone.
    machine: RwLock<()>,
    children: Children,
}

impl Supervisor {
    pub(super) fn new() -> io::Result<Self> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for signal in platform::stop_signals() {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        Ok(Self { is_interrupted, machine: RwLock::new(()), children: Children::new() })
    }

    pub(super) fn run(
        &self,
        launch: Launch<'_>,
        limits: Limits,
        company: Company,
    ) -> Result<Finished, NotRun> {
        let (mut end, mut pipes) = match company {
            Company::Shared => {
                let _shared = self.machine.read();
                self.watch(launch, limits)?
            }
            Company::Alone => {
                let _alone = self.machine.write();
                self.watch(launch, limits)?
            }
        };
        let ended = Instant::now();
        while pipes.output.len() <= limits.output
            && ended.elapsed() < GRACE
            && pipes.take_more(TICK)
        {}
        if pipes.output.len() > limits.output {
            end = End::Flood(limits.output);
            pipes.output.truncate(KEPT_OF_A_FLOOD);
        }
        Ok(Finished {
            end,
            output: decode::text(&pipes.output),
            errors: decode::text(&pipes.errors),
        })
    }

    fn watch(&self, launch: Launch<'_>, limits: Limits) -> Result<(End, Pipes), NotRun> {
        self.check()?;
        let Launch { mut command, input, confined } = launch;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = self.children.start(command, confined)?;
        let piped = "all three are piped";
        feed(running.child.stdin().take().expect(piped), input)?;
        let output = running.child.stdout().take().expect(piped);
        let mut pipes = Pipes::new(output, running.child.stderr().take().expect(piped))?;
        let began = Instant::now();
        let mut weighed = began;
        let mut pause = LAST_TICK;
        let end = loop {
            self.check()?;
            // The wrapper would wait for the children too, and may take one's status for its own.
            if let Some(status) = running.child.inner_mut().try_wait()? {
                break End::Exit(status);
            } else if pipes.output.len() > limits.output {
                break End::Flood(limits.output);
            } else if began.elapsed() > limits.time {
                break End::Timeout(limits.time);
            } else if weighed.elapsed() > MEMORY_TICK {
                if running.memory_in_use() > limits.memory as u64 {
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
