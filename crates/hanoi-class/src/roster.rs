//! Who the students of a download are, from its paths alone. Every path belongs to one student, or
//! is known clutter.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::clutter::{Clutter, is_clutter, is_shadow};
use crate::merging::tell_apart;
use crate::paths::{file_name, is_zip, naturally, stem};
use crate::services::{Label, Labels, Service, canvas};

/// The students of one download.
#[derive(Clone, Debug)]
pub struct Roster {
    /// Which service named its entries, if any did.
    pub service: Option<Service>,
    /// In natural order.
    pub students: Vec<Student>,
}

/// One student, and what they handed in. The page stores it under the names of these fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// No other student of the class has the same.
    pub name: String,
    /// Their name as the download has it, which a namesake may share.
    pub given_name: String,
    /// The service that named their work.
    pub service: Option<Service>,
    /// What that service calls them in every download.
    pub id: Option<String>,
    /// Whether the course marked their work as late.
    pub is_late: bool,
    /// The path of their first entry at the top of the download.
    pub entry: String,
    /// The files of their last attempt. An empty folder has none.
    pub files: Vec<Handed>,
    /// Which of several downloads has their files.
    pub download: usize,
    /// A number that is greater for later work, if the service gives one.
    pub(crate) handed_in: Option<u64>,
}

/// A file of a student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handed {
    /// Its place among the download's paths.
    pub index: usize,
    /// Its path in the download.
    pub path: String,
    /// Its path in the student's work, without what the course added.
    pub name: String,
    /// Its name with the `-1` that Canvas gives a file that is handed in again.
    pub(crate) numbered_name: Option<String>,
    /// The entry at the top of the download that it is, or lies in.
    pub(crate) top: String,
    /// Canvas's number for the file.
    pub(crate) upload: Option<u64>,
}

/// A path of the download, in three parts.
#[derive(Clone, Copy)]
struct Path<'a> {
    index: usize,
    /// What stands before `top`, and is no student.
    folder: &'a str,
    /// The entry that says whose it is. A folder has its `/`.
    top: &'a str,
    rest: &'a str,
}

/// What makes several paths one student's.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Owner<'a> {
    Id(&'a str),
    Name(&'a str),
    Entry { folder: &'a str, top: &'a str },
}

impl Roster {
    /// The students of a folder or a zip. `paths` have `/` between their parts, and one at the end
    /// for a folder. `title` is the download's own name.
    pub fn of(title: &str, paths: &[impl AsRef<str>]) -> Self {
        let mut folder = "";
        loop {
            let inside = paths.iter().map(AsRef::as_ref).enumerate();
            let inside: Vec<Path<'_>> = inside
                .filter_map(|(index, path)| {
                    Some(Path::of(index, folder, path.strip_prefix(folder)?))
                })
                .collect();
            let Some(wrapper) = wrapper(&inside, is_zip(title)) else {
                return Self::gather(&inside);
            };
            folder = &paths[wrapper.index].as_ref()[..folder.len() + wrapper.top.len()];
        }
    }

    /// The students of files that were named one by one. Each is one student, unless a service named it.
    pub fn of_files(paths: &[impl AsRef<str>]) -> Self {
        let split = |(index, path): (usize, _)| {
            let path: &str = AsRef::as_ref(path);
            let (folder, name) = path.split_at(path.len() - file_name(path).len());
            Path::of(index, folder, name)
        };
        Self::gather(&paths.iter().enumerate().map(split).collect::<Vec<_>>())
    }

    /// The same, where all the paths are known to be one student's, with one entry at their top.
    pub fn of_one(paths: &[impl AsRef<str>]) -> Self {
        let paths =
            paths.iter().enumerate().map(|(index, path)| Path::of(index, "", path.as_ref()));
        Self::gather(&paths.collect::<Vec<_>>())
    }

    /// Puts the download's own path before every path in it.
    #[must_use]
    pub fn under(mut self, root: &str) -> Self {
        let root = root.trim_end_matches('/');
        for student in &mut self.students {
            student.entry = format!("{root}/{}", student.entry);
            for file in &mut student.files {
                file.path = format!("{root}/{}", file.path);
            }
        }
        self
    }

    fn gather(paths: &[Path<'_>]) -> Self {
        let (service, labels) = labelled(paths);
        let whole_paths: Vec<String> = paths.iter().map(Path::whole).collect();
        let clutter = Clutter::among(whole_paths.iter().map(String::as_str));
        let mut owned = BTreeMap::<Owner<'_>, Vec<(Path<'_>, Label<'_>)>>::new();
        for &path in paths {
            let (owner, label) = match labels.get(path.top) {
                Some(label) => {
                    (label.id.map_or(Owner::Name(label.student), Owner::Id), label.clone())
                }
                None if is_nobodys(path.top, service) => continue,
                None => {
                    (Owner::Entry { folder: path.folder, top: path.top }, plain_label(path.top))
                }
            };
            owned.entry(owner).or_default().push((path, label));
        }
        let student = |(owner, entries)| match owner {
            Owner::Id(_) | Owner::Name(_) => Student::of(service, entries, &clutter),
            Owner::Entry { .. } => Student::of(None, entries, &clutter),
        };
        let mut students: Vec<Student> = owned.into_iter().map(student).collect();
        tell_apart(&mut students);
        Self { service, students }
    }
}

impl<'a> Path<'a> {
    fn of(index: usize, folder: &'a str, inside: &'a str) -> Self {
        let (top, rest) = inside.split_at(inside.find('/').map_or(inside.len(), |at| at + 1));
        Self { index, folder, top, rest }
    }

    fn whole(&self) -> String {
        [self.folder, self.top, self.rest].concat()
    }

    fn is_file(&self) -> bool {
        !self.whole().ends_with('/')
    }
}

/// The service that named the entries at the top, and what it says of each. A student's name may look
/// like clutter, as one that begins with a dot does.
fn labelled<'a>(paths: &[Path<'a>]) -> (Option<Service>, Labels<'a>) {
    let tops: BTreeSet<&str> = paths.iter().map(|path| path.top).collect();
    let could_be_work = |top: &&str| {
        !top.is_empty() && !is_shadow(top) && (!is_clutter(top) || Service::of(&[top]).is_some())
    };
    let tops: Vec<&str> = tops.into_iter().filter(could_be_work).collect();
    match Service::of(&tops) {
        Some((service, labels)) => (Some(service), labels),
        None => (None, Labels::new()),
    }
}

