//! Rows under a header: CSV as RFC 4180 has it, Markdown, LaTeX, or columns of text.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::phrases::{self, Context, Lead, Phrase, Within, peg};
use super::{brackets, positions};
use crate::read::source::split_line;
use crate::read::token::{Kind, Lexer, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{Finding, Form, Label, Notation, Options, Problem, Said, Tone, Written};

const SEPARATORS: &[u8] = b"\t|&;, ";
const MOST_COLUMNS: usize = 64;
/// As much of a cell as can matter.
const LONGEST_CELL: usize = 512;

/// What a column or a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Step,
    Disk,
    From,
    To,
    /// A whole move.
    Move,
    State,
    /// The disks on one peg.
    Stack(Label),
    Other,
}

impl Role {
    pub(super) fn of(name: &[Token<'_>]) -> Self {
        let has = |words: &[Word]| has_word(name, words);
        let is_from = has(&[Word::From, Word::Name(Name::Source)]);
        let is_to = has(&[Word::To, Word::Name(Name::Destination)]);
        let stack = peg(name).filter(|(_, length)| *length == name.len()).map(|(label, _)| label);
        let has_label =
            name.iter().any(|token| matches!(token.kind, Kind::Letter(_) | Kind::Number(_)));
        match stack {
            _ if has(&[Word::State]) && !is_from && !is_to => Self::State,
            Some(label) if has_label && (name.len() > 1 || !label.is_number()) => {
                Self::Stack(label)
            }
            _ if name.iter().rposition(|token| token.kind == Kind::Close).is_some_and(|at| {
                !name[..at].iter().any(|token| matches!(token.kind, Kind::Open(_)))
            }) =>
            {
                Self::Other
            }
            _ if has_label || name.len() > 5 || has(&[Word::Unknown]) && name.len() > 2 => {
                Self::Other
            }
            _ if is_from && is_to => Self::Move,
            _ if has(&[Word::Disk]) && !is_from && (!is_to || has(&[Word::Move])) => Self::Disk,
            _ if is_from => Self::From,
            _ if is_to => Self::To,
            _ if has(&[Word::Step, Word::Index]) || name.iter().any(|token| token.text == b"#") => {
                Self::Step
            }
            _ if has(&[Word::Move, Word::List]) => Self::Move,
            Some(label) if !label.is_number() => Self::Stack(label),
            _ => Self::Other,
        }
    }
}

pub(super) struct Table {
    separator: u8,
    roles: Vec<Role>,
    splitter: csv_core::Reader,
    /// Whether a row has had pegs that are letters or numbers.
    has_labels: bool,
}

impl Table {
    /// The table that a line is the header of.
    pub(super) fn under(line: &[u8], tokens: &[Token<'_>], options: Options<'_>) -> Option<Self> {
        let is_sentence = matches!(
            kinds::<3>(tokens),
            [Kind::Number(_), ..] | [Kind::Word(_), Kind::Word(Word::Disk), Kind::Number(_)]
        );
        let has_words =
            tokens.iter().filter(|token| matches!(token.kind, Kind::Word(_))).nth(1).is_some();
        let is_code =
            tokens.iter().any(|token| matches!(token.kind, Kind::Open(b'[' | b'{') | Kind::Equals));
        if is_sentence || is_code || !has_words && !has_word(tokens, &[Word::Step, Word::Move]) {
            return None;
        }
        SEPARATORS.iter().filter(|separator| line.contains(separator)).find_map(|&separator| {
            let (cells, _) = Self::new(separator).cells(line)?;
            let role = |cell: &Vec<u8>| Role::of(&Vec::from_iter(Lexer::new(cell, options.names)));
            let table = Self { roles: cells.iter().map(role).collect(), ..Self::new(separator) };
            table.is_plausible(tokens, options.pegs).then_some(table)
        })
    }

    fn new(separator: u8) -> Self {
        let splitter = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, roles: Vec::new(), splitter, has_labels: false }
    }

    fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&other| other == role).count()
    }

    fn stacks(&self) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(|&column| matches!(self.roles[column], Role::Stack(_)))
    }

    fn is_plausible(&self, header: &[Token<'_>], pegs: usize) -> bool {
        let has_pegs = self.count(Role::From) == 1 && self.count(Role::To) == 1;
        let known = self.roles.len() - self.count(Role::Other);
        if self.separator == b' ' {
            let is_bare = header
                .iter()
                .all(|token| matches!(token.kind, Kind::Word(_)) || token.text == b"#");
            return has_pegs
                && is_bare
                && self.stacks().count() == 0
                && self.count(Role::Other) <= 1
                && (known > 2 || has_word(header, &[Word::From]));
        }
        let has_brackets = header.iter().any(|token| token.kind == Kind::Close);
        let has_stacks =
            self.stacks().count() == pegs && (self.count(Role::Other) <= 1 || !has_brackets);
        let has_moves =
            self.count(Role::Move) > 0 && (known > 1 || b"|\t".contains(&self.separator));
        (has_stacks || self.stacks().count() == 0)
            && (has_pegs
                || has_stacks
                || has_moves && self.separator != b','
                || has_moves && self.count(Role::Other) == 0)
    }

    /// The cells of the record at the front of `text`, and its length.
    fn cells(&mut self, text: &[u8]) -> Option<(Vec<Vec<u8>>, usize)> {
        let line = split_line(text).0;
        if !matches!(self.separator, b',' | b';' | b'\t') {
            let inner = line.trim_ascii().strip_prefix(b"|").unwrap_or(line);
            let cells = inner.split(|&byte| byte == self.separator).take(MOST_COLUMNS);
            let cells = cells.filter(|cell| self.separator != b' ' || !cell.is_empty());
            return Some((
                cells.map(|cell| cell[..cell.len().min(LONGEST_CELL)].to_vec()).collect(),
                line.len(),
            ));
        }
        self.splitter.reset();
        let (mut cells, mut cell, mut at, mut buffer) =
            (Vec::new(), Vec::new(), 0, [0; LONGEST_CELL]);
        loop {
            let (result, read, written) = self.splitter.read_field(&text[at..], &mut buffer);
            at += read;
            cell.extend(&buffer[..written.min(LONGEST_CELL - cell.len())]);
            match result {
                ReadFieldResult::Field { record_end } => {
                    cells.push(std::mem::take(&mut cell));
                    if record_end {
                        // The line end belongs to the next block.
                        return Some((cells, at - usize::from(read > 0)));
                    }
                }
                ReadFieldResult::End => return None,
                _ => {}
            }
            if cells.len() > MOST_COLUMNS {
                return None;
            }
        }
    }

    /// What the row at the front of `text` says, and its length. `None` if it is no row.
    pub(super) fn row(
        &mut self,
        text: &[u8],
        options: Options<'_>,
    ) -> Option<(Vec<Finding>, usize)> {
        let line = split_line(text).0;
        if !line.contains(&self.separator) {
            return None;
        }
        let (cells, length) = self.cells(text)?;
        let cells = Vec::from_iter(cells.iter().map(|cell| {
            let is_content =
                |token: &Token<'_>| !matches!(token.kind, Kind::Stop | Kind::Newline | Kind::Colon);
            Vec::from_iter(Lexer::new(cell, options.names).filter(is_content))
        }));
        let cell = |role| {
            let column = self.roles.iter().position(|&other| other == role)?;
            Some(cells.get(column).map_or(&[][..], Vec::as_slice))
        };
        let is_blank = |cell: &[Token<'_>]| cell.iter().all(|token| token.kind == Kind::Dash);
        let first = cells.iter().find(|cell| !cell.is_empty()).map_or(&[][..], Vec::as_slice);
        // A spreadsheet's error, such as `#N/A`, is a damaged cell and no comment.
        let is_error = matches!(line, [b'#', b'A'..=b'Z', b'/' | b'A'..=b'Z', ..])
            && cells.len() == self.roles.len();
        let is_prose = self.separator != b'|'
            && !is_error
            && first.len() > 3
            && self.roles[0] != Role::Other
            && self.roles[0] != Role::Move;
        let is_wordy = |cell: &[Token<'_>]| {
            cell.iter().any(|token| matches!(token.kind, Kind::Word(_)))
                && peg(cell).is_none()
                && !cell.iter().any(|token| token.kind == Kind::Comment)
        };
        let is_prose = is_prose
            || self.has_labels
                && cell(Role::From).is_some_and(is_wordy)
                && cell(Role::To).is_some_and(|to| to.is_empty() || is_wordy(to))
                && !matches!(kinds(first), [Kind::Number(_), Kind::End]);
        if is_prose
            || has_word(first, &[Word::Total])
            || self.separator == b' ' && cells.len() != self.roles.len()
        {
            return None;
        }
        // A quotation mark that never closes would take the rest of the text.
        if text[..length].iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            && length > line.len()
        {
            return Some((vec![Finding::Problem(Problem::NotAMove)], line.len()));
        }
        let context = Context {
            pegs: options.pegs,
            lead: Lead::None,
            within: Within::List,
            step: None,
            after: None,
        };
        let step = cell(Role::Step).or(cell(Role::Move)).and_then(|cell| match kinds(cell) {
            [Kind::Number(step), Kind::End] => Some(step),
            _ => None,
        });
        let disk = cell(Role::Disk).filter(|cell| !is_blank(cell));
        let written = match (cell(Role::From).zip(cell(Role::To)), self.whole_move(&cells)) {
            _ if kind_at(first, 0) == Kind::Dots => return Some((vec![Finding::Dots], length)),
            _ if step == Some(0)
                && disk.is_none()
                && cell(Role::From).or(cell(Role::Move)).is_none_or(|cell| {
                    phrases::read(cell, context).is_none() && peg(cell).is_none()
                }) =>
            {
                None
            }
            (Some((from, to)), _) if is_blank(from) && is_blank(to) && disk.is_none() => None,
            (Some((from, to)), _) => Some(pegs_in(from, to, context)),
            (None, Some(cell)) if !is_blank(cell) => Some(move_in(cell, context)),
            (None, _) => None,
        };
        let mut findings = Vec::new();
        if let Some(written) = written {
            let named = disk.and_then(brackets::disk_in);
            let is_odd = disk.is_some_and(|cell| {
                named.is_none() && !has_word(cell, &[Word::Size, Word::Filler])
            });
            findings.push(match written.filter(|_| !is_odd) {
                Some(written) => {
                    let written = Written { disk: named.or(written.disk), ..written };
                    Finding::Move(Said {
                        written,
                        form: Form::Other(Notation::Table),
                        tone: Tone::Plain,
                        step,
                    })
                }
                None => Finding::Problem(Problem::NotAMove),
            });
        }
        let state = cell(Role::State)
            .and_then(|cell| positions::lists(cell, Context { lead: Lead::State, ..context }));
        if let Some((Phrase::Position(stacks), _)) = state {
            findings.push(Finding::Position(stacks));
        } else if self.stacks().count() > 0 {
            let mut columns = Vec::from_iter(self.stacks());
            columns.sort_by_key(|&column| {
                if let Role::Stack(Label::Letter(letter)) = self.roles[column] {
                    letter
                } else {
                    ' '
                }
            });
            let stacks = Vec::from_iter(columns.iter().map(|&column| {
                cells.get(column).map_or(Vec::new(), |cell| positions::numbers(cell))
            }));
            findings.extend(
                stacks.iter().any(|stack| !stack.is_empty()).then_some(Finding::Position(stacks)),
            );
        }
        self.has_labels |= matches!(
            written,
            Some(Some(Written { from: Label::Letter(_) | Label::Number(_), .. }))
        );
        Some((findings, length))
    }

    /// The last column called "Move", since an earlier one holds the move's number.
    fn whole_move<'c, 't>(&self, cells: &'c [Vec<Token<'t>>]) -> Option<&'c [Token<'t>]> {
        let cell = cells.get(self.roles.iter().rposition(|&role| role == Role::Move)?)?;
        Some(&cell[..]).filter(|_| {
            self.stacks().count() == 0 || !matches!(kinds(cell), [Kind::Number(_), Kind::End])
        })
    }
}

fn pegs_in(from: &[Token<'_>], to: &[Token<'_>], context: Context) -> Option<Written> {
    let label = |cell: &[Token<'_>]| {
        let (label, length) = brackets::value(cell, context)?;
        matches!(kind_at(cell, length), Kind::End | Kind::Open(b'(')).then_some(label)
    };
    Some(Written { disk: None, from: label(from)?, to: label(to)? })
}

fn move_in(cell: &[Token<'_>], context: Context) -> Option<Written> {
    match (0..cell.len()).find_map(|at| phrases::read(&cell[at..], context))?.0 {
        Phrase::Move(written, _) | Phrase::Description(written) => Some(written),
        _ => None,
    }
}
