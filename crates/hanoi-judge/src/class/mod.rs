//! A class: who the students are, what each handed in, and the gradebook.

mod answers;
mod archive;
mod gradebook;
mod roster;
mod work;

pub use answers::{is_source_code, judge_by_number, named_puzzles, the_one_list};
pub use archive::Archive;
pub use gradebook::{Gradebook, Whose};
pub use roster::{Handed, Student, is_clutter, is_zip, naturally, roster};
pub use work::{File, LARGEST_WORK, work};
