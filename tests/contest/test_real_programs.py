"""Stress on programs as contestants write them: slow to start, with files, or for IOI."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, UNSTAMP, unstamp

from unstamp import InputError, UndecidedError, contest
from unstamp.contest import shrinking
from unstamp.flip.contest.problem import Flip

PYTHON = [sys.executable, "-S"]
needs_cpp = pytest.mark.skipif(not shutil.which("c++"), reason="no C++ compiler on the PATH")


def compiled(name, *flags):
    source = Path(__file__).with_name("programs") / f"{name}.cpp"
    subprocess.run(["c++", "-O2", *flags, "-o", name, source], check=True)
    return [f"./{name}"]


SPELLS = "for board in read_boards(text): print('myon' * fewest_flips(board))"


def variant(problem, ending, **options):
    """Write the right program with another ending, in which `text` is the standard input."""
    contest.export_submission(problem, "right.py", **options)
    source = Path("right.py").read_text().rpartition("if __name__")[0]
    Path("solution.py").write_text(f"{source}import time\ntext = sys.stdin.read()\n{ending}\n")
    return [*PYTHON, "solution.py"]


def repeated(done):
    """Run the last line of a report as a shell would."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin/unstamp").write_text(f'#!/bin/sh\nexec {shlex.join(UNSTAMP)} "$@"\n')
    Path("bin/unstamp").chmod(0o755)
    env = os.environ | {"PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}
    line = done.stdout.splitlines()[-1]
    return subprocess.run(line, shell=True, env=env, capture_output=True, text=True)


@needs_cpp
@pytest.mark.slow
@pytest.mark.parametrize("mistake", ["NONE", "STRIDE", "FIVE", "STATE"])
def test_the_textbook_search_and_its_twins(mistake, folder):
    command = compiled("textbook", f"-D{mistake}")
    report = contest.stress("flip", command, seconds=0, timeout=120)
    if mistake == "NONE":
        assert (report.verdict, report.runs, report.sizes) == ("ok", 2, (1, 2, 3, 4, 5))
    else:
        assert (report.verdict, report.found_in_run) == ("wrong answer", 2)
        assert report.input.count("\n") <= {"STRIDE": 4, "FIVE": 7, "STATE": 7}[mistake]


TWINS = {
    "stride": ("[fewest_flips([row[y:] for y, row in enumerate(b)]) or 1 for b in boards]", 1),
    "five": ("[fewest_flips(b) + (len(b) == 5) for b in boards]", 1),
    "state": ("[max(map(fewest_flips, boards[: n + 1][-2:])) for n in range(len(boards))]", 2),
}


@pytest.mark.sample(3)
@pytest.mark.parametrize("twin", TWINS)
def test_the_second_run_finds_a_fault_and_few_more_shrink_it(twin, folder):
    counts, datasets = TWINS[twin]
    command = variant(
        "flip", f"boards = list(read_boards(text))\nfor n in {counts}: print('myon' * n)"
    )
    report = contest.stress("flip", command, seconds=0, timeout=60)
    assert (report.verdict, report.found_in_run, report.minimal) == ("wrong answer", 2, True)
    assert len(report.expected.split()) == datasets
    assert report.runs <= (12 if datasets == 1 else 80)


def test_two_runs_say_what_they_covered_and_what_they_left_out(folder):
    contest.export_submission("flip", "flip.py")
    contest.export_submission("addition", "addition.py")
    report = contest.stress("flip", [*PYTHON, "flip.py"], seconds=0, timeout=60)
    assert (report.runs, report.largest, report.left_out) == (2, 5, ())
    assert report.cases > 200
    done = unstamp("stress", "flip", "--seconds", 0, "--timeout", 60, "--", *PYTHON, "flip.py")
    assert "The largest run had 300 datasets, and a test may have 1,000." in done.stdout
    assert list(report.families) == list(contest.families("flip"))
    done = unstamp(
        "stress", "addition", "--seconds", 0, "--timeout", 60, "--", *PYTHON, "addition.py"
    )
    assert done.stdout.startswith("ok: no failure in 2 runs with 2 cases\nSizes: 1, 100.\n")
    assert re.search(r"Left out for lack of time: \d+ pointed pictures, unambiguous, ", done.stdout)


def test_a_case_that_cannot_be_judged_is_no_pass(folder, monkeypatch):
    def unproven(*_, **__):
        raise ImportError(name="numba")

    monkeypatch.setattr("unstamp.flip.contest.judge.solve", unproven)
    report = contest.stress("flip", variant("flip", SPELLS), seconds=0, timeout=60)
    assert (report.verdict, report.cases) == ("cannot judge", 0)
    assert report.unjudged > 200


def test_a_failure_outlives_the_shrinker_and_the_reference(folder, monkeypatch):
    def fail(*_):
        raise UndecidedError

    monkeypatch.setattr(shrinking.Shrinker, "_descend", fail)
    monkeypatch.setattr(Flip, "output_text", fail)
    report = contest.stress(
        "flip", variant("flip", "print('myon\\n' * len(list(read_boards(text))))"), timeout=60
    )
    assert (report.verdict, report.minimal, report.expected) == ("wrong answer", False, None)
    assert report.save().read_text() == report.input


@pytest.mark.slow
def test_a_wide_failure_keeps_the_verdict_in_view(folder, monkeypatch, capsys):
    from unstamp.cli import main

    monkeypatch.setattr(shrinking, "_SECONDS", 0)
    command = variant(
        "addition", "print(*['NO'] if text[:3] == '100' else solve(*read_picture(text)))"
    )
    assert main(["stress", "addition", "--timeout=60", "--", *command]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 32
    assert lines[-4].startswith("wrong answer: NO, though")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["Python", pytest.param("C++", marks=needs_cpp)])
def test_the_messages_lead_a_right_program_with_files_to_a_pass(language, folder):
    if language == "C++":
        command = compiled("digital")
    else:
        ending = "lines = solve(*read_picture(open('digital.in').read()))\n"
        ending += "print(*lines, file=open('digital.out', 'w'))"
        command = variant("addition", ending, any_valid=True)
        source = Path("solution.py")
        source.write_text(source.read_text().replace("text = sys.stdin.read()", ""))
    options = []
    while "--any" not in options:
        done = unstamp("stress", "addition", *options, "--timeout=60", "--", *command)
        assert done.returncode == 1
        assert repeated(done).returncode in (1, 2)
        Path("digital.out").unlink(missing_ok=True)  # A run without --output-file leaves it.
        advised = re.search(r"(?:add|use) (--[\w. -]+)", done.stdout)[1]
        name = "digital.in" if "--input-file" in advised else "digital.out"
        options += advised.replace("NAME", name).split()
        assert len(options) <= 5
    assert options == ["--input-file", "digital.in", "--output-file", "digital.out", "--any"]
    done = unstamp(
        "stress", "addition", *options, "--timeout=60", "--seconds", 1, "--json", "--", *command
    )
    assert (done.returncode, json.loads(done.stdout)["largest"]) == (0, 100)


def test_a_slow_start_is_named_and_repeats(folder):
    done = unstamp("stress", "flip", "--timeout", 0.1, "--out=-saved", "--", "sleep", "600")
    assert "start-up is the likely cause: raise --timeout" in done.stdout
    again = repeated(done)
    assert (again.returncode, again.stdout[:9]) == (1, "timeout: ")
    assert len(os.listdir("-saved")) == 2


def test_the_repeat_line_keeps_every_character(folder):
    odd = "a\tb'%s\\n\x1b\né$HOME"
    command = variant("flip", f"print('myon' * 9 if sys.argv[1] == {odd!r} else 'myon')")
    done = unstamp("stress", "flip", "--timeout=60", "--out=-saved", "--", *command, odd)
    assert done.stdout.splitlines()[-1].isprintable()
    assert "too long: 9 flips" in repeated(done).stdout


IOI = """
from itertools import combinations, product
(board,) = read_boards(text)
corners, spans = odd_corners(board), list(combinations(range(len(board) + 1), 2))
count = fewest_flips(board)
print("#FILE xor 0", count, sep="\\n")
for left_over in reversed(range(count)):
    for (top, bottom), (left, right) in product(spans, spans):
        rest = corners ^ set(product((top, bottom), (left, right)))
        if can_clear(rest, left_over, dict()):
            break
    corners = rest
    print({})
"""


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("order", "verdict"),
    [
        ("left + 1, right, top + 1, bottom", "ok"),
        ("top + 1, bottom, left + 1, right", "wrong answer"),
    ],
)
def test_an_ioi_program_is_recognised(order, verdict, folder):
    report = contest.stress("flip", variant("flip", IOI.format(order)), seconds=1, timeout=60)
    assert (report.verdict, report.largest) == (verdict, 5)
    assert "IOI" in report.remark


