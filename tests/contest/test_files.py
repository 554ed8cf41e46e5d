"""A program with files runs where its user runs it, and the user's own two files come back."""

import errno
import fcntl
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import UNSTAMP, repeated

from unstamp import InputError, OutputError, contest

ONE, TWO = "1\n1\n0\n", "2\n1 0\n0 1\n0\n"
BOTH = {"input_file": "input.txt", "output_file": "output.txt"}
FLAGS = ["--input-file=input.txt", "--output-file=output.txt"]
RIGHT = "grep -q '^1 0' input.txt && echo myonmyon > output.txt || echo myon > output.txt"


@pytest.fixture(autouse=True)
def here(folder, monkeypatch):
    """A working folder with two tests, below another that is also the user's."""
    Path("here/t").mkdir(parents=True)
    monkeypatch.chdir("here")
    Path("t/1.in").write_text(ONE)
    Path("t/2.in").write_text(TWO)


def replay(command, **options):
    command = ["sh", "-c", command] if isinstance(command, str) else command
    return contest.stress("flip", command, **{"replay": "t", "timeout": 60, **BOTH, **options})


def own(*paths):
    """Give the user files of a mode and a time that no run would give them."""
    for path in paths:
        Path(path).write_text(f"my own {path}")
        os.chmod(path, 0o640)
        os.utime(path, ns=(10**18, 10**18))


def state(path, with_time=True):
    if not os.path.lexists(path):
        return None
    status, path = os.lstat(path), Path(path)
    if path.is_symlink():
        return os.readlink(path)
    if path.is_dir():
        return "a folder"
    return path.read_bytes(), status.st_mode, status.st_mtime_ns if with_time else None


def tree(root="..", with_time=True):
    paths = Path(root).rglob("*")
    return {str(path.relative_to(root)): state(path, with_time) for path in paths}


def executable(path, text):
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


def test_a_program_may_be_called_as_its_output_file_but_for_letter_case():
    executable("a.out", "echo myon > A.out")
    report = replay(["./a.out"], replay="t/1.in", input_file="A.in", output_file="A.out")
    assert report.verdict == "ok"
    report = replay(["./a.out"], replay=None, input_file=None, output_file=None)
    assert "--output-file A.out" in report.reason


def test_a_program_finds_its_files_beside_its_real_path():
    own("input.txt", "output.txt")
    Path("sol.py").write_text(
        "from pathlib import Path\n"
        "here = Path(__file__).resolve().parent\n"
        "(here / 'output.txt').write_text('myon' * int((here / 'input.txt').read_text()[0]))\n"
    )
    before = tree()
    assert replay([sys.executable, "sol.py"]).verdict == "ok"
    assert tree() == before


def test_a_module_is_found():
    Path("sol.py").write_text("print('myon', file=open('output.txt', 'w'))")
    assert replay([sys.executable, "-m", "sol"], replay="t/1.in").verdict == "ok"


@pytest.mark.parametrize("folders", [("..", ".."), ("..", "t"), (".", "../here")])
def test_relative_paths_are_taken(folders):
    input, output = f"{folders[0]}/input.txt", f"{folders[1]}/output.txt"
    own(input, output)
    before = tree()
    program = RIGHT.replace("input.txt", input).replace("output.txt", output)
    assert replay(program, input_file=input, output_file=output).verdict == "ok"
    assert tree() == before


def test_a_file_that_the_program_renames_is_not_lost():
    Path("logs").mkdir()
    own("logs/run.log")
    assert replay(f"mv logs/run.log previous.log; {RIGHT}", replay="t/1.in").verdict == "ok"
    assert Path("previous.log").read_text() == "my own logs/run.log"


def test_a_program_may_remove_and_make_its_folder():
    Path("work").mkdir()
    assert replay(f"set -e; rmdir work; mkdir work; {RIGHT}").verdict == "ok"


def test_a_file_of_the_users_that_the_program_removes_is_named():
    Path("work").mkdir()
    own("work/out")
    notes, program = [], "rm -r work; mkdir work; echo myon > work/out"
    report = replay(program, replay="t/1.in", output_file="work/out", note=notes.append)
    assert report.verdict == "ok"
    assert notes[0].startswith("your own work/out is not back")


