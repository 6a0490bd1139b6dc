//! Work that may be slow, and the threads that do it while the keys stay alive.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::mem::{Discriminant, discriminant};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use hanoi_engine::{Adviser, Count, Game, Puzzle, Review, Route, Score, Scrambler, Solver};

/// Says which state of the game a job is about, so that a late answer is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ticket(u64);

impl Ticket {
    pub(crate) fn renew(&mut self) {
        self.0 += 1;
    }
}

pub(crate) enum Job {
    Bests(Box<dyn Iterator<Item = Game> + Send>),
    Fewest(Game),
    Route(Ticket, Adviser),
    Review(Ticket, Adviser),
    Scramble { puzzle: Puzzle, moves: Option<u128>, seed: u64 },
}

pub(crate) enum Answer {
    Bests(Vec<(Puzzle, Score)>),
    Fewest(Puzzle, Count),
    Route(Ticket, Route),
    Review(Ticket, Review),
    Scramble(u64, Result<Puzzle, hanoi_engine::ScrambleError>),
}

impl Job {
    pub(crate) fn run(self) -> Answer {
        match self {
            Self::Bests(games) => Answer::Bests(
                games.filter_map(|game| Some((*game.puzzle(), game.best()?))).collect(),
            ),
            Self::Fewest(game) => Answer::Fewest(*game.puzzle(), game.fewest()),
            Self::Route(ticket, adviser) => Answer::Route(ticket, adviser.route()),
            Self::Review(ticket, adviser) => Answer::Review(ticket, adviser.review()),
            Self::Scramble { puzzle, moves, seed } => {
                let scrambler = match moves {
                    Some(moves) => Scrambler::exactly(&puzzle, moves, seed, &Solver::new()),
                    None => Ok(Scrambler::new(&puzzle, seed)),
                };
                Answer::Scramble(seed, scrambler.and_then(|mut scrambler| scrambler.draw()))
            }
        }
    }
}

/// A thread for each kind of job. Of the jobs that wait for one, only the newest is done.
pub(crate) struct Workers {
    queues: HashMap<Discriminant<Job>, Sender<Job>>,
    /// With each answer, how many jobs it settles.
    answers: Receiver<(Answer, usize)>,
    answerer: Sender<(Answer, usize)>,
    unanswered: usize,
}

impl Workers {
    pub(crate) fn new() -> Self {
        let (answerer, answers) = mpsc::channel();
        Self { queues: HashMap::new(), answers, answerer, unanswered: 0 }
    }

    pub(crate) fn start(&mut self, job: Job) -> io::Result<()> {
        let queue = match self.queues.entry(discriminant(&job)) {
            Entry::Occupied(queue) => queue.into_mut(),
            Entry::Vacant(place) => {
                let ((queue, jobs), answers) = (mpsc::channel::<Job>(), self.answerer.clone());
                thread::Builder::new().spawn(move || {
                    while let Ok(oldest) = jobs.recv() {
                        let newest = jobs.try_iter().zip(2..).last();
                        let (job, settled) = newest.unwrap_or((oldest, 1));
                        let _ = answers.send((job.run(), settled));
                    }
                })?;
                place.insert(queue)
            }
        };
        self.unanswered += 1;
        queue.send(job).map_err(|_| io::Error::other("a search failed"))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    pub(crate) fn answer(&mut self, patience: Duration) -> Option<Answer> {
        let (answer, settled) =
            self.is_busy().then(|| self.answers.recv_timeout(patience))?.ok()?;
        self.unanswered -= settled;
        Some(answer)
    }
}
