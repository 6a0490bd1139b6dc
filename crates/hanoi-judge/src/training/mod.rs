//! For language models: the prompt, tasks, and a reward.

mod claims;
mod prompt;
mod reward;
mod tasks;

pub use claims::Claims;
pub use prompt::prompt;
pub use reward::reward;
pub use tasks::{Split, Starts, Task, TaskError};
