//! A home of its own for each test, and ways to run the binary in it.

#[cfg(unix)]
mod terminal;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
#[cfg(unix)]
pub(crate) use terminal::Terminal;

/// Only a failing test waits this long.
pub(crate) const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);

pub(crate) const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// Both `HOME` and the working folder.
pub(crate) struct Home(tempfile::TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A path in the folder where games and history are kept.
    pub(crate) fn state(&self, name: &str) -> PathBuf {
        let apple = cfg!(target_os = "macos");
        self.path(if apple { "Library/Application Support/hanoi" } else { ".local/state/hanoi" })
            .join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<std::path::Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub(crate) fn is_empty(&self) -> bool {
        fs::read_dir(&self.0).unwrap().next().is_none()
    }

    fn environment(&self) -> [(&'static str, String); 5] {
        let binaries = std::path::Path::new(HANOI).parent().unwrap().display();
        [
            ("HOME", self.0.path().display().to_string()),
            ("USERPROFILE", self.0.path().display().to_string()),
            ("SYSTEMROOT", std::env::var("SYSTEMROOT").unwrap_or_default()),
            ("PATH", format!("{binaries}:/usr/bin:/bin")),
            ("TERM", "xterm-256color".into()),
        ]
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment()).current_dir(&self.0).timeout(3 * PATIENCE);
        command
    }

    pub(crate) fn hanoi(&self, arguments: &str) -> Command {
        let mut command = self.command(HANOI);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub(crate) fn shell(&self, script: &str) -> Command {
        let mut command = self.command("/bin/sh");
        command.args(["-c", script]);
        command
    }

    /// The output of a run that succeeds with no message.
    pub(crate) fn output(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.hanoi(arguments).write_stdin(input.as_ref()).assert().success().stderr("");
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    pub(crate) fn stats(&self) -> Value {
        serde_json::from_str(&self.output("stats --json", "")).unwrap()
    }
}

pub(crate) fn json_lines(output: &[u8]) -> Vec<Value> {
    str::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The same text as editors and shells save it.
pub(crate) fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.replace('\n', "\r\n").into(),
        text.trim_end_matches('\n').into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
