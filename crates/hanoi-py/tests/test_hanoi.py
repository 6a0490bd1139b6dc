import concurrent.futures
import copy
import doctest
import json
import os
import pickle
import random
import re
import shlex
import signal
import subprocess
import threading
from pathlib import Path

import pytest

import hanoi
from hanoi import Game, Puzzle

ROOT = Path(__file__).parents[3]
LISTS = ROOT / "crates/hanoi-cli/tests/data"
HARD = Puzzle(pegs=4, start="ABCDDCBAABCDBADCABC", goal="DCBAABCDDCABBCADDCA")


def command(*args, text=""):
    run = [os.environ["HANOI_BINARY"], *map(str, args)]
    return subprocess.run(run, input=text, capture_output=True, encoding="utf-8").stdout


def test_the_examples_in_the_docs_run():
    pages = [ROOT / "docs/python.md", ROOT / "docs/models.md"]
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "", "", 0)
    )
    assert (result.failed, result.attempted > 10) == (0, True)
    assert doctest.testmod(hanoi) == (0, 3)
    assert (ROOT / "crates/hanoi-py/examples/inspect_task.py").read_text(encoding="utf-8") in page


def test_the_teaching_page_shows_what_grade_prints(tmp_path):
    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    program = tmp_path / "towers.py"
    program.write_text(re.search(r"```python\n(.*?)```", page, re.S)[1], encoding="utf-8")
    printed = command("grade", program, "--disks", "1-4")
    assert printed and f"$ hanoi grade towers.py --disks 1-4\n{printed}```" in page


@pytest.mark.parametrize("folder", ["answers", "answers-in-the-wild"])
def test_a_report_is_the_commands(folder):
    cases = [
        json.loads(line) for line in (LISTS / folder / "expected.jsonl").read_bytes().splitlines()
    ]
    assert cases
    for case in cases:
        path, args = LISTS / folder / case["file"], shlex.split(case["args"])
        flags = {flag[2:]: flag in args for flag in ("--strict", "--tagged")}
        named = [
            {"-n": "--disks", "-p": "--pegs"}.get(arg, arg) for arg in args if arg[2:] not in flags
        ]
        options = {name[2:]: value for name, value in zip(named[::2], named[1::2], strict=True)}
        reading = {name: options.pop(name, None) for name in ("labels", "names", "answer")}
        report = Puzzle(**options).verify(path.read_bytes(), **flags, **reading)
        assert report.to_dict() == json.loads(command("verify", "--json", *args, path)), path.name


def test_scrambles_and_prompts_are_the_commands():
    puzzles = hanoi.scramble(disks=6, moves=31, count=10, seed=1, unique=True)
    printed = command("scramble", 6, "--moves", 31, "--count", 10, "--seed", 1, "--unique")
    assert [puzzle.start for puzzle in puzzles] == printed.split()
    assert {puzzle.count().moves for puzzle in puzzles} == {31}
    assert Puzzle(4).prompt() == command("show", 4, "--format", "prompt")


def test_a_route_slices_as_a_list_does():
    route, draw = Puzzle(11).solve(), random.Random(1)
    steps = list(route)
    assert list(map(str, steps)) == command("solve", 11).split()
    for _ in range(200):
        ends = [draw.choice([None, draw.randint(-2500, 2500)]) for _ in range(2)]
        cut = slice(*ends, draw.choice([None, 1, -1, 7, -300]))
        assert (list(route[cut]), len(route[cut])) == (steps[cut], len(steps[cut]))
    assert list(reversed(route[5:][:9])) == steps[13:4:-1]


def test_a_route_of_100_disks_is_exact():
    route = Puzzle(100).solve()
    assert (route.moves, route[2**99 - 1].disk, route[-1].target) == (2**100 - 1, 100, "C")
    assert route[2**99 :].moves == 2**99 - 1
    with pytest.raises(IndexError):
        route[2**100 - 1]


def test_an_unproven_count_says_so():
    plain, short = (HARD.count(memory="2MB", shorten=shorten) for shorten in (False, True))
    assert not plain.proven and short.at_least < short.moves < plain.moves


def test_a_game_counts_down_and_goes_to_the_binary():
    game = Game(Puzzle(start="BACCA", pegs=4))
    for left, step in reversed(list(enumerate(reversed(game.puzzle.solve())))):
        assert game.play(step) == step
        assert game.distance() == hanoi.Count(left, True)
    assert game.solved and game.legal_moves() == []
    assert command("verify", text=game.save()).startswith("optimal")
    assert Game.load(game.save().encode("utf-16")).solved


