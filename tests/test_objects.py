"""Public objects refuse bad values, and those of earlier releases keep working."""

import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from unstamp import InputError, addition, contest, flip

SOLUTION = vars(flip.solve(["10", "01"]))
PICTURE = addition.render(2, 2)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (flip.Board, {"rows": 2, "columns": 2, "lines": (b"1", b"1")}),
        (flip.Board, {"rows": 2, "columns": 1, "lines": (b"1",)}),
        (flip.Board, {"rows": 1, "columns": 1, "lines": (b"2",)}),
        (flip.Board, {"rows": 1, "columns": 1, "lines": ("1",)}),
        (flip.Board, {"rows": 0, "columns": 0, "lines": ()}),
        (flip.Solution, SOLUTION | {"count": 1}),
        (flip.Solution, SOLUTION | {"lower_bound": 1}),
        (flip.Solution, SOLUTION | {"rows": 1}),
        (flip.Solution, SOLUTION | {"rectangles": [1, 2]}),
        (flip.Solution, SOLUTION | {"certificate": "mine"}),
        (flip.Certificate, {"version": 9, "lower_bound": 1, "weights": (1, 1, 1, 1)}),
        (flip.Certificate, {"version": 1, "lower_bound": -1, "weights": (1, 1, 1, 1)}),
        (flip.Certificate, {"version": 1, "lower_bound": 1, "weights": (1, 1, 1, 0)}),
        (flip.Certificate, {"version": 2, "lower_bound": 1, "weights": (), "proofs": ["x"]}),
        (addition.Picture, {"width": 2, "lines": PICTURE.lines}),
        (addition.Picture, {"width": 1, "lines": PICTURE.lines[:8]}),
        (addition.Font, {"digits": ("abc",) * 9}),
        (addition.Font, {"digits": ("xyz",) * 10}),
        (addition.Solution, vars(addition.solve(PICTURE)) | {"sum": "44"}),
        (addition.Repair, {"kind": "diagonal", "row": 0, "index": 0}),
        (addition.Repair, {"kind": "vertical", "row": 4, "index": 0}),
        (addition.Repair, {"kind": "horizontal", "row": 4, "index": -1}),
    ],
)
def test_constructors_refuse_bad_values(kind, fields):
    with pytest.raises(InputError):
        kind(**fields)


@pytest.mark.parametrize("kind", [flip.Board, flip.Progress, addition.Repair, contest.Report])
def test_constructors_refuse_unknown_and_missing_fields(kind):
    for fields in ({"rowz": 3}, {}):
        with pytest.raises(TypeError):
            kind(**fields)


def test_numpy_scalars_are_numbers():
    board = flip.Board(rows=np.int8(2), columns=np.int64(2), lines=[b"10", b"01"])
    assert board == flip.as_board(["10", "01"])
    options = {"time_limit": np.float32(2), "seed": np.uint8(1), "jobs": np.int32(1)}
    solution = flip.solve(board, gap=np.int64(1), certificate=True, **options)
    as_numpy = {"version": 1, "lower_bound": np.int64(2), "weights": np.ones(6, int)}
    assert flip.verify_certificate(board, as_numpy) == solution.count == 2
    assert contest.check("flip", b"10\n01", b"myonmyon", time_limit=np.int64(1)).exit_code == 0


def test_summands_may_come_from_an_iterator(folder):
    wanted = contest.generate("addition", summands=(37, 34))
    assert contest.generate("addition", summands=map(int, ["37", "34"])) == wanted
    paths = contest.generate_files("addition", ".", summands=iter([37, 34]), count=2)
    assert [path.read_text() for path in paths[::2]] == [wanted] * 2


@pytest.mark.parametrize("case", ["3", np.uint8(3)])
def test_a_case_is_a_whole_number_or_text(case):
    assert flip.format_solution(flip.solve("1"), "ioi", case=case).startswith("#FILE xor 3\n")


@pytest.mark.parametrize("kind", [iter, np.array])
def test_a_command_is_any_sequence_of_words(kind):
    assert (
        contest.stress("flip", kind(["echo", "myon"]), replay=b"1 1 0", timeout=60).verdict == "ok"
    )
    with pytest.raises(InputError, match="list of words"):
        contest.stress("flip", kind([]))


