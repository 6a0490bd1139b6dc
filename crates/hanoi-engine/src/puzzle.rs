//! A start, a goal and the rules between them.

use std::fmt;

use crate::text::plural;
use crate::{Layout, Peg, Position, Rules};

/// A start, a goal and rules, which agree on the disks and pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "{ disks: number, pegs: number, rules: string, start: string, goal: string }")
)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) start: Position,
    pub(crate) goal: Position,
}

impl Puzzle {
    /// Begins to describe a puzzle. Left as it is, that is three disks from A to C.
    pub fn setup() -> Setup {
        Setup::default()
    }

    /// A [`Setup`] in one call, for a frontend whose options may each be missing.
    pub fn from_parts(
        disks: Option<usize>,
        pegs: Option<usize>,
        rules: Rules,
        start: Option<Layout>,
        goal: Option<Layout>,
    ) -> Result<Self, SetupError> {
        Setup { disks, pegs, rules, start, goal }.build()
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the disks begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where they have to end.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The same rules and goal from another start, which must have the same disks and pegs.
    pub fn starting_at(&self, start: Position) -> Option<Self> {
        let size = |position: &Position| (position.disk_count(), position.peg_count());
        (size(&start) == size(&self.goal)).then_some(Self { start, ..*self })
    }

    /// A plain tower of `disks` on the same pegs and rules. It keeps the start and goal pegs
    /// if this puzzle is a plain tower too.
    pub fn resized(&self, disks: usize) -> Result<Self, SetupError> {
        let setup = Self::setup().disks(disks).pegs(self.start.peg_count()).rules(self.rules);
        match self.towers() {
            Some((from, to)) => setup.start(from.into()).goal(to.into()).build(),
            None => setup.build(),
        }
    }

    /// A tower with these settings. It keeps this puzzle's goal, and the peg of its starting
    /// tower, where the pegs stay the same and the disks allow.
    pub fn adapted(&self, disks: usize, pegs: usize, rules: Rules) -> Result<Self, SetupError> {
        let plain = Self::setup().disks(disks).pegs(pegs).rules(rules).build()?;
        let tower = |peg| Position::tower(disks, pegs, peg);
        if pegs != self.goal.peg_count() {
            return Ok(plain);
        }
        let goal = match self.goal.tower_peg() {
            Some(peg) => tower(peg),
            None if disks == self.goal.disk_count() => self.goal,
            None => plain.goal,
        };
        let starts = self.start.tower_peg().into_iter().chain(goal.pegs()).map(tower);
        let start = starts.into_iter().find(|&start| start != goal).expect("there are three pegs");
        Ok(Self { rules, start, goal })
    }

    /// The start and goal pegs, if this moves one whole tower to another peg.
    pub fn towers(&self) -> Option<(Peg, Peg)> {
        self.start.tower_peg().zip(self.goal.tower_peg()).filter(|(from, to)| from != to)
    }

    /// The disks in play, the pegs and the rules.
    pub(crate) fn size(&self) -> (usize, usize, Rules) {
        (self.disks_in_play(), self.start.peg_count(), self.rules)
    }

    /// How many disks, from the smallest, a shortest route may have to move.
    pub(crate) fn disks_in_play(&self) -> usize {
        self.start.largest_difference(&self.goal).map_or(0, |disk| disk.size())
    }
}

/// `5 disks, 4 pegs, cyclic, A to D`, leaving out three pegs and standard rules.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, ", plural(self.start.disk_count() as u128, "disk"))?;
        if self.start.peg_count() > 3 {
            write!(f, "{} pegs, ", self.start.peg_count())?;
        }
        if self.rules != Rules::Standard {
            write!(f, "{}, ", self.rules)?;
        }
        let name = |end: &Position| end.tower_peg().map_or(end.to_string(), |peg| peg.to_string());
        write!(f, "{} to {}", name(&self.start), name(&self.goal))
    }
}

/// A puzzle in the making. What is left out is implied by the rest, or takes its default.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    disks: Option<usize>,
    pegs: Option<usize>,
    rules: Rules,
    start: Option<Layout>,
    goal: Option<Layout>,
}

/// Why a [`Setup`] is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// Too few or too many disks for these rules.
    #[error("a puzzle under {1} rules has 1 to {most} disks, not {0}", most = .1.most_disks())]
    DiskCount(usize, Rules),
    /// Too few or too many pegs.
    #[error("a puzzle has 3 to 9 pegs, not {0}")]
    PegCount(usize),
    /// Two parts of the setup disagree, as the sentence says.
    #[error("{0}")]
    Contradiction(String),
}

impl Setup {
    /// The number of disks: by default what the positions imply, or 3.
    pub fn disks(self, disks: usize) -> Self {
        Self { disks: Some(disks), ..self }
    }

    /// The number of pegs: by default what the positions imply, or 3.
    pub fn pegs(self, pegs: usize) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// The rules: standard by default.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The start: by default a tower on A.
    pub fn start(self, start: Layout) -> Self {
        Self { start: Some(start), ..self }
    }

    /// The goal: by default a tower on the last peg.
    pub fn goal(self, goal: Layout) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Checks that the parts agree.
    pub fn build(&self) -> Result<Puzzle, SetupError> {
        let disks = self.agreed("disk", self.disks, Layout::disk_count)?.unwrap_or(3);
        if !(1..=self.rules.most_disks()).contains(&disks) {
            return Err(SetupError::DiskCount(disks, self.rules));
        }
        let needed = self.ends().map(|(_, end)| end.last_peg_used().index() + 1).fold(3, Ord::max);
        let pegs = self.agreed("peg", self.pegs, Layout::peg_count)?.unwrap_or(needed);
        if !(3..=Peg::MOST).contains(&pegs) {
            return Err(SetupError::PegCount(pegs));
        }
        let last = Peg(pegs as u8 - 1);
        if let Some((name, end)) = self.ends().find(|(_, end)| end.last_peg_used() > last) {
            let peg = end.last_peg_used();
            let why = format!("{name} uses peg {peg}, but there are {pegs} pegs, A to {last}");
            return Err(SetupError::Contradiction(why));
        }
        let position = |end: &Option<Layout>, default: Peg| {
            end.as_ref().unwrap_or(&default.into()).position(disks, pegs)
        };
        let (start, goal) = (position(&self.start, Peg::A), position(&self.goal, last));
        Ok(Puzzle { rules: self.rules, start, goal })
    }

    fn ends(&self) -> impl Iterator<Item = (&'static str, &Layout)> {
        let ends = [("the start", &self.start), ("the goal", &self.goal)];
        ends.into_iter().filter_map(|(name, end)| Some((name, end.as_ref()?)))
    }

    /// The one number of disks or pegs that everything given agrees on.
    fn agreed(
        &self,
        noun: &str,
        asked: Option<usize>,
        implied: fn(&Layout) -> Option<usize>,
    ) -> Result<Option<usize>, SetupError> {
        let implied = self.ends().filter_map(|(name, end)| Some((name, implied(end)?)));
        let mut claims = asked.map(|count| ("the puzzle", count)).into_iter().chain(implied);
        let Some((first, count)) = claims.next() else { return Ok(None) };
        match claims.find(|&(_, other)| other != count) {
            None => Ok(Some(count)),
            Some((second, other)) => Err(SetupError::Contradiction(format!(
                "{first} has {}, but {second} has {other}",
                plural(count as u128, noun)
            ))),
        }
    }
}
