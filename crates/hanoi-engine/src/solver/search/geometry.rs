//! How positions are packed, and what moves do to the packing.
//!
//! A position is a number with a digit per disk. The digits of the smallest disks pick a
//! bit of a word, those of the next few pick a word of a page, and the rest are the page's
//! key. One operation on a word then moves a disk in up to 64 positions at once.

use crate::position::only;
use crate::solver::set_bits;
use crate::{Disk, Move, Peg, Position, Rules};

/// The positions of a page in which no disk of the page lies on either of two pegs, so
/// that a larger disk can pass between them.
pub(super) struct Gate {
    pub(super) pegs: [Peg; 2],
    /// Whether a disk may leave the first peg for the second, and the second for the first.
    pub(super) open: [bool; 2],
    pub(super) words: u64,
    pub(super) bits: u64,
}

/// The moves of the middle disks out of one word.
#[derive(Default)]
struct WordMoves {
    /// The word that each leads to, and the bits in which no small disk is in its way.
    hops: Vec<(usize, u64)>,
    /// The word itself and all that it leads to.
    reach: u64,
}

pub(super) struct Geometry {
    pegs: usize,
    bit_disks: usize,
    word_disks: usize,
    pub(super) key_disks: usize,
    pub(super) page_words: usize,
    pub(super) gates: Vec<Gate>,
    /// The moves of the small disks: these bits rotate left by so much.
    rotations: Vec<(u64, u32)>,
    word_moves: Vec<WordMoves>,
}

/// Where a position is stored.
pub(super) struct Address {
    /// The peg of each large disk, smallest first.
    pub(super) key: Vec<Peg>,
    pub(super) word: usize,
    pub(super) bit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    FromStart,
    FromGoal,
}

impl Geometry {
    /// For the `disks` smallest disks.
    pub(super) fn new(disks: usize, pegs: usize, rules: Rules, direction: Direction) -> Self {
        let digits_in_64 = 64_usize.ilog(pegs) as usize;
        let bit_disks = digits_in_64.min(disks);
        let word_disks = digits_in_64.min(disks - bit_disks);
        let mut geometry = Self {
            pegs,
            bit_disks,
            word_disks,
            key_disks: disks - bit_disks - word_disks,
            page_words: pegs.pow(word_disks as u32),
            gates: Vec::new(),
            rotations: Vec::new(),
            word_moves: Vec::new(),
        };
        geometry.gates = geometry.gates(rules, direction);
        geometry.rotations = geometry.rotations();
        geometry.word_moves = (0..geometry.page_words).map(|w| geometry.word_moves(w)).collect();
        geometry
    }

    pub(super) fn page_positions(&self) -> usize {
        self.pegs.pow((self.bit_disks + self.word_disks) as u32)
    }

    /// Adds to a page all that is one move from its `changed` words, and returns the words
    /// that this changes in turn.
    pub(super) fn spread(&self, page: &mut [u64], changed: u64, scratch: &mut [u64; 64]) -> u64 {
        let mut touched = 0;
        for word in set_bits(changed) {
            let bits = page[word];
            let moves = &self.word_moves[word];
            let rotate = |all, &(mask, by): &(u64, u32)| all | (bits & mask).rotate_left(by);
            scratch[word % 64] |= self.rotations.iter().fold(0, rotate);
            for &(to, unblocked) in &moves.hops {
                scratch[to % 64] |= bits & unblocked;
            }
            touched |= moves.reach;
        }
        set_bits(touched).fold(0, |changed, word| {
            let fresh = std::mem::take(&mut scratch[word % 64]) & !page[word];
            page[word] |= fresh;
            changed | u64::from(fresh != 0) << word
        })
    }

    pub(super) fn address(&self, position: &Position) -> Address {
        let mut homes = position.disks().map(|disk| position.peg_of(disk));
        let mut number = |digits: usize| -> usize {
            let places = (0..digits as u32).map(|place| self.pegs.pow(place));
            places.zip(&mut homes).map(|(place, peg)| place * peg.index()).sum()
        };
        let bit = number(self.bit_disks);
        let word = number(self.word_disks);
        Address { key: homes.take(self.key_disks).collect(), word, bit }
    }

    /// The position at an address. Disks too large for this geometry lie as in `rest`.
    pub(super) fn position(&self, address: &Address, mut rest: Position) -> Position {
        let homes = self.digits(address.bit, self.bit_disks);
        let homes = homes.chain(self.digits(address.word, self.word_disks));
        for (size, peg) in (1..).zip(homes.chain(address.key.iter().copied())) {
            rest.put(only(Disk(size)), peg);
        }
        rest
    }

    fn digits(&self, number: usize, count: usize) -> impl Iterator<Item = Peg> {
        (0..count as u32).map(move |place| Peg((number / self.pegs.pow(place) % self.pegs) as u8))
    }

    fn gates(&self, rules: Rules, direction: Direction) -> Vec<Gate> {
        let open = |from, to| match direction {
            Direction::FromStart => rules.allow(Move { from, to }, self.pegs),
            Direction::FromGoal => rules.allow(Move { from: to, to: from }, self.pegs),
        };
        let pairs = (0..self.pegs as u8).flat_map(|b| (0..b).map(move |a| [Peg(a), Peg(b)]));
        let gates = pairs.map(|pegs @ [a, b]| {
            let avoiding = |disks: usize| {
                (0..self.pegs.pow(disks as u32))
                    .filter(|&number| self.digits(number, disks).all(|peg| !pegs.contains(&peg)))
                    .fold(0, |all, number| all | 1 << number)
            };
            let words = avoiding(self.word_disks);
            let bits = avoiding(self.bit_disks);
            Gate { pegs, open: [open(a, b), open(b, a)], words, bits }
        });
        gates.filter(|gate| gate.open != [false; 2]).collect()
    }

    /// What `number` becomes when the smallest of its disks at a gate goes through.
    fn through(&self, gate: &Gate, number: usize, disks: usize) -> Option<usize> {
        let side_of = |peg| gate.pegs.iter().position(|&side| side == peg);
        let mut digits = self.digits(number, disks).zip(0..);
        let (side, place) = digits.find_map(|(peg, place)| Some((side_of(peg)?, place)))?;
        let value = |side: usize| gate.pegs[side].index() * self.pegs.pow(place);
        gate.open[side].then(|| number - value(side) + value(1 - side))
    }

    fn rotations(&self) -> Vec<(u64, u32)> {
        let mut masks = [0; 64];
        for bit in 0..self.pegs.pow(self.bit_disks as u32) {
            for to in self.gates.iter().filter_map(|gate| self.through(gate, bit, self.bit_disks)) {
                masks[to.wrapping_sub(bit) % 64] |= 1 << bit;
            }
        }
        masks.into_iter().zip(0..).filter(|&(mask, _)| mask != 0).collect()
    }

    fn word_moves(&self, word: usize) -> WordMoves {
        let hop = |gate: &Gate| Some((self.through(gate, word, self.word_disks)?, gate.bits));
        let hops: Vec<_> = self.gates.iter().filter_map(hop).collect();
        WordMoves { reach: hops.iter().fold(1 << word, |all, (to, _)| all | 1 << to), hops }
    }
}
