//! A student's mark: given by the judge, given by the teacher, or waiting for the teacher.

use std::fmt;

use hanoi_judge::{Advice, FaultKind, Report};
use serde::{Serialize, Serializer};

use crate::decisions::Decision;
use crate::roster::Student;
use crate::spreadsheet::or_empty;

/// A number of points, to two decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    hundredths: u64,
}

impl Score {
    /// `None` unless it is a number from 0 to a million.
    pub fn new(points: f64) -> Option<Self> {
        (0.0..=1e6).contains(&points).then(|| Self { hundredths: (points * 100.0).round() as u64 })
    }

    /// The score that a person typed, with a decimal point or comma.
    pub fn typed(text: &str) -> Option<Self> {
        Self::new(text.trim().replace(',', ".").parse().ok()?)
    }

    /// So many whole points.
    pub fn whole(points: usize) -> Self {
        Self { hundredths: 100 * points as u64 }
    }

    /// The same share of `points` as this is of `most`, which is not 0.
    #[must_use]
    pub fn scaled(self, most: Self, points: Self) -> Self {
        let rounded = self.hundredths * points.hundredths + most.hundredths / 2;
        Self { hundredths: rounded / most.hundredths }
    }

    fn as_float(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_float().fmt(f)
    }
}

/// A whole score is an integer.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.hundredths.is_multiple_of(100) {
            serializer.serialize_u64(self.hundredths / 100)
        } else {
            serializer.serialize_f64(self.as_float())
        }
    }
}

/// What would settle a mark that is in doubt. A score given by hand settles any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which of their files is to be marked.
    File,
    /// Which of several puzzles they answer.
    Puzzle,
    /// A setting for how their moves are read.
    Reading(Advice),
    /// How their moves are worded, if they have any.
    Wording,
    /// A command for a language that is not in the table.
    Command,
    /// This compiler or runtime has to be installed.
    Tool(String),
    /// The program wants something that it is kept from.
    Permission,
    /// The trouble was the marker's own, and may not come again.
    AnotherRun,
    /// Whether the class was given these puzzles.
    Sheet,
    /// Whose some later work is.
    Owner,
    /// Whether a decision still holds, now that the work has changed.
    Changed,
    /// Work that was marked before has to be supplied again.
    Absent,
    /// Text that was pasted before is needed again, since the puzzle or its rules have changed.
    PastedText,
    /// What was typed as a score is no number from 0 to this.
    ValidScore(Score),
    /// Only a person can tell.
    Score,
}

impl Question {
    /// What would settle a text that was refused.
    pub fn about(report: &Report) -> Self {
        let Some(fault) = &report.error else { return Self::Score };
        match &fault.advice {
            Some(advice) => Self::Reading(advice.clone()),
            None if fault.kind == FaultKind::UnknownPuzzle => Self::Puzzle,
            None if fault.kind == FaultKind::NoMoves => Self::Wording,
            None => Self::Score,
        }
    }
}

/// A sentence for the teacher, in any frontend.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => write!(f, "Say which file to mark, or give a score."),
            Self::Puzzle => write!(f, "Say which puzzle it answers, or give a score."),
            Self::Reading(Advice::Names) => write!(f, "Give its names for the pegs, or a score."),
            Self::Reading(Advice::Labels) => {
                write!(f, "Say how its pegs are numbered, or give a score.")
            }
            Self::Reading(_) | Self::Wording => {
                write!(f, "Give its wording of a move as a template, or a score.")
            }
            Self::Command => write!(f, "Give the command that runs it, or a score."),
            Self::Tool(tool) => write!(f, "Install {tool} and mark again, or give a score."),
            Self::Permission => write!(f, "Allow what it needs and mark again, or give a score."),
            Self::AnotherRun => write!(f, "Mark again, or give a score."),
            Self::Sheet => {
                write!(f, "Most answers fail at once. Say whether it is the right sheet.")
            }
            Self::Owner => write!(f, "Say whose the waiting work is, or leave it out."),
            Self::Changed => write!(f, "The work has changed. Keep your decision, or drop it."),
            Self::Absent => write!(f, "Drop their work here again, or give a score."),
            Self::PastedText => write!(
                f,
                "The puzzle or its rules have changed. Paste their text again, or give a score."
            ),
            Self::ValidScore(most) => write!(f, "A mark is a number from 0 to {most}."),
            Self::Score => write!(f, "Look at the work, and give a score."),
        }
    }
}