def test_the_output_of_one_run_is_not_that_of_the_next():
    Path("t/2.in").write_text(ONE)
    report = replay("test -e done || { touch done; echo myon > output.txt; }")
    assert [test.reason and test.reason[:22] for test in report.tests] == [
        None,
        "it wrote no output.txt",
    ]


@pytest.mark.parametrize("target", ["mine", "t", "nothing", os.devnull])
def test_a_link_is_moved_aside_and_not_written_through(target):
    own("mine")
    for name in BOTH.values():
        os.symlink(target, name)
    before = tree()
    assert replay(RIGHT).verdict == "ok"
    assert tree() == before


@pytest.mark.parametrize("target", ["mine", "t"])
def test_a_link_that_a_run_leaves_as_its_output_is_removed_and_not_followed(target):
    own("mine")
    before = tree()
    assert replay(f"ln -s {target} output.txt").verdict == "wrong answer"
    assert tree() == before


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("path", ["", ".", "t/", "../..", "a\0b", "/nowhere/input.txt"])
def test_only_the_relative_path_of_a_file_is_taken(path, name):
    with pytest.raises(InputError, match="not the relative path of a file"):
        replay(RIGHT, **{name: path})


def test_a_device_is_refused_by_any_path():
    from unstamp.contest.runner import Files

    os.symlink("/dev", "devices")
    for path in ("/dev/stdin", os.path.relpath("/dev/stdin"), "devices/stdout"):
        with pytest.raises(InputError):
            Files(path)  # Nothing is run, so a guard that failed would harm no device.


@pytest.mark.parametrize("output", ["input.txt", "./input.txt", "../here/input.txt"])
def test_the_two_files_must_differ(output):
    with pytest.raises(InputError, match="different names"):
        replay(RIGHT, output_file=output)


def refused(words, command=f"touch ran; {RIGHT}", **options):
    """Return the error that comes before any run, with nothing changed."""
    before = tree()
    with pytest.raises(OutputError, match=words) as raised:
        replay(command, **options)
    assert tree() == before
    return str(raised.value)


@pytest.mark.parametrize("name", BOTH)
def test_a_folder_or_a_pipe_is_not_moved(name, tmp_path_factory):
    own(*BOTH.values())
    refused("not a regular file", **{name: "t"})
    pipe = tmp_path_factory.mktemp("pipes") / "pipe"
    os.mkfifo(pipe)
    refused("not a regular file", **{name: os.path.relpath(pipe)})
    refused("there is no folder nowhere", **{name: "nowhere/file"})


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("command", ["./a.out", "a.out", "sh ../here/a.out", "./alias"])
def test_a_word_of_the_command_is_not_moved_by_any_spelling(command, name, monkeypatch):
    Path("../bin").mkdir()
    executable("a.out", "touch ran")
    os.link("a.out", "alias")  # As a second name on a disk that ignores case.
    path = "a.out"
    if command == "a.out":
        path = shutil.move("a.out", "../bin")
        monkeypatch.setenv("PATH", os.path.abspath("../bin"), prepend=os.pathsep)
    refused("the command names this file", command.split(), **{name: path})


def test_a_program_may_take_the_names_of_new_files_as_arguments():
    program = ["sh", "-c", 'test -s "$0" && echo myon > "$1"', *BOTH.values()]
    assert replay(program, replay="t/1.in").verdict == "ok"


@pytest.mark.parametrize("name", BOTH.values())
def test_a_file_that_was_left_aside_is_never_replaced_and_the_advice_works(name):
    own(name)
    mine = state(name)
    os.rename(name, f"{name}.unstamp-saved")
    Path(name).write_text(ONE)
    error = refused(f"is your own {name}")
    subprocess.run(re.search("`(.*)`", error)[1], shell=True, check=True)
    assert replay(RIGHT).verdict == "ok"
    assert state(name) == mine


@pytest.mark.parametrize(
    "change",
    ["echo edited > input.txt", "echo edited > new; mv new input.txt", "printf 7 1<> input.txt"],
)
def test_an_input_file_that_was_changed_is_kept_and_the_search_stops(change):
    own("input.txt", "output.txt", "input.txt.unstamp-kept-1")
    before = tree()
    with pytest.raises(OutputError, match=r"is kept as input\.txt\.unstamp-kept-2"):
        replay(f"{RIGHT}; {change}")
    after = tree()
    assert after.pop("here/input.txt.unstamp-kept-2")[0] in (b"edited\n", b"7\n1\n0\n")
    assert after == before


