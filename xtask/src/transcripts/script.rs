//! Reads the arguments and the typed lines off a screen.

use anyhow::Context;

const PROMPTS: [&str; 3] = ["choice> ", "move (from and to, like AC)> ", "disks (1 to 8)> "];

pub(super) struct Script<'a> {
    /// The `$ hanoi ...` line, if there is one.
    pub(super) command: &'a [u8],
    pub(super) arguments: Vec<String>,
    pub(super) input: Vec<u8>,
    pub(super) screen: &'a [u8],
}

impl<'a> Script<'a> {
    pub(super) fn parse(file: &'a [u8]) -> anyhow::Result<Self> {
        let lines = |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n');
        let command = lines(file).next().filter(|line| line.starts_with(b"$ ")).unwrap_or_default();
        let screen = &file[command.len()..];
        let arguments = match shlex::split(str::from_utf8(command)?).as_deref() {
            Some([]) => Some(Vec::new()),
            Some([_, program, arguments @ ..]) if program == "hanoi" => Some(arguments.to_vec()),
            _ => None,
        };
        let arguments = arguments.context("its first line is not `$ hanoi ARGS`")?;

        let typed = |line: &'a [u8]| PROMPTS.iter().find_map(|p| line.strip_prefix(p.as_bytes()));
        let mut input: Vec<_> = lines(screen).filter_map(typed).collect();
        // An empty line never says goodbye, so there the input ended instead.
        if screen.ends_with(b"> \nBye.\n") && input.last() == Some(&&b"\n"[..]) {
            input.pop();
        }
        Ok(Self { command, arguments, input: input.concat(), screen })
    }
}
