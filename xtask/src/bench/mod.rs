//! Times the release binary against yardsticks, as `docs/performance.md` describes.

mod grading;
mod measure;
mod shortening;
mod verifying;
mod yardsticks;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use measure::{Job, race};
pub(crate) use yardsticks::Yardstick;

use crate::cargo::{Profile, build, build_package};

const PAIRS: &str = "crates/hanoi-engine/tests/data/four-peg-pairs.tsv";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Group {
    Playing,
    Printing,
    Jumping,
    Searching,
    Shortening,
    Verifying,
    Grading,
}

/// Whether every target was met.
pub(crate) fn run(only: Option<Group>, out: &mut impl Write) -> anyhow::Result<bool> {
    let hanoi = build(Profile::Release)?;
    let xtask = build_package("xtask", Profile::Release)?;
    let scratch = tempfile::tempdir()?;
    let mut bench = Bench { hanoi, xtask, scratch: scratch.path(), out, all_met: true };
    for &group in <Group as clap::ValueEnum>::value_variants() {
        if only.is_some_and(|only| only != group) {
            continue;
        }
        match group {
            Group::Playing => bench.playing()?,
            Group::Printing => bench.printing()?,
            Group::Jumping => bench.jumping()?,
            Group::Searching => bench.searching()?,
            Group::Shortening => bench.shortening()?,
            Group::Verifying => bench.verifying()?,
            Group::Grading => bench.grading()?,
        }
    }
    Ok(bench.all_met)
}

struct Bench<'a> {
    hanoi: PathBuf,
    xtask: PathBuf,
    scratch: &'a Path,
    out: &'a mut dyn Write,
    all_met: bool,
}

impl Bench<'_> {
    fn playing(&mut self) -> anyhow::Result<()> {
        writeln!(
            self.out,
            "\nThe menu game, a move on each line: a long game against a short one"
        )?;
        let game = |disks| -> anyhow::Result<Job> {
            Ok(self.hanoi(&format!("{disks}"))?.fed_by(self.hanoi(&format!("solve {disks}"))?))
        };
        let [long, short] = race([&game(18)?, &game(14)?], 5)?;
        // It has 16 times as many lines.
        self.ratio("18 disks, against 16 games of 14", [long, 16.0 * short], Some(1.5))
    }

    fn printing(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\nPrinting into a pipe, against writing as many ready bytes")?;
        let formats = [
            ("", 1.25),
            ("--format pairs", 1.25),
            ("--format json", 2.0),
            ("--template '{disk}: {from} to {to}'", 2.0),
        ];
        for (format, most) in formats {
            let arguments = format!("solve 28 {format}");
            let solve = self.hanoi(&arguments)?;
            let limit = self.yardstick(&format!("write {}", solve.bytes_printed()?))?;
            self.ratio(&arguments, race([&solve.piped(), &limit.piped()], 5)?, Some(most))?;
        }
        self.memory("solve 28", &self.hanoi("solve 28")?.piped(), 16.0)?;
        let huge = "solve 100 --format json --limit 300000000";
        self.memory(huge, &self.hanoi(huge)?.piped(), 16.0)
    }

    fn jumping(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\n100 disks, with K = 2^99 + 12345, against hanoi --version")?;
        let version = self.hanoi("--version")?;
        let far = (1_u128 << 99) + 12345;
        for arguments in ["count 100", "show 100 --after K", "solve 100 --skip K --limit 1"] {
            let jump = self.hanoi(&arguments.replace('K', &far.to_string()))?;
            self.ratio(arguments, race([&jump, &version], 301)?, Some(2.0))?;
        }
        Ok(())
    }

    fn searching(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\nFour pegs, in total, against a plain two-ended search")?;
        let table = fs::read_to_string(crate::root().join(PAIRS))?;
        for disks in 14..=16 {
            let mut rows = 0;
            let mut ours = 0.0;
            let mut plain = 0.0;
            for row in table.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
                let [start, goal, moves, _] = row[..] else { continue };
                if start.len() != disks {
                    continue;
                }
                let solve = self.hanoi(&format!("solve -p 4 --start {start} --goal {goal}"))?;
                let found = solve.printed()?.lines().count();
                ensure!(found.to_string() == moves, "{start} took {found} moves, not {moves}");
                rows += 1;
                ours += race([&solve], 3)?[0];
                // Past this size the plain search takes minutes and gigabytes.
                if disks == 14 {
                    let search = self.yardstick(&format!("search {start} {goal} {moves}"))?;
                    plain += race([&search], 1)?[0];
                }
            }
            let work = format!("solve, {rows} puzzles of {disks} disks");
            match disks {
                14 => self.ratio(&work, [ours, plain], Some(1.0 / 20.0))?,
                _ => self.report(&work, &format!("{ours:.4} s"), None)?,
            }
        }
        Ok(())
    }

    fn hanoi(&self, arguments: &str) -> anyhow::Result<Job> {
        Job::new(&self.hanoi, arguments)
    }

    fn yardstick(&self, arguments: &str) -> anyhow::Result<Job> {
        Job::new(&self.xtask, &format!("yardstick {arguments}"))
    }

    fn ratio(&mut self, work: &str, times: [f64; 2], most: Option<f64>) -> anyhow::Result<()> {
        let ([ours, yardstick], ratio) = (times, times[0] / times[1]);
        let figures = format!("{ours:.4} s / {yardstick:.4} s = {ratio:.3}");
        self.report(work, &figures, most.map(|most| (ratio, most)))
    }

    fn memory(&mut self, work: &str, job: &Job, most: f64) -> anyhow::Result<()> {
        match job.peak_mebibytes()? {
            Some(peak) => self.report(work, &format!("{peak:.1} MiB"), Some((peak, most))),
            None => self.report(work, "memory is measured on Linux only", None),
        }
    }

    fn report(
        &mut self,
        work: &str,
        figures: &str,
        target: Option<(f64, f64)>,
    ) -> anyhow::Result<()> {
        let verdict = target.map_or(String::new(), |(value, most)| {
            self.all_met &= value <= most;
            format!("at most {most}: {}", if value <= most { "met" } else { "MISSED" })
        });
        Ok(writeln!(self.out, "{}", format!("  {work:46} {figures:30} {verdict}").trim_end())?)
    }
}
