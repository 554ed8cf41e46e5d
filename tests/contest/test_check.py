import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from support import (
    ROOT,
    UNSTAMP,
    additions_by_picture,
    boxes,
    grid_text,
    noise,
    picture_text,
    printed,
    unstamp,
)

from unstamp import InputError, addition, cli, contest, flip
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
        (b"myonmyon myonmyonmyon", 0, ""),
        (b"myon myon\nmyonmyonmyon", 1, "a spell has no spaces, but there is one in line 1"),
        (b"myonmyon myonmyon", 1, "dataset 2: the spell is too short"),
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
        (
            b"2\n1 1 1 1\n2 3 2 2\n",
            1,
            "'2 3 2 2' is not a rectangle on a 2x2 board; the order is left",
        ),
        (b"[[0, 0, 1, 1], [1, 1, 2, 3]]", 1, "'[1, 1, 2, 3]' is not a rectangle"),
        (b"[[false, 0, 1, 1], [1, 1, 2, 2]]", 1, "'[false, 0, 1, 1]' is not a rectangle"),
        (b"[[0, 0, 1], 7]", 1, "'[0, 0, 1]' is not a rectangle"),
        (b"top,left,bottom,right\n0,0,3,1", 1, "'0,0,3,1' is not a rectangle"),
        (b'{"rectangles": [], "rows": 2.0}', 2, "must be integers"),
        (b'{"rectangles": [], "optimal": "yes"}', 2, "true or false"),
        (b"3\n1 2 1 2\n1 1 2 2\n2 2 1 1\n", 1, "the list is too long"),
    ],
)
def test_flip_verdicts(output, code, reason):
    found, message = check("flip", BOARDS, output)
    assert reason in message
    assert found == code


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
    assert "the rectangles clear the board" in message
    assert code == 3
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
            assert "too long" in message
            assert code == 1


@pytest.mark.parametrize("options", [{}, {"no_solve": True}, {"score": True}])
def test_a_certificate_over_the_budget_counts_as_none(options, monkeypatch):
    boards = (grid_text(noise(5, 5, seed)) for seed in range(40))
    board = next(each for each in boards if flip.solve(each).proof == "search")
    result = flip.solve(board, certificate=True).to_json()
    monkeypatch.setattr("unstamp.flip.verification.certificate.steps_for", lambda _: 0)
    proven, bare = json.dumps(result), json.dumps(result | {"certificate": None})
    code, message = check("flip", board, proven, **options)
    assert code == check("flip", board, bare, **options)[0] == (3 if "no_solve" in options else 0)
    assert re.search("the certificate is not used: .* more than the limit", message)
    if not options:
        code, message = check("flip", board, bare, proven)
        assert code == 0
        assert "in the jury's output, the certificate is not used" in message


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
        ("2 flips on 99x2, proven shortest", 1),
        ("2 flips on 2x99, proven shortest", 1),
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
    assert "'<é&'" in report.text
    assert report.get("outcome") == "presentation-error"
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
        ('{"width": 3, "first": "40", "second": "51", "sum": "91"}', 1, 1, "width is 2, not 3"),
        ('{"width": 2.0, "first": "40", "second": "51", "sum": "91"}', 1, 1, "width is 2, not"),
        ('{"count": "4", "first": "40", "second": "51", "sum": "91"}', 1, 1, "count '4' is wrong"),
        ('{"width": 2, "count": "3", "first": "40", "second": "51", "sum": "91"}', 0, 0, ""),
        ('{"solvable": 0, "first": "40", "second": "51", "sum": "91"}', 2, 2, "one result"),
        ('{"first": 40, "second": "51", "sum": "91"}', 2, 2, "as strings"),
        ('{"first": "40", "second": "51", "sum": "91"}' * 2, 2, 2, "one result"),
        ('{"solvable": false}' * 2, 2, 2, "one result"),
        ('{"solvable": false}', 1, 1, "NO, though"),
        ("40\n51\n91\n0", 2, 2, "three lines"),
        ("40\n51\n9\u0661", 2, 2, "or digits"),
        ("47\n04\n52\n", 1, 1, "not a sum"),
        ("47\n4\n51\n", 1, 1, "line 2 has 1 digit,"),
        ("11\n11\n22\n", 1, 1, "prints differently: horizontal segment (0, 1)"),
        ("NO\n", 1, 1, "NO, though this addition fits: 40 + 51 = 91"),
        ("no\n", 2, 2, "expected NO"),
        ("40\n51\n", 2, 2, "three lines"),
        ("", 2, 2, "empty"),
    ],
)
def test_addition_verdicts(output, code, code_with_any, reason):
    found, message = check("addition", PICTURE, output)
    assert reason in message
    assert found == code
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


