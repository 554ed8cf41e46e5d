"""Saved tests, alone and in folders."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, UNSTAMP, repeated, unstamp

from unstamp import InputError, addition, contest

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


@pytest.mark.slow
@pytest.mark.parametrize("problem", ["flip", "addition"])
def test_our_own_folders_pass_with_the_right_program(problem, folder):
    contest.export_submission(problem, "right.py")
    contest.generate_files(problem, "t/generated")
    contest.export_package(problem, "t/package", seed=0)
    report = contest.stress(problem, [sys.executable, "-S", "right.py"], replay="t", timeout=60)
    assert (report.verdict, report.runs) == ("ok", len(list(Path("t").rglob("*.in"))))


def test_a_useless_jury_excuses_no_wrong_answer(folder):
    write({"1.in": TRAP, "1.out": ""})
    assert contest.stress("flip", GREEDY, replay="t/1.in", timeout=60).verdict == "wrong answer"


@pytest.mark.parametrize(
    ("command", "options", "verdict"),
    [
        (["false"], {}, "crash"),
        (["sleep", "600"], {"timeout": 0.05}, "timeout"),
        (["yes", "myon" * 99], {}, "flood"),
        ([sys.executable, "-c", "b'x' * 2**27; print('myon')"], {"memory": 99}, "memory limit"),
    ],
)
def test_every_kind_of_failure_fails_the_folder(command, options, verdict, folder):
    write({"1.in": ONE})
    report = contest.stress("flip", command, replay="t", **{"timeout": 60} | options)
    assert (report.verdict, report.reason) == (verdict, "0 of 1 test passed")


@pytest.mark.parametrize("worst", range(5))
def test_a_folder_gets_the_worst_verdict_of_its_tests(worst, folder):
    steps = {
        "wrong answer": "echo myonmyon",
        "crash": "exit 1",
        "memory limit": f"{sys.executable} -c 'bytes([1]) * 2**27'",
        "flood": "yes",
        "timeout": "kill -STOP $$",
        "cannot judge": "",
    }
    # Each verdict meets the next, and a board's side chooses the step.
    verdicts = list(steps)[worst : worst + 2]
    for side, verdict in enumerate(reversed(verdicts), 1):
        board = f"{side}\n" + f"{' '.join('1' * side)}\n" * side + "0\n"
        write({f"{side}.in": board if steps[verdict] else "junk", f"{side}.sh": steps[verdict]})
    timeout = 2 if "timeout" in verdicts else 60
    command = ["sh", "-c", "read side; . t/$side.sh"]
    report = contest.stress("flip", command, replay="t", timeout=timeout, memory=99)
    seen = [test.verdict for test in report.tests]
    assert report.verdict == min(seen, key=list(steps).index)
    assert verdicts[-1] in seen


def test_a_command_that_cannot_be_run_is_no_fault_of_the_tests(folder):
    write({"1.in": ONE, "2.in": ONE})
    with pytest.raises(InputError, match="cannot run"):
        contest.stress("flip", ["./nonesuch"], replay="t")


def test_an_unknown_segment_makes_a_bad_test(folder):
    contest.export_submission("addition", "right.py")
    write({"1.in": contest.generate("addition", size=3).replace("0", "?", 1)})
    for tests in ("t", "t/1.in"):
        report = contest.stress("addition", [sys.executable, "right.py"], replay=tests, timeout=60)
        assert (report.verdict, report.runs) == ("cannot judge", 0)
    assert report.reason == "bad test: it has ? for a segment"


CLEAR, LARGE = "1\n0\n", "6\n" + "1 1 1 1 1 1\n" * 6


@pytest.mark.parametrize(
    ("problem", "test", "program", "words"),
    [
        ("flip", f"{CLEAR}0\n", "echo myon", "no board that is clear"),
        (
            "flip",
            f"1\n1\n{LARGE}0\n",
            "exit 1",
            "no board with a side of 6, over 5, as in dataset 2",
        ),
        ("flip", f"1\n1\n{LARGE}0\n", "echo myonmyon myon", None),
        ("flip", "1\n1\n" * 1001 + "0\n", "exit 1", "no test of over 1,000 datasets"),
        ("flip", ONE, "exit 1", None),
        ("addition", contest.generate("addition", size=101), "echo NO", "no picture of width 101"),
    ],
    ids=range(6),
)
def test_a_failure_beyond_the_statement_says_so(problem, test, program, words):
    report = contest.stress(problem, ["sh", "-c", program], replay=test.encode(), timeout=60)
    assert report.verdict == ("crash" if "exit" in program else "wrong answer")
    assert ("the statement has" in report.reason) == bool(words)
    assert (words or "") in report.reason


@pytest.mark.parametrize("tests", ["t", "t/1.in"])
def test_the_dataset_that_fails_is_shown_and_drawn(tests, run, folder):
    write({"1.in": "1\n1\n" * 18 + TRAP.removesuffix("0\n") + "1\n1\n" * 81 + "0\n"})
    words = "stress", "flip", "--timeout=60", "--replay", tests
    said = run(*words, "--", *GREEDY)[1]
    assert "input, dataset 19 of 100:\n  3\n  0 0 0\n  1 0 1\n  0 1 0\n  0\n" in said
    assert "expected:\n  myonmyon\n\nactual:\n  myonmyonmyon\n" in said
    assert "2 flips on 3x3, proven shortest" in said
    result = json.loads(run(*words, "--json", "--", *GREEDY)[1])
    assert result["input"] == Path("t/1.in").read_text()
    assert len(result["expected"].split()) == len(result["actual"].split()) == 100


@pytest.mark.parametrize(("slip", "answers"), [("d", 49), ("p", 51)])
def test_a_line_that_is_skipped_or_doubled_blames_no_later_dataset(slip, answers, run, folder):
    boards = ["1\n1\n"] * 40 + ["2\n1 0\n0 1\n"] * 10
    write({"1.in": "".join(boards) + "0\n", "right": "myon\n" * 40 + "myonmyon\n" * 10})
    said = run("stress", "flip", "--replay", "t/1.in", "--", "sed", f"3{slip}", "t/right")[1]
    assert said.startswith(f"wrong answer: {answers} answers for 50 datasets; the first differ")
    assert "input, dataset" not in said
    top = 36 if slip == "d" else 37
    assert f"expected, from line {top}:\n" + "  myon\n" * (41 - top) + "  myonmyon\n" in said
    assert f"actual, from line {top}:\n" + "  myon\n" * (answers - 9 - top) + "  myonmyon\n" in said


@pytest.mark.parametrize(
    ("test", "output", "shown"),
    [
        ("1\n1\n1\n1\n0\n", "myon\n\n", "expected:\n  myon\n\nactual:\n  (an empty line)\n"),
        ("1\n0\n0\n", "myon\n", "expected:\n  (an empty line)\n\nactual:\n  myon\n"),
        (ONE, " \n", "actual:\n  (an empty line)\n"),
        (ONE, "", "actual:\n  (nothing)\n"),
    ],
)
def test_an_empty_answer_is_shown_as_such(test, output, shown, run, folder):
    write({"1.in": test})
    assert shown in run("stress", "flip", "--replay", "t", "--", "printf", output)[1]


def test_a_wide_picture_is_scrolled_to_the_same_column_as_its_digits(run, folder):
    first = "".join(random.Random(0).choices("01234", k=100))
    text = contest.generate("addition", summands=(first, 0))
    write({"1.in": text})
    lines = str(addition.solve(text)).split()
    lines[2] = lines[2][:70] + "0123456789"[int(lines[2][70]) - 1] + lines[2][71:]
    said = run("stress", "addition", "--replay", "t", "--", "echo", *lines)[1]
    rows = "".join(f"  ...{row[2 * 54 :][:70]}...\n" for row in text.splitlines()[1:])
    assert f"input, from column 54:\n  100\n{rows}" in said


def test_a_late_line_that_is_no_spell_is_shown(run, folder):
    write({"1.in": "1\n1\n" * 50 + "0\n"})
    program = "yes myon | head -40; echo moyn; yes myon | head -9"
    said = run("stress", "flip", "--timeout=60", "--replay", "t", "--", "sh", "-c", program)[1]
    assert "actual, from line 37:\n" + "  myon\n" * 4 + "  moyn\n" in said


@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("column", [40, 90, 99])
def test_the_first_difference_of_a_wide_addition_is_in_view(column, separator, run, folder):
    write({"1.in": contest.generate("addition", summands=("0" * 100, 0))})
    lines = ["0" * 100, "0" * column + "7" + "0" * (99 - column), "0" * 100]
    program = ["printf", separator.join(lines)]
    said = run("stress", "addition", "--timeout=60", "--replay", "t", "--", *program)[1]
    for name in ("input", "expected", "actual"):
        assert f"{name}, from column {column - 16}:" in said
    assert f"\n  ...{'0' * 16}7" in said


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_program_that_prints_rectangles_gets_a_remark_on_a_folder(flags, run, folder):
    write({"1.in": ONE, "2.in": "junk"})
    program = "sh", "-c", "echo 1; echo 1 1 1 1"
    said = run("stress", "flip", "--timeout=60", *flags, "--replay", "t", "--", *program)[1]
    assert said.count("prints rectangles, as for IOI 2002") == 1


@pytest.mark.parametrize("files", [{}, {"input_file": "in"}])
@pytest.mark.parametrize("program", ["echo myon", "exit 1"])
def test_the_current_folder_is_not_listed_for_each_test(program, files, folder, monkeypatch):
    listings = []

    def counting(function):
        return lambda *given: listings.append(given) or function(*given)

    monkeypatch.setattr(os, "scandir", counting(os.scandir))
    monkeypatch.setattr(os, "listdir", counting(os.listdir))
    counts = []
    for tests in (2, 12):
        for number in range(tests):
            Path(f"{number}.in").write_text(ONE)
        listings.clear()
        contest.stress("flip", ["sh", "-c", program], replay=".", timeout=60, **files)
        counts.append(len(listings))
    assert counts[0] == counts[1]


def test_the_first_failure_is_shown_with_a_command_that_repeats_it(folder):
    write({"1.in": ONE, "2.in": TRAP.replace("\n", "\r\n"), "3.in": TRAP})
    done = replay("--memory=500")
    for part in ("failure is t/2.in", "CRLF", "input:", "expected:\n  myonmyon\n", "actual:"):
        assert part in done.stdout
    *_, line, _, verdict = done.stdout.splitlines()
    assert verdict == "wrong answer: 1 of 3 tests passed"
    assert "--timeout=60 --memory=500 " in line
    again = unstamp(*shlex.split(line)[1:])
    assert again.returncode == 1
    assert "expected:\n  myonmyon\n" in again.stdout


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_ctrl_c_keeps_the_verdicts_so_far(flags, folder):
    write({"1.in": ONE, "2.in": TRAP, "3.in": ONE})
    os.mkfifo("hanging")
    program = "read size; test $size = 1 && echo myon || { echo > hanging; sleep 600; }"
    words = ["stress", "flip", "--replay", "t", "--timeout=600", *flags, "--", "sh", "-c", program]
    with subprocess.Popen([*UNSTAMP, *words], stdout=subprocess.PIPE, text=True) as process:
        Path("hanging").read_text()
        os.set_blocking(process.stdout.fileno(), False)
        early = process.stdout.buffer.read() or b""
        os.set_blocking(process.stdout.fileno(), True)
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert process.returncode == 130
    if flags:
        result = json.loads(rest)
        assert (result["verdict"], result["left_out"]) == ("cannot judge", ["t/2.in", "t/3.in"])
        assert [test["verdict"] for test in result["tests"]] == ["ok"]
    else:
        assert early.split()[:2] == [b"t/1.in", b"ok"]
        assert rest.endswith(
            "cannot judge: 1 of 3 tests passed; interrupted, with 2 tests not run\n"
        )


def test_a_test_with_no_closing_zero_is_tidy_for_an_ioi_program(folder):
    program = ["sh", "-c", "test $(wc -l) = 3 && echo 1 && echo 1 1 1 1"]
    assert contest.stress("flip", program, replay=b"1\n1\n", timeout=60).verdict == "crash"


# Each way to save a test, and what must then be named.
SAVINGS = {
    "tidy": (str.encode, None),
    "bom": (lambda text: text.encode("utf-8-sig"), "byte order mark"),
    "utf16": (lambda text: text.encode("utf-16"), "UTF-16"),
    "crlf": (lambda text: text.replace("\n", "\r\n").encode(), "CRLF"),
    "one-line": (lambda text: " ".join(text.split()).encode() + b"\n", "all on one line"),
    "blank": (lambda text: text.replace("\n", "\n\n", 1).encode(), "blank line"),
    "spaces": (lambda text: text.replace("\n", " \n").encode(), "spacing"),
    "unended": (lambda text: text[:-1].encode(), "no line feed at its end"),
    "unclosed": (lambda text: text.removesuffix("\n0\n").rstrip().encode() + b"\n", "closing 0"),
}
READ = "import io, runpy, sys\ntext = sys.stdin.buffer.read().decode('latin-1')\n"
SOLVE = "sys.stdin = io.StringIO(text)\nrunpy.run_path('right.py', run_name='__main__')\n"
BY_LINES = {
    "flip": """
