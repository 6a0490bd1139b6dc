//! A spreadsheet or Markdown table, whose header names a from and a to column, or a move column.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::data::{Field, lone_label};
use super::token::{self, Kind, Token};
use super::words::Word;
use super::{Claim, Finding, Label, Problem, Written, prose};

const SEPARATORS: [u8; 6] = *b"\t;,|& ";

pub(super) struct Table {
    separator: u8,
    cells: Box<csv_core::Reader>,
    pegs: Columns,
    disk: Option<usize>,
}

#[derive(Clone, Copy)]
enum Columns {
    Apart {
        from: usize,
        to: usize,
    },
    /// One cell has the whole move.
    Joined(usize),
}

impl Table {
    /// The table that a line is the header of.
    pub(super) fn headed_by(line: &str) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let may_be_header = has_any(&["from", "s", "origin", "move"])
            && !line.contains(|c: char| c.is_ascii_digit());
        SEPARATORS.into_iter().filter(|&s| may_be_header && line.contains(char::from(s))).find_map(
            |separator| {
                let fields = Vec::from_iter(
                    line.split(char::from(separator))
                        .filter(|cell| separator != b' ' || !cell.is_empty())
                        .map(heading),
                );
                let column = |field| fields.iter().position(|&heading| heading == Some(field));
                // The last, since a first "Move" column holds its number.
                let joined = fields.iter().rposition(|&heading| heading == Some(Field::Moves));
                let pegs = match column(Field::From).zip(column(Field::To)) {
                    Some((from, to)) => Columns::Apart { from, to },
                    None => Columns::Joined(
                        joined.filter(|_| line.trim().starts_with('|') && separator == b'|')?,
                    ),
                };
                // Words with spaces between them are far more often a sentence, or a move by name.
                let is_known = |word: &str| {
                    ["#", "step", "move", "no", "disk", "disc", "from", "to"].contains(&word)
                };
                if separator == b' ' && !lower.split_whitespace().all(is_known) {
                    return None;
                }
                let cells = Box::new(ReaderBuilder::new().delimiter(separator).build());
                Some(Self { separator, cells, pegs, disk: column(Field::Disk) })
            },
        )
    }

    /// What a row holds, or `None` if it is not a row of moves: a title, a rule or a total.
    pub(super) fn row(&mut self, line: &str) -> Option<Vec<Finding>> {
        let cells = self.split(line);
        let text = |column: usize| cells.get(column).map_or("", String::as_str);
        let cell = |column| tokens(text(column));
        let is_start = || {
            token::kind_at(&tokens(line.trim_start_matches(['|', ' '])), 0) == Some(Kind::Number(0))
        };
        let is_unsized = |token: &Token| {
            matches!(token.kind, Kind::Word(Word::Filler | Word::Largest | Word::Disk))
        };
        let disk =
            self.disk.map(cell).filter(|cell| !is_blank(cell) && !cell.iter().all(is_unsized));
        let disk = disk.map(|cell| lone_label(&cell));
        let finding = match self.pegs {
            Columns::Joined(column)
                if !cell(column).iter().any(|token| token.kind.is_atom()) && is_start() =>
            {
                Finding::Text
            }
            Columns::Joined(column) => return joined(&cell(column), disk.flatten()),
            Columns::Apart { from, to }
                if is_blank(&cell(from)) && is_blank(&cell(to)) && is_start() =>
            {
                Finding::Text
            }
            // A spreadsheet's error, such as `#REF!`, would pass for a comment.
            Columns::Apart { from, to }
                if [from, to].iter().all(|&column| text(column).starts_with('#')) =>
            {
                Finding::Problem(Problem::NotAMove)
            }
            Columns::Apart { from, to } => {
                let is_total = token::has_word(&tokens(line), &[Word::Total, Word::Moves]);
                self.apart(&cell(from), &cell(to), disk, is_total || cells.len() == 1)?
            }
        };
        Some(vec![finding])
    }

    /// `disk` is `Some(None)` if its cell cannot be read.
    fn apart(
        &self,
        from: &[Token],
        to: &[Token],
        disk: Option<Option<Label>>,
        may_be_text: bool,
    ) -> Option<Finding> {
        match (lone_label(from), lone_label(to), disk) {
            (Some(from), Some(to), None) => Some(Finding::Move(Written { disk: None, from, to })),
            (Some(from), Some(to), Some(Some(Label::Number(disk)))) => {
                Some(Finding::Move(Written { disk: Some(Claim::Disk(disk)), from, to }))
            }
            _ if may_be_text => None,
            (None, None, Some(Some(_))) if is_blank(from) && is_blank(to) => {
                Some(Finding::Problem(Problem::MissingPeg))
            }
            (None, None, None | Some(None)) => None,
            (None, _, _) | (_, None, _) if is_blank(from) || is_blank(to) => {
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

/// The moves in one cell, if there are any. A lone number there is the move's own.
fn joined(cell: &[Token], disk: Option<Label>) -> Option<Vec<Finding>> {
    let mut found = Vec::new();
    prose::read_item(cell, &mut found);
    let mut findings = Vec::from_iter(found.into_iter().map(|found| found.finding));
    if let ([Finding::Move(written)], Some(Label::Number(disk))) = (&mut findings[..], disk) {
        written.disk.get_or_insert(Claim::Disk(disk));
    }
    let is_number = matches!(lone_label(cell), Some(Label::Number(_)));
    (findings.iter().any(Finding::is_about_a_move) && !is_number).then_some(findings)
}

fn is_blank(cell: &[Token]) -> bool {
    !cell.iter().any(|token| token.kind.is_atom() || matches!(token.kind, Kind::Word(_)))
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    token::scan(text, &mut tokens);
    tokens
}

fn heading(cell: &str) -> Option<Field> {
    let name = cell.trim_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
    match name.split([' ', '_']).next() {
        Some("from") if name.ends_with("to") => Some(Field::Moves),
        Some("start") => Some(Field::From),
        Some("end") => Some(Field::To),
        _ => Some(tokens(cell)).filter(|words| words.len() <= 5).map(|words| Field::named(&words)),
    }
}
