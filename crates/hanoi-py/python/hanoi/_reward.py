"""A reward for training."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import _engine
from ._puzzle import Puzzle
from ._replies import Unreadable, as_bytes

Column = Sequence[Any] | int | str | None


def reward(
    completions: Sequence[object],
    disks: Column = None,
    pegs: Column = None,
    rules: Column = None,
    start: Column = None,
    goal: Column = None,
    **others: Any,
) -> list[float | None]:
    """A number from 0 to 1 for each completion, which is text or a list of chat messages.

    Each other argument has a value for each completion, or is one number or string for all. The
    call needs `disks` or `start`. A row in which both are None is another task's, and earns None.
    If `id` or `fewest` is given, it must fit the puzzle. Any other keyword is ignored.

    Only the <answer> block that ends the reply is read, with one move on each line. Progress is how
    much nearer the goal the moves before the first fault have come. The reward is progress / fewest
    * progress / lines up to that fault, and half of that unless the puzzle is solved. Where the
    fewest is not proven, the best known stands in for it.
    """
    if isinstance(completions, str | bytes):
        raise _engine.BadArgument("completions is a list, with one entry for each reply")
    if disks is None and start is None:
        raise _engine.BadArgument("reward needs disks or start, to name each completion's puzzle")
    given = {"disks": disks, "pegs": pegs, "rules": rules, "start": start, "goal": goal}
    given |= {name: others[name] for name in ("id", "fewest", "proven") if name in others}
    columns = [_column(name, values, len(completions)) for name, values in given.items()]
    search = _engine.Search(None, False)
    rewards: list[float | None] = []
    for completion, *fields in zip(completions, *columns, strict=True):
        task = dict(zip(given, fields, strict=True))
        if task["disks"] is None and task["start"] is None:
            rewards.append(None)
        else:
            rewards.append(Puzzle.from_task(task)._reward(_text(completion), search))
    return rewards


def _column(name: str, values: Column, length: int) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values] * length
    column = list(values)
    if len(column) != length:
        raise _engine.BadArgument(f"{name} has {len(column)} values for {length} completions")
    return column


def _text(completion: object) -> bytes:
    try:
        return as_bytes(completion)
    except Unreadable as why:
        raise _engine.BadArgument(f"a completion is text or chat messages. {why}") from None
