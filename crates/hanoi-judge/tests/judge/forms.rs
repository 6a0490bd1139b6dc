//! What holds for every form, whatever is changed in a list or put around it.

use std::fmt::Write;

use fastrand::Rng;
use hanoi_judge::{Options, Report, Verdict};

use crate::{rounds, solve, tower, verify, verify_with};

/// What stands before the moves, the wording of each, and what stands after them.
const FORMS: &[(&str, &str, &str)] = &[
    ("", "{from} {to}\n", ""),
    ("", "{from}-{to}\n", ""),
    ("", "{from},{to}\n", ""),
    ("", "{from}->{to}\n", ""),
    ("", "{from} to {to}\n", ""),
    ("", "from {from} to {to}\n", ""),
    ("", "{from} → {to}, ", "\n"),
    ("", "{disk}: {from} -> {to}\n", ""),
    ("", "{disk}[{from} -> {to}]\n", ""),
    ("", "{from} -> {to} (disk {disk})\n", ""),
    ("", "({from}, {to})\n", ""),
    ("", "move = [{disk}, {from}, {to}]\n", ""),
    ("", "{step}. {from} to {to}\n", ""),
    ("", "Move disk {disk} from {from} to {to}\n", ""),
    ("", "Disk {disk} is moved to rod {to} from rod {from}.\n", ""),
    ("", "Disk {disk}: {from} -> {to}\n", ""),
    ("", "Move disk {disk} ({from} -> {to})\n", ""),
    ("", "Move {disk} from {from} to {to}\n", ""),
    ("", "move {from} -> {to}\n", ""),
    ("", "Take disk {disk} from {from} and put it on {to}.\n", ""),
    ("", "- Move disk {disk} to peg {to}.\n", ""),
    ("", "Put disk {disk} on {to}\n", ""),
    ("", "(move d{disk} peg {from} peg {to})\n", ""),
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

const INTRUDERS: &[&str] = &[
    "Return disk 2 to A",
    "Undo that.",
    "Swap B and C",
    "mv(A, B)",
    "hmm, C to B?",
    "Do not move disk 1 from A to C",
    "Move two disks from A to C",
    "Disk 3 has to go to C",
    "C <- A",
    "Total moves: 2",
    "5",
    "A: 1",
    "❌",
    "Hint: A->B",
    "Scheibe 1 zurück",
];

/// A right list, with each move as its disk and its pegs.
struct Sample {
    disks: usize,
    moves: Vec<[usize; 3]>,
    form: (&'static str, &'static str, &'static str),
    labels: [&'static str; 3],
}

impl Sample {
    fn each(rounds: usize, mut check: impl FnMut(Self, &mut Rng) -> Option<String>) {
        let mut rng = Rng::with_seed(27);
        let mut failures = String::new();
        for &form in FORMS.iter().cycle().take(rounds) {
            let disks = rng.usize(3..=4);
            let route = solve(&tower(disks));
            let moves =
                route.steps().map(|step| [step.disk.size(), step.from.index(), step.to.index()]);
            let labels = rng.choice([["A", "B", "C"], ["1", "2", "3"], ["0", "1", "2"]]).unwrap();
            let sample = Self { disks, moves: moves.collect(), form, labels };
            if let Some(text) = check(sample, &mut rng) {
                writeln!(failures, "===\n{text}>>> {}", verify(&tower(disks), &text)).unwrap();
            }
        }
        assert!(failures.is_empty(), "{failures}");
    }

    fn lines(&self) -> Vec<String> {
        let line = |(step, [disk, from, to]): (u32, &[usize; 3])| {
            let pegs =
                self.form.1.replace("{from}", self.labels[*from]).replace("{to}", self.labels[*to]);
            pegs.replace("{disk}", &disk.to_string()).replace("{step}", &step.to_string())
        };
        (1..).zip(&self.moves).map(line).collect()
    }

    fn text(&self, lines: &[String]) -> String {
        format!("{}{}{}", self.form.0, lines.concat(), self.form.2)
    }

    fn report(&self, text: &str) -> Report {
        verify(&tower(self.disks), text)
    }
}

#[test]
fn every_form_is_read() {
    Sample::each(10 * FORMS.len(), |sample, _| {
        let text = sample.text(&sample.lines());
        (sample.report(&text).verdict != Verdict::Optimal).then_some(text)
    });
}

#[test]
fn a_line_between_two_unnumbered_moves_never_leaves_a_pass() {
    let prose = surroundings();
    let lines = prose.iter().flat_map(|text| text.lines());
    // Rules, fences and bare headings are nothing, and inside a mark so are comments.
    let is_text = |line: &&str| {
        line.matches(char::is_alphabetic).count() > 12 && !line.trim().starts_with(['#', '/'])
    };
    let lines: Vec<_> = lines.filter(is_text).collect();
    Sample::each(rounds(5000), |sample, rng| {
        let mut moves = sample.lines();
        let intruder = rng.choice(if rng.clone().bool() { INTRUDERS } else { &lines }).unwrap();
        let gap = if sample.form.1.ends_with('\n') { "" } else { "\n" };
        moves.insert(rng.usize(1..moves.len()), format!("{gap}{intruder}\n"));
        let text = sample.text(&moves);
        (!sample.form.1.contains("{step}") && sample.report(&text).is_solved()).then_some(text)
    });
}

#[test]
fn a_changed_peg_or_disk_never_leaves_a_pass() {
    Sample::each(rounds(5000), |mut sample, rng| {
        let right = sample.lines();
        let at = rng.usize(..sample.moves.len());
        match rng.usize(..3) {
            0 => sample.moves[at][0] = rng.usize(..=sample.disks + 1),
            peg => sample.moves[at][peg] = rng.usize(..3),
        }
        let text = sample.text(&sample.lines());
        // A move that names only where its disk goes may be a detour and still solve the puzzle.
        let passes = match sample.report(&text).verdict {
            Verdict::Solved => sample.form.1.contains("{from}"),
            verdict => verdict == Verdict::Optimal,
        };
        (passes && sample.lines() != right).then_some(text)
    });
}

fn surroundings() -> Vec<String> {
    let mut all = Vec::<String>::new();
    for line in include_str!("../data/distractions.txt").lines().skip(1) {
        match line.strip_prefix("=== ") {
            Some("prose" | "formula" | "legend" | "drawing") => all.push(String::new()),
            _ => writeln!(all.last_mut().unwrap(), "{line}").unwrap(),
        }
    }
    all
}

#[test]
fn text_around_a_right_list_never_gives_a_failure() {
    let surroundings = surroundings();
    let mut refused = 0;
    Sample::each(rounds(10_000), |sample, rng| {
        let mut text = sample.text(&sample.lines());
        let notation = sample.report(&text).read.notation;
        for _ in 0..rng.usize(1..=3) {
            let other = rng.choice(&surroundings).unwrap();
            // A line that is a move in the list's own notation is not text around it.
            if other.lines().any(|line| sample.report(line).read.notation == notation) {
                continue;
            }
            let gap = rng.choice(["", "\n", "\n"]).unwrap();
            text = if rng.bool() {
                format!("{other}{gap}{text}")
            } else {
                format!("{text}{gap}{other}")
            };
        }
        let verdict = sample.report(&text).verdict;
        if verdict == Verdict::Unreadable {
            refused += 1;
        }
        (![Verdict::Optimal, Verdict::Unreadable].contains(&verdict)).then_some(text)
    });
    assert!(refused * 10 < rounds(10_000), "{refused} were refused");
}

#[test]
fn a_template_reads_what_it_prints_among_any_other_lines() {
    Sample::each(10 * FORMS.len(), |sample, _| {
        let template = sample.form.1.trim_end().parse().ok();
        let text = sample.lines().join("Calling again.\n");
        let options = Options { template, ..Options::default() };
        let report = verify_with(&options, &tower(sample.disks), text.as_bytes());
        (report.verdict != Verdict::Optimal).then_some(text)
    });
}

/// Each example in the manual's table of forms is the one move of a tower of one disk.
#[test]
fn the_manuals_forms_are_read() {
    let page = include_str!("../../../../docs/reading.md");
    let table = page
        .split("\n## The forms")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .find(|part| part.starts_with('|'));
    let rows = table.unwrap().lines().map(|row| row.split(" | ").last().unwrap());
    let examples: Vec<_> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(examples.len() > 25);
    for example in examples {
        assert_eq!(
            verify(&tower(1), example.replace(" ⏎ ", "\n")).verdict,
            Verdict::Optimal,
            "{example}"
        );
    }
}
