//! The app through its public API, with every search sent through JSON as a browser sends it.
#![cfg(test)]

use std::time::Duration;

use hanoi_app::{App, Beat, Command, Playback, Request, Scramble, Trace};
use hanoi_engine::{Game, Peg, Puzzle, Rules, Setup, Solver, Step};

fn tower(disks: usize) -> Setup {
    Puzzle::setup().disks(disks)
}

fn open(setup: Setup) -> App {
    App::new(Game::new(setup.build().unwrap()).unwrap(), 1)
}

fn carried<T: serde::Serialize + serde::de::DeserializeOwned>(value: T) -> T {
    serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap()
}

fn answer(app: &mut App, requests: Vec<Request>) {
    for request in requests {
        app.receive(carried(carried(request).run(&Solver::new())));
    }
}

fn apply(app: &mut App, command: Command) {
    app.apply(command);
    loop {
        let requests = app.take_requests();
        if requests.is_empty() {
            return;
        }
        answer(app, requests);
    }
}

fn touch(app: &mut App, pegs: &str) {
    pegs.chars().flat_map(Peg::from_letter).for_each(|peg| apply(app, Command::Touch(peg)));
}

#[test]
fn a_stale_answer_is_dropped() {
    let mut app = open(tower(3).pegs(4));
    (0..3).for_each(|_| app.apply(Command::Hint));
    let late = app.take_requests();
    let hint = late[1].ticket();
    assert!(app.awaits(hint));
    touch(&mut app, "AD");
    assert!(!app.awaits(hint));
    app.apply(Command::Hint);
    answer(&mut app, late);
    assert_eq!((&*app.view().message.text, app.view().fewest.unwrap().moves), ("Searching...", 5));
}

#[test]
fn a_win_says_why_it_set_no_best_and_leads_up_the_ladder() {
    let mut app = open(tower(2));
    touch(&mut app, "AB AC BC");
    assert!(app.view().message.text.ends_with("A new personal best!"));
    apply(&mut app, Command::Begin(Box::new(tower(2).build().unwrap()), Scramble::Off));
    touch(&mut app, "AC CB AC BC");
    assert!(app.view().message.text.ends_with("Your best is still 3 in 0:00."));
    apply(&mut app, Command::BackToFirstSlip);
    touch(&mut app, "AB AC BC");
    assert!(app.view().message.text.ends_with("so it sets no best. A new game can set one."));
    assert!(app.view().offers_clean_try);
    apply(&mut app, Command::NextRung);
    assert_eq!(*app.view().puzzle, tower(3).build().unwrap());
}

#[test]
fn stepping_through_calls_is_what_the_recursive_function_does() {
    fn hanoi(
        n: usize,
        [from, to, spare]: [char; 3],
        (depth, calling_line): (usize, usize),
        log: &mut Vec<(Beat, usize, String, usize)>,
    ) {
        let call = format!("hanoi({n}, {from}, {to}, {spare})");
        log.push((Beat::Called, depth, call.clone(), calling_line));
        if n == 1 {
            return log.push((Beat::Moved, depth, call, 2));
        }
        hanoi(n - 1, [from, spare, to], (depth + 1, 4), log);
        log.extend([
            (Beat::Returned, depth, call.clone(), 4),
            (Beat::Moved, depth, call.clone(), 5),
        ]);
        hanoi(n - 1, [spare, to, from], (depth + 1, 6), log);
        log.push((Beat::Returned, depth, call, 6));
    }
    let (mut app, mut log) = (open(tower(4)), Vec::new());
    hanoi(4, ['A', 'C', 'B'], (1, 0), &mut log);
    apply(&mut app, Command::Watch);
    app.apply(Command::Playback(Playback::StepThroughCalls(true)));
    let mut step = |playback| {
        app.apply(Command::Playback(playback));
        let trace = app.view().watching.unwrap().trace.unwrap();
        Some((trace.beat, trace.frames.len(), trace.frames.last()?.call.clone(), trace.line?))
    };
    assert_eq!(std::iter::from_fn(|| step(Playback::Forward)).collect::<Vec<_>>(), log);
    log.reverse();
    assert_eq!(std::iter::from_fn(|| step(Playback::Back)).collect::<Vec<_>>(), log);
}

