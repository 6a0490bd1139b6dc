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

/// Writes CSV as RFC 4180 has it, in which no cell can act as a formula.
pub struct Gradebook;

impl Gradebook {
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
        write!(
            out,
            "{}\r\n",
            Vec::from_iter(cells.into_iter().map(|text| cell(text.as_ref()))).join(",")
        )
    }
}

fn cell(text: &str) -> String {
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    // Some spreadsheets split at semicolons whatever the file says, so each part is guarded.
    let guarded = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(FORMULA) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    let text = Vec::from_iter(escaped(text).split(';').map(guarded)).join(";");
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
