import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import boxes, grid_text, picture_text, printed, rows_of, unstamp

from unstamp import contest, flip
from unstamp.flip.formats.answers import OUTPUT_FORMATS

BOARDS = b"2\n1 0\n0 1\n3\n0 0 1\n0 1 0\n1 0 0\n2\n0 0\n0 0\n0\n"
RIGHT = b"myonmyon\nmyonmyonmyon\n\n"


def check(problem, *texts, **options):
    texts = (text.encode() if isinstance(text, str) else text for text in texts)
    verdict = contest.check(problem, *texts, **options)
    return verdict.exit_code, verdict.message


@pytest.mark.parametrize(
    ("output", "code", "reason"),
    [
        (RIGHT, 0, "3 datasets"),
        (RIGHT.rstrip(), 0, ""),
        (RIGHT.replace(b"\n", b"  \r\n") + b"\n\n", 0, ""),
        (b"myon" + RIGHT, 1, "dataset 1: the spell is too long: 3 flips, but 2 will do"),
        (b"myonmyon\nmyonmyon\n", 1, "dataset 2: the spell is too short: 2 flips, but it takes 3"),
        (b"myonmyon\n", 1, "dataset 2: no answer"),
        (RIGHT + b"myon\n", 1, "4 answers"),
        (b"myonmyon\nmyonmyonmyo\n", 2, "line 2: 'myonmyonmyo' is not a spell"),
        (b"2\n3\n0\n", 2, "a count alone"),
        (b"", 2, "empty"),
        (b"\0", 2, "binary"),
        (b'{"rectangles": [', 2, "bad JSON"),
        (b'{"count": 2}', 2, "no list of rectangles"),
        (b"2\n1 1 1 1\n2 2 2\n", 2, "line 3"),
        (b"2\n1 1 1 1\n2 2 1 2\n", 1, "dataset 1: after the flips, the cell in row 0, column 1"),
        (b"3\n1 1 1 1\n2 2 2 2\n", 1, "the count is 3, but 2 are listed"),
        (b"2\n1 1 1 1\n2 3 2 2\n", 1, "not a rectangle on a 2x2 board"),
        (b"3\n1 2 1 2\n1 1 2 2\n2 2 1 1\n", 1, "the list is too long"),
    ],
)
def test_flip_verdicts(output, code, reason):
    found, message = check("flip", BOARDS, output)
    assert (found, reason in message) == (code, True), message


@pytest.mark.parametrize("format", [name for name in OUTPUT_FORMATS if name != "count"])
def test_what_solve_writes_is_accepted(format):
    solutions = map(flip.solve, flip.read(BOARDS))
    output = "\n".join(flip.format_solution(each, format, case=1) for each in solutions)
    assert check("flip", BOARDS, output)[0] == check("flip", BOARDS, RIGHT, output)[0] == 0


def test_a_bad_input_or_jury_cannot_be_judged():
    assert check("flip", b"2 1 0 7", RIGHT)[0] == 3
    assert check("flip", BOARDS, RIGHT, b"myon" + RIGHT) == (
        3,
        "dataset 1: the jury's answer is 3, but the optimum is 2",
    )
    assert check("flip", BOARDS, RIGHT, b"junk")[0] == 3
    assert check("flip", BOARDS, RIGHT, b"2\n3\n0\n")[0] == 0


def test_an_unproven_answer_is_not_accepted_on_trust():
    board = boxes(100, 300, 1)
    solution = flip.solve(board, time_limit=1, certificate=True)
    text, output = grid_text(board), flip.format_solution(solution, "json")
    code, message = check("flip", text, output)
    assert (code, "the rectangles clear the board" in message) == (3, True)
    codes = [check("flip", text, output, str(solution.count + more))[0] for more in (-1, 0, 1)]
    assert codes == [1, 0, 3]
    boast = solution.to_json() | {"lower_bound": solution.count, "optimal": True}
    assert check("flip", text, json.dumps(boast))[0] == 1
    assert check("flip", text, json.dumps(boast | {"proof": "search"}), time_limit=0)[0] in (1, 3)


def test_a_certificate_is_checked_with_the_standard_library_alone(folder):
    Path("board").write_text(grid_text(np.tri(80, dtype=int) ^ boxes(80, 4, 0)))
    result = json.loads(unstamp("solve", "flip", "board", "--certificate").stdout)
    assert result["proof"] == "weights"

    def code(output):
        Path("output").write_text(json.dumps(output))
        source = Path(flip.__file__).parents[2]
        words = [sys.executable, "-S", "-m", "unstamp", "check", "flip", "board", "output"]
        done = subprocess.run(words, env={"PYTHONPATH": source}, capture_output=True, text=True)
        assert done.stderr == ""
        return done.returncode

    spare = [*result["rectangles"], [0, 0, 1, 1], [0, 0, 1, 1]]
    padded = result | {"rectangles": spare, "count": len(spare), "lower_bound": len(spare)}
    assert code(result) == 0
    assert code(padded) == 1
    assert code(padded | {"proof": "exact cover"}) == 3
    assert code(result | {"rectangles": spare[1:-1]}) == 1
    assert code(result | {"optimal": False}) == 1
    assert code(result | {"certificate": result["certificate"] | {"weights": []}}) == 1


def test_the_check_says_what_the_certificate_does_not_cover():
    for board in (rows_of(number, 4, 4) for number in range(1 << 16)):
        solution = flip.solve(board, certificate=True)
        if solution.certificate.lower_bound < solution.count:
            break
    assert solution.proof == "search"
    code, message = check("flip", grid_text(board), flip.format_solution(solution, "json"))
    assert code == 0
    assert f"does not cover the step to {solution.count}, which came from the search" in message


PICTURE = picture_text(printed(["47", "04", "51"]))


@pytest.mark.parametrize(
    ("output", "code", "code_with_any", "reason"),
    [
        ("40\n51\n91\n", 0, 0, "the smallest"),
        ("40 \r\n51\r\n91\r\n\r\n", 0, 0, "the smallest"),
        ('{"solvable": true, "first": "40", "second": "51", "sum": "91"}', 0, 0, "the smallest"),
        ("47\n04\n51\n", 1, 0, "valid but not the smallest: the first line can be 40"),
        ("47\n04\n52\n", 1, 1, "not a sum"),
        ("47\n4\n51\n", 1, 1, "line 2 has 1 digits"),
        ("11\n11\n22\n", 1, 1, "prints differently: horizontal segment (0, 1)"),
        ("NO\n", 1, 1, "NO, though this addition fits: 40 + 51 = 91"),
        ("no\n", 2, 2, "expected NO"),
        ("40\n51\n", 2, 2, "three lines"),
        ("", 2, 2, "empty"),
    ],
)
def test_addition_verdicts(output, code, code_with_any, reason):
    found, message = check("addition", PICTURE, output)
    assert (found, reason in message) == (code, True), message
    assert check("addition", PICTURE, output, any_valid=True)[0] == code_with_any


def test_the_command_has_testlibs_arguments_and_exit_codes(folder):
    for name, text in {"in": PICTURE, "right": "40\n51\n91\n", "valid": "47\n04\n51\n"}.items():
        Path(name).write_text(text)
    for words, code in {
        "in right right": 0,
        "--any in valid right": 0,
        "in valid right": 1,
        "in missing": 2,
        "in right valid": 3,
        "missing right": 3,
        "in right --font nonesuch": 3,
        "- -": 3,
        "in": 3,
    }.items():
        assert unstamp("check", "addition", *words.split()).returncode == code, words
