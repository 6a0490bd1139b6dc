//! Each stage alone, and the fast path against the slow one.

use hanoi_engine::Puzzle;

use super::segment::Class;
use super::source::Window;
use super::token::{Kind, Lexer};
use super::*;

const OPTIONS: Options<'_> =
    Options { pegs: 3, disks: 3, names: None, strict: false, marked_at: None };

/// Knows no board, and writes down what it is given.
#[derive(Clone, Default)]
struct Log(Vec<String>);

impl Candidate for Log {
    type Routine = Written;

    fn play(&mut self, written: &Written, _: Place<'_>) {
        self.play_routines(&[*written]);
    }

    fn routine(&self, written: &Written) -> Option<Written> {
        Some(*written)
    }

    fn play_routines(&mut self, moves: &[Written]) -> usize {
        self.0.extend(moves.iter().map(short));
        moves.len()
    }

    fn position(&mut self, stacks: &Stacks, _: Place<'_>) {
        self.0.push(format!("{stacks:?}"));
    }

    fn problem(&mut self, problem: Problem, place: Place<'_>) {
        self.0.push(format!("{problem:?}@{}", place.line));
    }

    fn progress(&self) -> u128 {
        self.0.len() as u128
    }

    fn outline(&mut self) -> Outline {
        let pegs = self.0.iter().flat_map(|entry| entry.bytes().filter(u8::is_ascii_uppercase));
        Outline {
            digest: pegs.fold(0, |digest, peg| digest.wrapping_mul(31) ^ u64::from(peg)),
            ..Outline::default()
        }
    }
}

fn short(Written { disk, from, to }: &Written) -> String {
    format!("{}{from}{to}", disk.map(|disk| format!("{disk}:")).unwrap_or_default())
}

/// Each block's class, and what it says.
fn blocks(text: &str) -> Vec<(Class, Vec<Finding>)> {
    let (mut segmenter, mut matcher) = (Segmenter::new(None), Matcher::new(OPTIONS));
    let mut window = Window { text: text.as_bytes(), line: 1, is_last: true };
    let mut blocks = Vec::new();
    while !window.text.is_empty() {
        let (block, mut found) = (segmenter.next(window, matcher.is_in_list()), Vec::new());
        let used = matcher.read(&block, window, &mut found).bytes;
        segmenter.passed(&block, used);
        blocks.push((block.class, found.into_iter().map(|found| found.finding).collect()));
        window.text = &window.text[used..];
    }
    blocks
}

fn moves(text: &str) -> Vec<Written> {
    let findings = blocks(text).into_iter().flat_map(|(_, findings)| findings);
    findings
        .filter_map(
            |finding| if let Finding::Move(said) = finding { Some(said.written) } else { None },
        )
        .collect()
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
fn segmenting_tells_what_each_block_is() {
    use Class::{Code, Comment, Fence, Heading, Skipped, Text};
    let text = "## Go\n```py\ndef f(n):\n  AC\n# no\n$ ./run\n<think>AC</think>[\n1,\n2]";
    let thought = [Class::Mark(Mark::ThoughtBegins), Skipped, Class::Mark(Mark::ThoughtEnds)];
    let expected =
        [&[Heading, Fence, Code, Code, Comment, Skipped][..], &thought, &[Text]].concat();
    assert_eq!(Vec::from_iter(blocks(text).into_iter().map(|(class, _)| class)), expected);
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
fn selecting_follows_the_rules_with_no_board() {
    for (text, expected) in [
        ("<think>AB</think>CA", "CA"),
        ("AB <answer>BA</answer> <answer>CC</answer> AC", "CC"),
        ("AB\nfrom,to\nC,A", "CA"),
        ("CA CA\n(C, A) (C, A)", "CA CA"),
        ("CA CA\n(C, A) (C, B)", "CA CA CA CB"),
        ("oops AB\nCA\noops AB\nCB\noops AB", "CA Doubtful@3 CB"),
    ] {
        assert_eq!(
            read(text.as_bytes(), OPTIONS, Log::default()).unwrap().list.0.join(" "),
            expected,
            "{text}"
        );
    }
}

#[test]
fn resolving_goes_by_order_or_meaning_and_never_by_the_outcome() {
    let puzzle = Puzzle::setup().goal("B".parse().unwrap()).build().unwrap();
    let pegs = |text: &str| {
        let moves = moves(text);
        let naming = namings(&moves, &puzzle, None, None).ok()?.remove(0);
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
        let (wording, separator) =
            (rng.choice(wordings).unwrap(), rng.choice(["\n", "\r\n", "\n\n", " ", "; "]).unwrap());
        let longest = if rng.u8(..20) == 0 { 1200 } else { 60 };
        let mut parts = Vec::from_iter((990..990 + rng.usize(1..longest)).map(|step| {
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
        let [fast, slow] = [Some(Repeats::default()), None].map(|repeats| {
            let answer = run(text.as_bytes(), OPTIONS, Log::default(), repeats).unwrap();
            (answer.list.0, answer.lines, answer.skipped_lines, answer.passed_over.first)
        });
        assert!(fast == slow, "{text:?}\n{fast:?}\n{slow:?}");
    }
}
