//! What the teacher says about how a program is started: its command, its input and its environment.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use hanoi_class::Decision;
use hanoi_class::programs::RunBy;

use crate::platform;

/// What systems, version managers and runtimes need to start a program. `*` ends a beginning.
const NEEDED: &str = "PATH HOME USER LOGNAME LANG LANGUAGE LC_* TZ TMPDIR LD_LIBRARY_PATH DYLD_* \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES* \
    PYTHONHOME PYTHONPATH PYTHONUTF8 PYTHONIOENCODING VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION \
    JAVA_HOME CLASSPATH NODE_PATH GOROOT GOPATH GOCACHE DOTNET_ROOT RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME \
    ASDF_DIR ASDF_DATA_DIR RBENV_ROOT GEM_HOME GEM_PATH SDKROOT DEVELOPER_DIR INCLUDE LIB";

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Program")]
pub(super) struct ProgramOptions {
    /// How to run the program, if its language does not say; {file} stands for a student's file
    #[arg(last = true, value_name = "COMMAND", help_heading = "Arguments")]
    pub(super) command: Vec<OsString>,

    /// What the program reads, with an n in curly braces for the size and \n for a line end
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,

    /// Run this in a shell once, before the program
    #[arg(long, value_name = "COMMAND")]
    pub(super) build: Option<String>,

    /// Pass on this variable of your environment too; may be repeated
    #[arg(long, value_name = "NAME", value_parser = variable)]
    env: Vec<String>,
}

fn variable(name: &str) -> anyhow::Result<String> {
    if name.is_empty() || name.contains('=') {
        anyhow::bail!(
            "give only the name of a variable that is set, as in: SEED=1 hanoi grade --env SEED"
        );
    }
    Ok(name.into())
}

impl ProgramOptions {
    /// With a student's own command, if the teacher has given one.
    pub(super) fn decided(&self, decision: &Decision) -> Self {
        let Some(words) = &decision.command else { return self.clone() };
        Self { command: words.iter().map(OsString::from).collect(), build: None, ..self.clone() }
    }

    pub(super) fn run_by(&self) -> RunBy {
        if self.command.is_empty() { RunBy::Language } else { RunBy::Command }
    }

    /// The words of the command and of the build.
    pub(super) fn words(&self) -> Vec<String> {
        let command = self.command.iter().map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<String> = command.chain(self.build.clone()).collect();
        // A word may be a script for a shell.
        words.extend(words.clone().iter().filter_map(|script| shlex::split(script)).flatten());
        words
    }

    pub(super) fn has_size_as_argument(&self) -> bool {
        self.command.iter().any(|word| has(word, "{n}"))
    }

    pub(super) fn runs_file(&self) -> bool {
        self.command.iter().any(|word| has(word, "{file}"))
    }

    pub(super) fn needs_file(&self) -> bool {
        self.runs_file() || self.build.as_ref().is_some_and(|build| build.contains("{file}"))
    }

    pub(super) fn input(&self, disks: usize) -> String {
        let usual = if self.has_size_as_argument() { "" } else { r"{n}\n" };
        let input = self.input.as_deref().unwrap_or(usual).replace(r"\n", "\n");
        let end = if input.is_empty() || input.ends_with('\n') { "" } else { "\n" };
        input.replace("{n}", &disks.to_string()) + end
    }

    pub(super) fn run(&self, folder: &Path, file: Option<&str>, disks: usize) -> Command {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => {
                word.replace("{n}", &disks.to_string()).replace("{file}", &path(file)).into()
            }
            None => word.clone(),
        };
        let mut program = PathBuf::from(fill(&self.command[0]));
        // Whether a relative program is looked for in the new folder differs by platform.
        if program.components().count() > 1 && folder != Path::new(".") {
            program = folder.join(program);
        }
        let mut command = Command::new(program);
        command.args(self.command[1..].iter().map(fill));
        command
    }

    /// The file's name reaches the shell in a variable, so that nothing in it is taken for a command.
    pub(super) fn build(&self, file: Option<&str>) -> Option<Command> {
        let script =
            self.build.as_ref()?.replace("\"{file}\"", "{file}").replace("'{file}'", "{file}");
        let mut command = platform::shell(&script.replace("{file}", platform::FILE_VARIABLE));
        command.env("HANOI_FILE", path(file));
        Some(command)
    }

    /// Puts a command in its folder, with only the variables that it needs or has been given.
    pub(super) fn placed(&self, mut command: Command, folder: &Path) -> Command {
        let is_passed = |name: &str| {
            let upper = name.to_uppercase();
            self.env.iter().any(|own| own == name)
                || NEEDED.split(' ').any(|known| {
                    known.strip_suffix('*').map_or(upper == known, |start| upper.starts_with(start))
                })
        };
        let own: Vec<(OsString, OsString)> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.into(), value?.into())))
            .collect();
        // Without a locale, Java prints every arrow as a question mark.
        command.current_dir(folder).env_clear().env("LANG", "C.UTF-8").env("NO_COLOR", "1");
        command.envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_passed)));
        command.envs(own);
        command
    }
}

/// A bare name would be looked for on the PATH, or taken for an option.
fn path(file: Option<&str>) -> String {
    file.map(|file| Path::new(".").join(file).to_string_lossy().into()).unwrap_or_default()
}

fn has(word: &OsStr, placeholder: &str) -> bool {
    word.to_str().is_some_and(|word| word.contains(placeholder))
}
