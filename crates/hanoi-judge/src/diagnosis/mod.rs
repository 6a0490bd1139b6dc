//! Names the mistake in a recursion from the moves that it printed. It tries the textbook's
//! function with one slip, and then with two, until one prints the same.

mod function;
mod slip;
mod words;

use std::fmt;
use std::sync::LazyLock;

use function::{Function, Middle, Printed, Role};
use hanoi_engine::{Move, Puzzle, Rules};
use serde::Serialize;
use slip::Slip;

const MOST_DISKS: usize = 16;
/// No function that is tried prints more moves than this.
pub(crate) const MOST_MOVES: usize = 1 << (MOST_DISKS + 2);

/// A function with two slips goes wrong before it has made this many moves, those of four disks.
const WHOLE_SMALL_TOWER: usize = 15;

static SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(Slip::all);

/// A part of the usual recursive function. Its name in JSON is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Statement {
    /// What it does for one disk, or for none.
    BaseCase,
    /// The call that moves the smaller tower out of the way.
    FirstCall,
    /// The move of the largest disk.
    Move,
    /// The call that moves the smaller tower back onto it.
    SecondCall,
    /// The order of those three.
    Order,
    /// The order in which the calls and the definition list the pegs.
    ParameterOrder,
    /// The call that starts the recursion.
    TopCall,
}

/// Its name in JSON.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The mistakes with which the usual recursive function prints exactly a wrong list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    /// The one or two statements that are at fault.
    pub statements: Vec<Statement>,
    /// What is wrong with each, and what it should do.
    pub text: String,
}

/// All the moves that were written for a tower on three pegs, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Printout {
    disks: u8,
    moves: Vec<Printed>,
}

impl Printout {
    /// `None` unless the usual function solves the puzzle. Each move has the number of its disk.
    pub(crate) fn new(
        puzzle: &Puzzle,
        moves: impl Iterator<Item = Option<(Move, Option<u8>)>>,
    ) -> Option<Self> {
        let (source, target) = puzzle.towers()?;
        let start = puzzle.start();
        if start.peg_count() != 3
            || puzzle.rules() != Rules::Standard
            || start.disk_count() > MOST_DISKS
        {
            return None;
        }
        let role = |peg| {
            if peg == source {
                Role::Source
            } else if peg == target {
                Role::Target
            } else {
                Role::Spare
            }
        };
        let printed = |(Move { from, to }, disk)| Printed { disk, from: role(from), to: role(to) };
        let moves = moves.map(|written| written.map(printed)).collect::<Option<_>>()?;
        Some(Self { disks: start.disk_count() as u8, moves })
    }

    /// Its moves without their disks.
    pub(crate) fn pegs(&self) -> Vec<[u8; 2]> {
        self.moves.iter().map(|printed| [printed.from as u8, printed.to as u8]).collect()
    }

    fn right_moves(&self) -> Vec<Printed> {
        let mut moves = Vec::new();
        Function::TEXTBOOK[0].run(self.disks, &mut |printed| {
            moves.push(printed);
            true
        });
        moves
    }

    /// How many of its first moves are the right ones, with the right disks.
    fn right_beginning(&self) -> usize {
        let is_same = |(own, right): &(&Printed, Printed)| {
            **own == Printed { disk: own.disk.and(right.disk), ..*right }
        };
        self.moves.iter().zip(self.right_moves()).take_while(is_same).count()
    }

    /// Whether it is the right list but for one move that is changed, left out or added, or two
    /// that changed places, or whether it only stops early. No program is needed to explain that.
    fn is_nearly_right(&self) -> bool {
        let right = self.right_moves();
        let is_same =
            |(own, right): &(&Printed, &Printed)| (own.from, own.to) == (right.from, right.to);
        let ahead = self.moves.iter().zip(&right).take_while(is_same).count();
        let own = &self.moves[ahead..];
        let right = &right[ahead..];
        if own.is_empty() {
            return self.wrong_disks() <= 1;
        }
        let behind = own.iter().rev().zip(right.iter().rev()).take_while(is_same).count();
        match (&own[..own.len() - behind], &right[..right.len() - behind]) {
            ([] | [_], [] | [_]) => true,
            ([one, other], [first, second]) => is_same(&(one, second)) && is_same(&(other, first)),
            _ => false,
        }
    }

    /// How many of its moves name another disk than the right move in their place does.
    fn wrong_disks(&self) -> usize {
        let pairs = self.moves.iter().zip(self.right_moves());
        pairs.filter(|(own, right)| own.disk.is_some() && own.disk != right.disk).count()
    }

    /// The same moves, if they count their disks from 0, with those counted from 1.
    fn counted_from_one(&self) -> Self {
        let moves = self.moves.iter().map(|printed| Printed {
            disk: printed.disk.map(|disk| disk.saturating_add(1)),
            ..*printed
        });
        Self { disks: self.disks, moves: moves.collect() }
    }
}

