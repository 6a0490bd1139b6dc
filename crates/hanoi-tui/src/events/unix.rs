//! Keys and the mouse, from a Unix terminal. Crossterm's own readers wait for ever on half an
//! escape sequence, or stall on keys that are typed ahead.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use filedescriptor::{POLLIN, poll, pollfd};

pub(crate) const MARKS_PASTES: bool = true;

const ESCAPE: u8 = 0x1b;
const PASTE: &[u8] = b"\x1b[200~";
/// After this long, the rest of a sequence is not coming.
const SEQUENCE_GAP: Duration = Duration::from_millis(50);
const PASTE_GAP: Duration = Duration::from_secs(1);

pub(crate) struct Events {
    terminal: File,
    resizes: UnixStream,
    parser: Parser,
    last_read: Instant,
}

impl Events {
    pub(crate) fn open() -> io::Result<Self> {
        let terminal = if io::stdin().is_terminal() {
            io::stdin().as_fd().try_clone_to_owned()?.into()
        } else {
            File::open("/dev/tty")?
        };
        let (resizes, sender) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGWINCH, sender)?;
        Ok(Self { terminal, resizes, parser: Parser::default(), last_read: Instant::now() })
    }

    /// It may give up early, as it does when the window is resized.
    pub(crate) fn next(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        if self.parser.events.is_empty() {
            self.read(patience)?;
        }
        Ok(self.parser.events.pop_front())
    }

    fn read(&mut self, patience: Duration) -> io::Result<()> {
        let gap = if self.parser.begun.starts_with(PASTE) { PASTE_GAP } else { SEQUENCE_GAP };
        let patience = if self.parser.begun.is_empty() { patience } else { patience.min(gap) };
        let mut sources = [self.terminal.as_raw_fd(), self.resizes.as_raw_fd()].map(|fd| pollfd {
            fd,
            events: POLLIN,
            revents: 0,
        });
        match poll(&mut sources, Some(patience)) {
            Err(filedescriptor::Error::Poll(why) | filedescriptor::Error::Io(why))
                if why.kind() == io::ErrorKind::Interrupted =>
            {
                return Ok(());
            }
            polled => polled.map_err(io::Error::other)?,
        };
        let mut chunk = [0; 4096];
        if sources[1].revents != 0 {
            self.resizes.read(&mut chunk).map(drop)?;
        }
        if sources[0].revents != 0 {
            match self.terminal.read(&mut chunk)? {
                0 => return Err(io::Error::other("the terminal has hung up")),
                length => self.parser.take(&chunk[..length], length == chunk.len()),
            }
            self.last_read = Instant::now();
        } else if self.last_read.elapsed() >= gap {
            self.parser.give_up();
        }
        Ok(())
    }
}

#[derive(Default)]
struct Parser {
    /// The bytes of an event that is not complete.
    begun: Vec<u8>,
    events: VecDeque<Event>,
}

impl Parser {
    fn take(&mut self, bytes: &[u8], more_follow: bool) {
        for &byte in bytes {
            let is_cut_character =
                self.begun.last().is_some_and(|last| !last.is_ascii()) && byte.is_ascii();
            if (byte == ESCAPE || is_cut_character) && !self.begun.starts_with(PASTE) {
                self.give_up();
            }
            self.begun.push(byte);
            if self.begun != [ESCAPE] {
                self.parse();
            }
        }
        if self.begun == [ESCAPE] && !more_follow {
            self.parse();
        }
    }

    fn parse(&mut self) {
        let Some(parsed) = terminput::Event::parse_from(&self.begun).transpose() else { return };
        self.events
            .extend(parsed.ok().and_then(|event| terminput_crossterm::to_crossterm(event).ok()));
        self.begun.clear();
    }

    /// Takes what was begun for all that there is: an Esc, or nothing.
    fn give_up(&mut self) {
        self.parse();
        self.begun.clear();
    }
}

#[test]
fn a_broken_sequence_costs_no_other_key() {
    use crossterm::event::KeyCode;

    let keys = |bytes: &[u8]| {
        let mut parser = Parser::default();
        parser.take(bytes, false);
        parser.events.iter().filter_map(Event::as_key_event).map(|key| key.code).collect::<Vec<_>>()
    };
    for broken in [&b"\x1b[E"[..], b"\xe9", b"\xf0\x9f", b"\x1b[200~q\x1b[D\x1b[201~"] {
        assert_eq!(keys(&[broken, b"u"].concat()), [KeyCode::Char('u')], "{broken:?}");
    }
    assert_eq!(keys(b"\x1b[\x1b[D\x1b\x1b"), [KeyCode::Left, KeyCode::Esc, KeyCode::Esc]);
}
