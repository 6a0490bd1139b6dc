//! Reports as CSV for a spreadsheet.

use std::io::{self, Write};

use hanoi_engine::text::escaped;

use crate::Report;

const COLUMNS: [&str; 11] = [
    "verdict",
    "moves",
    "fewest",
    "proven",
    "remaining",
    "first_wasted",
    "error_kind",
    "error_move",
    "error_line",
    "remarks",
    "diagnosis",
];

/// Whose a row is.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Whose {
    /// Their name.
    pub student: String,
    /// Whether the course marked their work as late.
    pub late: bool,
}

/// Writes CSV as RFC 4180 has it, in which no cell can act as a formula.
pub struct Gradebook;

impl Gradebook {
    /// The first columns of a file's row, each with its cell. There is one for the puzzle's number if
    /// the class `is_numbered`.
    pub fn leading(
        whose: Option<&Whose>,
        file: &str,
        is_numbered: bool,
        report: &Report,
    ) -> Vec<(&'static str, String)> {
        let mut cells = Vec::new();
        if let Some(Whose { student, late }) = whose {
            cells.extend([("student", student.clone()), ("late", late.to_string())]);
        }
        cells.push(("file", file.into()));
        if is_numbered {
            let number = report.puzzle_number.map(|number| number.to_string());
            cells.push(("puzzle", number.unwrap_or_default()));
        }
        cells
    }

    /// The first row. `leading` names the columns that say whose report each row is.
    pub fn header(out: &mut impl Write, leading: &[&str]) -> io::Result<()> {
        Self::row(out, leading.iter().copied().chain(COLUMNS))
    }

    /// A report, after a cell for each of the leading columns.
    pub fn report(
        out: &mut impl Write,
        leading: &[impl AsRef<str>],
        report: &Report,
    ) -> io::Result<()> {
        let number =
            |number: Option<u128>| number.map(|number| number.to_string()).unwrap_or_default();
        let fault = report.error.as_ref();
        let cells: [String; COLUMNS.len()] = [
            report.verdict.to_string(),
            report.moves.to_string(),
            number(report.fewest),
            report.proven.to_string(),
            number(report.remaining),
            number(report.first_wasted),
            fault.map(|fault| fault.kind.to_string()).unwrap_or_default(),
            number(fault.and_then(|fault| fault.number)),
            number(fault.and_then(|fault| fault.line).map(u128::from)),
            report.findings(),
            report.diagnosis.as_ref().map(|diagnosis| diagnosis.text.clone()).unwrap_or_default(),
        ];
        Self::row(out, leading.iter().map(AsRef::as_ref).chain(cells.iter().map(String::as_str)))
    }

    /// Any other row.
    pub fn row(out: &mut impl Write, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let mut csv =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        csv.write_record(cells.into_iter().map(|text| guarded(text.as_ref())))?;
        out.write_all(&csv.into_inner().map_err(|why| why.into_error())?)
    }

    /// Whether every report's row has a column of this name.
    pub fn has_column(name: &str) -> bool {
        COLUMNS.contains(&name)
    }
}

/// A cell that no spreadsheet takes for a formula. A number stays a number.
fn guarded(text: &str) -> String {
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_number = text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    // Some spreadsheets split at semicolons whatever the file says, so each part is guarded.
    let guarded = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(FORMULA) {
        true if !is_number => format!("'{part}"),
        _ => part.to_owned(),
    };
    Vec::from_iter(escaped(text).split(';').map(guarded)).join(";")
}
