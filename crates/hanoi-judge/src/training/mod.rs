//! For language models: the prompt, tasks, and a reward.

mod prompt;
mod reward;
mod tasks;

pub use prompt::prompt;
pub use reward::reward;
pub use tasks::{Starts, Task, TaskError};
