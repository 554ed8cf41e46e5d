"""A long run is the user's to control."""

import itertools
import json
import os
import pickle
import signal
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from support import UNSTAMP, boxes, clears, grid_text, unstamp

from unstamp import VerificationError, flip
from unstamp.flip.corners import sweep
from unstamp.flip.large import piece, race
from unstamp.flip.large.bounds import scaling
from unstamp.flip.verification import rectangles

HARD = boxes(100, 300, 1)  # Its bounds stay apart.
WEIGHED = np.tri(80, dtype=bool) ^ boxes(80, 4, 0)  # Only weights prove it.


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    before = threading.enumerate()
    yield
    assert threading.enumerate() == before
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize(("gap", "flips"), [(9, 9), ("9", 9), ("4%", 10)])
def test_a_gap_stops_the_search_early(gap, flips):
    solution = flip.solve(HARD, gap=gap, time_limit=200)
    assert 0 < solution.count - solution.lower_bound <= flips
    assert not solution.optimal


@pytest.mark.slow
def test_a_gap_that_is_reached_exits_0_and_one_that_is_not_exits_3():
    done = unstamp("solve", "flip", "--json", "--gap", "5%", stdin=grid_text(HARD))
    assert (done.returncode, json.loads(done.stdout)["optimal"]) == (0, False)
    done = unstamp("solve", "flip", "--json", "--gap", 1, "--time-limit", 0, stdin=grid_text(HARD))
    result = json.loads(done.stdout)
    assert (done.returncode, result["optimal"]) == (3, False)
    assert f"not proven shortest; the lower bound is {result['lower_bound']}" in done.stderr
    assert clears(HARD, result["rectangles"])


def test_a_start_is_never_lost():
    board = np.block(
        [[HARD, np.zeros((100, 81), bool)], [np.zeros((81, 100)), np.pad(WEIGHED, (1, 0))]]
    )
    first = flip.solve(board, gap=6, certificate=True, time_limit=200)
    assert first.lower_bound > flip.solve(board, time_limit=0).lower_bound
    for start in (first, first.to_json()):
        again = flip.solve(board, start_from=start, time_limit=0, certificate=True)
        assert again.count <= first.count
        assert flip.verify_certificate(board, again.certificate) == first.lower_bound
    assert flip.solve(board, start_from=first.rectangles, time_limit=0).count <= first.count
    assert flip.solve(WEIGHED, start_from=sweep(flip.as_board(WEIGHED)), time_limit=200).optimal


def test_a_start_is_verified_and_its_bare_claims_are_ignored():
    start = flip.solve(HARD, time_limit=0, certificate=True).to_json()
    boast = {"rectangles": start["rectangles"], "lower_bound": start["count"], "optimal": True}
    assert not flip.solve(HARD, start_from=boast, time_limit=0).optimal
    forged = start["certificate"] | {"lower_bound": start["count"]}
    for change in ({"rectangles": start["rectangles"][1:]}, {"certificate": forged}):
        with pytest.raises(VerificationError):
            flip.solve(HARD, start_from=start | change, time_limit=0)


@pytest.mark.slow
def test_the_command_starts_from_any_saved_list(folder):
    Path("board").write_text(grid_text(HARD))
    saved = flip.solve(HARD, gap=9, time_limit=200)
    words = "solve", "flip", "board", "--start-from", "saved", "--time-limit", 0, "--json"
    Path("saved").write_text(flip.format_solution(saved, "ioi"))
    assert json.loads(unstamp(*words).stdout)["count"] <= saved.count
    for text, cause in {
        "myon": "spell",
        "1\n1 1 1 1": "after the flips",
        "0\n0": "2 answers",
    }.items():
        Path("saved").write_text(text)
        done = unstamp(*words)
        assert (done.returncode, done.stdout) == (2, "")
        assert "saved: " in done.stderr
        assert cause in done.stderr


@pytest.mark.parametrize("stop", [press_ctrl_c, lambda: signal.default_int_handler(2, None)])
def test_progress_closes_in_and_ctrl_c_keeps_the_best(stop):
    seen = []

    def watch(progress):
        if not progress.compiling:
            seen.append(progress)
        if len(seen) >= 10 and "search" in progress.activity:
            stop()

    with pytest.raises(flip.Interrupted) as caught:
        flip.solve(HARD, time_limit=200, progress=watch)
    solution = pickle.loads(pickle.dumps(caught.value)).solution
    assert seen[0].lower_bound <= solution.lower_bound < solution.count <= seen[-1].count
    assert clears(HARD, solution.rectangles)
    for earlier, later in itertools.pairwise(seen):
        assert later.count <= earlier.count
        assert (later.count_age == 0) == (later.count < earlier.count)
        assert (later.bound_age == 0) == (later.lower_bound > earlier.lower_bound)


