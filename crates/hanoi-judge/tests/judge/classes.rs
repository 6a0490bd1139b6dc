//! Who the students of a download are, and what they handed in.

use std::io::{Cursor, Write};

use hanoi_engine::Solver;
use hanoi_judge::{Detail, LARGEST_WORK, Options, judge_by_number, roster, work};
use zip::write::SimpleFileOptions;

use crate::tower;

/// Each student as `name[!]: files`, with `!` for late.
fn students(title: &str, paths: &str) -> Vec<String> {
    let describe = |student: hanoi_judge::Student| {
        let files = Vec::from_iter(student.files.iter().map(|file| file.name.as_str())).join(" ");
        format!("{}{}: {files}", student.name, if student.is_late { "!" } else { "" })
    };
    roster(title, &Vec::from_iter(paths.split('|'))).into_iter().map(describe).collect()
}

#[test]
fn canvas_files_are_gathered_by_student_under_their_own_names() {
    let paths = "leeann_12_901_Main.java|leeann_12_902_Peg-1.java|leeann_LATE_13_903_my_2_4_hanoi.py|\
        van_dam_7_904_a.py|van_dam_7_905_a-1.py|zed_8_906_part-1.py|zed_8_907_part-2.py|\
        LATE_anon_Xy12z_908_t.c|wu_9_text.html";
    let expected = [
        "anon_Xy12z!: t.c",
        "leeann (12): Main.java Peg.java",
        "leeann (13)!: my_2_4_hanoi.py",
        "van_dam: a.py",
        "wu: text.html",
        "zed: part-1.py part-2.py",
    ];
    assert_eq!(students("submissions.zip", paths), expected);
    assert_eq!(students("lab", "lab_3_1_ann.py|lab_3_1_bob.py").len(), 2);
}

#[test]
fn moodles_folders_and_loose_files_are_gathered_by_student() {
    let paths = "Ann Lee_5_assignsubmission_file/a.py|Ann Lee_5_assignsubmission_onlinetext/text.html|\
        Zoë_6_assignsubmission_file_/|Bo_7_assignsubmission_file_x.c|Bo_7_assignsubmission_file_x.h";
    assert_eq!(students("course", paths), ["Ann Lee: a.py text.html", "Bo: x.c x.h", "Zoë: "]);
}

#[test]
fn any_other_entry_is_a_student_and_clutter_is_none() {
    let paths = "s10/a.py|s2/.git/HEAD|s2/|s2/src/b.py|S3.zip|s4.py|s4.txt|.DS_Store|__MACOSX/s2/x|Thumbs.db|\
        s5/|s5/__pycache__/a.pyc";
    let expected = [
        "s2: src/b.py",
        "S3: S3.zip",
        "s4 (s4.py): s4.py",
        "s4 (s4.txt): s4.txt",
        "s5: ",
        "s10: a.py",
    ];
    assert_eq!(students("class", paths), expected);
}

#[test]
fn a_folder_around_a_whole_class_is_no_student() {
    assert_eq!(students("class.zip", "class/|class/a.py|class/b.py"), ["a: a.py", "b: b.py"]);
    assert_eq!(students("all.zip", "week/a/x.py|week/b.zip"), ["a: x.py", "b: b.zip"]);
    assert_eq!(students("all.zip", "week/a.py|week/b/x.py"), ["a: a.py", "b: x.py"]);
    assert_eq!(students("all", "ann/a.py|ann/b.py"), ["ann: a.py b.py"]);
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_students_zips_are_opened_within_their_folder_and_their_limit() {
    let names = |zip: Vec<u8>| {
        let files = work(&roster("class", &["ann.zip"])[0], |_, _| Ok(Some(zip.clone())));
        files.map_or_else(
            |why| why,
            |files| Vec::from_iter(files.into_iter().map(|file| file.name)).join(" "),
        )
    };
    let inner = zipped(&[("lab/a.py", b""), ("lab/src/b.py", b""), ("__MACOSX/lab/._a.py", b"")]);
    assert_eq!(names(zipped(&[("inner.zip", &inner)])), "a.py src/b.py");
    assert!(names(zipped(&[("a/../../b.py", b"")])).contains("leads out"));
    assert!(names(zipped(&[("..\\b.py", b"")])).contains("leads out"));
    assert!(names(zipped(&[("big", &vec![0; LARGEST_WORK as usize])])).contains("64 MiB"));
    assert!(names((0..5).fold(inner, |zip, _| zipped(&[("z.zip", &zip)]))).contains("three deep"));
    assert!(names(b"not a zip".into()).contains("Cannot open ann.zip"));
    assert_eq!(names(zipped(&[])), "Nothing was handed in.");
}

#[test]
fn an_answer_is_judged_against_the_puzzle_that_it_names() {
    for (text, chosen, expected) in [
        ("Puzzle 1: A->C", None, "optimal Some(1)"),
        ("Ann\n**Puzzle #2**\nAB\nAC\nBC", Some(1), "optimal Some(2)"),
        ("AB AC BC", Some(2), "optimal Some(2)"),
        ("AB AC BC", None, "unreadable None"),
        ("Puzzle 3\nAC", None, "unreadable None"),
        ("Puzzle 1\nAC\nPuzzle 2\n", None, "unreadable None"),
    ] {
        let (puzzles, options) = ([tower(1), tower(2)], Options::default());
        let judged =
            judge_by_number(&puzzles, chosen, text, &options, Detail::Report, &mut Solver::new());
        let report = judged.unwrap().report;
        assert_eq!(format!("{} {:?}", report.verdict, report.puzzle_number), expected, "{text}");
    }
}
