import csv
import signal
from pathlib import Path

import numpy as np
import pytest
from support import SHARED, boxes, clears, grid_text, needs_shared, noise, unstamp

from unstamp import VerificationError, flip
from unstamp.flip.large import piece
from unstamp.flip.large.ledger import Ledger
from unstamp.flip.verification import budget

HARD = boxes(100, 300, 1)  # Its bounds stay apart.


def known(folder):
    with (SHARED / "flip" / folder / "known.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        (board,) = flip.read(SHARED / "flip" / folder / row["file"])
        yield np.array([list(line) for line in board.lines]) % 2, row


def with_lines_shuffled(board):
    padded, rng = np.pad(board, 1), np.random.default_rng(0)
    odd = padded[1:, 1:] ^ padded[:-1, 1:] ^ padded[1:, :-1] ^ padded[:-1, :-1]
    return (rng.permutation(rng.permutation(odd), axis=1).cumsum(0).cumsum(1) % 2)[:-1, :-1]


@needs_shared
def test_the_ioi_inputs_are_proven_also_when_shuffled():
    for board, row in known("ioi2002"):
        for each in (board, with_lines_shuffled(board)):
            solution = flip.solve(each, time_limit=200)
            assert (solution.count, solution.optimal) == (int(row["optimum"]), True)
            assert clears(each, solution.rectangles)


@pytest.mark.slow
@needs_shared
def test_the_boards_with_known_optima_are_proven():
    for board, row in known("boards"):
        if row["at_least"] == row["at_most"]:
            solution = flip.solve(board, time_limit=200)
            assert (solution.count, solution.optimal) == (int(row["at_most"]), True)


@pytest.mark.parametrize(
    ("board", "fewest"),
    [
        (np.indices((201, 300))[0] % 2, 100),
        (np.indices((200, 200)).sum(0) % 2, 200),
        (np.tri(300, dtype=int), 300),
        (np.arange(20_001)[None] % 2, 10_000),
        (np.arange(20_001)[:, None] % 2, 10_000),
        (np.indices((200, 200)).prod(0) % 2, 10_000),
        (np.kron(np.eye(60, dtype=int), np.pad(np.eye(3, dtype=int), 1)), 180),
    ],
    ids=["stripes", "checkerboard", "one long cycle", "strip", "column", "dots", "many pieces"],
)
def test_regular_patterns(board, fewest):
    solution = flip.solve(board, time_limit=200, certificate=True)
    assert (solution.count, solution.optimal) == (fewest, True)
    assert clears(board, solution.rectangles)


@pytest.mark.slow
def test_one_job_gives_the_same_rectangles_each_time(folder):
    Path("board").write_text(grid_text(boxes(32, 60, 2)))
    words = ["solve", "flip", "board", "--json", "--jobs", 1, "--seed", 5, "--time-limit", 200]
    first, second = (unstamp(*words, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.returncode == 0
    assert first.stdout == second.stdout


def test_tampering_is_caught():
    board = np.tri(60, dtype=int) ^ boxes(60, 5, 0)
    result = flip.solve(board, certificate=True, time_limit=200).to_json()
    certificate, (first, *others) = result["certificate"], result["rectangles"]
    assert flip.verify_certificate(board, certificate) == certificate["lower_bound"]
    weights = certificate["weights"]
    for change in (
        {"lower_bound": certificate["lower_bound"] + 1},
        {"version": 2},
        {"version": 4},
        {"weights": weights[1:]},
        {"weights": [*weights, 1]},
        {"weights": [0, *weights[1:]]},
        {"weights": [-5, *weights[1:]]},
        {"weights": [float(weight) for weight in weights]},
        {"weights": [10**12, *weights[1:]]},
        {"weights": None},
    ):
        with pytest.raises(VerificationError):
            flip.verify_certificate(board, certificate | change)
    for wrong in ([0, 0, 0, 0], [-1, 0, 1, 1], [0, 0, 61, 1], first[:3], [*first[:3], 1.5], None):
        with pytest.raises(VerificationError):
            flip.verify(board, [first, *others, wrong, wrong])
    with pytest.raises(VerificationError, match="is 1"):
        flip.verify(board, others)


def test_a_certificate_of_version_1_stays_readable():
    saved = {"version": 1, "lower_bound": 3, "weights": [1, 1, 1, 1, 1, 1, 1, 1]}
    assert flip.verify_certificate(["001", "010", "100"], saved) == 3


@pytest.mark.parametrize("shape", [(1, 300), (300, 1), (17, 19), (4, 4)])
def test_the_verifier_agrees_with_flipping_cell_by_cell(shape):
    rng, board, rectangles = np.random.default_rng(0), np.zeros(shape, bool), []
    for _ in range(60):
        (top, bottom), (left, right) = (sorted(rng.choice(n + 1, 2, replace=False)) for n in shape)
        with pytest.raises(VerificationError):
            flip.verify(board, [*rectangles, (top, left, bottom, right)])
        board[top:bottom, left:right] ^= True
        rectangles.append((top, left, bottom, right))
        flip.verify(board, rectangles)


def diagonal(*boards):
    """Boards that share no line, so that each is a piece of its own."""
    whole = np.zeros(np.sum([np.add(board.shape, 1) for board in boards], axis=0), bool)
    y = x = 0
    for board in boards:
        whole[y : y + len(board), x : x + board.shape[1]] = board
        y, x = y + len(board) + 1, x + board.shape[1] + 1
    return whole


@pytest.fixture
def needy(monkeypatch):
    """A board that needs branching, and a budget that has room for its proof once, not twice."""
    board, spent = boxes(28, 40, 62), []
    check = piece.piece_bound

    def counted(corners, proof, budget):
        flips = check(corners, proof, budget)
        spent.append(budget.spent)
        return flips

    with monkeypatch.context() as patch:
        patch.setattr(piece, "piece_bound", counted)
        assert flip.solve(board, jobs=1, time_limit=200).optimal
    monkeypatch.setattr(budget, "BASE_STEPS", max(spent) * 11 // 10)
    monkeypatch.setattr(budget, "STEPS_PER_CORNER", 0)
    return board


def test_a_piece_beside_a_large_easy_one_gets_the_budget_that_it_needs(needy):
    board = diagonal(needy, noise(100, 100, 0))
    solution = flip.solve(board, jobs=1, certificate=True, time_limit=200)
    assert flip.verify_certificate(board, solution.certificate) == solution.count


def test_the_pieces_together_never_pass_the_budget(needy, monkeypatch):
    board, notes, exchange = diagonal(needy, needy, needy), [], Ledger.exchange

    def stop_once_refused(ledger, *steps):
        is_booked = exchange(ledger, *steps)
        if not is_booked:
            signal.raise_signal(signal.SIGINT)  # The search would go on until its time is up.
        return is_booked

    monkeypatch.setattr(Ledger, "exchange", stop_once_refused)
    with pytest.raises(flip.Interrupted) as stopped:
        flip.solve(board, jobs=1, certificate=True, time_limit=200, note=notes.append)
    solution = stopped.value.solution
    assert notes == ["a bound was left out, since the pieces' proofs are too long to check"]
    assert flip.verify_certificate(board, solution.certificate) == solution.lower_bound
    assert not solution.optimal


def test_a_better_bound_gives_back_the_steps_of_the_one_before():
    ledger, whole = Ledger(100), budget.steps_for(100)
    assert ledger.exchange(50, 0, whole // 2)
    assert not ledger.has_lent
    assert ledger.exchange(50, whole // 2, whole - 1)
    assert (ledger.has_lent, ledger.has_refused) == (True, False)
    assert [ledger.exchange(50, 0, steps) for steps in (2, 1)] == [False, True]
    assert ledger.has_refused
