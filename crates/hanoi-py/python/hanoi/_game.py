"""A game, one turn at a time."""

from collections.abc import Callable

from . import _engine
from ._puzzle import Puzzle
from ._replies import Unreadable, as_bytes
from ._route import Count


class Game(_engine.Game):
    """Game(puzzle)

    A puzzle in play, with undo and redo. As text it is a picture of the board.
    """

    @classmethod
    def load(cls, saved: str | bytes) -> "Game":
        """The game in the contents of a saved game. Raises BadSave if there is none."""
        game = cls(Puzzle())
        try:
            game._load(as_bytes(saved))
        except Unreadable:
            raise _engine.BadSave("it is not a saved game") from None
        return game

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is being played."""
        at = self._puzzle()
        return Puzzle(at.disks, at.pegs, at.rules, at.start, at.goal)

    def distance(self) -> Count:
        """The fewest moves from here to the goal. In a saved game, asking counts as help."""
        return Count._of(self._distance())

    def __repr__(self) -> str:
        return f"<Game at {self.position} after {self.moves} moves, of {self.puzzle!r}>"

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str], dict[str, object] | None]:
        return type(self).load, (self.save(),), vars(self) or None
