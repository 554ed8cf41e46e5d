"""A hint about files is conditional, names no file, and costs no run."""

import os
import re
import sys
import tempfile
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


def keeps_access_times():
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(b"x")
        os.utime(file.name, (0, 0))
        Path(file.name).read_bytes()
        return os.stat(file.name).st_atime > 0


@pytest.mark.skipif(not keeps_access_times(), reason="the disk keeps no access times")
@in_a_search_and_a_replay
@pytest.mark.parametrize(
    "reading", ["open('/dev/stdin').read()", "import mmap; mmap.mmap(0, 0, prot=mmap.PROT_READ)[0]"]
)
def test_a_read_that_moves_no_offset_is_a_read(reading, replay):
    said = reason(python(f"{reading}; print('myonmyon')"), replay=replay)
    assert "too long" in said
    assert INPUT not in said


def test_the_inputs_access_time_is_far_back_so_that_a_coarse_clock_hides_no_read():
    program = "import os; input = os.fstat(0); assert input.st_atime < input.st_mtime - 86_400"
    assert reason(python(f"{program}; print('myon')")) is None


def test_a_read_in_one_run_does_not_count_for_the_next():
    for name in ("1.in", "2.in"):
        Path(name).write_text(ONE)
    program = "test -e ran || cat /dev/stdin > ran; echo myonmyon"
    report = contest.stress("flip", ["sh", "-c", program], replay=["1.in", "2.in"], timeout=60)
    assert INPUT in report.tests[1].reason


def test_a_program_that_reads_a_file_and_prints_an_answer_gets_the_hint():
    Path("sample.in").write_text("2\n1 0\n0 1\n0\n")
    assert advised(python("print('myon' * int(open('sample.in').read()[0]))")) == [INPUT]


def test_a_disk_may_refuse_to_set_times(supervisor_after):
    supervisor_after("import os\ndef utime(*_): raise PermissionError\nos.utime = utime")
    assert advised("echo myonmyon") == [INPUT]
    assert advised("cat > /dev/null; echo myonmyon") == []
