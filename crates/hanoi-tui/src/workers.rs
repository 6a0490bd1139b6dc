//! The threads that search while the keys stay alive.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use hanoi_app::{Answer, Request, Topic};
use hanoi_engine::{Bests, Game, Solver};

pub(crate) enum Outcome {
    Answer(Answer),
    /// The bests of the earlier games, and the latest of them that is unfinished.
    Earlier(Bests, Option<Box<Game>>),
}

/// A thread for each topic.
pub(crate) struct Workers {
    solver: Solver,
    queues: HashMap<Topic, Sender<Request>>,
    outcomes: Receiver<Outcome>,
    sender: Sender<Outcome>,
    unanswered: usize,
}

impl Workers {
    pub(crate) fn new(
        solver: Solver,
        earlier: impl Iterator<Item = Game> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, outcomes) = mpsc::channel();
        let reader = sender.clone();
        thread::Builder::new().spawn(move || {
            let (mut bests, mut unfinished) = (Bests::default(), None);
            for game in earlier {
                bests.note(&game);
                if unfinished.is_none() && !game.is_solved() {
                    unfinished = Some(Box::new(game));
                }
            }
            let _ = reader.send(Outcome::Earlier(bests, unfinished));
        })?;
        Ok(Self { solver, queues: HashMap::new(), outcomes, sender, unanswered: 1 })
    }

    pub(crate) fn start(&mut self, request: Request) -> io::Result<()> {
        let queue = match self.queues.entry(request.ticket().topic) {
            Entry::Occupied(queue) => queue.into_mut(),
            Entry::Vacant(place) => {
                let (queue, requests) = mpsc::channel::<Request>();
                let (sender, solver) = (self.sender.clone(), self.solver.clone());
                thread::Builder::new().spawn(move || {
                    for request in requests {
                        let _ = sender.send(Outcome::Answer(request.run(&solver)));
                    }
                })?;
                place.insert(queue)
            }
        };
        self.unanswered += 1;
        queue.send(request).map_err(|_| io::Error::other("a search failed"))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    pub(crate) fn outcome(&mut self, patience: Duration) -> Option<Outcome> {
        let outcome = self.is_busy().then(|| self.outcomes.recv_timeout(patience))?.ok()?;
        self.unanswered -= 1;
        Some(outcome)
    }
}
