//! A call's arguments, as the function's code names them.

use hanoi_engine::{Peg, Subgoal};

use super::gap::{Level, Moment};
use super::method::{Method, Purpose};
use super::{Argument, Disks, Frame};

/// What a call is asked to do.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) disks: Disks,
    pub(crate) source: Option<Peg>,
    pub(crate) target: Peg,
    pub(crate) spare: Option<Peg>,
}

impl Moment {
    /// The task of `level`, which `caller` called.
    pub(crate) fn task(&self, caller: Option<&Level>, level: &Level) -> Task {
        let Subgoal { from, to, .. } = level.subgoal;
        let mut target = to.expect("each function gathers its disks on one peg");
        let own = Disks::of(level.subgoal);
        match self.method {
            Method::Tower | Method::Roundabout => {
                Task { disks: own, source: from, target, spare: third(from, target) }
            }
            Method::ManyPegs => {
                let spare = level.parts.and_then(|(small, _)| small.to);
                Task { disks: own, source: from, target, spare }
            }
            Method::Gather => {
                // Each call is given the disks above its caller's largest, whether or not all move.
                let largest = caller.map_or(self.disks, |caller| caller.subgoal.largest.size() - 1);
                let mut spare = third(level.source_of_largest(), target);
                if level.moves == 0 {
                    let clears =
                        |caller: &Level| self.method.purpose(caller.line) == Purpose::Clear;
                    if caller.is_some_and(clears)
                        && let Some(aside) = spare
                    {
                        target = aside;
                    }
                    spare = None;
                }
                Task { disks: Disks { smallest: 1, largest }, source: None, target, spare }
            }
        }
    }

    /// The call at this depth, from 0.
    pub(super) fn frame(&self, depth: usize) -> Frame {
        let caller = self.levels[..depth].last();
        let level = &self.levels[depth];
        let Task { disks, source, target, spare } = self.task(caller, level);
        let n = ("n", disks.largest.to_string());
        let target = ("target", target.to_string());
        let source = ("source", letter(source));
        let spare = ("spare", letter(spare));
        let (values, variables) = match (self.method, level.parts) {
            (Method::Tower | Method::Roundabout, _) => (vec![n, source, target, spare], Vec::new()),
            (Method::Gather, _) if level.moves == 0 => (vec![n, target], vec![("k", "0".into())]),
            (Method::Gather, _) => {
                (vec![n, target], vec![("k", level.subgoal.largest.to_string()), spare])
            }
            (Method::ManyPegs, None) => {
                (vec![("disks", disks.sizes()), source, target], Vec::new())
            }
            (Method::ManyPegs, Some((small, large))) => {
                let [small, large] = [small, large].map(|part| Disks::of(part).sizes());
                let variables = vec![("small", small), ("large", large), spare];
                (vec![("disks", disks.sizes()), source, target], variables)
            }
        };
        let listing = self.method.listing();
        let mut passed = caller.into_iter().flat_map(|caller| listing.passed_at(caller.line));
        let argument = |(name, value)| Argument { name, value, passed_as: passed.next() };
        let arguments: Vec<Argument> = values.into_iter().map(argument).collect();
        let values: Vec<&str> = arguments.iter().map(|argument| argument.value.as_str()).collect();
        Frame {
            subgoal: (level.moves > 0).then_some(level.subgoal),
            purpose: self.purpose_of(caller, level),
            call: format!("{}({})", listing.name, values.join(", ")),
            arguments,
            variables,
            is_single_move: level.is_single_move,
        }
    }
}

impl Level {
    pub(super) fn source_of_largest(&self) -> Option<Peg> {
        self.parts.map_or(self.subgoal.from, |(_, own_move)| own_move.from)
    }
}

pub(super) fn letter(peg: Option<Peg>) -> String {
    peg.map(|peg| peg.to_string()).unwrap_or_default()
}

fn third(one: Option<Peg>, other: Peg) -> Option<Peg> {
    Peg::new(3_usize.checked_sub(one?.index() + other.index())?)
}
