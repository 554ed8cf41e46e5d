import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import UNSTAMP, OnFullDisk, program_output, unstamp

from unstamp import InputError, OutputError, UnstampError, contest
from unstamp.contest.problems import problem_named
from unstamp.contest.runner import Files, Runner

PYTHON = [sys.executable, "-S"]
WRONG_PROGRAMS = {name: problem_named(name).package(False).wrong for name in ("flip", "addition")}
WRONG = [
    (name, each.removesuffix(".py"))
    for name in ("flip", "addition")
    for each in WRONG_PROGRAMS[name]
]


@pytest.fixture(scope="module")
def submissions(tmp_path_factory):
    root = tmp_path_factory.mktemp("packages")
    for problem in ("flip", "addition"):
        contest.export_package(problem, root / problem, seed=0)
    return {path.stem: path for path in root.glob("*/submissions/*/*.py")}


def script(text):
    return [*PYTHON, "-c", f"import os, subprocess, sys, time\n{text}"]


@pytest.mark.sample(16)
@pytest.mark.parametrize(("name", "program"), WRONG)
def test_wrong_programs_are_caught_and_shrunk(name, program, submissions):
    report = contest.stress(name, [*PYTHON, submissions[program]], timeout=60)
    problem = problem_named(name)
    right = problem.submission(False).removesuffix(".py")
    assert (report.verdict, report.minimal) == ("wrong answer", True)
    assert report.expected == program_output(name, right, report.input) != report.actual
    assert report.actual == program_output(name, program, report.input)
    shows_its_font = program == "tailless_six" and report.actual != "NO\n"
    assert ("in the font tailless-6" in report.reason) == shows_its_font
    cases = problem.read(report.input.encode(), format="contest")
    assert len(cases) == (2 if program == "stale_cache" else 1)
    assert name == "flip" or cases[0].width <= 3
    for simpler in problem.simpler(cases[0]):
        text = problem.input_text([simpler, *cases[1:]])
        assert program_output(name, program, text) == program_output(name, right, text)


@pytest.mark.sample(4)
@pytest.mark.parametrize("seconds", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["flip", "addition"])
def test_the_exported_submissions_pass(name, seconds, submissions):
    program = submissions[problem_named(name).submission(False).removesuffix(".py")]
    report = contest.stress(name, [*PYTHON, program], seconds=seconds, timeout=30)
    assert report.verdict == "ok"
    assert report.largest == problem_named(name).contest_size


@pytest.mark.slow
def test_shrinking_keeps_the_kind_of_failure(submissions):
    # It crashes from width 7 up, and is wrong at width 6, which shrinking will try.
    text = submissions["smallest_addition"].read_text()
    faulty = "    middles, edges = read_picture(sys.stdin.read()); assert len(middles) < 7\n"
    faulty += "    print(*(['NO'] if len(middles) == 6 else solve(middles, edges)))"
    path = submissions["smallest_addition"].with_name("faulty.py")
    path.write_text(text.replace("    main()", faulty))
    report = contest.stress("addition", [*PYTHON, path], timeout=60)
    assert (report.verdict, report.input.split()[0]) == ("crash", "7")
    assert "AssertionError" in report.stderr


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("code", "verdict", "reason"),
    [
        ("time.sleep(600)", "timeout", "still ran"),
        ("os.close(1); os.close(2); time.sleep(600)", "timeout", "still ran"),
        ("while True: print('myon' * 9999)", "flood", "wrote more than"),
        ("os.abort()", "crash", "signal 6"),
        ("os.kill(0, 9)", "crash", "signal 9"),
        ("sys.exit(7)", "crash", "exit code 7"),
        ("pass", "wrong answer", "empty"),
        ("print(1)", "wrong answer", "not a spell"),
        ("os.write(1, bytes(range(256)))", "wrong answer", "binary"),
    ],
)
def test_unruly_programs(code, verdict, reason, folder):
    report = contest.stress("flip", script(code), timeout=0.3 if verdict == "timeout" else 60)
    assert (report.verdict, report.input) == (verdict, "1\n1\n0\n")
    assert reason in report.reason


FORKS = """
ready, done = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        with open("pids", "a") as pids: print(os.getpid(), file=pids)
        os.write(done, b"x")
        os.execve(sys.executable, [sys.executable, "-c", "import time; time.sleep(600)"], {})
    os._exit(0)
os.read(ready, 1)
"""


def survivors():
    pids = Path("pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]


linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt daemons")


@linux
def test_not_even_a_daemon_is_left_behind(folder):
    assert contest.stress("flip", script(FORKS), timeout=60).verdict == "wrong answer"
    assert survivors() == []


@pytest.mark.sample(2)
@linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_when_stress_itself_is_stopped(number, folder):
    command = script(FORKS + "open('started', 'w'); time.sleep(600)")
    words = [*UNSTAMP, "stress", "flip", "--timeout", "600", "--", *command]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as process:
        while not Path("started").exists():
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(number)
        assert process.stderr.read() == b""
    for _ in range(1000):
        time.sleep(0.02 if survivors() else 0)
    assert survivors() == []


@pytest.mark.slow
def test_the_report_saves_without_overwriting_and_says_how_to_repeat(folder, submissions):
    Path("stress-flip-1.out").write_text("mine")
    command = [*PYTHON, str(submissions["greedy_corners"]), "; touch hacked", "--json", "--"]
    done = unstamp("stress", "flip", "--timeout", 60, "--", *command)
    assert done.returncode == 1
    assert all(part in done.stdout for part in ("expected:", "actual:", "flip 1", "too long"))
    repeat = done.stdout.splitlines()[-1].replace("| unstamp", "| " + shlex.join(UNSTAMP))
    assert subprocess.run(repeat, shell=True, capture_output=True).returncode == 1
    assert sorted(os.listdir()) == ["stress-flip-1.out", "stress-flip-2.in", "stress-flip-2.out"]
    assert Path("stress-flip-1.out").read_text() == "mine"

    result = json.loads(unstamp("stress", "flip", "--timeout", 60, "--json", "--", *command).stdout)
    assert (
        result["input"] == Path(result["saved"]).read_text() == Path("stress-flip-2.in").read_text()
    )
    assert len(result["expected"]) < len(result["actual"])


@pytest.mark.slow
def test_any_accepts_a_program_that_is_not_smallest(folder, submissions):
    words = [
        "--any",
        "--json",
        "--seconds",
        0.5,
        "--timeout",
        60,
        "--",
        *PYTHON,
        submissions["pair_by_pair"],
    ]
    done = unstamp("stress", "addition", "--family", "pair-trap", *words)
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["input"]) == (0, "ok", None)
    assert os.listdir() == []


