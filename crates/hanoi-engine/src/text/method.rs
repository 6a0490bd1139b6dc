//! How to solve any tower, and what a player's mistakes say about that.

use std::fmt;

use super::plural;
use crate::Pattern;

/// How to solve any tower on three pegs, as headings with a paragraph each.
pub fn method() -> [(&'static str, &'static str); 3] {
    [
        (
            "The recursion",
            "To move a tower, first move all the disks above its largest onto the spare peg. Then move \
             the largest. Then move those disks back on top of it. Each smaller tower is moved in the \
             same way, so n disks take 2^n - 1 moves.",
        ),
        (
            "The smallest disk's cycle",
            "Move the smallest disk on every other move, always the same way round. To go from A to C, \
             it goes A, C, B, A with an odd number of disks, and A, B, C, A with an even number. In \
             between, make the only other legal move.",
        ),
        (
            "From any position",
            "Find the largest disk that is out of place. Gather all smaller disks on the third peg, \
             move it home, and go on with the next largest.",
        ),
    ]
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parity { disks, right } => {
                let (parity, peg) =
                    if disks % 2 == 1 { ("odd", "goal") } else { ("even", "spare peg") };
                write!(
                    f,
                    "The first move had the wrong parity. With an {parity} number of disks, it goes to the {peg}, {right}."
                )
            }
            Self::WrongPeg { moves: [first, last], largest, built, needed } => write!(
                f,
                "Moves {first} to {last} built the tower of disks 1-{largest} on the wrong peg: on {built}, not on {needed}."
            ),
            Self::SameDiskTwice { number, disk, times } => {
                write!(f, "The same disk moved twice in a row: disk {disk}, at move {number}")?;
                if times > 1 {
                    write!(f, ", and {} more", plural(times - 1, "time"))?;
                }
                write!(f, ". One move would do.")
            }
        }
    }
}
