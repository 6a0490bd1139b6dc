//! Marking lists of moves: which of a student's files is the answer, which puzzle it answers, and what
//! it earns.

use hanoi_engine::text::quoted;
use hanoi_engine::{Game, Puzzle, Solver};
use hanoi_judge::{Assignment, Detail, FaultKind, Judgement, Options, Report, Verdict, judge};
use hanoi_notation::read::PICTURE;

use crate::decisions::Decision;
use crate::headings::{named_puzzles, typed_headings, without_headings};
use crate::main_file::{Main, MainPattern};
use crate::mark::{Mark, Question, Score};
use crate::paths::{is_source_code, is_unread_document, listed};
use crate::sheet::Part;
use crate::typed::{Decode, NoText, text_of};
use crate::work::{File, NoWork};

/// What a class's answers are judged against.
#[derive(Clone, Debug)]
pub enum Puzzles {
    /// One puzzle for everyone.
    One(Box<Assignment>),
    /// An answer names its own, as in "Puzzle 7". They count from 1.
    Numbered(Vec<Puzzle>),
    /// Everyone answers all of them, each under such a heading.
    Sheet(Vec<Puzzle>),
}

impl Puzzles {
    /// What a right answer earns.
    pub fn max_score(&self) -> Score {
        match self {
            Self::One(_) | Self::Numbered(_) => Score::whole(1),
            Self::Sheet(puzzles) => Score::whole(puzzles.len()),
        }
    }
}

/// What holds for the whole class.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    /// What was set.
    pub puzzles: Puzzles,
    /// How answers are read.
    pub reading: Options,
    /// Which file to mark, in order of preference. Without any, it is the one that holds a list.
    pub main: Vec<MainPattern>,
    /// Whether a solution earns nothing if a shorter one is known.
    pub must_be_optimal: bool,
    /// How a file's bytes become text.
    pub decode: Decode,
}

/// One student's answer, judged.
#[derive(Debug)]
pub struct Answer {
    /// The place of the file that was judged.
    pub file: Option<usize>,
    /// What was found in it. For a whole sheet, that is in the first part that earns nothing.
    pub judgement: Judgement,
    /// The judge's mark.
    pub mark: Mark,
    /// Its headings, such as "Puzzle 7", as they were typed.
    pub headings: Vec<String>,
    /// For a whole sheet, the puzzles that it answers, in order.
    pub parts: Vec<Part>,
}

/// Why it is not known which puzzle an answer is for.
#[derive(Debug, thiserror::Error)]
enum NoPuzzle {
    #[error("It does not say which puzzle it answers. It should begin like \"Puzzle 7\".")]
    Unsaid,
    #[error("It answers puzzle {number}, but the puzzles are 1 to {count}.")]
    Unknown { number: usize, count: usize },
    #[error("It names both puzzle {0} and puzzle {1}.")]
    Several(usize, usize),
}

