//! Moves to a verdict: [`judge`] replays what `hanoi-notation` reads, and says what happened.
//!
//! | Folder | Its use |
//! | --- | --- |
//! | `verify` | One text to a report |
//! | `program` | A program's runs for several sizes, judged together |
//! | `diagnosis` | The mistake in a recursion, from the moves that it printed |
//! | `training` | Tasks, a prompt, a reward and single turns, for language models |
//!
//! ```
//! use hanoi_engine::{Puzzle, Solver};
//! use hanoi_judge::{Assignment, Detail, Options, Verdict, judge};
//!
//! let assignment = Assignment::Exactly(Puzzle::setup().disks(2).build()?);
//! let homework = "1. Move disk 1 from A to B.\n2. A -> C\n3. B -> C\n".as_bytes();
//! let judged = judge(assignment, homework, &Options::default(), Detail::Report, &mut Solver::new())?;
//! assert_eq!((judged.report.verdict, judged.report.moves), (Verdict::Optimal, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnosis;
mod program;
mod training;
mod verify;

pub use diagnosis::{Diagnosis, Statement};
pub use hanoi_notation::read::{Location, Options};
pub use program::{
    CountResult, DiskCounts, Expect, Goal, NotDiskCounts, Pattern, ProgramReport, ProgramRun,
    RunReport, StatedCount, UnknownOutput, judge_program,
};
pub use training::{
    Claims, Split, Starts, Task, TaskError, UnknownSplit, play_written, prompt, reward,
};
pub use verify::{
    Advice, Assignment, Departure, Detail, ExplainedLine, Fault, FaultKind, Judgement, Piece,
    ReadAs, Reading, Report, Verdict, judge,
};
