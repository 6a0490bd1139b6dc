//! Work that may be slow. It leaves the app as a request, and returns as an answer.

use hanoi_engine::{Adviser, Game, Puzzle, Review, Route, ScrambleError, Scrambler, Solver};
use serde::{Deserialize, Serialize};

use crate::Scramble;

/// What a search is for. At most one of each is wanted at a time, and none should wait for one
/// of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    /// The fewest moves from the start.
    Fewest,
    /// A hint, or the solution to watch.
    Route,
    /// A review.
    Review,
    /// A new puzzle.
    Scramble,
    /// The solution of a [`Lesson`](crate::Lesson).
    Lesson,
}

/// Names one request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// What it is for.
    pub topic: Topic,
    number: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Question {
    Fewest(Box<Puzzle>),
    Route(Box<Adviser>),
    Lesson(Box<Adviser>),
    Review(Box<Adviser>),
    Scramble(Box<Puzzle>, Scramble, u64),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Found {
    Fewest(Route),
    Route(Route),
    Lesson(Route),
    Review(Review),
    Scramble(Result<Puzzle, ScrambleError>, Scramble),
    /// The search was stopped.
    Nothing,
}

/// A search to run, here or on another thread or worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    ticket: Ticket,
    question: Question,
}

/// What a [`Request`] found.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    ticket: Ticket,
    found: Box<Found>,
}

impl Request {
    /// Its name.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Does the work, until `solver` is stopped. A scramble searches within its memory.
    pub fn run(self, solver: &Solver) -> Answer {
        let found = match self.question {
            Question::Fewest(puzzle) => match Game::seeded(*puzzle, 0) {
                // Help with a copy is no help with the game.
                Ok(mut copy) => {
                    copy.adviser().try_route(solver).map_or(Found::Nothing, Found::Fewest)
                }
                Err(_) => Found::Nothing,
            },
            Question::Route(adviser) => {
                adviser.try_route(solver).map_or(Found::Nothing, Found::Route)
            }
            Question::Lesson(adviser) => {
                adviser.try_route(solver).map_or(Found::Nothing, Found::Lesson)
            }
            Question::Review(adviser) => {
                adviser.try_review(solver).map_or(Found::Nothing, Found::Review)
            }
            Question::Scramble(puzzle, scramble, seed) => {
                let moves = if let Scramble::Moves(moves) = scramble { Some(moves) } else { None };
                let drawn = Scrambler::with(&puzzle, moves, seed, solver)
                    .and_then(|mut scrambler| scrambler.draw());
                Found::Scramble(drawn, scramble)
            }
        };
        Answer { ticket: self.ticket, found: Box::new(found) }
    }
}

/// The requests that have not been handed out, and those whose answers are wanted.
#[derive(Default)]
pub(crate) struct Searches {
    unsent: Vec<Request>,
    pending: Vec<Ticket>,
    asked: u32,
}

impl Searches {
    pub(crate) fn ask(&mut self, question: Question) {
        let topic = match question {
            Question::Fewest(_) => Topic::Fewest,
            Question::Route(_) => Topic::Route,
            Question::Lesson(_) => Topic::Lesson,
            Question::Review(_) => Topic::Review,
            Question::Scramble(..) => Topic::Scramble,
        };
        self.forget(&[topic]);
        self.asked = self.asked.wrapping_add(1);
        let ticket = Ticket { topic, number: self.asked };
        self.pending.push(ticket);
        self.unsent.push(Request { ticket, question });
    }

    pub(crate) fn forget(&mut self, topics: &[Topic]) {
        self.pending.retain(|ticket| !topics.contains(&ticket.topic));
        self.unsent.retain(|request| !topics.contains(&request.ticket.topic));
    }

    pub(crate) fn take(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.unsent)
    }

    pub(crate) fn is_pending(&self, topic: Topic) -> bool {
        self.pending.iter().any(|ticket| ticket.topic == topic)
    }

    pub(crate) fn awaits(&self, ticket: Ticket) -> bool {
        self.pending.contains(&ticket)
    }

    pub(crate) fn accept(&mut self, answer: Answer) -> Option<Found> {
        self.awaits(answer.ticket).then(|| {
            self.forget(&[answer.ticket.topic]);
            *answer.found
        })
    }
}
