//! What the teacher has said of one answer, as the fields of the form have it.

use std::error::Error;
use std::str::FromStr;

use hanoi_class::{Decision, File, Score};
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
    /// All but the wording and the file, which depend on what holds for the class.
    pub(super) fn decision(&self, most: Score) -> Outcome<Decision> {
        // Pasted text is not stored, so after a reload only the mark that it earned is left.
        let kept = if self.pasted_file().is_none() { filled(&self.pasted_score) } else { None };
        let score = filled(&self.score).or(kept).map(|typed| {
            let score = Score::typed(typed).filter(|&score| score <= most);
            score.ok_or(Refusal::Mark(most))
        });
        Ok(Decision {
            labels: parse(&self.labels)?,
            goal: parse(&self.goal)?,
            puzzle: self.puzzle,
            score: score.transpose()?,
            comment: filled(&self.comment).map(String::from),
            ..Decision::default()
        })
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
