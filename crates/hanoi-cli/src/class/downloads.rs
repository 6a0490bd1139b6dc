//! A class's downloads on the disk: folders, zips, and single students' files.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, ensure};
use hanoi_class::{
    Archive, File, NoWork, Replaced, Roster, Service, Student, is_clutter, is_zip, merge, work,
};
use hanoi_engine::text::{escaped, plural};
use walkdir::WalkDir;

use super::feedback_files::holds_only_feedback;
use crate::output::{shown, warn};

/// Where the students' files are read from.
pub(crate) struct Downloads(Vec<Source>);

enum Source {
    /// The place of each path.
    Disk(Vec<Place>),
    Zip(Mutex<Archive<BufReader<fs::File>>>),
}

enum Place {
    File(PathBuf),
    /// A student's link could bring any file of the teacher's into their folder.
    LinkOut,
}

struct Download {
    /// As a message names it.
    title: String,
    roster: Roster,
    source: Source,
}

impl Downloads {
    /// The students of folders and zips, and one for each other file, in natural order. Says what each
    /// download was taken for. `teachers` are files of the teacher's that may lie in a folder.
    pub(crate) fn open(
        paths: &[PathBuf],
        teachers: &[PathBuf],
    ) -> anyhow::Result<(Self, Vec<Student>)> {
        let is_a_zip = |path: &PathBuf| !path.is_dir() && is_zip(&path.to_string_lossy());
        let has_several_zips = paths.iter().filter(|path| is_a_zip(path)).count() > 1;
        let mut downloads = Vec::new();
        let mut loose = Vec::new();
        for path in paths {
            ensure!(
                path.is_symlink() || path.exists(),
                "there is no file or folder {}",
                shown(path)
            );
            if path.is_dir() {
                downloads.push(Download::of_folder(path, teachers)?);
            } else if is_a_zip(path) && !has_several_zips {
                downloads.push(Download::of_zip(path)?);
            } else if is_a_zip(path)
                && let Ok(zip) = Download::of_zip(path)
                && zip.roster.service.is_some()
            {
                downloads.push(zip);
            } else if !loose.contains(path) {
                loose.push(path.clone());
            }
        }
        if !loose.is_empty() {
            downloads.push(Download::of_files(loose));
        }
        for download in &downloads {
            ensure!(!download.roster.students.is_empty(), "{} has no submissions", download.title);
            warn(download.description());
        }
        let merged = merge(downloads.iter().map(|download| download.roster.clone()).collect());
        for Replaced { student, earlier, later } in &merged.replaced {
            let [earlier, later] = [earlier, later].map(|&index| &downloads[index].title);
            warn(format_args!(
                "{}: the work in {later} replaces that in {earlier}",
                escaped(student)
            ));
        }
        Ok((Self(downloads.into_iter().map(|download| download.source).collect()), merged.students))
    }

    pub(crate) fn files(&self, student: &Student) -> Result<Vec<File>, NoWork> {
        work(student, |index, most| match &self.0[student.download] {
            Source::Zip(archive) => archive.lock().expect("no reader panics").read(index, most),
            Source::Disk(places) => read(&places[index], most),
        })
    }
}

/// The files of one student's folder or archive.
pub(crate) fn files_of_one(path: &Path) -> anyhow::Result<Vec<File>> {
    let (names, places) = if path.is_dir() {
        let inside = entries(path, &[])?.into_iter();
        inside.map(|(name, place)| (format!("work/{name}"), place)).unzip()
    } else {
        (vec![name_of(path.file_name().unwrap_or_default())], vec![Place::File(path.into())])
    };
    let students = Roster::of_one(&names).students;
    let student = students.first().ok_or(NoWork::Nothing)?;
    Ok(work(student, |index, most| read(&places[index], most))?)
}

