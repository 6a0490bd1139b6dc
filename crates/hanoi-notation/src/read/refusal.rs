//! Why a text is refused. Each stage has its own reasons, with their messages, in the file that
//! decides on them.

use super::infer::NoTemplate;
use super::list::NoList;
use super::locate::{NoMatch, NotTagged};
use super::long::NotPlain;
use super::name::NoNaming;
use super::open::{NoReply, NotOpened};
use super::quote::Quote;

/// What the author of a refused text can do.
pub const HOW_TO_WRITE: &str = "Write one move on each line, like \"Move disk 1 from A to C\" or \"A->C\", with nothing between the moves.";

/// A problem, at the line in doubt if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal<'t> {
    /// It displays as a few sentences.
    pub problem: Box<Problem>,
    /// The line in doubt.
    pub quote: Option<Quote<'t>>,
}

/// What keeps a text from being read, by the stage that finds it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each is that of its stage")]
pub enum Problem {
    #[error(transparent)]
    Open(#[from] NotOpened),
    #[error(transparent)]
    Json(#[from] NoReply),
    #[error(transparent)]
    Tagged(#[from] NotTagged),
    #[error(transparent)]
    Pattern(#[from] NoMatch),
    #[error(transparent)]
    List(#[from] NoList),
    #[error(transparent)]
    Infer(#[from] NoTemplate),
    #[error(transparent)]
    Name(#[from] NoNaming),
    #[error(transparent)]
    Long(#[from] NotPlain),
}

impl<'t> Refusal<'t> {
    /// For a problem with the text as a whole.
    pub fn of(problem: impl Into<Problem>) -> Self {
        Self { problem: Box::new(problem.into()), quote: None }
    }

    /// For a problem at a line.
    pub fn at(problem: impl Into<Problem>, quote: Quote<'t>) -> Self {
        Self { quote: Some(quote), ..Self::of(problem) }
    }
}
