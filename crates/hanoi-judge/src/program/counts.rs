//! The count that a program prints: the only number on a line that is no move, in any language.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::LazyLock;

use hanoi_engine::text::quoted;
use regex::Regex;

use super::{Expect, ProgramRun};
use crate::verify::Report;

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

/// A line with one number, which could be the count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The line without its numbers, by which it is known in the other runs.
    words: String,
    digits: String,
}

/// The candidates of one run.
struct Printed {
    /// The number of disks, in digits.
    size: String,
    /// Each with the first line that has it.
    candidates: BTreeMap<Candidate, u64>,
    /// The line of the first move or, if there are no moves, of the last candidate.
    results_begin: u64,
}

impl Printed {
    /// The lines of the list are left out.
    fn of(run: &ProgramRun<'_>, report: &Report) -> Self {
        let size = run.disks().to_string();
        let is_in_the_list = |line: u64| {
            report.read.lines.is_some_and(|[first, last]| (first..=last).contains(&line))
        };
        let mut candidates = BTreeMap::new();
        for (line, text) in (1..).zip(run.output.lines()) {
            if !is_in_the_list(line)
                && let Some(candidate) = candidate(text, &size)
            {
                candidates.entry(candidate).or_insert(line);
            }
        }
        let results_begin = match report.read.lines {
            Some([first, _]) => first,
            None => candidates.values().copied().max().unwrap_or_default(),
        };
        Self { size, candidates, results_begin }
    }

    fn has(&self, words: &str, digits: &str) -> bool {
        self.candidates.contains_key(&Candidate { words: words.into(), digits: digits.into() })
    }

    fn has_several_like(&self, words: &str) -> bool {
        let from = Candidate { words: words.into(), digits: String::new() };
        self.candidates.range(from..).nth(1).is_some_and(|(second, _)| second.words == words)
    }
}

/// The count of each run.
pub(super) fn stated(
    runs: &[ProgramRun<'_>],
    reports: &[Report],
    expect: Expect,
) -> Vec<StatedCount> {
    let all: Vec<Printed> =
        runs.iter().zip(reports).map(|(run, report)| Printed::of(run, report)).collect();
    let mut counts = Vec::new();
    for ((run, report), own) in runs.iter().zip(reports).zip(&all) {
        let counts_its_moves = expect == Expect::MovesAndCount && report.is_solved();
        let expected = if counts_its_moves { report.moves } else { run.fewest };
        let may_be_the_count = |line: &&Candidate| {
            !only_repeats_the_size(line, own, &all, expected) && !is_a_heading(line, own, &all)
        };
        let printed: BTreeSet<&String> =
            own.candidates.keys().filter(may_be_the_count).map(|line| &line.digits).collect();
        counts.push(StatedCount {
            printed: printed.into_iter().take(MOST_KEPT).cloned().collect(),
            expected,
        });
    }
    counts
}

/// The first size at which a solution comes with a number that looks like its count, and is not.
pub(super) fn odd_one(runs: &[ProgramRun<'_>], reports: &[Report]) -> Option<(usize, StatedCount)> {
    if !reports.iter().all(Report::is_solved) {
        return None;
    }
    let counts = stated(runs, reports, Expect::MovesAndCount);
    if runs.len() > 1 && counts.iter().all(|count| count.printed == counts[0].printed) {
        return None;
    }
    let mut sizes = runs.iter().map(ProgramRun::disks).zip(counts);
    sizes.find(|(_, count)| count.printed.len() == 1 && !count.is_right())
}

/// Whether a line has the size in every run, as "Solving 3 disks" has.
fn only_repeats_the_size(line: &Candidate, own: &Printed, all: &[Printed], expected: u128) -> bool {
    if line.digits != own.size || !all.iter().all(|run| run.has(&line.words, &run.size)) {
        return false;
    }
    // One disk takes one move, so there the size and the count look the same.
    let may_be_both = all.len() == 1 || all.iter().any(|run| run.has_several_like(&line.words));
    !(own.size == expected.to_string() && may_be_both)
}

/// Whether a line is the same in every run and stands above the results, as "Lab 3" does, while another
/// could be the count. Further down, it may be a counter that never counts.
fn is_a_heading(line: &Candidate, own: &Printed, all: &[Printed]) -> bool {
    let never_changes = all.len() > 1 && all.iter().all(|run| run.candidates.contains_key(line));
    never_changes && own.candidates.len() > 1 && own.candidates[line] < own.results_begin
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
    static STACK_OF_DISKS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[\]|\[[0-9]+,? [0-9]+\]").expect("it is sound"));
    if STACK_OF_DISKS.is_match(line) {
        return None;
    }
    let numbers: Vec<&str> = NUMBER.find_iter(line).take(3).map(|found| found.as_str()).collect();
    let number = match numbers[..] {
        [only] => only,
        [one, other] if one == size => other,
        [one, other] if other == size => one,
        _ => return None,
    };
    Some(Candidate { words: NUMBER.replace_all(line.trim(), "").into(), digits: digits(number)? })
}

/// A number without the signs that group its digits. `None` for a fraction, such as a time.
fn digits(number: &str) -> Option<String> {
    let ungrouped = |number: &str| number.replace([',', '\'', '_', ' ', '\u{a0}', '\u{202f}'], "");
    let Some((whole, fraction)) = number.split_once('.') else { return Some(ungrouped(number)) };
    if whole != "0" && fraction.bytes().all(|digit| digit == b'0') {
        // A power that was worked out in floating point is printed as 7.0.
        Some(ungrouped(whole))
    } else if whole != "0" && fraction.split('.').all(|group| group.len() == 3) {
        // 1.023 is a thousand and more in much of the world.
        Some(ungrouped(&number.replace('.', "")))
    } else if number.contains(['e', 'E']) {
        Some(ungrouped(number))
    } else {
        None
    }
}
