//! Cuts a record into its cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::source::split_line;

const MOST_COLUMNS: usize = 64;
/// As much of a cell as can matter.
const LONGEST_CELL: usize = 512;

pub(super) struct Splitter {
    pub(super) separator: u8,
    /// It is slow to build, so that waits for a line with a quotation mark.
    reader: Option<Reader>,
}

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        Self { separator, reader: None }
    }

    /// The cells of the record at the front of `text`, and its length.
    pub(super) fn split(&mut self, text: &[u8]) -> Option<(Vec<Vec<u8>>, usize)> {
        let line = split_line(text).0;
        let separator = self.separator;
        if b",;\t".contains(&separator) && line.contains(&b'"') {
            let build = || ReaderBuilder::new().delimiter(separator).build();
            return split_quoted(text, self.reader.get_or_insert_with(build));
        }
        let inner = line.trim_ascii().strip_prefix(b"|").unwrap_or(line);
        let cells = inner.split(|&byte| byte == separator).take(MOST_COLUMNS);
        let cells = cells.filter(|cell| separator != b' ' || !cell.is_empty());
        Some((
            cells.map(|cell| cell[..cell.len().min(LONGEST_CELL)].to_vec()).collect(),
            line.len(),
        ))
    }
}

fn split_quoted(text: &[u8], reader: &mut Reader) -> Option<(Vec<Vec<u8>>, usize)> {
    reader.reset();
    let mut cells = Vec::new();
    let mut cell = Vec::new();
    let mut buffer = [0; LONGEST_CELL];
    let mut at = 0;
    while cells.len() <= MOST_COLUMNS {
        let (result, read, written) = reader.read_field(&text[at..], &mut buffer);
        at += read;
        cell.extend(&buffer[..written.min(LONGEST_CELL - cell.len())]);
        match result {
            ReadFieldResult::Field { record_end } => {
                cells.push(std::mem::take(&mut cell));
                if record_end {
                    // The line end belongs to the next block.
                    return Some((cells, if read > 0 { at - 1 } else { at }));
                }
            }
            ReadFieldResult::End => return None,
            _ => {}
        }
    }
    None
}
