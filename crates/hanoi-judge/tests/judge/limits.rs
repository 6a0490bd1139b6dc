//! Input that is not a move list at all.

use std::io::{self, Read};

use fastrand::Rng;
use hanoi_engine::Solver;
use hanoi_judge::{Assignment, Detail, Options, Verdict, judge};

use crate::{rounds, tower, verify, verify_with};

/// The same bytes over and over, without end.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(byte, next)| *byte = next);
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_is_refused_with_its_limit() {
    for (pattern, cause) in [
        ("\0", "binary data"),
        ("x", "16 MiB"),
        ("7", "16 MiB"),
        ("[", "16 MiB"),
        ("{\"ab\": ", "64 MiB"),
        (" ", "16 MiB"),
        ("and on and on and on and on and on and on and on and on and on and on\n", "16 MiB"),
        ("<think> and on\n", "16 MiB"),
        ("A->C\nand on\n", "16 MiB"),
        ("A C\n", "cannot go on"),
    ] {
        let endless = Endless(pattern.bytes().cycle());
        let report = verify_with(&Options::default(), &tower(3), endless);
        assert!(report.error.as_ref().unwrap().reason.contains(cause), "{pattern}: {report}");
    }
}

#[test]
fn arbitrary_bytes_never_panic_and_never_print_control_characters() {
    let mut rng = Rng::with_seed(4);
    let cases = include_bytes!("../data/cases.txt");
    let templates = [None, None, None, "{disk} {from}{to}".parse().ok()];
    for round in 0..rounds(20_000) {
        let start = rng.usize(..cases.len());
        let mut bytes = cases[start..cases.len().min(start + rng.usize(..200))].to_vec();
        for _ in 0..rng.usize(..if round % 10 == 0 { 300 } else { 6 }) {
            let byte = if rng.bool() { rng.u8(1..) } else { cases[rng.usize(..cases.len())] };
            bytes.insert(rng.usize(..=bytes.len()), byte);
        }
        let options = Options { template: templates[round % 4].clone(), ..Options::default() };
        let assignment = Assignment::Exactly(tower(rng.usize(1..=3)));
        let judged = judge(assignment, &bytes[..], &options, Detail::Full, &mut Solver::new());
        let report = judged.unwrap().report;
        let shown = String::from_utf8_lossy(&bytes);
        assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'), "{shown}");
        assert_eq!(report.error.is_some(), report.verdict > Verdict::Unfinished);
    }
}

#[test]
fn a_prompt_that_is_not_text_is_explained_in_its_place() {
    let text = b"Disks\xea\xde\xe4\xe4\xe4\xe4? A B\nA C\nB C";
    let assignment = Assignment::Exactly(tower(2));
    let judged =
        judge(assignment, &text[..], &Options::default(), Detail::Full, &mut Solver::new());
    let judged = judged.unwrap();
    assert_eq!((judged.report.verdict, judged.lines.unwrap().len()), (Verdict::Unreadable, 3));
}

/// More moves than the reader holds at once.
fn long_list() -> String {
    crate::written(&crate::solve(&tower(18)), &Default::default())
}

#[test]
fn a_marked_answer_is_found_after_a_long_failed_list() {
    let failed = Endless("A->C\n".bytes().cycle()).take(20 << 20);
    let text = failed.chain(&b"<answer>AB AC BC</answer>"[..]);
    let report = verify_with(&Options::default(), &tower(2), text);
    assert_eq!(report.verdict, Verdict::Optimal, "{report}");

    let endless = Endless("Move disk 1 from A to C\n".bytes().cycle());
    let report = verify_with(&Options::default(), &tower(2), endless);
    assert!(report.remarks().contains("128 MiB after this fault"), "{report}");
}

#[test]
fn a_long_list_follows_the_same_rules_as_a_short_one() {
    let short = crate::written(&crate::solve(&tower(3)), &Default::default());
    let long = long_list();
    for frame in [
        "<answer>\nLIST</answer>\nA->B\n",
        "<answer>A->B</answer> Or <answer>Here:\nLIST</answer>",
        "<answer>A->B</answer>\nLIST",
        "<think>LIST</think>A->B",
        "LIST</think>A->B",
        "LIST<answer>A->B</answer>",
        "Answer:\nLIST\nThat is all.\n",
        "moves = [LIST]\nA->B",
        "moves = [LIST",
        "5\nLIST",
        "LISTTotal moves: 5\n",
        "LISThmm A->B\n",
        "A->C\n...\nC->A\nLIST",
        "A->B\nA->C\nB->C\nAnd with all of them:\nLIST",
        "LISTThat was wrong.\nA->B\nA->C\n",
    ] {
        let [short, long] = [(3, &short), (18, &long)].map(|(disks, list)| {
            let report = verify(&tower(disks), frame.replace("LIST", list));
            (report.verdict, report.error.map(|fault| fault.kind), report.read.cut_off)
        });
        assert_eq!(long, short, "{frame}");
    }
}
