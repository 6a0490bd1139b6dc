//! What a class's programs cannot do, tried on files and a server of the test's own.

use std::fs;
use std::net::TcpListener;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::rows;
use crate::support::{Home, json_lines};

const GRADE: &str = "grade -n 1 --each class --json";

/// Whether this kernel has all that these tests show. The command says so where it has not.
fn can_confine() -> bool {
    let home = Home::new();
    home.write("class/a.sh", "echo AC");
    let run = home.hanoi(&format!("{GRADE} -- sh {{file}}")).assert().success();
    !String::from_utf8_lossy(&run.get_output().stderr).contains("cannot")
}

/// Whether a script, in which `@` is the teacher's home, succeeds as a student's program.
fn succeeds(home: &Home, script: &str, options: &str) -> bool {
    let script = script.replace('@', home.path("").to_str().unwrap());
    home.write("class/ann/a.sh", format!("({script}) >&2 && echo AC"));
    let output = home.hanoi(&format!("{GRADE} {options} -- bash {{file}}")).output().unwrap();
    json_lines(&output.stdout)[0]["passed"] == true
}

#[test]
fn a_program_reaches_only_its_own_folder() {
    if !can_confine() {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!("echo > /dev/tcp/127.0.0.1/{}", server.local_addr().unwrap().port());
    for script in [
        "cat @private.txt",
        "cat @.local/share/key",
        "cat @e.toml",
        "cat @class/bo/b.sh",
        "ls @class",
        "ls $HOME/..",
        "echo x > @new.txt",
        "echo x >> @private.txt",
        "truncate -s 0 @private.txt",
        "rm @private.txt",
        "mv @private.txt .",
        "ln @private.txt mine",
        "cat /proc/$PPID/environ",
        &connect,
    ] {
        let home = Home::new();
        home.write("private.txt", "mine");
        home.write(".local/share/key", "mine");
        home.write("e.toml", "");
        home.write("class/bo/b.sh", "echo AC");
        assert!(!succeeds(&home, script, "--exercise e.toml"), "{script}");
        assert_eq!(fs::read_to_string(home.path("private.txt")).unwrap(), "mine");
        assert!(succeeds(&home, script, "--exercise e.toml --unconfined"), "{script}");
    }
    let own = "echo x > a && mkdir $HOME/b $TMPDIR/c && mv a $HOME/b && ls /usr/bin > /dev/null";
    assert!(succeeds(&Home::new(), own, ""));
}

#[test]
fn a_refusal_is_no_zero_and_names_the_options_that_lift_it() {
    if !can_confine() {
        return;
    }
    let home = Home::new();
    home.write("data/moves", "AC");
    home.write("class/ann.sh", format!("cat {}", home.path("data/moves").display()));
    let run = home.hanoi(&format!("{GRADE} -- sh {{file}}")).assert().code(1);
    assert_eq!(rows(&run.get_output().stdout, "score result"), ["null crash"]);
    run.stdout(contains("--allow PATH").and(contains("--unconfined")));
    home.hanoi(&format!("{GRADE} --allow data -- sh {{file}}")).assert().success();
    home.hanoi(&format!("{GRADE} -- sh {{file}} --in={}", home.path("data").display()))
        .assert()
        .success();
    let build = format!("{GRADE} --build 'echo > {}' -- true", home.path("built").display());
    assert_eq!(
        rows(&home.hanoi(&build).output().unwrap().stdout, "score result"),
        ["null build-failed"]
    );

    fs::remove_file(home.path("class/ann.sh")).unwrap();
    assert!(succeeds(&home, "cat @data/moves", "--allow ."));
    assert!(!succeeds(&home, "cat @class/ann/a.sh", "--allow ."));
    assert!(!succeeds(&home, "echo > @data/moves", "--allow data"));
}

#[test]
fn a_toolchain_in_the_home_folder_needs_no_option() {
    let home = Home::new();
    let root = home.path("").display().to_string();
    home.write(
        ".pyenv/shims/python3",
        format!("#!/bin/sh\nexec {root}.pyenv/versions/3/bin/python \"$@\""),
    );
    home.write(".pyenv/versions/3/bin/python", "#!/bin/sh\n. \"$1\"");
    home.write("tools/node-22/bin/node", format!("#!/bin/sh\n. {root}tools/node-22/lib/start"));
    home.write("tools/node-22/lib/start", ". \"$1\"");
    home.write("class/ann.py", "echo AC");
    home.write("class/bo.js", "echo AC");
    let script = format!(
        "chmod -R +x .pyenv tools; mkdir bin; ln -s ../tools/node-22/bin/node bin
        PATH=$HOME/.pyenv/shims:$HOME/bin:$PATH hanoi {GRADE}"
    );
    home.shell(&script).assert().success();
    home.write(".pyenv/versions/3/bin/python", "#!/bin/sh\necho no version is set >&2; exit 127");
    let run =
        home.shell(&format!("PATH=$HOME/.pyenv/shims:$HOME/bin:$PATH hanoi {GRADE}")).assert();
    assert_eq!(rows(&run.get_output().stdout, "score"), ["null", "1"]);
}

#[test]
fn a_students_link_brings_in_no_file_of_the_teachers() {
    let home = Home::new();
    home.write("private.txt", "secret");
    home.write("class/ann/a.sh", "cat data");
    home.shell("ln -s ../../private.txt class/ann/data").assert().success();
    let run = home.hanoi(&format!("{GRADE} -- sh {{file}}")).assert();
    run.stdout(contains("leads out").and(contains("secret").not()));
}

#[test]
fn the_timeout_holds_while_input_is_unread() {
    let input = "x".repeat(100_000);
    let run = Home::new()
        .hanoi(&format!("grade -n 1 --timeout 0.2 --input {input} -- sleep 600"))
        .assert();
    run.code(1).stdout(contains("still running after 0.2 s"));
}

#[test]
fn a_detached_child_is_counted_and_ends_with_its_run() {
    let home = Home::new();
    home.write("class/hog.sh", "setsid -f tail /dev/zero; sleep 60");
    let run = home.hanoi(&format!("{GRADE} --max-memory 50MB -- sh {{file}}")).assert();
    assert_eq!(rows(&run.get_output().stdout, "result"), ["memory"]);

    // The second student passes only if what the first left behind is gone.
    let home = Home::new();
    let id = home.path("id").display().to_string();
    let leaver = format!("setsid -f env -i sh -c 'echo $$ > {id}; exec sleep 60' >&- 2>&-");
    home.write("class/a.sh", format!("{leaver}; until [ -s {id} ]; do :; done; echo AC"));
    home.write("class/b.sh", format!("[ -e /proc/$(cat {id}) ] || echo AC"));
    home.hanoi(&format!("{GRADE} --jobs 1 --unconfined -- sh {{file}}")).assert().success();
}

#[test]
fn few_file_descriptors_cost_no_student_their_mark() {
    let home = Home::new();
    (0..30).for_each(|number| home.write(format!("class/{number}.sh"), "sleep 0.15; echo AC"));
    home.shell(&format!("ulimit -n 64; hanoi {GRADE} --jobs 16 -- sh {{file}}")).assert().success();
}

#[test]
fn a_locked_folder_is_removed() {
    let home = Home::new();
    home.write("class/a.sh", "mkdir -p a/b; touch a/b/c; chmod 0 a/b; chmod 500 a .; echo AC");
    // Root can remove anything, unless it gives up that right.
    let script = format!(
        "mkdir tmp; [ $(id -u) = 0 ] && plain='setpriv --bounding-set -dac_override,-dac_read_search'
        TMPDIR=$HOME/tmp $plain hanoi {GRADE} -- sh {{file}}"
    );
    home.shell(&script).assert().success();
    assert_eq!(fs::read_dir(home.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_crash_is_not_blamed_on_the_recursion_or_on_lost_moves() {
    for options in ["", "--ignore-status"] {
        let run = Home::new()
            .hanoi(&format!("grade -n 2 {options} -- sh -c 'echo AB; kill -SEGV $$'"))
            .assert();
        let blames = contains("base case").or(contains("unfinished"));
        run.code(1).stdout(contains("not flushed is lost").and(blames.not()));
    }
}
