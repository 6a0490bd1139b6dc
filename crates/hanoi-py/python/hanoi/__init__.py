"""Tower of Hanoi puzzles, exact solvers, a game, and a checker for anyone's list of moves.

>>> puzzle = Puzzle(disks=2)
>>> puzzle.count().moves
3
>>> puzzle.verify("A to B, A to C, B to C").verdict
'optimal'
"""

from ._drawing import scramble, tasks
from ._engine import BadArgument, BadSave, HanoiError, IllegalMove, OutOfReach, Step
from ._game import Game
from ._puzzle import Puzzle
from ._report import Departure, Diagnosis, Fault, Reading, Report
from ._reward import reward
from ._route import Count, Route

__all__ = [
    "BadArgument",
    "BadSave",
    "Count",
    "Departure",
    "Diagnosis",
    "Fault",
    "Game",
    "HanoiError",
    "IllegalMove",
    "OutOfReach",
    "Puzzle",
    "Reading",
    "Report",
    "Route",
    "Step",
    "reward",
    "scramble",
    "tasks",
]
