"""A hint about files names only what was seen."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from unstamp import contest

ONE, TWO = "1\n1\n0\n", "2\n1 0\n0 1\n0\n"
pytestmark = pytest.mark.usefixtures("folder")
in_a_search_and_a_replay = pytest.mark.parametrize("replay", [None, ONE.encode()])


def python(text):
    return [sys.executable, "-S", "-c", f"import mmap, os, sys, time\n{text}"]


def reason(program, **options):
    command = ["sh", "-c", program] if isinstance(program, str) else program
    return contest.stress(
        "flip", command, **{"timeout": 60, "replay": ONE.encode(), **options}
    ).reason


def advised(program, **options):
    """Return the options that the hint says to add."""
    found = re.search(r"uses files, add ([^;\n]*)", reason(program, **options) or "")
    return shlex.split(found[1]) if found else []


@in_a_search_and_a_replay
@pytest.mark.parametrize("sample", [TWO, ONE])
def test_a_program_that_reads_the_users_sample_is_told_that_it_ignores_its_input(sample, replay):
    Path("input.txt").write_text(sample)
    program = python(
        "side = (open('input.txt').read() if os.path.exists('input.txt') else input())[0]"
        "\nprint('myon' * int(side))"
    )
    if replay and sample == ONE:
        replay = TWO.encode()
    assert "it ignores standard input" in reason(program, replay=replay)
    assert advised(program, replay=replay) == ["--input-file", "NAME"]
    assert reason(program, replay=ONE.encode(), input_file="input.txt") is None


@pytest.mark.parametrize("ending", ["print('myonmyon')", "pass", "sys.exit(1)"])
@pytest.mark.parametrize(
    "reading",
    [
        "input()",
        "open('/dev/stdin').read()",
        "mmap.mmap(0, 0, access=mmap.ACCESS_READ)",
        "os.read(0, 9); os.lseek(0, 0, 0)",
    ],
)
def test_a_wrong_program_that_reads_its_input_gets_no_hint(reading, ending):
    assert advised(python(f"{reading}; {ending}")) == []


@pytest.mark.parametrize("program", ["import nonesuch", "time.sleep(600)"])
def test_a_program_that_did_not_get_as_far_as_reading_gets_no_hint(program):
    assert advised(python(program), timeout=0.2 if "sleep" in program else 60) == []


@in_a_search_and_a_replay
def test_the_input_files_name_is_not_guessed_from_the_outputs(replay):
    Path("task.inp").write_text(TWO)
    program = "head -1 task.inp | sed 's/1/myon/; s/2/myonmyon/' > task.out"
    assert advised(program, replay=replay) == ["--input-file", "NAME", "--output-file", "task.out"]
    assert advised(program, input_file="task.inp") == ["--output-file", "task.out"]
    assert advised(program, output_file="task.out") == ["--input-file", "NAME"]
    assert reason(program, input_file="task.inp", output_file="task.out") is None


@in_a_search_and_a_replay
def test_the_output_files_name_is_not_guessed_from_the_inputs(replay):
    program = python("open('input.txt'); print('myon')")
    assert advised(program, replay=replay) == ["--input-file", "input.txt"]
    assert reason(program, input_file="input.txt") is None
    assert "drop --output-file" in reason(program, input_file="input.txt", output_file="output.txt")
    assert "drop" not in reason("cat > /dev/null", output_file="output.txt")


@pytest.mark.parametrize(
    ("error", "name"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: 'my input'", "my input"),
        ("Error: ENOENT: no such file or directory, open 'HERE/input.txt'", "input.txt"),
        ("java.io.FileNotFoundException: A.in (No such file or directory)", "A.in"),
        ("java.nio.file.NoSuchFileException: ../task.inp", "../task.inp"),
        ("panic: open -a.in: no such file or directory", "./-a.in"),
        ("cat: digital.in: No such file or directory", "digital.in"),
        ("Could not open file 'INPUT.TXT'.", "INPUT.TXT"),
        ("input.txt not found", "input.txt"),
        ("python3: can't open file 'HERE/typo.py': [Errno 2] No such file or directory", None),
        ("bash: line 1: ./a.out: No such file or directory", None),
        ("libm.so.6: cannot open shared object file: No such file or directory", None),
        ("cannot open nowhere/input.txt", None),
        ("cannot open there.txt", None),
        ("    Scanner input = new Scanner(System.in)", None),
    ],
)
def test_a_file_that_could_not_be_opened_is_named(error, name):
    Path("there.txt").touch()
    program = python(f"sys.exit({error.replace('HERE', os.getcwd())!r})")
    assert advised(program) == (["--input-file", name] if name else [])


def test_a_program_that_falls_back_on_its_input_is_not_told_of_the_missing_file():
    assert advised("cat input.txt || cat") == []
    assert advised("cat > /dev/null; cat input.txt") == ["--input-file", "input.txt"]


def test_of_several_files_that_a_run_changes_none_is_chosen():
    program = "cat > log; echo myon > spell; echo Done"
    assert "a run changed log, spell;" in reason(program)
    assert advised(program) == ["--output-file", "NAME"]


def test_a_log_is_not_taken_for_the_output_of_a_program_that_has_answered():
    assert advised("cat > log; test $(wc -l < log) = 3 && echo myon", replay=None) == []


def test_a_file_that_another_process_writes_is_not_the_programs():
    def log(_):
        Path("log.out").write_text("as tee does")

    assert advised("exit 1", replay=None, progress=log) == []


def test_a_whole_replay_has_one_extra_run():
    Path("t").mkdir()
    for number in range(3):
        Path(f"t/{number}.in").write_text(ONE)
    program = ["sh", "-c", "cat > /dev/null; echo >> t/runs; echo myon > spell.out"]
    report = contest.stress("flip", program, replay="t", timeout=60)
    assert all(test.reason.endswith("add --output-file spell.out") for test in report.tests)
    assert len(Path("t/runs").read_text()) == report.runs + 1
