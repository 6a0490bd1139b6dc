//! The recursive functions that are shown beside a solution, and what their names mean.

use super::method::Purpose::{
    self, BaseCase, Clear, ClearAgain, ClearForDetour, Move, MoveHalfway, Restack,
};

pub(crate) struct Listing {
    pub(crate) name: &'static str,
    pub(crate) code: &'static [&'static str],
    pub(crate) meanings: &'static [(&'static str, &'static str)],
    /// The index of each line that a call can stand at, and what it does.
    pub(crate) purposes: &'static [(usize, Purpose)],
}

impl Listing {
    /// What a line writes for the arguments of its call.
    pub(crate) fn passed_at(&self, line: usize) -> std::str::Split<'static, &'static str> {
        self.code[line].split(['(', ')']).nth(1).unwrap_or_default().split(", ")
    }
}

pub(crate) const TOWER: Listing = Listing {
    name: "hanoi",
    purposes: &[(2, BaseCase), (4, Clear), (5, Move), (6, Restack)],
    code: &[
        "def hanoi(n, source, target, spare):",
        "    if n == 1:",
        "        move(1, source, target)",
        "        return",
        "    hanoi(n - 1, source, spare, target)",
        "    move(n, source, target)",
        "    hanoi(n - 1, spare, target, source)",
    ],
    meanings: &[],
};

pub(crate) const GATHER: Listing = Listing {
    name: "gather",
    purposes: &[(2, BaseCase), (4, Clear), (5, Move), (6, Restack)],
    code: &[
        "def gather(n, target):",
        "    k = largest_not_on(target, up_to=n)",
        "    if k == 0: return",
        "    spare = third(peg_of(k), target)",
        "    gather(k - 1, spare)",
        "    move(k, peg_of(k), target)",
        "    gather(k - 1, target)",
    ],
    meanings: &[
        ("largest_not_on", "the largest of disks 1 to n that is elsewhere, or 0"),
        ("peg_of", "the peg that a disk is on"),
        ("third", "the peg that is neither of two"),
    ],
};

pub(crate) const ROUNDABOUT: Listing = Listing {
    name: "hanoi",
    purposes: &[
        (2, BaseCase),
        (4, Clear),
        (5, Move),
        (6, Restack),
        (8, ClearForDetour),
        (9, MoveHalfway),
        (10, ClearAgain),
        (11, Move),
        (12, Restack),
    ],
    code: &[
        "def hanoi(n, source, target, spare):",
        "    if n == 1:",
        "        carry(1, source, target)",
        "    elif allowed(source, target):",
        "        hanoi(n - 1, source, spare, target)",
        "        move(n, source, target)",
        "        hanoi(n - 1, spare, target, source)",
        "    else:",
        "        hanoi(n - 1, source, target, spare)",
        "        move(n, source, spare)",
        "        hanoi(n - 1, target, source, spare)",
        "        move(n, spare, target)",
        "        hanoi(n - 1, source, target, spare)",
    ],
    meanings: &[
        ("allowed", "whether the rules let a disk go straight from one peg to the other"),
        ("carry", "one move if that is allowed, or else two by way of the spare"),
    ],
};

pub(crate) const MANY_PEGS: Listing = Listing {
    name: "hanoi",
    purposes: &[(2, BaseCase), (5, Clear), (6, Move), (7, Restack)],
    code: &[
        "def hanoi(disks, source, target):",
        "    if len(disks) == 1:",
        "        move(disks, source, target)",
        "        return",
        "    small, large, spare = split(disks)",
        "    hanoi(small, source, spare)",
        "    hanoi(large, source, target)  # avoids spare",
        "    hanoi(small, spare, target)",
    ],
    meanings: &[(
        "split",
        "chooses the small disks to put aside, the large ones under them, and a free peg for the small",
    )],
};
