"""A program with files runs where its user runs it, and no file of the user's is touched."""

import fcntl
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import UNSTAMP, repeated, unstamp

from unstamp import InputError, OutputError, contest, flip
from unstamp._util.run_files import run_files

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


def state(path, with_stamps=True):
    """What is at a path. Its number and the time of its last change show even a move and back."""
    status, path = os.lstat(path), Path(path)
    if path.is_dir() and not path.is_symlink():
        return "a folder"
    contents = os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
    return contents, status.st_mode, (status.st_ino, status.st_ctime_ns) if with_stamps else None


def tree(root="..", with_stamps=True):
    paths = Path(root).rglob("*")
    return {str(path.relative_to(root)): state(path, with_stamps) for path in paths}


def executable(path, text):
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


def test_a_program_may_be_called_as_its_output_file_but_for_letter_case():
    executable("a.out", "echo myon > A.out")
    report = replay(["./a.out"], replay="t/1.in", input_file="A.in", output_file="A.out")
    assert report.verdict == "ok"


def test_a_program_finds_its_files_beside_its_real_path():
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


def test_the_output_of_one_run_is_not_that_of_the_next():
    Path("t/2.in").write_text(ONE)
    report = replay("test -e done || { touch done; echo myon > output.txt; }")
    assert [test.reason and test.reason[:22] for test in report.tests] == [
        None,
        "it wrote no output.txt",
    ]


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


IN_THE_WAY = {
    "file": own,
    "empty file": lambda path: Path(path).touch(),
    "folder": os.mkdir,
    "pipe": os.mkfifo,
    "link": lambda path: os.symlink("t/1.in", path),
    "broken link": lambda path: os.symlink("nothing", path),
}


@pytest.mark.parametrize("kind", IN_THE_WAY)
@pytest.mark.parametrize("path", BOTH.values())
def test_anything_at_either_path_stops_the_search_before_any_run(path, kind):
    IN_THE_WAY[kind](path)
    refused(f"^{path} is in the way")


@pytest.mark.parametrize("kind", ["file", "broken link"])
@pytest.mark.parametrize("path", BOTH.values())
def test_a_file_that_appears_at_the_last_moment_is_not_replaced(path, kind, monkeypatch):
    IN_THE_WAY[kind](path)
    before = tree()
    monkeypatch.setattr(os.path, "lexists", lambda _: False)
    with pytest.raises(OutputError, match="File exists"), run_files(*BOTH.values(), Path("t/1.in")):
        pass
    assert tree() == before


@pytest.mark.parametrize("advice", ["Move them", "run from an empty folder"])
def test_the_error_names_both_files_and_its_advice_works(advice, monkeypatch):
    own(*BOTH.values())
    words = "stress", "flip", *FLAGS, "--timeout=60", "--replay", os.path.abspath("t")
    done = unstamp(*words, "--", "sh", "-c", RIGHT)
    assert done.returncode == 2
    assert "input.txt and output.txt are in the way" in done.stderr
    assert advice in done.stderr
    Path("empty").mkdir()
    if advice == "Move them":
        for path in BOTH.values():
            shutil.move(path, "empty")
    else:
        monkeypatch.chdir("empty")
    assert unstamp(*words, "--", "sh", "-c", RIGHT).returncode == 0


def test_the_test_to_replay_cannot_be_the_input_file_itself():
    Path("input.txt").write_text(ONE)
    refused("input.txt is in the way", replay="input.txt")


@pytest.mark.parametrize("name", BOTH)
def test_a_missing_folder_is_named(name):
    refused("there is no folder nowhere", **{name: "nowhere/file"})


def test_a_program_may_take_the_names_of_new_files_as_arguments():
    program = ["sh", "-c", 'test -s "$0" && echo myon > "$1"', *BOTH.values()]
    assert replay(program, replay="t/1.in").verdict == "ok"


def test_a_file_that_an_earlier_release_left_aside_is_the_users():
    own("input.txt.unstamp-saved", "output.txt.unstamp-saved")
    before = tree()
    assert replay(RIGHT).verdict == "ok"
    assert tree() == before


@pytest.mark.parametrize(
    "change",
    ["echo edited > input.txt", "echo edited > new; mv new input.txt", "printf 7 1<> input.txt"],
)
def test_an_input_file_that_was_changed_stays_and_the_search_stops(change):
    before = tree()
    with pytest.raises(OutputError, match=r"input\.txt was changed during a run"):
        replay(f"{RIGHT}; {change}")
    after = tree()
    assert after.pop("here/input.txt")[0] in (b"edited\n", b"7\n1\n0\n")
    assert after == before


@pytest.mark.parametrize("make", ["mkfifo", "ln -s nothing"])
def test_what_is_no_file_any_more_stays_at_the_input_files_path(make):
    with pytest.raises(OutputError, match="was changed"):
        replay(f"rm input.txt; {make} input.txt")
    assert os.path.lexists("input.txt")


