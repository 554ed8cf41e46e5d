"""Each large-board route, forced on small boards and compared with the exact search."""

import itertools
import math
import threading

import numpy as np
import pytest
from support import boxes, clears, noise

from unstamp import VerificationError, flip
from unstamp.flip import exact
from unstamp.flip.corners import odd_corners, sweep
from unstamp.flip.cycles import cycles_of
from unstamp.flip.large.bits import random_state
from unstamp.flip.large.bounds import refutation
from unstamp.flip.large.bounds.listing import WeightedGraph, cycles_through
from unstamp.flip.large.bounds.pricing import light_cycles, lightest_first
from unstamp.flip.large.bounds.routes import BoundRoutes, exact_search
from unstamp.flip.large.bounds.scaling import Dual, Scaling
from unstamp.flip.large.bounds.sets import indexed
from unstamp.flip.large.graph import NO_LISTS, Lists, pieces, rectangles
from unstamp.flip.large.piece import Bound, Piece
from unstamp.flip.large.splits.dense import dense_walk
from unstamp.flip.large.splits.search import Settings, search
from unstamp.flip.large.squares import count_squares, list_squares
from unstamp.flip.verification.budget import Budget
from unstamp.flip.verification.cycles import lightest_cycle

BOARDS = [noise(7, 8, seed) for seed in range(25)] + [boxes(12, 12, seed) for seed in range(25)]
BOARDS += [np.eye(9, dtype=bool), np.tri(8, dtype=bool), np.tri(9, dtype=bool) ^ boxes(9, 2, 0)]


def whole(board):
    y, x = np.array(list(odd_corners(flip.as_board(board))), np.int32).T
    return Piece(y.copy(), x.copy(), threading.Event())


def fresh_pieces():
    """Yield each connected piece, a board of it alone, and its optimum."""
    for board in BOARDS:
        y, x = np.array(list(odd_corners(flip.as_board(board))), np.int32).T
        for place in pieces(y.copy(), x.copy()):
            odd = np.zeros(np.add(board.shape, 1), int)
            odd[y[place], x[place]] = 1
            alone = (odd.cumsum(0).cumsum(1) % 2)[:-1, :-1]
            yield whole(alone), alone, flip.solve(alone).count


def advance(piece, task, steps=None, until=None):
    for _ in itertools.islice(task, steps):
        if piece.done or piece.count == until:
            break


def result(task):
    while True:
        try:
            next(task)
        except StopIteration as end:
            return end.value


def unit_weights(edges):
    return Dual(np.ones(edges, np.int64), 4, indexed(NO_LISTS, edges), np.zeros(0, np.int64))


def answered(piece, board):
    flips = rectangles(piece.best, piece.y, piece.x)
    return clears(board, flips) and len(flips) == piece.count


def test_the_walk_gives_valid_answers_and_solves_noise():
    for piece, board, fewest in fresh_pieces():
        advance(piece, dense_walk(piece, random_state(0)))
        assert answered(piece, board)
        assert piece.bound.flips <= fewest <= piece.count
    piece = whole(noise(60, 60, 0))
    assert not piece.done
    advance(piece, dense_walk(piece, random_state(0)))
    assert piece.count == math.ceil(piece.graph.edges / 4)


def test_the_search_reaches_the_optimum():
    for piece, board, fewest in fresh_pieces():
        advance(piece, search(piece, random_state(0), Settings(), math.inf), 150, until=fewest)
        assert answered(piece, board)
        assert piece.count == fewest


def test_the_exact_search_settles_a_piece_with_a_verified_proof():
    for piece, board, fewest in fresh_pieces():
        advance(piece, exact_search(piece))
        assert answered(piece, board)
        assert piece.count == piece.bound.flips == fewest


@pytest.mark.sample(2)
@pytest.mark.parametrize("budget", [30, 10_000])
def test_the_weights_bound_the_optimum_at_every_stage_and_the_verifier_agrees(budget):
    improved = 0
    for piece, _, fewest in itertools.islice(fresh_pieces(), 0, None, 2):
        by_corners = piece.bound.flips
        scaling = Scaling(piece.graph, result(count_squares(piece.graph)), budget)
        while not scaling.cold:
            dual = result(scaling.stage())
            assert dual.flips <= fewest
            piece.prove(Bound(dual.flips, "weights", dual.weights))
            assert dual.flips <= piece.bound.flips <= fewest
        improved += piece.bound.flips > by_corners
    assert improved > 5