@pytest.mark.parametrize(
    ("module", "name"), [(rectangles, "check_clears"), (race, "rectangles"), (piece, "piece_bound")]
)
def test_ctrl_c_while_verifying_gives_the_answer(module, name, monkeypatch):
    original = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: (press_ctrl_c(), original(*given))[1])
    with pytest.raises(flip.Interrupted) as caught:
        flip.solve(WEIGHED, time_limit=200, certificate=True)
    solution = caught.value.solution
    assert clears(WEIGHED, solution.rectangles)
    assert flip.verify_certificate(WEIGHED, solution.certificate) == solution.lower_bound


def test_many_jobs_start_no_more_threads_than_there_are_cores(monkeypatch):
    monkeypatch.setattr(race, "_cores", lambda: 2)
    before, seen = threading.active_count(), set()
    flip.solve(HARD, jobs=256, gap=9, progress=lambda _: seen.add(threading.active_count()))
    assert max(seen) == before + 2


def test_an_error_in_a_callback_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        flip.solve(HARD, progress=lambda now: "search" in now.activity and 1 / 0)


@pytest.mark.parametrize(("module", "name"), [(scaling, "light_cycles"), (piece, "build")])
def test_a_failed_route_gives_the_answer_and_a_note(module, name, monkeypatch):
    def fail(*_):
        raise MemoryError

    def note(message):
        notes.append(message)
        press_ctrl_c()

    flip.solve(HARD, time_limit=0)
    monkeypatch.setattr(module, name, fail)
    notes = []
    with pytest.raises(flip.Interrupted) as caught:
        flip.solve(HARD, time_limit=200, note=note, certificate=True)
    solution = caught.value.solution
    assert "failed (MemoryError)" in notes[0]
    assert clears(HARD, solution.rectangles)
    assert flip.verify_certificate(HARD, solution.certificate) == solution.lower_bound


def test_weights_are_rechecked_beside_a_piece_that_the_exact_search_settles(monkeypatch):
    board = np.zeros((90, 90), bool)
    board[:80, :80], board[85:, 85:] = WEIGHED, np.eye(5)
    honest = flip.solve(board, time_limit=200)
    assert honest.optimal
    monkeypatch.setattr(scaling.Dual, "flips", property(lambda self: len(self.weights) // 2))
    with pytest.warns(RuntimeWarning, match="the weights prove"):
        solution = flip.solve(board, time_limit=1)
    assert solution.lower_bound <= honest.count


def projective_plane(order):
    """The board whose odd corners are the incidences. Its corner graph has no 4-cycle."""
    points = [(1, a, b) for a in range(order) for b in range(order)]
    points = np.array([*points, *((0, 1, a) for a in range(order)), (0, 0, 1)])
    return ((points @ points.T % order == 0).cumsum(0).cumsum(1) % 2)[:-1, :-1]


def test_with_no_time_left_a_certificate_needs_no_search_for_cycles(monkeypatch):
    board = projective_plane(7)
    corners = 57 * 8
    assert flip.solve(board, gap=corners // 13, time_limit=200).lower_bound == corners // 3
    monkeypatch.setattr(piece, "piece_bound", None)
    monkeypatch.setattr("unstamp.flip.verification.cycles.shortest_paths", None)
    solution = flip.solve(board, time_limit=0, certificate=True)
    assert flip.verify_certificate(board, solution.certificate) == corners // 4


def interrupt_at(text, env):
    """Solve HARD with a terminal as standard error, and press Ctrl-C when the text shows."""
    Path("board").write_text(grid_text(HARD))
    ours, theirs = os.openpty()
    words = [*UNSTAMP, "solve", "flip", "board", "--certificate", "--time-limit", "200"]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100"} | env
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        screen = b""
        while text not in screen:
            screen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
        while b"the lower bound is" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    assert (process.returncode, result["optimal"]) == (3, False)
    assert clears(HARD, result["rectangles"])
    assert flip.verify_certificate(HARD, result["certificate"]) == result["lower_bound"]
    return screen


@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_exits_3(folder):
    screen = interrupt_at(b"working on: ", {})
    assert b" s ago), bound " in screen
    assert b"interrupted" in screen


@pytest.mark.slow
def test_ctrl_c_while_compiling_still_gives_an_answer(folder):
    assert b"Traceback" not in interrupt_at(b"is compiling", {"NUMBA_CACHE_DIR": str(folder)})
