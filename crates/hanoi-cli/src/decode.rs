//! Turns text, however it was saved, into UTF-8. All input passes through here.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

const CHUNK: usize = 64 << 10;

/// A file, or standard input for `-`.
pub(crate) fn source(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Bytes that are all in memory, as [`Decoded`] would give them.
pub(crate) fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// Follows and drops a byte-order mark, and replaces bytes that are not text with U+FFFD.
///
/// It returns whatever has arrived, never waiting to fill a buffer or to see the three bytes
/// of a mark, so a program can hold a conversation through a pipe.
pub(crate) struct Decoded<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    raw: Vec<u8>,
    text: Vec<u8>,
    unread: std::ops::Range<usize>,
}

impl<R: Read> Decoded<R> {
    pub(crate) fn new(source: R) -> Self {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        // A byte becomes at most three, and a few may be left over from the chunk before.
        Self { source, decoder, raw: vec![0; CHUNK], text: vec![0; 3 * CHUNK + 32], unread: 0..0 }
    }

    /// Whether the next read may have to wait.
    pub(crate) fn is_drained(&self) -> bool {
        self.unread.is_empty()
    }
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let length = match self.source.read(&mut self.raw) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let (_, _, written, _) =
                decoder.decode_to_utf8(&self.raw[..length], &mut self.text, length == 0);
            self.unread = 0..written;
            self.decoder.take_if(|_| length == 0);
        }
        Ok(&self.text[self.unread.clone()])
    }

    fn consume(&mut self, amount: usize) {
        self.unread.start += amount;
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
