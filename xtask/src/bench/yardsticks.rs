//! What the binary is timed against. Each runs as a process of its own, as the binary does.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};

use anyhow::ensure;

#[derive(clap::Subcommand)]
pub(crate) enum Yardstick {
    /// Write this many bytes from a ready buffer
    Write { bytes: usize },
    /// Confirm a distance on four pegs, of up to 16 disks
    Search { start: String, goal: String, moves: usize },
}

impl Yardstick {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Write { bytes } => {
                // The standard library's own handle would scan each block for line ends.
                #[cfg(unix)]
                let out = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
                #[cfg(windows)]
                let out = std::os::windows::io::AsHandle::as_handle(&io::stdout())
                    .try_clone_to_owned()?;
                let mut out = File::from(out);
                let block = vec![b'x'; 1 << 16];
                (0..bytes / block.len()).try_for_each(|_| out.write_all(&block))?;
                out.write_all(&block[..bytes % block.len()])?;
            }
            Self::Search { start, goal, moves } => {
                let found = distance(&start, &goal);
                ensure!(found == moves, "the distance is {found}");
            }
        }
        Ok(())
    }
}

/// Two bits a disk, the smallest lowest.
type Position = u32;

/// Breadth-first from both ends, with a hash set for each of the last two layers.
fn distance(start: &str, goal: &str) -> usize {
    let pack = |pegs: &str| pegs.bytes().fold(0, |all, peg| all << 2 | Position::from(peg - b'A'));
    let mut ends = [start, goal].map(|end| (HashSet::new(), HashSet::from([pack(end)])));
    let mut moves = 0;
    while ends[0].1.is_disjoint(&ends[1].1) {
        let (before, last) = &mut ends[usize::from(ends[1].1.len() < ends[0].1.len())];
        let reached = last.iter().flat_map(|&position| neighbours(position, start.len()));
        let next = reached.filter(|next| !last.contains(next) && !before.contains(next)).collect();
        *before = std::mem::replace(last, next);
        moves += 1;
    }
    moves
}

fn neighbours(position: Position, disks: usize) -> impl Iterator<Item = Position> {
    let mut tops = [disks; 4];
    (0..disks).rev().for_each(|disk| tops[(position >> (2 * disk) & 3) as usize] = disk);
    let moves = (0..16).map(|pair| (pair / 4, pair % 4));
    moves
        .filter(move |&(from, to)| tops[from] < tops[to])
        .map(move |(from, to)| position ^ ((from ^ to) as Position) << (2 * tops[from]))
}

#[test]
fn the_plain_search_finds_known_distances() {
    assert_eq!(distance("AAAAAA", "DDDDDD"), 17);
    assert_eq!([distance("AB", "AB"), distance("AB", "AC")], [0, 1]);
}
