//! What a teacher has set, and how one text is judged under it.

use hanoi_class::{
    Answer, AnswerKey, Decision, File, Mark, NoWork, Puzzles, Question, named_puzzles,
};
use hanoi_engine::{Puzzle, text};
use hanoi_judge::{Advice, Assignment, Detail, FaultKind, Location, Options, Report, Verdict};
use hanoi_notation::Template;
use serde::Deserialize;

use crate::Outcome;
use crate::jobs::solver;

/// What holds for the whole class.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Settings {
    pub(crate) against: Against,
    /// The name of the file to mark, for those who have one.
    pub(crate) main: String,
    labels: String,
    strict: bool,
    wording: Wording,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Against {
    /// The form shows it only because it is the game in play.
    InPlay(Puzzle),
    Named(Puzzle),
    Sheet(Vec<Puzzle>),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wording {
    /// From peg A on. They count once every peg has one.
    names: Vec<String>,
    /// Empty if there is none.
    template: String,
}

/// What holds for one answer.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choices {
    wording: Wording,
    /// The index of the file that holds the list.
    pub(crate) file: Option<usize>,
    /// The number of the sheet's puzzle, if the answer does not say.
    puzzle: Option<usize>,
}

impl Wording {
    fn names(&self, pegs: usize) -> Option<&[String]> {
        self.names.get(..pegs).filter(|names| names.iter().all(|name| !name.trim().is_empty()))
    }

    fn template(&self) -> Option<&str> {
        Some(self.template.as_str()).filter(|template| !template.trim().is_empty())
    }
}

impl Settings {
    /// An answer's own names and template always apply. The class's apply only if they make it
    /// readable, and so never to an answer that does not use them.
    pub(crate) fn answer(
        &self,
        choices: &Choices,
        work: Result<&[File], &NoWork>,
        detail: Detail,
    ) -> Answer {
        let pegs = self.first_puzzle().start().peg_count();
        let mut refused = None::<Answer>;
        for names in candidates(choices.wording.names(pegs), self.wording.names(pegs)) {
            for template in candidates(choices.wording.template(), self.wording.template()) {
                let answer = match self.options(names, template) {
                    Ok(options) => self.answer_with(options, choices, work, detail),
                    Err(why) => return waiting(Report::unreadable(why), Question::Score),
                };
                let report = &answer.judgement.report;
                if report.verdict != Verdict::Unreadable {
                    return answer;
                } else if refused
                    .as_ref()
                    .is_none_or(|most| most.judgement.report.moves <= report.moves)
                {
                    refused = Some(answer);
                }
            }
        }
        refused.expect("each setting has a candidate")
    }

    pub(crate) fn puzzles(&self) -> Puzzles {
        match &self.against {
            Against::Sheet(puzzles) => Puzzles::Numbered(puzzles.clone()),
            Against::InPlay(puzzle) | Against::Named(puzzle) => {
                Puzzles::One(Assignment::Exactly(*puzzle).into())
            }
        }
    }

    fn first_puzzle(&self) -> &Puzzle {
        match &self.against {
            Against::InPlay(puzzle) | Against::Named(puzzle) => puzzle,
            Against::Sheet(puzzles) => &puzzles[0],
        }
    }

    fn options(&self, names: Option<&[String]>, template: Option<&str>) -> Outcome<Options> {
        Ok(Options {
            location: if self.strict { Location::Strict } else { Location::default() },
            labels: self.labels.parse().ok(),
            names: names
                .map(|names| names.join(",").parse())
                .transpose()
                .map_err(text::sentence)?,
            template: template.map(Template::for_reading).transpose().map_err(text::sentence)?,
        })
    }

    fn answer_with(
        &self,
        reading: Options,
        choices: &Choices,
        work: Result<&[File], &NoWork>,
        detail: Detail,
    ) -> Answer {
        let files = work.unwrap_or_default();
        let chosen = choices.file.and_then(|index| files.get(index));
        let chosen = chosen.or(files.iter().find(|file| file.name == self.main));
        let main = chosen.and_then(|file| file.name.parse().ok());
        let decision = Decision { main, puzzle: choices.puzzle, ..Decision::default() };
        let key = AnswerKey {
            puzzles: self.puzzles(),
            reading,
            main: Vec::new(),
            must_be_optimal: false,
            decode: |bytes| String::from_utf8_lossy(bytes).into(),
        };
        let answer = key.answer(work, &decision, detail, &mut solver());
        if matches!(self.against, Against::InPlay(_))
            && !answer.judgement.report.is_solved()
            && let Some(index) = answer.file
            && let Some(number) =
                named_puzzles(&String::from_utf8_lossy(&files[index].bytes)).first()
        {
            let reason = format!(
                "It answers puzzle {number}. Open the link on its worksheet's key, or set that puzzle in the form."
            );
            let report = Report::refused(FaultKind::UnknownPuzzle, reason);
            return Answer { file: answer.file, ..waiting(report, Question::Puzzle) };
        }
        answer
    }
}

pub(crate) fn waiting(report: Report, question: Question) -> Answer {
    Answer { file: None, judgement: report.into(), mark: Mark::Waiting(question) }
}

/// The values to try for one setting, in order.
fn candidates<T>(own: Option<T>, shared: Option<T>) -> Vec<Option<T>> {
    match (own, shared) {
        (None, Some(shared)) => vec![Some(shared), None],
        (own, _) => vec![own],
    }
}

/// A setting as the page's form names it.
pub(crate) fn field(advice: &Advice) -> String {
    match advice {
        Advice::Disks(disks) => format!("{disks} in the Disks field"),
        Advice::Goal(goal) => format!("{goal} in the Goal field"),
        Advice::Labels => "the Peg numbers field".into(),
        Advice::Names => "the fields for this answer's start, spare and goal".into(),
        Advice::Template(_) => format!("\"{}\" in this answer's Template field", advice.value()),
    }
}
