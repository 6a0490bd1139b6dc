//! The threads that search while the keys stay alive.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use hanoi_app::{Answer, Request, Ticket, Topic};
use hanoi_engine::{Bests, Game, Solver};

pub(crate) enum Outcome {
    Answer(Answer),
    /// The bests of the earlier games, and the latest of them that is unfinished.
    Earlier(Bests, Option<Box<Game>>),
}

/// A thread for each topic.
pub(crate) struct Workers {
    solver: Solver,
    queues: HashMap<Topic, Sender<(Request, Solver)>>,
    /// The searches that may still be running, each with the flag that stops it.
    started: Vec<(Ticket, Arc<AtomicBool>)>,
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
            let mut bests = Bests::default();
            let mut unfinished = None;
            for game in earlier {
                bests.note(&game);
                if unfinished.is_none() && game.is_unfinished() {
                    unfinished = Some(Box::new(game));
                }
            }
            let _ = reader.send(Outcome::Earlier(bests, unfinished));
        })?;
        Ok(Self {
            solver,
            queues: HashMap::new(),
            started: Vec::new(),
            outcomes,
            sender,
            unanswered: 1,
        })
    }

    pub(crate) fn start(&mut self, request: Request) -> io::Result<()> {
        let queue = match self.queues.entry(request.ticket().topic) {
            Entry::Occupied(queue) => queue.into_mut(),
            Entry::Vacant(place) => {
                let (queue, requests) = mpsc::channel::<(Request, Solver)>();
                let sender = self.sender.clone();
                thread::Builder::new().spawn(move || {
                    for (request, solver) in requests {
                        let _ = sender.send(Outcome::Answer(request.run(&solver)));
                    }
                })?;
                place.insert(queue)
            }
        };
        self.unanswered += 1;
        let is_stopped = Arc::new(AtomicBool::new(false));
        self.started.push((request.ticket(), is_stopped.clone()));
        let solver = self.solver.clone().stop_when(move || is_stopped.load(Ordering::Relaxed));
        queue.send((request, solver)).map_err(|_| io::Error::other("a search failed"))
    }

    pub(crate) fn stop_unless(&mut self, is_wanted: impl Fn(Ticket) -> bool) {
        for (_, is_stopped) in self.started.extract_if(.., |(ticket, _)| !is_wanted(*ticket)) {
            is_stopped.store(true, Ordering::Relaxed);
        }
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
