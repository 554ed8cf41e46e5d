"""An explanation's cycles match its rectangles, and its reasons are true."""

import json
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from support import boxes, noise, unstamp

from unstamp import InputError, flip
from unstamp.flip.corners import sweep


def odd_corners(board):
    padded = np.pad(np.asarray(board, int), 1)
    around = padded[1:, 1:] + padded[:-1, 1:] + padded[1:, :-1] + padded[:-1, :-1]
    return set(map(tuple, np.argwhere(around % 2).tolist()))


def toggled(rectangles):
    points = Counter((y, x) for t, left, b, r in rectangles for y in (t, b) for x in (left, r))
    return {point for point, times in points.items() if times % 2}


def squares_of(corners):
    spans = [(*a, *b) for a, b in combinations(sorted(corners), 2) if a[0] < b[0] and a[1] < b[1]]
    return [toggled([span]) for span in spans if toggled([span]) <= corners]


BOARDS = [noise(side, side, seed) for side in (2, 3, 4, 5, 5, 7) for seed in range(side * 30)]
BOARDS += [boxes(30, 30, 0), noise(40, 40, 0), np.zeros((2, 2), bool), np.tri(5, dtype=bool)]


def test_each_cycle_is_closed_and_is_removed_by_its_own_rectangles():
    for board in BOARDS:
        solution = flip.solve(board)
        why = flip.explain(solution)
        assert sorted(c for each in why.cycles for c in each.corners) == sorted(odd_corners(board))
        assert sorted(r for each in why.cycles for r in each.rectangles) == sorted(
            solution.rectangles
        )
        assert why.odd_corners // 2 - len(why.cycles) == solution.count
        for corners, rectangles in why.cycles:
            assert toggled(rectangles) == set(corners)
            assert len(rectangles) == len(corners) // 2 - 1
            for place, corner in enumerate(corners):  # Along a row, then along a column.
                assert corner[place % 2] == corners[(place + 1) % len(corners)][place % 2]


def test_the_reasons_hold_and_a_contest_board_hardly_ever_needs_the_search():
    kinds = Counter()
    for board in (each for each in BOARDS if len(each) <= 5):
        solution, corners = flip.solve(board), odd_corners(board)
        reason, squares = flip.explain(solution).reason, squares_of(corners)
        if "at most 4" in reason:
            kind = "quarter"
            assert 4 * (solution.count - 1) < len(corners)
        elif found := re.search(r"need (\d+) cycles.*at least (\d+) of those", reason):
            kind, (wanted, needed) = "rectangles", map(int, found.groups())
            assert len(corners) // 2 - wanted == solution.count - 1
            assert 4 * (needed - 1) + 6 * (wanted - needed + 1) > len(corners)
            assert all(
                len(set().union(*some)) < 4 * needed for some in combinations(squares, needed)
            )
            named = {(int(y), int(x)) for y, x in re.findall(r"\((\d),(\d)\)", reason)}
            if "But no rectangle" in reason:
                assert not any(square & named for square in squares)
                assert len(corners - named) < 4 * needed
            else:
                assert all(square & named for square in squares)
                assert "only rectangles" in reason or len(named) < needed
        elif found := re.search(r"need (\d+) cycles.*fewer than (\d+) corners", reason):
            kind = "shortest"
            assert int(found[1]) * int(found[2]) > len(corners)
            assert not squares
        else:
            kind = "search"
        kinds[kind] += 1
    assert min(kinds["quarter"], kinds["rectangles"], kinds["shortest"]) > 5
    assert kinds["search"] <= kinds.total() // 100


def test_an_unproven_answer_is_explained_only_up_to_its_bound():
    solution = flip.solve(boxes(100, 300, 1), time_limit=0)
    why = flip.explain(solution)
    assert f"at least {solution.lower_bound} flips" in why.reason
    assert sum(cycle.cost for cycle in why.cycles) == solution.count
    assert len(str(why).splitlines()) < 14
    with pytest.raises(InputError):
        flip.explain(["1"])


def test_the_command_explains_in_words_and_in_json():
    ring = "111\n101\n111\n"
    text = unstamp("solve", "flip", "--explain", stdin=ring).stdout
    assert text.startswith("myonmyon\n\nThe board has 8 odd corners")
    result = json.loads(unstamp("solve", "flip", "--explain", "--json", stdin=ring).stdout)
    assert result["explanation"]["cycles"][0] == {
        "corners": [[0, 0], [0, 3], [3, 3], [3, 0]],
        "rectangles": [[0, 0, 3, 3]],
    }
    assert unstamp("solve", "flip", "--explain", "--output-format", "csv").returncode == 2