def test_arguments_that_the_docs_never_showed_are_refused(folder):
    with pytest.raises(InputError, match="whole number"):
        flip.format_solution(flip.solve("1"), "ioi", case=1.5)
    with pytest.raises(InputError, match="list of words"):
        contest.stress("flip", {"true": 1})
    with pytest.raises(InputError, match="must be a path"):
        flip.draw(flip.solve("1")).save("a.svg", inputs=[b"a.svg"])


def test_what_only_the_library_fills_takes_a_programs_own_values():
    verdict = contest.check("flip", b"1\n1\n0\n", b"myon")
    assert contest.Verdict(**verdict.to_json()).exit_code == 0
    assert (
        flip.Progress(count=1, lower_bound=1, seconds=np.float32(1), compiling=False).seconds == 1
    )
    mine = flip.Solution(**SOLUTION | {"proof": "mine"})
    assert mine.to_json()["proof"] == "mine"
    with pytest.raises(InputError, match="a proof is one of"):
        flip.Solution.from_json(mine.to_json())


def test_each_subpackage_is_an_attribute():
    script = "import unstamp; [getattr(unstamp, name) for name in unstamp.__all__]; unstamp.drawing"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_results_pickled_by_the_first_release_equal_todays():
    board = ["10", "01"]
    today = [
        flip.as_board(board),
        flip.solve(board, certificate=True),
        flip.Progress(count=2, lower_bound=1, seconds=0.5, compiling=False),
        addition.nearest(addition.render(6, 0), font="tailless-6"),
        addition.explain(addition.render(6, 0), font="tailless-6"),
        contest.Verdict(status="accepted", message="1 dataset"),
        contest.Report(problem="flip", verdict="ok", runs=3),
    ]
    saved = pickle.loads(Path(__file__).with_name("saved_results.pickle").read_bytes())
    assert saved == today == copy.deepcopy(today)
    assert set(saved) == set(today)
    assert saved[-1].to_json() == today[-1].to_json()


SAVED_LINES = Path(__file__).with_name("saved_lines.jsonl").read_text().splitlines()


@pytest.mark.parametrize("saved", list(map(json.loads, SAVED_LINES)), ids=lambda e: e["release"])
def test_what_each_release_printed_loads_and_serves_as_a_start(saved, folder):
    fields = json.loads(saved["line"])
    if saved["problem"] == "addition":
        loaded = addition.Solution.from_json(saved["line"], saved["input"])
        assert loaded == (addition.nearest if "repairs" in fields else addition.solve)(
            saved["input"]
        )
        assert addition.Solution.from_json(fields).to_json().items() <= fields.items()
        return
    loaded = flip.Solution.from_json(saved["line"])
    assert loaded.to_json().items() <= fields.items()
    assert flip.solve(saved["input"], start_from=loaded, time_limit=0).count <= loaded.count
    Path("board").write_text(saved["input"])
    Path("board.json").write_text(saved["line"])
    assert flip.build("board", ".", time_limit=0)[0].count <= loaded.count
    assert contest.check("flip", "board", "board.json", score=True, no_solve=True).exit_code == 0


def test_from_json_is_the_inverse_of_to_json():
    solution = flip.solve(["1100", "1111", "0110", "1000"], certificate=True)
    assert flip.Solution.from_json(solution.to_json()) == flip.Solution(**solution.to_json())
    assert flip.Solution.from_json(json.dumps(solution.to_json())) == solution
    damaged = str(PICTURE)[:2] + str(PICTURE)[2:].replace("1", "0")
    for answer in (addition.solve(PICTURE), addition.nearest(damaged)):
        assert addition.Solution.from_json(answer.to_json()) == answer
    no = addition.solve(damaged).to_json()
    assert addition.Solution.from_json(no).to_json() == no
    with pytest.raises(InputError, match="give from_json the picture"):
        addition.draw(addition.Solution.from_json(no))


@pytest.mark.parametrize(
    ("change", "picture"),
    [({"sum": "5"}, None), ({"solvable": False}, None), ({}, addition.render(1, 1))]
    + [
        ({"repairs": each}, None)
        for each in (5, [{}], [{"kind": "vertical", "row": 0, "index": 9}])
    ],
)
def test_a_saved_addition_that_is_false_does_not_load(change, picture):
    with pytest.raises(InputError):
        addition.Solution.from_json(addition.solve(PICTURE).to_json() | change, picture)
