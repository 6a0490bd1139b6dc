//! A sequence of legal moves, of any length, that is never written out.

mod plan;
mod recipe;

use std::sync::Arc;
use std::{fmt, iter};

pub use plan::Subgoal;
pub(crate) use plan::{Link, Plan};

use crate::position::smallest;
use crate::{Disk, IllegalMove, Move, Position, Puzzle, Step};

/// A number of moves, and whether it is proven to be the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Count {
    /// How many moves.
    pub moves: u128,
    /// If false, a shorter way may exist.
    pub proven: bool,
    /// If it is not proven: a number of moves that no way is shorter than.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u128>,
}

impl Count {
    pub(crate) fn proven(moves: u128) -> Self {
        Self { moves, proven: true, at_least: None }
    }

    /// The same, given that no way is shorter than this. Where the two meet, it is proven.
    pub(crate) fn bounded(self, at_least: u128) -> Self {
        let at_least = self.at_least.unwrap_or(0).max(at_least);
        if self.proven || at_least >= self.moves {
            Self::proven(self.moves)
        } else {
            Self { at_least: Some(at_least), ..self }
        }
    }
}

/// Legal moves from a puzzle's start: a solution, or the moves that someone played.
/// Any move or position along it is found without passing through those before.
///
/// Its serde form takes it to and from a worker that runs the same release.
#[derive(Clone, Debug)]
pub struct Route {
    puzzle: Puzzle,
    plan: Arc<Plan>,
    root: Option<Link>,
    /// Fewer than the root's moves if the route was cut short.
    count: Count,
    method: Method,
}

const CHECKPOINT_EVERY: usize = 64;

#[derive(Clone, Debug)]
enum Method {
    /// For what remains of a recursion: where that began, and how many moves ago.
    Recursive(Option<Box<(Position, u128)>>),
    /// With the position after every so many moves.
    Listed(Arc<[Position]>),
}

impl Route {
    /// The route that `moves` take from the puzzle's start. It need not reach the goal.
    pub fn from_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, IllegalMove> {
        let mut end = puzzle.start;
        let steps = moves.into_iter().map(|attempt| end.play(puzzle.rules, attempt));
        let steps = steps.collect::<Result<Vec<_>, _>>()?;
        Ok(Self::listed(&Puzzle { goal: end, ..*puzzle }, steps, false))
    }

    pub(crate) fn planned(puzzle: &Puzzle, plan: Plan, root: Option<Link>, proven: bool) -> Self {
        let count =
            Count { moves: root.map_or(0, |root| plan.moves(root)), proven, at_least: None };
        Self { puzzle: *puzzle, plan: Arc::new(plan), root, count, method: Method::Recursive(None) }
    }

    /// `steps` must lead from the start to the goal.
    pub(crate) fn listed(puzzle: &Puzzle, steps: Vec<Step>, proven: bool) -> Self {
        let largest = Disk(puzzle.start.disk_count() as u8);
        let (from, to) = (puzzle.start.tower_peg(), puzzle.goal.tower_peg());
        let subgoal = Subgoal { smallest: Disk(1), largest, from, to };
        let mut position = puzzle.start;
        let checkpoints = steps.chunks_exact(CHECKPOINT_EVERY).map(|steps| {
            steps.iter().for_each(|&step| position.apply(step));
            position
        });
        let method = Method::Listed(checkpoints.collect());
        let mut plan = Plan::default();
        let root = plan.call(subgoal, steps.into_iter().map(Link::Step));
        Self { method, ..Self::planned(puzzle, plan, root, proven) }
    }

    /// How long it is, and whether that is proven to be the fewest.
    pub fn count(&self) -> Count {
        self.count
    }

    /// Whether it comes from a recursion. If not, its [`outline`](Self::outline) is a flat list.
    pub fn is_recursive(&self) -> bool {
        matches!(self.method, Method::Recursive(_))
    }

