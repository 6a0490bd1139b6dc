//! Java wants a file to be named after its public class, and a program to be run by its class's name.

use std::sync::LazyLock;

use regex::Regex;

use super::source::{MAIN_FUNCTION, code, text};
use crate::paths::{file_name, folder_of, stem};
use crate::work::File;

/// A class, or the like, that is inside no other.
struct Class {
    name: String,
    is_public: bool,
    /// Where it begins in the code.
    start: usize,
}

fn outer_classes(code: &str) -> Vec<Class> {
    static BRACE_OR_CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[{}]|((?:\b[a-z-]+\s+)*)\b(?:class|interface|enum|record)\s+([\w$]+)")
            .expect("it is sound")
    });
    let mut classes = Vec::new();
    let mut depth = 0;
    for found in BRACE_OR_CLASS.captures_iter(code) {
        match &found[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ if depth == 0 => classes.push(Class {
                name: found[2].into(),
                is_public: found[1].contains("public"),
                start: found.get_match().start(),
            }),
            _ => {}
        }
    }
    classes
}

/// A path and a text for the file, whatever it was called and however it was saved.
pub(super) fn as_javac_wants(file: &File) -> (String, String) {
    let own_name = file_name(&file.name);
    let folder = folder_of(&file.name);
    let classes = outer_classes(&code(file));
    let public = classes.iter().find(|class| class.is_public);
    let name = public.map_or(stem(own_name), |class| &class.name);
    // A letter of an old code page may stand in a name too, and Java allows an underscore there.
    (format!("{folder}{name}.java"), text(file).replace(char::REPLACEMENT_CHARACTER, "_"))
}

/// With its package. A file with no class, as Java 25 allows, is a class of its own name.
pub(super) fn main_class(file: &File) -> String {
    static PACKAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bpackage\s+([\w.$]+)\s*;").expect("it is sound"));
    let code = code(file);
    let main = MAIN_FUNCTION.find(&code).map_or(code.len(), |found| found.start());
    let classes = outer_classes(&code);
    let around_main = classes.iter().rfind(|class| class.start < main);
    let class = around_main.map_or(stem(file_name(&file.name)), |class| &class.name);
    match PACKAGE.captures(&code) {
        Some(package) => format!("{}.{class}", &package[1]),
        None => class.into(),
    }
}
