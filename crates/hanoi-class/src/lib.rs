//! A class, from a course's download back to its gradebook. It knows no file system, browser or
//! process: a frontend supplies paths and bytes, and gets rows and files to write.
//!
//! | Step | Where |
//! | --- | --- |
//! | Paths to students | [`Roster`], [`merge`] |
//! | A student's files | [`work()`] |
//! | The one text or program to mark | [`AnswerKey`], [`programs`] |
//! | What the teacher has decided | [`Decision`], [`Mark`] |
//! | Marks and feedback for the course | [`Gradebook`], [`feedback`] |
//!
//! What is particular to a service, such as Canvas, is in its own file under `services`.

mod answer_row;
mod answers;
mod archive;
mod clutter;
mod decisions;
pub mod feedback;
mod gradebook;
mod headings;
mod late;
mod main_file;
mod mark;
mod merging;
mod paths;
pub mod programs;
mod roster;
mod services;
mod sheet;
pub mod spreadsheet;
pub mod typed;
mod work;

pub use answer_row::AnswerRow;
pub use answers::{Answer, AnswerKey, Puzzles};
pub use archive::Archive;
pub use clutter::is_clutter;
pub use decisions::{Decision, NoStudent, find_student, nearest};
pub use gradebook::{Filled, Gradebook, GradebookError, Remark};
pub use headings::named_puzzles;
pub use late::is_one_students;
pub use main_file::{Main, MainPattern, NoMain};
pub use mark::{Mark, Marked, Question, Score, Scoring};
pub use merging::{Merged, Replaced, merge};
pub use paths::{is_archive, is_source_code, is_zip, naturally};
pub use roster::{Handed, Roster, Student};
pub use services::Service;
pub use sheet::{Part, may_be_another_sheet, shared_puzzles};
pub use work::{File, LARGEST_WORK, NoWork, work};
