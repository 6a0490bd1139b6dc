//! Rows under a header: CSV as RFC 4180 has it, Markdown, LaTeX, or columns of text.

mod cells;
mod role;
mod row;

use cells::Splitter;
pub(super) use role::Role;
use row::Row;

use crate::read::source::split_line;
use crate::read::token::{Kind, Lexer, Token, has_word, kinds};
use crate::read::words::{Name, Word};
use crate::read::{Finding, Label, Options, Problem};

const SEPARATORS: &[u8] = b"\t|&;, ";
/// A header has one of these, unless its columns are named by a letter alone.
const HEADER_WORDS: [Word; 10] = [
    Word::To,
    Word::From,
    Word::Name(Name::Source),
    Word::Name(Name::Left),
    Word::Step,
    Word::Move,
    Word::List,
    Word::Peg,
    Word::Tower,
    Word::State,
];

pub(super) struct Table {
    splitter: Splitter,
    roles: Vec<Role>,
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
        let words = tokens.iter().filter(|token| matches!(token.kind, Kind::Word(_))).count();
        let is_code =
            tokens.iter().any(|token| matches!(token.kind, Kind::Open(b'[' | b'{') | Kind::Equals));
        let has_few_words = words < 2 && !has_word(tokens, &[Word::Step, Word::Move]);
        if is_sentence || is_code || has_few_words || !has_word(tokens, &HEADER_WORDS) {
            return None;
        }
        let is_bare =
            tokens.iter().all(|token| matches!(token.kind, Kind::Word(_)) || token.text == b"#");
        let separates = |&&separator: &&u8| {
            line.trim_ascii().contains(&separator) && (separator != b' ' || is_bare)
        };
        SEPARATORS.iter().filter(separates).find_map(|&separator| {
            let mut splitter = Splitter::new(separator);
            let (cells, _) = splitter.split(line)?;
            let role = |cell: &Vec<u8>| Role::of(&Vec::from_iter(Lexer::new(cell, options.names)));
            let table =
                Self { splitter, roles: cells.iter().map(role).collect(), has_labels: false };
            table.is_plausible(tokens, options.pegs).then_some(table)
        })
    }

    fn separator(&self) -> u8 {
        self.splitter.separator
    }

    fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&other| other == role).count()
    }

    fn is_plausible(&self, header: &[Token<'_>], pegs: usize) -> bool {
        let stacks = Vec::from_iter(self.roles.iter().filter_map(|role| match role {
            Role::Stack(label) => Some(std::mem::discriminant(label)),
            _ => None,
        }));
        let has_pegs = (self.count(Role::From) == 1
            || self.count(Role::From) == 0
                && self.count(Role::Disk) == 1
                && self.separator() != b' '
                && self.count(Role::Other) == 0)
            && self.count(Role::To) == 1;
        let others = self.count(Role::Other);
        let known = self.roles.len() - others;
        if self.separator() == b' ' {
            return has_pegs
                && stacks.is_empty()
                && others <= 1
                && (known > 2 || has_word(header, &[Word::From]));
        }
        let has_brackets = header.iter().any(|token| token.kind == Kind::Close);
        // `A,left,middle` is a row: the names of the pegs are of one kind.
        let has_stacks = stacks.len() == pegs
            && stacks.iter().all(|kind| *kind == stacks[0])
            && (others <= 1 || !has_brackets);
        let has_moves =
            self.count(Role::Move) > 0 && (known > 1 || b"|\t".contains(&self.separator()));
        (has_stacks || stacks.is_empty())
            && (has_pegs || has_stacks || has_moves && (self.separator() != b',' || others == 0))
    }

    /// What the row at the front of `text` says, and its length. `None` if it is no row.
    pub(super) fn row(
        &mut self,
        text: &[u8],
        options: Options<'_>,
    ) -> Option<(Vec<Finding>, usize)> {
        let line = split_line(text).0;
        let is_bracketed = matches!(line.trim_ascii_start(), [b'[' | b'{' | b'(', ..])
            && matches!(self.roles[0], Role::Step | Role::Disk | Role::From);
        if is_bracketed || !line.contains(&self.separator()) {
            return None;
        }
        let (cells, length) = self.splitter.split(text)?;
        let is_content =
            |token: &Token<'_>| !matches!(token.kind, Kind::Stop | Kind::Newline | Kind::Colon);
        let cells =
            cells.iter().map(|cell| Lexer::new(cell, options.names).filter(is_content).collect());
        let row = Row { roles: &self.roles, cells: cells.collect(), pegs: options.pegs };
        if self.is_prose(&row, line) {
            return None;
        }
        // A quotation mark that never closes would take the rest of the text.
        if length > line.len() && memchr::memchr_iter(b'"', &text[..length]).count() % 2 == 1 {
            return Some((vec![Finding::damaged(Problem::NotAMove)], line.len()));
        }
        let findings = row.findings();
        if let [Finding::Move(said), ..] = &findings[..] {
            self.has_labels |= matches!(said.written.from, Label::Letter(_) | Label::Number(_));
        }
        Some((findings, length))
    }

    /// Whether a line with the separator in it is other text all the same.
    fn is_prose(&self, row: &Row<'_, '_>, line: &[u8]) -> bool {
        let is_full = row.cells.len() == self.roles.len();
        // A spreadsheet's error, such as `#N/A`, is a damaged cell and no comment.
        let is_error = is_full && matches!(line, [b'#', b'A'..=b'Z', b'/' | b'A'..=b'Z', ..]);
        let may_be_long =
            self.separator() == b'|' || matches!(self.roles[0], Role::Other | Role::Move);
        let is_list =
            line.trim_ascii_start().starts_with(b"[") && row.cells.len() > self.roles.len();
        // "Source: A", under the words "from to".
        let is_legend = self.roles[0] == Role::From && line.contains(&b':');
        row.first().len() > 3 && !may_be_long && !is_error
            || is_list
            || self.has_labels && row.is_wordy()
            || has_word(row.first(), &[Word::Total])
            || self.separator() == b' ' && (!is_full || is_legend)
    }
}