@pytest.mark.parametrize("weighted", [True, False])
def test_branching_decides_the_optimum(weighted):
    refuted = 0
    for piece, board, fewest in itertools.islice(fresh_pieces(), 1, None, 2):
        routes = BoundRoutes(piece)
        if weighted:
            advance(piece, routes.scale(10_000))
        else:
            edges = piece.graph.edges
            routes._best, routes._squares = unit_weights(edges), np.zeros(edges)
        advance(piece, routes.branch(10**8))
        assert (piece.count, piece.bound.flips) == (fewest, fewest)
        assert answered(piece, board)
        refuted += piece.bound.proof == "exact cover"
    assert weighted or refuted > 5


@pytest.mark.parametrize(
    ("limit", "value"), [("_MOST_CYCLES", 2), ("_MOST_STEPS", 40), ("_MOST_LISTED", 30)]
)
def test_a_list_that_was_cut_short_proves_nothing(limit, value, monkeypatch):
    monkeypatch.setattr(refutation, limit, value)
    for piece, _, fewest in fresh_pieces():
        edges = piece.graph.edges
        ones, wanted = unit_weights(edges), edges // 2 - fewest
        outcome = result(refutation.refute(piece.graph, ones, np.zeros(edges), wanted, 10**8))
        assert outcome.branches is None


def test_listing_stops_with_the_list_that_passes_the_limit_on_memory(monkeypatch):
    monkeypatch.setattr(refutation, "_MOST_LISTED", 30)
    piece = max((piece for piece, _, _ in fresh_pieces()), key=lambda piece: piece.graph.edges)
    edges = piece.graph.edges
    listing = refutation._list_cases(piece.graph, unit_weights(edges), np.zeros(edges), 2, 10**8)
    cases = result(listing)
    before_last, listed = cases.cycles.start[cases.first[-2:]]
    assert before_last <= 30 < listed


def test_odd_sets_tighten_the_bound_and_never_pass_the_optimum():
    gains = []
    for piece, board, fewest in fresh_pieces():
        routes = BoundRoutes(piece)
        list(routes.scale(10_000))
        plain = routes._best.cycles
        list(routes.tighten())
        gains.append(plain - routes._best.cycles)
        assert routes._best.flips <= piece.bound.flips <= fewest
        advance(piece, routes.branch(10**8))
        assert (piece.count, piece.bound.flips) == (fewest, fewest)
        assert answered(piece, board)
    assert sum(gain > 0.1 for gain in gains) >= 2


def test_a_listing_that_was_cut_short_gives_no_lightest_cycle(monkeypatch):
    monkeypatch.setattr("unstamp.flip.large.bounds.scaling._MOST_LISTING_STEPS", 5)
    for piece, _, fewest in itertools.islice(fresh_pieces(), 25, 40):
        routes = BoundRoutes(piece)
        list(itertools.chain(routes.scale(10_000), routes.tighten()))
        assert routes._best.flips <= fewest


def test_a_bound_that_is_too_long_to_check_does_not_count(monkeypatch):
    piece = whole(np.tri(9, dtype=bool) ^ boxes(9, 2, 0))
    before = piece.bound
    monkeypatch.setattr("unstamp.flip.large.piece.steps_for", lambda _: 0)
    list(BoundRoutes(piece).scale(10_000))
    assert piece.bound == before


def test_a_refutation_starts_afresh_with_twice_the_nodes(monkeypatch):
    monkeypatch.setattr(refutation, "_FIRST_NODES", 2)
    starts, branch = [], refutation._branch

    def watched(cases, tree, nodes, work):
        assert tree.tally[refutation._NODES] < nodes
        starts.append((nodes, tree.tally[refutation._NODES], tree.used.any()))
        return branch(cases, tree, nodes, work)

    monkeypatch.setattr(refutation, "_branch", watched)
    longest = 0
    for piece, _, fewest in itertools.islice(fresh_pieces(), 25, None):
        starts.clear()
        edges = piece.graph.edges
        wanted = edges // 2 - fewest + 1
        task = refutation.refute(piece.graph, unit_weights(edges), np.zeros(edges), wanted, 10**8)
        assert result(task).split is None
        firsts = [next(group) for _, group in itertools.groupby(starts, lambda start: start[0])]
        assert firsts == [(2 << number, 0, False) for number in range(len(firsts))]
        longest = max(longest, len(firsts))
    assert longest > 3


def test_a_bound_that_the_verifier_refuses_does_not_count():
    piece = whole(noise(7, 8, 0))
    before = piece.bound
    with pytest.raises(VerificationError):
        piece.prove(Bound(before.flips + 1, "weights", np.arange(piece.graph.edges) + 1))
    assert piece.bound == before


