//! A class's download on the disk: a folder, a zip, or one student's file.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, ensure};
use hanoi_judge::{Archive, File, Student, is_clutter, is_zip, naturally, roster, work};
use walkdir::WalkDir;

use crate::output::shown;

/// A student, with the download that has their files.
pub(crate) struct Submission {
    pub(crate) student: Student,
    /// What the paths of the download are shown under.
    root: PathBuf,
    source: Arc<Source>,
}

enum Source {
    /// The place of each path.
    Disk(Vec<PathBuf>),
    Zip(Mutex<Archive<BufReader<fs::File>>>),
}

/// The students of folders and zips, and one for each other file, in natural order. `output` is a
/// folder of ours that may lie in one of them.
pub(crate) fn submissions(
    paths: &[PathBuf],
    output: Option<&Path>,
) -> anyhow::Result<Vec<Submission>> {
    let mut all = Vec::new();
    for path in paths {
        ensure!(path.is_symlink() || path.exists(), "there is no file or folder {}", shown(path));
        let title = path.file_name().unwrap_or_default().to_string_lossy();
        let (root, students, source) = if path.is_dir() {
            let (names, places): (Vec<_>, _) = entries(path, output)?.into_iter().unzip();
            (path.as_path(), roster(&title, &names), Source::Disk(places))
        } else if is_zip(&title) {
            let archive = fs::File::open(path).and_then(|file| Archive::open(BufReader::new(file)));
            let archive = archive.with_context(|| format!("cannot open {}", shown(path)))?;
            (path.as_path(), roster(&title, &archive.paths), Source::Zip(archive.into()))
        } else {
            let folder = path.parent().unwrap_or(Path::new(""));
            (folder, roster("", &[&title]), Source::Disk(vec![path.clone()]))
        };
        let source = Arc::new(source);
        let submission =
            |student| Submission { student, root: root.into(), source: source.clone() };
        all.extend(students.into_iter().map(submission));
    }
    ensure!(!all.is_empty(), "{} has no submissions", shown(&paths[0]));
    all.sort_by(|one, other| naturally(&one.student.name, &other.student.name));
    // Several downloads may have one name twice, as `class/*/Towers.java` has.
    for namesakes in all.chunk_by_mut(|one, other| one.student.name == other.student.name) {
        if let [_, _, ..] = namesakes {
            namesakes.iter_mut().for_each(|one| one.student.name = one.shown(&one.student.entry));
        }
    }
    all.sort_by(|one, other| naturally(&one.student.name, &other.student.name));
    Ok(all)
}

/// Each path under a folder, with its place. A link to a folder is followed only at the top.
fn entries(folder: &Path, output: Option<&Path>) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let name = |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    };
    let output = output.and_then(|output| output.canonicalize().ok());
    let mut entries = Vec::new();
    for top in fs::read_dir(folder).with_context(|| format!("cannot read {}", shown(folder)))? {
        let top = top?.path();
        if output.is_some() && top.canonicalize().ok() == output {
            continue;
        }
        for entry in
            WalkDir::new(&top).into_iter().filter_entry(|entry| !is_clutter(&name(entry.path())))
        {
            // What cannot be listed stands as a file, so that its student's row says why.
            let (place, is_folder) = match entry {
                Ok(entry) => (entry.path().to_owned(), entry.path().is_dir()),
                Err(why) => (why.path().unwrap_or(&top).to_owned(), false),
            };
            entries.push((name(&place) + if is_folder { "/" } else { "" }, place));
        }
    }
    Ok(entries)
}

impl Submission {
    /// A path of the download as the user would write it.
    pub(crate) fn shown(&self, path: &str) -> String {
        self.root.join(path).to_string_lossy().into()
    }

    /// The student's files, or a sentence that says why they cannot be had.
    pub(crate) fn files(&self) -> Result<Vec<File>, String> {
        work(&self.student, |index, most| match &*self.source {
            Source::Zip(archive) => archive.lock().expect("no reader panics").read(index, most),
            Source::Disk(places) => read(&places[index], most),
        })
    }
}

fn read(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    // A named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file, or a folder that can be listed"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
