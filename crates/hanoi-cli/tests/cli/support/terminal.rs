//! A real pseudo-terminal, and the screen that it would show.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};
use rustix::process::{Pid, Signal};

use super::{Home, PATIENCE};

const GLANCE: Duration = Duration::from_millis(5);

struct Process(Box<dyn Child + Send + Sync>);

impl Process {
    fn end(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(began.elapsed() < PATIENCE, "it is still running");
            std::thread::sleep(GLANCE);
        }
    }

    fn signal(&self, signal: Signal) -> rustix::io::Result<()> {
        let pid = Pid::from_raw(self.0.process_id().unwrap() as i32).unwrap();
        rustix::process::kill_process(pid, signal)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) && self.signal(Signal::KILL).is_ok() {
            let _ = self.0.wait();
        }
    }
}

pub(crate) struct Terminal {
    process: Process,
    master: Box<dyn MasterPty + Send>,
    modes_before: String,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte that has come.
    pub(crate) raw: Vec<u8>,
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", modes.input_flags, modes.output_flags, modes.local_flags)
}

impl Home {
    /// Runs a shell's command line, whose last command takes the shell's place.
    fn spawn(&self, line: &str) -> (Process, Box<dyn MasterPty + Send>, String) {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = modes(&*pair.master);
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", &line.replacen("hanoi", "exec hanoi", 1)]);
        command.env_clear();
        self.environment().iter().for_each(|(name, value)| command.env(name, value));
        command.cwd(self.path(""));
        (Process(pair.slave.spawn_command(command).unwrap()), pair.master, modes)
    }

    /// Runs a command line at 80x24, until it shows `ready`.
    pub(crate) fn terminal(&self, line: &str, ready: &str) -> Terminal {
        let (process, master, modes_before) = self.spawn(line);
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let (keys, parser) = (master.take_writer().unwrap(), vt100::Parser::default());
        let mut terminal =
            Terminal { process, master, modes_before, keys, output, parser, raw: Vec::new() };
        terminal.see(ready);
        terminal
    }

    /// Closes the terminal once `ready` has come, and waits for the end.
    pub(crate) fn hang_up(&self, line: &str, ready: &str) -> ExitStatus {
        let (mut process, master, _) = self.spawn(line);
        let (mut reader, mut seen) = (master.try_clone_reader().unwrap(), String::new());
        while !seen.contains(ready) {
            let mut byte = [0];
            reader.read_exact(&mut byte).unwrap();
            seen.push(byte[0].into());
        }
        drop((reader, master));
        process.end()
    }
}

impl Terminal {
    pub(crate) fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keys.write_all(keys.as_ref()).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn until(
        &mut self,
        what: &str,
        holds: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            assert!(self.receive(deadline), "never saw {what:?} in:\n{}", self.screen().contents());
        }
        self
    }

    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until the cursor stands just after `text`, which begins its line.
    pub(crate) fn at(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| {
            let (row, column) = screen.cursor_position();
            let before = screen.contents_between(row, 0, row, column);
            before.trim_end() == text.trim_end() && usize::from(column) == text.len()
        })
    }

    /// Rows and columns.
    pub(crate) fn size(&self) -> (u16, u16) {
        let size = self.master.get_size().unwrap();
        (size.rows, size.cols)
    }

    pub(crate) fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        if let (Ok(rows), Ok(cols)) = (rows.try_into(), cols.try_into()) {
            self.parser.screen_mut().set_size(rows, cols);
        }
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        self.process.signal(signal).unwrap();
        self
    }

    /// Waits for the end, and for all that was written before it.
    pub(crate) fn end(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.receive(deadline) {}
        self.process.end()
    }

    /// The same, for a program that has to leave the terminal as it found it.
    pub(crate) fn end_restored(&mut self) -> ExitStatus {
        let status = self.end();
        assert_eq!(modes(&*self.master), self.modes_before);
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        status
    }

    fn receive(&mut self, deadline: Instant) -> bool {
        let patience = deadline.saturating_duration_since(Instant::now());
        if patience.is_zero() {
            return false;
        }
        let Ok(bytes) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        true
    }
}