def test_a_command_in_this_folder(folder):
    Path("solution").touch()
    with pytest.raises(InputError, match=r"write \./solution"):
        contest.stress("flip", ["solution"])
    assert "--any" not in unstamp("stress", "flip", "--help").stdout


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("my sol.py", "print('myon')", "`python3 'my sol.py'`"),
        ("./sol.py", "print('myon')", "`python3 ./sol.py`"),
        ("sol.cpp", "int main() {}", "`g++ -O2 sol.cpp -o sol`, and then give the command `./sol`"),
        ("Main.java", "", "`javac Main.java -d .`, and then give the command `java CLASS`"),
        ("main.go", "", "`go build -o main main.go`, and then give the command `./main`"),
        ("./notes.txt", "", "not an executable file"),
    ],
)
def test_a_source_file_is_told_how_to_run(name, text, advice, folder):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=re.escape(advice)):
        contest.stress("flip", [name])


@needs_cpp
@pytest.mark.skipif(sys.platform != "linux", reason="the program reads /proc")
@pytest.mark.parametrize("touched", [0, 200])
def test_the_peak_memory_is_the_programs_own(touched, folder):
    command = compiled("hungry", f"-DMEGABYTES={touched}")
    done = unstamp("stress", "flip", "--replay", "-", "--timeout=60", "--", *command, stdin="1 1 0")
    own = int(re.search(r"VmHWM:\D*(\d+)", done.stdout)[1]) / 1024  # From its standard error.
    assert done.stdout.startswith("ok: ")
    assert touched < own < touched + 10
    assert abs(int(re.search(r"Peak memory: (\d+) MB", done.stdout)[1]) - own) < 10


