//! Marks and feedback in the services' formats.

use std::io::Cursor;

use hanoi_class::feedback::{Zip, checksum, file_names};
use hanoi_class::{
    Archive, Decision, Gradebook, GradebookError, Mark, Marked, NoStudent, Question, Remark,
    Roster, Score, find_student,
};

/// The students of some paths, in their order, with scores out of 8.
fn class(paths: &str, scores: &[Option<usize>]) -> Vec<Marked> {
    let students = Roster::of("", &paths.split('|').collect::<Vec<_>>()).students;
    let marked = students.into_iter().zip(scores).map(|(student, score)| Marked {
        file: student.entry.clone(),
        student,
        mark: score
            .map_or(Mark::Waiting(Question::Score), |score| Mark::ByJudge(Score::whole(score))),
        max_score: Score::whole(8),
        comment: None,
        summary: "A->B".into(),
        feedback: "Well done.\n".into(),
    });
    marked.collect()
}

const CANVAS: &str = "Student,ID,SIS User ID,Section,Towers (55),Essay (56),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,20.00,(read only)
\"Lee, Ann\",1,s1,CS1,,,
\"Ek, Bo\",2,s2,CS1,4.00,,
=Cy,3,s3,CS1,EX,,
Di,4,s4,CS1,9.00,,
Ed,5,s5,CS1,3.00,,
";

#[test]
fn canvas_gets_only_the_students_who_have_a_mark() {
    let paths = "a_1_11_a.py|b_2_12_a.py|c_3_13_a.py|d_4_14_a.py|z_9_19_a.py";
    let class = class(paths, &[Some(7), Some(0), Some(8), None, Some(8)]);
    let filled = Gradebook::read(CANVAS, Some("towers"), None).unwrap().fill(&class);
    assert_eq!(
        filled.csv,
        "Student,ID,Section,Towers (55)\r\n\"Lee, Ann\",1,CS1,8.75\r\n\"Ek, Bo\",2,CS1,0\r\n"
    );
    let expected = [
        (Remark::NotEnrolled, "z"),
        (Remark::Waiting, "Di"),
        (Remark::Excused, "=Cy"),
        (Remark::Absent, "Ed"),
        (Remark::Changed, "Ek, Bo (4.00, now 0)"),
    ];
    assert_eq!(filled.remarks, expected.map(|(remark, name)| (remark, vec![name.into()])));
    assert!(matches!(Gradebook::read(CANVAS, None, None), Err(GradebookError::WhichColumn(_))));

    let german = "\u{feff}LastName;FirstName;ID;Section;Türme (55)\n Points Possible;;;;1.000,00\nLee;Ann;1;A;\n";
    let filled = Gradebook::read(german, None, Score::new(5.0)).unwrap().fill(&class);
    assert_eq!(filled.csv, "\u{feff}Student;ID;Section;Türme (55)\r\nLee, Ann;1;A;4,38\r\n");
    assert_eq!(Gradebook::read(german, None, None).unwrap().points(), Score::whole(1000));
}

#[test]
fn work_with_no_id_of_that_service_is_matched_by_name() {
    let class = class("Ann Lee_2_assignsubmission_file/a.py", &[Some(8)]);
    let filled = Gradebook::read(CANVAS, Some("55"), None).unwrap().fill(&class);
    assert!(filled.csv.ends_with("(55)\r\n\"Lee, Ann\",1,CS1,10\r\n"), "{}", filled.csv);
}

