//! Which of a student's files is the answer, and which puzzle it answers.

use std::io;
use std::sync::LazyLock;

use hanoi_engine::text::quoted;
use hanoi_engine::{Game, Puzzle, Solver};
use hanoi_notation::read::Options;
use regex::{Captures, Regex};

use crate::fault::FaultKind;
use crate::judgement::{Assignment, Detail, Judgement, judge};
use crate::report::Report;

const SOURCE_EXTENSIONS: &str = "py c cc cpp h cs java js mjs ts go rs rb php kt swift scala hs ml lisp scm rkt pl lua r jl m sh pas dart";

/// Whether a file's name is that of a program.
pub fn is_source_code(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        SOURCE_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// Whether a course may have given the file to every student, with its examples or its right answer.
fn may_be_the_teachers(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    ["/readme", "/expected", "/test/", "/tests/"].iter().any(|part| path.contains(part))
}

/// The index of the one file that holds a list, given each file's name and report. If that is in doubt,
/// there is the report that says so. If none does, the first file's own report says why.
pub fn the_one_list(files: &[(&str, &Report)]) -> Result<usize, Box<Report>> {
    use FaultKind::{Binary, CannotRead, Empty, NoMatch, NoMoves, NotStrict};
    let holds_a_list = |index: &usize| {
        let kind = files[*index].1.error.as_ref().map(|fault| fault.kind);
        !matches!(kind, Some(Empty | NoMoves | NoMatch | NotStrict | Binary | CannotRead))
    };
    let mut lists = Vec::from_iter((0..files.len()).filter(holds_a_list));
    // A program beside its output may quote some moves.
    let is_text = |index: &usize| !is_source_code(files[*index].0);
    if lists.iter().any(is_text) {
        lists.retain(is_text);
    }
    let names =
        Vec::from_iter(lists.iter().take(5).map(|&index| quoted(files[index].0))).join(", ");
    let reason = match lists[..] {
        [] => return Ok((0..files.len()).find(is_text).unwrap_or(0)),
        [only] if !may_be_the_teachers(files[only].0) => return Ok(only),
        [_] => format!("The only list of moves is in {names}, which may be the teacher's."),
        _ => format!("{} files hold a list of moves: {names}.", lists.len()),
    };
    Err(Report::refused(FaultKind::Ambiguous, reason).into())
}

fn headings(text: &str) -> impl Iterator<Item = Captures<'_>> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let heading = r"(?imR-u)^[ \t#*_>-]*(puzzle[ \t#:*_]*(?:no\.?|number)?[ \t#:]*([0-9]{1,9})\b[*_]*[.:)]?)";
        Regex::new(heading).expect("it is sound")
    });
    HEADING.captures_iter(text).take(100)
}

/// The numbers that a text has in headings such as "Puzzle 7".
pub fn named_puzzles(text: &str) -> Vec<usize> {
    let mut named = Vec::from_iter(headings(text).filter_map(|found| found[2].parse().ok()));
    named.dedup();
    named
}

/// Judges an answer against the puzzle that it names at its top, as in "Puzzle 7", or else against
/// the `chosen` one. Puzzles count from 1. The report says which it was.
pub fn judge_by_number(
    puzzles: &[Puzzle],
    chosen: Option<usize>,
    text: &str,
    options: &Options,
    detail: Detail,
    solver: &mut Solver,
) -> io::Result<Judgement> {
    let named = named_puzzles(text);
    let saved = || {
        let game = Game::load(text).ok()?;
        Some(1 + puzzles.iter().position(|puzzle| puzzle == game.puzzle()).unwrap_or(0))
    };
    let only = (puzzles.len() == 1).then_some(1);
    let number = match (&named[..], chosen.or(only).or_else(saved)) {
        ([number], _) if (1..=puzzles.len()).contains(number) => Ok(*number),
        (_, Some(number)) if named.is_empty() || chosen.is_some() => Ok(number),
        ([], _) => {
            Err("It does not say which puzzle it answers. It should begin like \"Puzzle 7\"."
                .into())
        }
        ([number], _) => {
            Err(format!("It answers puzzle {number}, but the puzzles are 1 to {}.", puzzles.len()))
        }
        ([one, other, ..], _) => Err(format!("It names both puzzle {one} and puzzle {other}.")),
    };
    let mut answer = text.to_owned();
    // Without its heading, the first line may be a whole list of one or two moves.
    for heading in headings(text).filter_map(|found| found.get(1)) {
        answer.replace_range(heading.range(), &" ".repeat(heading.len()));
    }
    let puzzle = puzzles[number.as_ref().map_or(0, |number| number - 1)];
    let mut judgement =
        judge(Assignment::Exactly(puzzle), answer.as_bytes(), options, detail, solver)?;
    match number {
        Ok(number) => judgement.report.puzzle_number = Some(number),
        // What holds no list is told so, and does not count as one of a student's answers.
        Err(_) if judgement.report.read.notation.is_none() && named.is_empty() => {
            judgement.report = Report { error: judgement.report.error, ..Report::unreadable("") };
        }
        Err(reason) => judgement = Report::refused(FaultKind::UnknownPuzzle, reason).into(),
    }
    Ok(judgement)
}