def test_no_explanation_beats_its_answer():
    for seed in range(60):
        board = noise(16, 14, seed, density=0.2)
        crude = sweep(flip.as_board(board))
        for options in ({"time_limit": 0}, {"gap": 3}, {"gap": 999, "start_from": crude}):
            solution = flip.solve(board, **options)
            assert sum(cycle.cost for cycle in flip.explain(solution).cycles) == solution.count


def test_a_crude_answer_with_no_bound_is_explained_truly():
    board = flip.as_board(noise(30, 30, 0))
    crude = sweep(board)
    fields = {"rectangles": crude, "count": len(crude), "lower_bound": 0, "optimal": False}
    why = flip.explain(flip.Solution(**vars(flip.solve(board)) | fields))
    assert "which makes" not in str(why)
    assert why.reason.endswith(f"need at least {-(-why.odd_corners // 4)} flips.")


def numbers(pattern, text):
    """The numbers that stand for each N in a sentence, or None if the text lacks it."""
    found = re.search(pattern.replace("N", r"(-?\d+)"), text)
    return found and tuple(map(int, found.groups()))


def shortest_cycle(corners):
    """By breadth-first search from each line."""
    shortest = len(corners)
    for y, x in corners:
        lines, reached, length = {("y", y)}, {("y", y)}, 1
        while lines and ("x", x) not in reached:
            ends = [{("y", v), ("x", u)} for v, u in corners - {(y, x)}]
            lines = set().union(*(each for each in ends if each & lines)) - reached
            reached, length = reached | lines, length + 1
        shortest = min(shortest, length)
    return shortest


def test_every_number_in_every_sentence_is_right():
    seen, stairs = set(), np.zeros((70, 70), bool)
    for start, side in ((0, 1), (2, 2), (5, 3), (9, 4), (14, 30)):  # Each is a single cycle.
        stairs[start : start + side, start : start + side] = np.tri(side)
    for board in [*BOARDS, stairs, *(boxes(28, 40, seed) for seed in range(3))]:
        solution, corners = flip.solve(board, time_limit=200), odd_corners(board)
        why, total, count = flip.explain(solution), len(corners), solution.count
        text, lengths = " ".join(str(why).split()), Counter(len(c.corners) for c in why.cycles)
        wanted = total // 2 - count + 1
        needed = next((n for n in range(total) if 4 * n + 6 * (wanted - n) <= total), 0)
        named = len(re.findall(r"\(\d+,\d+\)", why.reason))
        facts = {
            "The board has N odd corners": (total,),
            "split into N cycle": (total // 2 - count,),
            "A cycle of N corners is a rectangle and takes N flip": (4, 1),
            "every N further corners take N more": (2, 1),
            "Here (?:are|is) N(?: cycle)? with N corners": (
                lengths[min(lengths, default=0)],
                min(lengths, default=0),
            ),
            "N with more": (sum(lengths[length] for length in sorted(lengths)[3:]),),
            "which makes N flips": (count,),
            "at most N odd corners, so N of them need at least N flip": (4, total, count),
            "that it takes at least N flips": (count,),
            "So N flips? would need N cycles": (count - 1, wanted),
            "and there are only N": (total,),
            "has N corners or more, so with N corners, at least N of": (6, total, needed),
            "the other N corners are too few": (total - named,),
            "there can be only N": (named,),
            "among any N of them": (needed,),
        }
        if "no cycle here" in text:
            facts["has fewer than N corners"] = (shortest_cycle(corners),)
        for pattern, right in facts.items():
            if found := numbers(pattern, text):
                assert found == right, text
                seen.add(pattern)
        for walk, cost in re.findall(r"Cycle \w is (.*?)\. It takes (\d+)", text):
            assert int(cost) == walk.count("(") // 2 - 1
    assert seen == {*facts, "has fewer than N corners"}


def test_a_single_long_cycle_is_singular():
    text = " ".join(str(flip.explain(flip.solve(np.tri(40)))).split())
    assert "Here is 1 cycle with 82 corners, which makes 40 flips." in text
