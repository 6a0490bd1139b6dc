//! The lists in `data/cases.txt`, with each kind of line end.

use std::fmt::Write;

use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Advice, Assignment, Detail, Location, Options, Report, Verdict, judge};

use crate::{tower, verify, verify_with};

struct Case {
    heading: &'static str,
    list: &'static str,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        include_str!("../data/cases.txt").split("\n=== ").skip(1).flat_map(|group| {
            let (heading, lists) = group.split_once('\n').unwrap();
            lists.split("---- or\n").map(move |list| Self {
                heading,
                list: if heading.contains("unterminated") { list.trim_end() } else { list },
            })
        })
    }

    fn option<T: std::str::FromStr<Err: std::fmt::Debug>>(&self, name: &str) -> Option<T> {
        let value = self.heading.split(' ').find_map(|word| word.strip_prefix(name))?;
        Some(value.parse().unwrap())
    }

    fn report(&self, line_end: &str) -> Report {
        let mut setup = Puzzle::setup().disks(self.option("n=").unwrap_or(2));
        setup = setup.pegs(self.option("p=").unwrap_or(3));
        if let Some(start) = self.option("start=") {
            setup = setup.start(start);
        }
        if let Some(goal) = self.option("goal=") {
            setup = setup.goal(goal);
        }
        let has = |word| self.heading.split(' ').any(|own| own == word);
        let options = Options {
            location: Location::of(has("strict"), has("tagged"), self.option("answer=")).unwrap(),
            labels: self.option("labels="),
            names: self.option("names="),
            template: self
                .option::<String>("template=")
                .map(|text| text.replace('_', " ").parse().unwrap()),
        };
        verify_with(&options, &setup.build().unwrap(), self.list.replace('\n', line_end).as_bytes())
    }
}