    /// The outermost call, or the only move. A route of no moves has neither.
    pub fn outline(&self) -> Option<Part<'_>> {
        self.root.map(|root| Part::new(&self.plan, root))
    }

    /// Every move.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.steps_after(0)
    }

    /// The moves that follow the first `made`.
    pub fn steps_after(&self, made: u128) -> impl Iterator<Item = Step> + '_ {
        let mut pending = Vec::new();
        self.descend(made, |_, rest, entered| {
            let not_begun = if entered.is_some() { &rest[1..] } else { rest };
            pending.push(not_begun.iter());
        });
        let mut left = self.count.moves.saturating_sub(made);
        iter::from_fn(move || {
            left = left.checked_sub(1)?;
            loop {
                match pending.last_mut()?.next() {
                    Some(&Link::Step(step)) => return Some(step),
                    Some(&Link::Call(index)) => pending.push(self.plan.links(index).iter()),
                    None => drop(pending.pop()),
                }
            }
        })
    }

    /// The position after `made` moves, or after all of them if there are fewer.
    pub fn position_after(&self, made: u128) -> Position {
        let mut position = self.puzzle.start;
        let made = made.min(self.count.moves);
        if let Method::Listed(checkpoints) = &self.method {
            let passed = made as usize / CHECKPOINT_EVERY;
            let rest = made as usize % CHECKPOINT_EVERY;
            position = checkpoints[..passed].last().copied().unwrap_or(position);
            self.steps_after(made - rest as u128).take(rest).for_each(|step| position.apply(step));
            return position;
        }
        self.descend(made, |passed, _, _| {
            for &link in passed {
                match link {
                    Link::Step(step) => position.apply(step),
                    Link::Call(index) => self.reach(self.plan.node(index).subgoal, &mut position),
                }
            }
        });
        position
    }

    /// The calls under way, outermost first, when `made` moves are done and the next is due.
    pub fn calls_after(&self, made: u128) -> Vec<Call<'_>> {
        let mut calls = Vec::new();
        if self.is_recursive() {
            self.descend(made, |_, _, entered| {
                calls.extend(entered.map(|index| Call { plan: &self.plan, index }));
            });
        }
        calls
    }

    /// What remains after `made` moves.
    #[must_use]
    pub fn remainder(&self, made: u128) -> Self {
        let puzzle = Puzzle { start: self.position_after(made), ..self.puzzle };
        let at_least = self.count.at_least.map_or(0, |at_least| at_least.saturating_sub(made));
        let Method::Recursive(origin) = &self.method else {
            return Self::listed(&puzzle, self.steps_after(made).collect(), self.count.proven)
                .at_least(at_least);
        };
        let (start, earlier) = origin.as_deref().copied().unwrap_or((self.puzzle.start, 0));
        let method = Method::Recursive(Some(Box::new((start, earlier.saturating_add(made)))));
        let mut plan = Plan::clone(&self.plan);
        let root = match self.root {
            Some(root) if made < self.count.moves => plan.remainder(root, made),
            _ => None,
        };
        Self { method, ..Self::planned(&puzzle, plan, root, self.count.proven) }.at_least(at_least)
    }

    /// The same, given that no way is shorter than this.
    pub(crate) fn at_least(self, moves: u128) -> Self {
        Self { count: self.count.bounded(moves), ..self }
    }

    /// Its first `moves` moves.
    pub(crate) fn cut_short(&self, moves: u128) -> Self {
        Self { count: Count { moves: moves.min(self.count.moves), ..self.count }, ..self.clone() }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn end(&self) -> Position {
        self.position_after(self.count.moves)
    }

    /// Walks down to the move after `made`. At each level, `visit` gets the links already
    /// passed, the rest, and the call entered next, which is the first of the rest.
    fn descend<'a>(
        &'a self,
        mut made: u128,
        mut visit: impl FnMut(&'a [Link], &'a [Link], Option<u32>),
    ) {
        let mut links = self.root.as_slice();
        loop {
            let is_flat = !self.is_recursive() && links.len() > 1;
            let (passed, rest, left) = if is_flat {
                let (passed, rest) = links.split_at(made.min(links.len() as u128) as usize);
                (passed, rest, 0)
            } else {
                self.plan.split(links, made)
            };
            let Some(&Link::Call(index)) = rest.first() else { return visit(passed, rest, None) };
            visit(passed, rest, Some(index));
            links = self.plan.links(index);
            made = left;
        }
    }

    fn reach(&self, subgoal: Subgoal, position: &mut Position) {
        let disks = smallest(subgoal.largest.size()) & !smallest(subgoal.smallest.size() - 1);
        for peg in position.pegs() {
            position.put(disks & self.puzzle.goal.on(peg), subgoal.to.unwrap_or(peg));
        }
    }
}

/// A piece of a route.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// One move.
    Step(Step),
    /// Several moves with one purpose.
    Call(Call<'a>),
}

impl<'a> Part<'a> {
    fn new(plan: &'a Plan, link: Link) -> Self {
        match link {
            Link::Step(step) => Self::Step(step),
            Link::Call(index) => Self::Call(Call { plan, index }),
        }
    }

    /// How many moves it makes.
    pub fn moves(&self) -> u128 {
        match self {
            Self::Step(_) => 1,
            Self::Call(call) => call.moves(),
        }
    }

    /// What it achieves.
    pub fn subgoal(&self) -> Subgoal {
        match *self {
            Self::Step(Step { disk, from, to }) => {
                Subgoal { smallest: disk, largest: disk, from: Some(from), to: Some(to) }
            }
            Self::Call(call) => call.subgoal(),
        }
    }
}

/// One call of a recursive solution.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    plan: &'a Plan,
    index: u32,
}

impl<'a> Call<'a> {
    /// Within one route, calls with the same id make the same moves.
    pub fn id(&self) -> usize {
        self.index as usize
    }

    /// What it achieves.
    pub fn subgoal(&self) -> Subgoal {
        self.plan.node(self.index).subgoal
    }

    /// How many moves it makes.
    pub fn moves(&self) -> u128 {
        self.plan.node(self.index).moves
    }

    /// Its moves and inner calls, in order.
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let plan = self.plan;
        plan.links(self.index).iter().map(move |&link| Part::new(plan, link))
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plan.node(self.index).fmt(f)
    }
}
