"""A folder of tests."""

import json
import sys
from pathlib import Path

import pytest
from support import ROOT, unstamp

from unstamp import InputError, contest

GREEDY = [sys.executable, "-S", ROOT / "examples/greedy.py"]
ONE, TRAP = "1\n1\n0\n", "3\n0 0 0\n1 0 1\n0 1 0\n0\n"


def write(files):
    for name, text in files.items():
        Path("t", name).parent.mkdir(parents=True, exist_ok=True)
        Path("t", name).write_text(text)


def replay(*words):
    return unstamp("stress", "flip", "--timeout=60", "--replay", "t", *words, "--", *GREEDY)


def test_each_test_has_a_line_and_each_subfolder_a_count(folder):
    write({"a/10.in": ONE, "a/2.in": ONE, "b/1.in": TRAP, "b/2.in": ONE, "b/notes.txt": "x"})
    done = replay()
    lines = done.stdout.splitlines()
    assert [line.split()[:2] for line in lines[:4]] == [
        ["t/a/2.in", "ok"],
        ["t/a/10.in", "ok"],
        ["t/b/1.in", "wrong"],
        ["t/b/2.in", "ok"],
    ]
    assert lines[5:7] == ["t/a: 2 of 2 tests passed", "t/b: 1 of 2 tests passed"]
    assert (done.returncode, lines[-1]) == (1, "wrong answer: 3 of 4 tests passed")
    result = json.loads(replay("--json").stdout)
    assert (result["runs"], result["saved"], result["tests"][2]["file"]) == (4, None, "t/b/1.in")
    for key in ("seconds", "megabytes"):
        assert result[key] == max(test[key] for test in result["tests"]) > 0


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"x.in": "2\n1 0\n"}, "bad test: line 2: the input ends"),
        ({"x.in": "0\n"}, "no dataset"),
        ({"x.in": ONE + "7\n"}, "after the closing 0"),
        ({"x.in": "# My test\n" + ONE}, "not in the statement's format"),
        ({"x.in": ONE, "x.out": "myonmyon\n"}, "the jury's answer is 2"),
        ({"x.in": ONE, "x.out": "myon\n", "x.ans": "myonmyon\n"}, "the jury's answer is 2"),
        ({"x.in": ONE, "x.ans": "\1"}, "x.ans: line 1: binary"),
    ],
)
def test_a_bad_test_is_named_and_is_not_the_programs_fault(files, reason, folder):
    write(files | {"y.in": ONE})
    report = contest.stress("flip", GREEDY, replay="t", timeout=60)
    assert [report.verdict, *(test.verdict for test in report.tests)] == ["cannot judge"] * 2 + [
        "ok"
    ]
    assert reason in report.tests[0].reason


def test_the_exit_codes(folder):
    Path("t").mkdir()
    with pytest.raises(InputError, match="no test"):
        contest.stress("flip", GREEDY, replay=Path("t"))
    for name, text, code in (("a.in", ONE, 0), ("b.in", "x", 3), ("c.in", TRAP, 1)):
        write({name: text})
        assert replay().returncode == code


@pytest.mark.sample(2)
@pytest.mark.parametrize("problem", ["flip", "addition"])
def test_our_own_folders_pass_with_the_right_program(problem, folder):
    contest.export_submission(problem, "right.py")
    contest.generate_files(problem, "t/generated")
    contest.export_package(problem, "t/package")
    report = contest.stress(problem, [sys.executable, "-S", "right.py"], replay="t", timeout=60)
    assert (report.verdict, report.runs) == ("ok", len(list(Path("t").rglob("*.in"))))