#[test]
fn moodles_worksheet_keeps_every_other_cell() {
    let sheet = |ann: &str, bo: &str| {
        format!(
            "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\r\n\
            Participant 5,Ann,=x,{ann}\r\nParticipant 6,Bo,,{bo}\r\nParticipant 7,Cy,,2.00,20.00,Old\r\n"
        )
    };
    let paths =
        "Ann_5_assignsubmission_file/a|Bo_6_assignsubmission_file/a|Cy_7_assignsubmission_file/a";
    let mut class = class(paths, &[Some(8), Some(1), None]);
    let decision =
        Decision { score: Score::new(4.0), comment: Some("<3".into()), ..Decision::default() };
    class[1] = class[1].clone().decided(&decision);
    let fill = |text: &str| Gradebook::read(text, None, None).unwrap().fill(&class).csv;
    let filled = fill(&sheet(",20.00,", ",20.00,Mine"));
    let signed =
        |html: &str| format!("<p class=\"\"hanoi-{}\"\">{html}</p>", checksum(html.as_bytes()));
    let (ann, bo) = (
        format!("20,20.00,\"{}\"", signed("A-&gt;B")),
        format!("10,20.00,\"Mine{}\"", signed("&lt;3")),
    );
    assert_eq!(filled, sheet(&ann, &bo));
    assert_eq!(fill(&filled), filled);
    assert_eq!(fill(&filled.replace(&signed("A-&gt;B"), &signed("An earlier result"))), filled);
    let edited = filled.replace("A-&gt;B", "See me");
    assert_eq!(fill(&edited), edited);
    assert!(fill(&sheet(",20.00,", ",20.00,").replace("Ann", "Di")).contains("Di,=x,,20.00,\r"));
    let too_many = Gradebook::read(&filled, None, Score::new(21.0));
    assert_eq!(too_many.unwrap_err(), GradebookError::AboveMaximum(Score::whole(20)));

    let german = "ID,Name,Status,Bewertung,Bestwertung\r\nTeilnehmer/in6,Bo,,,\"5,00\"\r\n";
    assert!(matches!(Gradebook::read(german, None, None), Err(GradebookError::WhichColumn(_))));
    let filled = Gradebook::read(german, Some("Bewertung"), None).unwrap().fill(&class);
    assert_eq!(filled.csv, german.replace(",,,", ",,\"2,5\","));
}

#[test]
fn feedback_goes_back_under_names_that_the_service_takes() {
    let paths = "a_1_11_a.py|a_1_12_b.txt|b_2_13_hw.zip|c_3_text.html|d_4_14_a.pdf|e_5_15_a.py";
    let zip = Zip::of(&class(paths, &[Some(1), Some(1), Some(1), Some(1), None]));
    assert_eq!(
        (&zip.waiting[..], &zip.refused[..]),
        (&["e".into()][..], &["c".into(), "d".into()][..])
    );
    let mut archive = Archive::open(Cursor::new(&zip.bytes)).unwrap();
    assert_eq!(archive.paths, ["a_1_12_b.txt", "b_2_13_hw.zip"]);
    let inner = archive.read(1, 1000).unwrap().unwrap();
    assert_eq!(Archive::open(Cursor::new(inner)).unwrap().paths, ["feedback.txt"]);
    assert!(Zip::is_untouched(&zip.bytes));
    let mut changed = zip.bytes.clone();
    changed[50] ^= 1;
    assert!(!Zip::is_untouched(&changed) && !Zip::is_untouched(b""));

    let zip = Zip::of(&class(". Ra_vi_506_assignsubmission_file/a.py", &[Some(1)]));
    let paths = Archive::open(Cursor::new(zip.bytes)).unwrap().paths;
    assert_eq!(paths, ["Ra vi_506_assignsubmission_file/feedback.txt"]);
}

#[test]
fn a_name_keeps_its_combining_marks_and_is_found_however_it_is_typed() {
    let students = Roster::of("", &["प्रिया/", "Zoe\u{308}/", "a:b/", "a?b/", "ekbo/"]).students;
    assert_eq!(
        file_names(students.iter()),
        ["a_b.txt", "a_b 2.txt", "ekbo.txt", "Zoe\u{308}.txt", "प्रिया.txt"]
    );
    assert_eq!(find_student("zoë", &students), Ok(3));
    assert_eq!(find_student("Bo Ek", &students), Ok(2));
    assert!(matches!(find_student("ab", &students), Err(NoStudent::Several { .. })));
    let unknown = NoStudent::Unknown { key: "ekbp".into(), nearest: "ekbo".into() };
    assert_eq!(find_student("ekbp", &students), Err(unknown));
}
