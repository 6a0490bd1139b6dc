//! A program's runs are read together.

use hanoi_engine::Solver;
use hanoi_judge::{Options, ProgramRun, Verdict, judge_program};
use hanoi_notation::{Format, Listing};

use crate::{solve, tower, written};

#[test]
fn the_longest_run_shows_how_to_read_the_shortest() {
    for (prompt, wording, pegs) in [
        ("Type the number of disks ", "{from} -> {to}", ["A", "B", "C"]),
        ("Solution for N disks: ", "Step {step}: {from} {to}", ["1", "2", "3"]),
        ("Anzahl? ", "Scheibe {disk} von {from} nach {to}", ["A", "B", "C"]),
        ("Welcome!\n\nTowers\nn = ", "{disk}[{from} -> {to}]", ["10", "11", "12"]),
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
        let outputs = [1, 2, 3, 4].map(|disks| (tower(disks), output(disks)));
        let runs = outputs.each_ref().map(|(puzzle, output)| ProgramRun {
            puzzle: *puzzle,
            output,
            is_complete: true,
        });
        for report in judge_program(&runs, &Options::default(), &mut Solver::new()) {
            assert_eq!(report.verdict, Verdict::Optimal, "{wording}: {report}");
        }
    }
}