fn is_nobodys(top: &str, service: Option<Service>) -> bool {
    top.is_empty() || is_clutter(top) || service.is_some_and(|service| service.is_index(top))
}

fn plain_label(top: &str) -> Label<'_> {
    match top.strip_suffix('/') {
        Some(folder) => Label { student: folder, ..Label::default() },
        None => Label { student: stem(top), file: top, ..Label::default() },
    }
}

/// A path whose top is the one folder that holds a whole class, as when a teacher zips it.
fn wrapper<'a>(paths: &[Path<'a>], is_zipped: bool) -> Option<Path<'a>> {
    let tops = |paths: &[Path<'a>]| -> BTreeSet<&'a str> {
        paths.iter().map(|path| path.top).filter(|top| !is_nobodys(top, None)).collect()
    };
    let outer = tops(paths);
    let folder = *outer.first()?;
    if outer.len() > 1 || !folder.ends_with('/') || labelled(paths).0.is_some() {
        return None;
    }
    let inside = paths.iter().filter(|path| path.top == folder);
    let inside: Vec<Path<'_>> = inside.map(|path| Path::of(path.index, "", path.rest)).collect();
    let inner = tops(&inside);
    let is_outermost = paths.iter().all(|path| path.folder.is_empty());
    let holds_students = (is_outermost || is_zipped)
        && inner.len() > 1
        && inner.iter().all(|top| top.ends_with('/') || is_zip(top));
    if is_zipped && is_outermost || holds_students || labelled(&inside).0.is_some() {
        paths.iter().find(|path| path.top == folder).copied()
    } else {
        None
    }
}

impl Student {
    fn of(
        service: Option<Service>,
        mut entries: Vec<(Path<'_>, Label<'_>)>,
        clutter: &Clutter<'_>,
    ) -> Self {
        keep_last_attempt(&mut entries);
        let (first, label) = &entries[0];
        let name =
            if label.student.is_empty() { label.id.unwrap_or(first.top) } else { label.student };
        let mut files: Vec<Handed> =
            entries.iter().filter_map(|(path, label)| Handed::of(path, label, clutter)).collect();
        if service == Some(Service::Canvas) {
            files = canvas::take_resubmissions(files);
        }
        name_twins_by_entry(&mut files);
        files.sort_by(|one, other| naturally(&one.name, &other.name));
        Self {
            name: name.into(),
            given_name: name.into(),
            service,
            id: label.id.map(String::from),
            is_late: entries.iter().any(|(_, label)| label.is_late),
            entry: [first.folder, first.top.trim_end_matches('/')].concat(),
            files,
            download: 0,
            handed_in: entries.iter().filter_map(|(_, label)| label.attempt.or(label.upload)).max(),
        }
    }
}

/// Where the order of the attempts is not known, all of them stay. A receipt stays only if it is all
/// that there is, since a typed answer is in it.
fn keep_last_attempt(entries: &mut Vec<(Path<'_>, Label<'_>)>) {
    if entries.iter().all(|(_, label)| label.attempt.is_some()) {
        let last = entries.iter().filter_map(|(_, label)| label.attempt).max();
        entries.retain(|(_, label)| label.attempt == last);
    }
    if entries.iter().any(|(_, label)| !label.is_receipt) {
        entries.retain(|(_, label)| !label.is_receipt);
    }
}

/// Two attempts, or two of Moodle's folders, may each have a file of one name.
fn name_twins_by_entry(files: &mut [Handed]) {
    let names: BTreeSet<&str> = files.iter().map(|file| file.name.as_str()).collect();
    if names.len() < files.len() {
        for file in files {
            file.name = format!("{}/{}", file.top, file.name);
        }
    }
}

impl Handed {
    fn of(path: &Path<'_>, label: &Label<'_>, clutter: &Clutter<'_>) -> Option<Self> {
        let name = [path.rest, label.file, path.top].into_iter().find(|name| !name.is_empty())?;
        if !path.is_file() || is_clutter(name) || clutter.is_in_environment(&path.whole()) {
            return None;
        }
        Some(Self {
            index: path.index,
            path: path.whole(),
            name: name.into(),
            numbered_name: None,
            top: path.top.trim_end_matches('/').into(),
            upload: label.upload,
        })
    }
}
