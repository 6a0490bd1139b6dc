//! A slip in a student's terms. It speaks of roles, since functions list their pegs in any order.

use std::fmt;

use super::function::{
    Base, Binding, BodyLine, Call, FIRST_CALL, Middle, Pegs, Role, SECOND_CALL, Top, UNCHANGED,
};
use super::slip::Slip;

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Source => "the source",
            Self::Target => "the target",
            Self::Spare => "the spare",
        })
    }
}

impl fmt::Display for BodyLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FirstCall => "the call that clears the way",
            Self::Move => "the move of the largest disk",
            Self::SecondCall => "the call that brings the smaller tower back",
        })
    }
}

pub(super) const ALSO_IN_BASE_CASE: &str =
    " If the base case makes a move of its own, that move is wrong in the same way.";

pub(super) const OR_BOTH_CALLS: &str = " If it does use them, then both recursive calls pass their pegs on in an unchanged order, which prints the same.";

pub(super) fn text(slips: &[Slip]) -> String {
    let mistakes = if slips.len() == 1 { "one mistake" } else { "two mistakes" };
    let sentences = slips.iter().map(|&slip| sentences(slip)).collect::<Vec<_>>().join(" ");
    format!(
        "The moves look as if they came from the usual recursive function with {mistakes}. {sentences}"
    )
}

fn sentences(slip: Slip) -> String {
    match slip {
        Slip::Base(base) => base_case(base),
        Slip::FirstCall(call) => recursive_call("The first recursive call", call, FIRST_CALL),
        Slip::Move(middle) => middle_move(middle),
        Slip::SecondCall(call) => recursive_call("The second recursive call", call, SECOND_CALL),
        Slip::Order([first, second, third]) => format!(
            "Its steps are in the wrong order: {first}, then {second}, then {third}. It should move the smaller tower to the spare, then the largest disk, and then the smaller tower to the target."
        ),
        Slip::ParameterOrder(binding) => parameter_order(binding),
        Slip::TopCall(Top::With(pegs)) => {
            wrong_pegs("The call that starts the recursion", "the tower", pegs, UNCHANGED)
        }
        Slip::TopCall(Top::OneFewer) => {
            "The call that starts the recursion is given one disk too few.".into()
        }
        Slip::TopCall(Top::OneMore) => {
            "The call that starts the recursion is given one disk too many.".into()
        }
    }
}

fn base_case(base: Base) -> String {
    match base {
        Base::Returns(_) => "The base case returns at one disk without moving it. It should move that disk from the source to the target.".into(),
        Base::MovesFixed => "The base case always names the same two pegs. It should use the source and the target that the function was given.".into(),
        Base::FallsThrough => "The base case moves its disk and does not return, so the disk is moved again. It should return.".into(),
        Base::Moves(0, ..) | Base::MovesDiskOne(0) => "The base case makes a move when there are no disks left. With no disks, it should only return.".into(),
        Base::Moves(1, from, to) => format!("The base case moves its disk from {from} to {to}. It should go from the source to the target."),
        Base::Moves(..) | Base::MovesDiskOne(_) => "The base case makes a single move for two disks. It should do so only for one.".into(),
    }
}

fn middle_move(middle: Middle) -> String {
    match middle {
        Middle::Moves(from, to) => format!("The move between the two calls takes the largest disk from {from} to {to}. It should go from the source to the target."),
        Middle::NamesDiskOne => "The move between the two calls always names disk 1. It should name the largest disk of its own call.".into(),
        Middle::MovesFixed => "The move between the two calls always names the same two pegs. It should use the source and the target that the function was given.".into(),
        Middle::NamesSmallerDisk => "The move between the two calls names a disk that is one too small. It should name the largest disk of its own call.".into(),
        Middle::NamesLargerDisk => "The move between the two calls names a disk that is one too large. It should name the largest disk of its own call.".into(),
        Middle::Repeated => "The largest disk is moved again after the second call. It should move only once, between the two calls.".into(),
        Middle::Missing => "The largest disk is never moved. Between the two calls, it should go from the source to the target.".into(),
    }
}

fn recursive_call(name: &str, call: Call, right: Pegs) -> String {
    let [from, to, _] = right;
    match call {
        Call::With(pegs) => wrong_pegs(name, "the smaller tower", pegs, right),
        Call::WithFixed(_) => format!(
            "{name} always names the same pegs. It should pass on the pegs that the function was given, to go from {from} to {to}."
        ),
        Call::TooSmall => {
            format!("{name} leaves out two disks. It should leave out only the largest.")
        }
        Call::Missing => format!(
            "{name} is missing, or is never reached. It should move the smaller tower from {from} to {to}."
        ),
    }
}

fn wrong_pegs(name: &str, tower: &str, [from, to, spare]: Pegs, right: Pegs) -> String {
    let [right_from, right_to, right_spare] = right;
    if (from, to) == (right_from, right_to) {
        format!("{name} uses {spare} as its free peg too. It should use {right_spare}.")
    } else {
        format!(
            "{name} moves {tower} from {from} to {to}. It should go from {right_from} to {right_to}."
        )
    }
}

fn parameter_order(Binding { meant_for, .. }: Binding) -> String {
    let misplaced: Vec<_> =
        UNCHANGED.into_iter().filter(|&role| meant_for[role as usize] != role).collect();
    let effect = match misplaced[..] {
        [one, other] => format!("{one} and {other} change places"),
        _ => "every peg gets the wrong role".into(),
    };
    format!(
        "The calls list the pegs in another order than the function's definition does, so {effect} at each call. They should all use the definition's order."
    )
}