def test_the_second_line_must_be_the_smallest_too():
    picture, larger = next(
        (picture, found[1])
        for picture, found in additions_by_picture(2).items()
        if len(found) > 1 and found[0][0] == found[1][0]
    )
    code, message = check("addition", picture_text(picture), " ".join(larger))
    assert "the second line can be" in message
    assert code == 1


def test_no_is_right_only_where_nothing_fits():
    blank = picture_text(["0", "00"] * 4 + ["0"])
    assert check("addition", blank, "NO") == (0, "no addition fits")
    assert check("addition", blank, '{"solvable": false, "width": 1}', "NO")[0] == 0
    assert check("addition", blank, "NO", "0 0 0")[0] == 3
    assert check("addition", PICTURE, "40 51 91", "NO")[0] == 3


def test_an_answer_for_another_font_is_told_so():
    picture = Path(ROOT, "examples/other-font.txt").read_text()
    code, message = check("addition", picture, "16 14 30")
    assert "right in the font tailless-6," in message
    assert code == 1
    assert check("addition", picture, "16 14 30", font="tailless-6")[0] == 0
    assert "font" not in check("addition", picture, "11 11 22")[1]


@pytest.mark.parametrize("output", ["NO", '{"solvable": false}'])
def test_no_is_no_evidence_of_a_font(output):
    picture = addition.render(16, 14)
    assert not addition.solve(picture, font="tailless-6").solvable
    code, message = check("addition", str(picture), output)
    assert (code, "font" in message) == (1, False)


DIAGONAL = "001\n010\n100"  # It has 8 odd corners, and needs 3 flips.
THREE = [[0, 2, 1, 3], [1, 1, 2, 2], [2, 0, 3, 1]]
PROOF = {"version": 1, "lower_bound": 3, "weights": [1] * 8}


def listed(count, **fields):
    return json.dumps({"rectangles": THREE + [[0, 0, 1, 1]] * (count - 3), **fields})


