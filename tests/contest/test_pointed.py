"""The pointed pictures of addition: what they cover, and where they are used."""

import hashlib
import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from support import additions_by_picture, picture_text, printed

from benchmarks import breaking, mistakes
from benchmarks.misconceptions import MISCONCEPTIONS
from unstamp import addition, contest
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
@pytest.mark.parametrize("any_valid", [False, True])
@pytest.mark.parametrize(
    ("seed", "tests", "digest"), [(0, 112, "9a1387138cb51edf"), (7, 119, "b51425e5d531a48d")]
)
def test_a_package_has_them_after_the_tests_of_version_1(seed, tests, digest, any_valid, folder):
    contest.export_package("addition", "task", seed=seed, any_valid=any_valid)
    paths = Path("task/data/secret").glob("*.in")
    secret = sorted(paths, key=lambda path: int(re.match(r"\d+", path.name)[0]))
    first = "".join(path.name + path.read_text() for path in secret[:tests])
    assert hashlib.sha256(first.encode()).hexdigest()[:16] == digest
    texts = {path.read_text() for path in Path("task/data").rglob("*.in")}
    assert texts >= {f"{each.case}\n" for each in pointed(seed)}
    assert Path("task/data/sample/4.ans").read_text() == "0125\n0347\n0472\n"
    assert Path("task/submissions/wrong_answer/zeros_dropped.py").exists()
