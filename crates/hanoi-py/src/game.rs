//! A game, one turn at a time.

use hanoi_engine::{Move, text};
use pyo3::prelude::*;

use crate::arguments::{BadSave, IllegalMove, bad, decoded, out_of_reach};
use crate::puzzle::{Counted, Puzzle, counted};
use crate::route::Step;
use crate::search::Search;

#[pyclass(subclass, module = "hanoi._engine")]
pub(crate) struct Game(hanoi_engine::Game);

fn move_in(given: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(step) = given.cast::<Step>() {
        return Ok(step.get().pegs);
    }
    let written = given.str()?;
    let written = written.to_string_lossy();
    let refusal =
        || format!("{} is not a move; write two pegs, like \"AC\"", text::quoted(&written));
    Move::parse(&written).ok_or_else(|| IllegalMove::new_err(refusal()))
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

    /// Makes a move, such as "AC", "A->C" or a Step, or raises IllegalMove.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<Step> {
        let attempt = move_in(r#move)?;
        if let Ok(named) = r#move.cast::<Step>()
            && let Ok(step) = self.0.check(attempt)
            && Step::from(step) != *named.get()
        {
            return Err(IllegalMove::new_err(format!(
                "The top disk of {} is disk {}.",
                step.from, step.disk
            )));
        }
        let played = self.0.play(attempt);
        played.map(Step::from).map_err(|why| IllegalMove::new_err(why.to_string()))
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
        let adviser = this.try_borrow_mut()?.0.adviser();
        let route = Search::default().run(this.py(), |solver| adviser.try_route(solver))?;
        Ok(counted(route.map_err(out_of_reach)?.count()))
    }

    fn _load(&mut self, py: Python<'_>, saved: &[u8]) -> PyResult<()> {
        let loaded = py.detach(|| hanoi_engine::Game::load(&decoded(saved)));
        self.0 = loaded.map_err(|why| BadSave::new_err(why.to_string()))?;
        Ok(())
    }
}