#[test]
fn every_case_gets_its_verdict_with_any_line_end() {
    let mut failures = String::new();
    for case in Case::all() {
        let report = case.report("\n");
        let line = report.error.as_ref().and_then(|fault| fault.line);
        let verdict = format!("{} {} ", report.verdict, report.moves);
        let is_right = format!("{} ", case.heading).starts_with(&verdict)
            && case.option("line=").is_none_or(|expected| line == Some(expected))
            && case.option::<String>("kind=").is_none_or(|kind| {
                Some(kind) == report.error.as_ref().map(|fault| fault.kind.to_string())
            })
            && (case.list.contains("answer>")
                || case.heading.contains("tagged")
                || !report.to_string().contains("answer>"))
            && (report.read.cut_off || !case.heading.contains(" cut-off"))
            && ["\r\n", "\r"]
                .iter()
                .all(|line_end| case.report(line_end).to_string() == report.to_string());
        if !is_right {
            let report = report.to_string().replace('\n', " ");
            writeln!(failures, "=== {}\n{}\n>>> {report}\n", case.heading, case.list).unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn failures_are_explained() {
    for (disks, text, note) in [
        (2, "AC AB CB", "The tower stands on B, not on C."),
        (
            2,
            "AB AC BC\nIt took 4 steps to get there.",
            "Line 2 was not read, and speaks of 4 moves",
        ),
        (
            3,
            "n=1\nAC\nn=2\nAB\nAC\nBC\nn=3\nAC AB CB AC BA BC AC",
            "several sizes, from 1 to 3 disks",
        ),
        (2, "1: Home --> Park\n2: Home --> Shop\n1: Park --> Shop", "--names"),
        (2, "AB BA", "The tower is back on A"),
        (2, "[[0, 1], [0,", "The text was cut off."),
        (3, "AB AC BC", "try --disks 2."),
        (2, "AC AB CB AC BA BC AC", "try --disks 3."),
        (2, "AB AC BC AB", "solved before this move"),
        (2, "[[1, 0, 1], ...]", "given up with \"...\" on line 1"),
        (2, "X->Z X->Z", "Read as pairs, with pegs X, Y, Z as A, B, C"),
        (2, "1 -> 2\n1 -> 99999999999", "no peg 4294967295 or more:"),
        (2, "X->Y Z->X", "Peg Z is empty."),
        (2, "2 A B\n1 A C\n2 B C", "taken to be numbered from the largest"),
        (2, "oak->elm\noak->ash\nelm->ash", "--names LEFT,MIDDLE,RIGHT"),
        (2, "AB\nhmm\x07\nAC CB\nCA", "\"hmm\\u{7}\""),
        (2, &format!("AB\n{}\nAC CB\nCA", "carefully ".repeat(30)), "...\""),
        (2, "Hello", "Line 1, \"Hello\": No moves were found. Write one move on each line, like"),
        (
            2,
            "1 nach A von B\n2 nach C von A\n1 nach C von B",
            "template \"{disk} nach {from} von {to}",
        ),
        (
            2,
            "1 nach B von A\n2 nach C von A\n1 nach C von B",
            "--template '{disk} nach {to} von {from}'",
        ),
        (2, "1: A->B\ntrace\n2: A->C\ntrace\n1: B->C", "--template '{disk}: {from}->{to}'"),
        (
            2,
            r#"{"choices": [{"message": {"content": "AB", "reasoning": "AC"}}]}"#,
            "choices[0].message.content",
        ),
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
        "{step}. {from}->{to}, ",
        "[{disk}, \"{from}\", \"{to}\"] ",
        "{disk} {from} {to}; ",
        "{from}{to}, then ",
    ] {
        let fill = |(number, step): (u32, hanoi_engine::Step)| {
            let pegs = template
                .replace("{from}", &step.from.to_string())
                .replace("{to}", &step.to.to_string());
            pegs.replace("{disk}", &step.disk.to_string()).replace("{step}", &number.to_string())
        };
        let report = verify(&puzzle, (1..).zip(steps.steps()).map(fill).collect::<String>());
        assert_eq!(report.verdict.to_string(), "optimal", "{template}: {report}");
    }
}

#[test]
fn a_solution_is_never_called_optimal_without_proof() {
    let puzzle = Puzzle::setup().disks(30).pegs(5).build().unwrap();
    let text = crate::written(&crate::solve(&puzzle), &Default::default());
    let report = verify(&puzzle, &text);
    assert_eq!(
        (report.verdict.to_string(), report.proven, report.passes(true)),
        ("solved".into(), false, true)
    );
    let longer = verify(&puzzle, format!("AB BA\n{text}"));
    assert!(longer.passes(false) && !longer.passes(true));
}

/// Whatever template is offered for a text of the cases, following that advice gives a solution.
#[test]
fn a_template_is_offered_only_if_it_reads_one_whole_list() {
    let mut offers = 0;
    let texts = Case::all()
        .map(|case| case.list)
        .chain(["1: A->B\nx\n2: A->C\ny\n1: B->C\nagain\n1: A->B"]);
    for text in texts {
        let judged = judge(
            Assignment::Exactly(tower(2)),
            text.as_bytes(),
            &Options::default(),
            Detail::Report,
            &mut Solver::new(),
        );
        if let Some(Advice::Template(template)) =
            judged.unwrap().report.error.and_then(|fault| fault.advice)
        {
            let options =
                Options { template: template.to_string().parse().ok(), ..Options::default() };
            assert!(verify_with(&options, &tower(2), text.as_bytes()).is_solved(), "{text}");
            offers += 1;
        }
    }
    assert!(offers > 0);
}

#[test]
fn a_word_of_size_must_be_true_where_disks_count_from_the_largest() {
    let verdict = |word: &str| {
        let line = |step: hanoi_engine::Step| {
            let size = if step.disk.size() == 1 { format!(" (the {word})") } else { String::new() };
            format!("Move disk {}{size} from {} to {}\n", 5 - step.disk.size(), step.from, step.to)
        };
        verify(&tower(4), crate::solve(&tower(4)).steps().map(line).collect::<String>()).verdict
    };
    assert_eq!([verdict("smallest"), verdict("largest")], [Verdict::Optimal, Verdict::Unreadable]);
}
