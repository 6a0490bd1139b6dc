//! Gradescope's export: a folder `submission_ID` for each student's active submission.

use super::Label;

pub(super) const INDEX: &str = "submission_metadata.yml";

pub(super) fn label(entry: &str) -> Option<Label<'_>> {
    let student = entry.strip_suffix('/')?;
    let id = student.strip_prefix("submission_")?;
    id.parse::<u64>().ok()?;
    Some(Label { student, id: Some(id), ..Label::default() })
}
