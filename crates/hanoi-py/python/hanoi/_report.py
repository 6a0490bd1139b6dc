"""What `Puzzle.verify` found. The fields are those of `hanoi verify --json`."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _engine


@dataclass(frozen=True)
class Fault:
    """Why a reply is no solution, and where. `kind` is a stable code, such as "empty-peg"."""

    move: int | None
    line: int | None
    text: str | None
    reason: str
    kind: str


@dataclass(frozen=True)
class Reading:
    """How a reply was read, and the first and last of the `lines` that hold its answer."""

    notation: str | None
    labels: str | None
    skipped_lines: int
    lines: list[int] | None = None
    names: list[str] | None = None
    cut_off: bool = False
    template: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    """The mistakes with which the usual recursive function prints exactly the reply's moves."""

    statements: list[str] = field(hash=False)
    text: str


@dataclass(frozen=True)
class Departure:
    """The first move that left the shortest way, and the move and the call that were due."""

    move: int
    line: int | None
    expected: str
    call: str | None


@dataclass(frozen=True)
class Report:
    """The verdict on a reply. As text it is what `hanoi verify` prints.

    It is true if it has `passed`, which is when that command would exit with 0.
    """

    verdict: Literal["optimal", "solved", "unfinished", "illegal", "inconsistent", "unreadable"]
    moves: int
    fewest: int | None
    proven: bool = field(repr=False)
    remaining: int | None
    remaining_proven: bool = field(repr=False)
    first_wasted: int | None
    position: str | None = field(repr=False)
    error: Fault | None
    read: Reading = field(repr=False, hash=False)
    notes: list[str] = field(repr=False, hash=False)
    solved: bool = field(repr=False)
    passed: bool = field(repr=False)
    _command_fields: dict[str, Any] = field(repr=False, hash=False)
    _text: str = field(repr=False)
    at_least: int | None = field(default=None, repr=False)
    diagnosis: Diagnosis | None = field(default=None, repr=False)
    departure: Departure | None = field(default=None, repr=False)

    @classmethod
    def _of(cls, judged: _engine.Judged) -> "Report":
        fields = judged.fields
        fields["error"] = fields["error"] and Fault(**fields["error"])
        fields["diagnosis"] = fields["diagnosis"] and Diagnosis(**fields["diagnosis"])
        fields["departure"] = fields["departure"] and Departure(**fields["departure"])
        fields["read"] = Reading(**fields["read"])
        fields |= {"_command_fields": judged.command_fields, "_text": judged.text}
        return cls(**fields, solved=judged.solved, passed=judged.passed)

    def to_dict(self) -> dict[str, Any]:
        """The object that `hanoi verify --json` prints."""
        return deepcopy(self._command_fields)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._text.rstrip()
