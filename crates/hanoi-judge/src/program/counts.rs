//! The count that a program prints: the only number on a line that is no move, in any language.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::LazyLock;

use hanoi_engine::text::quoted;
use regex::Regex;

use super::{Expect, ProgramRun};
use crate::report::Report;

/// This many different counts of one run are kept, to be shown.
const MOST_KEPT: usize = 4;

/// What a run printed as its count.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct StatedCount {
    /// Each different number that could be the count, in digits.
    pub printed: Vec<String>,
    /// The right one.
    pub expected: u128,
}

impl StatedCount {
    /// Whether there is one count, and it is right.
    pub fn is_right(&self) -> bool {
        self.printed == [self.expected.to_string()]
    }

    /// Whether the right count is one of several numbers that could be meant.
    pub(super) fn is_among_several(&self) -> bool {
        self.printed.len() > 1 && self.printed.contains(&self.expected.to_string())
    }

    /// What is wrong with a count that is not right.
    pub fn result(&self) -> CountResult {
        if self.printed.is_empty() {
            CountResult::NoCount
        } else if self.is_among_several() {
            CountResult::Unreadable
        } else {
            CountResult::WrongCount
        }
    }
}

/// Why a count does not pass. It displays as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CountResult {
    /// None was printed.
    NoCount,
    /// Another number was printed.
    WrongCount,
    /// The right one is only one of several numbers that could be the count.
    Unreadable,
}

impl fmt::Display for CountResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// What is wrong with it.
impl fmt::Display for StatedCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printed = quoted(&self.printed.join(" and "));
        match self.printed.len() {
            0 => write!(f, "No count was printed. It should be the only number on its line."),
            1 => write!(f, "The count is {printed}, and should be {}.", self.expected),
            _ => write!(f, "Several lines could be the count: {printed}. It is {}.", self.expected),
        }
    }
}

/// A line with one number: its words, and that number.
type Candidate = (String, String);

/// The count of each run. A line that always has the size, or always the same, is not the count.
pub(super) fn stated(
    runs: &[ProgramRun<'_>],
    reports: &[Report],
    expect: Expect,
) -> Vec<StatedCount> {
    let size = |run: &ProgramRun<'_>| run.puzzles[0].start().disk_count().to_string();
    let prompt = common_beginning(runs);
    let all = Vec::from_iter(runs.iter().zip(reports).map(|(run, report)| {
        let [first, last] = report.read.lines.unwrap_or([u64::MAX, 0]);
        let lines = (1..).zip(run.output[prompt.len()..].lines());
        let skipped = prompt.matches('\n').count() as u64;
        let others = lines.filter(|(line, _)| !(first..=last).contains(&(line + skipped)));
        BTreeSet::from_iter(others.filter_map(|(_, text)| candidate(text, &size(run))))
    }));
    let mut numbers = BTreeMap::<&str, Vec<BTreeSet<&str>>>::new();
    for (index, (words, number)) in
        all.iter().enumerate().flat_map(|(index, run)| run.iter().map(move |line| (index, line)))
    {
        numbers.entry(words).or_insert_with(|| vec![BTreeSet::new(); runs.len()])[index]
            .insert(number);
    }
    let stated = |(index, run): (usize, &ProgramRun<'_>)| {
        let expected = match (expect, &reports[index]) {
            (Expect::MovesAndCount, report) if report.is_solved() => report.moves,
            _ => run.fewest,
        };
        let is_noise = |(words, number): &&Candidate| {
            let by_run = &numbers[words.as_str()];
            let is_echo =
                runs.iter().zip(by_run).all(|(run, own)| own.contains(size(run).as_str()));
            let is_fixed = runs.len() > 1 && by_run.iter().all(|own| own.contains(number.as_str()));
            // One disk takes one move, so there a line of the size may be the count.
            let is_both = size(run) == expected.to_string()
                && (runs.len() == 1 || by_run.iter().any(|own| own.len() > 1));
            is_echo && *number == size(run) && !is_both || is_fixed && all[index].len() > 1
        };
        let printed = BTreeSet::from_iter(
            all[index].iter().filter(|line| !is_noise(line)).map(|line| line.1.clone()),
        );
        StatedCount { printed: printed.into_iter().take(MOST_KEPT).collect(), expected }
    };
    runs.iter().enumerate().map(stated).collect()
}

/// What every run begins with, such as `Disks (1-64): `, up to a sign that is no part of a number.
fn common_beginning<'a>(runs: &[ProgramRun<'a>]) -> &'a str {
    let first = runs[0].output;
    let same = |run: &ProgramRun<'_>| {
        first.bytes().zip(run.output.bytes()).take_while(|(a, b)| a == b).count()
    };
    match runs.iter().map(same).min() {
        Some(length) if length < first.len() => first[..first.floor_char_boundary(length)]
            .trim_end_matches(|c: char| c.is_ascii_digit() || "-,.".contains(c)),
        _ => "",
    }
}

/// Beside the count, a line may also have the size, as in "3 disks take 7 moves".
fn candidate(line: &str, size: &str) -> Option<Candidate> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let groups =
            r"[0-9]{1,3}(?:(?:,[0-9]{3})+|(?:\.[0-9]{3}){2,}|(?:['_ \u{a0}\u{202f}][0-9]{3})+)";
        let number =
            format!(r"(?-u:\B-)?(?:{groups}|[0-9]+)(?:\.[0-9]+)?(?:[eE]\+?[0-9]+)?(?-u:\b)|[0-9]+");
        Regex::new(&number).expect("it is sound")
    });
    let number = match Vec::from_iter(NUMBER.find_iter(line).take(3).map(|found| found.as_str()))[..]
    {
        [only] => only,
        [one, other] if one == size => other,
        [one, other] if other == size => one,
        _ => return None,
    };
    let digits = match number.split_once('.') {
        // A power that was worked out in floating point is printed as 7.0.
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') && whole != "0" => {
            whole
        }
        // 1.023 is a thousand and more in much of the world, but 0.023 is a time.
        Some((whole, fraction))
            if whole != "0" && fraction.split('.').all(|group| group.len() == 3) =>
        {
            &number.replace('.', "")
        }
        Some(_) if !number.contains(['e', 'E']) => return None,
        _ => number,
    };
    let digits = digits.replace([',', '\'', '_', ' ', '\u{a0}', '\u{202f}'], "");
    Some((NUMBER.replace_all(line.trim(), "").into(), digits))
}
