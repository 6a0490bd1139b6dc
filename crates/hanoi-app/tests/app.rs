//! The app through its public API, with every search sent through JSON as a browser sends it.
#![cfg(test)]

use std::time::Duration;

use hanoi_app::{App, Beat, Command, Playback, Request, Scramble};
use hanoi_engine::{Game, Peg, Puzzle, Rules, Setup, Solver};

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
    assert!(app.view().message.text.ends_with("It had help, so it sets no best."));
    apply(&mut app, Command::NextRung);
    assert_eq!(*app.view().puzzle, tower(3).build().unwrap());
}

#[test]
fn stepping_through_calls_is_what_the_recursive_function_does() {
    fn hanoi(
        n: usize,
        [from, to, spare]: [char; 3],
        depth: usize,
        log: &mut Vec<(Beat, usize, String, usize)>,
    ) {
        let call = format!("hanoi({n}, {from}, {to}, {spare})");
        log.push((Beat::Called, depth, call.clone(), 0));
        if n == 1 {
            return log.push((Beat::Moved, depth, call, 2));
        }
        hanoi(n - 1, [from, spare, to], depth + 1, log);
        log.extend([
            (Beat::Returned, depth, call.clone(), 4),
            (Beat::Moved, depth, call.clone(), 5),
        ]);
        hanoi(n - 1, [spare, to, from], depth + 1, log);
        log.push((Beat::Returned, depth, call, 6));
    }
    let (mut app, mut log) = (open(tower(4)), Vec::new());
    hanoi(4, ['A', 'C', 'B'], 1, &mut log);
    apply(&mut app, Command::Watch);
    app.apply(Command::Playback(Playback::StepThroughCalls(true)));
    let mut step = |playback| {
        app.apply(Command::Playback(playback));
        let trace = app.view().watching.unwrap().trace.unwrap();
        Some((trace.beat, trace.frames.len(), trace.frames.last()?.call.clone(), trace.line?))
    };
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| step(Playback::Forward))), log);
    log.reverse();
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| step(Playback::Back))), log);
}

#[test]
fn every_recursion_marks_a_line_that_fits_its_beat() {
    let layout = |text: &str| text.parse().unwrap();
    for setup in [
        tower(7).pegs(5),
        tower(3).rules(Rules::Cyclic),
        tower(3).rules(Rules::Adjacent),
        tower(5).start(layout("BCABA")),
        tower(3).start(layout("ACC")).goal(layout("CAA")),
    ] {
        let mut app = open(setup);
        apply(&mut app, Command::Watch);
        app.apply(Command::Playback(Playback::StepThroughCalls(true)));
        let mut moves = 0;
        while app.view().watching.unwrap().is_playing {
            app.apply(Command::Pass(Duration::from_millis(500)));
            let trace = app.view().watching.unwrap().trace.unwrap();
            let line = trace.line.map_or("", |line| trace.code[line].trim());
            assert_eq!(line.starts_with("move("), trace.beat == Beat::Moved, "{line}");
            moves += u128::from(trace.beat == Beat::Moved);
        }
        assert_eq!(moves, app.view().fewest.unwrap().moves);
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
