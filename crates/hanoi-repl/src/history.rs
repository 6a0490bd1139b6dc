//! Each prompt's earlier answers, in a file of plain lines.
//!
//! rustyline's own file history waits on locks and rewrites the file. This only ever appends
//! a line, which needs no lock and loses no other game's lines. Every failure is ignored:
//! history is never worth stopping a game for.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::dialogue::Prompt;

const BYTES_RECALLED: u64 = 32 << 10;
const LONGEST_KEPT: usize = 4 << 10;

pub(crate) fn path(folder: &Path, prompt: Prompt) -> PathBuf {
    folder.join(match prompt {
        Prompt::Choice => "choice.txt",
        Prompt::Move => "move.txt",
        Prompt::Disks => "disks.txt",
    })
}

pub(crate) fn is_worth_keeping(line: &str) -> bool {
    !line.trim().is_empty() && line.len() <= LONGEST_KEPT && !line.contains(char::is_control)
}

/// The latest answers, oldest first. A damaged file is set aside, and its good lines kept.
pub(crate) fn load(path: &Path) -> Vec<String> {
    let bytes = tail(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let is_sound = |line: &str| !line.contains(|c: char| c.is_control() || c == '\u{fffd}');
    let lines = text.trim_start_matches('\u{feff}').lines();
    let good = lines.clone().filter(|line| is_sound(line) && is_worth_keeping(line));
    let good: Vec<_> = good.map(String::from).collect();
    if !lines.clone().all(is_sound) && fs::rename(path, path.with_extension("damaged")).is_ok() {
        good.iter().for_each(|line| append(path, line));
    } else if !text.is_empty() && !text.ends_with('\n') {
        append(path, "");
    }
    good
}

pub(crate) fn append(path: &Path, line: &str) {
    // Opening a named pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return;
    }
    let _ = path.parent().map(fs::create_dir_all);
    if let Ok(mut file) = File::options().create(true).append(true).open(path) {
        let _ = file.write_all(format!("{line}\n").as_bytes());
    }
}

/// The whole lines near the end of a file.
fn tail(path: &Path) -> io::Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    let mut bytes = Vec::new();
    if found.is_file() {
        let mut file = File::open(path)?;
        let start = file.seek(SeekFrom::Start(found.len().saturating_sub(BYTES_RECALLED)))?;
        file.take(2 * BYTES_RECALLED).read_to_end(&mut bytes)?;
        if start > 0
            && let Some(end_of_part) = bytes.iter().position(|&byte| byte == b'\n')
        {
            bytes.drain(..end_of_part);
        }
    }
    Ok(bytes)
}
