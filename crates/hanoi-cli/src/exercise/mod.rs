//! `--exercise FILE`: TOML whose keys are the long options. They are put into the command line, so
//! that they are checked as it is.

mod decisions;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
pub(crate) use decisions::Decisions;
use hanoi_class::nearest;
use hanoi_engine::text::{escaped, quoted};
use toml::{Table, Value};

use crate::commands::names_a_program;
use crate::decode;
use crate::output::shown;

/// These name files, which are found from the exercise file's folder.
const PATHS: [&str; 6] = ["allow", "each", "feedback", "gradebook", "puzzles", "with"];

/// The first of each pair is left out without the second, so that a student can check one program
/// with the course's file.
const NEEDS: [(&str, &str); 10] = [
    ("allow", "each"),
    ("csv", "each"),
    ("feedback", "each"),
    ("gradebook", "each"),
    ("jobs", "each"),
    ("main", "each"),
    ("unconfined", "each"),
    ("column", "gradebook"),
    ("points", "gradebook"),
    ("excel", "csv"),
];

/// The command line with the exercise's options in it, and the teacher's decisions.
pub(crate) fn apply(
    cli: fn() -> Command,
    arguments: Vec<OsString>,
) -> anyhow::Result<(Vec<OsString>, Decisions)> {
    // Every other command starts without parsing its line twice.
    if !arguments.iter().any(|word| word.to_string_lossy().starts_with("--exercise")) {
        return Ok((arguments, Decisions::new()));
    }
    let cli = &cli();
    let matches = cli.clone().ignore_errors(true).try_get_matches_from(&arguments);
    if let Ok(matches) = &matches
        && let Some((name, given)) = matches.subcommand()
        && let Ok(Some(path)) = given.try_get_one::<PathBuf>("exercise")
    {
        let command = cli.find_subcommand(name).expect("it was just matched");
        let line = CommandLine { cli, command, given, arguments: &arguments };
        return line.with_file(path).with_context(|| format!("in {}", shown(path)));
    }
    Ok((arguments, Decisions::new()))
}

/// What was typed.
struct CommandLine<'a> {
    cli: &'a Command,
    /// `grade` or `verify`.
    command: &'a Command,
    given: &'a ArgMatches,
    arguments: &'a [OsString],
}

/// One key of the file, as words of a command line.
struct Setting {
    key: String,
    words: Vec<OsString>,
}

impl CommandLine<'_> {
    fn with_file(&self, path: &Path) -> anyhow::Result<(Vec<OsString>, Decisions)> {
        let text = std::io::read_to_string(decode::Decoded::new(std::fs::File::open(path)?))?;
        let mut table: Table = text.parse().map_err(|why| syntax_error(&why, &text))?;
        let decisions = decisions::read(table.remove("student"))?;
        let mut settings = Vec::new();
        for (key, value) in &table {
            let setting = self.setting(key, value, path.parent().unwrap_or(Path::new("")))?;
            if !setting.words.is_empty() && !self.overrules(&setting)? {
                settings.push(setting);
            }
        }
        for (key, needed) in NEEDS {
            if !self.has(needed) && !settings.iter().any(|setting| setting.key == needed) {
                settings.retain(|setting| setting.key != key);
            }
        }
        Ok((self.with(&settings), decisions))
    }

    fn argument(&self, key: &str) -> Option<&Arg> {
        self.command.get_arguments().find(|argument| key_of(argument) == Some(key))
    }

    fn has(&self, key: &str) -> bool {
        self.argument(key).is_some_and(|argument| {
            self.given.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        })
    }

    fn setting(&self, key: &str, value: &Value, folder: &Path) -> anyhow::Result<Setting> {
        let Some(argument) = self.argument(key) else {
            let nearest =
                nearest(key, self.command.get_arguments().filter_map(key_of).chain(["student"]));
            let name = self.command.get_name();
            let nearest = nearest.unwrap_or_default();
            bail!("{name} has no option {}; the nearest is {nearest}", quoted(key));
        };
        let option = |value: &str| {
            let mut word = OsString::from(format!("--{key}="));
            word.push(if PATHS.contains(&key) { folder.join(value) } else { value.into() });
            word
        };
        let words = match (argument.get_action(), value) {
            (ArgAction::SetTrue, Value::Boolean(true)) => vec![format!("--{key}").into()],
            (ArgAction::SetTrue, Value::Boolean(false)) => Vec::new(),
            (ArgAction::SetTrue, _) => bail!("{key} is true or false"),
            _ if key == "command" => command(value)?.into_iter().map(OsString::from).collect(),
            (ArgAction::Append, _) => texts(key, value)?.iter().map(|text| option(text)).collect(),
            _ => vec![option(&texts(key, value)?.join(","))],
        };
        Ok(Setting { key: key.into(), words })
    }

    /// Whether the command line gives this option too, or one that excludes it. It is an error if the
    /// setting's value is not one that the option takes.
    fn overrules(&self, setting: &Setting) -> anyhow::Result<bool> {
        let mistake = |arguments| self.cli.clone().try_get_matches_from(arguments).err();
        let alone = CommandLine { arguments: &self.arguments[..2], ..*self };
        if let Some(why) = mistake(alone.with(std::slice::from_ref(setting)))
            && matches!(why.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue)
        {
            let message = why.to_string();
            let lines = message.lines().take_while(|line| !line.is_empty()).map(str::trim);
            bail!(escaped(lines.collect::<Vec<_>>().join(" ").trim_start_matches("error: ")));
        }
        if setting.key == "each" && names_a_program(self.given) {
            return Ok(true);
        }
        let together = mistake(self.with(std::slice::from_ref(setting)));
        Ok(self.has(&setting.key)
            || together.is_some_and(|why| why.kind() == ErrorKind::ArgumentConflict))
    }

    /// Options go after what was typed, but before any `--`.
    fn with(&self, settings: &[Setting]) -> Vec<OsString> {
        let end = self.arguments.iter().position(|word| word == "--");
        let (options, command) = self.arguments.split_at(end.unwrap_or(self.arguments.len()));
        let mut options = options.to_vec();
        let mut command = command.to_vec();
        for Setting { key, words } in settings {
            if key == "command" {
                command = [&["--".into()], &words[..]].concat();
            } else {
                options.extend_from_slice(words);
            }
        }
        [options, command].concat()
    }
}

fn key_of(argument: &Arg) -> Option<&str> {
    match argument.get_long() {
        Some("exercise") => None,
        None if argument.is_last_set() => Some("command"),
        long => long,
    }
}

/// The words of a command, which is a line as a shell takes it or a list.
fn command(value: &Value) -> anyhow::Result<Vec<String>> {
    match value {
        Value::String(line) => shlex::split(line).context("command has a quote that is not closed"),
        _ => texts("command", value),
    }
}

/// A string, a number or a list of those, as text.
fn texts(key: &str, value: &Value) -> anyhow::Result<Vec<String>> {
    let text = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        _ => Err(anyhow!("{key} takes text or a number")),
    };
    match value {
        Value::Array(values) => values.iter().map(text).collect(),
        _ => Ok(vec![text(value)?]),
    }
}

fn syntax_error(why: &toml::de::Error, text: &str) -> anyhow::Error {
    let before = &text[..text.floor_char_boundary(why.span().map_or(0, |span| span.start))];
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default();
    anyhow!("line {}, \"{}\": {}", index + 1, quoted(line), escaped(why.message()))
}
