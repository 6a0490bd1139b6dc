//! Each stage alone, and the fast path against the slow one.

use hanoi_engine::Puzzle;

use super::candidate::{Action, Candidate, Readings};
use super::segment::Class;
use super::source::Window;
use super::token::{Kind, Lexer};
use super::*;

const OPTIONS: Options<'_> = Options {
    pegs: 3,
    disks: 3,
    misplaced: 1,
    names: None,
    mode: Mode::Free,
    first_line: 1,
    sample: None,
};

fn read(text: &str, repeats: Option<Repeats>) -> Document {
    let mut reader = Reader { repeats, ..Reader::new(text.as_bytes(), OPTIONS) };
    let mut document = Document::default();
    while reader.read_into(&mut document).unwrap() == Pause::Full {}
    document
}

fn short(Written { disk, from, to }: &Written) -> String {
    format!("{}{from}{to}", disk.map(|disk| format!("{disk}:")).unwrap_or_default())
}

fn moves(text: &str) -> Vec<Written> {
    let document = read(text, None);
    (0..document.moves.len()).map(|index| *document.written(index)).collect()
}

/// The main reading, and after a `|` each that is as plausible.
fn readings(text: &str) -> String {
    let document = read(text, None);
    let readings = Readings::of(&document, OPTIONS);
    let in_short = |candidate: &Candidate| {
        let actions = candidate.actions.iter().flat_map(|action| match action {
            Action::Play(moves) => {
                moves.clone().map(|index| short(document.written(index))).collect()
            }
            Action::Refuse(problem, place) => vec![format!("{problem:?}@{}", place.line)],
            _ => Vec::new(),
        });
        Vec::from_iter(actions).join(" ")
    };
    let rivals = readings.rivals.iter().map(|rival| &rival.candidate);
    Vec::from_iter([&readings.main].into_iter().chain(rivals).map(in_short)).join(" | ")
}

fn assert_readings(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(readings(text), *expected, "{text}");
    }
}

#[test]
fn segmenting_tells_what_each_block_is() {
    use Class::{Code, Comment, Fence, Heading, Skipped, Text};
    let text = "## Go\n```py\ndef f(n):\n  AC\n# no\n$ ./run\n<think>AC</think>[\n1,\n2]";
    let mut window = Window { text: text.as_bytes(), line: 1, is_last: true };
    let mut segmenter = Segmenter::new(None);
    let mut classes = Vec::new();
    while !window.text.is_empty() {
        let block = segmenter.next(window, false);
        segmenter.passed(&block, block.end);
        classes.push(block.class);
        window.text = &window.text[block.end..];
    }
    let thought = [Class::Mark(Mark::ThoughtBegins), Skipped, Class::Mark(Mark::ThoughtEnds)];
    assert_eq!(
        classes,
        [&[Heading, Fence, Code, Code, Comment, Skipped][..], &thought, &[Text]].concat()
    );
}

#[test]
fn rule_1_a_thought_is_not_the_answer() {
    assert_readings(&[
        ("<think>AB</think>CA", "CA"),
        ("AB</think>CA", "CA"),
        ("<think>AB <answer>CA</answer>\n", "CA"),
        ("<think>AB <answer>CA</answer> or else", ""),
    ]);
}

#[test]
fn rule_2_the_last_marked_answer_counts() {
    assert_readings(&[
        ("AB <answer>BA</answer> <answer>CC</answer> AC", "CC"),
        ("AB\nAnswer:\nCA\nCB\nExplanation:\nBA", "CA CB"),
        ("AB\nmoves = [[C, A]]\nBA", "CA"),
        ("<answer>AB</answer>\n<answer>\nCA", "CA | AB"),
    ]);
}

#[test]
fn rule_3_not_all_that_looks_like_a_move_is_one() {
    assert_readings(&[
        ("C->A: move disk 1 from C to A", "1:CA"),
        ("C->A\n2 1\nB->A", "CA BA"),
        ("2^3 - 1 = 7\n2*3 - 1\nA - left, B - middle\n1 3\n1 2", "13 12"),
        ("- Move two disks to B\n- Move disk 3 from A to C\n- Move two disks to C", ""),
        ("C->A\nDisk 1 is on A, and disk 2 on B.\nB->A", "CA BA"),
    ]);
}

#[test]
fn rule_4_moves_are_one_list_unless_told_twice_quoted_or_begun_again() {
    assert_readings(&[
        ("CA\nSo far so good.\nCB", "CA CB"),
        ("CA CA\n(C, A) (C, B)", "CA CA CA CB"),
        ("C->A C->B\nCA CB", "CA CB | CA CB"),
        ("C->A C->B A->B\nThe key:\nMove disk 2 from C to B", "CA CB AB"),
        ("AB\nfrom,to\nC,A", "AB CA"),
        ("AB\nfrom,to\nA,C", "AC"),
        ("CA\nThat was wrong.\nCB", "CA CB | CB"),
        ("1. CA\n2. AB\nOr:\n1. CB", "CA AB CB | CB | CA AB"),
    ]);
}

