//! Runs the examples in the README, the docs and each command's `--help`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cargo::HANOI;

/// What a shell line prints, messages included, and its exit status.
fn run(line: &str, home: &Path) -> (String, Option<i32>) {
    let path =
        format!("{}:{}/bin:/usr/bin:/bin", HANOI.parent().unwrap().display(), home.display());
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(home);
    let output = shell.env_clear().env("PATH", path).env("HOME", home).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code())
}

/// In a `console` block, each `$ ` line is followed by all that it prints.
#[test]
fn every_console_block_shows_what_is_printed() {
    let docs = fs::read_dir(crate::root().join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    let mut examples = 0;
    for page in pages.chain([crate::root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let home = tempfile::tempdir().unwrap();
        for block in text.split("```console").skip(1) {
            for example in block.split_once("\n```").unwrap().0.split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let (printed, _) = run(line, home.path());
                let printed = printed.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
                assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {line}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}

#[test]
fn the_guide_quotes_the_whole_example_frontends() {
    let read = |path| fs::read_to_string(crate::root().join(path)).unwrap();
    let guide = read("docs/frontends.md");
    let quoted = guide.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let examples =
        ["crates/hanoi-engine/examples/terse.rs", "crates/hanoi-repl/examples/bot.rs"].map(read);
    let programs = examples.each_ref().map(|example| example.split_once("\n#[test]").unwrap().0);
    assert_eq!(quoted.collect::<Vec<_>>().join("\n"), programs.join("\n"));
}

#[test]
fn every_help_ends_with_examples_that_work() {
    let home = tempfile::tempdir().unwrap();
    let files = "mkdir -p homework .local/share/bash-completion/completions .local/share/man/man1 \
        .config/fish/completions; hanoi solve > homework/a.txt; cp homework/a.txt answer.txt; \
        echo 'read n; hanoi solve $n' > towers.py; mkdir class; cp towers.py class; \
        mkdir bin; ln -s /bin/sh bin/python3; \
        echo '{\"disks\": 1, \"answer\": \"AC\"}' > replies.jsonl";
    assert_eq!(run(files, home.path()), (String::new(), Some(0)));
    let (help, _) = run("hanoi --help", home.path());
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n  help ").unwrap().0;
    for command in listed.lines().filter_map(|line| line.split_whitespace().next()).chain([""]) {
        let (help, _) = run(&format!("hanoi {command} --help"), home.path());
        let examples: Vec<_> = help.split_once("\nExamples:\n").unwrap().1.lines().collect();
        assert!((2..=3).contains(&examples.len()), "{command}: {examples:?}");
        for example in examples {
            let (printed, status) = run(&example.replace("man -l -", "cat"), home.path());
            let only_lacks_a_terminal = command == "tui" && printed.contains("needs a terminal");
            assert!(status == Some(0) || only_lacks_a_terminal, "{example}: {printed}");
        }
    }
}
