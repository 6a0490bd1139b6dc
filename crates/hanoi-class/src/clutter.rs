//! What systems and tools leave beside a student's work, which is nobody's.

use std::collections::BTreeSet;

const NAMES: [&str; 8] = [
    "CMakeFiles",
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
];

/// This file marks a Python virtual environment, whatever its folder is called.
const ENVIRONMENT_MARKER: &str = "pyvenv.cfg";
const ENVIRONMENT_PARTS: [&str; 7] =
    [ENVIRONMENT_MARKER, "bin", "etc", "include", "lib", "lib64", "scripts"];

/// Whether a path is, or lies in, something that is nobody's work.
pub fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| {
        is_hidden(part)
            || is_shadow(part)
            || NAMES.iter().any(|name| name.eq_ignore_ascii_case(part))
    })
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".."
}

/// Whether a file only accompanies another of much the same name, as a Mac's `._a.py` or Word's
/// `~$a.docx` does.
pub(crate) fn is_shadow(name: &str) -> bool {
    ["._", "~$", ".~lock."].iter().any(|start| name.starts_with(start)) || name.ends_with(".swp")
}

/// The clutter among one list of paths, some of which shows only by its neighbours.
pub(crate) struct Clutter<'a> {
    /// The folders that hold a virtual environment, each with its `/`.
    environments: BTreeSet<&'a str>,
}

impl<'a> Clutter<'a> {
    pub(crate) fn among(paths: impl Iterator<Item = &'a str>) -> Self {
        let folders = paths.filter_map(|path| path.strip_suffix(ENVIRONMENT_MARKER));
        Self { environments: folders.collect() }
    }

    /// An environment may share its folder with the student's program, so only its own parts count.
    pub(crate) fn is_in_environment(&self, path: &str) -> bool {
        let mut start = 0;
        for part in path.split('/') {
            if self.environments.contains(&path[..start])
                && ENVIRONMENT_PARTS.iter().any(|own| own.eq_ignore_ascii_case(part))
            {
                return true;
            }
            start += part.len() + 1;
        }
        false
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        is_clutter(path) || self.is_in_environment(path)
    }
}
