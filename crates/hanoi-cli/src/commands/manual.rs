//! `hanoi completions` and `hanoi manual`, both made from the commands' own definitions.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use crate::output::Output;

/// Print a script that makes Tab complete hanoi's options in a shell
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi completions bash > ~/.local/share/bash-completion/completions/hanoi
  hanoi completions fish > ~/.config/fish/completions/hanoi.fish")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        // The generator panics if a write fails, which one to memory cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hanoi", &mut script);
        Ok(out.write_all(mended(self.shell, &String::from_utf8(script)?).as_bytes())?)
    }
}

/// The generator does not know that the first word is either a command or a number of disks.
fn mended(shell: Shell, script: &str) -> String {
    match shell {
        Shell::Fish => script.replacen(
            "if set -q argv[1]",
            r"if set -q argv[1]; and not string match -qr '^\d+$' -- $argv[1]",
            1,
        ),
        Shell::Zsh => {
            let disks = script.split_inclusive('\n').find(|line| line.starts_with("'::bare_disks"));
            let after_disks = "case $line[1] in\n(<->) words[1]=hanoi; _hanoi && ret=0 ;;";
            script
                .replacen(disks.unwrap_or_default(), "", 1)
                .replacen("case $line[2] in", after_disks, 1)
                .replace("$line[2]", "$line[1]")
        }
        _ => script.into(),
    }
}

/// Print the manual page, in roff
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi manual > ~/.local/share/man/man1/hanoi.1
  hanoi manual | man -l -")]
pub(super) struct Manual {}

impl Manual {
    /// One page for all commands, where the crate would refer to a page for each.
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let mut hanoi = Cli::command().disable_help_subcommand(true);
        hanoi.build();
        let page = Man::new(hanoi.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        write_examples(&hanoi, ".SH", out)?;
        for command in hanoi.get_subcommands() {
            let page = Man::new(command.clone());
            let mut text = Vec::new();
            page.render_synopsis_section(&mut text)?;
            page.render_description_section(&mut text)?;
            page.render_options_section(&mut text)?;
            writeln!(out, ".SH \"HANOI {}\"", command.get_name().to_uppercase())?;
            out.write_all(String::from_utf8(text)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
            write_examples(command, ".SS", out)?;
        }
        Ok(())
    }
}

fn write_examples(command: &clap::Command, heading: &str, out: &mut Output) -> std::io::Result<()> {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(out, "{heading} EXAMPLES\n.nf")?;
    for example in examples.lines().skip(1) {
        writeln!(out, "{}", example.trim().replace('-', "\\-").replace('\'', "\\(aq"))?;
    }
    writeln!(out, ".fi")
}
