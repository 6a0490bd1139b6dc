"""A solution, as a lazy sequence."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, SupportsIndex, overload

from . import _engine
from ._engine import Step

_BATCH = 1024


@dataclass(frozen=True)
class Count:
    """A number of moves. If it is not `proven` to be the fewest, no way is under `at_least`."""

    moves: int
    proven: bool
    at_least: int | None = None

    @classmethod
    def _of(cls, counted: _engine.Counted) -> "Count":
        return cls(counted.moves, counted.proven, counted.at_least)


class Route:
    """The steps of a solution, to iterate, index or slice. `Puzzle.solve` makes one.

    `len` stops at 2**63 steps, as it does for any Python object, but `moves` does not.
    """

    def __init__(self, solve: partial[_engine.Route]) -> None:
        self._solve = solve
        self._route = solve()
        self._numbers = range(self._route.count().moves)

    @property
    def moves(self) -> int:
        """How many steps there are."""
        return self._numbers.index(self._numbers[-1]) + 1 if self._numbers else 0

    @property
    def proven(self) -> bool:
        """Whether the whole solution is proven to have the fewest moves."""
        return self._route.count().proven

    def _is_all_of(self, puzzle: _engine.Puzzle) -> bool:
        """Whether this is the whole solution of that very puzzle."""
        return puzzle in self._solve.args and self._numbers == range(self._route.count().moves)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Route": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Step | Route":
        if not isinstance(index, slice):
            try:
                return self._route.steps(self._numbers[index], 1)[0]
            except IndexError:
                raise IndexError(f"the route has {self.moves} moves") from None
        part = copy.copy(self)
        part._numbers = self._numbers[index]
        return part

    def __iter__(self) -> Iterator[Step]:
        numbers = self._numbers
        batch = _BATCH if numbers.step == 1 else 1
        for first in numbers[::batch]:
            yield from self._route.steps(first, min(batch, abs(numbers.stop - first)))

    def __reversed__(self) -> Iterator[Step]:
        return iter(self[::-1])

    def __len__(self) -> int:
        return self.moves

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def __repr__(self) -> str:
        first = [*map(str, self[:6]), *["..."] * bool(self[6:])]
        return f"<Route of {self.moves} moves: {' '.join(first)}>"

    def __copy__(self) -> "Route":
        twin = object.__new__(Route)
        vars(twin).update(vars(self))
        return twin

    # The same options always give the same route, so a pickle holds only those.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._solve, self._numbers

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._solve, self._numbers = state
        self._route = self._solve()
