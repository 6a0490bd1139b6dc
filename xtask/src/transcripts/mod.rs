//! Replays transcripts against the binary, comparing bytes and normalising nothing.

mod diff;
mod script;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use script::Script;
use wait_timeout::ChildExt;

/// A program that prints without end is stopped here, before it fills the memory.
const MOST_OUTPUT: u64 = 16 << 20;

pub(crate) struct Harness {
    binary: PathBuf,
    folder: PathBuf,
    patience: Duration,
}

impl Harness {
    pub(crate) fn new(binary: PathBuf, folder: PathBuf) -> Self {
        Self { binary, folder, patience: Duration::from_secs(10) }
    }

    /// Whether all the transcripts whose path contains `filter` match.
    pub(crate) fn check(&self, filter: &str, out: &mut impl Write) -> anyhow::Result<bool> {
        let paths = self.find(filter)?;
        let mut failed = 0;
        for path in &paths {
            match self.compare(path) {
                Ok(()) => writeln!(out, "ok      {}", self.name(path))?,
                Err(why) => {
                    failed += 1;
                    writeln!(out, "FAILED  {}: {why:#}", self.name(path))?;
                }
            }
        }
        writeln!(out, "transcripts: {} passed, {failed} failed", paths.len() - failed)?;
        Ok(failed == 0)
    }

    pub(crate) fn refresh(&self, filter: &str, out: &mut impl Write) -> anyhow::Result<()> {
        // Resolved, so that no link leads into the specification.
        let spec = fs::canonicalize(&self.folder)?.join("spec");
        for path in self.find(filter)? {
            if fs::canonicalize(&path)?.starts_with(&spec) {
                writeln!(out, "kept       {}", self.name(&path))?;
                continue;
            }
            let file = fs::read(&path)?;
            let script = Script::parse(&file)?;
            let (screen, trouble) = self.replay(&script)?;
            if let Some(trouble) = trouble {
                bail!("{}: {trouble}", self.name(&path));
            }
            if screen != script.screen {
                fs::write(&path, [script.command, &screen].concat())?;
                writeln!(out, "rewritten  {}", self.name(&path))?;
            }
        }
        Ok(())
    }

    fn find(&self, filter: &str) -> anyhow::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in walkdir::WalkDir::new(&self.folder).follow_links(true).sort_by_file_name() {
            let path = entry?.into_path();
            let is_text = path.is_file() && path.extension().is_some_and(|kind| kind == "txt");
            if is_text && self.name(&path).contains(filter) {
                paths.push(path);
            }
        }
        ensure!(!paths.is_empty(), "no transcript in {} matches {filter:?}", self.folder.display());
        Ok(paths)
    }

    fn name(&self, path: &Path) -> String {
        path.strip_prefix(self.folder.parent().unwrap_or(path))
            .unwrap_or(path)
            .display()
            .to_string()
    }

    fn compare(&self, path: &Path) -> anyhow::Result<()> {
        let file = fs::read(path)?;
        let script = Script::parse(&file)?;
        let (screen, trouble) = self.replay(&script)?;
        let actual = [script.command, &screen].concat();
        let difference = (actual != file).then(|| {
            let line = diff::first_line(&file, &actual);
            let diff = diff::unified(&file, &actual);
            format!("line {line} differs\n{diff}")
        });
        let faults: Vec<_> = trouble.into_iter().chain(difference).collect();
        ensure!(faults.is_empty(), faults.join("; "));
        Ok(())
    }

    /// Runs the binary in an empty home, and returns its output and what else went wrong.
    fn replay(&self, script: &Script<'_>) -> anyhow::Result<(Vec<u8>, Option<String>)> {
        let scratch = tempfile::tempdir()?;
        let [home, input, errors] =
            ["home", "input", "errors"].map(|name| scratch.path().join(name));
        fs::create_dir(&home)?;
        fs::write(&input, &script.input)?;
        let mut command = Command::new(&self.binary);
        command.args(&script.arguments).current_dir(&home).env_clear().env("HOME", &home);
        // Windows has another name for the home, and starts few programs without its own folder.
        command
            .env("USERPROFILE", &home)
            .envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        command.stdin(File::open(&input)?).stdout(Stdio::piped()).stderr(File::create(&errors)?);
        let mut child = command.spawn().context("cannot start the binary")?;

        let mut stdout = child.stdout.take().context("no pipe")?.take(MOST_OUTPUT);
        let reader = std::thread::spawn(move || {
            let mut screen = Vec::new();
            stdout.read_to_end(&mut screen).map(|_| screen)
        });
        let Some(status) = child.wait_timeout(self.patience)? else {
            child.kill()?;
            child.wait()?;
            bail!("it hung: still running after {:?}", self.patience);
        };
        let screen = reader.join().ok().context("cannot read the output")??;
        let errors = fs::read(&errors)?;
        let trouble = (!status.success() || !errors.is_empty())
            .then(|| format!("{status}, standard error \"{}\"", errors.escape_ascii()));
        Ok((screen, trouble))
    }
}
