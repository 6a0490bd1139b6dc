//! What a quick look at a source file shows.

use std::sync::LazyLock;

use regex::Regex;

use crate::main_file::is_a_test;
use crate::paths::{file_name, folder_of, is_source_code, stem};
use crate::work::File;

/// A file's text, with any bytes that are not text replaced.
pub(super) fn text(file: &File) -> String {
    encoding_rs::UTF_8.decode(&file.bytes).0.into()
}

/// The text of C, C++ or Java without its comments and literals.
pub(super) fn code(file: &File) -> String {
    static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"//[^\r\n]*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#,
        )
        .expect("it is sound")
    });
    NOT_CODE.replace_all(&text(file), " ").into()
}

pub(super) static MAIN_FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)(?:^|\b(?:int|void)\s+)main\s*\(").expect("it is sound"));

pub(super) fn has_main_function(file: &File) -> bool {
    MAIN_FUNCTION.is_match(&code(file))
}

pub(super) fn mentions(file: &File, name: &str) -> bool {
    has_word(&code(file), name)
}

/// Whether another of the student's scripts, and not a test, imports this one.
pub(super) fn is_imported(file: &File, files: &[File]) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^\s*(?:import|from)\s.*|\b(?:require\(|from)\s*["'][^"']*"#)
            .expect("it is sound")
    });
    let module = match stem(file_name(&file.name)) {
        "index" | "__init__" => file_name(folder_of(&file.name).trim_end_matches('/')),
        own => own,
    };
    let is_script = |other: &&File| is_source_code(&other.name) && !is_a_test(&other.name);
    let mut others = files.iter().filter(is_script).filter(|other| other.name != file.name);
    others.any(|other| IMPORT.find_iter(&text(other)).any(|found| has_word(found.as_str(), module)))
}

fn has_word(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').any(|own| own == word)
}
