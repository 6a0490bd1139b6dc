//! Who the students of a download are, from its paths alone.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

/// One student, and what they handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// No other student of the download has the same.
    pub name: String,
    /// What a course calls them in every download, if this is from one.
    pub id: Option<String>,
    /// Whether the course marked their work as late.
    pub is_late: bool,
    /// The path of their first entry at the top of the download.
    pub entry: String,
    /// None, for an empty folder.
    pub files: Vec<Handed>,
}

/// A file of a student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handed {
    /// Its place among the download's paths.
    pub index: usize,
    /// Its path in the download.
    pub path: String,
    /// Its path in the student's work, without what the course added.
    pub name: String,
    /// The same with the `-1` that Canvas gives a file that is handed in again, if it has one.
    pub numbered_name: Option<String>,
}

/// Whether a path is, or lies in, something that is nobody's work.
pub fn is_clutter(path: &str) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"];
    path.split('/').any(|part| {
        part.starts_with('.') && ![".", ".."].contains(&part)
            || part.starts_with("~$")
            || NAMES.iter().any(|name| name.eq_ignore_ascii_case(part))
    })
}

/// Whether a file is a zip, by its name. A Word file or a jar is not opened.
pub fn is_zip(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("zip"))
}

/// The order of a class list: case does not matter, and 2 comes before 10.
pub fn naturally(one: &str, other: &str) -> Ordering {
    alphanumeric_sort::compare_str(one.to_lowercase(), other.to_lowercase()).then(one.cmp(other))
}

/// What the name of an entry at the top of a download says.
struct Owner<'a> {
    name: &'a str,
    /// What tells two students of one name apart.
    id: &'a str,
    is_late: bool,
    /// The file's own name, if the entry is a file.
    file: &'a str,
    /// Canvas's number for the file.
    upload: Option<&'a str>,
}

impl<'a> Owner<'a> {
    fn by_moodle(entry: &'a str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("^(.*)_([0-9]+)_assignsubmission_[a-z]+(?:$|_)(.*)$").expect("it is sound")
        });
        let (_, [name, id, file]) = NAME.captures(entry)?.extract();
        Some(Self { name, id, is_late: false, file, upload: None })
    }

    fn by_canvas(entry: &'a str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            let named = "([^A-Z]*?)_((?:LATE_)?)([0-9]+)";
            let anonymous = "((?:LATE_)?)(anon_[A-Za-z0-9]+)()";
            let file = r"_(?:([0-9]+)_(.+)|()((?:text|link)\.html))";
            Regex::new(&format!("^(?:{anonymous}|{named}){file}$")).expect("it is sound")
        });
        let (_, [first, second, id, upload, file]) = NAME.captures(entry)?.extract();
        let (name, late) = if id.is_empty() { (second, first) } else { (first, second) };
        Some(Self { name, id, is_late: !late.is_empty(), file, upload: Some(upload) })
    }
}

/// The students, in natural order. Each entry at the top is one, but for the loose files of Canvas
/// and Moodle. `paths` have `/` between their parts, and one at the end for a folder. `title` is the
/// download's own name.
pub fn roster(title: &str, paths: &[impl AsRef<str>]) -> Vec<Student> {
    let paths = paths.iter().map(AsRef::as_ref).enumerate();
    let paths = Vec::from_iter(paths.filter(|(_, path)| !path.is_empty() && !is_clutter(path)));
    let wrapper = wrapper(title, &paths);
    let is_canvas = has_canvas_numbers(paths.iter().map(|(_, path)| &path[wrapper.len()..]));
    let mut students = BTreeMap::<(&str, &str), Student>::new();
    for &(index, path) in paths.iter().filter(|(_, path)| *path != wrapper) {
        let inside = &path[wrapper.len()..];
        let (top, rest) =
            inside.split_once('/').map_or((inside, None), |(top, rest)| (top, Some(rest)));
        let canvas = if is_canvas && rest.is_none() { Owner::by_canvas(top) } else { None };
        let owner = Owner::by_moodle(top).or(canvas).unwrap_or_else(|| {
            let name = if rest.is_some() { top } else { stem(top) };
            Owner { name, id: top, is_late: false, file: top, upload: None }
        });
        let student = students.entry((owner.name, owner.id)).or_insert_with(|| Student {
            name: if owner.name.is_empty() { owner.id } else { owner.name }.into(),
            id: (owner.id != top).then(|| format!("{}_{}", owner.name, owner.id)),
            is_late: false,
            entry: format!("{wrapper}{top}"),
            files: Vec::new(),
        });
        student.is_late |= owner.is_late;
        if !path.ends_with('/') {
            let name = rest.unwrap_or(if owner.file.is_empty() { top } else { owner.file });
            let numbered_name = owner.upload.and(Some(name.into()));
            student.files.push(Handed {
                index,
                path: path.into(),
                name: name.into(),
                numbered_name,
            });
        }
    }
    let mut namesakes = BTreeMap::<String, usize>::new();
    for student in students.values() {
        *namesakes.entry(student.name.to_lowercase()).or_default() += 1;
    }
    let mut roster = Vec::new();
    for ((_, id), mut student) in students {
        if namesakes[&student.name.to_lowercase()] > 1 && student.name != id {
            student.name = format!("{} ({id})", student.name);
        }
        take_resubmissions(&mut student.files);
        student.files.sort_by(|one, other| naturally(&one.name, &other.name));
        roster.push(student);
    }
    roster.sort_by(|one, other| naturally(&one.name, &other.name));
    roster
}

