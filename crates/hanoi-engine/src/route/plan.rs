//! The shared calls that a route is made of.

use std::ops::Range;

use crate::{Disk, Peg, Step};

/// What one call of the recursion achieves: a run of disks goes somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subgoal {
    /// The smallest disk that it may move.
    pub smallest: Disk,
    /// The largest disk that it moves.
    pub largest: Disk,
    /// Their peg before, unless they are spread over several.
    pub from: Option<Peg>,
    /// Their peg after, unless they end spread out as in the puzzle's goal.
    pub to: Option<Peg>,
}

/// A single move, or a call by its index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Step(Step),
    Call(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) subgoal: Subgoal,
    pub(super) moves: u128,
    links: Range<usize>,
}

/// Calls that refer to earlier calls. One made many times is stored once, so 2^100 moves
/// take a few hundred entries.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    nodes: Vec<Node>,
    links: Vec<Link>,
}

impl Plan {
    /// Adds a call. One of no moves is nothing, and one of a single move is that move.
    pub(crate) fn call(
        &mut self,
        subgoal: Subgoal,
        links: impl IntoIterator<Item = Link>,
    ) -> Option<Link> {
        let first = self.links.len();
        self.links.extend(links);
        match self.links[first..] {
            [] => None,
            [Link::Step(_)] => self.links.pop(),
            ref links => {
                let moves = links.iter().map(|&link| self.moves(link)).sum();
                self.nodes.push(Node { subgoal, moves, links: first..self.links.len() });
                Some(Link::Call(self.nodes.len() as u32 - 1))
            }
        }
    }

    pub(crate) fn moves(&self, link: Link) -> u128 {
        match link {
            Link::Step(_) => 1,
            Link::Call(index) => self.node(index).moves,
        }
    }

    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    pub(super) fn links(&self, index: u32) -> &[Link] {
        &self.links[self.node(index).links.clone()]
    }

    /// Divides `links` into those that lie wholly within the first `moves` moves and the
    /// rest, and says how many moves into the rest that leaves us.
    pub(super) fn split<'a>(
        &self,
        links: &'a [Link],
        mut moves: u128,
    ) -> (&'a [Link], &'a [Link], u128) {
        let mut passed = 0;
        while let Some(left) = links.get(passed).and_then(|&l| moves.checked_sub(self.moves(l))) {
            passed += 1;
            moves = left;
        }
        (&links[..passed], &links[passed..], moves)
    }

    /// What remains of `link` after fewer moves than it has.
    pub(super) fn remainder(&mut self, link: Link, made: u128) -> Option<Link> {
        let (Link::Call(index), 1..) = (link, made) else { return Some(link) };
        let (_, rest, made) = self.split(self.links(index), made);
        let rest = rest.to_vec();
        let (&begun, untouched) = rest.split_first()?;
        let begun = self.remainder(begun, made);
        if untouched.is_empty() {
            return begun;
        }
        let subgoal = Subgoal { from: None, ..self.node(index).subgoal };
        self.call(subgoal, begun.into_iter().chain(untouched.iter().copied()))
    }
}
