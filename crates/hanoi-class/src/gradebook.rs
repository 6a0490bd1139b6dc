//! A course's own gradebook, and the file of marks that goes back into it.

use std::collections::BTreeMap;
use std::fmt;

use hanoi_engine::text::{plural, quoted};

use crate::decisions::letters_of;
use crate::mark::{Marked, Score};
use crate::roster::Student;
use crate::services::{Service, canvas, moodle};
use crate::spreadsheet::written;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Canvas's export of its gradebook, or Moodle's grading worksheet.
#[derive(Clone, Debug)]
pub struct Gradebook {
    service: Service,
    table: Table,
    layout: Layout,
    /// What a right answer gets in the course.
    points: Score,
    has_byte_order_mark: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    delimiter: u8,
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

/// Where things are in one service's table.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The column of the marks.
    pub(crate) marks: usize,
    /// The column of the comments.
    pub(crate) comments: Option<usize>,
    /// The most points, as they are written.
    pub(crate) points: String,
    pub(crate) students: Vec<Enrolled>,
}

/// A student of the course.
#[derive(Clone, Debug)]
pub(crate) struct Enrolled {
    pub(crate) row: usize,
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) is_excused: bool,
}

/// Why a gradebook cannot be filled in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum GradebookError {
    #[error("it is neither an export of Canvas's gradebook nor a grading worksheet of Moodle")]
    Unknown,
    #[error("it is not UTF-8, so its comments would be damaged; download it again")]
    NotUtf8,
    #[error("say which column takes the marks: {}", headings(.0))]
    WhichColumn(Vec<String>),
    #[error("the column {} has no number of points above 0", quoted(.0))]
    NoPoints(String),
    #[error("Moodle would skip every mark above its maximum, which is {0}")]
    AboveMaximum(Score),
}

fn headings(all: &[String]) -> String {
    let all: Vec<String> = all.iter().map(|heading| format!("\"{}\"", quoted(heading))).collect();
    if all.is_empty() { "it has none for an assignment".into() } else { all.join(", ") }
}

/// The file to upload, and what the teacher should know of it.
#[derive(Clone, Debug)]
pub struct Filled {
    /// In the delimiter and the decimals of the gradebook.
    pub csv: String,
    /// How many marks it has, and where they go.
    summary: String,
    /// Each kind that applies, with its students.
    pub remarks: Vec<(Remark, Vec<String>)>,
}

impl Filled {
    /// The summary and then each remark, with no capital or full stop.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        let remarks =
            self.remarks.iter().map(|(remark, names)| format!("{remark}: {}", names.join("; ")));
        [self.summary.clone()].into_iter().chain(remarks)
    }
}

/// Why a student's row is not simply filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each has its words")]
pub enum Remark {
    NotEnrolled,
    Waiting,
    Excused,
    Absent,
    Changed,
    CommentLeftOut,
}

/// Words that a list of names follows.
impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotEnrolled => {
                "handed in, but not in the gradebook, or not as exactly one student"
            }
            Self::Waiting => "undecided, and left as they are",
            Self::Excused => "excused or locked, and left as they are",
            Self::Absent => "in the gradebook with no work, and left as they are",
            Self::Changed => "had another mark, which this replaces",
            Self::CommentLeftOut => "have a comment of yours, which this file cannot hold",
        })
    }
}

impl Table {
    fn read(text: &str, delimiter: u8) -> Option<Self> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).flexible(true).has_headers(false);
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in builder.from_reader(text.as_bytes()).records() {
            rows.push(record.ok()?.iter().map(String::from).collect());
        }
        let mut rows =
            rows.into_iter().filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        Some(Self { delimiter, header: rows.next()?, rows: rows.collect() })
    }

    /// The place of a heading, whatever its case.
    pub(crate) fn column(&self, heading: &str) -> Option<usize> {
        self.header
            .iter()
            .position(|own| own.trim().to_lowercase() == heading.trim().to_lowercase())
    }
}

/// A row may stop short of a column.
pub(crate) fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

/// Both services write decimals, so the last point or comma is the decimal one.
fn number(text: &str) -> Option<Score> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let whole = whole.replace(|c: char| c.is_whitespace() || ".,".contains(c), "");
    Score::new(format!("{whole}.{fraction}").parse().ok()?)
}

