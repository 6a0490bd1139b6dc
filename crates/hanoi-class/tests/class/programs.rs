//! Which file is the program, and how it is built.

use hanoi_class::programs::{Folders, Recipe, RunBy, main_file, unread_work};

use crate::files;

#[test]
fn the_main_file_is_where_the_program_starts() {
    let cases: [(&[(&str, &str)], &str); 11] = [
        (&[("README.md", "a"), ("a.py", "b"), ("test_a.py", "import a")], "a.py"),
        (&[("run.py", "from pegs import x"), ("pegs.py", "x = 1"), ("__init__.py", "")], "run.py"),
        (&[("a.js", "const p = require('./peg')"), ("peg.js", "1")], "a.js"),
        (&[("a.c", "int main(void) {}"), ("b.c", "// int main() {}"), ("b.h", "")], "a.c"),
        (
            &[("A.java", "class A {}"), ("B.java", "class B { static void main(String[] a) {} }")],
            "B.java",
        ),
        (
            &[("A.java", "class A {}"), ("ATest.java", "class ATest { void main() {} }")],
            "ATest.java",
        ),
        (&[("a.js", "require('./lib')"), ("lib/index.js", "1"), ("setup.py", "2")], "a.js"),
        (&[("a.py", "1"), ("b.py", "2")], "2 files could be the main file: a.py, b.py."),
        (&[("a.py", "1"), ("b.c", "main() {}")], "2 files could be the main file: a.py, b.c."),
        (
            &[("a.rar", "")],
            "a.rar is an archive of a kind that is not opened, and not the text of a program.",
        ),
        (
            &[("a.rb", "")],
            "No file is a program in Python, Java, C, C++ or JavaScript. The files are: a.rb.",
        ),
    ];
    for (work, expected) in cases {
        let main = main_file(&files(work), &[], &[], RunBy::Language);
        assert_eq!(main.map_or_else(|why| why.to_string(), |main| main.name), expected);
    }
}

#[test]
fn the_real_work_may_be_in_a_file_that_is_not_run() {
    for (name, is_work) in [("b.rb", true), ("b.pdf", true), ("b.py.txt", true), ("b.txt", false)] {
        let work = files(&[("a.py", "1"), (name, "2")]);
        let main = main_file(&work, &[], &[], RunBy::Language).ok();
        assert_eq!(unread_work(&work, main.as_ref()).is_some(), is_work, "{name}");
    }
}

#[test]
fn java_is_run_by_its_class_whatever_its_file_is_called() {
    let source = "/* class Old { */ package hw.one;\nclass Peg { String s = \"{\"; }\n\
        public final class Towers { static class Inner {} public static void main(String[] a) {} }";
    let work = files(&[("src/my work.java", source), ("src/Log.java", "class Log {}")]);
    let recipe = Recipe::of(&work[0], &work, Folders { work: "w/", build: "b/" }).unwrap();
    assert_eq!(recipe.run.join(" "), "java -cp b/ hw.one.Towers");
    assert!(recipe.builds[0].join(" ").ends_with("b/src/Towers.java b/src/Log.java"));
}
