//! Whatever is written reads back.

use fastrand::Rng;
use hanoi_engine::{Move, Peg, Route, Solver};
use hanoi_judge::{Assignment, Detail, FaultKind, Options, Verdict, judge};
use hanoi_notation::{Format, Labels, Listing};

use crate::{random_puzzle, solve, tower, verify, written};

/// A heading, and the wording of each move.
const WORDINGS: &[(&str, &str)] = &[
    ("", "{from} {to}"),
    ("", "{from} to {to}"),
    ("", "{step}. {from} → {to}"),
    ("", "[{from}, {to}]"),
    ("", "(\"{from}\",\"{to}\")"),
    ("", "move = [{disk}, {from}, {to}]"),
    ("", "{\"disk\": {disk}, \"from\": \"{from}\", \"to\": \"{to}\"}"),
    ("My homework\n", "Move disk {disk} from Peg {from} to Peg {to}"),
    ("", "**Step {step}:** Disk {disk} is moved to rod {to} from rod {from}."),
    ("", "Move the top disk from source {from} to destination {to}"),
    ("step,disk,from,to\n", "{step},{disk},{from},{to}"),
    ("To;From\n", "{to};{from}"),
];

fn notations(route: &Route, labels: Labels) -> Vec<String> {
    let worded =
        WORDINGS.iter().map(|(heading, line)| (*heading, Format::Template(line.parse().unwrap())));
    let formats = [Format::Arrows, Format::Pairs, Format::Json].map(|format| ("", format));
    let text = |(heading, format)| {
        let listing = Listing { format, labels: Some(labels), ..Listing::default() };
        format!("{heading}{}", written(route, &listing))
    };
    formats.into_iter().chain(worded).map(text).collect()
}

#[test]
fn every_solution_is_optimal_and_one_changed_move_never_is() {
    let mut rng = Rng::with_seed(2);
    let mut solver = Solver::new();
    for _ in 0..150 {
        let (puzzle, labels) = (
            random_puzzle(&mut rng),
            [Labels::Letters, Labels::FromZero, Labels::FromOne][rng.usize(..3)],
        );
        let route = solve(&puzzle);
        let told = Options { labels: Some(labels), ..Options::default() };
        let moves: Vec<_> = route.steps().map(|step| step.as_move()).collect();
        if moves.is_empty() {
            continue;
        }
        for text in &notations(&route, labels) {
            let assignment = Assignment::Exactly(puzzle);
            let judged =
                judge(assignment, text.as_bytes(), &told, Detail::Full, &mut solver).unwrap();
            let report = judged.report;
            assert_eq!(report.verdict, Verdict::Optimal, "{puzzle}\n{text}\n{report}");
            assert!(judged.routes.unwrap()[0].steps().eq(route.steps()));
            let inferred = verify(&puzzle, text);
            let asks =
                inferred.error.as_ref().is_some_and(|fault| fault.kind == FaultKind::AmbiguousPegs);
            assert!(
                inferred.to_string() == report.to_string() || asks,
                "{puzzle}\n{text}\n{inferred}"
            );
        }

        let at = rng.usize(..moves.len());
        let mut changed = moves.clone();
        let mut peg = || Peg::new(rng.usize(..puzzle.goal().peg_count())).unwrap();
        while changed[at] == moves[at] {
            changed[at] = Move { from: peg(), to: peg() };
        }
        for (heading, line) in WORDINGS.iter().filter(|(_, line)| !line.contains("{disk}")) {
            let fill = |(step, m): (u32, &Move)| {
                line.replace("{from}", &m.from.to_string())
                    .replace("{to}", &m.to.to_string())
                    .replace("{step}", &step.to_string())
            };
            let text = format!(
                "{heading}{}\n",
                (1..).zip(&changed).map(fill).collect::<Vec<_>>().join("\n")
            );
            let verdict = verify(&puzzle, &text).verdict;
            assert!(verdict > Verdict::Solved, "{puzzle}\n{text}");
        }
    }
}

#[test]
fn a_line_longer_than_the_buffer_reads_like_many() {
    let (puzzle, route) = (tower(15), solve(&tower(15)));
    for (line, separator) in [
        ("{from}{to}", " "),
        ("{from} {to}", " "),
        ("{from},{to}", ","),
        ("{from} → {to}", ", "),
        ("{from} to {to}", "; "),
        ("{step}. {from}->{to}", " "),
        ("({from}, {to})", " "),
        ("Move disk {disk} from {from} to {to}.", " "),
        ("{\"from\": \"{from}\", \"to\": \"{to}\"}", ", "),
    ] {
        for labels in [Labels::Letters, Labels::FromOne].into_iter().take(if line == "{from}{to}" {
            1
        } else {
            2
        }) {
            let mut listing = Listing::default();
            (listing.format, listing.labels) =
                (Format::Template(line.parse().unwrap()), Some(labels));
            let report =
                verify(&puzzle, written(&route, &listing).trim_end().replace('\n', separator));
            assert_eq!(report.verdict, Verdict::Optimal, "{line}\n{report}");
        }
    }
    let listing = Listing { format: Format::Json, ..Listing::default() };
    let reply = format!(
        "<think>{0}</think> So moves = {1} # {0}",
        "A → C? ".repeat(30_000),
        written(&route, &listing).trim_end()
    );
    assert_eq!(verify(&puzzle, reply).verdict, Verdict::Optimal);
}

#[test]
fn the_length_of_a_line_never_changes_a_verdict() {
    let list = written(&solve(&tower(3)), &Listing::default());
    for sentences in [1, 40, 400, 4000, 8000] {
        let prose = "It is a nice day for a puzzle. ".repeat(sentences);
        for remark in ["We would not move disk 3 from A to B.", "Goal: A -> C.", "# A -> B"] {
            let report = verify(&tower(3), format!("{prose}{remark} {prose}\n{list}"));
            assert_eq!(report.verdict, Verdict::Optimal, "{sentences}, {remark}");
        }
    }
}

#[test]
fn every_format_of_solve_reads_back() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..200 {
        let puzzle = random_puzzle(&mut rng);
        for format in [Format::Boards, Format::Tree(None)] {
            let listing = Listing { format, ..Listing::default() };
            let text = written(&solve(&puzzle), &listing);
            let report = verify(&puzzle, &text);
            let is_trivial = puzzle.start() == puzzle.goal();
            assert!(report.verdict == Verdict::Optimal || is_trivial, "{puzzle}\n{text}\n{report}");
        }
    }
    let folded = Listing { format: Format::Tree(Some(1)), ..Listing::default() };
    assert_eq!(verify(&tower(4), written(&solve(&tower(4)), &folded)).verdict, Verdict::Unreadable);
}

#[test]
fn the_first_wasted_move_is_found_in_any_block() {
    let text = written(&solve(&tower(18)), &Listing::default());
    for at in [0, 1, 65_534, 65_535, 65_536, 200_000] {
        // Each line has five bytes. Making a move and taking it back wastes the second of the two.
        let (before, after) = text.split_at(5 * at);
        let report = verify(
            &tower(18),
            format!("{before}{}{}{}\n{after}", &after[..5], &after[3..4], &after[..1]),
        );
        assert_eq!((report.verdict, report.first_wasted), (Verdict::Solved, Some(at as u128 + 2)));
    }
}