lines = iter(text.split('\\n'))
while size := int(next(lines)):
    assert all(len(next(lines)) == 2 * size - 1 for _ in range(size))
""",
    "addition": """
width, *rows, end = text.split('\\n')
assert [len(row) for row in rows] == [2 * int(width) + row % 2 for row in range(9)] and not end
""",
}


@pytest.mark.sample(10)
@repeated(1, 8)
@pytest.mark.parametrize("problem", ["flip", "addition"])
@pytest.mark.parametrize("kind", ["by tokens", "by lines", "wrong answer", "crash"])
def test_a_program_is_blamed_for_its_own_faults_and_no_others(kind, problem, rounds, folder):
    contest.export_submission(problem, "right.py")
    body = {
        "by tokens": SOLVE,
        "by lines": BY_LINES[problem] + SOLVE,
        "wrong answer": f"{SOLVE}print('myon')",
        "crash": f"{SOLVE}sys.exit(3)",
    }[kind]
    program = [sys.executable, "-S", "-c", READ + body]
    for seed in range(rounds):
        rng, tests = random.Random(seed), Path(str(seed))
        order = {"datasets": rng.randint(1, 3)} if problem == "flip" else {}
        text = contest.generate(problem, size=rng.randint(2, 4), seed=seed, **order)
        right = subprocess.check_output([sys.executable, "-S", "right.py"], input=text.encode())
        tests.mkdir()
        for name, (save, _) in SAVINGS.items():
            (tests / f"{name}.in").write_bytes(save(text))
        report = contest.stress(problem, program, replay=tests, timeout=60)
        assert len(report.tests) == len(SAVINGS)
        for test in report.tests:
            alone = contest.stress(problem, program, replay=test.file, timeout=60)
            assert (alone.verdict, alone.reason) == (test.verdict, test.reason)
            done = subprocess.run(program, input=Path(test.file).read_bytes(), capture_output=True)
            if (done.returncode, done.stdout) == (0, right):
                assert test.verdict == "ok"
            elif kind.startswith("by "):
                assert test.verdict == "cannot judge"
                assert SAVINGS[Path(test.file).stem][1] in test.reason
                assert "passes its tidy form" in test.reason
            else:
                assert test.verdict == kind
        assert report.verdict == ("cannot judge" if kind.startswith("by ") else kind)
