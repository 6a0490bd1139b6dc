//! Moodle: its download, its grading worksheet, and the zip of feedback that it takes back.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Label;
use crate::archive::Entry;
use crate::feedback::{as_html, checksum, file_stem};
use crate::gradebook::{Enrolled, GradebookError, Layout, Table, cell};
use crate::mark::Marked;

/// A folder `Name_N_assignsubmission_PLUGIN`, or a loose file with that before its own name. N
/// numbers the participant or the team, and the default group has none.
pub(super) fn label(entry: &str) -> Option<Label<'_>> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^(.*?)(?:_([0-9]*))?_assignsubmission_[a-z]+(?:_([^/]*))?/?$")
            .expect("it is sound")
    });
    let parts = ENTRY.captures(entry)?;
    let part = |index| parts.get(index).map_or("", |part| part.as_str());
    let id = Some(part(2)).filter(|id| !id.is_empty());
    Some(Label { student: part(1), id, file: part(3), ..Label::default() })
}

/// Moodle does not check the name, but it must have no underscore, and must not look hidden.
pub(crate) fn feedback_file(marked: &Marked) -> Option<Entry> {
    let id = marked.student.id.as_ref()?;
    let name = file_stem(&marked.student.given_name).replace('_', " ");
    let path = format!("{name}_{id}_assignsubmission_file/feedback.txt");
    Some((path, marked.feedback.clone().into()))
}

/// The N of `Participant N`, whose word is in the teacher's language.
fn participant(identifier: &str) -> Option<&str> {
    static IDENTIFIER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^[^0-9]+([0-9]+)[^0-9]*$").expect("it is sound"));
    Some(IDENTIFIER.captures(identifier)?.get(1)?.as_str())
}

/// Its headings are in the teacher's language, so it is known by its first column.
pub(crate) fn is_worksheet(table: &Table) -> bool {
    const FEWEST_COLUMNS: usize = 4;
    table.header.len() >= FEWEST_COLUMNS
        && !table.rows.is_empty()
        && table.rows.iter().all(|row| participant(cell(row, 0)).is_some())
}

pub(crate) fn layout(table: &Table, column: Option<&str>) -> Result<Layout, GradebookError> {
    let Some(marks) = table.column(column.unwrap_or("Grade")) else {
        return Err(GradebookError::WhichColumn(table.header.clone()));
    };
    let enrolled = |(row, cells): (usize, &Vec<String>)| Enrolled {
        row,
        id: participant(cell(cells, 0)).expect("it is a worksheet").into(),
        name: cell(cells, 1).into(),
        is_excused: table
            .column("Grade can be changed")
            .is_some_and(|column| cell(cells, column) == "No"),
    };
    Ok(Layout {
        marks,
        comments: table.column("Feedback comments"),
        // The maximum follows the grade in every language.
        points: cell(&table.rows[0], marks + 1).into(),
        students: table.rows.iter().enumerate().map(enrolled).collect(),
    })
}

/// The whole worksheet, since Moodle knows its columns only by their translated headings.
pub(crate) fn upload(
    table: &Table,
    layout: &Layout,
    marks: &[(&Enrolled, String, &Marked)],
) -> Vec<Vec<String>> {
    let mut rows = table.rows.clone();
    for (enrolled, points, marked) in marks {
        let row = &mut rows[enrolled.row];
        row.resize(row.len().max(table.header.len()), String::new());
        row[layout.marks].clone_from(points);
        if let Some(comments) = layout.comments {
            add_comment(&mut row[comments], marked);
        }
    }
    rows.insert(0, table.header.clone());
    rows
}

/// Our own earlier words are renewed. Any others may be the teacher's, so they stay, and then only the
/// teacher's comment is added.
fn add_comment(cell: &mut String, marked: &Marked) {
    static OURS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"<p class="hanoi-[0-9a-f]{8}">(.*?)</p>"#).expect("it is sound")
    });
    let unless_untouched = |found: &Captures<'_>| {
        if found[0] == signed(&found[1]) { String::new() } else { found[0].to_owned() }
    };
    *cell = OURS.replace_all(cell, unless_untouched).into();
    let paragraph = |text: &str| signed(&as_html(text.trim()).replace('\n', "<br>"));
    if cell.trim().is_empty() {
        *cell = paragraph(&marked.summary);
    }
    if let Some(comment) = &marked.comment {
        *cell += &paragraph(comment);
    }
}

/// A paragraph that shows whether anyone has changed it since.
fn signed(html: &str) -> String {
    format!(r#"<p class="hanoi-{}">{html}</p>"#, checksum(html.as_bytes()))
}

/// Whether a folder's name and a row have a word in common. A team's number, or one from another
/// assignment, may be that of some other participant.
pub(crate) fn could_be(name: &str, row: &[String]) -> bool {
    let own = format!("{} {}", cell(row, 0), cell(row, 1)).to_lowercase();
    let is_a_word = |word: &&str| word.contains(char::is_alphabetic);
    name.to_lowercase().split([' ', '-', '_', '.']).filter(is_a_word).any(|word| own.contains(word))
}