def test_a_change_is_seen_that_keeps_the_size_and_the_time(tmp_path):
    from unstamp._util.borrowing import borrowed

    test = tmp_path / "test"
    test.write_text("test")
    os.utime(test, ns=(1, 1))
    with borrowed("input.txt", test, ["true"], print):
        os.utime("input.txt", ns=(1, 1))
    with pytest.raises(OutputError, match="kept"), borrowed("input.txt", test, ["true"], print):
        Path("input.txt").write_text("mine")
        os.utime("input.txt", ns=(1, 1))


def test_a_change_while_a_failure_is_shrunk_is_told_with_that_failure():
    program = "echo myon > output.txt; echo >> runs; test $(wc -l < runs) != 4 || : > input.txt"
    report = replay(program, replay=None)
    assert (report.verdict, report.minimal) == ("wrong answer", False)
    assert "is kept as input.txt.unstamp-kept-1" in report.reason


def test_a_folder_that_a_run_leaves_as_its_output_is_kept():
    Path("mine").mkdir()
    own("mine/work", "output.txt")
    with pytest.raises(OutputError, match="became a folder"):
        replay("mv mine output.txt")
    assert Path("output.txt.unstamp-kept-1/work").exists()
    assert Path("output.txt").read_text() == "my own output.txt"


@pytest.mark.skipif(sys.platform != "linux", reason="even root cannot write in Linux's /proc")
@pytest.mark.parametrize("name", BOTH)
def test_a_folder_that_cannot_be_written_is_an_error_before_any_run(name):
    own(*BOTH.values())
    refused("needs to write in its folder", **{name: os.path.relpath("/proc/self/fdinfo/new")})


def test_a_full_disk_leaves_no_part_of_a_test(monkeypatch):
    from unstamp._util.borrowing import borrowed

    def copy(_, path):
        Path(path).write_text("1")
        raise OSError(errno.ENOSPC, "No space left on device")

    own("input.txt")
    before = tree()
    monkeypatch.setattr(shutil, "copyfile", copy)
    with (
        pytest.raises(OutputError, match="No space"),
        borrowed("input.txt", Path("t/1.in"), ["true"], print),
    ):
        pass
    assert tree() == before


def test_a_long_wait_for_the_folder_is_told_once():
    from unstamp._util.borrowing import locked_folders

    other, pauses, notes = os.open(".", os.O_RDONLY), [], []
    fcntl.flock(other, fcntl.LOCK_EX)

    def pause():
        pauses.append(len(notes))
        if len(pauses) == 9:
            os.close(other)

    with locked_folders(BOTH.values(), pause, notes.append, clock=lambda: len(pauses)):
        assert pauses == [0] * 4 + [1] * 5
    assert notes == [f"waiting for another run, which has locked {os.getcwd()}"]


@pytest.mark.slow
def test_the_wait_for_the_folder_is_not_the_programs_time():
    other = os.open(".", os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_EX)  # It is let go at the note, which comes after 3 s.
    assert replay(RIGHT, timeout=2.9, note=lambda _: os.close(other)).verdict == "ok"


def test_four_runs_at_once_get_true_verdicts():
    own(*BOTH.values())
    for number in range(3, 20):
        Path(f"t/{number}.in").write_text([ONE, TWO][number % 2])
    before = tree()
    programs = [RIGHT, "echo myon > output.txt", f"sleep 0.01; {RIGHT}", f"{RIGHT}; exit 1"]
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda each: replay(each, note=print), programs))
    assert [report.verdict for report in reports] == ["ok", "wrong answer", "ok", "crash"]
    assert reports[1].reason == "9 of 19 tests passed"
    assert tree() == before


