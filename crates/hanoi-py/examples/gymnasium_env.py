"""A Gymnasium environment: `python gymnasium_env.py` checks it."""

from itertools import permutations
from typing import Any

import gymnasium
import numpy
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

import hanoi

Observation = NDArray[numpy.int64]
MOVES = ["".join(pegs) for pegs in permutations("ABC", 2)]


class HanoiEnv(gymnasium.Env[Observation, numpy.int64]):
    """Sees each disk's peg, and pays 1 for a move toward the goal and -1 for any other."""

    def __init__(self, disks: int = 4) -> None:
        self.game = hanoi.Game(hanoi.Puzzle(disks))
        self.observation_space = gymnasium.spaces.MultiDiscrete([3] * disks)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        drawn = hanoi.scramble(self.game.puzzle.disks, seed=int(self.np_random.integers(2**32)))
        self.game = hanoi.Game(drawn[0])
        return self.observation(), {}

    def step(self, action: numpy.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, info = self.game.distance().moves, {}
        try:
            self.game.play(MOVES[action])
        except hanoi.IllegalMove as refusal:
            info["refused"] = refusal.kind
        reward = 1.0 if self.game.distance().moves < before else -1.0
        return self.observation(), reward, self.game.solved, False, info

    def observation(self) -> Observation:
        return numpy.array(["ABC".index(peg) for peg in self.game.position], dtype=numpy.int64)


if __name__ == "__main__":
    check_env(HanoiEnv(), skip_render_check=True)
