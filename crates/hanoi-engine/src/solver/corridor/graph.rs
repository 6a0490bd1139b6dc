//! Some positions of the largest disks and the moves between them, with one more disk on top.

use crate::solver::set_bits;

/// A position of the graph, and the peg of the next smaller disk: `node * pegs + peg`.
pub(super) type Place = usize;

pub(super) const FAR: u32 = u32::MAX >> PEG_BITS;
const PEG_BITS: u32 = 9;

/// The moves out of each position. A move is its target, above a bit for each of its two pegs.
pub(super) struct Graph {
    pub(super) pegs: usize,
    starts: Vec<u32>,
    moves: Vec<u32>,
}

/// How far each place is from some sources. The small disk moves freely, so a node needs only
/// its least distance, above a bit for each peg that has it: the others are one further.
pub(super) struct Distances(Vec<u32>);

impl Distances {
    pub(super) fn get(&self, node: usize, peg: usize) -> u32 {
        let entry = self.0[node];
        FAR.min((entry >> PEG_BITS) + (!entry >> peg & 1))
    }
}

impl Graph {
    /// The one position of no disks.
    pub(super) fn new(pegs: usize) -> Self {
        Self { pegs, starts: vec![0, 0], moves: Vec::new() }
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn size(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn split(&self, place: Place) -> (usize, usize) {
        (place / self.pegs, place % self.pegs)
    }

    fn moves(&self, node: usize) -> &[u32] {
        &self.moves[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The places one move away, each with the pegs of that move.
    fn neighbours(&self, node: usize, peg: usize) -> impl Iterator<Item = (usize, usize, u32)> {
        let own = (0..self.pegs)
            .filter(move |&to| to != peg)
            .map(move |to| (node, to, 1 << peg | 1 << to));
        let unblocked = self.moves(node).iter().filter(move |&&next| next >> peg & 1 == 0);
        own.chain(
            unblocked.map(move |next| ((next >> PEG_BITS) as usize, peg, next % (1 << PEG_BITS))),
        )
    }

    /// A neighbour that is nearer to the sources, and the two pegs of the move to it.
    pub(super) fn nearer(
        &self,
        place: Place,
        distances: &Distances,
    ) -> Option<(Place, [usize; 2])> {
        let (node, peg) = self.split(place);
        let here = distances.get(node, peg);
        let (node, peg, pegs) =
            self.neighbours(node, peg).find(|&(node, peg, _)| distances.get(node, peg) < here)?;
        let mut pegs = set_bits(pegs.into());
        Some((node * self.pegs + peg, [pegs.next()?, pegs.next()?]))
    }

    /// Searches breadth first, for all the pegs of a node at once.
    pub(super) fn distances(&self, sources: impl IntoIterator<Item = Place>) -> Distances {
        let all = (1 << self.pegs) - 1;
        let mut entries = vec![FAR << PEG_BITS; self.nodes()];
        let mut previous = Vec::new();
        let mut current = Vec::new();
        let mut next = Vec::new();
        for (node, peg) in sources.into_iter().map(|place| self.split(place)) {
            if entries[node] >> PEG_BITS == FAR {
                current.push(node as u32);
            }
            entries[node] = entries[node] & all | 1 << peg;
        }
        for distance in 1.. {
            for (nodes, flip) in [(&current, 0), (&previous, all)] {
                for &node in nodes {
                    let pegs = (entries[node as usize] ^ flip) & all;
                    for &onward in self.moves(node as usize) {
                        let unblocked = pegs & !onward;
                        let target = onward >> PEG_BITS;
                        let entry = &mut entries[target as usize];
                        if unblocked != 0 && *entry >> PEG_BITS >= distance {
                            if *entry >> PEG_BITS > distance {
                                next.push(target);
                            }
                            *entry = distance << PEG_BITS | *entry & all | unblocked;
                        }
                    }
                }
            }
            if current.is_empty() && next.is_empty() {
                break;
            }
            std::mem::swap(&mut previous, &mut current);
            std::mem::swap(&mut current, &mut next);
            next.clear();
        }
        Distances(entries)
    }

    /// The graph whose nodes are the kept places, and the node that each place has become.
    pub(super) fn narrowed(&self, kept: &Kept) -> (Self, Numbering) {
        let mut count = 0;
        let firsts = kept.pegs.iter().map(|&pegs| {
            count += pegs.count_ones();
            (count - pegs.count_ones()) << PEG_BITS | u32::from(pegs)
        });
        let numbering = Numbering(firsts.collect());
        let mut next = Self {
            pegs: self.pegs,
            starts: Vec::with_capacity(kept.count + 1),
            moves: Vec::with_capacity(self.size() * 5 / 4),
        };
        next.starts.push(0);
        for (node, &pegs) in kept.pegs.iter().enumerate() {
            for peg in set_bits(pegs.into()) {
                for (node, peg, pegs) in self.neighbours(node, peg) {
                    next.moves.extend(
                        numbering.get(node, peg).map(|target| (target as u32) << PEG_BITS | pegs),
                    );
                }
                next.starts.push(next.moves.len() as u32);
            }
        }
        (next, numbering)
    }
}

/// A set of places.
pub(super) struct Kept {
    pegs: Vec<u16>,
    pub(super) count: usize,
}

impl Kept {
    pub(super) fn new(graph: &Graph) -> Self {
        Self { pegs: vec![0; graph.nodes()], count: 0 }
    }

    /// False if it was there already.
    pub(super) fn add(&mut self, (node, peg): (usize, usize)) -> bool {
        let is_new = self.pegs[node] >> peg & 1 == 0;
        self.pegs[node] |= 1 << peg;
        if is_new {
            self.count += 1;
        }
        is_new
    }
}

/// For each node, the number of its first kept place, above a bit for each kept peg.
pub(super) struct Numbering(Vec<u32>);

impl Numbering {
    pub(super) fn get(&self, node: usize, peg: usize) -> Option<usize> {
        let entry = self.0[node];
        (entry >> peg & 1 == 1)
            .then(|| ((entry >> PEG_BITS) + (entry & ((1 << peg) - 1)).count_ones()) as usize)
    }
}