def test_a_change_is_seen_that_keeps_the_size_and_the_time(tmp_path):
    test = tmp_path / "test"
    test.write_text("test")
    os.utime(test, ns=(1, 1))
    with run_files("input.txt", None, test):
        os.utime("input.txt", ns=(1, 1))
    with pytest.raises(OutputError, match="changed"), run_files("input.txt", None, test):
        Path("input.txt").write_text("mine")
        os.utime("input.txt", ns=(1, 1))


def test_a_change_while_a_failure_is_shrunk_is_told_with_that_failure():
    program = "echo myon > output.txt; echo >> runs; test $(wc -l < runs) != 4 || : > input.txt"
    report = replay(program, replay=None)
    assert (report.verdict, report.minimal) == ("wrong answer", False)
    assert "input.txt was changed during a run" in report.reason


def test_a_folder_that_a_run_leaves_as_its_output_stays():
    Path("mine").mkdir()
    own("mine/work")
    with pytest.raises(OutputError, match=r"stopped during a run: output\.txt: "):
        replay("mv mine output.txt")
    assert Path("output.txt/work").exists()
    assert not Path("input.txt").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="even root cannot write in Linux's /proc")
@pytest.mark.parametrize("name", BOTH)
def test_a_folder_that_cannot_be_written_is_an_error_before_any_run(name):
    refused("cannot write", **{name: os.path.relpath("/proc/self/fdinfo/new")})


def test_a_full_disk_leaves_no_part_of_a_test(supervisor_after):
    supervisor_after("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))")
    refused("input.txt: cannot write")


def test_a_folder_that_cannot_be_locked_is_used_without_a_lock(supervisor_after):
    supervisor_after(
        "import errno, fcntl\n"
        "def flock(*_): raise OSError(errno.ENOLCK, 'No locks available')\n"
        "fcntl.flock = flock"
    )
    assert replay(RIGHT).verdict == "ok"


def test_the_wait_for_the_folder_is_charged_neither_to_the_program_nor_to_the_search(monkeypatch):
    other, notes = os.open(".", os.O_RDONLY), []
    fcntl.flock(other, fcntl.LOCK_EX)

    def let_go(note):
        notes.append(note)
        os.close(other)

    def search(self, _):
        """The clock that the search was given falls behind the true one by the wait."""
        behind = time.monotonic() - self._clock()
        outcome = self._trial.attempt([flip.as_board("1")])
        return outcome.fault, time.monotonic() - self._clock() - behind

    monkeypatch.setattr("unstamp.contest.search.Search.run", search)
    fault, uncharged = replay(RIGHT, replay=None, timeout=2.9, note=let_go)
    assert fault is None
    assert uncharged > 2  # The note comes after 3 s.
    assert notes == [f"waiting for another run, which has locked {os.getcwd()}"]


def test_four_runs_at_once_get_true_verdicts():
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
    for file in files:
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
    program = f"sh habits.sh; touch {done}; {command}"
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
    for path in (input, out):  # The supervisor holds its locks until its files are gone.
        descriptor = os.open((root / "here" / path).parent, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        os.close(descriptor)
    return json.loads(printed) if printed else None


def wait_for_a_new_ctime(file):
    """The clock for the times of files may be coarse, and then hides a change that comes soon."""
    file.touch()
    first = file.stat().st_ctime_ns
    while file.stat().st_ctime_ns == first:
        file.touch()


@repeated(1, 8)
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_program_fares_as_when_its_user_runs_it(ending, rounds, folder):
    for seed in range(rounds * (8 if ending == "exit" else 1)):
        direct, stressed = (folder / str(seed) / name for name in ("direct", "stressed"))
        input, out = random_project(random.Random(f"{ending} {seed}"), stressed)
        shutil.copytree(stressed, direct, symlinks=True)
        before = {root: tree(root) for root in (direct, stressed)}
        wait_for_a_new_ctime(folder / "tick")
        (direct / "here" / input).write_text(ONE)
        subprocess.run(["sh", "habits.sh"], cwd=direct / "here", capture_output=True)

        report = under_stress(stressed, input, out, ending)

        assert (report and report["verdict"]) == ENDINGS[ending][1], seed
        if ending in ("exit", "crash", "timeout"):
            assert report["actual"] == (direct / "here" / out).read_text(), seed
        for path in (input, out):
            (direct / "here" / path).unlink(missing_ok=True)
        assert tree(stressed, with_stamps=False) == tree(direct, with_stamps=False), seed
        # A file keeps its inode and its ctime, unless the program itself changes those.
        spared = {root: dict(tree(root).items() & before[root].items()) for root in before}
        assert spared[stressed].keys() == spared[direct].keys(), seed
