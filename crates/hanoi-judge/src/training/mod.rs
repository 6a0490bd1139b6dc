//! For language models: the prompt, tasks, a reward, and a game played a turn at a time.

mod claims;
mod prompt;
mod reward;
mod tasks;
mod turn;

pub use claims::Claims;
pub use prompt::prompt;
pub use reward::reward;
pub use tasks::{Split, Starts, Task, TaskError, UnknownSplit};
pub use turn::play_written;
