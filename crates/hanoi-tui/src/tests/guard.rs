//! The ways out that the binary cannot be made to take. The test runs itself in a terminal.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize};

use crate::screen::Screen;

const WAY_OUT: &str = "HANOI_TEST_WAY_OUT";

fn leave(way: &str) -> std::io::Result<()> {
    let mut screen = Screen::open()?;
    screen.draw(|_| {})?;
    match way {
        "panic" => panic!("on purpose"),
        "panic-elsewhere" => drop(std::thread::spawn(|| panic!("on purpose")).join()),
        _ => return Err(std::io::Error::other("on purpose")),
    }
    screen.draw(|_| {})
}

#[test]
fn the_terminal_is_restored_after_an_error_or_a_panic() {
    if let Ok(way) = std::env::var(WAY_OUT) {
        return leave(&way).unwrap();
    }
    for way in ["error", "panic", "panic-elsewhere"] {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = || format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let before = modes();
        let mut bytes = Vec::new();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["the_terminal_is_restored", "--nocapture"]);
        command.env(WAY_OUT, way);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        pair.master.try_clone_reader().unwrap().read_to_end(&mut bytes).unwrap();
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::default();
        parser.process(&bytes);
        let screen = parser.screen();
        assert!(String::from_utf8_lossy(&bytes).contains("\x1b[?1049h"), "it never began");
        assert!(screen.contents().contains("on purpose"), "{way}: {}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{way}");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(), before);
    }
}
