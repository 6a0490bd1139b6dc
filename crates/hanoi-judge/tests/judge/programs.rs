//! A program's runs are read together.

use hanoi_engine::Solver;
use hanoi_judge::{Expect, Options, Pattern, ProgramReport, ProgramRun, RunReport, judge_program};
use hanoi_notation::{Format, Listing};

use crate::{rounds, solve, tower, written};

#[test]
fn the_longest_run_shows_how_to_read_the_shortest() {
    for (prompt, wording, pegs) in [
        ("Type the number of disks ", "{from} -> {to}", ["A", "B", "C"]),
        ("Solution for N disks: ", "Step {step}: {from} {to}", ["1", "2", "3"]),
        ("Anzahl? ", "Scheibe {disk} von {from} nach {to}", ["A", "B", "C"]),
        ("Welcome!\n\nTowers\nn = ", "{disk}[{from} -> {to}]", ["10", "11", "12"]),
        ("how many rings", "Move disk {disk} from {from} to {to}", ["A", "B", "C"]),
        ("how many rings", "{from}{to}", ["A", "B", "C"]),
        ("Size from 1 to 8", "{disk}: {from} -> {to}", ["A", "B", "C"]),
        ("Anzahl", "Scheibe {disk} von {from} nach {to}", ["A", "B", "C"]),
        ("Going from A to C\n", "{from} to {to}", ["A", "B", "C"]),
        ("analysis of the towers\n<think>\n", "{from} to {to}", ["A", "B", "C"]),
        ("円盤の数", "{from} --> {to}", ["P", "Q", "R"]),
    ] {
        let output = |disks: usize| {
            let mut listing = Listing::default();
            let marked = wording.replace("{from}", "<{from}>").replace("{to}", "<{to}>");
            listing.format = Format::Template(marked.parse().unwrap());
            let moves = written(&solve(&tower(disks)), &listing);
            let moves =
                moves.replace("<A>", pegs[0]).replace("<B>", pegs[1]).replace("<C>", pegs[2]);
            prompt.replace('N', &disks.to_string()) + &moves
        };
        let judged = judge_runs(&[1, 2, 3, 4].map(output), Expect::Moves);
        assert!(judged.runs.iter().all(RunReport::is_right), "{wording}: {judged:?}");
    }
}

#[test]
fn a_first_move_too_many_is_not_taken_for_a_header() {
    let doubled = |disks| {
        let moves = arrows(disks);
        format!("Disks: {}\n{moves}", moves.lines().next().unwrap())
    };
    let after_a_question = |disks| format!("How many disks? A->C\n{}", arrows(disks));
    for outputs in [[1, 2, 3, 4].map(doubled), [1, 2, 3, 4].map(after_a_question)] {
        let judged = judge_runs(&outputs, Expect::Moves);
        assert!(!judged.runs.iter().any(RunReport::is_right), "{outputs:?}");
    }
}

/// The judgement on what a program prints for one disk, for two, and so on.
pub(crate) fn judge_runs(outputs: &[String], expect: Expect) -> ProgramReport {
    let puzzles: Vec<_> = (1..=outputs.len()).map(tower).collect();
    let runs = (1..).zip(puzzles.chunks(1)).zip(outputs).map(|((disks, puzzles), output)| {
        ProgramRun { puzzles, fewest: (1 << disks) - 1, output, is_complete: true }
    });
    judge_program(&runs.collect::<Vec<_>>(), expect, &Options::default(), &mut Solver::new())
}

fn arrows(disks: usize) -> String {
    written(&solve(&tower(disks)), &Listing::default())
}

#[test]
fn a_count_is_the_only_number_on_a_line_in_any_language() {
    let results = |text: &str, expect| {
        let output = |disks: usize| {
            let count = ((1_u32 << disks) - 1).to_string();
            let grouped = |sign| if disks == 10 { format!("1{sign}023") } else { count.clone() };
            let text = text.replace("COMMA", &grouped(",")).replace("POINT", &grouped("."));
            text.replace("COUNT", &count)
                .replace("SIZE", &disks.to_string())
                .replace("MOVES", &arrows(disks))
        };
        let runs = judge_runs(&(1..=10).map(output).collect::<Vec<_>>(), expect).runs;
        let result = |run: &RunReport| {
            run.wrong_count().map_or("right".into(), |count| count.result().to_string())
        };
        let mut results: Vec<_> = runs.iter().map(result).collect();
        results.dedup();
        results.join(" ")
    };
    for (text, expected) in [
        ("COUNT\nMOVES", "right"),
        ("MOVESMovimientos en total: COUNT\n", "right"),
        ("Lab 3\nDisks (1-64)? SIZE\nMOVES共COUNT步\nTime: 0.012 s\n", "right"),
        ("MOVESSIZE Scheiben brauchen POINT Züge.", "right"),
        ("Height (1-64)? COMMA\nMOVES", "right"),
        ("SIZE\nCOUNT.0\nMOVES", "right"),
        ("Disks, up to 20COUNT\nMOVES", "right"),
        ("how many ringsMOVESTotal COUNT", "right"),
        ("MOVES", "no-count"),
        ("Solving SIZE disks\nMOVES", "no-count"),
        ("n = {'A': [2, 1], 'B': [], 'C': []}\nMOVES", "no-count"),
        ("MOVESTotal: [COUNT]", "right"),
        ("MOVESExpected: COUNT\nMade: 0", "unreadable"),
        ("MOVESZüge: COUNT0", "wrong-count"),
        ("MOVESZüge: -COUNT", "wrong-count"),
        ("MOVESZüge: COUNT\nAufrufe: COUNT0", "unreadable"),
    ] {
        assert_eq!(results(text, Expect::MovesAndCount), expected, "{text}");
        assert_eq!(results(&text.replace("MOVES", ""), Expect::Count), expected, "{text}");
    }
}

