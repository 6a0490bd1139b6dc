//! Who the students of a download are, and what they handed in.

use std::collections::BTreeSet;

use hanoi_class::{Archive, LARGEST_WORK, Roster, Service, Student, merge, work};

use crate::zipped;

/// Each student as `name[!]: files`, with `!` for late.
fn students(title: &str, paths: &str) -> Vec<String> {
    roster(title, paths).students.iter().map(describe).collect()
}

fn roster(title: &str, paths: &str) -> Roster {
    Roster::of(title, &paths.split('|').collect::<Vec<_>>())
}

fn describe(student: &Student) -> String {
    let files: Vec<&str> = student.files.iter().map(|file| file.name.as_str()).collect();
    format!("{}{}: {}", student.name, if student.is_late { "!" } else { "" }, files.join(" "))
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

#[test]
fn a_number_in_a_groups_name_is_told_from_one_in_a_files() {
    let ids = |paths| -> Vec<String> {
        let students = roster("", paths).students;
        students
            .iter()
            .map(|one| format!("{} {}", one.id.as_ref().unwrap(), describe(one)))
            .collect()
    };
    let group = "group_2_108_9009_main.py|group_2_108_9010_peg.py";
    assert_eq!(ids(group), ["108 group_2: main.py peg.py"]);
    let paths = "team_101_7_9009_a.py|ann_12_9001_20241_hw.py|bo_13_9002_2_hw.py|cy_14_9003_hw.py|\
        group_3_LATE_15_9004_1_a.py|group_4_16_text.html";
    let expected = [
        "12 ann: 20241_hw.py",
        "13 bo: 2_hw.py",
        "14 cy: hw.py",
        "15 group_3!: 1_a.py",
        "16 group_4: text.html",
        "7 team_101: a.py",
    ];
    assert_eq!(ids(paths), expected);
    let again = "a_1_11_hw-0b5e2c1a-1111-4222-8333-123456789abc.py|a_1_10_hw.py";
    assert_eq!(roster("", again).students[0].files[0].index, 0);
    assert_eq!(ids(again), ["1 a: hw.py"]);
}

#[test]
fn only_the_last_attempt_has_a_row() {
    let blackboard = "HW_1_alee_attempt_2024-01-31-02-51-33.txt|HW_1_alee_attempt_2024-01-31-02-51-33_old.py|\
        HW_1_alee_attempt_2024-02-01-00-00-00.txt|HW_1_alee_attempt_2024-02-01-00-00-00_new.py|\
        HW_1_b_ek_attempt_2024-01-30-10-00-00.txt";
    assert_eq!(students("", blackboard), ["alee: new.py", "b_ek: receipt.txt"]);
    let brightspace = "index.html|1001-777 - Ann Lee-Ek - Sep 24, 2024 926 PM/old.py|\
        1001-777 - Ann Lee-Ek - Oct 1, 2024 1205 AM/older.py|1001-777 - Ann Lee-Ek - Oct 1, 2024 900 AM/new.py|\
        1002-777 - Bo - 3 août 2024 926/a.py|1002-777 - Bo - 4 août 2024 926/b.py";
    assert_eq!(students("", brightspace), ["Ann Lee-Ek: new.py", "Bo: a.py b.py"]);
    let gradescope =
        "assignment_5_export/submission_metadata.yml|assignment_5_export/submission_71/a.py";
    assert_eq!(students("", gradescope), ["submission_71: a.py"]);
}

#[test]
fn later_work_replaces_earlier_whichever_download_comes_first() {
    let (first, second) =
        (roster("", "ann_1_10_a.py|bo_2_11_b.py"), roster("", "ann_LATE_1_12_c.py"));
    for downloads in [vec![first.clone(), second.clone()], vec![second, first]] {
        let merged = merge(downloads);
        assert_eq!(
            merged.students.iter().map(describe).collect::<Vec<_>>(),
            ["ann!: c.py", "bo: b.py"]
        );
        assert_eq!(merged.replaced.len(), 1);
    }
    let moodle =
        ["a.py", "b.py"].map(|name| roster("", &format!("Ann_5_assignsubmission_file/{name}")));
    assert_eq!(describe(&merge(moodle.into()).students[0]), "Ann: b.py");
}

/// The path of one file of a student, as a service names it.
fn path(service: Option<Service>, name: &str, id: usize, upload: usize, file: &str) -> String {
    match service {
        Some(Service::Canvas) => {
            format!("{}_{id}_{upload}_{file}", name.to_lowercase().replace('.', ""))
        }
        Some(Service::Moodle) if id.is_multiple_of(2) => {
            format!("{name}_{id}_assignsubmission_file/{file}")
        }
        Some(Service::Moodle) => format!("{name}_{id}_assignsubmission_file_{file}"),
        Some(Service::Blackboard) => format!("Lab_2_u{id}_attempt_2024-01-31-02-51-33_{file}"),
        Some(Service::Brightspace) => format!("{id}-777 - {name} - Sep 24, 2024 926 PM/{file}"),
        Some(Service::Gradescope) => format!("submission_{id}/{file}"),
        None => format!("{id} {name}/{file}"),
    }
}

#[test]
fn every_entry_belongs_to_one_student_or_is_known_clutter() {
    use Service::{Blackboard, Brightspace, Canvas, Gradescope, Moodle};
    const NAMES: [&str; 8] =
        ["Ann Lee", "Ann Lee", ". Ravi", "group_2", "प्रिया", "Müller", "Möller", "a_b"];
    const FILES: [&str; 6] =
        ["main.py", "2_hanoi.py", "20240131_a.c", "My_Notes.txt", "index.html", "w.zip"];
    const CLUTTER: [&str; 4] = [".DS_Store", "__MACOSX/._a", "Thumbs.db", ".git/HEAD"];
    let services = [Canvas, Moodle, Blackboard, Brightspace, Gradescope].map(Some);
    let mut rng = fastrand::Rng::with_seed(34);
    for round in 0..600 {
        let service = services.get(round % 6).copied().flatten();
        let wrapper = if rng.bool() { "week 3/" } else { "" };
        let mut entries: Vec<(String, Option<usize>)> = Vec::new();
        for id in 101..rng.usize(103..112) {
            let name = rng.choice(NAMES).unwrap();
            let count = rng.usize(1..4);
            for file in rng.choose_multiple(FILES, count) {
                entries.push((path(service, name, id, 9000 + entries.len(), file), Some(id)));
            }
            if let Some(folder) = path(service, name, id, 0, "").strip_suffix('/') {
                entries.push((format!("{folder}/node_modules/a/b.js"), None));
            }
        }
        entries.extend(rng.choose_multiple(CLUTTER, 2).into_iter().map(|path| (path.into(), None)));
        rng.shuffle(&mut entries);
        let paths: Vec<String> =
            entries.iter().map(|(path, _)| format!("{wrapper}{path}")).collect();
        let roster = Roster::of("all.zip", &paths);
        assert_eq!(roster.service, service, "{paths:?}");
        let found =
            roster.students.iter().map(|one| one.files.iter().map(|file| file.index).collect());
        let found: BTreeSet<BTreeSet<usize>> = found.collect();
        let own = |id| (0..entries.len()).filter(|&at| entries[at].1 == Some(id)).collect();
        let expected: BTreeSet<BTreeSet<usize>> =
            entries.iter().filter_map(|entry| entry.1).map(own).collect();
        assert_eq!(found, expected, "{paths:?}");
        let names: BTreeSet<&str> = roster.students.iter().map(|one| one.name.as_str()).collect();
        assert_eq!(names.len(), expected.len(), "{paths:?}");
    }
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let mut zip =
        zipped(&[("M1ller/a.py", b""), ("M2ller/a.py", b""), ("X1.py", b""), ("X2.py", b"")]);
    let names: [(&[u8], &[u8]); 4] = [
        (b"M1ller", b"M\x81ller"),
        (b"M2ller", b"M\x94ller"),
        (b"X1.py", b"\xb3\\.py"),
        (b"X2.py", b"\xb3].py"),
    ];
    for (old, new) in names {
        while let Some(at) = zip.windows(old.len()).position(|part| part == old) {
            zip[at..at + old.len()].copy_from_slice(new);
        }
    }
    let paths = Archive::open(std::io::Cursor::new(zip)).unwrap().paths;
    let names: Vec<String> =
        Roster::of("a.zip", &paths).students.into_iter().map(|one| one.name).collect();
    assert_eq!(names, ["Möller", "Müller", "│\\", "│]"]);
}

fn unpacked(name: &str, archive: &[u8]) -> String {
    match work(&roster("class", name).students[0], |_, _| Ok(Some(archive.into()))) {
        Ok(files) => files.into_iter().map(|file| file.name).collect::<Vec<_>>().join(" "),
        Err(why) => why.to_string(),
    }
}

#[test]
fn a_students_zips_are_opened_within_their_folder_and_their_limit() {
    let names = |zip: Vec<u8>| unpacked("ann.zip", &zip);
    let inner = zipped(&[("lab/a.py", b""), ("lab/src/b.py", b""), ("__MACOSX/lab/._a.py", b"")]);
    assert_eq!(names(zipped(&[("inner.zip", &inner)])), "a.py src/b.py");
    assert!(names(zipped(&[("a/../../b.py", b"")])).contains("leads out"));
    assert!(names(zipped(&[("..\\b.py", b"")])).contains("leads out"));
    assert_eq!(names(zipped(&[("big", &vec![0; 33 << 20])])), "big");
    assert!(names(zipped(&[("big", &vec![0; LARGEST_WORK as usize + 1])])).contains("64 MiB"));
    assert!(names((0..5).fold(inner, |zip, _| zipped(&[("z.zip", &zip)]))).contains("three deep"));
    assert!(names(b"not a zip".into()).contains("Cannot open ann.zip"));
    assert_eq!(names(zipped(&[])), "Nothing was handed in.");
}

#[test]
fn a_tar_is_opened_and_an_environment_is_left_out() {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut tar = tar::Builder::new(gzip);
    for path in ["hw/a.py", "hw/e/pyvenv.cfg", "hw/e/bin/b.py", "hw/venv/c.py", "hw/lib/d.py"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(0);
        tar.append_data(&mut header, path, &b""[..]).unwrap();
    }
    assert_eq!(
        unpacked("ann.tar.gz", &tar.into_inner().unwrap().finish().unwrap()),
        "a.py lib/d.py"
    );
    assert!(unpacked("ann.tgz", b"print(1)").contains("Cannot open ann.tgz"));
}
