import json
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT, UNSTAMP, boxes, grid_text, noise, picture_text, printed, unstamp

from unstamp import cli, contest, flip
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
        (b"\n" + RIGHT, 0, ""),
        (RIGHT.replace(b"\n", b"\n\n"), 0, ""),
        (b"\nmyonmyon\n", 1, "dataset 2: no answer"),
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
        (b"[[0, 0, 1, 1], [1, 1, 2, 2]]", 1, "dataset 2: no answer"),
        (b"[" * 990 + b"]" * 990, 2, "nested too deeply"),
        (b"2\n1 1 1 1\n2 2 2\n", 2, "line 3"),
        (b"2\n1 1 1 1\n2 2 1 2\n", 1, "dataset 1: after the flips, the cell in row 0, column 1"),
        (b"3\n1 1 1 1\n2 2 2 2\n", 1, "the count is 3, but the list has 2"),
        (b"2\n1 1 1 1\n2 3 2 2\n", 1, "not a rectangle on a 2x2 board"),
        (b"3\n1 2 1 2\n1 1 2 2\n2 2 1 1\n", 1, "the list is too long"),
    ],
)
def test_flip_verdicts(output, code, reason):
    found, message = check("flip", BOARDS, output)
    assert (found, reason in message) == (code, True), message


@pytest.mark.parametrize(
    "format", [name for name in OUTPUT_FORMATS if name not in ("count", "svg")]
)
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
    solution = flip.solve(board, gap=9, time_limit=200, certificate=True)
    text, output = grid_text(board), flip.format_solution(solution, "json")
    code, message = check("flip", text, output, time_limit=0)
    assert (code, "the rectangles clear the board" in message) == (3, True)
    juries = [str(solution.count + more) for more in (-1, 0, 1)]
    verdicts = [check("flip", text, output, jury, time_limit=0) for jury in juries]
    assert [code for code, _ in verdicts] == [1, 0, 3]
    assert f"beats the jury: {solution.count} against {solution.count + 1}" in verdicts[2][1]
    assert [check("flip", text, output, jury, no_solve=True)[0] for jury in juries] == [1, 3, 3]
    boast = solution.to_json() | {"lower_bound": solution.count, "optimal": True}
    assert check("flip", text, json.dumps(boast))[0] == 1
    assert check("flip", text, json.dumps(boast | {"proof": "search"}), time_limit=0)[0] in (1, 3)


@pytest.mark.slow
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
    assert code(result | {"rectangles": spare[:-1], "count": len(spare) - 1}) == 1
    assert code(result | {"optimal": False}) == 1
    assert code(result | {"certificate": result["certificate"] | {"weights": []}}) == 1


def test_the_check_says_what_a_certificate_of_version_1_does_not_cover():
    saved = json.loads((ROOT / "tests/flip/verification/saved_results.json").read_text())[0]
    text, output = "\n".join(saved["board"]), json.dumps(saved["result"])
    code, message = check("flip", text, output)
    assert code == 0
    assert (
        f"does not cover the step to {saved['result']['count']}, which came from the s" in message
    )
    assert check("flip", text, output, no_solve=True)[0] == 3


def test_no_solve_accepts_what_is_proven_and_never_solves(monkeypatch):
    boards = [noise(5, 5, seed) for seed in range(40)]
    solutions = [flip.solve(board, certificate=True) for board in boards]
    monkeypatch.setattr("unstamp.flip.contest.judge.solve", None)
    codes = set()
    for board, solution in zip(boards, solutions, strict=True):
        text = grid_text(board)
        assert check("flip", text, json.dumps(solution.to_json()), no_solve=True)[0] == 0
        assert check("flip", text, flip.format_solution(solution), no_solve=True)[0] == 3
        code, _ = check("flip", text, flip.format_solution(solution, "ioi"), no_solve=True)
        codes.add((solution.proof, code))
    assert codes == {("corners", 0), ("search", 3)}


def test_a_certificate_never_softens_a_verdict():
    board = noise(30, 30, 0)
    result = flip.solve(board, certificate=True).to_json()
    rectangles = result["rectangles"] + [[0, 0, 1, 1]] * 100
    padded = result | {"rectangles": rectangles, "count": len(rectangles), "optimal": False}
    for output in map(json.dumps, (padded, padded | {"certificate": None})):
        for jury in ([], [output]):
            code, message = check("flip", grid_text(board), output, *jury)
            assert (code, "too long" in message) == (1, True)


