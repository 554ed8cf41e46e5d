"""Each large-board route, forced on small boards and compared with the exact search."""

import itertools
import math
import random

import numpy as np
import pytest
from support import boxes, clears, noise

from unstamp import flip
from unstamp.flip import exact
from unstamp.flip.certificate import proven_bound
from unstamp.flip.corners import odd_corners
from unstamp.flip.large import cover
from unstamp.flip.large.bound import linear_program
from unstamp.flip.large.graph import pieces
from unstamp.flip.large.listing import cycles_up_to, light_cycles
from unstamp.flip.large.piece import Piece
from unstamp.flip.large.search import cooling_runs, dense_walk

BOARDS = [noise(7, 8, seed) for seed in range(25)] + [boxes(12, 12, seed) for seed in range(25)]
BOARDS += [np.eye(9, dtype=bool), np.tri(8, dtype=bool), np.tri(9, dtype=bool) ^ boxes(9, 2, 0)]


def fresh_pieces():
    """Yield each connected piece, a board of it alone, and its optimum."""
    for board in BOARDS:
        y, x = np.array(list(odd_corners(flip.as_board(board))), np.int32).T
        for place in pieces(y.copy(), x.copy()):
            odd = np.zeros(np.add(board.shape, 1), int)
            odd[y[place], x[place]] = 1
            alone = (odd.cumsum(0).cumsum(1) % 2)[:-1, :-1]
            yield Piece(y[place], x[place], math.inf), alone, flip.solve(alone).count


def advance(piece, task, steps, until=None):
    for _ in itertools.islice(task, steps):
        if piece.done or piece.count == until:
            break


def test_the_walk_gives_valid_answers_and_solves_noise():
    for piece, board, fewest in fresh_pieces():
        advance(piece, dense_walk(piece, 0), 50)
        assert clears(board, piece.rectangles())
        assert piece.lower_bound <= fewest <= piece.count == len(piece.rectangles())
    y, x = np.array(list(odd_corners(flip.as_board(noise(60, 60, 0)))), np.int32).T
    piece = Piece(y, x, math.inf)
    assert not piece.done
    advance(piece, dense_walk(piece, 0), 50)
    assert piece.count == math.ceil(len(y) / 4)


@pytest.mark.parametrize("pooled", [True, False])
def test_annealing_reaches_the_optimum(pooled, monkeypatch):
    if not pooled:
        monkeypatch.setattr("unstamp.flip.large.piece._MOST_SQUARES", 1)
    for piece, board, fewest in fresh_pieces():
        advance(piece, cooling_runs(piece, random.Random(0)), 300, until=fewest)
        assert clears(board, piece.rectangles())
        assert piece.count == len(piece.rectangles()) == fewest


def test_the_weights_bound_the_optimum_at_every_step_and_the_verifier_agrees():
    improved = 0
    for piece, board, fewest in fresh_pieces():
        by_corners = piece.lower_bound
        for _ in itertools.chain(linear_program(piece), [None]):
            assert piece.lower_bound <= fewest
            if piece.weights is not None:
                proven = proven_bound(flip.as_board(board), piece.weights.tolist())
                assert piece.lower_bound <= max(proven, by_corners) <= fewest
        improved += piece.lower_bound > by_corners
    assert improved > 10


@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize("relax", [True, False])
def test_the_exact_cover_decides_the_optimum(weighted, relax, monkeypatch):
    decide = cover._decide
    monkeypatch.setattr(cover, "_decide", lambda *given, **_: decide(*given, relax=relax))
    for piece, board, fewest in itertools.islice(fresh_pieces(), 0, None, 2):
        if weighted:
            advance(piece, linear_program(piece), 1000)
        advance(piece, cover.exact_cover(piece), 30)
        assert (piece.count, piece.lower_bound) == (fewest, fewest)
        assert clears(board, piece.rectangles())


def test_a_list_that_was_cut_short_proves_nothing(monkeypatch):
    monkeypatch.setattr(cover, "_MOST_CYCLES", 1)
    for piece, _, fewest in fresh_pieces():
        advance(piece, cover.exact_cover(piece), 30)
        assert piece.lower_bound <= fewest


def simple_cycles(graph):
    """Every cycle, as a set of edges, by trying every subset."""
    ends = list(zip(graph.row.tolist(), graph.column.tolist(), strict=True))
    for size in range(4, len(ends) + 1, 2):
        for edges in itertools.combinations(range(len(ends)), size):
            lines = [line for edge in edges for line in ends[edge]]
            if all(lines.count(line) == 2 for line in lines):
                reached = {lines[0]}
                for _ in edges:
                    reached.update(*(ends[edge] for edge in edges if reached & {*ends[edge]}))
                if len(reached) == size:
                    yield frozenset(edges)


@pytest.mark.parametrize("seed", range(12))
def test_listing_and_both_lightest_cycle_searches_match_brute_force(seed):
    board = flip.as_board(noise(3, 4, seed) | np.eye(3, 4, dtype=bool))
    y, x = np.array(list(odd_corners(board)), np.int32).T
    graph = Piece(y, x, math.inf).graph
    weights = np.random.default_rng(seed).integers(1, 20, graph.edges)
    weighed = {cycle: sum(weights[list(cycle)]) for cycle in simple_cycles(graph)}
    listed, whole = cycles_up_to(graph, weights, 60, 10_000, 10**6)
    found = [frozenset(edges.tolist()) for edges in np.split(listed.edge, listed.start[1:])[:-1]]
    assert whole
    assert len(found) == len(set(found))
    assert set(found) == {cycle for cycle, weight in weighed.items() if weight <= 60}
    lightest = min(weighed.values())
    assert light_cycles(graph, weights, 1000, np.arange(graph.rows), 3)[1] == lightest
    if len(list(pieces(y.copy(), x.copy()))) == 1:
        assert proven_bound(board, weights.tolist()) == len(y) // 2 - weights.sum() // lightest


@pytest.mark.parametrize("time_limit", [0, 0.003, 0.05, 30])
def test_the_bound_never_exceeds_the_optimum_at_any_time_limit(time_limit, monkeypatch):
    optima = [flip.solve(board).count for board in BOARDS]
    monkeypatch.setattr(exact, "clear_lattice", lambda *_: None)
    for board, fewest in zip(BOARDS, optima, strict=True):
        solution = flip.solve(board, time_limit=time_limit, certificate=True)
        assert flip.verify_certificate(board, solution.certificate) <= solution.lower_bound
        assert solution.lower_bound <= fewest <= solution.count
        assert solution.optimal == (solution.lower_bound == solution.count)
        assert solution.optimal or time_limit < 30
        assert clears(board, solution.rectangles)