# What a program may do beside its work. `f` and `g` are files, and `d` is a folder.
HABITS = [
    "cat {f} >> {out}",
    "echo more >> {f}",
    "mv {f} {g}",
    "cp {f} {g}",
    "rm {f}",
    "ln -s {f} {g}",
    "ln {f} {g}",
    "chmod 600 {f}",
    "rm -r {d}; mkdir {d}",
    "mv {d} {d}.old",
    "mkdir -p {d}/new",
    "ls {d} >> {out}",
    "test -L {f} && echo link >> {out}",
    'cat "$(pwd -P)/{input}" >> {out}',
    'cat "$(dirname "$(readlink -f "$0")")/{input}" >> {out}',
    "cat {input} > draft; mv draft {out}",
    "rm {input}",
]
# How a run ends, and its verdict. The last three wait for a signal to unstamp or to its supervisor.
ENDINGS = {
    "exit": ("true", "wrong answer"),
    "crash": ("kill -SEGV $$", "crash"),
    "timeout": ("sleep 600", "timeout"),
    "flood": ("yes >> {out}", "flood"),
    "SIGINT": ("sleep 600", None),
    "SIGTERM": ("sleep 600", None),
    "SIGKILL": ("sleep 600", None),
    "supervisor": ("kill $PPID; sleep 600", None),
}


def random_project(rng, root):
    """Make a tree with a program in `root/here`. Return the paths of its two files."""
    folders = ["data", "logs", "../lib"]
    files = [f"{folder}/{name}" for folder in [".", "..", *folders] for name in ("a", "b.txt")]
    input, out = (f"{rng.choice(['.', '..', 'io'])}/{name}" for name in ("A.in", "A.out"))
    for folder in ["io", *folders]:
        (root / "here" / folder).mkdir(parents=True)
    for file in [*files, input, out]:
        kind = rng.choice(["file", "file", "link", "none"])
        if kind == "file":
            own(root / "here" / file)
        elif kind == "link":
            os.symlink(rng.choice(["a", "b.txt", "nothing"]), root / "here" / file)
    lines = [f"cat {input} > {out}"]
    for habit in rng.choices(HABITS, k=rng.randint(2, 8)):
        f, g = rng.sample(files, 2)
        lines.append(habit.format(f=f, g=g, d=rng.choice(folders), input=input, out=out))
    (root / "here/habits.sh").write_text("\n".join(lines) + "\n")
    return input, out


def under_stress(root, input, out, ending):
    """Run the habits once under `stress`, with an ending. Return the report, if there is one."""
    done, command = root.with_name("done"), ENDINGS[ending][0].format(out=out)
    # The habits are for the first run alone, and not for one that looks for a hint.
    program = f"test -e {done} && exit; sh habits.sh; touch {done}; {command}"
    words = ["stress", "flip", "--json", "--input-file", input, "--output-file", out]
    words += ["--timeout", "2" if ending == "timeout" else "600", "--replay", "-"]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*UNSTAMP, *words, "--", "sh", "-c", program]
    with subprocess.Popen(command, cwd=root / "here", text=True, **streams) as process:
        process.stdin.write(ONE)
        process.stdin.close()
        if ending.startswith("SIG"):
            while not done.exists():
                assert process.poll() is None
                time.sleep(0.01)
            process.send_signal(signal.Signals[ending])
        printed = process.stdout.read()
    for path in (input, out):  # The supervisor holds its locks until all is back.
        descriptor = os.open((root / "here" / path).parent, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        os.close(descriptor)
    return json.loads(printed) if printed else None


@repeated(1, 8)
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_program_fares_as_when_its_user_runs_it(ending, rounds, folder):
    for seed in range(rounds * (8 if ending == "exit" else 1)):
        direct, stressed = (folder / str(seed) / name for name in ("direct", "stressed"))
        input, out = random_project(random.Random(f"{ending} {seed}"), stressed)
        shutil.copytree(stressed, direct, symlinks=True)
        mine = [state(stressed / "here" / path) for path in (input, out)]
        for path in (input, out):
            (direct / "here" / path).unlink(missing_ok=True)
        (direct / "here" / input).write_text(ONE)
        subprocess.run(["sh", "habits.sh"], cwd=direct / "here", capture_output=True)

        report = under_stress(stressed, input, out, ending)

        assert (report and report["verdict"]) == ENDINGS[ending][1], seed
        if ending in ("exit", "crash", "timeout"):
            assert report["actual"] == (direct / "here" / out).read_text(), seed
        assert [state(stressed / "here" / path) for path in (input, out)] == mine, seed
        for root in (direct, stressed):
            for path in (input, out):
                (root / "here" / path).unlink(missing_ok=True)
        assert tree(stressed, with_time=False) == tree(direct, with_time=False), seed
