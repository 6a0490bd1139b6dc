//! All the positions at one exact distance from a goal.

use super::Watch;
use super::ball::{Ball, Crossings};
use super::geometry::{Address, Direction, Geometry};
use crate::solver::{Progress, set_bits};
use crate::{Peg, Position, Puzzle};

pub(crate) enum NoLayer {
    /// No position is further from the goal than this.
    Farthest(u32),
    TooLarge,
    Stopped,
}

/// The positions in alphabetical order, which does not depend on how they are packed.
pub(crate) struct Layer {
    geometry: Geometry,
    goal: Position,
    pages: Vec<Page>,
    len: u128,
}

struct Page {
    key: Vec<Peg>,
    words: Vec<u64>,
    /// How many positions come before this page.
    rank: u128,
}

impl Layer {
    /// The positions exactly `distance` moves, at least one, from the puzzle's goal.
    pub(crate) fn new(
        puzzle: &Puzzle,
        distance: u128,
        memory: usize,
        watch: Watch<'_>,
    ) -> Result<Self, NoLayer> {
        let Puzzle { rules, goal, .. } = *puzzle;
        let geometry =
            Geometry::new(goal.disk_count(), goal.peg_count(), rules, Direction::FromGoal);
        // The ball, its copy from one round earlier, and the layer itself.
        let page_bytes = 3 * Ball::bytes_per_page(&geometry) + Crossings::bytes_per_page(&geometry);
        let mut ball = Ball::new(&geometry, &goal, memory / page_bytes);
        let mut crossings = Crossings::default();
        let mut nearer = Vec::new();
        while u128::from(ball.radius) < distance {
            if (watch.is_stopped)() {
                return Err(NoLayer::Stopped);
            }
            (watch.report)(Progress {
                at_least: ball.radius.into(),
                memory: ball.pages() * page_bytes,
            });
            if u128::from(ball.radius) + 1 == distance {
                nearer = ball.all_words().to_vec();
            }
            ball.grow(&mut crossings).map_err(|_| NoLayer::TooLarge)?;
            if ball.rim == 0 {
                return Err(NoLayer::Farthest(ball.radius - 1));
            }
        }
        nearer.resize(ball.all_words().len(), 0);

        let on_rim = nearer.chunks(geometry.page_words).enumerate();
        let on_rim = on_rim.filter(|&(page, _)| ball.changed_words(page) != 0);
        let mut pages: Vec<_> = on_rim
            .map(|(page, nearer)| {
                let words =
                    ball.page(page).iter().zip(nearer).map(|(all, old)| all & !old).collect();
                Page { key: ball.key(page).to_vec(), words, rank: 0 }
            })
            .collect();
        pages.sort_unstable_by(|a, b| a.key.iter().rev().cmp(b.key.iter().rev()));
        let mut len = 0;
        for page in &mut pages {
            page.rank = len;
            len += page.words.iter().map(|word| u128::from(word.count_ones())).sum::<u128>();
        }
        Ok(Self { geometry, goal, pages, len })
    }

    pub(crate) fn len(&self) -> u128 {
        self.len
    }

    pub(crate) fn get(&self, rank: u128) -> Option<Position> {
        let page = self.pages[..self.pages.partition_point(|page| page.rank <= rank)].last()?;
        let words = page.words.iter().enumerate();
        let mut places = words.flat_map(|(word, &bits)| set_bits(bits).map(move |bit| (word, bit)));
        let (word, bit) = places.nth((rank - page.rank) as usize)?;
        Some(self.geometry.position(&Address { key: page.key.clone(), word, bit }, self.goal))
    }
}
