//! Runs a command, and reads off its time, its memory or its output.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

#[derive(Clone, Debug)]
pub(super) struct Job {
    words: Vec<OsString>,
    feeder: Option<Box<Job>>,
    is_piped: bool,
}

/// The median seconds of each job. They take turns, so that a busy spell slows them alike.
pub(super) fn race<const N: usize>(jobs: [&Job; N], rounds: usize) -> anyhow::Result<[f64; N]> {
    let mut times = jobs.map(|_| Vec::new());
    for _ in 0..rounds {
        for (job, times) in jobs.iter().zip(&mut times) {
            let began = Instant::now();
            job.run(Stdio::null(), |_| Ok(()))?;
            times.push(began.elapsed());
        }
    }
    Ok(times.map(|mut times| times.select_nth_unstable(rounds / 2).1.as_secs_f64()))
}

impl Job {
    pub(super) fn new(program: impl Into<OsString>, arguments: &str) -> anyhow::Result<Self> {
        let arguments = shlex::split(arguments).context("a quote is open")?;
        let words = [program.into()].into_iter().chain(arguments.into_iter().map(Into::into));
        Ok(Self { words: words.collect(), feeder: None, is_piped: false })
    }

    pub(super) fn with_file(mut self, path: &Path) -> Self {
        self.words.push(path.into());
        self
    }

    /// `FEEDER | JOB`.
    pub(super) fn fed_by(self, feeder: Self) -> Self {
        Self { feeder: Some(Box::new(feeder)), ..self }
    }

    /// `JOB | cat`.
    pub(super) fn piped(&self) -> Self {
        Self { is_piped: true, ..self.clone() }
    }

    pub(super) fn printed(&self) -> anyhow::Result<String> {
        self.run(Stdio::piped(), |child| io::read_to_string(output(child)?))
    }

    pub(super) fn bytes_printed(&self) -> anyhow::Result<u64> {
        self.run(Stdio::piped(), |child| io::copy(&mut output(child)?, &mut io::sink()))
    }

    pub(super) fn print_to(&self, path: &Path) -> anyhow::Result<()> {
        self.run(File::create(path)?.into(), |_| Ok(()))
    }

    /// The kernel's high-water mark of resident memory, as last seen before the job ended.
    pub(super) fn peak_mebibytes(&self) -> anyhow::Result<Option<f64>> {
        let mark = |pid: u32| {
            let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
        };
        self.run(Stdio::null(), |child| {
            let marks = std::iter::from_fn(|| {
                std::thread::sleep(Duration::from_millis(2));
                mark(child.id())
            });
            Ok(marks.last().map(|kibibytes| kibibytes / 1024.0))
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("LC_ALL", "C").stderr(Stdio::null());
        command
    }

    fn run<T>(&self, to: Stdio, watch: impl Fn(&mut Child) -> io::Result<T>) -> anyhow::Result<T> {
        let mut command = self.command();
        let mut others = Vec::new();
        if let Some(feeder) = &self.feeder {
            let mut feeder = feeder.command().stdout(Stdio::piped()).spawn()?;
            command.stdin(output(&mut feeder)?);
            others.push(feeder);
        }
        let mut child;
        if self.is_piped {
            child = command.stdout(Stdio::piped()).spawn()?;
            others.push(Command::new("cat").stdin(output(&mut child)?).stdout(to).spawn()?);
        } else {
            child = command.stdout(to).spawn()?;
        }
        drop(command);
        let seen = watch(&mut child)?;
        for mut process in others.into_iter().chain([child]) {
            ensure!(process.wait()?.success(), "{:?} failed", self.words);
        }
        Ok(seen)
    }
}

fn output(child: &mut Child) -> io::Result<std::process::ChildStdout> {
    child.stdout.take().ok_or_else(|| io::Error::other("no pipe"))
}