/// The lit line, with the values of the innermost call in place of their names.
fn lit_line(trace: &Trace) -> Option<String> {
    let frame = trace.frames.last()?;
    let mut line = trace.code[trace.line?].split('#').next()?.trim().to_owned();
    let (function, mut arguments) =
        line.split_once('(').map(|(f, rest)| (f.to_owned(), rest.to_owned()))?;
    let values = frame.arguments.iter().map(|argument| (argument.name, argument.value.clone()));
    let values: Vec<_> = values.chain(frame.variables.clone()).collect();
    if let Some((_, n)) = values.iter().find(|(name, _)| *name == "n") {
        arguments = arguments.replace("n - 1", &(n.parse::<usize>().unwrap() - 1).to_string());
    }
    let value = |name: &'_ str| {
        let mut known = values.iter();
        known.find(|(known, _)| *known == name).map_or(name.to_owned(), |(_, value)| value.clone())
    };
    line = arguments.trim_end_matches(')').split(", ").map(value).collect::<Vec<_>>().join(", ");
    Some(format!("{function}({line})"))
}

#[test]
fn the_lit_line_with_its_values_is_the_call_that_returned_or_the_move_that_was_made() {
    let layout = |text: &str| text.parse().unwrap();
    for setup in [
        tower(4),
        tower(7).pegs(5),
        tower(9).pegs(4),
        tower(3).rules(Rules::Cyclic),
        tower(3).rules(Rules::Cyclic).goal(layout("B")),
        tower(3).rules(Rules::Adjacent),
        tower(4).start(layout("BAAA")).goal(layout("BCCC")),
    ] {
        let mut app = open(setup);
        learn(&mut app, r#"{"origin": null, "step": "0", "calls": 0}"#);
        let (mut innermost, mut has_met_the_base_case) = (String::new(), false);
        loop {
            app.apply(Command::Playback(Playback::Forward));
            let trace = app.view().watching.unwrap().trace.unwrap();
            let Some(line) = lit_line(&trace) else { break };
            match trace.beat {
                Beat::Returned => assert_eq!(line, innermost),
                Beat::Moved if !line.starts_with("carry(1") => {
                    let Step { disk, from, to, .. } =
                        app.watched_moves(app.view().moves - 1).next().unwrap();
                    assert_eq!(line, format!("move({disk}, {from}, {to})"));
                }
                _ => {}
            }
            has_met_the_base_case |= trace.line == Some(2);
            innermost = trace.frames.last().unwrap().call.clone();
        }
        assert!(has_met_the_base_case);
        assert_eq!(app.view().position, app.game().puzzle().goal());
    }
}

#[test]
fn moves_that_no_listing_explains_have_no_trace() {
    let layout = |text: &str| text.parse().unwrap();
    for setup in [
        tower(3).rules(Rules::Cyclic).start(layout("CAB")),
        tower(3).start(layout("ACC")).goal(layout("CAA")),
        tower(3).pegs(4).rules(Rules::Cyclic),
    ] {
        let mut app = open(setup);
        apply(&mut app, Command::Watch);
        assert!(app.view().watching.unwrap().trace.is_none());
    }
}

fn steer(app: &mut App, playback: Playback) -> String {
    app.apply(Command::Playback(playback));
    app.view().message.text
}

#[test]
fn gather_shows_every_call_that_a_student_would_count() {
    fn gather(n: usize, target: usize, pegs: &mut [usize], log: &mut Vec<String>) {
        log.push(format!("gather({n}, {})", ["A", "B", "C"][target]));
        if let Some(k) = (1..=n).rfind(|k| pegs[k - 1] != target) {
            gather(k - 1, 3 - pegs[k - 1] - target, pegs, log);
            pegs[k - 1] = target;
            log.push("Moved".into());
            gather(k - 1, target, pegs, log);
        }
        log.push("Returned".into());
    }
    let mut compared = 0;
    for code in 0..81 {
        let mut pegs = [1, 3, 9, 27].map(|place| code / place % 3);
        let start: String = pegs.iter().rev().map(|&peg| ["A", "B", "C"][peg]).collect();
        let mut app = open(tower(4).start(start.parse().unwrap()).goal("C".parse().unwrap()));
        learn(&mut app, r#"{"origin": null, "step": "0", "calls": 0}"#);
        let trace = |app: &App| app.view().watching.unwrap().trace;
        if trace(&app).is_none_or(|trace| !trace.code[0].contains("gather")) {
            continue;
        }
        let mut log = Vec::new();
        gather(4, 2, &mut pegs, &mut log);
        for expected in log {
            assert!(!steer(&mut app, Playback::Forward).starts_with("Paused"));
            let Trace { beat, frames, .. } = trace(&app).unwrap();
            let shown = if beat == Beat::Called {
                frames.last().unwrap().call.clone()
            } else {
                format!("{beat:?}")
            };
            assert_eq!(shown, expected, "{start}");
        }
        compared += 1;
    }
    assert!(compared > 60);
}

#[test]
fn stepping_over_makes_64_disks_three_steps() {
    let mut app = open(tower(64));
    learn(&mut app, r#"{"origin": null, "step": "0", "calls": null}"#);
    for moves in [u64::MAX / 2, u64::MAX / 2 + 1, u64::MAX] {
        steer(&mut app, Playback::Over);
        assert_eq!(app.view().moves, moves.into());
    }
}

#[test]
fn the_second_call_says_why_its_pegs_swap() {
    let mut app = open(tower(3));
    learn(&mut app, r#"{"origin": null, "step": "4", "calls": 1}"#);
    assert_eq!(
        app.view().message.text,
        "Disks 1-2 are waiting on B. They go on top of disk 3 on C, and A is now free to be the spare."
    );
    let roles = app.view().watching.unwrap().trace.unwrap().roles;
    let roles: Vec<String> =
        roles.iter().map(|role| format!("{} {} {:?}", role.peg, role.name, role.was)).collect();
    assert_eq!(roles, [r#"B source Some("spare")"#, "C target None", r#"A spare Some("source")"#]);
}

#[test]
fn a_student_who_is_asked_gets_on_only_by_the_right_pegs() {
    let [a, b, c] = [0, 1, 2].map(|peg| Playback::Answer(hanoi_engine::Peg::new(peg).unwrap()));
    let mut app = open(tower(3));
    learn(&mut app, r#"{"origin": null, "step": "0", "calls": 1, "asks": true}"#);
    for (playback, says) in [
        (Playback::Forward, "Which peg is that call's source?"),
        (Playback::Forward, "Which peg is that call's source?"),
        (b, "would not find disks 1-2 on B"),
        (a, "Which peg is the target"),
        (c, "disk 3 could not go there"),
        (a, "could never move"),
        (b, "Right. Disk 3 has to go to C"),
        (Playback::Over, "Trust the call"),
        (Playback::Over, "it moves from A to C"),
        (Playback::Over, "Which peg is that call's source?"),
        (b, "Which peg is the target"),
        (a, "not on top of disk 3"),
        (Playback::Reveal, "Disks 1-2 are waiting on B"),
    ] {
        let said = steer(&mut app, playback);
        assert!(said.contains(says), "{said}");
    }
}

#[test]
fn a_position_on_the_shortest_route_belongs_to_the_usual_function() {
    let mut app = open(tower(3));
    touch(&mut app, "ABBCAB");
    learn(&mut app, r#"{"origin": null, "step": "0", "calls": 0}"#);
    let watching = app.view().watching.unwrap();
    assert_eq!(watching.trace.unwrap().frames[0].call, "hanoi(3, A, C, B)");
    assert_eq!((watching.first, app.view().moves, watching.last), (0, 2, 7));
    steer(&mut app, Playback::Jump(4));
    steer(&mut app, Playback::TakeOver);
    assert_eq!((app.game().moves_made(), app.game().position().to_string()), (5, "CBB".into()));
    learn(&mut app, r#"{"origin": null, "step": "0", "calls": 0}"#);
    steer(&mut app, Playback::Jump(1));
    steer(&mut app, Playback::TakeOver);
    assert_eq!((app.game().moves_made(), app.game().position().to_string()), (1, "AAC".into()));
}

fn learn(app: &mut App, lesson: &str) {
    apply(app, Command::Learn(serde_json::from_str(lesson).unwrap()));
}

#[test]
fn a_lesson_shows_someone_else_the_same_and_is_help_from_its_first_step() {
    for (setup, moves) in [(tower(4), ""), (tower(4), "ACABCB"), (tower(5).pegs(4), "ABAC")] {
        let mut app = open(setup.clone());
        touch(&mut app, moves);
        learn(&mut app, r#"{"origin": null, "step": "0", "calls": 0}"#);
        assert_eq!(app.game().is_helped(), !moves.is_empty());
        for _ in 0..30 {
            app.apply(Command::Playback(Playback::Forward));
            let (mut other, shown) = (open(setup.clone()), app.view());
            let watching = shown.watching.unwrap();
            apply(&mut other, Command::Learn(carried(app.lesson().unwrap())));
            let seen = other.view();
            assert_eq!((seen.position, seen.moves), (shown.position, shown.moves));
            assert_eq!(seen.watching.unwrap().trace, watching.trace);
            assert!(app.game().is_helped());
        }
    }
}

#[test]
fn the_view_changes_just_when_it_is_said_to() {
    let shown = |app: &App| (app.view().moves, app.view().time.as_secs());
    let changes_on_time = |app: &mut App| {
        let instant = Duration::from_nanos(1);
        app.apply(Command::Pass(Duration::from_micros(1234)));
        let before = shown(app);
        app.apply(Command::Pass(app.next_change_in().unwrap() - instant));
        assert_eq!(shown(app), before);
        app.apply(Command::Pass(instant));
        assert_ne!(shown(app), before);
    };
    let mut app = open(tower(64));
    assert_eq!(app.next_change_in(), None);
    for peg in [0, 1] {
        apply(&mut app, Command::Touch(hanoi_engine::Peg::new(peg).unwrap()));
    }
    changes_on_time(&mut app);
    apply(&mut app, Command::Watch);
    for _ in 0..12 {
        changes_on_time(&mut app);
        app.apply(Command::Playback(Playback::Faster));
    }
    app.apply(Command::Playback(Playback::Pause));
    assert_eq!(app.next_change_in(), None);

    let mut won = open(tower(1));
    touch(&mut won, "AC");
    assert_eq!(won.next_change_in(), None);
}

#[test]
fn random_commands_never_panic_and_the_game_always_loads() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let setup =
            tower(rng.usize(1..5)).pegs(rng.usize(3..5)).rules(*rng.choice(Rules::ALL).unwrap());
        let (mut app, puzzle) = (open(setup.clone()), Box::new(setup.build().unwrap()));
        for _ in 0..200 {
            use Playback::*;
            let peg = Peg::new(rng.usize(..5)).unwrap();
            let playback = rng.choice([
                Toggle,
                Forward,
                Back,
                Jump(5),
                Faster,
                Slower,
                StepThroughCalls(true),
                TakeOver,
                Stop,
            ]);
            let commands = [
                Command::Touch(peg),
                Command::Lift(peg),
                Command::Drop(peg),
                Command::Playback(playback.unwrap()),
                Command::Pass(Duration::from_millis(700)),
                Command::Begin(puzzle.clone(), Scramble::Moves(3)),
                Command::Explore(puzzle.clone()),
            ];
            let others = [
                Command::Undo,
                Command::Redo,
                Command::Hint,
                Command::Watch,
                Command::BackToFirstSlip,
                Command::Restart,
            ];
            let command = if rng.u8(..4) > 0 { rng.choice(commands) } else { rng.choice(others) };
            apply(&mut app, command.unwrap());
            assert!(!app.view().message.text.is_empty());
        }
        assert_eq!(Game::load(&app.game().save()).unwrap().position(), app.game().position());
    }
}
