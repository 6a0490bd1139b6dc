//! How near the fewest a shortened route comes, and what that costs beside the plain one.

use std::fs;

use anyhow::Context;

use super::measure::race;
use super::{Bench, PAIRS};

const SMALL: &str = "--memory 48MiB";

impl Bench<'_> {
    pub(super) fn shortening(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "\ncount --shorten {SMALL}, against the fewest moves")?;
        let mut puzzles = Vec::new();
        for row in fs::read_to_string(crate::root().join(PAIRS))?.lines() {
            if let [start, goal, moves, _] = row.split('\t').collect::<Vec<_>>()[..]
                && start.len() >= 17
            {
                puzzles.push((format!("-p 4 --start {start} --goal {goal}"), moves.parse()?));
            }
        }
        self.near_the_fewest("four pegs, 17 to 20 disks", &puzzles, Some(1.1))?;
        for (disks, pegs) in [(14, 5), (13, 6), (12, 7), (12, 8), (11, 9)] {
            let mut puzzles = Vec::new();
            for puzzle in self.scrambles(disks, pegs, 6)? {
                let exact = self.count(&format!("{puzzle} --memory 4GiB"))?;
                if exact["proven"] == true {
                    puzzles.push((puzzle, exact["moves"].as_f64().context("no moves")?));
                }
            }
            self.near_the_fewest(&format!("{pegs} pegs, {disks} disks"), &puzzles, None)?;
        }
        writeln!(self.out, "\nThe same, in total over 6 puzzles, against the plain route")?;
        for (pegs, disks) in
            [4, 5, 9].into_iter().flat_map(|pegs| [25, 30, 40].map(|disks| (pegs, disks)))
        {
            let mut totals = [0.0; 2];
            for puzzle in self.scrambles(disks, pegs, 6)? {
                totals[0] += self.moves(&format!("{puzzle} {SMALL} --shorten"))?;
                totals[1] += self.moves(&format!("{puzzle} {SMALL}"))?;
            }
            let figures = format!("{} / {} = {:.3}", totals[0], totals[1], totals[0] / totals[1]);
            self.report(
                &format!("{pegs} pegs, {disks} disks"),
                &figures,
                Some((totals[0] / totals[1], 1.0)),
            )?;
        }
        Ok(())
    }

    fn near_the_fewest(
        &mut self,
        name: &str,
        puzzles: &[(String, f64)],
        worst: Option<f64>,
    ) -> anyhow::Result<()> {
        let mut ratios = Vec::new();
        let mut unproven = 0;
        let mut slowest = [0.0; 2];
        for (puzzle, fewest) in puzzles {
            let [short, plain] = [" --shorten", ""].map(|flag| format!("{puzzle} {SMALL}{flag}"));
            ratios.push(self.moves(&short)? / fewest);
            unproven += usize::from(self.count(&plain)?["proven"] == false);
            let times = race(
                [&self.hanoi(&format!("count {short}"))?, &self.hanoi(&format!("count {plain}"))?],
                3,
            )?;
            slowest = if times[0] > slowest[0] { times } else { slowest };
        }
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        let most = ratios.iter().copied().fold(1.0, f64::max);
        let figures = format!("{mean:.3}, {unproven} of {} unproven", ratios.len());
        self.report(&format!("{name}: mean"), &figures, Some((mean, 1.03)))?;
        self.report("  the worst", &format!("{most:.3}"), worst.map(|worst| (most, worst)))?;
        self.ratio("  the slowest, against the plain route", slowest, None)?;
        match worst {
            Some(_) => {
                self.report("  its seconds", &format!("{:.2}", slowest[0]), Some((slowest[0], 1.0)))
            }
            None => Ok(()),
        }
    }

    /// Options for puzzles from a random start, in turn to a tower and to a random goal.
    fn scrambles(&self, disks: usize, pegs: usize, count: usize) -> anyhow::Result<Vec<String>> {
        let drawn = self
            .hanoi(&format!("scramble {disks} -p {pegs} --seed 1 --count {}", count + 1))?
            .printed()?;
        let drawn: Vec<_> = drawn.lines().collect();
        let puzzle = |index: usize| match index % 2 {
            0 => format!("-p {pegs} --start {}", drawn[index]),
            _ => format!("-p {pegs} --start {} --goal {}", drawn[index], drawn[index + 1]),
        };
        Ok((0..count).map(puzzle).collect())
    }

    fn count(&self, options: &str) -> anyhow::Result<serde_json::Value> {
        Ok(self.hanoi(&format!("count --json {options}"))?.printed()?.parse()?)
    }

    fn moves(&self, options: &str) -> anyhow::Result<f64> {
        self.count(options)?["moves"].as_f64().context("no moves")
    }
}
