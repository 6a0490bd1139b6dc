//! Every position within some number of moves of one position, at a bit each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::cores;
use super::geometry::{Address, Geometry};
use crate::solver::set_bits;
use crate::{Peg, Position};

/// Growing once more would take more pages than allowed. The ball is as it was.
pub(super) struct Full;

/// Moves of large disks, which lead from one page to another, held back until the pages
/// have spread so that nothing travels two moves in one round.
#[derive(Default)]
pub(super) struct Crossings {
    /// A page, and the words of it that receive the next entries of `bits`.
    targets: Vec<(u32, u64)>,
    bits: Vec<u64>,
}

impl Crossings {
    /// The most that one page can add.
    pub(super) fn bytes_per_page(geometry: &Geometry) -> usize {
        let words = geometry.gates.iter().map(|gate| gate.words.count_ones() as usize);
        words.map(|words| size_of::<(u32, u64)>() + words * size_of::<u64>()).sum()
    }
}

/// What becomes of a move that leads to a page which the ball does not have.
#[derive(Clone, Copy)]
enum Room {
    /// The page is added, up to this many in all.
    Pages(usize),
    /// The move is left out.
    Closed,
}

pub(super) struct Ball<'a> {
    geometry: &'a Geometry,
    room: Room,
    pub(super) radius: u32,
    /// How many words the last round changed, as a guess at the cost of the next.
    pub(super) rim: usize,
    keys: Vec<Peg>,
    words: Vec<u64>,
    /// For each page, the words that the last round changed.
    changed: Vec<u64>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<'a> Ball<'a> {
    pub(super) fn bytes_per_page(geometry: &Geometry) -> usize {
        // The index at its fullest: while it doubles, it holds three slots for each page.
        const INDEX: usize = 18;
        (geometry.page_words + 1) * size_of::<u64>() + geometry.key_disks + INDEX
    }

    pub(super) fn new(geometry: &'a Geometry, centre: &Position, most_pages: usize) -> Self {
        Self::around(geometry, [&geometry.address(centre)], most_pages)
    }

    /// A ball around several positions at once.
    pub(super) fn around<'c>(
        geometry: &'a Geometry,
        centres: impl IntoIterator<Item = &'c Address>,
        most_pages: usize,
    ) -> Self {
        let mut ball = Self {
            geometry,
            room: Room::Pages(most_pages),
            radius: 0,
            rim: 1,
            keys: Vec::new(),
            words: Vec::new(),
            changed: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        for Address { key, word, bit } in centres {
            let page = ball.find(key).unwrap_or_else(|| ball.add_page(key));
            ball.words[page * geometry.page_words + word] |= 1 << bit;
            ball.changed[page] |= 1 << word;
        }
        ball
    }

    /// The part of `other` that lies in this ball's pages, ready to grow on in those alone.
    pub(super) fn continuing(mut self, other: &Self) -> Self {
        let page_words = self.geometry.page_words;
        for page in 0..self.pages() {
            let twin = other.find(self.key(page));
            let words = &mut self.words[page * page_words..][..page_words];
            match twin {
                Some(twin) => words.copy_from_slice(other.page(twin)),
                None => words.fill(0),
            }
            self.changed[page] = twin.map_or(0, |twin| other.changed[twin]);
        }
        Self { geometry: other.geometry, room: Room::Closed, radius: other.radius, rim: 1, ..self }
    }

    pub(super) fn contains(&self, Address { key, word, bit }: &Address) -> bool {
        self.find(key).is_some_and(|page| self.page(page)[*word] >> bit & 1 == 1)
    }

    pub(super) fn pages(&self) -> usize {
        self.changed.len()
    }

    pub(super) fn key(&self, page: usize) -> &[Peg] {
        &self.keys[page * self.geometry.key_disks..][..self.geometry.key_disks]
    }

    pub(super) fn page(&self, page: usize) -> &[u64] {
        &self.words[page * self.geometry.page_words..][..self.geometry.page_words]
    }

    pub(super) fn all_words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn changed_words(&self, page: usize) -> u64 {
        self.changed[page]
    }

    pub(super) fn find(&self, key: &[Peg]) -> Option<usize> {
        let is_it = |&page: &u32| self.key(page as usize) == key;
        self.index.find(hash(&self.hasher, key), is_it).map(|&page| page as usize)
    }

    /// Takes in all that is one move further.
    pub(super) fn grow(&mut self, crossings: &mut Crossings) -> Result<(), Full> {
        self.collect(crossings)?;
        self.spread();
        self.deliver(crossings);
        self.radius += 1;
        self.rim = self.changed.iter().map(|words| words.count_ones() as usize).sum();
        Ok(())
    }

    fn collect(&mut self, crossings: &mut Crossings) -> Result<(), Full> {
        crossings.targets.clear();
        crossings.bits.clear();
        let mut key = Vec::new();
        for page in 0..self.pages() {
            let changed = self.changed[page];
            if changed == 0 {
                continue;
            }
            key.clear();
            key.extend_from_slice(self.key(page));
            let mut tops = [usize::MAX; Peg::MOST];
            key.iter().enumerate().rev().for_each(|(disk, peg)| tops[peg.index()] = disk);

            for gate in &self.geometry.gates {
                let tops = gate.pegs.map(|peg| tops[peg.index()]);
                let side = usize::from(tops[1] < tops[0]);
                let disk = tops[side];
                let words = changed & gate.words;
                if disk == usize::MAX || !gate.open[side] {
                    continue;
                }
                let first = crossings.bits.len();
                let source = self.page(page);
                let mut any = 0;
                for word in set_bits(words) {
                    any |= source[word] & gate.bits;
                    crossings.bits.push(source[word] & gate.bits);
                }
                if any == 0 {
                    crossings.bits.truncate(first);
                    continue;
                }
                key[disk] = gate.pegs[1 - side];
                let target = match (self.find(&key), self.room) {
                    (Some(target), _) => Some(target),
                    (None, Room::Closed) => None,
                    (None, Room::Pages(most)) if self.pages() >= most => return Err(Full),
                    (None, _) => Some(self.add_page(&key)),
                };
                key[disk] = gate.pegs[side];
                match target {
                    Some(target) => crossings.targets.push((target as u32, words)),
                    None => crossings.bits.truncate(first),
                }
            }
        }
        Ok(())
    }

    fn spread(&mut self) {
        const BATCH: usize = 256;
        let geometry = self.geometry;
        let page_words = self.geometry.page_words;
        let batches = self.words.chunks_mut(BATCH * page_words).zip(self.changed.chunks_mut(BATCH));
        cores::for_each(batches, self.rim, |(words, changed)| {
            let mut scratch = [0; 64];
            for (page, changed) in words.chunks_exact_mut(page_words).zip(changed) {
                if *changed != 0 {
                    *changed = geometry.spread(page, *changed, &mut scratch);
                }
            }
        });
    }

    fn deliver(&mut self, crossings: &Crossings) {
        let mut bits = crossings.bits.iter();
        for &(page, words) in &crossings.targets {
            let target = &mut self.words[page as usize * self.geometry.page_words..];
            for (word, bits) in set_bits(words).zip(&mut bits) {
                self.changed[page as usize] |= u64::from(bits & !target[word] != 0) << word;
                target[word] |= bits;
            }
        }
    }

    fn add_page(&mut self, key: &[Peg]) -> usize {
        let page = self.pages();
        self.keys.extend_from_slice(key);
        self.words.resize(self.words.len() + self.geometry.page_words, 0);
        self.changed.push(0);
        let keys = &self.keys;
        let hasher = &self.hasher;
        let rehash = |&page: &u32| hash(hasher, &keys[page as usize * key.len()..][..key.len()]);
        self.index.insert_unique(hash(hasher, key), page as u32, rehash);
        page
    }
}

fn hash(hasher: &DefaultHashBuilder, key: &[Peg]) -> u64 {
    // Hashing a slice of pegs would feed them in one by one.
    let mix = |all: u64, peg: &Peg| all.wrapping_mul(11).wrapping_add(peg.0.into());
    hasher.hash_one(key.iter().fold(0, mix))
}
