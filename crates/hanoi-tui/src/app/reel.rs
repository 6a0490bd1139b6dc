//! Routes laid end to end, and a place along them.

use hanoi_engine::{Call, Position, Route, Step};

pub(crate) struct Reel {
    routes: Vec<Route>,
    at: u128,
    position: Position,
}

impl Reel {
    pub(super) fn new(start: Position, routes: Vec<Route>) -> Self {
        Self { routes, at: 0, position: start }
    }

    /// How many moves are behind.
    pub(crate) fn at(&self) -> u128 {
        self.at
    }

    pub(crate) fn len(&self) -> u128 {
        self.routes.iter().map(|route| route.count().moves).fold(0, u128::saturating_add)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the next move, or else the last, comes from a recursion.
    pub(crate) fn is_recursive(&self) -> bool {
        self.here().is_some_and(|(route, _)| route.is_recursive())
    }

    /// The calls under way, outermost first.
    pub(crate) fn calls(&self) -> Vec<Call<'_>> {
        self.from(self.at).take(1).flat_map(|(route, made)| route.calls_after(made)).collect()
    }

    pub(crate) fn steps_after(&self, made: u128) -> impl Iterator<Item = Step> {
        self.from(made).flat_map(|(route, made)| route.steps_after(made))
    }

    /// The route, if there is just one.
    pub(super) fn route(&self) -> Option<&Route> {
        self.routes.first().filter(|_| self.routes.len() == 1)
    }

    pub(super) fn seek(&mut self, made: u128) {
        self.at = made.min(self.len());
        let here = self.here().map(|(route, made)| route.position_after(made));
        self.position = here.unwrap_or(self.position);
    }

    fn here(&self) -> Option<(&Route, u128)> {
        self.from(self.at).next().or(self.routes.last().map(|last| (last, u128::MAX)))
    }

    /// Each route that has moves after the first `made`, with how many of its own are made.
    fn from(&self, mut made: u128) -> impl Iterator<Item = (&Route, u128)> {
        self.routes.iter().filter_map(move |route| {
            let (within, moves) = (made, route.count().moves);
            made = made.saturating_sub(moves);
            (within < moves).then_some((route, within))
        })
    }
}
