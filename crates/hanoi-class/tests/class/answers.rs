//! What a list of moves earns.

use hanoi_class::{AnswerKey, Decision, Mark, NoWork, Puzzles, Question, Score};
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Advice, Detail, Goal, Options};

use crate::files;

fn key() -> AnswerKey {
    let towers = [1, 2].map(|disks| Puzzle::setup().disks(disks).build().unwrap());
    let puzzles = Puzzles::Numbered(towers.into());
    AnswerKey {
        puzzles,
        reading: Options::default(),
        main: Vec::new(),
        must_be_optimal: false,
        decode: |bytes| String::from_utf8_lossy(bytes).into(),
    }
}

#[test]
fn an_answer_is_judged_against_the_puzzle_that_the_teacher_or_it_names() {
    for (text, puzzle, expected) in [
        ("Puzzle 1: A->C", None, "optimal Some(1)"),
        ("Ann\n**Puzzle #2**\nAB\nAC\nBC", None, "optimal Some(2)"),
        ("Puzzle 1\nAB AC BC", Some(2), "optimal Some(2)"),
        ("Amy Adams - Puzzle 2\nAB AC BC", None, "optimal Some(2)"),
        ("Puzzle\u{a0}2\r\nAB AC BC", None, "optimal Some(2)"),
        ("Hard, puzzle 1 was easier\nPuzzle 2\nAB AC BC", None, "optimal Some(2)"),
        ("AB AC BC", Some(2), "optimal Some(2)"),
        ("AB AC BC", None, "unreadable None"),
        ("Puzzle 3\nAC", None, "unreadable None"),
        ("Puzzle 1\nAC\nPuzzle 2\n", None, "unreadable None"),
    ] {
        let decision = Decision { puzzle, ..Decision::default() };
        let report = key().judge(text, &decision, Detail::Report, &mut Solver::new()).report;
        assert_eq!(format!("{} {:?}", report.verdict, report.puzzle_number), expected, "{text}");
    }
}

#[test]
fn doubt_is_not_zero() {
    let mark = |work: &[(&str, &str)], decision: &Decision| {
        key().answer(Ok(&files(work)), decision, Detail::Report, &mut Solver::new()).mark
    };
    let nothing = Decision::default();
    let [zero, one] = [0, 1].map(|score| Mark::ByJudge(Score::whole(score)));
    assert_eq!(mark(&[("a", "Puzzle 1: A->C")], &nothing), one);
    assert_eq!(mark(&[("a", "Puzzle 1: A->B")], &nothing), zero);
    assert_eq!(mark(&[("a", " \n")], &nothing), zero);
    let misheaded = [("a", "Puzzle 1: AB AC BC")];
    assert_eq!(mark(&misheaded, &nothing), Mark::Waiting(Question::Puzzle));
    assert_eq!(mark(&misheaded, &Decision { puzzle: Some(2), ..Decision::default() }), one);
    assert_eq!(mark(&misheaded, &Decision { puzzle: Some(1), ..Decision::default() }), zero);
    assert_eq!(
        key().answer(Err(&NoWork::Nothing), &nothing, Detail::Report, &mut Solver::new()).mark,
        zero
    );
    assert_eq!(mark(&[("a", "AB AC BC")], &nothing), Mark::Waiting(Question::Puzzle));
    let draft = ("a", "Puzzle 1: A->B");
    for unread in [
        ("b.pdf", "%PDF-"),
        ("b.rtf", "{\\rtf1 AC}"),
        ("b.docx", "damaged"),
        ("b.html", "<img src=b.png>"),
        ("b.txt", "red goes up\nblue goes over\nred goes down"),
    ] {
        assert_eq!(mark(&[draft, unread], &nothing), Mark::Waiting(Question::File), "{unread:?}");
        assert_eq!(mark(&[("a", "Puzzle 1: A->C"), unread], &nothing), one);
    }
    for aside in [("b.html", "<p>See my file.</p>"), ("README.md", "a\nb\nc"), ("b.py", "a\nb\nc")]
    {
        assert_eq!(mark(&[draft, aside], &nothing), zero, "{aside:?}");
    }
    let two = [("a", "Puzzle 1: A->C"), ("b", "Puzzle 1: A->B")];
    assert_eq!(mark(&two, &nothing), Mark::Waiting(Question::File));
    assert_eq!(mark(&two, &Decision { main: "a".parse().ok(), ..Decision::default() }), one);
    assert_eq!(mark(&two[1..], &Decision { goal: Some(Goal::Any), ..Decision::default() }), one);
    let named = [(
        "a",
        "Puzzle 2\nMove disk 1 from oak to elm\nMove disk 2 from oak to ash\nMove disk 1 from elm to ash",
    )];
    assert_eq!(mark(&named, &nothing), Mark::Waiting(Question::Reading(Advice::Names)));
    assert_eq!(
        mark(&named, &Decision { names: "oak,elm,ash".parse().ok(), ..Decision::default() }),
        one
    );
}

#[test]
fn each_part_of_a_whole_sheet_earns_a_point_unless_the_parts_are_in_doubt() {
    let towers = [1, 2, 1].map(|disks| Puzzle::setup().disks(disks).build().unwrap());
    let key = AnswerKey { puzzles: Puzzles::Sheet(towers.into()), ..key() };
    for (text, score) in [
        ("Ann\nPuzzle 1: A->C\nPuzzle 3\nAC\nPuzzle 2\nAB AC BC", Some(3)),
        ("Puzzle 1\nAC\nPuzzle 2\nAB AB\nPuzzle 3\nAC", Some(2)),
        ("Puzzle 1\n\nPuzzle 2\nAB AC BC\nPuzzle 3\nAB", Some(1)),
        ("Puzzle 2\nAB AC BC", Some(1)),
        ("Puzzle 1\nAC\nAB AC BC\nPuzzle 3\nAC", None),
        ("A->C\nPuzzle 2\nAB AC BC\nPuzzle 3\nAC", None),
        ("Puzzle 1\nAC\nPuzzle 1\nAB AC BC\nPuzzle 3\nAC", None),
        ("Puzzle 1\nAC\nPuzzle 2\nAB AC BC\nPuzzle 4\nAC", None),
        ("Puzzle 1\nAC\nPuzzle 2\nsee my drawing\nPuzzle 3\nAC", None),
    ] {
        let work = files(&[("a.txt", text)]);
        let answer =
            key.answer(Ok(&work), &Decision::default(), Detail::Report, &mut Solver::new());
        assert_eq!(answer.mark.score(), score.map(Score::whole), "{text}");
    }
}
