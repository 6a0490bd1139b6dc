//! What the teacher has said of one answer, as the fields of the form have it.

use std::error::Error;
use std::str::FromStr;

use hanoi_class::{Decision, File, Question, Score};
use serde::{Deserialize, Serialize};

use crate::{Outcome, Refusal};

/// An empty field says nothing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choices {
    pub(super) wording: Wording,
    labels: String,
    goal: String,
    /// The name of the file that holds the list.
    pub(super) file: String,
    /// The number of the sheet's puzzle, whatever the answer says.
    puzzle: Option<usize>,
    /// Text that is marked in place of the files.
    pasted: String,
    /// What that text earned. It is stored, and the text is not.
    pasted_score: String,
    /// The [`basis`](super::settings::Settings::basis) on which it earned that.
    #[serde(default)]
    pasted_basis: String,
    score: String,
    comment: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wording {
    /// From peg A on. They count once every peg has one.
    names: Vec<String>,
    template: String,
}

impl Wording {
    pub(super) fn names(&self, pegs: usize) -> Option<&[String]> {
        self.names.get(..pegs).filter(|names| names.iter().all(|name| filled(name).is_some()))
    }

    pub(super) fn template(&self) -> Option<&str> {
        filled(&self.template)
    }
}

impl Choices {
    /// All but the score, the wording and the file, which depend on what holds for the class.
    pub(super) fn decision(&self) -> Outcome<Decision> {
        Ok(Decision {
            labels: parse(&self.labels)?,
            goal: parse(&self.goal)?,
            puzzle: self.puzzle,
            comment: filled(&self.comment).map(String::from),
            ..Decision::default()
        })
    }

    /// The mark by hand, or else the one that pasted text earned before the page was loaded.
    pub(super) fn score(&self, most: Score, basis: &str) -> Result<Option<Score>, Question> {
        let kept = if self.pasted_file().is_none() { filled(&self.pasted_score) } else { None };
        let typed = match (filled(&self.score), kept) {
            (Some(by_hand), _) => by_hand,
            (None, Some(kept)) if self.pasted_basis == basis => kept,
            (None, Some(_)) => return Err(Question::PastedText),
            (None, None) => return Ok(None),
        };
        let score = Score::typed(typed).filter(|&score| score <= most);
        score.map(Some).ok_or(Question::ValidScore(most))
    }

    /// Those that can change what a text earns.
    pub(super) fn for_judging(&self) -> impl Serialize {
        (&self.wording, &self.labels, &self.goal, self.puzzle)
    }

    pub(super) fn pasted_file(&self) -> Option<File> {
        let name = String::from("pasted text");
        let bytes = filled(&self.pasted)?.into();
        Some(File { path: name.clone(), name, numbered_name: None, bytes })
    }

    pub(super) fn forget_pasted_text(&mut self) {
        self.pasted.clear();
    }

    pub(super) fn only_wording(&self) -> Self {
        Self { wording: self.wording.clone(), labels: self.labels.clone(), ..Self::default() }
    }
}

pub(super) fn filled(field: &str) -> Option<&str> {
    Some(field).filter(|field| !field.trim().is_empty())
}

fn parse<T: FromStr<Err: Error + 'static>>(field: &str) -> Outcome<Option<T>> {
    filled(field).map(|field| field.trim().parse()).transpose().map_err(Refusal::of)
}
