//! What the user has said about a text.

use super::locate::Location;
use crate::{Labels, PegNames, Template};

/// How a text is to be read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where the answer is.
    pub location: Location,
    /// How pegs are written, if that is not to be inferred.
    pub labels: Option<Labels>,
    /// What the pegs are called. It overrules `labels`.
    pub names: Option<PegNames>,
    /// The wording of a move. No line without it is read.
    pub template: Option<Template>,
}
