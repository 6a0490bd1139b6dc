"""A puzzle, and random ones."""

import json
import re
from collections.abc import Sequence
from functools import partial

from . import _engine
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

    def count(self, *, memory: int | str | None = None, shorten: bool = False) -> Count:
        """The fewest moves, or the best known if that is not `proven`."""
        return Count(*self._count(_engine.Search(memory, bool(shorten))))

    def solve(self, *, memory: int | str | None = None, shorten: bool = False) -> Route:
        """A route of `count()` moves, whose steps are worked out as they are asked for."""
        return Route(partial(_solve, self, memory, bool(shorten)))

    def verify(
        self,
        reply: object,
        *,
        labels: str | int | None = None,
        names: str | Sequence[str] | None = None,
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
        answer: a regular expression whose last match, or its first group, is the answer.
        strict: allow no text around the moves.
        tagged: read only the last <answer> block, with one move on each line, as `prompt` asks.
        optimal: a solution has `passed` only if no shorter one is known.
        """
        joined = ",".join(map(str, names)) if isinstance(names, list | tuple) else names
        reading: dict[str, object] = {
            "labels": labels,
            "names": joined,
            "answer": _with_inline_flags(answer),
            "strict": bool(strict),
            "tagged": bool(tagged),
        }
        search = _engine.Search(memory, bool(shorten))
        fields, text, solved, can_be_beaten = self._verify(as_bytes(reply), reading, search)
        return Report._parse(
            fields, text, solved, passed=solved and not (optimal and can_be_beaten)
        )

    def __repr__(self) -> str:
        start, goal = (at[0] if len(set(at)) == 1 else at for at in (self.start, self.goal))
        size = f"disks={self.disks}, pegs={self.pegs}"
        return f"Puzzle({size}, rules={self.rules!r}, {start=}, {goal=})"

    def __getnewargs__(self) -> tuple[int, int, str, str, str]:
        return self.disks, self.pegs, self.rules, self.start, self.goal


def scramble(
    disks: int | None = None,
    pegs: int | None = None,
    rules: str | None = None,
    *,
    goal: str | list[list[int]] | None = None,
    moves: int | None = None,
    count: int = 1,
    seed: int | None = None,
    unique: bool = False,
    memory: int | str | None = None,
) -> list[Puzzle]:
    """`count` puzzles with random starts, each exactly `moves` from the goal if that is given.

    A seed gives the puzzles of `hanoi scramble`, on every platform and in every release.
    With `unique`, no start comes twice.
    """
    like = Puzzle(disks, pegs, rules, goal=goal)
    starts = like._scramble((moves, count, seed, bool(unique)), _engine.Search(memory, False))
    return [Puzzle(like.disks, like.pegs, like.rules, start, like.goal) for start in starts]


def _solve(puzzle: Puzzle, memory: int | str | None, shorten: bool) -> _engine.Route:
    return puzzle._solve(_engine.Search(memory, shorten))


def _with_inline_flags(pattern: str | re.Pattern[str] | None) -> str | None:
    if not isinstance(pattern, re.Pattern):
        return pattern
    letters = {re.I: "i", re.M: "m", re.S: "s", re.X: "x"}
    flags = "".join(f"(?{letter})" for flag, letter in letters.items() if pattern.flags & flag)
    return f"{flags}{pattern.pattern}"


def as_bytes(text: object) -> bytes:
    """Anything that is not text is read as the JSON that it is, or else as nothing."""
    if isinstance(text, bytes | bytearray | memoryview):
        return bytes(text)
    if isinstance(text, str):
        return text.encode(errors="replace")
    try:
        return json.dumps(text, default=_listed, ensure_ascii=False).encode(errors="replace")
    except (TypeError, ValueError, RecursionError, OverflowError):
        return b""


def _listed(value: object) -> object:
    if isinstance(value, _engine.Step):
        return [value.disk, value.source, value.target]
    if isinstance(value, Route) and not value[_LONGEST_ROUTE:]:
        return list(value)
    raise TypeError


_LONGEST_ROUTE = 1 << 22