pub(super) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The one folder that holds a whole class, as when a teacher zips it, with its `/`. Otherwise "".
fn wrapper<'a>(title: &str, paths: &[(usize, &'a str)]) -> &'a str {
    let Some((_, first)) = paths.first() else { return "" };
    let folder = first.find('/').map_or("", |end| &first[..=end]);
    let Some(inside) =
        paths.iter().map(|(_, path)| path.strip_prefix(folder)).collect::<Option<Vec<_>>>()
    else {
        return "";
    };
    let entries =
        BTreeSet::from_iter(inside.iter().filter_map(|path| path.split_inclusive('/').next()));
    let is_from_a_course = |entry: &&str| {
        Owner::by_moodle(entry.trim_end_matches('/')).or_else(|| Owner::by_canvas(entry)).is_some()
    };
    let is_a_class = is_zip(title)
        || entries.iter().any(is_from_a_course)
        || entries.len() > 1 && entries.iter().all(|entry| entry.ends_with('/') || is_zip(entry));
    if is_a_class && Owner::by_moodle(folder.trim_end_matches('/')).is_none() { folder } else { "" }
}

/// Canvas gives no two files one number, but `lab_3_1_ann.py` and `lab_3_1_bob.py` have one.
fn has_canvas_numbers<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = BTreeMap::new();
    paths.filter(|path| !path.contains('/')).filter_map(Owner::by_canvas).all(|owner| {
        owner.upload == Some("")
            || *seen.entry((owner.id, owner.upload)).or_insert(owner.file) == owner.file
    })
}

/// `a-1.py` is `a.py` handed in again, and takes its place. `a-1.py` and `a-2.py` alone may be two.
fn take_resubmissions(files: &mut Vec<Handed>) {
    let mut versions = BTreeMap::<String, Vec<(u32, usize)>>::new();
    for (at, file) in files.iter_mut().enumerate() {
        let Some(name) = file.numbered_name.take() else { continue };
        let (stem, extension) = name.split_at(stem(&name).len());
        let numbered =
            stem.rsplit_once('-').and_then(|(stem, number)| Some((stem, number.parse().ok()?)));
        let (stem, number) =
            numbered.filter(|(_, number)| (1..100).contains(number)).unwrap_or((stem, 0));
        versions.entry(format!("{stem}{extension}")).or_default().push((number, at));
    }
    let mut replaced = Vec::new();
    for (name, mut versions) in versions {
        versions.sort_by_key(|&(number, at)| (number, files[at].path.clone()));
        if let [earlier @ .., (1.., latest)] = &versions[..]
            && earlier.first().is_none_or(|(number, _)| *number == 0)
        {
            let file = &mut files[*latest];
            file.numbered_name = Some(std::mem::replace(&mut file.name, name));
            replaced.extend(earlier.iter().map(|(_, at)| files[*at].index));
        }
    }
    files.retain(|file| !replaced.contains(&file.index));
}
