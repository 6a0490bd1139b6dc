//! Moves to a verdict: [`judge`] replays what `hanoi-notation` reads, and says what happened.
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

mod advice;
mod conclusion;
mod departure;
mod diagnosis;
mod disk_counts;
mod explanation;
mod fault;
mod goal;
mod hearing;
mod judgement;
mod otherwise;
mod program;
mod replay;
mod report;
mod statements;
mod tally;
mod training;
mod turn;

pub use advice::Advice;
pub use departure::Departure;
pub use diagnosis::{Diagnosis, Statement};
pub use disk_counts::DiskCounts;
pub use explanation::{ExplainedLine, Piece, ReadAs};
pub use fault::{Fault, FaultKind};
pub use goal::Goal;
pub use hanoi_notation::read::{Location, Options};
pub use judgement::{Assignment, Detail, Judgement, judge};
pub use program::{
    CountResult, Expect, Pattern, ProgramReport, ProgramRun, RunReport, StatedCount, judge_program,
};
pub use report::{Reading, Report, Verdict};
pub use training::{Claims, Split, Starts, Task, TaskError, prompt, reward};
pub use turn::play_written;
