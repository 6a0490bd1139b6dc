"""Times the package beside reasoning-gym's scorer and a plain Python game."""

import re
import statistics
import time
from collections.abc import Callable
from typing import Any

import reasoning_gym

import hanoi

ROUNDS = 5
ANSWERS = 10_000


class PlainGame:
    def __init__(self, disks: int) -> None:
        self.stacks = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
        self.history: list[str] = []

    def play(self, move: str) -> int:
        source, target = self.stacks[move[0]], self.stacks[move[1]]
        if not source or (target and target[-1] < source[-1]):
            raise ValueError(move)
        target.append(source.pop())
        self.history.append(move)
        return target[-1]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(name: str, ours: Callable[[], object], yardstick: Callable[[], object]) -> None:
    rounds = [(seconds(ours), seconds(yardstick)) for _ in range(ROUNDS)]
    own, other = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"{name}: {own:.3f} s against {other:.3f} s, {other / own:.1f} times as fast")


def scoring() -> None:
    size = {"min_disks": 7, "max_disks": 7, "min_pegs": 3, "max_pegs": 3}
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=ANSWERS, seed=1, **size)
    entries = list(dataset)

    def end(entry: dict[str, Any], name: str) -> str:
        return "ABC"[int(entry["metadata"][name]) - 1]

    starts = [end(entry, "start_peg") for entry in entries]
    goals = [end(entry, "target_peg") for entry in entries]
    lettered = [
        re.sub(r"Peg (\d)", lambda peg: "ABC"[int(peg[1]) - 1], e["answer"]) for e in entries
    ]
    replies = [f"<answer>\n{answer}\n</answer>" for answer in lettered]

    def inferring() -> None:
        for entry, start, goal in zip(entries, starts, goals, strict=True):
            puzzle = hanoi.Puzzle(7, 3, start=start, goal=goal)
            assert puzzle.verify(entry["answer"], labels=1).verdict == "optimal"

    def tagged() -> None:
        for reply, start, goal in zip(replies, starts, goals, strict=True):
            puzzle = hanoi.Puzzle(7, 3, start=start, goal=goal)
            assert puzzle.verify(reply, tagged=True).verdict == "optimal"

    def rewarding() -> None:
        assert set(hanoi.reward(replies, 7, 3, start=starts, goal=goals)) == {1}

    def theirs() -> None:
        for entry in entries:
            assert dataset.score_answer(entry["answer"], entry) == 1

    compare("10,000 answers of 7 disks, by verify", inferring, theirs)
    compare("The same, by verify with tagged", tagged, theirs)
    compare("The same, by reward", rewarding, theirs)


def playing() -> None:
    puzzle = hanoi.Puzzle(19)
    moves = [step.source + step.target for step in puzzle.solve()]

    def play(game: hanoi.Game | PlainGame) -> None:
        for move in moves:
            game.play(move)

    compare("Playing 19 disks", lambda: play(hanoi.Game(puzzle)), lambda: play(PlainGame(19)))


if __name__ == "__main__":
    scoring()
    playing()
