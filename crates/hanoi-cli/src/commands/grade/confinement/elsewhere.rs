//! Only Linux can confine a program.

use std::io;
use std::path::{Path, PathBuf};

use super::Ability;

pub(super) fn ability() -> Ability {
    Ability::None
}

pub(super) fn confine_this_thread(_: &[PathBuf], _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
