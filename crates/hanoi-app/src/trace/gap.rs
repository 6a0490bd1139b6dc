//! The calls and returns that lie between one move and the next.

use hanoi_engine::{Call, Part, Step, Subgoal};

use super::Beat;
use super::method::{Method, Purpose};
use crate::reel::Reel;

/// A call on the way down to a move.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// For a call that moves nothing, it is the caller's.
    pub(crate) subgoal: Subgoal,
    /// The moves before it, which tell it from an equal call.
    pub(crate) begins: u128,
    pub(crate) moves: u128,
    /// The line that it is at.
    pub(crate) line: usize,
    /// Its first part, and the first that moves its largest disk.
    pub(super) parts: Option<(Subgoal, Subgoal)>,
    pub(super) is_single_move: bool,
}

/// One step of the recursion.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) method: Method,
    /// How many the puzzle has.
    pub(super) disks: usize,
    /// The calls under way, outermost first.
    pub(crate) levels: Vec<Level>,
    pub(crate) beat: Beat,
    /// The call that has just returned, or at the start the one that is about to be made.
    pub(super) beside: Option<Level>,
    /// The move that was just made, or for [`Beat::NextMove`] the one to come.
    pub(super) step: Option<Step>,
}

impl Moment {
    /// The caller and the call, if the function has just called itself.
    pub(crate) fn recursive_call(&self) -> Option<(Level, Level)> {
        match self.levels[..] {
            [.., caller, call] if self.beat == Beat::Called => Some((caller, call)),
            _ => None,
        }
    }

    fn call(&self, levels: &[Level]) -> Self {
        Self { levels: levels.into(), beat: Beat::Called, beside: None, ..*self }
    }

    fn returned(&self) -> Self {
        let mut levels = self.levels.clone();
        let beside = levels.pop();
        Self { levels, beat: Beat::Returned, beside, ..*self }
    }

    /// `gather` also calls itself where there is nothing to move, which a route leaves out.
    fn idle_call(&self, purpose: Purpose) -> [Self; 2] {
        let mut levels = self.levels.clone();
        let caller = levels.last_mut().expect("a call has a caller");
        caller.line = Method::Gather.line_for(purpose);
        let line = Method::Gather.line_for(Purpose::BaseCase);
        let idle = Level { moves: 0, line, is_single_move: false, ..*caller };
        levels.push(idle);
        let called = self.call(&levels);
        let returned = called.returned();
        [called, returned]
    }
}

pub(crate) struct Gap {
    /// The last move or the start, and then each return and call.
    moments: Vec<Moment>,
    next_move: Moment,
}

impl Gap {
    /// `None` where the moves come from no recursion.
    pub(crate) fn at(reel: &Reel) -> Option<Self> {
        let (route, made) = reel.here().filter(|(route, _)| route.is_recursive())?;
        let root = route.outline()?;
        let moves = route.count().moves;
        let method = Method::of(reel.puzzle(), root)?;
        let made = made.min(moves);
        let last = made.checked_sub(1);
        let before = last.map_or(Vec::new(), |last| path(method, root, last));
        let after = if made < moves { path(method, root, made) } else { Vec::new() };
        let first = Moment {
            method,
            disks: reel.puzzle().goal().disk_count(),
            beat: if before.is_empty() { Beat::Start } else { Beat::Moved },
            beside: after.first().copied(),
            levels: before,
            step: last.and_then(|last| route.steps_after(last).next()),
        };
        let step = route.steps_after(made).next();
        let next_move = Moment { beat: Beat::NextMove, step, ..first.call(&after) };
        Some(Self { moments: moments(first, &after, made), next_move })
    }

    /// How many returns and calls there are.
    pub(crate) fn beats(&self) -> usize {
        self.moments.len() - 1
    }

    /// After so many of those, or just before the next move.
    pub(crate) fn moment(&self, beats: Option<usize>) -> Option<&Moment> {
        beats.map_or(Some(&self.next_move), |beats| self.moments.get(beats))
    }
}

/// From `first` until the calls under way are those `after`.
fn moments(first: Moment, after: &[Level], made: u128) -> Vec<Moment> {
    let is_same = |(one, other): &(&Level, &Level)| {
        (one.begins, one.subgoal) == (other.begins, other.subgoal)
    };
    let shared = first.levels.iter().zip(after).take_while(is_same).count();
    let is_gather = first.method == Method::Gather;
    let mut now = first;
    let mut moments = vec![now.clone()];
    if is_gather && now.levels.len() > shared {
        moments.extend(now.idle_call(Purpose::Restack));
    }
    while now.levels.len() > shared {
        now = now.returned();
        moments.push(now.clone());
    }
    for depth in shared..after.len() {
        now = now.call(&after[..=depth]);
        moments.push(now.clone());
    }
    if is_gather && after.last().is_some_and(|innermost| innermost.begins == made) {
        moments.extend(now.idle_call(Purpose::Clear));
    }
    moments
}

/// The calls that lead to the move after `made`.
fn path(method: Method, mut part: Part<'_>, made: u128) -> Vec<Level> {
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
            moves: call.moves(),
            line: method.line(call, index),
            parts: leading_parts(call),
            is_single_move: false,
        });
    }
    // A route keeps a call of one move as that move alone.
    let subgoal = part.subgoal();
    if method == Method::ManyPegs
        || levels.last().is_none_or(|caller| caller.subgoal.largest != subgoal.largest)
    {
        let purpose = if method == Method::Gather { Purpose::Move } else { Purpose::BaseCase };
        let line = method.line_for(purpose);
        levels.push(Level { subgoal, begins, moves: 1, line, parts: None, is_single_move: true });
    }
    levels
}

fn leading_parts(call: Call<'_>) -> Option<(Subgoal, Subgoal)> {
    let parts = || call.parts().map(|part| part.subgoal());
    parts().next().zip(parts().find(|part| part.largest == call.subgoal().largest))
}
