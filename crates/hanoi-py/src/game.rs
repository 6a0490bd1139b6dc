//! A game, one turn at a time.

use hanoi_engine::{Review, Route, text};
use hanoi_judge::{Fault, play_written};
use pyo3::prelude::*;

use crate::arguments::{BadSave, IllegalMove, bad, decoded, out_of_reach};
use crate::puzzle::Puzzle;
use crate::route::{Counted, Step};
use crate::search::Search;

#[pyclass(subclass, module = "hanoi._engine")]
pub(crate) struct Game(hanoi_engine::Game);

fn refusal(py: Python<'_>, fault: &Fault) -> PyErr {
    let error = IllegalMove::new_err(fault.reason.clone());
    error.value(py).setattr("kind", fault.kind.to_string()).err().unwrap_or(error)
}

fn solved() -> String {
    hanoi_engine::IllegalMove::AlreadySolved.to_string()
}

impl Game {
    fn route(this: &Bound<'_, Self>) -> PyResult<Route> {
        let adviser = this.try_borrow_mut()?.0.adviser();
        Search::default().run(this.py(), |solver| adviser.try_route(solver))?.map_err(out_of_reach)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(puzzle: &Bound<'_, PyAny>) -> PyResult<Self> {
        let puzzle = puzzle.cast::<Puzzle>().map_err(|_| bad("a game needs a Puzzle"))?;
        // Forked workers share the engine's own source of ids.
        let seed = getrandom::u64().map_err(std::io::Error::from)?;
        hanoi_engine::Game::seeded(puzzle.get().0, seed).map(Self).map_err(bad)
    }

    /// Makes one move, as a Step or in any notation that `verify` reads, or raises IllegalMove.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<Step> {
        let played = match r#move.cast::<Step>() {
            Ok(step)
                if self
                    .0
                    .check(step.get().pegs)
                    .is_ok_and(|own| Step::from(own) != *step.get()) =>
            {
                let Step { disk, pegs } = step.get();
                play_written(
                    &mut self.0,
                    &format!("Move disk {disk} from {} to {}", pegs.from, pegs.to),
                )
            }
            _ => play_written(&mut self.0, &r#move.str()?.to_string_lossy()),
        };
        played.map(Step::from).map_err(|fault| refusal(r#move.py(), &fault))
    }

    /// The next move of a shortest way, in a sentence. In a saved game, asking counts as help.
    fn hint(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(text::hint(&Self::route(this)?).unwrap_or_else(solved))
    }

    /// The reasoning behind the hint.
    fn why(this: &Bound<'_, Self>) -> PyResult<String> {
        // The route is found where Ctrl-C can stop the search, and is then known to the game.
        if Self::route(this)?.count().moves == 0 {
            return Ok(solved());
        }
        let adviser = this.try_borrow_mut()?.0.adviser();
        Ok(this.py().detach(|| text::why(&adviser)).join("\n"))
    }

    /// The moves so far that were wasted, and what each cost.
    fn review(this: &Bound<'_, Self>) -> PyResult<String> {
        let review = match this.try_borrow_mut()?.0.reviewer() {
            Some(adviser) => Search::default()
                .run(this.py(), |solver| adviser.try_review(solver))?
                .map_err(out_of_reach)?,
            None => Review::default(),
        };
        Ok(text::review(&review).join("\n"))
    }

    /// The position, the moves made and the goal, in words.
    fn describe(&self) -> String {
        text::state(&self.0).trim_end().into()
    }

    /// The moves that `play` accepts, such as ["AB", "AC"].
    fn legal_moves(&self) -> Vec<String> {
        let legal = self.0.position().legal_moves(self.0.puzzle().rules());
        legal.filter(|&step| self.0.check(step).is_ok()).map(|step| format!("{step:#}")).collect()
    }

    /// Takes back a move or a restart, and returns whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Does again what was undone, and returns whether there was anything.
    fn redo(&mut self) -> bool {
        self.0.redo()
    }

    /// Goes back to the start.
    fn restart(&mut self) {
        self.0.restart();
    }

    /// The game as the text of a saved game, which the terminal and the browser open too.
    fn save(&self) -> String {
        self.0.save()
    }

    /// The peg of each disk, largest disk first.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// The disks on each peg, bottom to top.
    #[getter]
    fn stacks(&self) -> Vec<Vec<usize>> {
        let position = self.0.position();
        position.pegs().map(|peg| position.stack(peg).map(|disk| disk.size()).collect()).collect()
    }

    /// How many moves have been made.
    #[getter]
    fn moves(&self) -> u128 {
        self.0.moves_made()
    }

    /// Whether the disks are on the goal.
    #[getter]
    fn solved(&self) -> bool {
        self.0.is_solved()
    }

    fn __str__(&self) -> String {
        text::picture(self.0.position())
    }

    fn _repr_svg_(&self) -> String {
        hanoi_notation::svg(self.0.position())
    }

    fn _puzzle(&self) -> Puzzle {
        Puzzle(*self.0.puzzle())
    }

    fn _distance(this: &Bound<'_, Self>) -> PyResult<Counted> {
        Ok(Self::route(this)?.count().into())
    }

    fn _load(&mut self, py: Python<'_>, saved: &[u8]) -> PyResult<()> {
        let loaded = py.detach(|| hanoi_engine::Game::load(&decoded(saved)));
        self.0 = loaded.map_err(|why| BadSave::new_err(why.to_string()))?;
        Ok(())
    }
}