@pytest.mark.parametrize(
    ("output", "jury", "solved", "options", "code", "reason"),
    [
        # `solved` is the bound and the count that solving gives, or None if it must not be tried.
        (listed(3), "1", (2, 5), {}, 3, "the jury's answer is 1"),
        (listed(3), "2", (3, 5), {}, 3, "the jury's answer is 2, but the optimum is 3"),
        (listed(3), "2", (2, 5), {}, 1, "the jury has 2"),
        (listed(3), "3", (2, 5), {}, 0, "equal to the jury's"),
        (listed(3), "4", (2, 5), {}, 3, "beats the jury: 3 against 4"),
        (listed(3), None, (2, 5), {}, 3, "only known to be 2 to 3"),
        (listed(3), None, (3, 5), {}, 0, ""),
        (listed(5), None, (2, 3), {}, 1, "3 will do"),
        ("myon" * 3, "4", (2, 5), {}, 3, "the spell shows no rectangles"),
        ("myon" * 3, "3", (2, 5), {}, 0, "not proven"),
        ("myon" * 2, "2", (3, 5), {}, 1, "too short"),
        ("myon" * 3, "3", None, {"no_solve": True}, 3, "at least 2"),
        (listed(3), listed(3, certificate=PROOF), None, {}, 0, ""),
        (listed(3), listed(3, certificate=PROOF), None, {"no_solve": True}, 3, ""),
        (listed(3), listed(3, certificate=PROOF | {"lower_bound": 2}), None, {}, 3, "jury's list"),
        (listed(3), listed(4), None, {}, 3, "the jury's list is wrong"),
        (listed(3, certificate=PROOF), None, None, {}, 0, "the certificate proves"),
        (listed(3, lower_bound=4), None, None, {}, 1, "above the count"),
        (listed(3, lower_bound=2, optimal=True), None, None, {}, 1, "disagrees"),
        (listed(3, lower_bound=3), None, (3, 3), {}, 0, ""),
        (listed(5, lower_bound=4, certificate=PROOF), None, None, {}, 1, "and no more"),
        (listed(5, lower_bound=4, certificate=PROOF, proof="exact cover"), None, (3, 5), {}, 3, ""),
        (listed(5, optimal=True), "3", None, {"score": True}, 1, "but the jury has 3"),
        (listed(5, lower_bound=3), "3", (3, 3), {"score": True}, 0, "score 0.6000"),
        (listed(5, optimal=True), None, (3, 3), {"score": True}, 1, "but 3 will do"),
        (listed(5, lower_bound=4), None, (2, 4), {"score": True}, 0, "not confirmed"),
        (listed(5, lower_bound=2), None, None, {"score": True}, 0, "score 0.4000"),
        (
            listed(5, optimal=True),
            None,
            None,
            {"score": True, "no_solve": True},
            0,
            "not confirmed",
        ),
        (listed(3), listed(5, optimal=True), None, {"score": True}, 3, "the list beats that"),
        (listed(3), listed(3, optimal=True), None, {"score": True}, 0, "score 1.0000"),
        (listed(3), "2", None, {"score": True}, 0, "score 0.6667"),
    ],
    ids=lambda _: "",
)
def test_each_rule_of_the_flip_judge(output, jury, solved, options, code, reason, monkeypatch):
    def solve(board, **_):
        return SimpleNamespace(lower_bound=solved[0], count=solved[1])

    monkeypatch.setattr("unstamp.flip.contest.judge.solve", solve)
    found, message = check("flip", DIAGONAL, output, *[jury] * bool(jury), **options)
    assert reason in message
    assert found == code


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_certificate_must_prove_all_that_is_claimed(version):
    certificate = PROOF | {"version": version, "proofs": []}
    output = listed(5, lower_bound=4, certificate=certificate, proof="search")
    assert "and no more" in check("flip", DIAGONAL, output, no_solve=True)[1]


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("myon myon", "2 answers for 1 dataset; a spell has no spaces, but there is one in line 1"),
        (
            "\nmyon\tmyon ",
            "2 answers for 1 dataset; a spell has no spaces, but there is one in line 2",
        ),
        ("myon\nmyon", "2 answers for 1 dataset; the first difference is at dataset 1: the spell"),
    ],
)
def test_a_spell_in_parts_is_not_just_too_short(output, message):
    assert check("flip", "10\n01", output)[1].startswith(message)


@pytest.mark.parametrize("jury", ["2", "2\n3\n0\n1"])
def test_a_jury_with_too_few_or_too_many_answers_cannot_judge(jury):
    code, message = check("flip", BOARDS, RIGHT, jury)
    assert "for 3 datasets" in message
    assert code == 3


def test_a_wrong_dataset_outweighs_one_that_cannot_be_judged():
    assert check("flip", BOARDS, "myonmyon\nmyon", "3\n3\n0")[0] == 1


def test_a_clear_board_scores_1():
    (dataset,) = contest.check("flip", b"00\n00", b"[]", score=True).datasets
    assert (dataset.status, dataset.score) == ("accepted", 1.0)


