//! Holds what a task says of itself against the puzzle that its other fields name.

use hanoi_engine::{Puzzle, Rules, Solver};

/// The fields of a task that follow from its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// It counts only if it has the form of a task's id.
    pub id: Option<String>,
    /// The fewest moves, or the best known.
    pub fewest: Option<u128>,
    /// Whether that was said to be only the best known.
    pub is_unproven: bool,
}

impl Claims {
    /// Why the puzzle cannot be the task's, with the field that is probably missing.
    pub fn contradiction(
        &self,
        puzzle: &Puzzle,
        has_start: bool,
        solver: &mut Solver,
    ) -> Option<String> {
        let id = self.id.as_deref().and_then(parts);
        if let Some(field) = id.and_then(|id| field_at_odds(id, puzzle)) {
            return Some(format!(
                "its \"id\" is not that of the puzzle \"{puzzle}\"; \"{field}\" is probably missing or wrong"
            ));
        }
        let stated = self.fewest?;
        let count = solver.count(puzzle).ok()?;
        let is_too_few =
            stated < count.at_least.unwrap_or(if count.proven { count.moves } else { 0 });
        let is_too_many = stated > count.moves && count.proven && !self.is_unproven;
        if !is_too_few && !is_too_many {
            return None;
        }
        let cause = match (id, has_start) {
            (Some(_), _) => "\"fewest\" is probably from another task",
            (None, true) => "\"goal\", \"pegs\" or \"rules\" is probably missing or wrong",
            (None, false) => "\"start\" is probably missing or wrong",
        };
        Some(format!(
            "its \"fewest\" is {stated}, but the puzzle \"{puzzle}\" takes {}; {cause}",
            count.moves
        ))
    }
}

/// The first field in which an id and a puzzle differ.
fn field_at_odds([pegs, rules, start, goal]: [&str; 4], puzzle: &Puzzle) -> Option<&'static str> {
    let fields = [
        ("start", start == puzzle.start().to_string()),
        ("pegs", pegs == puzzle.start().peg_count().to_string()),
        ("rules", rules == puzzle.rules().name()),
        ("goal", goal == puzzle.goal().to_string()),
    ];
    fields.into_iter().find(|(_, agrees)| !agrees).map(|(field, _)| field)
}

/// The pegs, the rules, the start and the goal of a task's id.
fn parts(id: &str) -> Option<[&str; 4]> {
    let parts @ [pegs, rules, start, goal] =
        id.split('-').take(4).collect::<Vec<_>>().try_into().ok()?;
    let is_position =
        |text: &str| !text.is_empty() && text.bytes().all(|peg| (b'A'..=b'I').contains(&peg));
    let is_sound = pegs.parse::<u8>().is_ok() && rules.parse::<Rules>().is_ok();
    (is_sound && is_position(start) && is_position(goal)).then_some(parts)
}
