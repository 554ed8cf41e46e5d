"""A board that ran out of time is searched again only with a longer limit."""

import json
import math
import shutil
from pathlib import Path

import pytest
from support import boxes, grid_text, unstamp
from trees import put, stamps

from unstamp import flip
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.results import Results
from unstamp.flip.large.jit import switch
from unstamp.flip.solver import Solver

HARD = boxes(100, 300, 1)  # Its bounds stay apart.
RESULT = Path("build/hard.png.json")


@pytest.fixture(autouse=True)
def hard():
    put("art/hard.png", HARD)


@pytest.fixture
def searches(monkeypatch):
    """The time limit of each search on a large board. Each runs out of its time at once."""
    limits, solve = [], Solver._solve_large

    def out_of_time(solver, board, start, started):
        limits.append(solver.time_limit)
        return solve(solver, board, start, started - solver.time_limit)

    monkeypatch.setattr(Solver, "_solve_large", out_of_time)
    return limits


def recorded():
    return json.loads(RESULT.read_text()).get("time_limit")


def test_an_open_board_is_kept_until_the_limit_is_longer(build, searches):
    build("--time-limit", 2, "--output-format", "svg")
    before = stamps("build")
    for limit in (2, 1):
        code, said = build("--time-limit", limit, "--output-format", "svg")
        assert code == 3
        assert "hard.png: board 1: kept, and only a --time-limit over 2 searches on" in said
        assert "4 kept, 0 solved; 3 proven, 0 within the gap, 1 open" in said
    assert not flip.build("art/hard.png", "build", time_limit=2)[0].optimal
    list(flip.build_tree("art", "build", time_limit=2))
    assert (searches, stamps("build")) == ([2], before)
    build("--time-limit", 2.5)
    assert (searches, recorded()) == ([2, 2.5], 2.5)


def test_the_limit_of_another_board_does_not_count(build, searches):
    build("--time-limit", 2)
    put("art/hard.png", boxes(100, 300, 2))
    build("--time-limit", 1)
    assert (searches, recorded()) == ([2, 1], 1)


def test_each_board_of_a_file_has_its_own_limit(run, searches):
    put("two.txt", f"1\n\n{grid_text(HARD)}")
    words = "solve", "flip", "two.txt", "--format", "grids", "--out", "build", "--time-limit", 2
    run(*words)
    assert "board 2: kept, and only a --time-limit over 2 searches on" in run(*words)[1]
    assert searches == [2]


@pytest.mark.parametrize(
    "value", [None, "9", [9], pytest.param(10**400, id="10**400"), 1e300, math.nan, math.inf]
)
def test_a_time_that_no_search_can_have_used_is_no_limit(value, build, searches):
    build("--time-limit", 1)
    RESULT.write_text(json.dumps(json.loads(RESULT.read_text()) | {"time_limit": value}))
    build("--time-limit", 1)
    assert (searches, recorded()) == ([1, 1], 1)


def test_a_search_that_ended_within_the_gap_records_nothing(build):
    assert build("--gap", 999, "--time-limit", 1)[0] == 0
    assert recorded() is None


def test_a_result_that_is_proven_later_records_no_limit():
    board, folder = flip.as_board("1"), Folder("build", None, print)
    results = Results("art/hard.png", "hard.png", [board], folder)
    results.note_time_limit(0, 1)
    results.offer(0, flip.solve(board, certificate=True))
    results.save()
    assert recorded() is None


def test_a_search_that_was_interrupted_records_nothing(build, monkeypatch):
    def press(*_):
        raise KeyboardInterrupt

    build("--gap", 999, "--time-limit", 0)
    monkeypatch.setattr("unstamp.cli.status.Status.flips", press)
    assert "interrupted" in build()[1]
    assert recorded() is None


def test_a_search_that_lacked_a_route_records_nothing(build, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("unstamp.flip.large.race.pieces", fail)
    assert "building the corner graph failed" in build("--time-limit", 0)[1]
    assert recorded() is None


def test_no_search_that_lacked_numba_records_anything(build, searches, monkeypatch):
    shutil.copy("art/hard.png", "art/hard2.png")  # Only the first gets the note.
    monkeypatch.setattr(switch, "_obstacle", "no Numba")
    monkeypatch.setattr(switch, "_is_obstacle_told", False)
    assert build()[0] == build()[0] == 3
    assert len(searches) == 4


@pytest.mark.parametrize(("ours", "theirs"), [(1, 2), (2, 1)])
def test_two_runs_at_once_keep_the_longer_limit(ours, theirs, build, searches):
    board, folder = flip.as_board(HARD), Folder("build", None, print)
    results = Results("art/hard.png", "hard.png", [board], folder)
    build("--time-limit", theirs)
    results.offer(0, flip.solve(board, time_limit=0, certificate=True))
    results.note_time_limit(0, ours)
    results.save()
    assert recorded() == 2


def test_every_reader_takes_a_result_with_its_folder_and_its_limit(build, run):
    build("--time-limit", 0)
    assert json.loads(RESULT.read_text()).keys() >= {"folder", "time_limit"}
    count = flip.Solution.from_json(RESULT.read_text()).count
    assert run("check", "flip", "art/hard.png", RESULT, "--score", "--no-solve")[0] == 0
    assert run("draw", "flip", "art/hard.png", "--answer", RESULT, "-o", "hard.svg")[0] == 0
    words = "--start-from", RESULT, "--gap", 999, "--output-format", "count"
    assert unstamp("solve", "flip", "art/hard.png", *words).stdout == f"{count}\n"