def test_testlibs_calls_work(folder):
    Path("in").write_text("10\n01")
    Path("out").write_text("myonmyon")
    labels = "--testset", "tests", "--group", "1"
    assert unstamp("check", "flip", *labels, "in", "out", "out", os.devnull).returncode == 0
    reading, writing = os.pipe()
    unstamp("check", "flip", "in", "out", "out", f"/dev/fd/{writing}", pass_fds=[writing])
    os.close(writing)
    with open(reading) as pipe:
        assert pipe.read() == "accepted: 1 dataset\n"


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("check flip in out --any", "--any"),
        ("check flip in out --no-solve --time-limit 1", "--time-limit"),
        ("solve flip in --alpha", "--alpha"),
        ("generate addition --summands 1 2 --size 9", "--size"),
        ("generate flip --list --seed 1", "--seed"),
        ("stress flip --replay in --size 3 -- cat out", "--size"),
        ("draw flip in --answer list --seed 3", "--seed"),
    ],
)
def test_an_option_that_does_not_apply_gets_a_note(words, option, folder, capsys):
    for name, text in {"in": "2 1 0 0 1", "out": "myonmyon", "list": SHORT}.items():
        Path(name).write_text(text)
    cli.main(words.split())
    assert re.search(f"{option} ha(s|ve) no effect", capsys.readouterr().err)


def test_the_options_reach_the_reader_the_solver_and_the_count(monkeypatch):
    assert check("flip", "01\n11", "myon", invert=True)[0] == 0
    assert check("flip", "00\n00", "\n", no_solve=True)[0] == 0
    picture = Path(ROOT, "examples/other-font.txt").read_text()
    total = addition.count(picture, font="tailless-6")
    result = {"first": "16", "second": "14", "sum": "30", "count": str(total)}
    assert check("addition", picture, f"\n{json.dumps(result)}", font="tailless-6")[0] == 0
    assert (
        check("addition", PICTURE, "40 51 91", '{"first": "40", "second": "51", "sum": "91"}')[0]
        == 0
    )
    for option in ("no_solve", "score"):
        with pytest.raises(InputError):
            check("addition", PICTURE, "NO", **{option: True})
    seen = []
    monkeypatch.setattr(
        "unstamp.flip.contest.judge.solve",
        lambda board, time_limit, note: seen.append(time_limit) or flip.solve(board),
    )
    for score in (False, True):
        assert check("flip", DIAGONAL, listed(3, optimal=True), time_limit=7, score=score)[0] == 0
    assert seen == [7, 7]


@pytest.mark.parametrize("failure", [MemoryError, ImportError])
def test_a_checker_that_cannot_solve_cannot_judge(failure, monkeypatch):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr("unstamp.flip.contest.judge.solve", fail)
    assert check("flip", DIAGONAL, listed(3))[0] == 3


def test_with_one_line_for_each_dataset_each_line_is_its_spell():
    boards = "1\n1\n2\n0 0\n0 0\n1\n1\n0\n"
    assert check("flip", boards, "myon\n\nmyon\n")[0] == 0
    assert check("flip", boards, "\nmyon\nmyon\n")[1].startswith(
        "dataset 1: the spell is too short"
    )
    assert check("flip", boards, "myon\nmyon\n\n")[1].startswith("dataset 2: the spell is too long")


def test_a_valid_addition_gets_no_hint_about_fonts():
    hinted = 0
    for rows, found in additions_by_picture(2).items():
        if len(found) > 1 and (hinted := hinted + 1) % 5 == 0:
            code, message = check("addition", picture_text(rows), "\n".join(found[1]))
            assert "font" not in message
            assert code == 1


@pytest.mark.parametrize(
    ("board", "output", "is_swapped"),
    [
        ("01\n00", "[[1, 0, 2, 1]]", True),
        ("001\n000", "1\n1 1 3 3", True),
        ("01\n00", "[[1, 1, 2, 2]]", False),
        ("10\n00", "2\n1 1 1 1", False),
    ],
)
def test_a_list_with_its_axes_swapped_is_told_so(board, output, is_swapped):
    code, message = check("flip", board, output, format="grid")
    assert ("swapped; the order is" in message) == is_swapped, message
    assert code == 1


def test_one_of_a_thing_is_singular():
    assert "has 1 digit, not 2" in check("addition", str(addition.render(10, 10)), "1 1 2")[1]
    assert check("flip", "1\n1\n0\n", "myon\nmyon")[1] == "2 answers for 1 dataset"


def test_a_table_of_rectangles_is_told_its_missing_header():
    verdict = contest.check("flip", b"10\n01", b"0,0,1,1\n1,1,2,2\n")
    assert "line 1: the header top,left,bottom,right is missing" in verdict.message
    assert verdict.status == "unreadable output"