impl Gradebook {
    /// `column` names the column for the marks, where that is not plain. `points` are those of a right
    /// answer, in place of the course's.
    pub fn read(
        text: &str,
        column: Option<&str>,
        points: Option<Score>,
    ) -> Result<Self, GradebookError> {
        let (service, table) = Self::recognise(text).ok_or(GradebookError::Unknown)?;
        let layout = match service {
            Service::Canvas => canvas::layout(&table, column)?,
            _ => moodle::layout(&table, column)?,
        };
        let maximum = number(&layout.points);
        let Some(points) = points.or(maximum).filter(|&points| points > Score::default()) else {
            return Err(GradebookError::NoPoints(table.header[layout.marks].clone()));
        };
        if service == Service::Moodle {
            if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(GradebookError::NotUtf8);
            }
            if let Some(maximum) = maximum.filter(|&maximum| maximum < points) {
                return Err(GradebookError::AboveMaximum(maximum));
            }
        }
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        Ok(Self { service, table, layout, points, has_byte_order_mark })
    }

    fn recognise(text: &str) -> Option<(Service, Table)> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        // Excel may name the delimiter on a line of its own.
        let text = match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("sep=") => rest,
            _ => text,
        };
        let tables = b",;\t".iter().filter_map(|&delimiter| Table::read(text, delimiter));
        let table = tables.max_by_key(|table| table.header.len())?;
        if canvas::is_gradebook(&table) {
            Some((Service::Canvas, table))
        } else if moodle::is_worksheet(&table) {
            Some((Service::Moodle, table))
        } else {
            None
        }
    }

    /// What a right answer gets.
    pub fn points(&self) -> Score {
        self.points
    }

    /// Its students, none of whom has any work.
    pub fn students(&self) -> Vec<Student> {
        let student = |enrolled: &Enrolled| Student {
            name: enrolled.name.clone(),
            given_name: enrolled.name.clone(),
            service: Some(self.service),
            id: Some(enrolled.id.clone()),
            ..Student::default()
        };
        self.layout.students.iter().map(student).collect()
    }

    /// Those of its students who have no work in the class.
    pub fn absent(&self, class: &[Marked]) -> Vec<Student> {
        let students = self.students().into_iter().zip(self.matches(class));
        students.filter(|(_, work)| work.is_none()).map(|(student, _)| student).collect()
    }

    /// Whether work is that of a student of the course: by this service's id, or else by name.
    fn is_same(&self, enrolled: &Enrolled, student: &Student) -> bool {
        match &student.id {
            Some(id) if student.service == Some(self.service) => {
                let row = &self.table.rows[enrolled.row];
                *id == enrolled.id
                    && (self.service != Service::Moodle
                        || moodle::could_be(&student.given_name, row))
            }
            _ => {
                let name = letters_of(&student.given_name);
                let given_name_first: String = enrolled.name.rsplit(',').collect();
                name == letters_of(&enrolled.name) || name == letters_of(&given_name_first)
            }
        }
    }

    /// For each student of the course, the place of their work. Where a name fits twice, on either
    /// side, it gives no match.
    fn matches(&self, class: &[Marked]) -> Vec<Option<usize>> {
        let mut works = vec![Vec::new(); self.layout.students.len()];
        for (place, marked) in class.iter().enumerate() {
            let all = self.layout.students.iter().enumerate();
            let mut rows = all.filter(|(_, enrolled)| self.is_same(enrolled, &marked.student));
            if let (Some((row, _)), None) = (rows.next(), rows.next()) {
                works[row].push(place);
            }
        }
        works.iter().map(|places| if let [only] = places[..] { Some(only) } else { None }).collect()
    }

    /// Gives each student their mark. One who is undecided, excused or absent keeps what they have.
    pub fn fill(&self, class: &[Marked]) -> Filled {
        let mut remarks = BTreeMap::<Remark, Vec<String>>::new();
        let mut remark = |kind, name: &str| remarks.entry(kind).or_default().push(quoted(name));
        let matches = self.matches(class);
        for (place, marked) in class.iter().enumerate() {
            if !matches.contains(&Some(place)) {
                remark(Remark::NotEnrolled, &marked.student.name);
            }
        }
        let mut marks = Vec::new();
        for (enrolled, place) in self.layout.students.iter().zip(matches) {
            let name = &enrolled.name;
            if enrolled.is_excused {
                remark(Remark::Excused, name);
                continue;
            }
            let Some(marked) = place.map(|place| &class[place]) else {
                remark(Remark::Absent, name);
                continue;
            };
            let Some(score) = marked.mark.score() else {
                remark(Remark::Waiting, name);
                continue;
            };
            let points = score.scaled(marked.max_score, self.points);
            let before = cell(&self.table.rows[enrolled.row], self.layout.marks);
            if !before.is_empty() && number(before) != Some(points) {
                remark(Remark::Changed, &format!("{name} ({before}, now {points})"));
            }
            if marked.comment.is_some() && self.layout.comments.is_none() {
                remark(Remark::CommentLeftOut, name);
            }
            marks.push((enrolled, self.spelt(points), marked));
        }
        let rows = match self.service {
            Service::Canvas => canvas::upload(&self.table, &self.layout, &marks),
            _ => moodle::upload(&self.table, &self.layout, &marks),
        };
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let csv = start.to_owned() + &written(&rows, self.table.delimiter);
        let summary = format!(
            "{} for {}, in \"{}\", out of {}",
            plural(marks.len() as u128, "mark"),
            self.service,
            quoted(&self.table.header[self.layout.marks]),
            self.points
        );
        Filled { csv, summary, remarks: remarks.into_iter().collect() }
    }

    /// With a decimal comma, if the gradebook has them.
    fn spelt(&self, points: Score) -> String {
        let has_commas = match self.layout.points.rfind(['.', ',']) {
            Some(at) => self.layout.points[at..].starts_with(','),
            None => self.table.delimiter == b';',
        };
        if has_commas { points.to_string().replace('.', ",") } else { points.to_string() }
    }
}
