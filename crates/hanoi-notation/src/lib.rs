//! Moves to text, and text to moves: [`Listing`] writes, and [`read::read`] reads. Whether a move is
//! legal is for `hanoi-judge` to say.

mod labels;
mod names;
pub mod read;
mod svg;
mod template;
mod write;

pub use labels::{Labels, UnknownLabels};
pub use names::{NamesError, PegNames};
pub use svg::svg;
pub use template::{Template, TemplateError};
pub use write::{Format, Listing};
