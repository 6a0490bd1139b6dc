//! What a path says about its file. Paths have `/` between their parts, and one after a folder.

use std::cmp::Ordering;

use hanoi_engine::text::quoted;

const SOURCE_CODE: &str = "py c cc cpp cxx h hpp cs java js mjs cjs ts go rs rb php kt swift scala \
    hs ml lisp scm rkt pl lua r jl m sh pas dart";

/// Files that hold no text to run or to read: their extensions, and what they are.
const NOT_TEXT: [(&str, &str); 6] = [
    ("pdf", "a PDF"),
    ("png jpg jpeg gif heic webp bmp tif tiff", "a picture"),
    ("mp4 mov webm mkv", "a video"),
    ("doc docx odt rtf pages ppt pptx xls xlsx", "an office document"),
    ("rar 7z xz bz2 zst gz", "an archive of a kind that is not opened"),
    ("ipynb", "a notebook"),
];

/// The last part of a path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The rest of a path, with its last `/`.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// A path without its extension. That of `a.tar.gz` has two parts.
pub(crate) fn stem(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => {
            stem.strip_suffix(".tar").unwrap_or(stem)
        }
        _ => path,
    }
}

/// Whether a file has one of some extensions, which have spaces between them.
pub(crate) fn has_extension(path: &str, extensions: &str) -> bool {
    let path = path.to_ascii_lowercase();
    extensions.split(' ').any(|extension| path.ends_with(&format!(".{extension}")))
}

/// Whether a file's name is that of a program.
pub fn is_source_code(path: &str) -> bool {
    has_extension(path, SOURCE_CODE)
}

/// Whether a file is a zip, by its name. A Word file or a jar is not opened.
pub fn is_zip(path: &str) -> bool {
    has_extension(path, "zip")
}

pub(crate) fn is_tar(path: &str) -> bool {
    has_extension(path, "tar tar.gz tgz")
}

/// Whether a file is a zip or a tar, which is opened.
pub fn is_archive(path: &str) -> bool {
    is_zip(path) || is_tar(path)
}

/// What a file is, as in "a PDF", if its name shows that it is not plain text.
pub(crate) fn kind_of_non_text(path: &str) -> Option<&'static str> {
    let (_, kind) = NOT_TEXT.iter().find(|(extensions, _)| has_extension(path, extensions))?;
    Some(kind)
}

/// Whether a file may hold an answer that only a person can read.
pub(crate) fn is_unread_document(path: &str) -> bool {
    kind_of_non_text(path).is_some() && !has_extension(path, "docx")
}

/// The order of a class list: case does not matter, and 2 comes before 10.
pub fn naturally(one: &str, other: &str) -> Ordering {
    alphanumeric_sort::compare_str(one.to_lowercase(), other.to_lowercase()).then(one.cmp(other))
}

/// The first few of some names, for a message.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 6;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| quoted(name.as_ref())).collect();
    let more = if names.len() > MOST { " and more" } else { "" };
    shown.join(", ") + more
}
