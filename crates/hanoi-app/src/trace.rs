//! The recursion at work: its calls, its returns, and the line of its code that each one is.

use hanoi_engine::{Call, Part, Peg, Puzzle, Rules, Subgoal};
use serde::Serialize;

use crate::listing::{self, Listing};
use crate::reel::Reel;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Tower,
    Gather,
    Roundabout,
    ManyPegs,
}

/// What has just happened in a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Beat {
    /// Nothing yet.
    Start,
    /// The innermost call was made.
    Called,
    /// A disk moved.
    Moved,
    /// A call returned to the innermost one.
    Returned,
    /// Calls are not being stepped through, and the line is that of the next move.
    NextMove,
}

/// One call under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    /// What it achieves.
    #[serde(serialize_with = "crate::as_text::serialize")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub subgoal: Subgoal,
    /// As code: `hanoi(3, A, C, B)`.
    pub call: String,
    /// The name and the value of each argument.
    pub arguments: Vec<(&'static str, String)>,
    /// The name and the value of each variable that it sets.
    pub variables: Vec<(&'static str, String)>,
    /// Whether it is only the next move, seen as a call.
    pub is_single_move: bool,
}

/// Where a recursion stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trace {
    /// The calls under way, outermost first.
    pub frames: Vec<Frame>,
    /// What has just happened.
    pub beat: Beat,
    /// The function, a line at a time.
    pub code: &'static [&'static str],
    /// The other functions that it calls, each with what it gives or does.
    pub meanings: &'static [(&'static str, &'static str)],
    /// The index of its current line.
    pub line: Option<usize>,
}

/// A call on the way down to a move.
#[derive(Clone, Copy)]
struct Level {
    subgoal: Subgoal,
    /// The moves before it, which tell it from an equal call.
    begins: u128,
    /// The line that leads on to the move.
    line: usize,
    /// Its first part, and the first that moves its largest disk.
    parts: Option<(Subgoal, Subgoal)>,
    is_single_move: bool,
}

/// The calls that made the last move, and those that will make the next.
pub(crate) struct Gap {
    method: Method,
    disks: usize,
    before: Vec<Level>,
    after: Vec<Level>,
    shared: usize,
}

impl Gap {
    /// `None` where the moves come from no recursion.
    pub(crate) fn at(reel: &Reel) -> Option<Self> {
        let (route, made) = reel.here().filter(|(route, _)| route.is_recursive())?;
        let root = route.outline()?;
        let moves = route.count().moves;
        let method = Method::of(reel.puzzle(), root)?;
        let path = |made: u128| if made < moves { method.path(root, made) } else { Vec::new() };
        let made = made.min(moves);
        let (before, after) = (made.checked_sub(1).map_or(Vec::new(), path), path(made));
        let is_same = |(one, other): &(&Level, &Level)| {
            (one.begins, one.subgoal) == (other.begins, other.subgoal)
        };
        let shared = before.iter().zip(&after).take_while(is_same).count();
        Some(Self { method, disks: reel.puzzle().goal().disk_count(), before, after, shared })
    }

    /// How many returns and calls there are.
    pub(crate) fn beats(&self) -> usize {
        self.before.len() + self.after.len() - 2 * self.shared
    }

    /// After so many of those, or just before the next move.
    pub(crate) fn trace(&self, beats: Option<usize>) -> Trace {
        let returns = self.before.len() - self.shared;
        let (levels, beat) = match beats {
            None => (&self.after[..], Beat::NextMove),
            Some(0) if self.before.is_empty() => (&[][..], Beat::Start),
            Some(0) => (&self.before[..], Beat::Moved),
            Some(beats) if beats <= returns => {
                (&self.before[..self.before.len() - beats], Beat::Returned)
            }
            Some(beats) => (&self.after[..self.shared + beats - returns], Beat::Called),
        };
        // Each call is given the disks above its caller's largest, whether or not all have to move.
        let callers = levels.iter().map(|caller| caller.subgoal.largest.size() - 1);
        let given = [self.disks].into_iter().chain(callers);
        Trace {
            frames: levels
                .iter()
                .zip(given)
                .map(|(level, n)| self.method.frame(level, n))
                .collect(),
            beat,
            code: self.method.listing().code,
            meanings: self.method.listing().meanings,
            line: levels.last().map(|level| if beat == Beat::Called { 0 } else { level.line }),
        }
    }
}

impl Method {
    /// `None` where no listing would agree with the calls.
    fn of(puzzle: &Puzzle, root: Part<'_>) -> Option<Self> {
        let from_a_tower = root.subgoal().from.is_some();
        root.subgoal().to?;
        match (puzzle.goal().peg_count(), puzzle.rules()) {
            (3, Rules::Standard) if from_a_tower => Some(Self::Tower),
            (3, Rules::Standard) => Some(Self::Gather),
            _ if !from_a_tower => None,
            (3, _) => Some(Self::Roundabout),
            (_, Rules::Standard) => Some(Self::ManyPegs),
            _ => None,
        }
    }

