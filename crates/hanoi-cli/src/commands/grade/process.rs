//! Runs a program to its end or to a limit, and leaves none of it running.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Context;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::decode::Decoded;
use crate::output::shown;
use crate::platform;

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(2);
/// How long the last output is waited for, in case a child has escaped with the pipe.
const GRACE: Duration = Duration::from_secs(1);
const KEPT_OF_A_FLOOD: usize = 64 << 10;
const KEPT_OF_ERRORS: usize = 4 << 10;

/// A command, in which `{n}` stands for the size and `{file}` for the submission.
#[derive(Clone, Copy)]
pub(super) struct Template<'a>(pub(super) &'a [OsString]);

impl Template<'_> {
    pub(super) fn has_size(self) -> bool {
        self.0.iter().any(|word| has(word, "{n}"))
    }

    pub(super) fn has_file(self) -> bool {
        self.0.iter().any(|word| has(word, "{file}"))
    }

    /// Whether the submission itself is what is started.
    pub(super) fn starts_file(self) -> bool {
        has(&self.0[0], "{file}")
    }

    fn filled(self, disks: usize, file: Option<&Path>) -> Vec<OsString> {
        let fill = |word: &OsString| {
            let (Some(word), file) = (word.to_str(), file.unwrap_or(Path::new(""))) else {
                return word.clone();
            };
            let parts = word
                .split("{file}")
                .map(|part| OsString::from(part.replace("{n}", &disks.to_string())));
            Vec::from_iter(parts).join(file.as_os_str())
        };
        self.0.iter().map(fill).collect()
    }
}

fn has(word: &OsStr, placeholder: &str) -> bool {
    word.to_str().is_some_and(|word| word.contains(placeholder))
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Exit(ExitStatus),
    Timeout(Duration),
    /// It printed more than this many bytes.
    Flood(usize),
}

pub(super) struct Finished {
    pub(super) end: End,
    /// Its standard output, or the beginning of a flood.
    pub(super) output: String,
    /// The end of its standard error.
    pub(super) errors: String,
}

/// Ctrl-C, or another signal, has ended the marking.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(super) struct Interrupted;

pub(super) struct Supervisor {
    timeout: Duration,
    is_interrupted: Arc<AtomicBool>,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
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
    pub(super) fn new(timeout: Duration) -> io::Result<Self> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for &signal in platform::STOP_SIGNALS {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        Ok(Self { timeout, is_interrupted })
    }

    pub(super) fn run(
        &self,
        template: Template<'_>,
        disks: usize,
        file: Option<&Path>,
        most_output: usize,
    ) -> anyhow::Result<Finished> {
        let words = template.filled(disks, file);
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command
                .args(&words[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        platform::gather_children(&mut command);
        let spawned = command.spawn().with_context(|| cannot_start(words[0].as_ref()));
        let mut running = Running(spawned?);
        if let Some(mut input) = running.0.stdin().take()
            && !template.has_size()
        {
            // A program need not read it.
            let _ = writeln!(input, "{disks}");
        }
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(running.0.stdout().take(), Chunk::Output, sender.clone())?;
        forward(running.0.stderr().take(), Chunk::Errors, sender)?;
        let mut printed = Printed { chunks, output: Vec::new(), errors: Vec::new() };
        let mut end = self.watch(&mut running, &mut printed, most_output)?;
        drop(running);
        let stopped = Instant::now();
        while printed.output.len() <= most_output
            && stopped.elapsed() < GRACE
            && printed.take_more()
        {}
        if printed.output.len() > most_output {
            end = End::Flood(most_output);
            printed.output.truncate(KEPT_OF_A_FLOOD);
        }
        let text = |bytes: &[u8]| io::read_to_string(Decoded::new(bytes));
        Ok(Finished { end, output: text(&printed.output)?, errors: text(&printed.errors)? })
    }

    fn watch(
        &self,
        running: &mut Running,
        printed: &mut Printed,
        most_output: usize,
    ) -> anyhow::Result<End> {
        let began = Instant::now();
        loop {
            if self.is_interrupted.load(Ordering::SeqCst) {
                return Err(Interrupted.into());
            } else if let Some(status) = running.0.try_wait()? {
                return Ok(End::Exit(status));
            } else if printed.output.len() > most_output {
                return Ok(End::Flood(most_output));
            } else if began.elapsed() > self.timeout {
                return Ok(End::Timeout(self.timeout));
            } else if !printed.take_more() {
                std::thread::sleep(TICK);
            }
        }
    }
}

fn cannot_start(program: &Path) -> String {
    let name = shown(program);
    if program.is_file() {
        let path = shown(&Path::new(".").join(program.strip_prefix(".").unwrap_or(program)));
        format!(
            "cannot start {name} (run a script as in python3 {name}, and a compiled program as {path})"
        )
    } else {
        format!("cannot start {name}")
    }
}

/// What a program has printed so far.
struct Printed {
    chunks: Receiver<Chunk>,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Printed {
    /// Waits a moment for more, and returns whether either pipe is still open.
    fn take_more(&mut self) -> bool {
        match self.chunks.recv_timeout(TICK) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(KEPT_OF_ERRORS));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("both outputs are piped");
    let mut buffer = vec![0; 64 << 10];
    std::thread::Builder::new().spawn(move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
