//! Input that is not a move list at all.

use std::io::{self, Read};

use fastrand::Rng;
use hanoi_engine::Solver;
use hanoi_judge::{Assignment, Detail, FaultKind, Location, Options, Verdict, judge};
use hanoi_notation::{Format, Listing};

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
        ("x", "4 MiB"),
        ("7", "4 MiB"),
        ("[", "4 MiB"),
        ("{\"ab\": ", "64 MiB"),
        (" ", "4 MiB"),
        ("and on and on and on and on and on and on and on and on and on and on\n", "4 MiB"),
        ("<think> and on\n", "4 MiB"),
        ("A->C\nand on\n", "4 MiB"),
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
    assert_eq!((judged.report.verdict, judged.lines.unwrap().len()), (Verdict::Optimal, 3));
}

/// The solution for so many disks in a wording.
fn list(disks: usize, wording: &str) -> String {
    let listing =
        Listing { format: Format::Template(wording.parse().unwrap()), ..Listing::default() };
    crate::written(&crate::solve(&tower(disks)), &listing)
}

const SENTENCE: &str =
    "Then we move disk number {disk} from the peg {from} to the peg {to}. (All is well so far.)";

#[test]
fn a_long_text_that_needs_a_choice_is_refused() {
    let long = list(16, SENTENCE);
    assert!(long.len() > 4 << 20);
    for frame in [
        "<answer>\nLIST</answer>\n",
        "<think>LIST",
        "LIST</think>A->B",
        "LIST<answer>A->B</answer>",
        "LISTAnswer:\nA->B",
        "moves = [LIST]",
        "LISTThat was wrong.\nA->B\nA->C\n",
        "LISTAgain:\nLIST",
    ] {
        let report = verify(&tower(16), frame.replace("LIST", &long));
        assert_eq!(report.error.map(|fault| fault.kind), Some(FaultKind::TooLarge), "{frame}");
    }
    let failed = Endless("A->C\n".bytes().cycle()).take(20 << 20);
    let text = failed.chain(&b"<answer>AB AC BC</answer>"[..]);
    assert_eq!(verify_with(&Options::default(), &tower(2), text).verdict, Verdict::Unreadable);

    // The changelog's way to read such a text.
    let pattern = Location::Pattern("(?s)<answer>(.*?)</answer>".parse().unwrap());
    let text = format!("<think>{long}</think><answer>\n{long}</answer>");
    let options = Options { location: pattern, ..Options::default() };
    assert_eq!(verify_with(&options, &tower(16), text.as_bytes()).verdict, Verdict::Optimal);
}

#[test]
fn reading_ends_long_after_a_fault() {
    let endless = Endless("Move disk 1 from A to C\n".bytes().cycle());
    let report = verify_with(&Options::default(), &tower(2), endless);
    assert!(report.remarks().contains("128 MiB after this fault"), "{report}");
}

#[test]
fn a_long_list_follows_the_same_rules_as_a_short_one() {
    let numbered =
        "{step}. {from}->{to}\nThat frees the next disk, and so we carry on just as we did before.";
    let foreign =
        "Jetzt wird die Scheibe {disk} vorsichtig von dem Stab {from} nach dem Stab {to} gelegt";
    for wording in [SENTENCE, numbered, foreign] {
        let lists = [4, 16].map(|disks| (disks, list(disks, wording)));
        for frame in [
            "LIST",
            "Answer:\nLIST\nThat is all.\n",
            "How many disks? LIST",
            "5\nLIST",
            "LISTTotal moves: 5\n",
            "LIST...\n",
            "CUT",
            "CUTThe last one goes to C.\n",
            "HEADHmm.\nTAIL",
            "HEAD\nTAIL",
        ] {
            let [short, long] = lists.each_ref().map(|(disks, list)| {
                let lines: Vec<&str> = list.split_inclusive('\n').collect();
                let (head, tail) = lines.split_at(lines.len() - 2);
                let text = frame.replace("LIST", list).replace("CUT", &head.concat());
                let text = text.replace("HEAD", &head.concat()).replace("TAIL", &tail.concat());
                let report = verify(&tower(*disks), text);
                (report.verdict, report.read.cut_off, report.remaining.filter(|&left| left < 9))
            });
            assert_eq!(long, short, "{frame} in {wording}");
        }
    }
}

#[test]
fn many_short_quotes_of_a_list_leave_it_the_answer() {
    let moves = list(14, "Move disk {disk} from {from} to {to}");
    let lines: Vec<&str> = moves.split_inclusive('\n').collect();
    let quotes: String =
        lines.rchunks(3).take(800).map(|quote| format!("\nNote:\n{}", quote.concat())).collect();
    assert_eq!(verify(&tower(14), format!("{moves}{quotes}")).verdict, Verdict::Optimal);
}

#[test]
fn a_wrong_position_after_a_long_list_may_show_its_start() {
    let text = list(16, SENTENCE) + "A: [1] B: [] C: []\n";
    assert_eq!(verify(&tower(16), text).verdict, Verdict::Unreadable);
}
