//! Move lists as text: [`Listing`] writes them, and [`Verifier`] reads and judges them.
//!
//! ```
//! use hanoi_engine::{Puzzle, Solver};
//! use hanoi_notation::{Verdict, Verifier};
//!
//! let puzzle = Puzzle::setup().disks(2).build()?;
//! let homework = "1. Move disk 1 from A to B.\n2. A -> C\n3. B -> C\n";
//! let report = Verifier::default().verify(&puzzle, homework.as_bytes(), &mut Solver::new())?;
//! assert_eq!((report.verdict, report.moves), (Verdict::Optimal, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnosis;
mod disk_counts;
mod gradebook;
mod labels;
mod names;
mod prompt;
mod read;
mod svg;
mod tasks;
mod verify;
mod write;

pub use diagnosis::{Diagnosis, Statement};
pub use disk_counts::DiskCounts;
pub use gradebook::Gradebook;
pub use labels::{Labels, UnknownLabels};
pub use names::{NamesError, PegNames};
pub use prompt::prompt;
pub use read::Notation;
pub use svg::svg;
pub use tasks::{Starts, Task, TaskError};
pub use verify::{
    AnswerPattern, Assignment, Departure, ExplainedLine, Fault, FaultKind, PatternError, Piece,
    ProgramRun, ReadAs, Reading, Report, Verdict, Verifier, play_written, reward,
};
pub use write::{Format, Listing, Template, TemplateError};
