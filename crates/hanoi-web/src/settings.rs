//! What a teacher has set, and how one text is judged under it.

use hanoi_engine::{Puzzle, text};
use hanoi_judge::{
    Advice, Assignment, Detail, FaultKind, Judgement, Location, Options, Report, Verdict, judge,
    judge_by_number, named_puzzles,
};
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
    pub(crate) fn judge(&self, choices: &Choices, answer: &str, detail: Detail) -> Judgement {
        let pegs = self.first_puzzle().start().peg_count();
        let mut refused = None::<Judgement>;
        for names in candidates(choices.wording.names(pegs), self.wording.names(pegs)) {
            for template in candidates(choices.wording.template(), self.wording.template()) {
                let judged = self
                    .options(names, template)
                    .and_then(|options| self.judge_with(&options, choices.puzzle, answer, detail));
                let judgement = match judged {
                    Ok(judgement) => {
                        Judgement { report: judgement.report.advised(field), ..judgement }
                    }
                    Err(why) => return Report::unreadable(why).into(),
                };
                if judgement.report.verdict != Verdict::Unreadable {
                    return judgement;
                } else if refused
                    .as_ref()
                    .is_none_or(|most| most.report.moves <= judgement.report.moves)
                {
                    refused = Some(judgement);
                }
            }
        }
        refused.expect("each setting has a candidate")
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

    fn judge_with(
        &self,
        options: &Options,
        chosen: Option<usize>,
        answer: &str,
        detail: Detail,
    ) -> Outcome<Judgement> {
        let solver = &mut solver();
        let judgement = match &self.against {
            Against::Sheet(puzzles) => {
                let chosen = chosen.filter(|number| (1..=puzzles.len()).contains(number));
                judge_by_number(puzzles, chosen, answer, options, detail, solver)
            }
            Against::InPlay(puzzle) | Against::Named(puzzle) => {
                judge(Assignment::Exactly(*puzzle), answer.as_bytes(), options, detail, solver)
            }
        };
        let judgement = judgement.map_err(text::sentence)?;
        if matches!(self.against, Against::InPlay(_))
            && !judgement.report.is_solved()
            && let Some(number) = named_puzzles(answer).first()
        {
            let reason = format!(
                "It answers puzzle {number}. Open the link on its worksheet's key, or set that puzzle in the form."
            );
            return Ok(Report::refused(FaultKind::UnknownPuzzle, reason).into());
        }
        Ok(judgement)
    }
}

/// The values to try for one setting, in order.
fn candidates<T>(own: Option<T>, shared: Option<T>) -> Vec<Option<T>> {
    match (own, shared) {
        (None, Some(shared)) => vec![Some(shared), None],
        (own, _) => vec![own],
    }
}

/// A setting as the page's form names it.
fn field(advice: &Advice) -> String {
    match advice {
        Advice::Disks(disks) => format!("{disks} in the Disks field"),
        Advice::Goal(goal) => format!("{goal} in the Goal field"),
        Advice::Labels => "the Peg numbers field".into(),
        Advice::Names => "the fields for this answer's start, spare and goal".into(),
        Advice::Template(_) => format!("\"{}\" in this answer's Template field", advice.value()),
    }
}
