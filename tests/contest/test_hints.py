"""A hint about files is conditional, names no file, and costs no run."""

import re
import sys
from pathlib import Path

import pytest

from unstamp import contest

ONE = "1\n1\n0\n"
INPUT, OUTPUT = "--input-file NAME", "--output-file NAME"
pytestmark = pytest.mark.usefixtures("folder")
in_a_search_and_a_replay = pytest.mark.parametrize("replay", [None, ONE.encode()])


def python(text):
    return [sys.executable, "-S", "-c", f"import sys, time\n{text}"]


def reason(program, **options):
    command = ["sh", "-c", program] if isinstance(program, str) else program
    return contest.stress(
        "flip", command, **{"timeout": 60, "replay": ONE.encode(), **options}
    ).reason


def advised(program, **options):
    """Return the options that the hints say to add."""
    return re.findall(r"add (--\w+-file [^;\s]+)", reason(program, **options) or "")


@in_a_search_and_a_replay
def test_the_hints_lead_a_program_with_files_to_a_pass(replay):
    program = "head -1 task.inp | sed 's/1/myon/; s/2/myonmyon/' > task.out"
    assert advised(program, replay=replay) == [INPUT, OUTPUT]
    assert advised(program, input_file="task.inp") == [OUTPUT]
    Path("task.out").unlink()
    assert advised(program, output_file="task.out") == [INPUT]
    assert reason(program, input_file="task.inp", output_file="task.out") is None


@pytest.mark.parametrize(
    ("program", "hints"),
    [
        ("print('myonmyon')", [INPUT]),
        ("open('input.txt')", [INPUT]),
        ("input()", [OUTPUT]),
        ("input(); print('myonmyon')", []),
        ("input(); sys.exit(1)", []),
        ("time.sleep(600)", []),
    ],
)
def test_each_hint_has_its_sign(program, hints):
    assert advised(python(program), timeout=0.2 if "sleep" in program else 60) == hints


def test_a_program_that_prints_in_place_of_its_file_is_told_to_drop_the_option():
    assert "drop --output-file" in reason("echo myon", output_file="output.txt")
    assert "--output-file" not in reason("cat > /dev/null", output_file="output.txt")
    assert advised("cat > /dev/null; : > output.txt", output_file="output.txt") == []


def test_a_program_that_has_been_right_gets_no_hint():
    assert advised("test -e ran || echo myon; touch ran", replay=None) == []


def test_no_name_is_read_from_the_error_stream():
    error = 'Exception in thread "main" java.lang.IllegalStateException: not found'
    program = python(f"if int(input()) > 2: sys.exit({error!r})\nprint('NO')")
    report = contest.stress("addition", program, family="outer-edge", timeout=60)
    assert (report.reason, report.minimal, report.input[:2]) == ("exit code 1", True, "3\n")


def test_a_hint_does_not_stop_the_shrinking():
    report = contest.stress("addition", ["false"], timeout=60)
    assert INPUT in report.reason
    assert report.minimal


def test_no_name_is_taken_from_a_file_that_changes_meanwhile():
    assert advised("cat > a.txt") == [OUTPUT]


def test_a_hint_costs_no_run():
    report = contest.stress("flip", ["sh", "-c", "echo >> runs"], replay=ONE.encode(), timeout=60)
    assert len(Path("runs").read_text()) == report.runs


def test_a_sandbox_may_lack_ioctl_on_files(supervisor_after):
    supervisor_after(
        "import errno, fcntl\n"
        "def ioctl(*_): raise OSError(errno.ENOTTY, 'Inappropriate ioctl for device')\n"
        "fcntl.ioctl = ioctl"
    )
    assert reason("echo myon") is None