@pytest.mark.parametrize(
    "move", ["BA", "AA", "AZ", "AD", "", "\ud800", None, hanoi.Step(3, "A", "B")]
)
def test_an_illegal_move_changes_nothing(move):
    game = Game(Puzzle())
    with pytest.raises(hanoi.IllegalMove):
        game.play(move)
    assert (game.position, game.moves) == ("AAA", 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Puzzle(101), "100"),
        (lambda: Puzzle(-1), "disks"),
        (lambda: Puzzle(2**200), "disks"),
        (lambda: Puzzle(pegs=2.5), "pegs"),
        (lambda: Puzzle(rules="\ud800"), "rules"),
        (lambda: Puzzle(start=[[1, 2], [], []]), "start"),
        (lambda: Puzzle().count(memory=1), "memory"),
        (lambda: Puzzle().verify("", answer="("), "answer"),
        (lambda: Puzzle().verify("", names=["a", "b", "c", "d"]), "names"),
        (lambda: Puzzle(30, 4, "cyclic").count(memory="1MB"), "memory"),
        (lambda: hanoi.scramble(3, moves=8), "largest possible is 7"),
        (lambda: hanoi.scramble(3, count=10**12), "count"),
        (lambda: hanoi.scramble(3, seed=-1), "seed"),
        (lambda: Game(Puzzle(30, 4, "cyclic")), "at most"),
        (lambda: Game(3), "Puzzle"),
        (lambda: Game.load("{\ud800"), "."),
    ],
)
def test_a_bad_argument_names_its_cause(call, cause):
    with pytest.raises(hanoi.HanoiError, match=cause) as raised:
        call()
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), ValueError)


@pytest.mark.parametrize("reply", ["", "\ud800", b"\0\xff", None, float("nan"), object(), "[" * 99])
def test_a_bad_reply_is_a_report(reply):
    report = Puzzle().verify(reply)
    assert (report.verdict, bool(report)) == ("unreadable", False)


def test_a_reply_may_be_a_list_or_marked_by_a_pattern():
    puzzle = Puzzle(2)
    for reply in (
        puzzle.solve(),
        list(puzzle.solve()),
        ["AB", "AC", "BC"],
        [(0, 1), (0, 2), (1, 2)],
    ):
        assert puzzle.verify(reply).verdict == "optimal"
    assert puzzle.verify("AC <<AB\nAC\nBC>>", answer=re.compile("<<(.*)>>", re.S))
    assert puzzle.verify("AC CB AC BC") and not puzzle.verify("AC CB AC BC", optimal=True)


def test_a_template_is_given_or_shown():
    printed = "B gets 1 from A\nC gets 2 from A\nC gets 1 from B"
    assert 'template="{to} gets {disk} from {from}"' in str(Puzzle(2).verify(printed))
    assert Puzzle(2).verify(printed, template="{to} gets {disk} from {from}")
    assert Puzzle(2).verify("A a B\nA a C\nB a C").read.template == "{from} a {to}"


def test_chat_messages_mean_the_last_reply():
    puzzle, reply = Puzzle(2), "<answer>\nAB\nAC\nBC\n</answer>"
    asked = {"role": "user", "content": puzzle.prompt()}
    for messages in (
        [asked, {"role": "assistant", "content": reply, "reasoning": "<answer>AC</answer>"}],
        [{"content": [{"type": "text", "text": reply}]}],
        {"content": reply},
    ):
        assert puzzle.verify(messages).verdict == "optimal"
        assert puzzle.verify(messages, tagged=True).verdict == "optimal"
    assert puzzle.verify([asked]).error.kind == "no-moves"


def test_tagged_reads_only_the_tags_and_tells_a_reply_that_was_cut_off():
    assert not Puzzle(2).verify("AB AC BC", tagged=True).read.cut_off
    assert not Puzzle(2).verify("AB AC BC", tagged=True)
    assert Puzzle(2).verify("<answer>\nAB\nA", tagged=True).read.cut_off


def test_a_report_names_the_mistake_in_a_recursion():
    report = Puzzle(3).verify("AC AB BC AC CA CB BA")
    assert report.diagnosis.statements == ["second-call"]
    assert report.departure == hanoi.Departure(3, 1, "C->B", "disks 1-2 from A to B")
    assert hash(report) == hash(pickle.loads(pickle.dumps(report)))
    assert Puzzle(2).verify("AB AC BC").diagnosis is None


def test_everything_is_picklable():
    puzzle = Puzzle(start="ACC", goal="B", pegs=4)
    for value in (puzzle, puzzle.count(), puzzle.solve()[0], puzzle.verify("AB AB")):
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin)) == (value, hash(value))
    assert eval(repr(puzzle)) == puzzle != Puzzle()
    assert list(pickle.loads(pickle.dumps(puzzle.solve()[1:]))) == list(puzzle.solve())[1:]
    game = Game(puzzle)
    game.play("AD")
    twin = copy.deepcopy(game)
    assert twin.undo() and (twin.position, game.position) == ("ACC", "DCC")
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        assert [report.moves for report in pool.map(puzzle.verify, ["AD", "AB CA"])] == [1, 2]


def test_a_notebook_gets_a_board():
    assert Game(Puzzle())._repr_svg_() == Puzzle()._repr_svg_()
    assert Puzzle()._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    "work",
    [
        HARD.count,
        lambda: HARD.verify("AB"),
        lambda: hanoi.scramble(20, 4, moves=200, seed=1),
        lambda: Puzzle().verify("A->B\nB->A\n" * 30_000_000),
    ],
)
def test_ctrl_c_from_another_thread_stops_a_search(work):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert Puzzle(5, 4, start="ABCDA").count().proven
