import pickle
import random
from collections import Counter
from itertools import product
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import clears, flip_distances, noise, rows_of

from unstamp import InputError, VerificationError, flip
from unstamp.flip import exact

boards = st.builds(
    noise, st.integers(1, 8), st.integers(1, 8), st.integers(0, 10**6), st.floats(0, 1)
)


@pytest.mark.sample(4)
@pytest.mark.parametrize(("rows", "columns"), list(product(range(1, 5), repeat=2)))
def test_every_board_up_to_4x4_matches_breadth_first_search(rows, columns):
    for number, fewest in enumerate(flip_distances(rows, columns).tolist()):
        solution = flip.solve(rows_of(number, rows, columns))
        assert (solution.count, solution.lower_bound, solution.optimal) == (fewest, fewest, True)


@pytest.mark.slow
def test_the_careful_search_matches_breadth_first_search(monkeypatch):
    monkeypatch.setattr(exact, "_HASTY_BUDGET", 0)
    for number in random.Random(1).sample(range(1 << 20), 5000):
        assert flip.solve(rows_of(number, 4, 5)).count == flip_distances(4, 5)[number]


@given(boards)
def test_the_rectangles_clear_the_board(board):
    solution = flip.solve(board)
    assert clears(board, solution.rectangles)
    assert solution.count == len(solution.rectangles) == solution.lower_bound


@given(boards, st.tuples(*[st.integers(0, 9)] * 4))
def test_transposing_mirroring_and_padding_keep_the_count(board, margins):
    padded = np.pad(board, (margins[:2], margins[2:]))
    alike = [board, board.T, board[::-1], board[:, ::-1], padded, board.repeat(3, axis=0)]
    assert len({flip.solve(each).count for each in alike}) == 1


def test_a_board_with_a_hidden_obstacle_needs_no_other_route(monkeypatch):
    monkeypatch.setattr("unstamp.flip.solver.Solver._solve_large", None)
    cells = 0xAA00AA003A01EE00
    rows = rows_of(cells, 8, 8)
    assert flip.solve(rows).optimal


def test_the_hardest_5x5_board_needs_nine():
    assert flip.solve(["10101", "00000", "10101", "00000", "10101"]).count == 9


def test_results_are_frozen_values():
    solution = flip.solve(["10", "01"])
    with pytest.raises(AttributeError):
        solution.count = 1
    assert {solution} == {pickle.loads(pickle.dumps(solution)), flip.solve([[1, 0], [0, 1]])}


def test_a_wrong_search_result_is_never_returned(monkeypatch):
    monkeypatch.setattr(exact.Search, "fewest", lambda *_: [(0, 0, 1, 1)])
    with pytest.raises(VerificationError):
        flip.solve(["10", "01"])


@pytest.mark.parametrize(
    "options",
    [{"time_limit": -1}, {"time_limit": float("nan")}, {"seed": -1}, {"seed": "a"}, {"jobs": 0}]
    + [{"seed": 0.0}, {"seed": False}, {"gap": 0.0}, {"progress": True}, {"note": "print"}]
    + [{"gap": gap} for gap in (-1, 1.5, "-1%", "nan%", "%", "many", None)],
)
def test_bad_options_are_input_errors(options):
    with pytest.raises(InputError):
        flip.solve(["1"], **options)


EVEN_LINES = [line for line in range(64) if line.bit_count() % 2 == 0]


def _counts_from(first):
    """Boards per answer, among those whose least lattice line is EVEN_LINES[first].

    A board is six lattice lines of even weight that add up to zero, and their order does not
    matter, so each sorted choice is solved once and weighted by its number of orders.
    """
    counts = Counter()
    for rest in product(EVEN_LINES[first:], repeat=4):
        lines = [EVEN_LINES[first], *rest]
        lines.append(lines[0] ^ lines[1] ^ lines[2] ^ lines[3] ^ lines[4])
        if lines == sorted(lines):
            corners = np.array([[line >> x & 1 for x in range(6)] for line in lines])
            board = (corners.cumsum(0).cumsum(1) % 2)[:5, :5]
            orders = 720
            for repeats in Counter(lines).values():
                orders //= factorial(repeats)
            counts[flip.solve(board).count] += orders
    return counts


DISTRIBUTION = [1, 225, 17700, 579180, 7038990, 19262790, 6375180, 277740, 2625, 1]


@pytest.mark.slow
def test_the_distribution_over_all_5x5_boards():
    counts = sum(map(_counts_from, range(32)), Counter())
    assert [counts[fewest] for fewest in range(10)] == DISTRIBUTION
