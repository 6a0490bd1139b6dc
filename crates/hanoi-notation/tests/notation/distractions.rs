//! Text around a list may leave it without a verdict, but never gives it a wrong one.

use std::fmt::Write;

use fastrand::Rng;
use hanoi_engine::Step;
use hanoi_notation::Verdict;

use crate::{rounds, solve, tower, verify};

/// What stands before the moves, the wording of each, and what stands after them.
const NOTATIONS: &[(&str, &str, &str)] = &[
    ("", "{from} {to}\n", ""),
    ("", "{from}-{to}\n", ""),
    ("", "{from},{to}\n", ""),
    ("", "{from}->{to}\n", ""),
    ("", "{from} → {to}, ", "\n"),
    ("", "({from}, {to})\n", ""),
    ("", "{step}. {from} to {to}\n", ""),
    ("", "Move disk {disk} from {from} to {to}\n", ""),
    ("", "- Move disk {disk} to peg {to}.\n", ""),
    ("", "**Step {step}:** Move disk {disk} from peg {from} to peg {to}.\n", ""),
    ("", "Scheibe {disk} von {from} nach {to}\n", ""),
    ("", "{\"disk\": {disk}, \"from\": \"{from}\", \"to\": \"{to}\"}\n", ""),
    ("[", "[{disk}, \"{from}\", \"{to}\"], ", "]\n"),
    ("moves = [\n", "[{disk}, \"{from}\", \"{to}\"],\n", "]\n"),
    ("disk,from,to\n", "{disk},{from},{to}\n", ""),
    ("| Step | From | To |\n|---|---|---|\n", "| {step} | {from} | {to} |\n", ""),
    ("Answer:\n", "{from}->{to}\n", ""),
    ("<answer>\n", "Move disk {disk} from {from} to {to}\n", "</answer>\n"),
];

fn distractions() -> Vec<String> {
    let mut all = Vec::<String>::new();
    for line in include_str!("../data/distractions.txt").lines().skip(1) {
        match line.strip_prefix("=== ") {
            Some("prose" | "formula" | "legend" | "drawing") => all.push(String::new()),
            _ => writeln!(all.last_mut().unwrap(), "{line}").unwrap(),
        }
    }
    all
}

fn list(steps: &[Step], rng: &mut Rng) -> String {
    let (before, wording, after) = NOTATIONS[rng.usize(..NOTATIONS.len())];
    let labels =
        rng.choice([["A", "B", "C"], ["A", "B", "C"], ["1", "2", "3"], ["0", "1", "2"]]).unwrap();
    let line = |(number, step): (u32, &Step)| {
        let pegs = wording
            .replace("{from}", labels[step.from.index()])
            .replace("{to}", labels[step.to.index()]);
        pegs.replace("{disk}", &step.disk.to_string()).replace("{step}", &number.to_string())
    };
    format!("{before}{}{after}", String::from_iter((1..).zip(steps).map(line)))
}

/// The fewest moves, or those with one left out, changed or added.
fn steps(disks: usize, rng: &mut Rng) -> Vec<Step> {
    let mut steps = Vec::from_iter(solve(&tower(disks)).steps());
    let at = rng.usize(..steps.len());
    match rng.u8(..8) {
        0 => drop(steps.pop()),
        1 => drop(steps.remove(0)),
        2 => drop(steps.remove(at)),
        3 => steps.push(steps[at]),
        _ => {}
    }
    steps
}

#[test]
fn distractions_never_fail_a_right_list_or_pass_a_wrong_one() {
    let (mut rng, distractions) = (Rng::with_seed(19), distractions());
    let (mut judged, mut refused, mut failures) = (0, 0, String::new());
    for _ in 0..rounds(10_000) {
        let disks = rng.usize(2..=4);
        let list = list(&steps(disks, &mut rng), &mut rng);
        let alone = verify(&tower(disks), &list);
        let mut text = list;
        for _ in 0..rng.usize(1..=3) {
            let distraction = &distractions[rng.usize(..distractions.len())];
            let gap = rng.choice(["", "\n", "\n"]).unwrap();
            text = if rng.bool() {
                format!("{distraction}{gap}{text}")
            } else {
                format!("{text}{gap}{distraction}")
            };
        }
        let report = verify(&tower(disks), &text);
        match report.verdict {
            _ if alone.verdict == Verdict::Unreadable && !report.is_solved() => {}
            Verdict::Unreadable => refused += 1,
            _ if report.is_solved() == alone.is_solved() => judged += 1,
            _ => {
                writeln!(failures, "=== {} alone\n{text}>>> {}\n", alone.verdict, report.remarks())
                    .unwrap()
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(refused * 10 < judged, "{refused} were refused, and {judged} judged");
}
