"""A puzzle."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from . import _engine
from ._replies import Unreadable, as_bytes
from ._report import Report
from ._route import Count, Route


class Puzzle(_engine.Puzzle):
    """Puzzle(disks=3, pegs=3, rules="standard", start="A", goal=the last peg)

    A position is one letter for a tower, a letter per disk with the largest first ("ACC"), or each
    peg's disks from bottom to top ([[3], [], [2, 1]]). It implies the disks and pegs not given.

    Four or more pegs may need a search. `memory` limits it, in bytes or like "200MB", and is 1 GiB
    unless given. Where that proves nothing, `shorten` spends up to a second on a shorter route.
    """

    __slots__ = ()

    @classmethod
    def from_task(cls, task: Mapping[str, Any]) -> "Puzzle":
        """The puzzle of one of `hanoi.tasks`, or of any row that has `disks` or `start`.

        It raises if the row has neither, or has an `id` or a `fewest` of another puzzle.
        """
        if task.get("disks") is None and task.get("start") is None:
            raise _engine.BadArgument("a task needs disks or start, to name its puzzle")
        puzzle = cls(*map(task.get, ("disks", "pegs", "rules", "start", "goal")))
        if "id" not in task and "fewest" not in task:
            return puzzle
        name, fewest = task.get("id"), str(task.get("fewest")).removesuffix(".0")
        claims: dict[str, object] = {
            "id": name if isinstance(name, str) and name.isascii() else None,
            "fewest": int(fewest) if re.fullmatch("[0-9]{1,38}", fewest) else None,
            "is_unproven": not task.get("proven", True),
            "has_start": task.get("start") is not None,
        }
        puzzle._check(claims, _engine.Search(None, False))
        return puzzle

    def count(self, *, memory: int | str | None = None, shorten: bool = False) -> Count:
        """The fewest moves, or the best known if that is not `proven`."""
        return Count._of(self._count(_engine.Search(memory, bool(shorten))))

    def solve(self, *, memory: int | str | None = None, shorten: bool = False) -> Route:
        """A route of `count()` moves, whose steps are worked out as they are asked for."""
        return Route(partial(_solve, self, memory, bool(shorten)))

    def verify(
        self,
        reply: object,
        *,
        labels: str | int | None = None,
        names: str | Sequence[str] | None = None,
        template: str | None = None,
        answer: str | re.Pattern[str] | None = None,
        strict: bool = False,
        tagged: bool = False,
        optimal: bool = False,
        memory: int | str | None = None,
        shorten: bool = False,
    ) -> Report:
        """Judges text, a file's bytes, moves or chat messages, as `hanoi verify` does.

        Whatever is wrong with the reply is in the report, and is never raised.

        labels: how pegs are written, "letters", 0 or 1, if that should not be inferred.
        names: what the reply calls the pegs, from A on.
        template: the wording of a move, as in "{disk}: {from} to {to}". No other line is read.
        answer: a regular expression whose last match, or its first group, is the answer.
        strict: allow no text around the moves.
        tagged: read only the <answer> block that ends the reply, as `prompt` asks.
        optimal: a solution has `passed` only if no shorter one is known.
        """
        joined = ",".join(map(str, names)) if isinstance(names, list | tuple) else names
        reading: dict[str, object] = {
            "labels": labels,
            "names": joined,
            "template": template,
            "answer": _with_inline_flags(answer),
            "strict": bool(strict),
            "tagged": bool(tagged),
            "optimal": bool(optimal),
        }
        search = _engine.Search(memory, bool(shorten or optimal))
        return Report._of(self._verify(self._prepared(reply), reading, search))

    def _prepared(self, reply: object) -> bytes | _engine.Route | str:
        """A reply's text, a route that needs no replay, or why the reply cannot be read."""
        if isinstance(reply, Route) and reply._is_all_of(self):
            return reply._route
        try:
            return as_bytes(reply)
        except Unreadable as why:
            return str(why)

    def __repr__(self) -> str:
        start, goal = (at[0] if len(set(at)) == 1 else at for at in (self.start, self.goal))
        size = f"disks={self.disks}, pegs={self.pegs}"
        return f"Puzzle({size}, rules={self.rules!r}, {start=}, {goal=})"

    def __reduce__(self) -> tuple[object, ...]:
        fields = (self.disks, self.pegs, self.rules, self.start, self.goal)
        return _rebuild, (type(self), *fields), getattr(self, "__dict__", None)


def _rebuild(kind: type[Puzzle], *fields: Any) -> Puzzle:
    return _engine.Puzzle.__new__(kind, *fields)


def _solve(puzzle: Puzzle, memory: int | str | None, shorten: bool) -> _engine.Route:
    return puzzle._solve(_engine.Search(memory, shorten))


def _with_inline_flags(pattern: str | re.Pattern[str] | None) -> str | None:
    if not isinstance(pattern, re.Pattern):
        return pattern
    letters = {re.I: "i", re.M: "m", re.S: "s", re.X: "x"}
    flags = "".join(f"(?{letter})" for flag, letter in letters.items() if pattern.flags & flag)
    return f"{flags}{pattern.pattern}"
