import hashlib
import io
from pathlib import Path

import pytest
from support import (
    additions_by_picture,
    flip_distances,
    picture_text,
    printed,
    program_output,
    unstamp,
)

from unstamp import InputError, OutputError, addition, cli, contest, flip
from unstamp.addition.contest.programs import validate_input as addition_input
from unstamp.flip.contest.greedy import greedy_count
from unstamp.flip.contest.programs import validate_input as flip_input

VALIDATORS = {"flip": flip_input.is_valid, "addition": addition_input.is_valid}
FAMILIES = [(problem, family) for problem in VALIDATORS for family in contest.families(problem)]


def boards(**options):
    return list(flip.read(contest.generate("flip", **options).encode(), format="contest"))


def fitting(family, width=2):
    """Yield a family's pictures, and the additions that brute force finds for each."""
    for seed in range(25):
        picture = addition.as_picture(contest.generate("addition", family, size=width, seed=seed))
        rows = tuple(line.decode() for line in picture.lines)
        yield rows, additions_by_picture(width).get(rows, [])


@pytest.mark.sample(4)
@pytest.mark.parametrize(("problem", "family"), FAMILIES)
def test_every_family_makes_valid_input(problem, family):
    for size in (4, 5, None):
        for seed in range(8):
            assert VALIDATORS[problem](contest.generate(problem, family, seed=seed, size=size))
    assert contest.generate(problem, family, size=150).startswith("150\n")


def test_a_seed_gives_the_same_input_everywhere_and_in_every_release():
    def digest(families):
        texts = [contest.generate(*e, seed=7, size=size) for e in families for size in (5, 12)]
        return hashlib.sha256("".join(texts).encode()).hexdigest()[:16]

    assert digest(FAMILIES[:13]) == "c17a2f960c3b8926"
    assert digest(FAMILIES[13:]) == "52d20c2d5fbfaac5"
    assert contest.generate("flip", seed=7) != contest.generate("flip", seed=8)


def test_a_given_optimum_is_the_optimum():
    for count in range(1, flip_distances(4, 4).max() + 1):
        for board in boards(size=4, optimum=count, datasets=3):
            assert flip_distances(4, 4)[int(b"".join(board.lines), 2)] == count
    for size, count in ((5, 9), (8, 16), (30, 40), (30, 225)):
        assert [flip.solve(board).count for board in boards(size=size, optimum=count)] == [count]
    with pytest.raises(InputError, match="no 5x5 board"):
        boards(optimum=10)


def test_greedy_traps_defeat_the_greedy():
    for size in (4, 5, 8, 20):
        traps = boards(family="greedy-trap", size=size, datasets=5)
        assert all(greedy_count(board) > flip.solve(board).count for board in traps)


def test_the_addition_families_are_what_they_say():
    assert all(len(found) == 1 for _, found in fitting("unambiguous"))
    for width in (1, 2):
        most = max(map(len, additions_by_picture(width).values()))
        assert all(len(found) == most for _, found in fitting("most-ambiguous", width))
    for _, found in fitting("long-carry"):
        assert any(int(first[1]) + int(second[1]) > 9 for first, second, _ in found)
    for _, found in fitting("pair-trap"):
        assert min(found, key=lambda lines: list(zip(*lines[:2], strict=True))) != found[0]
    for family in ("near-miss", "outer-edge", "stray-carry"):
        assert not any(found for _, found in fitting(family))
    assert all(len(addition.nearest(rows).repairs) == 1 for rows, _ in fitting("near-miss"))
    for rows, _ in fitting("outer-edge"):
        blind = [f"?{row[1]}?" if number % 2 else row for number, row in enumerate(rows)]
        assert addition.solve(blind).solvable


def test_given_summands():
    done = unstamp("generate", "addition", "--summands", 96, 7)
    assert done.stdout == picture_text(printed(["096", "007", "103"]))


@pytest.mark.parametrize("options", [[], ["--out", "tests"]])
def test_summands_that_are_not_the_smallest_get_a_note(options, run, folder):
    assert "50 + 10 = 60" in run("generate", "addition", "--summands", 58, 27, *options)[1]
    for rows, found in list(additions_by_picture(2).items())[::100]:
        for first, second, _ in {found[0], found[-1]}:
            said = run("generate", "addition", "--summands", first, int(second))[1]
            assert ("note" in said) == ((first, second) != found[0][:2]), rows


@pytest.mark.sample(2)
@pytest.mark.parametrize("problem", VALIDATORS)
def test_files_come_with_answers_and_overwrite_nothing(problem, folder):
    assert unstamp("generate", problem, "--out", "test", "--count", 2).returncode == 0
    inputs = list(Path("test").glob("*.in"))
    assert len(inputs) == 2 * len(contest.families(problem))
    assert all(contest.check(problem, p, p.with_suffix(".out")).exit_code == 0 for p in inputs)
    with pytest.raises(OutputError, match="already exists"):
        contest.generate_files(problem, "test", count=3)
    assert len(list(Path("test").iterdir())) == 2 * len(inputs)


@pytest.mark.parametrize("problem", VALIDATORS)
def test_the_validators_are_strict(problem):
    good = contest.generate(problem, size=2)
    bad = [good[:-1], good + "\n", "0" + good, " " + good, good.replace("\n", "\r\n"), ""]
    bad += [good[:at] + new + good[at + 1 :] for at in range(len(good)) for new in ("", "  ", "x")]
    bad += [contest.generate(problem, size=6 if problem == "flip" else 101), "1\n0\n0\n", "0\n"]
    assert VALIDATORS[problem](good)
    assert [text for text in bad if VALIDATORS[problem](text)] == []


def test_a_range_mixes_sizes_and_one_size_is_as_before():
    done = unstamp("generate", "flip", "--size", "1-5", "--datasets", 60)
    assert {board.rows for board in flip.read(done.stdout.encode())} == {1, 2, 3, 4, 5}
    assert {each.rows for each in boards(family="greedy-trap", size=(1, 5), datasets=20)} == {4, 5}
    assert boards(size=(4, 4), datasets=5) == boards(size=4, datasets=5)
    widths = {contest.generate("addition", size=(2, 4), seed=seed)[0] for seed in range(20)}
    assert widths == set("234")
    for size in ("5-1", "0-3", "1-", "a-b", "1-2-3"):
        assert unstamp("generate", "flip", "--size", size).returncode == 2


def test_mixed_sizes_catch_a_memo_that_ignores_the_size():
    for size, status in ((5, "accepted"), ((1, 5), "wrong answer")):
        text = contest.generate("flip", size=size, datasets=300)
        output = program_output("flip", "stale_cache", text)
        assert contest.check("flip", text.encode(), output.encode()).status == status


def test_lines_end_alike_where_the_system_would_write_crlf(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), newline="\r\n")
    monkeypatch.setattr("sys.stdout", stream)
    assert cli.main(["generate", "flip", "--size", "1"]) == 0
    assert stream.buffer.getvalue() == b"1\n1\n0\n"