impl Diagnosis {
    /// What explains one program's runs for several sizes, the right ones included.
    pub(crate) fn of_program<'a>(printouts: impl Iterator<Item = &'a Printout>) -> Option<Self> {
        let printouts: Vec<_> = printouts.collect();
        // Output in which no move was read may hold moves in a wording that we do not know.
        if printouts.iter().all(|printout| printout.moves.is_empty()) {
            return None;
        }
        match printouts[..] {
            [only] => Self::of_list(only),
            _ => Self::of(&printouts),
        }
    }

    /// For one list, which a person may have written. With two disks, too many slips look alike.
    pub(crate) fn of_list(printout: &Printout) -> Option<Self> {
        if printout.disks < 3 || printout.is_nearly_right() { None } else { Self::of(&[printout]) }
    }

    fn of(printouts: &[&Printout]) -> Option<Self> {
        let names_disk_zero =
            printouts.iter().flat_map(|one| &one.moves).any(|printed| printed.disk == Some(0));
        let explanations = simplest_explanations(printouts);
        if explanations.is_empty() && names_disk_zero {
            let recounted: Vec<_> = printouts.iter().map(|one| one.counted_from_one()).collect();
            return Self::of(&recounted.iter().collect::<Vec<_>>());
        }
        let statements =
            |slips: &Vec<Slip>| slips.iter().map(|slip| slip.statement()).collect::<Vec<_>>();
        let likeliest = explanations.first().filter(|slips| !slips.is_empty())?;
        let all_agree = explanations.iter().all(|slips| statements(slips) == statements(likeliest));
        let mut text = words::text(likeliest);
        // A function that stops at no disks makes all its moves in one statement.
        let [_, stops_at_one] = Function::TEXTBOOK;
        if let [Slip::Move(middle)] = likeliest[..]
            && !prints_all(stops_at_one, likeliest, printouts)
        {
            text += words::ALSO_IN_BASE_CASE;
            if middle == Middle::MovesFixed {
                text += words::OR_BOTH_CALLS;
            }
        }
        all_agree.then(|| Self { statements: statements(likeliest), text })
    }
}

fn prints_all(right: Function, slips: &[Slip], printouts: &[&Printout]) -> bool {
    let function = slips.iter().fold(right, |function, slip| slip.made_in(function));
    printouts.iter().all(|one| function.prints(one.disks, &one.moves))
}

/// The sets of as few slips as can be with which the function prints all of this.
fn simplest_explanations(printouts: &[&Printout]) -> Vec<Vec<Slip>> {
    let explains = |slips: &[Slip]| {
        Function::TEXTBOOK.into_iter().any(|right| prints_all(right, slips, printouts))
    };
    if explains(&[]) {
        return vec![Vec::new()];
    }
    let mut found: Vec<_> =
        SLIPS.iter().map(|&slip| [slip]).filter(|slips| explains(slips)).map(Vec::from).collect();
    // Two slips can produce almost any short list, though not one for each of several sizes.
    let is_long = |one: &&Printout| one.disks > 2 && one.moves.len() > 5;
    let shows_early = printouts.iter().all(|one| one.right_beginning() < WHOLE_SMALL_TOWER);
    if found.is_empty() && shows_early && (printouts.len() > 3 || printouts.iter().any(is_long)) {
        for (index, &one) in SLIPS.iter().enumerate() {
            let others = SLIPS[index..].iter().filter(|other| are_separate(one, **other));
            found.extend(
                others.map(|&other| [one, other]).filter(|slips| explains(slips)).map(Vec::from),
            );
        }
    }
    let prints =
        |function: Function| printouts.iter().all(|one| function.prints(one.disks, &one.moves));
    if found.first().is_some_and(|slips| slips.len() == 2)
        && slip::with_one_odd_statement().any(prints)
    {
        return Vec::new();
    }
    let is_ordinary = |slips: &Vec<Slip>| !slips.iter().any(|slip| slip.loses_a_peg());
    if found.iter().any(|slips| slips.len() == 2 && is_ordinary(slips)) {
        found.retain(is_ordinary);
    }
    found
}

fn are_separate(earlier: Slip, later: Slip) -> bool {
    match (earlier.statement(), later.statement()) {
        // Another parameter order already changes both recursive calls, so a further slip in one
        // of them is the same as a slip in each.
        (Statement::FirstCall | Statement::SecondCall, Statement::ParameterOrder) => false,
        (one, other) => one != other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_function_prints_as_many_moves_as_it_is_said_to() {
        for (right, one) in Function::TEXTBOOK
            .into_iter()
            .flat_map(|right| SLIPS.iter().map(move |one| (right, one)))
        {
            for (other, disks) in SLIPS.iter().zip((1..=5).cycle()) {
                let function = other.made_in(one.made_in(right));
                let mut moves = Vec::new();
                function.run(disks, &mut |printed| {
                    moves.push(printed);
                    true
                });
                assert!(function.prints(disks, &moves), "{function:?}");
            }
        }
    }
}