@needs_cpp
@pytest.mark.slow
@pytest.mark.parametrize(("place", "verdict"), [(8, "ok"), (9, "crash")])
def test_the_recipe_for_sanitizers_finds_an_overflow_and_forgives_a_leak(place, verdict, folder):
    page = (ROOT / "docs/walkthroughs.md").read_text(encoding="utf-8")
    recipe = re.search(r"```sh\n(g\+\+ .*?)```", page, re.S)[1]
    Path("1.in").write_text(contest.generate("addition", summands=(0, 0)))
    Path("solution.cpp").write_text(
        "#include <cstdio>\n"
        f'int main() {{ for (int i = 0; i < 9; i++) (new int[9])[{place}] = i; puts("0 0 0"); }}'
    )
    stress = f"{shlex.join(UNSTAMP)} stress addition --timeout 60 --replay 1.in"
    script = recipe.replace("unstamp stress addition", stress)
    assert subprocess.getoutput(script).startswith(verdict)


def test_a_real_time_out_has_its_wall_time_and_its_cpu_time():
    report = contest.stress("flip", ["sleep", "600"], timeout=0.5, replay=b"1 1 0")
    assert report.verdict == "timeout"
    assert report.seconds >= 0.5
    assert re.search(r"0\.0\d s of CPU time, so it was waiting", report.reason)


