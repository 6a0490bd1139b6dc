//! Blackboard: loose files `TITLE_USER_attempt_2024-01-31-02-51-33_FILE`, and for each attempt a
//! receipt `TITLE_USER_attempt_2024-01-31-02-51-33.txt`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Label, Labels, each};

pub(super) fn labels<'a>(entries: &[&'a str]) -> Labels<'a> {
    let mut labels = each(entries, label_with_title);
    let title = common_title(&labels);
    for label in labels.values_mut() {
        label.student = &label.student[title.len()..];
        label.id = Some(label.student);
    }
    labels
}

/// Its `student` is still `TITLE_USER`.
fn label_with_title(entry: &str) -> Option<Label<'_>> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_([^/]+)|\.txt())$")
            .expect("it is sound")
    });
    let (_, [student, time, file]) = ENTRY.captures(entry)?.extract();
    let attempt = time.replace('-', "").parse().ok();
    let is_receipt = file.is_empty();
    let file = if is_receipt { "receipt.txt" } else { file };
    Some(Label { student, file, attempt, is_receipt, ..Label::default() })
}

/// A title and a user may both have underscores, so the title is what all the names begin with.
fn common_title<'a>(labels: &Labels<'a>) -> &'a str {
    let Some(first) = labels.values().next() else { return "" };
    let mut titles = first.student.rmatch_indices('_').map(|(at, _)| &first.student[..=at]);
    let is_common = |title: &&str| labels.values().all(|label| label.student.starts_with(title));
    titles.find(is_common).unwrap_or("")
}
