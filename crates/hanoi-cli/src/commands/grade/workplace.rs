//! A new folder for each student, with their files and the teacher's.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use hanoi_judge::File;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::class_options::Main;
use crate::output::shown;
use crate::platform;

/// The files of `--with`, by their names in a student's folder.
pub(super) struct Teachers(Vec<(String, Vec<u8>)>);

impl Teachers {
    pub(super) fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let cannot_read = || format!("cannot read {}", shown(path));
            for entry in WalkDir::new(path).follow_links(true) {
                let entry = entry.map_err(io::Error::from).with_context(cannot_read)?;
                let name = entry
                    .path()
                    .strip_prefix(path.parent().unwrap_or(path))
                    .unwrap_or(entry.path());
                if entry.file_type().is_file() {
                    let bytes = fs::read(entry.path()).with_context(cannot_read)?;
                    files.push((name.to_string_lossy().into(), bytes));
                }
            }
        }
        Ok(Self(files))
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }
}

pub(super) struct Workplace {
    /// It is removed when this is dropped.
    _root: TempDir,
    /// Where the program runs, which is where its pattern found the main file.
    pub(super) folder: PathBuf,
}

impl Workplace {
    pub(super) fn new(
        files: &[File],
        main: Option<&Main>,
        teachers: &Teachers,
    ) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("hanoi-").tempdir()?;
        let folder = root.path().join(main.map_or("", |main| &main.folder));
        for (index, file) in files.iter().enumerate() {
            match main.filter(|main| main.index == index) {
                Some(main) => {
                    write(root.path(), &format!("{}{}", main.folder, main.name), &file.bytes)?
                }
                None => write(root.path(), &file.name, &file.bytes)?,
            }
        }
        teachers.0.iter().try_for_each(|(name, bytes)| write(&folder, name, bytes))?;
        Ok(Self { _root: root, folder })
    }
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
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