    fn listing(self) -> Listing {
        match self {
            Self::Tower => listing::TOWER,
            Self::Gather => listing::GATHER,
            Self::Roundabout => listing::ROUNDABOUT,
            Self::ManyPegs => listing::MANY_PEGS,
        }
    }

    /// The calls that lead to the move after `made`.
    fn path(self, mut part: Part<'_>, made: u128) -> Vec<Level> {
        let mut levels = Vec::<Level>::new();
        let mut begins = 0;
        while let Part::Call(call) = part {
            let entered = begins;
            let mut index = 0;
            for (place, inner) in call.parts().enumerate() {
                part = inner;
                index = place;
                if made < begins + inner.moves() {
                    break;
                }
                begins += inner.moves();
            }
            levels.push(Level {
                subgoal: call.subgoal(),
                begins: entered,
                line: self.line(call, index),
                parts: leading_parts(call),
                is_single_move: false,
            });
        }
        // A route keeps a call of one move as that move alone.
        let subgoal = part.subgoal();
        if self == Self::ManyPegs
            || levels.last().is_none_or(|caller| caller.subgoal.largest != subgoal.largest)
        {
            let line = if self == Self::Gather { 5 } else { 2 };
            levels.push(Level { subgoal, begins, line, parts: None, is_single_move: true });
        }
        levels
    }

    /// The line of a call's part with this index.
    fn line(self, call: Call<'_>, index: usize) -> usize {
        let whole = call.subgoal();
        let parts = Vec::from_iter(call.parts().map(|part| part.subgoal()));
        let own_moves =
            |parts: &[Subgoal]| parts.iter().filter(|part| part.largest == whole.largest).count();
        let place = 2 * own_moves(&parts[..index]) + own_moves(&parts[index..=index]);
        match self {
            Self::ManyPegs if parts[index].smallest > whole.smallest => 6,
            Self::ManyPegs if index + 1 == parts.len() => 7,
            Self::ManyPegs => 5,
            Self::Tower | Self::Gather => 4 + place,
            Self::Roundabout if whole.largest.size() == 1 => 2,
            Self::Roundabout if own_moves(&parts) == 1 => 4 + place,
            Self::Roundabout => 8 + place,
        }
    }

    fn frame(self, level: &Level, given: usize) -> Frame {
        let Subgoal { largest, from, to, .. } = level.subgoal;
        let (source, target) = (("source", letter(from)), ("target", letter(to)));
        let (arguments, variables) = match (self, level.parts) {
            (Self::Tower | Self::Roundabout, _) => {
                let n = ("n", largest.to_string());
                (vec![n, source, target, ("spare", third(from, to))], Vec::new())
            }
            (Self::Gather, parts) => {
                let from = parts.map_or(from, |(_, own_move)| own_move.from);
                let variables = vec![("k", largest.to_string()), ("spare", third(from, to))];
                (vec![("n", given.to_string()), target], variables)
            }
            (Self::ManyPegs, parts) => {
                let split = |(small, large): (Subgoal, Subgoal)| {
                    vec![
                        ("small", disks(small)),
                        ("large", disks(large)),
                        ("spare", letter(small.to)),
                    ]
                };
                (
                    vec![("disks", disks(level.subgoal)), source, target],
                    parts.map_or(Vec::new(), split),
                )
            }
        };
        let values = Vec::from_iter(arguments.iter().map(|(_, value)| value.as_str())).join(", ");
        let name = if self == Self::Gather { "gather" } else { "hanoi" };
        Frame {
            subgoal: level.subgoal,
            call: format!("{name}({values})"),
            arguments,
            variables,
            is_single_move: level.is_single_move,
        }
    }
}

fn leading_parts(call: Call<'_>) -> Option<(Subgoal, Subgoal)> {
    let parts = || call.parts().map(|part| part.subgoal());
    parts().next().zip(parts().find(|part| part.largest == call.subgoal().largest))
}

fn letter(peg: Option<Peg>) -> String {
    peg.map(|peg| peg.to_string()).unwrap_or_default()
}

fn third(one: Option<Peg>, other: Option<Peg>) -> String {
    let third =
        |(one, other): (Peg, Peg)| Peg::new(3_usize.checked_sub(one.index() + other.index())?);
    letter(one.zip(other).and_then(third))
}

fn disks(Subgoal { smallest, largest, .. }: Subgoal) -> String {
    if smallest == largest { largest.to_string() } else { format!("{smallest}-{largest}") }
}
