//! Input that is not a move list at all.

use std::io::{self, Read};

use fastrand::Rng;
use hanoi_engine::Solver;
use hanoi_notation::{Verdict, Verifier};

use crate::{tower, verify};

/// The same bytes over and over, without end.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(byte, next)| *byte = next);
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_is_refused_with_its_limit() {
    for (pattern, cause) in [
        ("\0", "binary data"),
        ("x", "64 KiB"),
        ("7", "64 KiB"),
        ("[", "deeper than the limit, 16"),
        ("{\"a\": ", "deeper than the limit, 16"),
        (" ", "16 MiB"),
        (
            "<think> and on and on and on and on and on and on and on and on and on and on\n",
            "16 MiB",
        ),
        ("A C\n", "cannot go on"),
    ] {
        let endless = Endless(pattern.bytes().cycle());
        let report = Verifier::default().verify(&tower(3), endless, &mut Solver::new()).unwrap();
        assert!(report.error.as_ref().unwrap().reason.contains(cause), "{pattern}: {report}");
    }
}

#[test]
fn arbitrary_bytes_never_panic_and_never_print_control_characters() {
    let mut rng = Rng::with_seed(4);
    let cases = include_bytes!("../data/cases.txt");
    for round in 0..6000 {
        let start = rng.usize(..cases.len());
        let mut bytes = cases[start..cases.len().min(start + rng.usize(..200))].to_vec();
        for _ in 0..rng.usize(..if round % 10 == 0 { 300 } else { 6 }) {
            let byte = if rng.bool() { rng.u8(1..) } else { cases[rng.usize(..cases.len())] };
            bytes.insert(rng.usize(..=bytes.len()), byte);
        }
        let report = verify(&tower(2), &bytes);
        assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(report.error.is_some(), report.verdict > Verdict::Unfinished);
    }
}
