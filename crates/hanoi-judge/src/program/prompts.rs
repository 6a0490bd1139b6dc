//! A program that asks for the size prints its prompt and its first move or its count on one line,
//! since what is typed is not part of its output.

use hanoi_notation::read::{Options, prompt_before_a_move};

use super::{Expect, ProgramRun};

/// A prompt stands within so many lines of the start.
const MOST_LINES: usize = 100;

/// The outputs without their prompt, for each thing that could be one, the likeliest first. No line is
/// added or lost.
pub(super) fn without_prompt(
    runs: &[ProgramRun<'_>],
    longest: &ProgramRun<'_>,
    expect: Expect,
    options: &Options,
) -> Vec<Vec<String>> {
    let each =
        |change: &dyn Fn(&str) -> String| runs.iter().map(|run| change(run.output)).collect();
    let mut ways = Vec::new();
    if expect != Expect::Count {
        let prompt = prompt_before_a_move(longest.output, &longest.puzzles[0], options);
        if let Some(prompt) = prompt {
            ways.push(each(&|output| without(prompt, output).unwrap_or_else(|| output.into())));
        }
        ways.push(each(&|output| output.into()));
        if let Some(outputs) = prompt.and_then(|prompt| without_header(prompt, runs)) {
            ways.push(outputs);
        }
    }
    if expect != Expect::Moves {
        let common = common_beginning(runs);
        let line_ends = "\n".repeat(common.matches('\n').count());
        ways.push(each(&|output| format!("{line_ends}{}", &output[common.len()..])));
    }
    ways
}

/// The outputs without the prompt's whole line, if that may be a header which only ends like a move.
/// A header runs on with no colon or question mark, and ends alike in every run, while a first
/// move changes with the size.
fn without_header(prompt: &str, runs: &[ProgramRun<'_>]) -> Option<Vec<String>> {
    if !prompt.trim_end().ends_with(char::is_alphabetic) {
        return None;
    }
    let (_, first) = around(prompt, runs[0].output)?;
    let ending = first.lines().next()?;
    let without_line = |run: &ProgramRun<'_>| {
        let (before, after) = around(prompt, run.output)?;
        Some(format!("{before}{}", after.strip_prefix(ending)?))
    };
    runs.iter().map(without_line).collect()
}

fn without(prompt: &str, output: &str) -> Option<String> {
    around(prompt, output).map(|(before, after)| format!("{before}{after}"))
}

/// What comes before and after the first prompt that begins a line. The prompt may name another size.
fn around<'a>(prompt: &str, output: &'a str) -> Option<(&'a str, &'a str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = [0].into_iter().chain(output.match_indices('\n').map(|(at, _)| at + 1));
    starts.take(MOST_LINES).find_map(|start| {
        let line = &output[start..];
        let mut words = prompt.split(is_digit).filter(|part| !part.is_empty());
        let rest = match line.strip_prefix(prompt) {
            Some(rest) => rest,
            None => words.try_fold(line, |rest, part| {
                rest.trim_start_matches(is_digit).strip_prefix(part)
            })?,
        };
        Some((&output[..start], rest))
    })
}

/// What every run begins with, such as `Disks (1-64): `, but for what could be part of the count.
fn common_beginning<'a>(runs: &[ProgramRun<'a>]) -> &'a str {
    let first = runs[0].output;
    let length = common_length(runs.iter().map(|run| run.output));
    if length == first.len() {
        return "";
    }
    let common = &first[..first.floor_char_boundary(length)];
    let counts: Vec<String> = runs.iter().map(|run| run.fewest.to_string()).collect();
    let counts_differ_at_once = common_length(counts.iter().map(String::as_str)) == 0;
    let words = common.trim_end_matches(|c: char| c.is_ascii_digit() || "-,.".contains(c));
    let ends_in_its_own_digit = common.ends_with(|c: char| c.is_ascii_digit())
        && counts_differ_at_once
        && runs
            .iter()
            .all(|run| run.output[common.len()..].starts_with(|c: char| c.is_ascii_digit()));
    if ends_in_its_own_digit && !words.is_empty() { common } else { words }
}

fn common_length<'a>(mut texts: impl Iterator<Item = &'a str>) -> usize {
    let first = texts.next().unwrap_or_default();
    let same = |other: &str| first.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    texts.map(same).min().unwrap_or(first.len())
}
