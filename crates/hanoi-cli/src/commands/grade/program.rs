//! One program, in its place, with the commands that build and run it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use hanoi_class::programs::{Folders, Recipe};
use hanoi_class::{File, Main, NoMain};

use super::confinement::{Confined, Confinement};
use super::process::Launch;
use super::program_options::ProgramOptions;
use super::workplace::{Workplace, write};

pub(super) struct Program<'a> {
    options: &'a ProgramOptions,
    steps: Steps,
    /// Where it runs.
    folder: PathBuf,
    /// None, for a command that is run just as it was typed.
    workplace: Option<Workplace>,
    confinement: Option<&'a Confinement>,
}

enum Steps {
    /// The teacher's command and build, with the file that `{file}` stands for.
    Given(Option<String>),
    /// What the table of languages says.
    ByLanguage(Recipe),
}

/// Why a student's files are no program that can be run.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoProgram {
    #[error(transparent)]
    Main(#[from] NoMain),
    #[error("The files cannot be copied: {0}.")]
    Copy(#[from] io::Error),
}

impl<'a> Program<'a> {
    /// The command of the options, in the current folder.
    pub(super) fn as_typed(options: &'a ProgramOptions) -> Self {
        Self {
            options,
            steps: Steps::Given(None),
            folder: ".".into(),
            workplace: None,
            confinement: None,
        }
    }

    /// `files` are in the workplace already. Only a command that names no file needs no `main`.
    pub(super) fn new(
        options: &'a ProgramOptions,
        files: &[File],
        main: Option<&Main>,
        workplace: Workplace,
    ) -> Result<Self, NoProgram> {
        let steps = match main {
            Some(main) if options.command.is_empty() => {
                Steps::ByLanguage(recipe(&files[main.index], files, &workplace)?)
            }
            _ => Steps::Given(main.map(|main| main.name.clone())),
        };
        let folder = workplace.work.join(main.map_or("", |main| &main.folder));
        Ok(Self { options, steps, folder, workplace: Some(workplace), confinement: None })
    }

    pub(super) fn confined_by(self, confinement: Option<&'a Confinement>) -> Self {
        Self { confinement, ..self }
    }

    pub(super) fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    /// Whether the table of languages has it run by an interpreter or a virtual machine.
    pub(super) fn has_runtime(&self) -> bool {
        matches!(&self.steps, Steps::ByLanguage(recipe) if Path::new(&recipe.run[0]).is_relative())
    }

    /// Commands to try in turn, until one builds it.
    pub(super) fn builds(&self) -> Vec<Launch<'_>> {
        let builds = match &self.steps {
            Steps::Given(file) => self.options.build(file.as_deref()).into_iter().collect(),
            Steps::ByLanguage(recipe) => {
                recipe.builds.iter().map(|words| command(words)).collect::<Vec<_>>()
            }
        };
        builds.into_iter().map(|build| self.launch(build, String::new())).collect()
    }

    pub(super) fn run(&self, disks: usize) -> Launch<'_> {
        let run = match &self.steps {
            Steps::Given(file) => self.options.run(&self.folder, file.as_deref(), disks),
            Steps::ByLanguage(recipe) => command(&recipe.run),
        };
        self.launch(run, self.options.input(disks))
    }

    fn launch(&self, command: Command, input: String) -> Launch<'_> {
        let mut command = self.options.placed(command, &self.folder);
        let confined = self.confinement.zip(self.workplace.as_ref());
        let confined =
            confined.map(|(confinement, own)| Confined { confinement, folder: own.root.path() });
        if let Some(confined) = confined {
            confined.set_variables(&mut command);
        }
        Launch { command, input, confined }
    }

    /// A compiler's or a program's words without the names of the temporary folders.
    pub(super) fn without_folders(&self, words: &str) -> String {
        let Some(workplace) = &self.workplace else { return words.into() };
        let folders = [&self.folder, &workplace.work, &workplace.build(), workplace.root.path()]
            .map(with_separator);
        folders.iter().fold(words.into(), |words, folder| words.replace(folder, ""))
    }
}

fn recipe(main: &File, files: &[File], workplace: &Workplace) -> Result<Recipe, NoProgram> {
    let folders = Folders {
        work: &with_separator(&workplace.work),
        build: &with_separator(&workplace.build()),
    };
    let recipe = Recipe::of(main, files, folders)?;
    for (name, text) in &recipe.copies {
        write(&workplace.build(), name, text.as_bytes())?;
    }
    Ok(recipe)
}

fn with_separator(folder: &Path) -> String {
    folder.join("").to_string_lossy().into()
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
