//! CSV as RFC 4180 has it, in which no cell can act as a formula.

use std::io::{self, Write};

use hanoi_engine::text::escaped;
use hanoi_judge::Report;

/// The headings of a report's [cells](report_cells).
pub const REPORT_COLUMNS: [&str; 11] = [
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

/// A report as part of a row.
pub fn report_cells(report: &Report) -> [String; REPORT_COLUMNS.len()] {
    let fault = report.error.as_ref();
    [
        report.verdict.to_string(),
        report.moves.to_string(),
        or_empty(report.fewest),
        report.proven.to_string(),
        or_empty(report.remaining),
        or_empty(report.first_wasted),
        or_empty(fault.map(|fault| fault.kind)),
        or_empty(fault.and_then(|fault| fault.number)),
        or_empty(fault.and_then(|fault| fault.line)),
        report.findings(),
        or_empty(report.diagnosis.as_ref().map(|diagnosis| &diagnosis.text)),
    ]
}

/// The cell of a value that may be missing.
pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Writes one line.
pub fn write_row(
    out: &mut impl Write,
    cells: impl IntoIterator<Item: AsRef<str>>,
) -> io::Result<()> {
    let cells = cells.into_iter().map(|text| guarded(text.as_ref())).collect();
    out.write_all(written(&[cells], b',').as_bytes())
}

/// Rows whose cells are left as they are.
pub(crate) fn written(rows: &[Vec<String>], delimiter: u8) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(delimiter).flexible(true).terminator(csv::Terminator::CRLF);
    let mut csv = builder.from_writer(Vec::new());
    for row in rows {
        csv.write_record(row).expect("memory takes any text");
    }
    String::from_utf8(csv.into_inner().expect("memory takes any text")).expect("it was text")
}

/// A cell that no spreadsheet takes for a formula. A number stays a number.
pub(crate) fn guarded(text: &str) -> String {
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    if text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok() {
        return text.into();
    }
    // Some spreadsheets split at semicolons whatever the file says, so each part is guarded.
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    escaped(text).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
