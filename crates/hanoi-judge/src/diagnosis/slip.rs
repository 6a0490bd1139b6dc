//! The ways in which a learner changes one statement of the textbook's function.

use super::Statement;
use super::function::Role::{Source, Spare, Target};
use super::function::{
    Affected, Base, Binding, BodyLine, Call, FIRST_CALL, Function, Letters, Middle, Pegs, Role,
    SECOND_CALL, Top, UNCHANGED,
};

const ROLES: [Role; 3] = [Source, Target, Spare];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slip {
    Base(Base),
    FirstCall(Call),
    Move(Middle),
    SecondCall(Call),
    Order([BodyLine; 3]),
    ParameterOrder(Binding),
    TopCall(Top),
}

impl Slip {
    /// Statement by statement, and within one the likelier first.
    pub(super) fn all() -> Vec<Self> {
        let mut slips: Vec<_> =
            wrong_moves().map(|(from, to)| Self::Base(Base::Moves(1, from, to))).collect();
        let bases = [
            Base::Returns(1),
            Base::MovesFixed,
            Base::FallsThrough,
            Base::Moves(0, Source, Target),
            Base::Moves(2, Source, Target),
            Base::MovesDiskOne(0),
            Base::MovesDiskOne(2),
        ];
        slips.extend(bases.map(Self::Base));
        slips.extend(wrong_calls(FIRST_CALL).map(Self::FirstCall));
        slips.extend(wrong_moves().map(|(from, to)| Self::Move(Middle::Moves(from, to))));
        slips.extend(
            [
                Middle::Missing,
                Middle::Repeated,
                Middle::NamesDiskOne,
                Middle::NamesSmallerDisk,
                Middle::NamesLargerDisk,
                Middle::MovesFixed,
            ]
            .map(Self::Move),
        );
        slips.extend(wrong_calls(SECOND_CALL).map(Self::SecondCall));
        for meant_for in arrangements().filter(|&pegs| pegs != UNCHANGED) {
            let lines = [BodyLine::FirstCall, BodyLine::Move, BodyLine::SecondCall];
            slips.push(Self::Order(meant_for.map(|role| lines[role as usize])));
            for affects in [Affected::RecursiveCalls, Affected::TopCall, Affected::Move] {
                slips.push(Self::ParameterOrder(Binding { meant_for, affects }));
            }
        }
        slips.extend(wrong_pegs(UNCHANGED).map(|pegs| Self::TopCall(Top::With(pegs))));
        slips.extend([Top::OneFewer, Top::OneMore].map(Self::TopCall));
        slips.sort_by_key(|slip| slip.statement());
        slips
    }

    pub(super) fn statement(self) -> Statement {
        match self {
            Self::Base(_) => Statement::BaseCase,
            Self::FirstCall(_) => Statement::FirstCall,
            Self::Move(_) => Statement::Move,
            Self::SecondCall(_) => Statement::SecondCall,
            Self::Order(_) => Statement::Order,
            Self::ParameterOrder(_) => Statement::ParameterOrder,
            Self::TopCall(_) => Statement::TopCall,
        }
    }

    /// Whether it names a peg twice, or by its letter. With another slip, that can hide any mistake.
    pub(super) fn loses_a_peg(self) -> bool {
        match self {
            Self::FirstCall(Call::With(pegs))
            | Self::SecondCall(Call::With(pegs))
            | Self::TopCall(Top::With(pegs)) => !is_arrangement(&pegs),
            Self::FirstCall(Call::WithFixed(_))
            | Self::SecondCall(Call::WithFixed(_))
            | Self::Base(Base::MovesFixed)
            | Self::Move(Middle::MovesFixed) => true,
            _ => false,
        }
    }

    pub(super) fn made_in(self, function: Function) -> Function {
        match self {
            Self::Base(base) => Function { base, ..function },
            Self::FirstCall(first) => Function { first, ..function },
            // Without a base case that moves, this merely counts the disks from 0.
            Self::Move(middle @ Middle::NamesSmallerDisk) if function.base == Base::Returns(0) => {
                Function { middle, base: Base::Moves(1, Source, Target), ..function }
            }
            Self::Move(middle) => Function { middle, ..function },
            Self::SecondCall(second) => Function { second, ..function },
            Self::Order(order) => Function { order, ..function },
            Self::ParameterOrder(binding) => Function { binding, ..function },
            Self::TopCall(top) => Function { top, ..function },
        }
    }
}

/// The functions with one statement that names its pegs and its disk in any way at all. Most are
/// too odd to describe, but what one of them prints must not be blamed on two other statements.
pub(super) fn with_one_odd_statement() -> impl Iterator<Item = Function> {
    let choices = [None, Some(Source), Some(Target), Some(Spare)];
    let letters =
        (0..64).map(move |code| [code / 16, code / 4 % 4, code % 4].map(|index| choices[index]));
    let slips = triples().flat_map(|pegs @ [from, to, _]| {
        [
            (None, Slip::Base(Base::Moves(1, from, to))),
            (Some(BodyLine::FirstCall), Slip::FirstCall(Call::With(pegs))),
            (Some(BodyLine::Move), Slip::Move(Middle::Moves(from, to))),
            (Some(BodyLine::SecondCall), Slip::SecondCall(Call::With(pegs))),
        ]
    });
    slips.flat_map(move |(line, slip)| {
        letters.clone().flat_map(move |pegs| {
            let letters = Some(Letters { line, pegs });
            Function::TEXTBOOK.map(|right| Function { letters, ..slip.made_in(right) })
        })
    })
}

fn triples() -> impl Iterator<Item = Pegs> {
    (0..27).map(|code| [code / 9, code / 3 % 3, code % 3].map(|index| ROLES[index]))
}

fn is_arrangement(pegs: &Pegs) -> bool {
    ROLES.iter().all(|role| pegs.contains(role))
}

fn arrangements() -> impl Iterator<Item = Pegs> {
    triples().filter(is_arrangement)
}

/// The three pegs in another order, and then with one of them twice.
fn wrong_pegs(right: Pegs) -> impl Iterator<Item = Pegs> {
    let with_repeats = triples().filter(|pegs| !is_arrangement(pegs));
    arrangements().filter(move |&pegs| pegs != right).chain(with_repeats)
}

fn wrong_calls(right: Pegs) -> impl Iterator<Item = Call> {
    let others = arrangements().map(Call::WithFixed).chain([Call::Missing, Call::TooSmall]);
    wrong_pegs(right).map(Call::With).chain(others)
}

fn wrong_moves() -> impl Iterator<Item = (Role, Role)> {
    let pairs = ROLES.into_iter().flat_map(|from| ROLES.map(|to| (from, to)));
    pairs.filter(|&pair| pair != (Source, Target))
}
