//! A spreadsheet or Markdown table, whose header names a from and a to column.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::data::{Field, lone_label};
use super::token::{self, Kind, Token};
use super::words::Word;
use super::{Claim, Finding, Label, Problem, Written};

const SEPARATORS: [u8; 5] = *b"\t;,| ";

pub(super) struct Table {
    separator: u8,
    cells: Box<csv_core::Reader>,
    from: usize,
    to: usize,
    disk: Option<usize>,
}

impl Table {
    /// The table that a line is the header of.
    pub(super) fn headed_by(line: &str) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let may_be_header =
            has_any(&["from", "s", "origin"]) && !line.contains(|c: char| c.is_ascii_digit());
        SEPARATORS.into_iter().filter(|&s| may_be_header && line.contains(char::from(s))).find_map(
            |separator| {
                let fields = Vec::from_iter(
                    line.split(char::from(separator))
                        .filter(|cell| separator != b' ' || !cell.is_empty())
                        .map(heading),
                );
                let column = |field| fields.iter().position(|&heading| heading == Some(field));
                let (from, to, disk) =
                    (column(Field::From)?, column(Field::To)?, column(Field::Disk));
                // Words with spaces between them are far more often a sentence, or a move by name.
                let is_known = |word: &str| {
                    ["#", "step", "move", "no", "disk", "disc", "from", "to"].contains(&word)
                };
                if separator == b' ' && !lower.split_whitespace().all(is_known) {
                    return None;
                }
                let cells = Box::new(ReaderBuilder::new().delimiter(separator).build());
                Some(Self { separator, cells, from, to, disk })
            },
        )
    }

    /// What a row holds, or `None` if it is not a row of moves: a title, a rule or a total.
    pub(super) fn row(&mut self, line: &str) -> Option<Finding> {
        let cells = self.split(line);
        let cell = |column: usize| tokens(cells.get(column).map_or("", String::as_str));
        let (from, to) = (cell(self.from), cell(self.to));
        let is_blank = |cell: &[Token]| {
            !cell.iter().any(|token| token.kind.is_atom() || matches!(token.kind, Kind::Word(_)))
        };
        let is_total = token::has_word(&tokens(line), &[Word::Total, Word::Moves]);
        let disk = self.disk.map(cell).filter(|cell| !is_blank(cell)).map(|cell| lone_label(&cell));
        match (lone_label(&from), lone_label(&to), disk) {
            (Some(from), Some(to), None) => Some(Finding::Move(Written { disk: None, from, to })),
            (Some(from), Some(to), Some(Some(Label::Number(disk)))) => {
                Some(Finding::Move(Written { disk: Some(Claim::Disk(disk)), from, to }))
            }
            _ if is_total || cells.len() == 1 => None,
            (None, None, Some(Some(_))) if is_blank(&from) && is_blank(&to) => {
                Some(Finding::Problem(Problem::MissingPeg))
            }
            (None, None, None | Some(None)) => None,
            (None, _, _) | (_, None, _) if is_blank(&from) || is_blank(&to) => {
                Some(Finding::Problem(Problem::MissingPeg))
            }
            _ if self.separator == b' ' => None,
            _ => Some(Finding::Problem(Problem::NotAMove)),
        }
    }

    fn split(&mut self, line: &str) -> Vec<String> {
        if self.separator == b' ' {
            return line.split_whitespace().map(String::from).collect();
        }
        self.cells.reset();
        let (mut rest, mut cell, mut length) = (line.as_bytes(), vec![0; line.len() + 1], 0);
        let mut cells = Vec::new();
        loop {
            let (result, read, written) = self.cells.read_field(rest, &mut cell[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::Field { .. } => {
                    cells
                        .push(String::from_utf8_lossy(&cell[..std::mem::take(&mut length)]).into());
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    token::scan(text, &mut tokens);
    tokens
}

fn heading(cell: &str) -> Option<Field> {
    let name = cell.trim_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
    match name.split([' ', '_']).next() {
        Some("start") => Some(Field::From),
        Some("end") => Some(Field::To),
        _ => Some(tokens(cell)).filter(|words| words.len() <= 5).map(|words| Field::named(&words)),
    }
}
