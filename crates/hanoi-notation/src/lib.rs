//! Move lists as text: [`Listing`] writes them.

mod labels;
mod write;

pub use labels::{Labels, UnknownLabels};
pub use write::{Format, Listing, Template, TemplateError};
