//! The course's own gradebook, filled in.

use hanoi_class::{Gradebook, GradebookError, Marked, Score, Student};
use hanoi_engine::text::sentence;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use super::choices::filled;

/// A gradebook that was dropped, and the fields that go with it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Course {
    text: String,
    column: String,
    points: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Upload {
    /// The file to upload, unless `remarks` says why there is none.
    csv: Option<String>,
    remarks: Vec<String>,
    /// The headings of the columns that could take the marks.
    columns: Vec<String>,
    /// Students of the course who have no row.
    #[cfg_attr(test, ts(type = "Array<{ name: string }>"))]
    absent: Vec<Student>,
}

/// Whether a text is a course's gradebook, and so nobody's work.
#[wasm_bindgen(js_name = isGradebook)]
pub fn is_gradebook(text: &str) -> bool {
    !matches!(Gradebook::read(text, None, None), Err(GradebookError::Unknown))
}

impl Course {
    pub(super) fn fill(&self, class: &[Marked]) -> Upload {
        let columns = match Gradebook::read(&self.text, None, None) {
            Err(GradebookError::WhichColumn(columns)) => columns,
            _ => Vec::new(),
        };
        let refusal =
            |why| Upload { remarks: vec![why], columns: columns.clone(), ..Upload::default() };
        let points = match filled(&self.points).map(Score::typed) {
            Some(None) => return refusal("The points must be a number.".into()),
            points => points.flatten(),
        };
        let gradebook = match Gradebook::read(&self.text, filled(&self.column), points) {
            Ok(gradebook) => gradebook,
            Err(why) => return refusal(format!("It cannot be filled in yet: {why}.")),
        };
        let filled = gradebook.fill(class);
        let remarks = filled.messages().map(sentence).collect();
        Upload { csv: Some(filled.csv), remarks, columns, absent: gradebook.absent(class) }
    }
}
