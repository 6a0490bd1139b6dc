//! Moves whose parts have names: the rows of a table, and objects.

use serde_json::{Deserializer, Map, Value};

use super::forms::Rule;
use super::grammar::{Line, Setting};
use super::item::Kind;
use crate::read::words::Field;
use crate::read::written::{DiskName, Label, Notation, Number, Stacks, WrittenMove};

const SEPARATORS: [char; 6] = ['|', '\t', ';', ',', '&', ' '];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Field(Field),
    Peg(Label),
    /// Its cells are not read, unless they are positions.
    Note,
}

/// A table's header.
#[derive(PartialEq)]
pub(super) struct Table {
    separator: char,
    columns: Vec<Column>,
}

impl Table {
    pub(super) fn headed_by(text: &str, setting: Setting<'_>) -> Option<Self> {
        SEPARATORS.into_iter().filter(|&separator| text.contains(separator)).find_map(|separator| {
            let mut columns = Vec::new();
            for cell in cells(text, separator) {
                // The parameters of a function are no header.
                if cell.contains(['(', '[']) != cell.contains([')', ']']) {
                    return None;
                }
                let peg = || Line::new(&cell, setting).whole(Rule::Peg, 0)?.label;
                let known = Field::of(&cell).map(Column::Field).or_else(|| peg().map(Column::Peg));
                // Any sentence would be a header with spaces between its cells.
                columns.push(if separator == ' ' { known? } else { known.unwrap_or(Column::Note) });
            }
            let fields: Vec<_> = columns
                .iter()
                .filter_map(|column| match column {
                    Column::Field(field) => Some(*field),
                    _ => None,
                })
                .collect();
            let pegs = columns.iter().filter(|column| matches!(column, Column::Peg(_))).count();
            let has_positions = pegs == setting.pegs && !fields.is_empty();
            let is_header = Field::make_a_move(&fields) && pegs == 0 || has_positions;
            let is_distinct = (1..fields.len()).all(|at| !fields[..at].contains(&fields[at]));
            (is_header && is_distinct && columns.len() > 1).then_some(Self { separator, columns })
        })
    }

    pub(super) fn row(&self, text: &str, setting: Setting<'_>) -> Option<Vec<Kind>> {
        let mut cells = cells(text, self.separator);
        if cells.len() > self.columns.len() {
            return None;
        }
        cells.resize(self.columns.len(), String::new());
        Row::of(self.columns.iter().copied().zip(cells), setting)?.items(Notation::Table)
    }
}

fn cells(text: &str, separator: char) -> Vec<String> {
    match separator {
        ' ' => text.split_whitespace().map(String::from).collect(),
        '|' => {
            let inside = text.trim();
            let inside = inside.strip_prefix('|').unwrap_or(inside);
            inside.strip_suffix('|').unwrap_or(inside).split('|').map(String::from).collect()
        }
        _ if !text.contains('"') => text.split(separator).map(String::from).collect(),
        _ => {
            let mut reader = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
            let (mut output, mut ends) = (vec![0; text.len() + 1], vec![0; text.len() + 1]);
            let line = [text.as_bytes(), b"\n"].concat();
            let (_, _, _, count) = reader.read_record(&line, &mut output, &mut ends);
            let starts = [0].into_iter().chain(ends.iter().copied());
            let cell = |(start, &end)| String::from_utf8_lossy(&output[start..end]).into();
            starts.zip(&ends[..count]).map(cell).collect()
        }
    }
}

/// What the cells of one row or object hold.
#[derive(Default)]
struct Row {
    from: Option<Label>,
    to: Option<Label>,
    disk: Option<DiskName>,
    step: Option<u64>,
    whole_move: Option<WrittenMove>,
    stacks: Stacks,
}

