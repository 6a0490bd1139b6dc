//! The harness passes the real transcripts, and fails on each kind of fault.

use super::*;
use crate::cargo::HANOI;

fn spec() -> Vec<u8> {
    fs::read(crate::root().join("transcripts/spec/mistakes-and-one-disk.txt")).unwrap()
}

fn folder_with(name: &str, transcript: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
    fs::write(folder.path().join(name), transcript).unwrap();
    folder
}

/// The report on a transcript that has to fail.
fn failure(binary: &Path, transcript: &[u8]) -> String {
    let folder = folder_with("deep/down/case.txt", transcript);
    let mut harness = Harness::new(binary.into(), folder.path().into());
    if binary != *HANOI {
        harness.patience = Duration::from_secs(2);
    }
    let mut report = Vec::new();
    assert!(!harness.check("", &mut report).unwrap());
    String::from_utf8(report).unwrap()
}

#[test]
fn every_transcript_matches() {
    let mut report = Vec::new();
    let passed =
        Harness::new(HANOI.clone(), crate::root().join("transcripts")).check("", &mut report);
    assert!(passed.unwrap(), "{}", String::from_utf8_lossy(&report));
}

#[test]
fn one_changed_byte_fails_and_is_located() {
    let spec = spec();
    for at in (0..spec.len()).step_by(97).chain([spec.len() - 1]) {
        let mut changed = spec.clone();
        changed[at] ^= 1;
        assert!(failure(&HANOI, &changed).contains("deep/down/case.txt: line "), "byte {at}");
    }
    let changed = String::from_utf8(spec).unwrap().replacen("0 moves", "9 moves", 1);
    assert!(failure(&HANOI, changed.as_bytes()).contains("line 8 differs"));
}

#[test]
fn invisible_differences_are_shown() {
    assert!(failure(&HANOI, b"$ hanoi count\n7 \n").contains("\n-7·\n+7\n"));
    assert!(failure(&HANOI, b"$ hanoi count\n7\r\n").contains("\n-7\\r\n+7\n"));
    assert!(failure(&HANOI, b"$ hanoi count\n7").contains("No newline at end of file"));
}

#[cfg(unix)]
#[test]
fn an_exit_status_a_message_or_a_hang_fails() {
    let shell = |script| failure("/bin/sh".as_ref(), format!("$ hanoi -c '{script}'\n").as_bytes());
    assert!(shell("exit 3").contains("exit status: 3"));
    assert!(shell("echo oops >&2").contains("standard error \"oops\\n\""));
    assert!(shell("while :; do :; done").contains("it hung"));
}

#[test]
fn finding_no_transcript_is_an_error() {
    let folder = folder_with("case.txt", &spec());
    let harness = Harness::new(HANOI.clone(), folder.path().into());
    assert!(harness.check("case", &mut Vec::new()).unwrap());
    assert!(harness.check("other", &mut Vec::new()).is_err());
}

#[test]
fn refreshing_never_touches_the_specification() {
    let stale = b"$ hanoi count\n8\n";
    let folder = folder_with("spec/case.txt", stale);
    let path = |name| folder.path().join(name);
    fs::write(path("case.txt"), stale).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(path("spec/case.txt"), path("link-case.txt")).unwrap();
    Harness::new(HANOI.clone(), folder.path().into()).refresh("case", &mut Vec::new()).unwrap();
    assert_eq!(fs::read(path("case.txt")).unwrap(), b"$ hanoi count\n7\n");
    assert_eq!(fs::read(path("spec/case.txt")).unwrap(), stale);
}
