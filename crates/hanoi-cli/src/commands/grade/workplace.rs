//! The folders in which one program is built and run.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use hanoi_class::{File, Main};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::output::shown;
use crate::platform;

/// The files of `--with`, by their names in a student's folder.
pub(super) struct Teachers(Vec<File>);

impl Teachers {
    pub(super) fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let cannot_read = || format!("cannot read {}", shown(path));
            for entry in WalkDir::new(path).follow_links(true) {
                let entry = entry.map_err(io::Error::from).with_context(cannot_read)?;
                let name = entry.path().strip_prefix(path.parent().unwrap_or(path));
                let name = name.unwrap_or(entry.path()).to_string_lossy().into();
                if entry.file_type().is_file() {
                    let bytes = fs::read(entry.path()).with_context(cannot_read)?;
                    files.push(File { name, bytes, ..File::default() });
                }
            }
        }
        Ok(Self(files))
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.0.iter().map(|file| file.name.clone()).collect()
    }

    /// A student's files as they are run: the main one under the name that was asked for, and the
    /// teacher's beside it, in place of any of the same name.
    pub(super) fn added_to(&self, mut files: Vec<File>, main: Option<&Main>) -> Vec<File> {
        if let Some(main) = main {
            files[main.index].name = format!("{}{}", main.folder, main.name);
        }
        for file in &self.0 {
            let name = format!("{}{}", main.map_or("", |main| &main.folder), file.name);
            match files.iter_mut().find(|own| own.name == name) {
                Some(own) => own.bytes.clone_from(&file.bytes),
                None => files.push(File { name, ..file.clone() }),
            }
        }
        files
    }
}

/// A new folder, which is removed when this is dropped, whatever a program has done in it.
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new(parent: &Path) -> io::Result<Self> {
        tempfile::Builder::new().prefix("hanoi-").tempdir_in(parent).map(Self)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            let _ = platform::unlock_folder(&folder);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            // A link is no folder here, so nothing outside is touched.
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            folders.extend(inner.map(|entry| entry.path()));
        }
    }
}

pub(super) struct Workplace {
    /// All that a confined program may write in.
    pub(super) root: Scratch,
    /// It holds the student's files.
    pub(super) work: PathBuf,
}

impl Workplace {
    /// For a program that runs where it is.
    pub(super) fn at(work: &Path, root: Scratch) -> io::Result<Self> {
        let workplace = Self { root, work: work.into() };
        fs::create_dir(workplace.build())?;
        Ok(workplace)
    }

    /// With copies of a student's files.
    pub(super) fn with(files: &[File], root: Scratch) -> io::Result<Self> {
        let workplace = Self::at(&root.path().join("work"), root)?;
        for file in files {
            write(&workplace.work, &file.name, &file.bytes)?;
        }
        Ok(workplace)
    }

    /// It takes what a build makes.
    pub(super) fn build(&self) -> PathBuf {
        self.root.path().join("build")
    }
}

pub(super) fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(is_inside) {
        return Err(io::Error::other("a path leads out of its folder"));
    }
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(&path, bytes)?;
    // A course's download does not keep the right to run a file.
    platform::make_runnable(&path)
}
