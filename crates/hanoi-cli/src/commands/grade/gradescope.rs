//! Gradescope's `results.json`.

use hanoi_engine::text::{plural, sentence};
use serde::Serialize;

use super::feedback;
use super::marks::{Marks, Run};

#[derive(Serialize)]
pub(crate) struct Results {
    output: String,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: usize,
    max_score: usize,
    status: &'static str,
    output: String,
}

pub(super) fn results(marks: &Marks) -> Results {
    let test = |run: &Run| Test {
        name: plural(run.disks as u128, "disk"),
        score: if run.passed { 1 } else { 0 },
        max_score: 1,
        status: if run.passed { "passed" } else { "failed" },
        output: feedback::account(run, true),
    };
    match marks.build {
        Some(_) => failure("Building the program", feedback::text(marks), marks.sizes),
        None => Results {
            output: feedback::headline(marks),
            tests: marks.runs.iter().map(test).collect(),
        },
    }
}

/// Gradescope needs a results file on every way out.
pub(crate) fn not_marked(why: &str, sizes: usize) -> Results {
    failure("Starting the program", sentence(why), sizes)
}

fn failure(name: &str, output: String, max_score: usize) -> Results {
    let test =
        Test { name: name.into(), score: 0, max_score, status: "failed", output: output.clone() };
    Results { output, tests: vec![test] }
}