SHORT, LONG = "2\n1 1 1 1\n2 2 2 2\n", "4\n1 1 1 1\n2 2 2 2\n1 2 1 2\n1 2 1 2\n"


@pytest.mark.parametrize(
    ("files", "code", "scores"),
    [
        ([SHORT], 0, [1.0]),
        ([LONG], 0, [0.5]),
        ([LONG, "3"], 0, [0.75]),
        ([SHORT, LONG], 0, [2.0]),
        (["myonmyon", SHORT], 1, [0.0]),
        (["1\n1 1 1 1"], 1, [0.0]),
        ([SHORT, "1"], 3, [None]),
        ([SHORT, "2\n1 1 1 1\n1 1 1 1"], 3, [None]),
    ],
)
def test_scores(files, code, scores, monkeypatch):
    monkeypatch.setattr("unstamp.flip.contest.judge.solve", None)
    verdict = contest.check("flip", b"10\n01", *map(str.encode, files), score=True)
    assert verdict.exit_code == code
    assert [dataset.get("score") for dataset in verdict.to_json()["datasets"]] == scores


@pytest.mark.parametrize(
    ("headline", "code"),
    [
        ("2 flips on 2x2", 0),
        ("2 flips on 2x2, not proven shortest (at least 1)", 0),
        ("2 flips on 99x99, proven shortest", 1),
        ("2 flips on 2x2 (at least 999)", 1),
        ("2 flips on 2x2, not proven shortest (at least 2)", 1),
    ],
)
def test_a_headline_must_be_true(headline, code):
    output = f"{headline}\nrows 0:1, columns 0:1\nrows 1:2, columns 1:2"
    assert check("flip", "10\n01", output)[0] == code


def test_json_and_testlibs_reports(folder):
    for name, text in {"in": "10\n01", "out": SHORT, "bad": "<é&"}.items():
        Path(name).write_text(text)
    result = json.loads(unstamp("check", "flip", "in", "out", "out", "report", "--json").stdout)
    assert result["status"] == "accepted"
    assert [(each["count"], each["lower_bound"]) for each in result["datasets"]] == [(2, 2)]
    assert Path("report").read_text() == "accepted: 1 dataset\n"
    assert unstamp("check", "flip", "in", "bad", "out", "report", "-appes").returncode == 2
    report = ElementTree.parse("report").getroot()
    assert (report.get("outcome"), "'<é&'" in report.text) == ("presentation-error", True)
    assert unstamp("check", "flip", "in", "out", "out", "out").returncode == 3
    assert Path("out").read_text() == SHORT


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
def test_a_full_disk_blames_nobody_and_loses_no_answer(folder):
    Path("in").write_text("2\n1 0\n0 1\n0\nmore, which gets a note")
    Path("out").write_text("myonmyon")
    command = shlex.join(UNSTAMP)
    for words, code, output in [
        ("check flip in out >/dev/full", 3, ""),
        ("check flip in out 2>/dev/full >/dev/null", 3, ""),
        ("check flip in 2>/dev/full", 3, ""),
        ("solve flip in 2>/dev/full", 0, "myonmyon\n"),
    ]:
        done = subprocess.run(f"{command} {words}", shell=True, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (code, output), words


@pytest.mark.parametrize("failure", [MemoryError, RuntimeError])
def test_the_checkers_own_failure_exits_3(failure, folder, monkeypatch):
    def fail(*_, **__):
        raise failure

    Path("in").write_text("10\n01")
    Path("out").write_text("myonmyon")
    monkeypatch.setattr("unstamp.flip.contest.judge.solve", fail)
    assert cli.main(["check", "flip", "in", "out"]) == 3


PICTURE = picture_text(printed(["47", "04", "51"]))


@pytest.mark.parametrize(
    ("output", "code", "code_with_any", "reason"),
    [
        ("40\n51\n91\n", 0, 0, "the smallest"),
        ("40 \r\n51\r\n91\r\n\r\n", 0, 0, "the smallest"),
        ('{"solvable": true, "first": "40", "second": "51", "sum": "91"}', 0, 0, "the smallest"),
        ("47\n04\n51\n", 1, 0, "valid but not the smallest: the first line can be 40"),
        ("40 51 91", 0, 0, "the smallest"),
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


@pytest.mark.slow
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