@pytest.mark.parametrize("command", [["./nonesuch"], "python solution.py", []])
def test_a_command_that_cannot_run_is_bad_usage(command):
    with pytest.raises(InputError):
        contest.stress("flip", command)


def on_one_board(command, timeout=60, **options):
    return contest.stress("flip", command, replay=b"1\n1\n0\n", timeout=timeout, **options)


def test_a_right_program_may_print_a_great_deal_to_its_error_stream():
    code = "for _ in range(20_000): print('x' * 999, file=sys.stderr)\nprint('myon')"
    assert on_one_board(script(code)).verdict == "ok"


def test_an_error_stream_that_was_cut_keeps_both_ends():
    code = "os.write(2, b'the start' + bytes(20_000_000))\n"
    code += "while os.fstat(2).st_size > 2**24: time.sleep(0.01)\nsys.exit('the end')"
    report = on_one_board(script(code))
    assert (report.verdict, report.stderr[:9], report.stderr[-8:]) == (
        "crash",
        "the start",
        "the end\n",
    )
    assert 2**23 < int(re.search(r"at least (\S+)", report.stderr)[1].replace(",", "")) < 20_000_000


def test_an_endless_error_stream_is_a_timeout():
    report = on_one_board(["sh", "-c", "echo the start >&2; yes >&2"], timeout=0.5)
    assert (report.verdict, report.stderr[:9]) == ("timeout", "the start")
    assert len(report.stderr) < 5000


def small_disk(path):
    """Return the words that run a command with a disk of 256 kB at a path."""
    words = [
        "unshare",
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=256k none "$0" && exec "$@"',
        path,
    ]
    if not shutil.which("unshare") or subprocess.run([*words, "true"]).returncode:
        pytest.skip("a small disk cannot be mounted here")
    return words


@pytest.mark.parametrize("ending", ["", "; true"])
@pytest.mark.parametrize("file", [None, "small/out"])
def test_a_disk_that_fills_up_is_not_the_programs_fault(file, ending, folder):
    Path("small").mkdir()
    options = ["--output-file", file] if file else []
    program = f"(yes '' | head -c 999999; echo myon) {f'> {file}' if file else ''}{ending}"
    words = ["stress", "flip", "--timeout=60", *options, "--", "sh", "-c", program]
    env = os.environ | ({} if file else {"TMPDIR": str(folder / "small")})
    command = [*small_disk("small"), *UNSTAMP, *words]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(r"/small.*: No space left on device, so the run is not judged", done.stderr)


def test_a_full_disk_before_a_run_is_an_error_of_ours(monkeypatch):
    monkeypatch.setattr("unstamp.contest.runner.Path", OnFullDisk)
    with pytest.raises(OutputError, match="No space left"):
        on_one_board(["echo", "myon"])


@pytest.mark.parametrize(
    ("first_line", "cause"),
    [
        ("#!/bin/sh\r\n", "ends in CRLF"),
        ("#!/usr/bin/env sh\r\n", "ends in CRLF"),
        ("#!/nowhere/sh -e\n", "names /nowhere/sh, which is not there; .* `sh ./sol.sh`"),
    ],
)
def test_a_script_whose_first_line_cannot_start_it_is_told_why(first_line, cause, folder):
    Path("sol.sh").write_text(f"{first_line}echo myon\n")
    Path("sol.sh").chmod(0o755)
    with pytest.raises(InputError, match=cause):
        on_one_board(["./sol.sh"])
    Path("sol.sh").write_text("#!/bin/sh\nexit 127\n")
    assert on_one_board(["./sol.sh"]).verdict == "crash"


def test_a_supervisor_that_fails_shows_its_last_line(supervisor_after):
    supervisor_after("import os; del os.wait4")
    with pytest.raises(UnstampError, match=r"program failed: AttributeError: .* 'wait4'"):
        on_one_board(["true"])


def test_the_system_may_write_to_the_supervisors_error_stream_at_each_fork(supervisor_after):
    # A write that would wait for a reader ends the supervisor, so that this test cannot hang.
    supervisor_after(
        "import os\n"
        "os.set_blocking(2, False)\n"
        "os.register_at_fork(before=lambda: os.write(2, bytes(2**21)) == 2**21 or os._exit(1))"
    )
    assert on_one_board(["echo", "myon"]).verdict == "ok"


def test_a_runner_leaves_no_file_open():
    before = set(os.listdir("/dev/fd"))
    with Runner(["true"], Files(), print) as runner:
        runner.run(b"", 60)
    assert set(os.listdir("/dev/fd")) <= before


def test_the_error_stream_of_one_run_is_not_that_of_the_next():
    with Runner(["sh", "-c", "cat >&2"], Files(), print) as runner:
        assert [runner.run(data, 60).errors for data in (b"first", b"next")] == ["first", "next"]
