//! The saved form of a game, as `docs/saved-games.md` describes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::recognise::{Claim, FORMAT, claim};
use super::round::{Action, Help, Round};
use super::{Game, GameId, Random, Score, any_seed, playable};
use crate::solver::three_pegs;
use crate::text::quoted;
use crate::{Move, Puzzle, Route, Step};

const VERSION: u64 = 1;
const MOVES_PER_LINE: usize = 25;
/// Each takes far more time and memory to load than it takes bytes.
const MOST_SOLVER_RUNS: usize = 10_000;

/// Why a text did not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// It is something else.
    #[error("it is not a saved game")]
    NotASavedGame,
    /// It ends too early.
    #[error("it is cut off")]
    CutOff,
    /// A later release wrote it, in this version of the format.
    #[error("it has format version {0}, and this release reads up to {VERSION}; upgrade hanoi")]
    Newer(u64),
    /// It would cost too much to load.
    #[error("it has more runs of the solver than the limit, {MOST_SOLVER_RUNS}")]
    TooLarge,
    /// Something in it is wrong, as the text says.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedFile {
    format: String,
    version: u64,
    current: usize,
    games: Vec<SavedRound>,
}

#[derive(Serialize, Deserialize)]
struct SavedRound {
    id: String,
    #[serde(flatten, deserialize_with = "crate::fields::whole_puzzle")]
    puzzle: Puzzle,
    helped: bool,
    reviewed: bool,
    milliseconds: u64,
    best: Option<SavedScore>,
    actions: Vec<SavedAction>,
    undone: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedScore {
    moves: u64,
    milliseconds: u64,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "moves, a restart or the solver's moves")]
enum SavedAction {
    Moves(String),
    Restart { restart: u64 },
    Listed { solver: Vec<String> },
    // In a string, since many readers of JSON round large numbers.
    Shortest { shortest: String },
}

impl Game {
    /// The game as text, with all its history.
    pub fn save(&self) -> String {
        serde_json::to_string_pretty(&self.file()).expect("a game is plain data") + "\n"
    }

    /// The saved game on one line, which takes less room.
    pub fn save_compactly(&self) -> String {
        serde_json::to_string(&self.file()).expect("a game is plain data")
    }

    fn file(&self) -> SavedFile {
        let games = self.rounds.iter().map(save_round).collect();
        SavedFile { format: FORMAT.into(), version: VERSION, current: self.current, games }
    }

    /// Whether a text, or its first few kilobytes, claims to be a saved game.
    pub fn looks_saved(text: &str) -> bool {
        claim(text) == Claim::SavedGame
    }

