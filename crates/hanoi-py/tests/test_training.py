import collections
import json
import os
import pickle
import random
import runpy
import subprocess
from pathlib import Path

import numpy
import pytest

import hanoi
from hanoi import Game, Puzzle


def tagged(moves):
    return "<answer>\n" + "\n".join(map(str, moves)) + "\n</answer>"


def worth(puzzle, reply):
    fields = (puzzle.disks, puzzle.pegs, puzzle.rules, puzzle.start, puzzle.goal)
    return hanoi.reward([reply], *([field] for field in fields), prompts=[""])[0]


PUZZLES = [
    puzzle
    for pegs in (3, 4)
    for rules in ("standard", "cyclic", "adjacent")
    for puzzle in hanoi.scramble(4, pegs, rules, moves="3-20", count=4, seed=1)
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_progress_earns_more_and_only_the_fewest_moves_earn_one(puzzle):
    steps = list(puzzle.solve())
    earned = [worth(puzzle, tagged(steps[:made])) for made in range(len(steps) + 1)]
    assert earned == sorted(set(earned))
    assert (earned[0], earned[-1]) == (0, 1)
    assert worth(puzzle, [{"role": "assistant", "content": tagged(steps)}]) == 1
    untagged = "\n".join(map(str, steps))
    for reply in (untagged, puzzle.prompt(), f"<think>{tagged(steps)}</think>Done.", ""):
        assert worth(puzzle, reply) == 0


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_move_that_brings_no_progress_costs(puzzle):
    rng, steps = random.Random(puzzle.start), list(puzzle.solve())
    for made in range(1, len(steps) + 1):
        right = steps[:made]
        for slip in ("A->A", "A->Z", "Move disk"):
            for rest in ([], [slip], steps[made:], steps * 9):
                earned = worth(puzzle, tagged([*right, slip, *rest]))
                assert worth(puzzle, tagged(right)) > earned > worth(puzzle, tagged(right[:-1]))
    game, moves = Game(puzzle), []
    while not game.solved and len(moves) < 60:
        distance, before = game.distance().moves, worth(puzzle, tagged(moves))
        moves.append(game.play(rng.choice(game.legal_moves())))
        after = worth(puzzle, tagged(moves))
        assert game.distance().moves < distance or after < before or after == before == 0
        assert (after == 1) == (game.solved and len(moves) == len(steps))


def test_no_reward_rests_on_a_puzzle_that_nobody_named():
    task = hanoi.tasks(5, seed=1)[0]
    reply = tagged(Puzzle.from_task(task).solve())
    assert hanoi.reward([reply] * 2, disks=[None, 5], start=[None, task["start"]]) == [None, 1]
    for columns, cause in (
        ({"num_disks": [8]}, "needs disks or start"),
        ({"disks": [5], "id": [task["id"]]}, '"start" is probably missing'),
        ({"disks": [5], "fewest": [task["fewest"]]}, '"start" is probably missing'),
    ):
        with pytest.raises(hanoi.BadArgument, match=cause):
            hanoi.reward([reply], **columns)
    with pytest.raises(hanoi.BadArgument, match="disks or start"):
        Puzzle.from_task({"task": task})


def test_the_two_splits_never_meet():
    train = {task["id"] for task in hanoi.tasks(5, count=150, seed=1, split="train")}
    test = {task["id"] for task in hanoi.tasks(5, count=20, seed=2, split="test")}
    assert (len(train), len(test), train & test) == (150, 20, set())


def test_tasks_are_the_commands_and_feed_a_batch_and_the_reward():
    def command(*args, text=""):
        run = [os.environ["HANOI_BINARY"], *args]
        printed = subprocess.run(run, input=text, capture_output=True, encoding="utf-8").stdout
        return [json.loads(line) for line in printed.splitlines()]

    tasks = hanoi.tasks(range(3, 6), count=5, seed=1, moves=(3, 9))
    assert tasks == command("tasks", *"--disks 3-5 --count 5 --seed 1 --moves 3-9".split())
    assert len({task["id"] for task in tasks}) == 15
    answers = [tagged(Puzzle(start=task["start"], pegs=3).solve()) for task in tasks]
    columns = {name: [task[name] for task in tasks] for name in tasks[0]}
    assert hanoi.reward(answers, **columns) == [1] * 15
    records = (json.dumps(t | {"answer": a}) for t, a in zip(tasks, answers, strict=True))
    reports = command("verify", "--batch", "-", "--tagged", text="\n".join(records))
    assert [(report["id"], report["moves"]) for report in reports] == [
        (task["id"], task["fewest"]) for task in tasks
    ]
    assert [task["id"] for task in hanoi.tasks(1, count=2, towers=True)] == [
        "3-standard-A-C",
        "3-standard-A-C-2",
    ]


@pytest.mark.parametrize(
    "move",
    ["Move disk 1 from A to C", "[A C]", "[1, 0, 2]", "1 3", ("A", "C"), tagged(["A->C"])]
    + ["I move the top disk from the left peg to the right peg.", '{"from": "A", "to": "C"}'],
)
@pytest.mark.parametrize("disks", [1, 3])
def test_a_game_takes_any_notation(move, disks):
    assert Game(Puzzle(disks)).play(move) == hanoi.Step(1, "A", "C")


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        ("BA", "empty-peg"),
        ("[B A]", "empty-peg"),
        ("Move disk 3 from A to C", "wrong-disk"),
        (hanoi.Step(3, "A", "C"), "wrong-disk"),
        ("AD", "unknown-peg"),
        ("AC AB", "bad-move"),
        ("I pass.", "no-moves"),
    ],
)
def test_a_refusal_has_the_reports_kind(move, kind):
    with pytest.raises(hanoi.IllegalMove) as refusal:
        Game(Puzzle()).play(move)
    assert pickle.loads(pickle.dumps(refusal.value)).kind == kind


def test_arrays_and_iterators_are_read_and_other_types_are_named():
    pairs = [[0, 1], [0, 2], [1, 2]]
    array = numpy.array(pairs)
    for reply in (array, [list(row) for row in array], collections.deque(pairs), iter(pairs)):
        assert Puzzle(2).verify(reply).verdict == "optimal"
    assert Puzzle(64).verify(Puzzle(64).solve()).moves == 2**64 - 1
    assert Puzzle(2, rules="cyclic").verify(Puzzle(2).solve()).error.kind == "forbidden"
    for reply, name in (
        (object(), "object"),
        ({"AB"}, "set"),
        (None, "NoneType"),
        ([1j], "complex"),
    ):
        assert f"type {name} " in Puzzle(2).verify(reply).error.reason
    assert Puzzle(start=[list(numpy.array([3, 2])), numpy.array([1]), []]).start == "AAB"


def test_advice_names_keywords():
    report = Puzzle(2).verify("AC AB CB")
    assert 'goal="B"' in str(report) and 'goal="B"' in report.notes[0]
    assert "--goal B" in report.to_dict()["notes"][0]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol_works(protocol):
    puzzle = Puzzle(start="ACC", goal="B")
    for value in (puzzle, puzzle.solve()[0], puzzle.solve(), puzzle.verify("AB"), Game(puzzle)):
        assert repr(pickle.loads(pickle.dumps(value, protocol))) == repr(value)


def test_the_gymnasium_example_passes_its_check():
    path = Path(__file__).parents[1] / "examples/gymnasium_env.py"
    environment = runpy.run_path(str(path), run_name="__main__")["HanoiEnv"](1)
    start, _ = environment.reset(seed=1)
    assert environment.step(1 if start[0] == 0 else 3)[1:3] == (1.0, True)
