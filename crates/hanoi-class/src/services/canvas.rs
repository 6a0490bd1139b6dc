//! Canvas: its download, its gradebook, and the zip of feedback that it takes back.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{Label, Labels};
use crate::archive::Entry;
use crate::feedback::in_format_of;
use crate::gradebook::{Enrolled, GradebookError, Layout, Table, cell};
use crate::mark::Marked;
use crate::paths::{file_name, has_extension, stem};
use crate::roster::Handed;
use crate::spreadsheet::guarded;

/// These have no ATTACHMENT in their names.
const TYPED_ANSWERS: [&str; 2] = ["text.html", "link.html"];

/// Loose files `NAME_[LATE_]USER_ATTACHMENT_FILE` or `[LATE_]anon_CODE_ATTACHMENT_FILE`. None, unless
/// at least half of the entries have such names, and their numbers agree.
pub(super) fn labels<'a>(entries: &[&'a str]) -> Labels<'a> {
    let all: Vec<(&str, Vec<Label<'_>>)> =
        entries.iter().map(|&entry| (entry, readings(entry))).collect();
    let certain = all.iter().filter(|(_, readings)| readings.len() == 1);
    let mut uploads: Vec<u64> = certain.filter_map(|(_, readings)| readings[0].upload).collect();
    uploads.sort_unstable();
    let usual_upload = uploads.get(uploads.len() / 2).copied();
    let labels: Labels<'_> = all
        .into_iter()
        .filter_map(|(entry, readings)| Some((entry, likeliest(readings, usual_upload)?)))
        .collect();
    if 2 * labels.len() >= entries.len() && numbers_agree(&labels) { labels } else { Labels::new() }
}

/// A group's NAME can end in a number, and a FILE can begin with one, so there may be several.
fn readings(entry: &str) -> Vec<Label<'_>> {
    if entry.ends_with('/') || entry.starts_with('.') {
        return Vec::new();
    }
    if let Some(label) = anonymous(entry) {
        return vec![label];
    }
    let mut readings: Vec<Label<'_>> = Vec::new();
    for (at, _) in entry.match_indices('_') {
        let student = &entry[..at];
        let rest = &entry[at + 1..];
        match named(student, rest) {
            Some(label) => readings.push(label),
            // All the numbers in doubt stand together.
            None if !readings.is_empty() => break,
            None => {}
        }
    }
    readings
}

fn anonymous(entry: &str) -> Option<Label<'_>> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^((?:LATE_)?)(anon_([A-Za-z0-9]+))_(.+)$").expect("it is sound")
    });
    let (_, [late, student, id, rest]) = ENTRY.captures(entry)?.extract();
    with_file(Label { student, id: Some(id), is_late: !late.is_empty(), ..Label::default() }, rest)
}

/// `rest` is `[LATE_]USER_ATTACHMENT_FILE`.
fn named<'a>(student: &'a str, rest: &'a str) -> Option<Label<'a>> {
    if student.contains(|c: char| c.is_ascii_uppercase()) {
        return None;
    }
    let is_late = rest.starts_with("LATE_");
    let (id, rest) = rest.trim_start_matches("LATE_").split_once('_')?;
    number(id)?;
    with_file(Label { student, id: Some(id), is_late, ..Label::default() }, rest)
}

/// `rest` is `ATTACHMENT_FILE`, or a typed answer.
fn with_file<'a>(label: Label<'a>, rest: &'a str) -> Option<Label<'a>> {
    if TYPED_ANSWERS.contains(&rest) {
        return Some(Label { file: rest, ..label });
    }
    let (upload, file) = rest.split_once('_')?;
    Some(Label { file, upload: Some(number(upload)?), ..label })
}

fn number(text: &str) -> Option<u64> {
    if text.starts_with(['0', '+']) { None } else { text.parse().ok() }
}

/// One assignment's files were uploaded at about the same time, so their numbers lie close together.
fn likeliest(readings: Vec<Label<'_>>, usual_upload: Option<u64>) -> Option<Label<'_>> {
    if let Some(typed) = readings.iter().find(|label| label.upload.is_none()) {
        return Some(typed.clone());
    }
    if let Some(usual) = usual_upload {
        return readings
            .into_iter()
            .min_by_key(|label| label.upload.map(|own| own.abs_diff(usual)));
    }
    // With nothing to compare, a small number before a user and a greater upload is a group's.
    let is_group_number = |label: &Label<'_>| label.id.is_some_and(|id| id.len() <= 2);
    match &readings[..] {
        [first, second, ..] if is_group_number(first) && second.upload > first.upload => {
            Some(second.clone())
        }
        _ => readings.into_iter().next(),
    }
}

/// Canvas gives no two files one number, and no user two names. `lab_3_1_ann.py` and `lab_3_1_bob.py`
/// only look like its work.
fn numbers_agree(labels: &Labels<'_>) -> bool {
    let mut files = BTreeMap::new();
    let mut names = BTreeMap::new();
    labels.values().all(|label| {
        let has_one_file = label.upload.is_none()
            || *files.entry((label.id, label.upload)).or_insert(label.file) == label.file;
        has_one_file && *names.entry(label.id).or_insert(label.student) == label.student
    })
}

/// `a.py`, for the `a-1.py` or `a-UUID.py` that Canvas makes of a file that is handed in again.
fn original_name(name: &str) -> Option<String> {
    static AGAIN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^(.+?)-(?:[1-9][0-9]?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$")
            .expect("it is sound")
    });
    let (stem, extension) = name.split_at(stem(name).len());
    Some(format!("{}{extension}", &AGAIN.captures(stem)?[1]))
}