def test_cpu_time_is_not_told_where_it_is_not_known(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    reason = contest.stress("flip", ["sleep", "600"], timeout=0.05, replay=b"1\n1\n0\n").reason
    assert "CPU" not in reason
    assert "waiting" not in reason


def test_both_ends_of_a_long_error_stream_are_shown(folder):
    code = "import sys; sys.exit('\\n'.join(['the cause', *['a frame'] * 9999, 'the end']))"
    done = unstamp("stress", "flip", "--timeout=60", "--", *PYTHON, "-c", code)
    assert "stderr:\n  the cause\n" in done.stdout
    assert "  a frame\n  the end\n" in done.stdout
    assert len(done.stdout.splitlines()) < 60


@pytest.mark.parametrize("replay", [None, b"1\n1\n0\n"])
@pytest.mark.parametrize(("signal", "is_said"), [("SEGV", True), ("ABRT", False)])
def test_a_segmentation_fault_gets_a_word_on_the_stack(signal, is_said, replay, folder):
    report = contest.stress("flip", ["sh", "-c", f"kill -{signal} $$"], timeout=60, replay=replay)
    assert ("ulimit -s" in report.reason) == is_said


needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no Java compiler on the PATH")
GARBAGE = """
public class Main {
    static byte[] last;
    public static void main(String[] words) {
        for (int i = 0; i < 4_000_000; i++) last = new byte[1000];
        System.out.println("myon");
    }
}
"""


@pytest.mark.parametrize(("words", "is_said"), [([], True), (["-Xmx9m"], False)])
def test_java_over_the_memory_limit_is_told_to_bound_its_heap(words, is_said, folder):
    Path("java").write_text(f"#!/bin/sh\nexec {sys.executable} -c 'bytes([1]) * 2**27'")
    Path("java").chmod(0o755)
    for replay in (None, b"1\n1\n0\n"):
        report = contest.stress("flip", ["./java", *words], memory=99, timeout=60, replay=replay)
        assert report.verdict == "memory limit"
        assert ("add -Xmx49m after java" in report.reason) == is_said


def compiled_as_advised(error, main):
    """Follow the advice for a Java file, and return the command."""
    assert "the class that has `main`" in str(error)
    build, command = re.findall("`(.*?)`", str(error))[:2]
    subprocess.run(shlex.split(build), check=True)
    return shlex.split(command.replace("CLASS", main))


@needs_java
@pytest.mark.slow
def test_the_advice_for_java_leads_to_a_pass(folder):
    Path("src").mkdir()
    Path("src/Main.java").write_text(GARBAGE)
    options = {"memory": 128, "timeout": 120, "replay": b"1\n1\n0\n"}
    with pytest.raises(InputError) as raised:
        contest.stress("flip", ["src/Main.java"], **options)
    java, *words = compiled_as_advised(raised.value, "Main")
    assert contest.stress("flip", [java, "-Xmx64m", *words], **options).verdict == "ok"


@needs_java
@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("class A {\n    // The void main is in the next class.\n}\nclass B {", "B"),
        ("public class A {", "A"),
        ("class Reader {}\nclass Main {\n    static class Inner {}", "Main"),
        ("package task;\npublic final class A {", "task.A"),
    ],
)
def test_the_advice_for_a_java_file_works_whatever_its_class_is_called(start, name, folder):
    main = 'public static void main(String[] words) { System.out.println("myon"); }'
    Path("A.java").write_text(f"{start}\n    {main}\n}}\n")
    options = {"timeout": 120, "replay": b"1\n1\n0\n"}
    with pytest.raises(InputError) as raised:
        contest.stress("flip", ["A.java"], **options)
    command = compiled_as_advised(raised.value, name)
    assert contest.stress("flip", command, **options).verdict == "ok"


MYON_TO_A_FILE = {
    "a.cpp": '#include <fstream>\nint main() { std::ofstream("out.txt") << "myon"; }',
    "sol.py": 'print("myon", file=open("out.txt", "w"))',
    "Main.java": "import java.nio.file.*; class Main { public static void main(String[] words)"
    ' throws Exception { Files.writeString(Path.of("out.txt"), "myon"); } }',
}


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("build", "command"),
    [
        ("true", "python3 sol.py"),
        pytest.param("c++ a.cpp", "./a.out", marks=needs_cpp),
        pytest.param("javac Main.java", "java Main", marks=needs_java),
    ],
)
def test_the_way_to_an_empty_folder_works_word_for_word(build, command, folder):
    for name, text in (MYON_TO_A_FILE | {"out.txt": "mine", "1.in": "1\n1\n0\n"}).items():
        Path(name).write_text(text)
    subprocess.run(build.split(), check=True)
    words = ["stress", "flip", "--timeout=120", "--output-file=out.txt", "--replay"]
    said = unstamp(*words, "1.in", "--", *command.split()).stderr
    way, *examples = re.findall("`(.*?)`", said)
    (example,) = (each for each in examples if each.endswith(command[-4:]))
    again = f"{way}; {shlex.join([*UNSTAMP, *words])} ../1.in -- {example}"
    assert subprocess.run(again, shell=True).returncode == 0
    assert Path("out.txt").read_text() == "mine"
