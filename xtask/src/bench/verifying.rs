//! Times `hanoi verify` against counting the words of the same file.

use std::fs;
use std::path::Path;

use anyhow::Context;

use super::Bench;
use super::measure::{Job, race};

const MOST_MIB: f64 = 32.0;
const COMMENT: &str = "That frees the next disk, so we carry on as before.";
const OPENING: &str = "To solve this puzzle, we use the usual recursion, which has three parts:

- First, the three smaller disks go from Peg A to Peg B, with the help of Peg C.
- Second, the largest disk is free, and it can go straight to where it belongs.
- Third, the smaller disks follow it, with the help of the peg that is now empty.

### Step by step

";

impl Bench<'_> {
    pub(super) fn verifying(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\nVerifying, against LC_ALL=C wc -w on the same file")?;
        let list = self.scratch.join("list");
        let batch = self.scratch.join("batch");
        let words = |file: &Path| Job::new("wc", "-w").map(|job| job.with_file(file));
        for (name, disks, format, most) in [
            ("short lines", 25, "", 3.0),
            ("sentences", 23, "--template 'Move disk {disk} from {from} to {to}'", 3.0),
            (
                "numbered sentences",
                22,
                "--template '{step}. Move disk {disk} from {from} to {to}'",
                3.0,
            ),
            ("one JSON line", 24, "--format json", 3.0),
        ] {
            self.hanoi(&format!("solve {disks} {format}"))?.print_to(&list)?;
            let verify = self.hanoi(&format!("verify -n {disks}"))?.with_file(&list);
            let work = format!("verify -n {disks}, {name}");
            self.ratio(&work, race([&verify, &words(&list)?], 5)?, Some(most))?;
            self.memory(&work, &verify, MOST_MIB)?;
        }
        for (name, format) in [("lines", "arrows"), ("pairs", "pairs"), ("one JSON line", "json")] {
            // The first 335 million of 2^29 - 1 moves lead to this goal by the only shortest way.
            let slice = format!("29 --limit {}", 10 << 25);
            let goal = self.hanoi(&format!("show 29 --after {} --format letters", 10 << 25))?;
            let verify = self.hanoi(&format!("verify --goal {}", goal.printed()?))?;
            let fed = verify.fed_by(self.hanoi(&format!("solve {slice} --format {format}"))?);
            self.memory(&format!("verify, ten times as many, {name}"), &fed, MOST_MIB)?;
        }

        let moves = self.hanoi("solve 18 --template '{step}. {from}->{to}'")?.printed()?;
        fs::write(&list, moves.replace('\n', &format!("\n{COMMENT}\n")))?;
        let verify = self.hanoi("verify -n 18")?.with_file(&list);
        let times = race([&verify, &words(&list)?], 5)?;
        self.ratio("verify -n 18, prose after each move", times, Some(10.0))?;

        for (name, records) in
            [("records of 7 disks", self.records()?), ("wordy replies", self.replies()?)]
        {
            fs::write(&batch, records)?;
            let verify = self.hanoi("verify --batch")?.with_file(&batch);
            let times = race([&verify, &words(&batch)?], 5)?;
            self.ratio(&format!("verify --batch, 10,000 {name}"), times, None)?;
        }
        Ok(())
    }

    /// Replies as a model writes them: some prose, the working with remarks, and a marked answer.
    fn replies(&self) -> anyhow::Result<String> {
        let sentences = self
            .hanoi("solve 4 --template 'Move disk {disk} from Peg {from} to Peg {to}'")?
            .printed()?;
        let working = (1..)
            .zip(sentences.lines())
            .map(|(step, line)| format!("{step}. {line}.\n   {COMMENT}\n"));
        let answer = format!(
            "{OPENING}{}\nThat takes 2^4 - 1 = 15 moves.\n\n<answer>\n{sentences}</answer>",
            working.collect::<String>()
        );
        Ok(format!("{}\n", serde_json::json!({"disks": 4, "answer": answer})).repeat(10_000))
    }

    /// 200 different puzzles, each answered in four notations, over and over.
    fn records(&self) -> anyhow::Result<String> {
        let sentences = "--template '{step}. Move disk {disk} from peg {from} to peg {to}.'";
        let mut records = Vec::new();
        for line in self.hanoi("scramble 7 --count 200 --seed 1 --json")?.printed()?.lines() {
            let mut record: serde_json::Value = line.parse()?;
            let start = record["start"].as_str().context("no start")?.to_owned();
            for format in ["", "--format pairs", "--format json", sentences] {
                let answer = self.hanoi(&format!("solve --start {start} {format}"))?.printed()?;
                record["answer"] = answer.into();
                records.push(format!("{record}\n"));
            }
        }
        Ok(records.iter().cycle().take(10_000).map(String::as_str).collect())
    }
}