    /// Reads what [`save`](Self::save) wrote, in this release or an earlier one, replaying
    /// and checking every move.
    pub fn load(text: &str) -> Result<Self, LoadError> {
        let unreadable = |error: serde_json::Error| {
            if error.is_eof() {
                LoadError::CutOff
            } else {
                LoadError::Damaged(quoted(&error.to_string()))
            }
        };
        match claim(text) {
            Claim::SavedGame => {}
            Claim::Undecided => return Err(LoadError::CutOff),
            Claim::SomethingElse => return Err(LoadError::NotASavedGame),
        }
        match serde_json::from_str::<Header>(text).map_err(unreadable)?.version {
            VERSION => {}
            0 => return Err(LoadError::Damaged("there is no format version 0".into())),
            newer => return Err(LoadError::Newer(newer)),
        }
        let SavedFile { current, games, .. } = serde_json::from_str(text).map_err(unreadable)?;
        let is_run = |action: &&SavedAction| {
            matches!(action, SavedAction::Listed { .. } | SavedAction::Shortest { .. })
        };
        if games.iter().flat_map(|round| round.actions.iter()).filter(is_run).count()
            > MOST_SOLVER_RUNS
        {
            return Err(LoadError::TooLarge);
        }
        let rounds = games.iter().map(load_round).collect::<Result<Vec<_>, _>>();
        let rounds = rounds.map_err(|cause| LoadError::Damaged(cause.to_string()))?;
        if current >= rounds.len() {
            return Err(LoadError::Damaged(format!("it has no game number {current}")));
        }
        Ok(Self { rounds, current, known: Default::default(), ids: Random(any_seed()) })
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

fn lines(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.chunks(MOVES_PER_LINE).map(|steps| {
        let letters = steps.iter().flat_map(|step| [b' ', b'A' + step.from.0, b'A' + step.to.0]);
        letters.skip(1).map(char::from).collect()
    })
}

fn actions(round: &Round) -> Vec<SavedAction> {
    let mut actions = Vec::new();
    let mut steps = Vec::new();
    for action in round.actions.iter() {
        let saved = match action {
            Action::Move(step) => {
                steps.push(*step);
                continue;
            }
            Action::Restart(clock, _) => SavedAction::Restart { restart: milliseconds(*clock) },
            Action::Shortest(stretch) => {
                SavedAction::Shortest { shortest: stretch.moves.to_string() }
            }
            Action::Listed(route) => {
                SavedAction::Listed { solver: lines(&route.steps().collect::<Vec<_>>()).collect() }
            }
        };
        actions.extend(lines(&std::mem::take(&mut steps)).map(SavedAction::Moves));
        actions.push(saved);
    }
    actions.extend(lines(&steps).map(SavedAction::Moves));
    actions
}

fn save_round(round: &Round) -> SavedRound {
    SavedRound {
        id: round.id.to_string(),
        puzzle: round.puzzle,
        helped: round.help == Help::BeforeWin,
        reviewed: round.help == Help::AfterWin,
        milliseconds: milliseconds(round.clock),
        best: round.best.map(|best| SavedScore {
            moves: best.moves as u64,
            milliseconds: milliseconds(best.time),
        }),
        actions: actions(round),
        undone: round.actions.len() - round.done,
    }
}

impl Serialize for Round {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save_round(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Round {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_round(&SavedRound::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

type Cause = Box<dyn std::error::Error>;

fn load_round(saved: &SavedRound) -> Result<Round, Cause> {
    let id = u64::from_str_radix(&saved.id, 16).map_err(|_| "its id is not hexadecimal")?;
    let mut round = Round::new(playable(saved.puzzle)?, GameId(id));
    for action in &saved.actions {
        replay(action, &mut round)?;
    }
    if !(0..saved.undone).all(|_| round.undo()) {
        return Err("it undoes more actions than it has".into());
    }
    let solver_moved = round
        .actions
        .iter()
        .any(|action| matches!(action, Action::Listed(_) | Action::Shortest(_)));
    Ok(Round {
        clock: Duration::from_millis(saved.milliseconds),
        help: match (saved.helped || solver_moved, saved.reviewed) {
            (true, _) => Help::BeforeWin,
            (_, true) => Help::AfterWin,
            _ => Help::None,
        },
        best: saved.best.as_ref().map(|best| Score {
            moves: best.moves.into(),
            time: Duration::from_millis(best.milliseconds),
        }),
        ..round
    })
}

fn replay(action: &SavedAction, round: &mut Round) -> Result<(), Cause> {
    let parse =
        |word| Move::parse(word).ok_or_else(|| format!("\"{}\" is not a move", quoted(word)));
    match action {
        SavedAction::Moves(line) => {
            for word in line.split_whitespace() {
                let attempt = parse(word)?;
                let number = round.done + 1;
                let illegal = |why| format!("action {number}, {attempt}, is illegal. {why}");
                round.push(Action::Move(round.check(attempt).map_err(illegal)?));
            }
        }
        SavedAction::Restart { restart } => {
            round.push(Action::Restart(Duration::from_millis(*restart), Box::new(round.position)));
        }
        SavedAction::Listed { solver } if round.position.peg_count() > 3 => {
            let words = solver.iter().flat_map(|line| line.split_whitespace());
            let moves = words.map(parse).collect::<Result<Vec<_>, _>>()?;
            let route = Route::from_moves(&round.remaining(), moves)
                .map_err(|why| format!("one of the solver's moves is illegal. {why}"))?;
            round.push(Action::solver(route));
        }
        SavedAction::Shortest { shortest } if round.position.peg_count() == 3 => {
            let route = three_pegs::solve(&round.remaining());
            let moves = shortest.parse().ok().filter(|&moves| moves <= route.count().moves);
            let moves = moves.ok_or("the solver made more moves than the shortest route has")?;
            round.push(Action::solver(route.cut_short(moves)));
        }
        _ => return Err("the solver's moves are in the wrong form for its pegs".into()),
    }
    Ok(())
}
