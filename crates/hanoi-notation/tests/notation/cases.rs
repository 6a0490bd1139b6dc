//! The lists in `data/cases.txt`, with each kind of line end.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::Verifier;

use crate::{tower, verify};

#[test]
fn every_case_gets_its_verdict() {
    let mut failures = Vec::new();
    for case in include_str!("../data/cases.txt").split("\n=== ").skip(1) {
        let (heading, lists) = case.split_once('\n').unwrap();
        let words = Vec::from_iter(heading.split(' '));
        let option = |name| words.iter().find_map(|word| word.strip_prefix(name));
        let setup = Puzzle::setup().disks(option("n=").map_or(2, |n| n.parse().unwrap()));
        let mut setup = setup.pegs(option("p=").map_or(3, |p| p.parse().unwrap()));
        setup = option("start=")
            .into_iter()
            .fold(setup, |setup, start| setup.start(start.parse().unwrap()));
        setup = option("goal=")
            .into_iter()
            .fold(setup, |setup, goal| setup.goal(goal.parse().unwrap()));
        let mut verifier = Verifier::default();
        verifier.strict = words.contains(&"strict");
        verifier.labels = option("labels=").map(|labels| labels.parse().unwrap());
        let expected = (words[..2].join(" "), option("line=").map(|line| line.parse().unwrap()));

        for list in lists.split("---- or\n") {
            let list = if words.contains(&"unterminated") { list.trim_end() } else { list };
            for text in ["\n", "\r\n", "\r"].map(|ending| list.replace('\n', ending)) {
                let report = verifier
                    .verify(&setup.build().unwrap(), text.as_bytes(), &mut Solver::new())
                    .unwrap();
                let line = report.error.as_ref().and_then(|fault| fault.line);
                if (format!("{} {}", report.verdict, report.moves), line) != expected {
                    failures.push(format!(
                        "=== {heading}\n{list}\n>>> {}\n",
                        report.to_string().replace('\n', " ")
                    ));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn failures_are_explained() {
    for (disks, text, note) in [
        (2, "AC AB CB", "The tower stands on B, not on C."),
        (2, "AB BA", "The tower is back on A"),
        (2, "[[0, 1], [0,", "The text was cut off."),
        (3, "AB AC BC", "try --disks 2."),
        (2, "AC AB CB AC BA BC AC", "try --disks 3."),
        (2, "AB AC BC AB", "solved before this move"),
        (2, "AB\nThe idea is to move disk 2 from A to C\nBC", "Line 2 mentions a move"),
        (2, "AB AC BC\nOops, also C -> B", "Line 2 mentions a move"),
        (2, "AB AC BC\nMove disks 1 and 2 from C to B", "Line 2 mentions a move"),
        (2, "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]\nCB", "Line 2 mentions a move"),
        (2, "A\x1b]0;\x07 D", "\"A\\u{1b}]0;\\u{7} D\""),
        (2, &format!("Move disk 1 {}", "to ".repeat(900)), "to t...\""),
    ] {
        let report = verify(&tower(disks), text).to_string();
        assert!(report.contains(note), "{report}");
    }
    assert!(verify(&tower(3), "AB AC").notes.is_empty());
}

#[test]
fn a_long_line_is_never_cut_within_a_move() {
    let puzzle = tower(14);
    let steps = crate::solve(&puzzle);
    for template in [
        "Disk moved from {from} to {to}; ",
        "Disk {disk} goes from {from} to {to}, ",
        "Step {step}: {from} -> {to} ",
        "{step}. {from} -> {to} ",
        "{disk} {from} {to}; ",
        "{from}{to}, then ",
    ] {
        let fill = |(number, step): (u32, hanoi_engine::Step)| {
            let pegs = template
                .replace("{from}", &step.from.to_string())
                .replace("{to}", &step.to.to_string());
            pegs.replace("{disk}", &step.disk.to_string()).replace("{step}", &number.to_string())
        };
        let report = verify(&puzzle, String::from_iter((1..).zip(steps.steps()).map(fill)));
        assert_eq!(report.verdict.to_string(), "optimal", "{template}: {report}");
    }
}

#[test]
fn a_solution_is_never_called_optimal_without_proof() {
    let puzzle = Puzzle::setup().disks(30).pegs(5).build().unwrap();
    let text = crate::written(&crate::solve(&puzzle), &Default::default());
    let report = verify(&puzzle, &text);
    assert_eq!(
        (report.verdict.to_string(), report.proven, report.can_be_beaten()),
        ("solved".into(), false, false)
    );
    assert!(verify(&puzzle, format!("AB BA\n{text}")).can_be_beaten());
}
