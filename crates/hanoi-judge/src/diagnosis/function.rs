//! The textbook's recursive function as data, and what it prints.
//!
//! ```text
//! hanoi(n, source, target, spare):
//!     base case
//!     hanoi(n - 1, source, spare, target)
//!     move disk n from source to target
//!     hanoi(n - 1, spare, target, source)
//! ```

/// What a peg is to one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Target,
    Spare,
}

use Role::{Source, Spare, Target};

/// What a call is given as its source, its target and its spare.
pub(super) type Pegs = [Role; 3];

pub(super) const UNCHANGED: Pegs = [Source, Target, Spare];
pub(super) const FIRST_CALL: Pegs = [Source, Spare, Target];
pub(super) const SECOND_CALL: Pegs = [Spare, Target, Source];

/// A move, by the roles that its pegs have in the top call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Printed {
    pub(super) disk: Option<u8>,
    pub(super) from: Role,
    pub(super) to: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Base {
    /// With this many disks or fewer, it returns.
    Returns(u8),
    /// With this many disks or fewer, it makes one move and returns.
    Moves(u8, Role, Role),
    /// Like `Moves` from the source to the target, but it always says "disk 1".
    MovesDiskOne(u8),
    /// It names the puzzle's own source and target.
    MovesFixed,
    /// It moves one disk, and then goes on as for more.
    FallsThrough,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Call {
    With(Pegs),
    /// It names the puzzle's own pegs, whatever the caller was given.
    WithFixed(Pegs),
    /// With `n - 2` disks.
    TooSmall,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Middle {
    Moves(Role, Role),
    /// It names the puzzle's own source and target.
    MovesFixed,
    /// It says "disk n - 1".
    NamesSmallerDisk,
    /// It says "disk n + 1".
    NamesLargerDisk,
    /// It says "disk 1" for every disk.
    NamesDiskOne,
    /// It is made again after the second call.
    Repeated,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BodyLine {
    FirstCall,
    Move,
    SecondCall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Top {
    With(Pegs),
    OneFewer,
    OneMore,
}

/// How the pegs of a call reach a function that lists its parameters in another order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Binding {
    /// For each parameter, the one that its argument was meant for.
    pub(super) meant_for: Pegs,
    pub(super) affects: Affected,
}

/// Which calls are written for another order. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Affected {
    RecursiveCalls,
    TopCall,
    /// The move itself is a call for one disk.
    Move,
}

/// One statement that has letters in place of some of its pegs, and may name any disk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Letters {
    /// `None` is the base case.
    pub(super) line: Option<BodyLine>,
    pub(super) pegs: [Option<Role>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Function {
    pub(super) base: Base,
    pub(super) first: Call,
    pub(super) middle: Middle,
    pub(super) second: Call,
    pub(super) order: [BodyLine; 3],
    pub(super) binding: Binding,
    pub(super) top: Top,
    pub(super) letters: Option<Letters>,
}

impl Function {
    /// The two right ones, which stop at no disks and at one.
    pub(super) const TEXTBOOK: [Self; 2] =
        [Self::right(Base::Returns(0)), Self::right(Base::Moves(1, Source, Target))];

    const fn right(base: Base) -> Self {
        Self {
            base,
            first: Call::With(FIRST_CALL),
            middle: Middle::Moves(Source, Target),
            second: Call::With(SECOND_CALL),
            order: [BodyLine::FirstCall, BodyLine::Move, BodyLine::SecondCall],
            binding: Binding { meant_for: UNCHANGED, affects: Affected::RecursiveCalls },
            top: Top::With(UNCHANGED),
            letters: None,
        }
    }

    /// Whether it prints exactly these moves for a tower of `disks`.
    pub(super) fn prints(&self, disks: u8, moves: &[Printed]) -> bool {
        let mut rest = moves.iter();
        let mut is_next = |printed: Printed| {
            rest.next().is_some_and(|next| {
                let is_other_disk = next.disk.zip(printed.disk).is_some_and(|(a, b)| a != b);
                (next.from, next.to) == (printed.from, printed.to) && !is_other_disk
            })
        };
        self.length(self.size(disks)) == moves.len() && self.run(disks, &mut is_next)
    }

    /// Hands each move to `print`, for as long as that returns true. Returns whether it always did.
    pub(super) fn run(&self, disks: u8, print: &mut impl FnMut(Printed) -> bool) -> bool {
        let pegs = match self.top {
            Top::With(pegs) => pegs,
            Top::OneFewer | Top::OneMore => UNCHANGED,
        };
        self.call(self.size(disks), self.bound(pegs, Affected::TopCall), print)
    }

    fn size(&self, disks: u8) -> u8 {
        match self.top {
            Top::With(_) => disks,
            Top::OneFewer => disks - 1,
            Top::OneMore => disks + 1,
        }
    }

    fn bound(&self, pegs: Pegs, call: Affected) -> Pegs {
        if call <= self.binding.affects { pick(pegs, self.binding.meant_for) } else { pegs }
    }

    fn call(&self, disks: u8, pegs: Pegs, print: &mut impl FnMut(Printed) -> bool) -> bool {
        let moved = |pegs: Pegs, disk, from: Role, to: Role| Printed {
            disk: Some(disk),
            from: pegs[from as usize],
            to: pegs[to as usize],
        };
        match self.base {
            Base::Returns(limit) if disks <= limit => return true,
            Base::Moves(limit, from, to) if disks <= limit => {
                return print(self.lettered(None, moved(pegs, disks, from, to)));
            }
            Base::MovesDiskOne(limit) if disks <= limit => {
                return print(moved(pegs, 1, Source, Target));
            }
            Base::MovesFixed if disks <= 1 => {
                return print(moved(UNCHANGED, disks, Source, Target));
            }
            Base::FallsThrough if disks == 0 => return true,
            Base::FallsThrough if disks == 1 && !print(moved(pegs, 1, Source, Target)) => {
                return false;
            }
            _ => {}
        }
        let middle = match self.middle {
            Middle::Moves(from, to) => Some(self.lettered(
                Some(BodyLine::Move),
                moved(self.bound(pegs, Affected::Move), disks, from, to),
            )),
            Middle::MovesFixed => Some(moved(UNCHANGED, disks, Source, Target)),
            Middle::NamesSmallerDisk => Some(moved(pegs, disks - 1, Source, Target)),
            Middle::NamesLargerDisk => Some(moved(pegs, disks + 1, Source, Target)),
            Middle::NamesDiskOne => Some(moved(pegs, 1, Source, Target)),
            Middle::Repeated => Some(moved(pegs, disks, Source, Target)),
            Middle::Missing => None,
        };
        let is_followed = self.order.iter().all(|line| match line {
            BodyLine::FirstCall | BodyLine::SecondCall => self.recurse(*line, disks, pegs, print),
            BodyLine::Move => middle.is_none_or(&mut *print),
        });
        is_followed && (self.middle != Middle::Repeated || middle.is_none_or(print))
    }

    fn recurse(
        &self,
        line: BodyLine,
        disks: u8,
        own: Pegs,
        print: &mut impl FnMut(Printed) -> bool,
    ) -> bool {
        let (call, right) = match line {
            BodyLine::FirstCall => (self.first, FIRST_CALL),
            _ => (self.second, SECOND_CALL),
        };
        let (disks, mut pegs) = match call {
            Call::With(roles) => (disks - 1, pick(own, roles)),
            Call::WithFixed(pegs) => (disks - 1, pegs),
            Call::TooSmall => (disks.saturating_sub(2), pick(own, right)),
            Call::Missing => return true,
        };
        if let Some(letters) = self.letters_of(Some(line)) {
            pegs = [0, 1, 2].map(|at| letters[at].unwrap_or(pegs[at]));
        }
        self.call(disks, self.bound(pegs, Affected::RecursiveCalls), print)
    }

    fn letters_of(&self, line: Option<BodyLine>) -> Option<[Option<Role>; 3]> {
        self.letters.filter(|letters| letters.line == line).map(|letters| letters.pegs)
    }

    fn lettered(&self, line: Option<BodyLine>, printed: Printed) -> Printed {
        let Some([from, to, _]) = self.letters_of(line) else { return printed };
        Printed { disk: None, from: from.unwrap_or(printed.from), to: to.unwrap_or(printed.to) }
    }

    /// How many moves a call makes. That rules out most functions without running them.
    fn length(&self, disks: u8) -> usize {
        let own = match self.middle {
            Middle::Missing => 0,
            Middle::Repeated => 2,
            _ => 1,
        };
        let mut one_fewer = 0;
        let mut two_fewer = 0;
        for size in 0..=disks {
            let of = |call| match call {
                Call::Missing => 0,
                Call::TooSmall if size > 1 => two_fewer,
                _ => one_fewer,
            };
            let length = match self.base {
                Base::Returns(limit) if size <= limit => 0,
                Base::Moves(limit, ..) | Base::MovesDiskOne(limit) if size <= limit => 1,
                Base::MovesFixed if size <= 1 => 1,
                Base::FallsThrough if size == 0 => 0,
                Base::FallsThrough if size == 1 => 1 + own,
                _ => of(self.first) + own + of(self.second),
            };
            two_fewer = one_fewer;
            one_fewer = length;
        }
        one_fewer
    }
}

fn pick(pegs: Pegs, roles: Pegs) -> Pegs {
    roles.map(|role| pegs[role as usize])
}