#[test]
fn rule_6_a_doubtful_line_in_the_list_or_touching_it_is_not_passed_over() {
    assert_readings(&[
        ("hmm AB\n\nCA\nhmm AB\nCB\n\nhmm AB", "CA Doubtful@4 CB"),
        ("CA\nhmm AB", "CA Doubtful@2"),
        ("Goal: C->A\nCA", "CA"),
        ("<answer>CA\n\nGoal: C->A</answer>", "CA Doubtful@3"),
        ("CA\nMove 2 disks from A to B:\nAC", "CA AC"),
    ]);
}

#[test]
fn tokens_leave_out_what_only_dresses_text() {
    let kinds =
        |text: &str| Vec::from_iter(Lexer::new(text.as_bytes(), None).map(|token| token.kind));
    for text in ["**A** --> `C`", "$\\text{A} \\to C$", "'A' → “C”", "<b>A</b> \\u2192 Ｃ"] {
        assert_eq!(kinds(text), [Kind::Letter(b'A'), Kind::Arrow, Kind::Letter(b'C')], "{text}");
    }
}

#[test]
fn matching_gives_the_moves_as_written_whether_or_not_they_are_legal() {
    for (text, expected) in [
        ("Put disk 9 on Q from Z.", "9:ZQ"),
        ("[7, 5, 5] {'to': 'L', 'from': 'R'}", "7:55 RL"),
        ("to;from\noak;elm", "elmoak"),
        ("ex A ad C\nex A ad B\nex C ad B", "AC AB CB"),
    ] {
        assert_eq!(Vec::from_iter(moves(text).iter().map(short)).join(" "), expected);
    }
}

#[test]
fn resolving_goes_by_order_or_meaning_and_never_by_the_outcome() {
    let puzzle = Puzzle::setup().goal("B".parse().unwrap()).build().unwrap();
    let pegs = |text: &str| {
        let moves = moves(text);
        let naming = namings(&Vec::from_iter(&moves), &puzzle, None, None).ok()?.remove(0);
        moves
            .iter()
            .flat_map(|written| [written.from, written.to])
            .map(|label| Some(naming.peg(label)?.to_string()))
            .collect::<Option<String>>()
    };
    for (text, expected) in
        [("Z->X", "CA"), ("S->D S->A", "ABAC"), ("L->R", "AC"), ("12->10 12->11", "CACB")]
    {
        assert_eq!(pegs(text), Some(expected.to_owned()), "{text}");
    }
    assert_eq!(pegs("Q->K Q->W"), None::<String>);
}

#[test]
fn repeats_read_like_text_that_is_read_afresh() {
    let wordings = [
        "F->T",
        "FT",
        "[D, F, T],",
        "Move disk D from F to T.",
        "N. F to T",
        "N F T",
        "D,F,T",
        "von F nach T",
        "{\n\"from\": \"F\",\n\"to\": \"T\"\n},",
        "**F->T**",
    ];
    let odd = [
        "",
        "A",
        "7",
        "A D",
        "[",
        "]",
        "<answer>",
        "</think>",
        "# c",
        "disk,from,to",
        "moves = [",
        "...",
        "hm A>C",
        "not",
        "(disk 1)",
        "-> B",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..1500 {
        let wording = rng.choice(wordings).unwrap();
        let separator = rng.choice(["\n", "\r\n", "\n\n", " ", "; "]).unwrap();
        let first = rng.choice([990, 9990]).unwrap();
        let longest = if rng.u8(..20) == 0 { 1200 } else { 60 };
        let mut parts = Vec::from_iter((first..first + rng.usize(1..longest)).map(|step| {
            let (from, to) = rng.choice([("A", "B"), ("B", "C"), ("C", "A")]).unwrap();
            let disk = rng.choice(["1", "10"]).unwrap();
            wording
                .replace('F', from)
                .replace('T', to)
                .replace('D', disk)
                .replace('N', &step.to_string())
        }));
        for _ in 0..rng.usize(..4) {
            parts.insert(rng.usize(..parts.len()), rng.choice(odd).unwrap().into());
        }
        let text = parts.join(separator);
        let [fast, slow] = [Some(Repeats::default()), None].map(|repeats| read(&text, repeats));
        assert!((&fast.moves, &fast.spellings) == (&slow.moves, &slow.spellings), "{text:?}");
        // What an unclosed bracket is depends on how far into a very long line it stands.
        assert!(fast.items == slow.items || !separator.contains('\n'), "{text:?}");
    }
}
