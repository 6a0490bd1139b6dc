"""An Inspect task: `inspect eval inspect_task.py --model PROVIDER/MODEL`.

Even the mock model, `mockllm/model`, needs the network once, to download a tokenizer.
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, grouped, scorer
from inspect_ai.solver import TaskState, generate

import hanoi


@scorer(metrics=[grouped(accuracy(), "disks")])
def solves() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        puzzle = hanoi.Puzzle.from_task(state.metadata)
        report = puzzle.verify(state.output.completion, tagged=True)
        return Score(value=CORRECT if report.solved else INCORRECT, explanation=str(report))

    return score


@task
def tower_of_hanoi() -> Task:
    tasks = hanoi.tasks("4-8", count=10, seed=1, split="test")
    samples = [Sample(input=task["prompt"], id=task["id"], metadata=task) for task in tasks]
    return Task(dataset=samples, solver=generate(), scorer=solves())
