"""Random puzzles, and tasks for a model."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from . import _engine
from ._puzzle import Puzzle

Moves: TypeAlias = int | str | range | tuple[int, int] | None


def scramble(
    disks: int | None = None,
    pegs: int | None = None,
    rules: str | None = None,
    *,
    goal: str | list[list[int]] | None = None,
    moves: Moves = None,
    count: int = 1,
    seed: int | None = None,
    unique: bool = False,
    memory: int | str | None = None,
) -> list[Puzzle]:
    """`count` puzzles with random starts, each `moves` from the goal if that is given.

    `moves` is a number, or a range written as "5-15", (5, 15) or range(5, 16).
    A seed gives the puzzles of `hanoi scramble`, on every platform and in every release.
    With `unique`, no start comes twice.
    """
    like = Puzzle(disks, pegs, rules, goal=goal)
    draws = {"moves": _spelt(moves), "count": count, "seed": seed, "unique": bool(unique)}
    starts = _engine.scramble(like, draws, _engine.Search(memory, False))
    return [Puzzle(like.disks, like.pegs, like.rules, start, like.goal) for start in starts]


def tasks(
    disks: int | str | Iterable[int] = 3,
    pegs: int | None = None,
    rules: str | None = None,
    *,
    goal: str | list[list[int]] | None = None,
    moves: Moves = None,
    count: int = 1,
    seed: int | None = None,
    towers: bool = False,
    split: Literal["train", "test"] | None = None,
    memory: int | str | None = None,
) -> list[dict[str, Any]]:
    """The tasks of `hanoi tasks`: `count` different scrambles for each number of disks.

    `disks` is a number, several numbers, or text like "3-10". With `towers`, every task starts
    from a tower on A. Each has id, prompt, disks, pegs, rules, start, goal, fewest and proven.
    Each puzzle belongs to one `split`, whatever the seed, so that training and testing never meet.
    """
    if isinstance(disks, Iterable) and not isinstance(disks, str):
        disks = ",".join(map(str, disks))
    puzzles: dict[str, object] = {"disks": disks, "pegs": pegs, "rules": rules, "goal": goal}
    puzzles |= {"towers": bool(towers), "split": split}
    draws = {"moves": _spelt(moves), "count": count, "seed": seed, "unique": True}
    return _engine.tasks(puzzles, draws, _engine.Search(memory, False))


def _spelt(moves: Moves) -> object:
    if isinstance(moves, range) and moves.step == 1:
        return f"{moves.start}-{moves.stop - 1}"
    if isinstance(moves, tuple | list):
        return "-".join(map(str, moves))
    return moves