impl AnswerKey {
    /// Judges the one of a student's files that is their answer.
    pub fn answer(
        &self,
        work: Result<&[File], &NoWork>,
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Answer {
        let files = match work {
            Ok(files) => files,
            Err(why @ NoWork::Nothing) => {
                return Answer::unjudged(Report::unreadable(why), Mark::ByJudge(Score::default()));
            }
            Err(why) => {
                return Answer::unjudged(Report::unreadable(why), Mark::Waiting(Question::Score));
            }
        };
        let mut answer = match self.choose(files, decision, detail, solver) {
            Ok((index, answer)) => Answer { file: Some(index), ..answer },
            Err(report) => return Answer::unjudged(*report, Mark::Waiting(Question::File)),
        };
        if files.iter().all(|file| self.text(file).is_ok_and(|text| text.trim().is_empty())) {
            answer.mark = Mark::ByJudge(Score::default());
        }
        if decision.patterns(&self.main).is_empty() {
            self.doubt_a_failure_beside_unread_work(&mut answer, files);
        }
        answer
    }

    /// A list that fails may be only a draft of what another file holds.
    fn doubt_a_failure_beside_unread_work(&self, answer: &mut Answer, files: &[File]) {
        if answer.mark.score().is_none_or(|score| score >= self.puzzles.max_score()) {
            return;
        }
        let mut others = files.iter().enumerate().filter(|(index, _)| Some(*index) != answer.file);
        if let Some((_, file)) = others.find(|(_, file)| self.may_hold_an_answer(file)) {
            let note = format!("The answer may be in {}, which was not read.", quoted(&file.name));
            answer.judgement.report.notes.push(note);
            answer.mark = Mark::Waiting(Question::File);
        }
    }

    /// Of a file in which no list was found. A line or two, such as "See my file", is no answer.
    fn may_hold_an_answer(&self, file: &File) -> bool {
        if is_unread_document(&file.name) {
            return true;
        }
        if is_source_code(&file.name) || may_be_the_teachers(&file.name) {
            return false;
        }
        let Ok(text) = self.text(file) else { return true };
        text.contains(PICTURE) || text.lines().filter(|line| !line.trim().is_empty()).count() > 2
    }

    /// The text that a file's author saw.
    pub fn text(&self, file: &File) -> Result<String, NoText> {
        text_of(&file.name, &file.bytes, self.decode)
    }

    fn choose(
        &self,
        files: &[File],
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Result<(usize, Answer), Box<Report>> {
        let mut judge = |file: &File| match self.text(file) {
            Ok(text) => self.answer_in(&text, decision, detail, solver),
            Err(why) => Answer::unjudged(Report::unreadable(why), Mark::Waiting(Question::Score)),
        };
        let patterns = decision.patterns(&self.main);
        if !patterns.is_empty() {
            let all: Vec<usize> = (0..files.len()).collect();
            let main = Main::named(patterns, files, &all).map_err(Report::unreadable)?;
            return Ok((main.index, judge(&files[main.index])));
        }
        let mut answers: Vec<Answer> = files.iter().map(judge).collect();
        let index = the_one_list(files, &answers)?;
        Ok((index, answers.swap_remove(index)))
    }

    fn answer_in(
        &self,
        text: &str,
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Answer {
        let mut answer = if let Puzzles::Sheet(puzzles) = &self.puzzles {
            self.answer_to_sheet(text, puzzles, decision, detail, solver)
        } else {
            let judgement = self.judge(text, decision, detail, solver);
            let mark = self.mark(&judgement.report);
            Answer::of(judgement, mark)
        };
        if let (Puzzles::Numbered(puzzles), None) = (&self.puzzles, decision.puzzle) {
            answer.doubt_its_heading(puzzles);
        }
        match self.puzzles {
            Puzzles::One(_) => answer,
            Puzzles::Numbered(_) | Puzzles::Sheet(_) => {
                Answer { headings: typed_headings(text), ..answer }
            }
        }
    }

    /// What one puzzle earns.
    pub(crate) fn mark(&self, report: &Report) -> Mark {
        if report.verdict == Verdict::Unreadable {
            Mark::Waiting(Question::about(report))
        } else if !report.passes(self.must_be_optimal) {
            Mark::ByJudge(Score::default())
        } else if report.is_helped {
            // The game may have been finished for them.
            Mark::Waiting(Question::Score)
        } else {
            Mark::ByJudge(Score::whole(1))
        }
    }

    /// Judges one text against its puzzle. If the puzzles are numbered, the report says which it was.
    pub fn judge(
        &self,
        text: &str,
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Judgement {
        let mut against =
            |assignment, text: &str| self.judge_against(assignment, text, decision, detail, solver);
        let puzzles = match &self.puzzles {
            Puzzles::One(assignment) => return against(**assignment, text),
            Puzzles::Numbered(puzzles) | Puzzles::Sheet(puzzles) => puzzles,
        };
        let answer = without_headings(text);
        match puzzle_number(text, puzzles, decision) {
            Ok(number) => {
                let mut judgement = against(Assignment::Exactly(puzzles[number - 1]), &answer);
                judgement.report.puzzle_number = Some(number);
                judgement
            }
            Err(NoPuzzle::Unsaid) => {
                let mut judgement = against(Assignment::Exactly(puzzles[0]), &answer);
                if judgement.report.read.notation.is_some() {
                    return Report::refused(FaultKind::UnknownPuzzle, NoPuzzle::Unsaid).into();
                }
                // What holds no list is told so, and does not count as one of a student's answers.
                let error = judgement.report.error;
                judgement.report = Report::unreadable("");
                judgement.report.error = error;
                judgement
            }
            Err(why) => Report::refused(FaultKind::UnknownPuzzle, why).into(),
        }
    }

    /// Where the student may end on any peg, the best result counts.
    pub(crate) fn judge_against(
        &self,
        assignment: Assignment,
        text: &str,
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Judgement {
        let assignments = match decision.goal.as_ref().map(|goal| goal.puzzles(assignment.puzzle()))
        {
            None => vec![assignment],
            Some(Ok(puzzles)) => puzzles.into_iter().map(Assignment::Exactly).collect(),
            Some(Err(why)) => {
                return Report::unreadable(format!("The goal does not fit: {why}.")).into();
            }
        };
        let reading = decision.reading(&self.reading);
        let judgements = assignments.into_iter().map(|assignment| {
            let judged = judge(assignment, text.as_bytes(), &reading, detail, solver);
            judged.expect("text in memory can be read")
        });
        judgements.min_by_key(|one| one.report.verdict).expect("a puzzle has a goal")
    }
}

impl Answer {
    /// One in which no list was judged.
    pub fn unjudged(report: Report, mark: Mark) -> Self {
        Self::of(report.into(), mark)
    }

    pub(crate) fn of(judgement: Judgement, mark: Mark) -> Self {
        Self { file: None, judgement, mark, headings: Vec::new(), parts: Vec::new() }
    }

    /// Moves that fail may be right for another puzzle of the sheet, under a mistyped heading.
    fn doubt_its_heading(&mut self, puzzles: &[Puzzle]) {
        let Judgement { report, attempts: Some(attempts), .. } = &mut self.judgement else {
            return;
        };
        let is_solved = |puzzle: &Puzzle| {
            let mut position = *puzzle.start();
            attempts.iter().all(|&attempt| position.play(puzzle.rules(), attempt).is_ok())
                && position == *puzzle.goal()
        };
        if let Some((number, _)) = (1..).zip(puzzles).find(|(_, puzzle)| is_solved(puzzle))
            && report.puzzle_number != Some(number)
            && self.mark.score().is_some()
        {
            report.notes.push(format!("Its moves solve puzzle {number}."));
            self.mark = Mark::Waiting(Question::Puzzle);
        }
    }
}

/// The teacher's choice comes first, then the answer's heading, and then what a saved game shows.
fn puzzle_number(text: &str, puzzles: &[Puzzle], decision: &Decision) -> Result<usize, NoPuzzle> {
    let count = puzzles.len();
    let number = match (decision.puzzle, &named_puzzles(text)[..]) {
        (Some(number), _) | (None, &[number]) => number,
        (None, &[one, other, ..]) => return Err(NoPuzzle::Several(one, other)),
        (None, []) if count == 1 => 1,
        (None, []) => {
            let game = Game::load(text).or(Err(NoPuzzle::Unsaid))?;
            // A game of none of them is refused by the judge, which names its puzzle.
            1 + puzzles.iter().position(|puzzle| puzzle == game.puzzle()).unwrap_or(0)
        }
    };
    if (1..=count).contains(&number) {
        Ok(number)
    } else {
        Err(NoPuzzle::Unknown { number, count })
    }
}

pub(crate) fn holds_a_list(report: &Report) -> bool {
    use FaultKind::{Binary, CannotRead, Empty, NoMatch, NoMoves, NotStrict};
    let kind = report.error.as_ref().map(|fault| fault.kind);
    !matches!(kind, Some(Empty | NoMoves | NoMatch | NotStrict | Binary | CannotRead))
}

/// The place of the one file that holds a list. If none does, that of a file whose report says why.
fn the_one_list(files: &[File], answers: &[Answer]) -> Result<usize, Box<Report>> {
    let has_a_list = |index: &usize| {
        let Answer { judgement, parts, .. } = &answers[*index];
        let parts = parts.iter().map(|part| &part.judgement);
        parts.chain([judgement]).any(|judgement| holds_a_list(&judgement.report))
    };
    let mut lists: Vec<usize> = (0..files.len()).filter(has_a_list).collect();
    // A program beside its output may quote some moves.
    let is_text = |index: &usize| !is_source_code(&files[*index].name);
    if lists.iter().any(is_text) {
        lists.retain(is_text);
    }
    let names = listed(&lists.iter().map(|&index| &files[index].name).collect::<Vec<_>>());
    let reason = match lists[..] {
        [] => return Ok((0..files.len()).find(is_text).unwrap_or(0)),
        [only] if !may_be_the_teachers(&files[only].name) => return Ok(only),
        [_] => format!("The only list of moves is in {names}, which may be the teacher's."),
        _ => format!("{} files hold a list of moves: {names}.", lists.len()),
    };
    Err(Report::refused(FaultKind::Ambiguous, reason).into())
}

/// Whether a course may have given the file to every student, with its examples or its right answer.
fn may_be_the_teachers(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    ["/readme", "/expected", "/test/", "/tests/"].iter().any(|part| path.contains(part))
}