/// Gives a file that was handed in again its own name, and drops the one that it replaces.
/// `part-1.py` and `part-2.py` with no `part.py` may be two files, and both stay.
pub(crate) fn take_resubmissions(files: Vec<Handed>) -> Vec<Handed> {
    let mut by_name = BTreeMap::<String, Vec<Handed>>::new();
    for file in files {
        let name = original_name(&file.name).unwrap_or_else(|| file.name.clone());
        by_name.entry(name).or_default().push(file);
    }
    let mut kept = Vec::new();
    for (name, versions) in by_name {
        if versions.len() > 1 && versions.iter().all(|file| file.name != name) {
            kept.extend(versions);
        } else if let Some(latest) = versions.into_iter().max_by_key(|file| file.upload) {
            kept.push(Handed { name, numbered_name: Some(latest.name.clone()), ..latest });
        }
    }
    kept
}

/// Canvas takes feedback only under the name of one of the student's uploads, and shows it under
/// that name, so it has to be a file of the same kind.
pub(crate) fn feedback_file(marked: &Marked) -> Option<Entry> {
    let mut uploads: Vec<&Handed> =
        marked.student.files.iter().filter(|file| file.upload.is_some()).collect();
    uploads.sort_by_key(|file| (!has_extension(&file.name, "txt"), file.path != marked.file));
    uploads.into_iter().find_map(|file| {
        Some((file_name(&file.path).into(), in_format_of(&file.name, &marked.feedback)?))
    })
}

pub(crate) fn is_gradebook(table: &Table) -> bool {
    ["ID", "Section"].iter().all(|heading| table.column(heading).is_some())
}

/// The title and the id in a heading `Title (id)`.
fn assignment(heading: &str) -> Option<[&str; 2]> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
    number(id)?;
    Some([title, id])
}

fn column_of_marks(table: &Table, column: Option<&str>) -> Result<usize, GradebookError> {
    let assignments = table.header.iter().filter(|heading| assignment(heading).is_some());
    let is_meant = |heading: &&String| {
        let Some(column) = column else { return true };
        let mut names = assignment(heading).into_iter().flatten().chain([heading.as_str()]);
        names.any(|name| name.trim().to_lowercase() == column.trim().to_lowercase())
    };
    match assignments.clone().filter(is_meant).collect::<Vec<_>>()[..] {
        [heading] => Ok(table.column(heading).expect("it is one of the headings")),
        _ => Err(GradebookError::WhichColumn(assignments.cloned().collect())),
    }
}

pub(crate) fn layout(table: &Table, column: Option<&str>) -> Result<Layout, GradebookError> {
    let marks = column_of_marks(table, column)?;
    let id = table.column("ID").expect("it is a gradebook");
    let name_parts = ["Student", "LastName", "FirstName"].map(|heading| table.column(heading));
    let mut layout = Layout { marks, comments: None, points: String::new(), students: Vec::new() };
    for (row, cells) in table.rows.iter().enumerate() {
        if cells.iter().any(|cell| cell.trim() == "Points Possible") {
            layout.points = cell(cells, marks).into();
        } else if !cell(cells, id).is_empty() {
            let name: Vec<&str> = name_parts.iter().flatten().map(|&at| cell(cells, at)).collect();
            layout.students.push(Enrolled {
                row,
                id: cell(cells, id).into(),
                name: name.join(", "),
                is_excused: cell(cells, marks).eq_ignore_ascii_case("EX"),
            });
        }
    }
    Ok(layout)
}

/// Only the students who get a mark, since Canvas takes an empty cell for a change.
pub(crate) fn upload(
    table: &Table,
    layout: &Layout,
    marks: &[(&Enrolled, String, &Marked)],
) -> Vec<Vec<String>> {
    let section = table.column("Section").expect("it is a gradebook");
    let header = ["Student", "ID", "Section", &table.header[layout.marks]];
    let mut rows = vec![header.map(String::from).to_vec()];
    for (enrolled, points, _) in marks {
        let section = cell(&table.rows[enrolled.row], section);
        rows.push([&enrolled.name, &enrolled.id, section, points].map(guarded).to_vec());
    }
    rows
}
