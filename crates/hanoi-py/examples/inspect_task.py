"""An Inspect task: `inspect eval inspect_task.py --model mockllm/model`."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, grouped, scorer
from inspect_ai.solver import TaskState, generate

import hanoi


@scorer(metrics=[grouped(accuracy(), "disks")])
def solves() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        puzzle = hanoi.Puzzle(pegs=3, start=state.metadata["start"])
        report = puzzle.verify(state.output.completion)
        return Score(value=CORRECT if report.solved else INCORRECT, explanation=str(report))

    return score


@task
def tower_of_hanoi() -> Task:
    samples = [
        Sample(input=puzzle.prompt(), metadata={"disks": disks, "start": puzzle.start})
        for disks in range(3, 9)
        for puzzle in hanoi.scramble(disks, count=10, seed=1, unique=True)
    ]
    return Task(dataset=samples, solver=generate(), scorer=solves())
