//! Gives a running program its input, and gathers what it prints.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

/// Of standard error, this much is kept from the beginning, and as much from the end.
const KEPT_OF_ERRORS: usize = 4 << 10;

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What a program has printed so far.
pub(super) struct Pipes {
    chunks: Receiver<Chunk>,
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
}

impl Pipes {
    pub(super) fn new(
        output: impl Read + Send + 'static,
        errors: impl Read + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(output, Chunk::Output, sender.clone())?;
        forward(errors, Chunk::Errors, sender)?;
        Ok(Self { chunks, output: Vec::new(), errors: Vec::new() })
    }

    /// Waits so long for more, and returns whether either pipe is still open.
    pub(super) fn take_more(&mut self, patience: Duration) -> bool {
        match self.chunks.recv_timeout(patience) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.errors.extend(bytes);
                if self.errors.len() > 2 * KEPT_OF_ERRORS {
                    self.errors.splice(KEPT_OF_ERRORS..self.errors.len() - KEPT_OF_ERRORS, [b'\n']);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }
}

/// A program need not read its input, so nothing may wait for that.
pub(super) fn feed(mut pipe: impl Write + Send + 'static, input: String) -> io::Result<()> {
    /// Every system's pipes hold this much.
    const FITS_IN_A_PIPE: usize = 512;
    if input.len() <= FITS_IN_A_PIPE {
        let _ = pipe.write_all(input.as_bytes());
    } else {
        std::thread::Builder::new().spawn(move || pipe.write_all(input.as_bytes()))?;
    }
    Ok(())
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    std::thread::Builder::new().spawn(move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