impl Download {
    fn of_folder(folder: &Path, teachers: &[PathBuf]) -> anyhow::Result<Self> {
        let (names, places): (Vec<_>, _) = entries(folder, teachers)?.into_iter().unzip();
        let roster = Roster::of("", &names).under(&folder.to_string_lossy());
        Ok(Self { title: shown(folder), roster, source: Source::Disk(places) })
    }

    fn of_zip(path: &Path) -> anyhow::Result<Self> {
        let archive = fs::File::open(path).and_then(|file| Archive::open(BufReader::new(file)));
        let archive = archive.with_context(|| format!("cannot open {}", shown(path)))?;
        let name = path.to_string_lossy();
        let roster = Roster::of(&name, &archive.paths).under(&name);
        Ok(Self { title: shown(path), roster, source: Source::Zip(archive.into()) })
    }

    fn of_files(places: Vec<PathBuf>) -> Self {
        let name =
            |place: &PathBuf| name_of(place.as_ref()).replace(std::path::MAIN_SEPARATOR, "/");
        let roster = Roster::of_files(&places.iter().map(name).collect::<Vec<_>>());
        let title = match &places[..] {
            [only] => shown(only),
            _ => format!("the list of {} files", places.len()),
        };
        Self { title, roster, source: Source::Disk(places.into_iter().map(Place::File).collect()) }
    }

    fn description(&self) -> String {
        let students = plural(self.roster.students.len() as u128, "student");
        match self.roster.service {
            Some(service @ (Service::Blackboard | Service::Brightspace)) => {
                format!(
                    "{} is taken for a {service} download of {students}, each with their last attempt",
                    self.title
                )
            }
            Some(service) => {
                format!("{} is taken for a {service} download of {students}", self.title)
            }
            None => format!(
                "{} is taken for the work of {students}, with a file, a folder or a zip for each",
                self.title
            ),
        }
    }
}

/// Two names that differ only in bytes that are not UTF-8 stay different.
fn name_of(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// Each path under a folder, with its place. A link to a folder is followed only at the top.
fn entries(folder: &Path, teachers: &[PathBuf]) -> anyhow::Result<Vec<(String, Place)>> {
    let name = |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        parts.map(name_of).collect::<Vec<_>>().join("/")
    };
    let teachers: Vec<PathBuf> =
        teachers.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut entries = Vec::new();
    for top in fs::read_dir(folder).with_context(|| format!("cannot read {}", shown(folder)))? {
        let top = top?.path();
        if top.canonicalize().is_ok_and(|top| teachers.contains(&top)) || holds_only_feedback(&top)
        {
            continue;
        }
        let mut walk = WalkDir::new(&top).into_iter();
        while let Some(entry) = walk.next() {
            // What cannot be listed stands as a file, so that its student's row says why.
            let (place, is_folder) = match &entry {
                Ok(entry) => (entry.path().to_owned(), entry.path().is_dir()),
                Err(why) => (why.path().unwrap_or(&top).to_owned(), false),
            };
            // Only to save time: the roster decides what is clutter, and a student's name may look like it.
            if let Ok(entry) = entry
                && entry.file_type().is_dir()
                && is_clutter(&name_of(entry.file_name()))
                && Roster::of("", &[name_of(entry.file_name()) + "/"]).students.is_empty()
            {
                walk.skip_current_dir();
            }
            let name = name(&place) + if is_folder { "/" } else { "" };
            entries.push((
                name,
                if leads_out(&place, &top) { Place::LinkOut } else { Place::File(place) },
            ));
        }
    }
    Ok(entries)
}

fn leads_out(path: &Path, folder: &Path) -> bool {
    let is_outside = |(target, folder): (PathBuf, PathBuf)| !target.starts_with(folder);
    path.is_symlink()
        && path.canonicalize().ok().zip(folder.canonicalize().ok()).is_some_and(is_outside)
}

fn read(place: &Place, most: u64) -> io::Result<Option<Vec<u8>>> {
    let Place::File(path) = place else {
        return Err(io::Error::other("it is a link that leads out of the student's folder"));
    };
    // A named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file, or a folder that can be listed"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