impl Row {
    /// `None` if a cell does not hold what its column says.
    fn of(cells: impl Iterator<Item = (Column, String)>, setting: Setting<'_>) -> Option<Self> {
        let mut row = Self::default();
        for (column, text) in cells {
            // A spreadsheet writes some whole numbers as 3.0.
            let cell = Line::new(text.trim_end().trim_end_matches(".0"), setting);
            let number = match cell.tokens.first() {
                Some(only) if cell.is_over(1, ".") => only.number,
                _ => None,
            };
            match column {
                Column::Peg(label) => {
                    let (disks, end) = cell.stack(cell.past_signs("[(", 0));
                    if !cell.is_over(end, "])") {
                        return None;
                    }
                    row.stacks.labels.push(label);
                    row.stacks.disks.push(disks);
                }
                _ if cell.is_over(0, "-") => {}
                Column::Field(Field::From) => row.from = cell.whole(Rule::Peg, 0)?.label,
                Column::Field(Field::To) => row.to = cell.whole(Rule::Peg, 0)?.label,
                Column::Field(Field::Disk) => {
                    let named = format!("disk {}", cell.text);
                    let found = cell.whole(Rule::Disk, 0);
                    let found =
                        found.or_else(|| Line::new(&named, setting).whole(Rule::Disk, 0))?;
                    row.disk = found.disk.or(found.size.map(DiskName::Size));
                }
                Column::Field(Field::Step | Field::Move) if number.is_some() => row.step = number,
                Column::Field(Field::Step) => row.step = cell.whole(Rule::Step, 0)?.number,
                Column::Field(Field::Move) => {
                    let parsed =
                        cell.whole_move(0).filter(|parsed| parsed.written.number.is_none());
                    row.whole_move =
                        Some(parsed.filter(|parsed| cell.is_over(parsed.end, "."))?.written);
                }
                Column::Field(Field::Position) => row.stacks = cell.full_position()?,
                Column::Note => row.stacks = cell.full_position().unwrap_or(row.stacks),
            }
        }
        Some(row)
    }

    /// Its move and its position. `None` if it has neither, or half a move.
    fn items(self, notation: Notation) -> Option<Vec<Kind>> {
        let has_move = self.from.is_some() || self.to.is_some() || self.whole_move.is_some();
        let mut items = Vec::new();
        if has_move || self.stacks.disks.is_empty() {
            items.push(Kind::Move(self.written(notation)?));
        }
        if !self.stacks.disks.is_empty() {
            items.push(Kind::position(self.stacks));
        }
        Some(items)
    }

    fn written(&self, notation: Notation) -> Option<WrittenMove> {
        let from = self.from.or(self.whole_move.map(|whole| whole.from));
        let from = from.or(self.disk.map(|_| Label::Unsaid))?;
        let to = self.to.or(self.whole_move.map(|whole| whole.to))?;
        let disk = self.disk.or(self.whole_move.and_then(|whole| whole.disk));
        let mut written = WrittenMove::new(disk, from, to, notation);
        written.number = self.step.map(Number::Step);
        let is_sound = self.whole_move.is_none_or(|whole| whole.agrees_with(&written));
        is_sound.then_some(written)
    }
}

impl Line<'_> {
    /// A quick test that spares prose the search for a header.
    pub(super) fn may_be_header(&self) -> bool {
        self.text.contains(['|', '\t', ';', '&', '"'])
            || self.tokens.len() <= 8
            || self.text.split(',').all(|cell| cell.split_whitespace().count() <= 3)
    }

    fn full_position(&self) -> Option<Stacks> {
        self.position(0).filter(|stacks| stacks.disks.len() == self.setting.pegs)
    }

    /// The items of the object whose first key is this token, and the index after it.
    pub(super) fn object(&self, at: usize) -> Option<(Vec<Kind>, usize)> {
        let before = self.text[..self.tokens.get(at)?.start].strip_suffix(['"', '\''])?;
        let start = before.trim_end().strip_suffix('{')?.len();
        // Only a position may be nested in it, which spares a search of a deep nest.
        let mut braces = self.text[start..].match_indices(['{', '}']).take(4).map(|brace| brace.1);
        if !braces.any(|brace| brace == "}") {
            return None;
        }
        let mut text = self.text[start..].to_owned();
        if self.text[before.len()..].starts_with('\'') {
            text = text.replace('\'', "\"");
        }
        let mut objects = Deserializer::from_str(&text).into_iter::<Map<String, Value>>();
        let object = objects.next()?.ok()?;
        let end = self.tokens.partition_point(|token| token.start < start + objects.byte_offset());
        let mut cells = Vec::new();
        for (key, value) in &object {
            let column = Field::of(key).map_or(Column::Note, Column::Field);
            // Nothing accounts for a number under any other name.
            if column == Column::Note && value.is_number() {
                return None;
            }
            if !value.is_null() {
                cells
                    .push((column, value.as_str().map_or_else(|| value.to_string(), String::from)));
            }
        }
        Some((Row::of(cells.into_iter(), self.setting)?.items(Notation::Objects)?, end))
    }
}
