//! Jumping along a route against walking it.

use fastrand::Rng;
use hanoi_engine::{Part, Route, Rules, Solver, Step};

use crate::plain::{Space, random_puzzle, sized, tower};

fn flatten(part: Part<'_>, into: &mut Vec<Step>) {
    match part {
        Part::Step(step) => into.push(step),
        Part::Call(call) => call.parts().for_each(|part| flatten(part, into)),
    }
}

#[test]
fn every_jump_lands_where_walking_does() {
    let mut rng = Rng::with_seed(6);
    for case in 0..200 {
        let (pegs, rules) = (rng.usize(3..=5), Rules::ALL[rng.usize(..3)]);
        let disks = rng.usize(1..=5);
        let puzzle = match case % 4 {
            0 => tower(disks + 3, pegs),
            _ => random_puzzle(&mut rng, disks, pegs, rules),
        };
        let route = Solver::new().solve(&puzzle).unwrap();
        let mut steps = Vec::new();
        route.outline().into_iter().for_each(|part| flatten(part, &mut steps));
        let mut position = *puzzle.start();
        for made in 0..steps.len() + 3 {
            assert_eq!(route.position_after(made as u128), position, "{puzzle} after {made}");
            assert!(route.steps_after(made as u128).eq(steps.iter().copied().skip(made)));
            if let Some(step) = steps.get(made) {
                for call in route.calls_after(made as u128) {
                    assert!(
                        (call.subgoal().smallest..=call.subgoal().largest).contains(&step.disk)
                    );
                }
                position.play(puzzle.rules(), step.as_move()).unwrap();
            }
        }
    }
}

#[test]
fn huge_routes_are_shortest_at_random_points() {
    let mut rng = Rng::with_seed(7);
    let mut solver = Solver::new();
    for &rules in Rules::ALL {
        for _ in 0..30 {
            let puzzle = random_puzzle(&mut rng, rules.most_disks(), 3, rules);
            let route = solver.solve(&puzzle).unwrap();
            let made = rng.u128(..route.count().moves);
            let mut position = route.position_after(made);
            let left = solver.count(&puzzle.starting_at(position).unwrap()).unwrap();
            assert_eq!(made + left.moves, route.count().moves);
            position.play(rules, route.steps_after(made).next().unwrap().as_move()).unwrap();
            assert_eq!(position, route.position_after(made + 1));
            assert_eq!(&route.position_after(u128::MAX), puzzle.goal());
            assert_eq!(route.steps_after(u128::MAX).next(), None);
        }
    }
}

#[test]
fn the_largest_counts_are_exact() {
    let count = |puzzle| Solver::new().count(&puzzle).unwrap().moves;
    assert_eq!(count(tower(64, 3)), u128::from(u64::MAX));
    assert_eq!(count(tower(100, 3)), (1 << 100) - 1);
    assert_eq!(count(sized(64, 3, Rules::Adjacent, "A", "C")), 3_u128.pow(64) - 1);
    assert_eq!(count(sized(100, 9, Rules::Standard, "E", "E")), 0);
}

#[test]
fn the_first_slip_is_where_checking_every_move_finds_it() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..300 {
        let space = Space { disks: 4, pegs: rng.usize(3..=4), rules: Rules::ALL[rng.usize(..3)] };
        let puzzle = random_puzzle(&mut rng, space.disks, space.pegs, space.rules);
        let distances = space.distances_to(space.number(puzzle.goal()));
        let (mut position, mut moves, mut first) = (*puzzle.start(), Vec::new(), None);
        for number in 1..=rng.u128(..30) {
            let before = distances[space.number(&position)];
            let legal: Vec<_> = position.legal_moves(space.rules).collect();
            let route = Solver::new().solve(&puzzle.starting_at(position).unwrap()).unwrap();
            moves.push(match route.steps().next() {
                Some(best) if rng.u8(..10) > 0 => Step::as_move(best),
                _ => legal[rng.usize(..legal.len())],
            });
            position.play(space.rules, moves[moves.len() - 1]).unwrap();
            if distances[space.number(&position)] >= before {
                first = first.or(Some(number));
            }
        }
        let route = Route::from_moves(&puzzle, moves).unwrap();
        assert_eq!(Solver::new().first_slip(&puzzle, &route), first);
    }
}
