//! Finds the prompt that a program printed before its first move, whatever that prompt ends with.

use hanoi_engine::Puzzle;
use hashbrown::HashMap;

use super::line::{Key, Line, Setting};
use super::options::Options;

/// So many lines show how a program words its moves.
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

/// A line's words and signs, with `None` for each peg or number.
type Outline = Vec<Option<Key>>;

/// The beginning of the first line that ends as many later lines are worded from end to end.
pub fn prompt_before_a_move<'t>(
    output: &'t str,
    puzzle: &Puzzle,
    options: &Options,
) -> Option<&'t str> {
    let setting = Setting::of(puzzle, options);
    let lines = output.lines().take(MOST_LINES).filter(|line| line.len() <= LONGEST_LINE);
    let lines: Vec<(&str, Outline)> = lines.map(|line| (line, outline(line, setting))).collect();
    // For each outline that has two pegs: how often it comes, and the length of a line of it.
    let mut repeated = HashMap::<&Outline, (usize, usize)>::new();
    for (line, outline) in
        lines.iter().filter(|(_, outline)| outline.iter().filter(|key| key.is_none()).count() >= 2)
    {
        repeated.entry(outline).or_insert((0, line.trim().len())).0 += 1;
    }
    repeated.retain(|_, (times, _)| *times >= 2);
    let mut before_the_moves =
        lines.iter().take_while(|(_, outline)| !repeated.contains_key(outline));
    before_the_moves.find_map(|(line, _)| {
        let line = line.trim_end();
        let misfit = |start: usize| {
            let (_, length) = repeated.get(&outline(&line[start..], setting))?;
            Some((length.abs_diff(line.len() - start), start))
        };
        // A prompt that ends in a digit could run into a number, so the length decides.
        let (_, start) =
            line.char_indices().skip(1).filter_map(|(start, _)| misfit(start)).min()?;
        Some(&line[..start])
    })
}

fn outline(line: &str, setting: Setting<'_>) -> Outline {
    let line = Line::new(line, setting);
    let is_two_pegs =
        |word: &str| word.len() == 2 && word.bytes().all(|byte| (b'A'..=b'I').contains(&byte));
    let mut outline = Outline::new();
    for token in &line.tokens {
        if is_two_pegs(line.word(token)) {
            outline.extend([None, None]);
        } else {
            outline.push(if token.label.is_some() { None } else { Some(token.key) });
        }
    }
    outline
}