/// What a student gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The judge's score.
    ByJudge(Score),
    /// A score given by hand.
    ByTeacher {
        /// The teacher's.
        score: Score,
        /// What the judge would give, if it can tell.
        judges: Option<Score>,
    },
    /// The judge cannot tell, and the teacher has not said.
    Waiting(Question),
}

impl Mark {
    /// A score given by hand takes the place of the judge's mark.
    #[must_use]
    pub fn decided(self, decision: &Decision) -> Self {
        match decision.score {
            Some(score) => Self::ByTeacher { score, judges: self.score() },
            None => self,
        }
    }

    /// `None` while it waits.
    pub fn score(&self) -> Option<Score> {
        match *self {
            Self::ByJudge(score) | Self::ByTeacher { score, .. } => Some(score),
            Self::Waiting(_) => None,
        }
    }

    /// What would settle it, if it waits.
    pub fn question(&self) -> Option<&Question> {
        match self {
            Self::Waiting(question) => Some(question),
            Self::ByJudge(_) | Self::ByTeacher { .. } => None,
        }
    }
}

/// A student with their mark, and what goes back to them.
#[derive(Clone, Debug)]
pub struct Marked {
    /// Whose it is.
    pub student: Student,
    /// The path of the file that was marked, or else of their entry in the download.
    pub file: String,
    /// What they get.
    pub mark: Mark,
    /// What a right answer gets.
    pub max_score: Score,
    /// The teacher's own words.
    pub comment: Option<String>,
    /// The result on one line.
    pub summary: String,
    /// The page that the student reads.
    pub feedback: String,
}

impl Marked {
    /// Puts the teacher's decision before the judge's `summary` and `feedback`.
    #[must_use]
    pub fn decided(mut self, decision: &Decision) -> Self {
        self.mark = self.mark.decided(decision);
        self.comment.clone_from(&decision.comment);
        let comment = self.comment.as_ref().map(|text| format!("{}\n", text.trim_end()));
        let comment = comment.unwrap_or_default();
        if let Mark::ByTeacher { score, judges } = self.mark {
            self.summary = format!("Marked by hand: {score} of {}.", self.max_score);
            let own = format!("{}\n{comment}", self.summary);
            // Why the judge could not tell is of no use to the student.
            self.feedback = match judges {
                Some(_) => format!("{own}\nThe automatic check found this:\n{}", self.feedback),
                None => own,
            };
        } else if !comment.is_empty() {
            self.feedback = format!("{comment}\n{}", self.feedback);
        }
        self
    }

    /// Whether the mark is the full one.
    pub fn has_passed(&self) -> bool {
        self.mark.score() == Some(self.max_score)
    }

    /// A sentence that says that it was marked by hand, if it was.
    pub fn by_hand(&self) -> Option<String> {
        let Mark::ByTeacher { judges, .. } = self.mark else { return None };
        Some(match judges {
            Some(score) => format!("Marked by hand; the judge would give {score}."),
            None => "Marked by hand; the judge cannot tell.".into(),
        })
    }

    /// The fields that every row of a class has.
    pub fn scoring(&self) -> Scoring<'_> {
        let (marked_by, judge_score) = match self.mark {
            Mark::ByJudge(score) => (Some("judge"), Some(score)),
            Mark::ByTeacher { judges, .. } => (Some("teacher"), judges),
            Mark::Waiting(_) => (None, None),
        };
        Scoring {
            id: self.student.id.as_deref(),
            marked_by,
            judge_score,
            comment: self.comment.as_deref(),
            to_settle: self.mark.question().map(ToString::to_string),
        }
    }
}

/// The last fields of a row, in JSON and in CSV, which say whose mark it is.
#[derive(Clone, Debug, Serialize)]
pub struct Scoring<'a> {
    id: Option<&'a str>,
    marked_by: Option<&'static str>,
    judge_score: Option<Score>,
    comment: Option<&'a str>,
    to_settle: Option<String>,
}

impl Scoring<'_> {
    /// The headings of its [`cells`](Self::cells).
    pub const COLUMNS: [&'static str; 5] =
        ["id", "marked_by", "judge_score", "comment", "to_settle"];

    /// What is null in JSON is empty.
    pub fn cells(&self) -> [String; 5] {
        [
            or_empty(self.id),
            or_empty(self.marked_by),
            or_empty(self.judge_score),
            or_empty(self.comment.map(|comment| comment.trim().replace('\n', " "))),
            or_empty(self.to_settle.as_ref()),
        ]
    }
}
