"""Every question, against brute force over all additions."""

import random
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from support import JURY, additions, additions_by_picture, changed, printed

from unstamp import InputError, VerificationError, addition
from unstamp._util import memo
from unstamp.addition.automaton import trellis
from unstamp.addition.questions import counting

VARIANT = (*JURY[:6], "cdefg", "abcf", JURY[8], "abcfg")
ODD = ("a", "bc", "ef", "g", "ad", "be", "cf", "bc", "abcdefg", "d")  # Two digits look alike.
FONTS = {"jury": JURY, "variant": VARIANT, "odd": ODD}


def lines_of(solution):
    return solution.first, solution.second, solution.sum


def pictures(width, font, count):
    """Clean, damaged and partly unknown pictures."""
    rng, clean = random.Random(width), list(additions_by_picture(width, font))
    for _ in range(count):
        rows = changed(rng.choice(clean), rng, rng.choice([0, 0, 1, 1, 2, 6]))
        yield changed(rows, rng, rng.choice([0, 0, 1, 4, 15]), to="?")


def table(width, font):
    """Each addition's picture as a row of bytes."""
    return np.array([list("".join(printed(lines, font)).encode()) for lines in additions(width)])


@pytest.mark.sample(3)
@pytest.mark.parametrize("width", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_addition_is_printed_and_solved(width):
    expected = additions_by_picture(width)
    for rows, fitting in expected.items():
        assert lines_of(addition.solve(rows)) == fitting[0]
        assert addition.count(rows) == len(fitting)
        assert all(addition.render(*lines[:2]) == addition.as_picture(rows) for lines in fitting)
    rng, clean = random.Random(0), list(expected)
    for _ in range(3000):
        rows = changed(rng.choice(clean), rng, rng.randint(1, 2))
        assert lines_of(addition.solve(rows)) == expected.get(rows, [(None,) * 3])[0]


@pytest.mark.slow
def test_every_picture_of_width_one():
    for bits in map("".join, product("01", repeat=13)):
        rows = tuple(bits[row + row // 2 :][: 1 + row % 2] for row in range(9))
        assert addition.solve(rows).solvable == (rows in additions_by_picture(1))


@pytest.mark.sample(6)
@pytest.mark.parametrize("name", FONTS)
@pytest.mark.parametrize("width", [1, 2])
def test_every_question_matches_brute_force(width, name):
    font, everything = FONTS[name], additions(width)
    prints = table(width, font)
    for rows in pictures(width, font, 300):
        given = np.array(list("".join(rows).encode()))
        costs = ((prints != given) & (given != ord("?"))).sum(axis=1)
        fitting = [everything[index] for index in np.flatnonzero(costs == 0)]

        assert [lines_of(each) for each in addition.solutions(rows, font=font)] == fitting
        assert addition.count(rows, font=font) == len(fitting)
        assert lines_of(addition.solve(rows, font=font)) == (fitting or [(None,) * 3])[0]

        why = addition.explain(rows, font=font)
        assert (why.solvable, why.conflict is None) == (bool(fitting),) * 2
        for line, possible in enumerate(lines_of(why)):
            places = zip(*(lines[line] for lines in fitting), strict=True)
            assert possible == tuple("".join(sorted(set(digits))) for digits in places)

        near = addition.nearest(rows, font=font)
        assert (lines_of(near), near.solvable) == (everything[costs.argmin()], bool(fitting))
        result = printed(lines_of(near), font)
        assert [(2 * r.row + (r.kind == "vertical"), r.index) for r in near.repairs] == [
            (row, index)
            for row in range(9)
            for index, value in enumerate(rows[row])
            if value not in ("?", result[row][index])
        ]


def run_fits(rows, start, stop, *, carries=True):
    """Whether some digits print columns start..stop-1, if neighbours supply what they like."""
    width = len(rows[0])

    def fit(digits, end):
        result = printed(["".join(column[line] for column in digits) for line in range(3)])
        for row, values in enumerate(result):
            for index, value in enumerate(values, start):
                shared = row % 2 and ((index == start > 0) or (index == end != width))
                if rows[row][index] not in ("?", value) and not (shared and value == "0"):
                    return False
        return True

    def extend(digits, owed):
        if start + len(digits) == stop:
            return not (carries and stop == width and owed)
        for a, b, carry in product(range(10), range(10), (0, 1)):
            out, total = divmod(a + b + carry, 10)
            longer = [*digits, f"{a}{b}{total}"]
            linked = not carries or owed in (None, out)
            if linked and fit(longer, start + len(longer)) and extend(longer, carry):
                return True
        return False

    return extend([], None if start else 0)


@pytest.mark.slow
def test_the_conflict_is_a_shortest_impossible_run_with_the_right_reason():
    rng, seen = random.Random(0), Counter()
    for _ in range(2500):
        rows = changed(printed([f"{n:04}" for n in summands(rng, 4)]), rng, rng.randint(1, 2))
        if addition.solve(rows).solvable:
            continue
        conflict = addition.explain(rows).conflict
        kind = conflict.reason, conflict.stop - conflict.start > 1
        if seen[kind] < 25:
            runs = [(start, start + size) for size in range(1, 5) for start in range(5 - size)]
            start, stop = next(run for run in runs if not run_fits(rows, *run))
            assert (conflict.start, conflict.stop) == (start, stop)
            assert (conflict.reason == "carry") == run_fits(rows, start, stop, carries=False)
            inner = ["?" + row + "?" for row in rows]
            assert (conflict.reason == "digits") == (not run_fits(inner, start + 1, start + 2))
            assert conflict.reason in conflict.message
            seen[kind] += 1
    assert len(seen) == 5


def summands(rng, width):
    first = rng.randrange(10**width)
    second = rng.randrange(10**width - first)
    return first, second, first + second


def test_explain_names_the_fonts_that_would_work():
    picture = addition.render(16, 14, font="tailless-6")
    why = addition.explain(picture)
    assert why.fonts == ("tailless-6",)
    assert "--font tailless-6" in str(why)
    assert all(addition.solve(picture, font=font).solvable for font in why.fonts)


@pytest.mark.parametrize("width", [1, 2, 3, 63, 64, 65, 129, 501, 5000])
def test_an_unknown_picture_counts_every_addition(width):
    rows = ["?" * (width + row % 2) for row in range(9)]
    assert addition.count(rows) == 10**width * (10**width + 1) // 2
    firsts = [lines_of(each) for each in islice(addition.solutions(rows), 10)]
    assert firsts == [("0" * width, f"{n:0{width}}", f"{n:0{width}}") for n in range(10)]


def test_the_count_does_not_depend_on_how_the_runs_are_cut(monkeypatch):
    rng = random.Random(3)
    for _ in range(30):
        rows = changed(printed([f"{n:06}" for n in summands(rng, 6)]), rng, 3, to="?")
        monkeypatch.setattr(counting, "_RUN", rng.randint(1, 3))
        monkeypatch.setattr(counting, "_WIDE", rng.choice([0, 100]))
        if (count := addition.count(rows)) < 3000:
            assert count == sum(1 for _ in addition.solutions(rows))


@pytest.mark.slow
def test_wide_pictures_with_tiny_memo_tables(monkeypatch):
    rng = random.Random(4)
    lines = [f"{n:03000}" for n in summands(rng, 3000)]
    rows = changed(printed(lines), rng, 4000, to="?")
    questions = addition.solve, addition.count, addition.nearest, addition.explain
    roomy = [ask(rows) for ask in questions]
    assert lines_of(roomy[0]) <= tuple(lines)
    monkeypatch.setattr(trellis, "MOST_REMEMBERED", 7)
    monkeypatch.setattr(memo.Memo.__init__, "__defaults__", (7,))
    assert [ask(rows) for ask in questions] == roomy
    sweep = trellis.Sweep(lambda states, item: (item % 3, item))
    assert sweep(0, range(100)) == list(range(100))
    assert sum(len(known) - 1 for known in sweep._tables.values()) <= 7
    table = memo.Memo(str)
    assert [table[number] for number in range(20)] == list(map(str, range(20)))
    assert len(table) <= 7


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("37", "34", "72"), "not a sum"),
        (("77", "34", "11"), "not a sum"),
        (("37", "34", "071"), "line 3 has 3 digits, not 2"),
        (("3x", "34", "71"), "not a string of digits"),
        ((37, 34, 71), "not a string of digits"),
        (("36", "35", "71"), "prints differently: vertical segment"),
    ],
)
def test_the_verifier_rejects(lines, cause):
    with pytest.raises(VerificationError, match=cause):
        addition.verify(addition.render(37, 34), *lines)


def test_a_wrong_search_result_is_never_returned(monkeypatch):
    monkeypatch.setattr(trellis.Trellis, "additions", lambda *_: iter([("1", "1")]))
    for ask in (addition.solve, addition.nearest):
        with pytest.raises(VerificationError):
            ask(addition.render(2, 2))


def test_render_pads_and_takes_long_numbers():
    assert addition.render(96, "7") == addition.as_picture(printed(["096", "007", "103"]))
    assert addition.render(10**5000 - 1, 1).width == 5001
    addition.verify(
        addition.render("9" * 999, 1), "0" + "9" * 999, "0" * 999 + "1", "1" + "0" * 999
    )
    for bad in (-1, "", "1.5", None, "\u0663", True):
        with pytest.raises(InputError):
            addition.render(bad, 1)
