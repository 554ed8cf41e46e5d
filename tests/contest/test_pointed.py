"""The pointed pictures of addition: what they cover, and where they are used."""

from functools import cache
from itertools import product
from pathlib import Path

import pytest
from support import additions_by_picture, picture_text, printed

from benchmarks import breaking, mistakes
from benchmarks.misconceptions import MISCONCEPTIONS
from unstamp import addition, contest
from unstamp.addition.picture import toggled
from unstamp.contest.problems import problem_named


@cache
def pointed(seed=0, width=100):
    return problem_named("addition").pointed(seed, width)


def rows_of(picture):
    return tuple(line.decode() for line in picture.lines)


@cache
def narrow_nos():
    """The pointed pictures of up to two digits that brute force finds no addition for."""
    narrow = [rows_of(each.case) for each in pointed() if each.case.width <= 2]
    return {rows for rows in narrow if rows not in additions_by_picture(len(rows[0]))}


def test_each_segment_of_the_edges_has_a_no_with_extra_ink_and_one_with_missing_ink():
    covered = set()
    for rows, row, end in product(narrow_nos(), (1, 3, 5, 7), (0, -1)):
        known = additions_by_picture(len(rows[0]))
        values = list(rows[row])
        values[end] = "10"[values[end] == "1"]
        if (*rows[:row], "".join(values), *rows[row + 1 :]) in known:
            covered.add((row, end, rows[row][end]))
    assert len(covered) == 16


@pytest.mark.parametrize("width", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_each_row_has_a_no_for_a_segment_inside_the_picture(width):
    known, covered = additions_by_picture(width), set()
    for each, row in product(pointed(0, width), range(9)):
        is_no = each.kind == "near-miss" and rows_of(each.case) not in known
        if is_no and rows_of(toggled(each.case, (row, 1))) in known:
            covered.add(row)
    assert covered == set(range(9))


@pytest.mark.parametrize("width", [1, 100])
def test_an_early_picture_has_a_column_that_no_digits_fit(width):
    digits = ((a, b, (a + b + carry) % 10) for a, b, carry in product(range(10), range(10), (0, 1)))
    possible = {printed(list(map(str, each)))[::2] for each in digits}
    early = [rows_of(each.case)[::2] for each in pointed(0, width)[:23]]
    assert {column for rows in early for column in zip(*rows, strict=True)} - possible


@pytest.mark.parametrize("end", [0, -1])
def test_a_wide_no_has_its_only_fault_at_an_edge_behind_countless_additions(end):
    counts = [0]
    for each in pointed():
        if each.case.width == 100 and not addition.solve(each.case).solvable:
            rows = [list(row) for row in rows_of(each.case)]
            for row in rows[1::2]:
                row[end] = "?"
            counts.append(addition.count(list(map("".join, rows))))
    assert max(counts) > 10**50


def test_only_a_familys_own_pictures_are_made(monkeypatch):
    whole, problem = pointed(), problem_named("addition")
    monkeypatch.setattr("unstamp.addition.contest.pointed._is_smallest", None)
    monkeypatch.setattr("unstamp.addition.contest.pointed._tie", None)
    for family in problem.families:
        assert problem.pointed(0, 100, family) == [each for each in whole if each.kind == family]


def test_a_carry_leaves_and_a_carry_enters():
    covered = set()
    for width, entering in product((1, 2), (0, 1)):
        for first, second in product(range(10**width), repeat=2):
            leaving, total = divmod(first + second + entering, 10**width)
            if printed([f"{n:0{width}}" for n in (first, second, total)]) in narrow_nos():
                covered.add((width, leaving, entering))
    assert covered >= {(1, 0, 1), (1, 1, 0), (2, 0, 1), (2, 1, 0)}


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_every_column_comes_within_a_hundred_runs(seed):
    answers = [addition.solve(each.case) for each in pointed(seed)[:98]]
    lines = (str(each).split() for each in answers if each.solvable)
    assert len({column for each in lines for column in zip(*each, strict=True)}) == 131


@pytest.mark.parametrize("width", [1, 2, 3])
def test_none_is_wider_than_asked_or_comes_twice(width):
    cases = [each.case for each in pointed(0, width)]
    assert max(case.width for case in cases) == width
    assert len(set(cases)) == len(cases)


@pytest.mark.parametrize("solution", [name for each, name in MISCONCEPTIONS if each == "addition"])
def test_they_catch_each_wrong_program_of_a_sample(solution):
    """A program is wrong if it is a misconception, or fails a picture that brute force solved."""
    listed = [mistakes.with_answer("addition", f"{each.case}\n") for each in pointed()]
    known = [*additions_by_picture(1).items(), *list(additions_by_picture(2).items())[::5]]
    others = [(picture_text(rows), " ".join(found[0])) for rows, found in known]
    right = breaking.judge_of(breaking.source_of("addition", solution), seconds=600)
    assert not any(map(right, [*listed, *others]))
    thoughts = MISCONCEPTIONS["addition", solution].keys() - {"there is no memo"}  # It is slow.
    programs = breaking.broken("addition", solution)
    fonts = [each for each in programs if each.change.startswith("the font")]
    assert len(fonts) == 70
    for program in [*fonts[::3], *(each for each in programs if each.change in thoughts)]:
        fails = breaking.judge_of(program.source, seconds=600)
        if not any(map(fails, listed)):
            assert program.change not in thoughts
            assert not any(map(fails, others)), program.change


def test_the_family_of_leading_zeros_has_them_in_every_line():
    for size, seed in product((1, 2), range(20)):
        text = contest.generate("addition", "leading-zeros", size=size, seed=seed)
        smallest = additions_by_picture(size)[rows_of(addition.as_picture(text))][0]
        assert [line[0] for line in smallest] == ["0"] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "any_valid"), [(0, False), (7, True)])
def test_a_package_has_them(seed, any_valid, folder):
    contest.export_package("addition", "task", seed=seed, any_valid=any_valid)
    texts = {path.read_text() for path in Path("task/data").rglob("*.in")}
    assert texts >= {f"{each.case}\n" for each in pointed(seed)}
    assert Path("task/data/sample/4.ans").read_text() == "0125\n0347\n0472\n"
    assert Path("task/submissions/wrong_answer/zeros_dropped.py").exists()