#[test]
fn stacks_in_the_order_of_the_parameters_leave_a_program_in_doubt() {
    let judged = |position: &str| {
        let output = format!("A->B\n[2] [1] []\nA->C\n{position}\nB->C\n[] [] [2, 1]\n");
        judge_runs(&[arrows(1), output], Expect::Moves).runs.remove(1)
    };
    assert!(judged("[] [1] [2]").is_right());
    assert!(judged("[1] [] [2]").is_in_doubt);
    let wrong = judged("[] [] [2, 1]");
    assert!(!wrong.is_right() && !wrong.is_in_doubt);
}

#[test]
fn a_plain_pattern_takes_the_place_of_a_diagnosis() {
    let mirrored = |disks| arrows(disks).replace('B', "X").replace('C', "B").replace('X', "C");
    let programs: [(&dyn Fn(usize) -> String, _); 5] = [
        (&|_| String::new(), Pattern::PrintsNothing),
        (&|_| arrows(6), Pattern::IgnoresSize(Some(6))),
        (&|disks| format!("With {disks} disks:\n{}", arrows(3)), Pattern::IgnoresSize(Some(3))),
        (&|_| "AC AC BC".into(), Pattern::IgnoresSize(None)),
        (
            &|disks| if disks % 2 == 0 { mirrored(disks) } else { arrows(disks) },
            Pattern::WrongPegForEven,
        ),
    ];
    for (program, pattern) in programs {
        let judged = judge_runs(&[1, 2, 3, 4].map(program), Expect::Moves);
        assert_eq!((judged.pattern, judged.diagnosis), (Some(pattern), None));
    }
}

/// The usual function, with each peg as an index into the parameters and then the letters A, C, B.
#[derive(Clone, Copy, Debug)]
struct Program {
    /// Its move, if it stops at one disk and not at none.
    base: Option<Print>,
    calls: [[usize; 3]; 2],
    print: Print,
}

/// It names disk `times * n + plus`.
#[derive(Clone, Copy, Debug)]
struct Print {
    pegs: [usize; 2],
    times: usize,
    plus: usize,
}

impl Program {
    fn run(&self, disks: usize, own: [char; 3], output: &mut String) {
        let pegs = [own, ['A', 'C', 'B']].concat();
        let line = |Print { pegs: [from, to], times, plus }| {
            format!("Move disk {} from {} to {}\n", times * disks + plus, pegs[from], pegs[to])
        };
        match (disks, self.base) {
            (0, _) => {}
            (1, Some(base)) => *output += &line(base),
            _ => {
                self.run(disks - 1, self.calls[0].map(|at| pegs[at]), output);
                *output += &line(self.print);
                self.run(disks - 1, self.calls[1].map(|at| pegs[at]), output);
            }
        }
    }
}

/// A diagnosis prints the same as the program, so with one statement it is as simple as the truth.
#[test]
fn one_changed_statement_is_never_blamed_on_two() {
    let mut rng = fastrand::Rng::with_seed(28);
    let mut named = 0;
    for _ in 0..rounds(600) {
        let right = Print { pegs: [0, 1], times: 1, plus: 0 };
        let mut program = Program {
            base: rng.bool().then_some(right),
            calls: [[0, 2, 1], [2, 1, 0]],
            print: right,
        };
        let kinds = if rng.bool() { 3 } else { 6 };
        let mut print = right;
        if rng.bool() {
            print.pegs = [rng.usize(..kinds), rng.usize(..kinds)]
        } else {
            print = Print { times: rng.usize(..3), plus: rng.usize(..3), ..right }
        }
        match rng.usize(..4) {
            0 => program.base = Some(print),
            1 => program.print = print,
            call => program.calls[call - 2] = [0; 3].map(|_| rng.usize(..kinds)),
        }
        let outputs = [1, 2, 3, 4, 5].map(|disks| {
            let mut output = String::new();
            program.run(disks, ['A', 'C', 'B'], &mut output);
            output
        });
        if let Some(diagnosis) = judge_runs(&outputs, Expect::Moves).diagnosis {
            assert_eq!(diagnosis.statements.len(), 1, "{program:?}: {}", diagnosis.text);
            named += 1;
        }
    }
    assert!(named * 3 > rounds(600), "only {named} were named");
}

#[test]
fn a_diagnosis_needs_moves_and_a_doubt_needs_output_that_changes() {
    let sorry = judge_runs(&[1, 2, 3].map(|_| "Sorry".into()), Expect::Moves);
    assert_eq!((sorry.diagnosis, sorry.pattern), (None, Some(Pattern::PrintsNoMoves)));
    assert!(!sorry.runs.iter().any(|run| run.is_in_doubt));
    let drawn = judge_runs(&[1, 2, 3].map(|disks| "o\n".repeat(disks)), Expect::Moves);
    assert!(drawn.diagnosis.is_none() && drawn.runs.iter().all(|run| run.is_in_doubt));
}

#[test]
fn a_count_that_is_not_read_is_still_remarked_on() {
    let odd = |wording: &str, more: usize| {
        let output =
            |disks| arrows(disks) + &wording.replace('N', &((1 << disks) - 1 + more).to_string());
        judge_runs(&[1, 2, 3].map(output), Expect::Moves).odd_count.map(|(disks, _)| disks)
    };
    assert_eq!(odd("It took N steps to get there", 1), Some(1));
    assert_eq!(odd("Das waren N Schritte", 1), Some(1));
    assert_eq!(odd("Das waren N Schritte", 0), None);
    assert_eq!(odd("Lab 5", 0), None);
}
