//! What a confined program may read: the system, its toolchain, and the paths that the teacher names.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use hanoi_class::programs::Language;

const SYSTEM: &str = "/bin /etc /gnu/store /lib /lib32 /lib64 /libx32 /nix/store /opt /proc /sbin /snap \
    /sys /usr /dev/random /dev/urandom";

/// A toolchain's programs are in one of these, and the rest of it is beside that.
const PROGRAM_FOLDERS: [&str; 2] = ["bin", "shims"];
/// The parts of a toolchain that may be read. Its folder may hold more, as `~/.cargo` holds credentials.
const TOOLCHAIN_PARTS: &str = "bin shims lib lib64 libexec include share conf jmods release opt Cellar \
    pyvenv.cfg version versions installs plugins pyenv.d rbenv.d";

/// Each of these variables names one or more folders of a toolchain.
const TOOLCHAIN_VARIABLES: &str = "LD_LIBRARY_PATH PYTHONHOME PYTHONPATH JAVA_HOME CLASSPATH NODE_PATH \
    GOROOT DOTNET_ROOT RUSTUP_HOME GEM_HOME GEM_PATH";

/// A variable, the folder in the home that it stands for if it is not set, and the part to read there.
const TOOLCHAIN_HOMES: [(&str, &str, &str); 4] = [
    ("PYTHONUSERBASE", ".local", "lib"),
    ("PYENV_ROOT", ".pyenv", "versions"),
    ("ASDF_DATA_DIR", ".asdf", "installs"),
    ("RUSTUP_HOME", ".rustup", ""),
];

/// The variables by which a toolchain finds its folder in the teacher's home.
pub(super) fn toolchain_homes() -> Vec<(&'static str, PathBuf)> {
    let place = |&(name, folder, _): &(&'static str, &str, &str)| {
        let place = env::var_os(name).map(PathBuf::from).or(Some(env::home_dir()?.join(folder)))?;
        place.is_dir().then_some((name, place))
    };
    TOOLCHAIN_HOMES.iter().filter_map(place).collect()
}

/// `words` are those of the command and the build. `private` paths stay out of reach, and so does the
/// teacher's home, also where they lie in a folder that can be read.
pub(super) fn paths(
    words: &[String],
    allowed: &[PathBuf],
    private: &[&Path],
    toolchain_homes: &[(&str, PathBuf)],
) -> Vec<PathBuf> {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let private: Vec<PathBuf> =
        private.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let private_and_home: Vec<PathBuf> = private.iter().cloned().chain(home.clone()).collect();

    let mut wanted: Vec<PathBuf> = SYSTEM.split(' ').map(PathBuf::from).collect();
    wanted.extend(env::current_exe());
    wanted.extend(toolchains(words, home.as_deref()));
    wanted.extend(in_variables(toolchain_homes));
    wanted.extend(words.iter().flat_map(|word| paths_in(word)));

    let mut readable = Vec::new();
    for path in wanted.iter().filter(|path| path.is_absolute()) {
        add_around(path, &private_and_home, &mut readable);
    }
    for path in allowed.iter().filter_map(|path| path.canonicalize().ok()) {
        // The teacher may open a private path too, but only by naming that very path.
        let others: Vec<PathBuf> =
            private.iter().filter(|other| **other != path).cloned().collect();
        add_around(&path, &others, &mut readable);
    }
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    readable
}

/// Adds a path. A rule cannot have exceptions, so if the path holds a private one, this adds
/// everything beside that.
fn add_around(path: &Path, private: &[PathBuf], readable: &mut Vec<PathBuf>) {
    let Ok(path) = path.canonicalize() else { return };
    if !private.iter().any(|private| private.starts_with(&path)) {
        readable.push(path);
    } else if !private.contains(&path) {
        for entry in entries(&path).filter(|entry| !entry.is_symlink()) {
            add_around(&entry, private, readable);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The toolchains on the `PATH`, and those that the named programs are links into.
fn toolchains(words: &[String], home: Option<&Path>) -> Vec<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> =
        env::split_paths(&search_path).filter(|path| path.is_absolute()).collect();
    let mut paths: Vec<PathBuf> =
        folders.iter().flat_map(|folder| toolchain(folder, home)).collect();
    for name in words.iter().map(String::as_str).chain(Language::tools()) {
        // Joining leaves a whole path as it is.
        let mut places = folders.iter().map(|folder| folder.join(name));
        let Some(program) = places.find(|place| place.is_file() && !name.contains("..")) else {
            continue;
        };
        for program in [program.canonicalize().ok(), Some(program)].into_iter().flatten() {
            if program.parent().is_some_and(is_program_folder) {
                paths.extend(
                    program.parent().into_iter().flat_map(|folder| toolchain(folder, home)),
                );
            }
            paths.push(program);
        }
    }
    paths
}

fn is_program_folder(folder: &Path) -> bool {
    PROGRAM_FOLDERS.iter().any(|name| folder.ends_with(name))
}

/// What goes with a folder of programs. Nothing does, if it is for the teacher's own scripts.
fn toolchain(folder: &Path, home: Option<&Path>) -> Vec<PathBuf> {
    let Ok(folder) = folder.canonicalize() else { return Vec::new() };
    let prefix = folder.parent().unwrap_or(&folder);
    let is_personal = home.is_some_and(|home| {
        let is_general =
            prefix == home || prefix == home.join(".local") || !is_program_folder(&folder);
        folder.starts_with(home) && is_general
    });
    if is_personal {
        return Vec::new();
    }
    if !is_program_folder(&folder) {
        return vec![folder];
    }
    let is_part = |entry: &PathBuf| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        // A compiler keeps its headers under the name of its target.
        TOOLCHAIN_PARTS.split(' ').any(|part| part == name) || name.contains("-linux-")
    };
    entries(prefix).filter(is_part).collect()
}

fn in_variables(toolchain_homes: &[(&str, PathBuf)]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for value in TOOLCHAIN_VARIABLES.split(' ').filter_map(env::var_os) {
        paths.extend(paths_in(&value.to_string_lossy()));
    }
    for (name, _, part) in TOOLCHAIN_HOMES {
        if let Some((_, folder)) = toolchain_homes.iter().find(|(own, _)| *own == name) {
            paths.push(folder.join(part));
        }
    }
    paths
}

/// The whole paths in a word such as `/a/b.py`, `-I/a`, `--data=/a` or `/a.jar:/libs/*`.
fn paths_in(word: &str) -> Vec<PathBuf> {
    let parts = word.split([':', '=', ',', ';']).chain([word]);
    let path = |part: &str| {
        let after_flag =
            part.strip_prefix('-').map(|flag| flag.trim_start_matches(char::is_alphabetic));
        let path = Path::new(after_flag.unwrap_or(part).trim_end_matches('*'));
        // A lone slash is more likely a sign than the whole disk.
        (path.is_absolute() && path.parent().is_some()).then(|| path.to_owned())
    };
    parts.filter_map(path).collect()
}