def test_any_list_of_flips_becomes_a_split_that_is_no_worse():
    for piece, board, _ in fresh_pieces():
        shortest, swept = flip.solve(board).rectangles, sweep(flip.as_board(board))
        for flips in (shortest, swept, [*shortest, *swept, *swept]):
            cycles = list(cycles_of(flips))
            assert sorted(itertools.chain(*cycles)) == piece.corners()
            assert piece.graph.edges // 2 - len(cycles) <= len(flips)
            piece.best = piece.best.select(np.arange(0))
            piece.offer_cycles(cycles)
            assert answered(piece, board)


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


def as_sets(cycles):
    return [frozenset(edges.tolist()) for edges in np.split(cycles.item, cycles.start[1:])[:-1]]


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_for_cycles_match_brute_force(seed):
    piece = whole(noise(3, 4, seed) | np.eye(3, 4, dtype=bool))
    graph, cycles = piece.graph, list(simple_cycles(piece.graph))
    squares = {cycle for cycle in cycles if len(cycle) == 4}
    through = [sum(edge in square for square in squares) for edge in range(graph.edges)]
    assert result(count_squares(graph)).tolist() == through
    chosen, found = np.arange(graph.edges) % 3 == 0, np.zeros(4000, np.int32)
    listed = found[: 4 * list_squares(graph, chosen, found)].reshape(-1, 4).tolist()
    assert sorted(map(sorted, listed)) == sorted(sorted(s) for s in squares if chosen[[*s]].any())

    random = np.random.default_rng(seed)
    for spread in [2, 3, 20, 20, 1000, 1000] * 5:
        weights = random.integers(1, spread, graph.edges) ** random.integers(1, 4)
        ordered = lightest_first(graph, weights)
        weighed = {cycle: sum(weights[list(cycle)]) for cycle in cycles}
        lightest, total = min(weighed.values()), int(weights.sum())
        light, least = light_cycles(ordered, weights, total, np.arange(graph.rows), 3)
        assert least == lightest
        assert set(as_sets(light)) <= set(cycles) - squares
        corners = dict(zip(piece.corners(), weights.tolist(), strict=True))
        for limit in (total, lightest + 1, lightest, lightest - 1):
            assert lightest_cycle(corners, (), limit, Budget(10**9)) == min(lightest, limit)

        members = [random.choice(graph.edges, 3, replace=False) for _ in range(random.integers(4))]
        extra = random.integers(1, total, len(members))
        for each, z in zip(members, extra, strict=True):
            for cycle in cycles:
                weighed[cycle] += z * (len(cycle.intersection(each)) // 2)
        lightest = int(min(weighed.values()))
        starts = np.arange(len(members) + 1, dtype=np.int32) * 3
        sets = indexed(Lists(starts, np.array(members, np.int32).reshape(-1)), graph.edges)
        weighted = WeightedGraph(graph, ordered, weights, sets, extra)
        for quota in (999, 1):
            firsts, removed = np.arange(graph.edges, dtype=np.int32), np.zeros(graph.edges, bool)
            found = cycles_through(weighted, firsts, removed, 2 * lightest, quota, 999, 10**6)
            wanted = [sorted(cycle) for cycle in cycles if weighed[cycle] <= 2 * lightest]
            assert found[1] > 0
            assert found[2] == lightest
            assert quota == 1 or sorted(map(sorted, as_sets(found[0]))) == sorted(wanted)
        named = [(int(z), piece.corners(each)) for each, z in zip(members, extra, strict=True)]
        for limit in (9 * total, lightest + 1, lightest):
            assert lightest_cycle(corners, named, limit, Budget(10**9)) == min(lightest, limit)


@pytest.mark.parametrize("time_limit", [0, 0.06, 30])
def test_the_bound_never_exceeds_the_optimum_at_any_time_limit(time_limit, monkeypatch):
    optima = [flip.solve(board).count for board in BOARDS]
    monkeypatch.setattr(exact.Search, "fewest", lambda *_: None)
    for board, fewest in zip(BOARDS, optima, strict=True):
        solution = flip.solve(board, time_limit=time_limit, certificate=True)
        assert flip.verify_certificate(board, solution.certificate) == solution.lower_bound
        assert solution.lower_bound <= fewest <= solution.count
        assert solution.optimal == (solution.lower_bound == solution.count)
        assert solution.optimal or time_limit < 30
        assert clears(board, solution.rectangles)
