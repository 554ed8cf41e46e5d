"""`solve flip --out`, and saved batches."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import OnFullDisk, boxes, clears, grid_text, noise, unstamp

from unstamp import OutputError, flip
from unstamp._util.files import replace_file
from unstamp.flip.building.builder import build_boards
from unstamp.flip.building.folder import Folder
from unstamp.flip.building.results import Results
from unstamp.flip.formats.answers import OUTPUT_FORMATS
from unstamp.flip.solution import NEWEST_CERTIFICATE
from unstamp.flip.solver import Solver

BOARDS = {"a": noise(20, 20, 0), "b": noise(5, 5, 1), "c": np.eye(3, dtype=bool)}
FILES = [f"icons/{name}" for name in BOARDS]
HARD = boxes(100, 300, 1)  # Its bounds stay apart.


@pytest.fixture(autouse=True)
def icons(folder):
    Path("icons").mkdir()
    for name, board in BOARDS.items():
        Path("icons", name).write_text(grid_text(board))


@pytest.fixture
def build(run):
    """Build into `out`. Return the exit code, what was said, and the files that were written."""

    def build(*words, files=FILES):
        for path in Path("out").glob("*"):
            os.utime(path, (0, 0))
        code, said = run("solve", "flip", *files, "--out", "out", *words)
        return (
            code,
            said,
            sorted(each.name for each in Path("out").glob("*") if each.stat().st_mtime),
        )

    return build


def saved(name):
    return json.loads(Path("out", f"{name}.json").read_text())


def is_proven(name, board):
    result = saved(name)
    bound = flip.verify_certificate(board, result["certificate"])
    return clears(board, result["rectangles"]) and bound == len(result["rectangles"])


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_only_what_has_changed_is_solved_and_written(format, build, run):
    def names(*stems):
        return sorted({f"{stem}.{end}" for stem in stems for end in ("json", format)})

    code, said, written = build("--output-format", format)
    flips = sum(saved(name)["count"] for name in BOARDS)
    standing = f"3 proven, 0 within the gap, 0 open; 0 unreadable; {flips} flips\n"
    assert (code, said, written) == (
        0,
        f"unstamp: 3 boards: 0 kept, 3 solved; {standing}",
        names(*"abc"),
    )
    assert all(is_proven(*each) for each in BOARDS.items())
    assert build("--output-format", format) == (
        0,
        f"unstamp: 3 boards: 3 kept, 0 solved; {standing}",
        [],
    )
    Path("icons/b").write_text(grid_text(np.eye(2)))
    assert build()[2] == names("b")  # The format of the earlier runs does not go stale.
    assert is_proven("b", np.eye(2))
    if format != "json":
        printed = run("solve", "flip", "icons/b", "--output-format", format)[1]
        assert Path(f"out/b.{format}").read_text() == printed
        Path(f"out/c.{format}").unlink()
        assert build("--output-format", format)[2] == [f"c.{format}"]


def test_an_option_that_changes_the_board_is_noticed(build):
    Image.fromarray(np.array([[0, 100], [200, 255]], np.uint8)).save("grey.png")
    for words, board in [((), "11 00"), (("--threshold", 50), "10 00"), (("--invert",), "00 11")]:
        assert build(*words, files=["grey.png"])[2] == ["grey.png.json"]
        assert is_proven("grey.png", board.split())


def test_a_rebuild_imports_neither_numpy_nor_numba(build):
    build()
    script = "import sys; from unstamp.cli import main; main(); print(*sys.modules)"
    words = [sys.executable, "-c", script, "solve", "flip", *FILES, "--out", "out"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert "3 kept" in done.stderr
    assert {"numpy", "numba"}.isdisjoint(done.stdout.split())


def longer(result):
    """The same board in two more flips, which all its fields call shortest."""
    count = result["count"] + 2
    rectangles = result["rectangles"] + [[0, 0, 1, 1]] * 2
    return result | {"rectangles": rectangles, "count": count, "lower_bound": count}


def forged(result):
    return longer(result) | {
        "certificate": result["certificate"] | {"lower_bound": result["count"] + 2}
    }


def shortened(result):
    count = result["count"] - 1
    return result | {"rectangles": result["rectangles"][1:], "count": count, "lower_bound": count}


DAMAGE = {
    "a forged certificate": lambda result: json.dumps(forged(result)),
    "a claim beyond the certificate": lambda result: json.dumps(longer(result)),
    "a claim with no certificate": lambda result: json.dumps(
        longer(result) | {"certificate": None}
    ),
    "a shortened list": lambda result: json.dumps(shortened(result)),
    "another size": lambda result: json.dumps(result | {"rows": 99}),
    "a line too many": lambda result: json.dumps(result) + "\n" + json.dumps(result),
    "cut in half": lambda result: json.dumps(result)[:200],
    "cut at its start": lambda result: json.dumps(result)[:17],
    "empty": lambda result: "",
    "zeros after a crash": lambda result: "\0" * 500,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_saved_result_is_never_trusted(damage, build):
    build()
    right = saved("a")
    Path("out/a.json").write_text(DAMAGE[damage](right))
    assert build()[::2] == (0, ["a.json"])
    assert is_proven("a", BOARDS["a"])
    assert [saved("a")[key] for key in ("rows", "lower_bound")] == [20, right["count"]]


def test_an_open_result_is_improved_and_never_gets_worse(build):
    Path("hard").write_text(grid_text(HARD))
    code, said, _ = build("--time-limit", 0, files=["hard"])
    first = saved("hard")
    assert code == 3
    assert "0 proven, 0 within the gap, 1 open" in said
    assert build("--gap", 9, "--time-limit", 200, files=["hard"])[::2] == (0, ["hard.json"])
    assert saved("hard")["count"] < first["count"]
    assert build("--time-limit", 0, files=["hard"])[::2] == (3, [])
    assert "1 kept, 0 solved; 0 proven, 1 within the gap" in build("--gap", 9, files=["hard"])[1]


def test_the_search_starts_from_an_open_result(build, monkeypatch):
    Path("hard").write_text(grid_text(HARD))
    build("--time-limit", 0, files=["hard"])
    first, starts, solve = flip.Solution.from_json(saved("hard")), [], Solver.solve

    def recorded(solver, board, start=None):
        starts.append(start)
        return solve(solver, board, start)

    monkeypatch.setattr(Solver, "solve", recorded)
    build("--time-limit", 0.001, files=["hard"])
    assert starts == [first]


def test_an_answer_to_start_from_is_taken_into_the_folder(build):
    Path("hard").write_text(grid_text(HARD))
    good = flip.solve(HARD, gap=9, time_limit=200, certificate=True)
    Path("good.json").write_text(flip.format_solution(good, "json"))
    _, said, _ = build("--start-from", "good.json", "--gap", 9, "--time-limit", 0, files=["hard"])
    assert "1 kept, 0 solved" in said
    assert saved("hard")["count"] == good.count


@pytest.mark.parametrize("signal", ["SIGKILL", "SIGINT"])
def test_the_next_run_goes_on_after_a_kill(signal, build):
    boards = [noise(4, 4, 0), HARD]
    Path("two").write_text("".join(f"{len(board)}\n{grid_text(board)}" for board in boards) + "0\n")
    script = f"""
import os, signal, sys
from unstamp.cli import main, status
status.Status.flips = lambda _, now: now.count < 400 and os.kill(os.getpid(), signal.{signal})
sys.exit(main())
"""
    words = ["solve", "flip", "icons/b", "two", "icons/c", "--out", "out", "--time-limit", "200"]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True)
    assert done.returncode == (3 if signal == "SIGINT" else -9)
    assert sorted(os.listdir("out")) == ["b.json", "two.json"]
    said = build("--gap", 999, files=["icons/b", "two", "icons/c"])[1]
    assert ("3 kept, 1 solved" if signal == "SIGINT" else "2 kept, 2 solved") in said
    assert len(Path("out/two.json").read_text().splitlines()) == 2


def test_a_full_disk_loses_nothing(build, monkeypatch):
    build()
    before = saved("b")
    Path("icons/b").write_text("10\n01")

    with monkeypatch.context() as patch:
        patch.setattr("unstamp._util.files.Path", OnFullDisk)
        said = "unstamp: out/b.json: cannot write: No space left on device\n"
        assert build() == build("--keep-going") == (2, said, [])
    assert saved("b") == before
    assert build()[2] == ["b.json"]


def test_many_boards_in_a_file_are_not_written_after_each(monkeypatch):
    now, writes, save = [0], [], Results.save

    def slow_save(results):
        now[0] += 10
        writes.append(save(results))

    monkeypatch.setattr(Results, "save", slow_save)
    results = Results("a", "a", [flip.as_board("1")] * 300, Folder("out", None, print))
    for _ in build_boards(results, Solver(certificate=True), clock=lambda: now[0]):
        now[0] += 1
    assert (len(writes), len(Path("out/a.json").read_text().splitlines())) == (4, 300)


def test_two_runs_at_once_keep_the_better_result():
    Path("hard").write_text(grid_text(HARD))
    slower = Results("hard", "hard", [flip.as_board(HARD)], Folder("out", "count", print))
    (better,) = flip.build("hard", "out", gap=9, time_limit=200)
    slower.offer(0, flip.solve(HARD, time_limit=0, certificate=True))
    slower.save()
    assert flip.Solution.from_json(saved("hard")) == better
    assert Path("out/hard.count").read_text() == f"{better.count}\n"


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("b.json", '{"rows": 4, "columns": 4, "frames": []}', "json"),
        ("b.json", '{"columns": ["age"], "rows": 90, "lower_bound": 0.2}', "json"),
        ("b.json", "my notes", "json"),
        ("b.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>', "svg"),
        ("b.csv", "1,0,1,1\n0,1,1,0\n", "csv"),
    ],
)
def test_a_strangers_file_is_left_as_it_is(name, text, format, build):
    Path("out").mkdir()
    Path("out", name).write_text(text)
    code, said, written = build("--output-format", format, files=["icons/b"])
    assert (code, written) == (2, [])
    assert said.startswith(f"unstamp: out/{name}: is not a result")
    with pytest.raises(OutputError):
        flip.build("icons/b", "out", output_format=format)
    if format != "json":
        assert build(files=["icons/b"])[::2] == (0, ["b.json"])
    assert Path("out", name).read_text() == text


@pytest.mark.parametrize(
    ("name", "text"), [("b.count", "7\n"), ("b.spell", ""), ("b.ioi", "1\n1 1 1 1\n")]
)
def test_a_format_that_nobody_asked_for_is_ours_only_if_the_json_gives_it(name, text, build):
    Path("out").mkdir()
    Path("out", name).write_text(text)
    for board in (np.eye(3), np.eye(2)):
        Path("icons/b").write_text(grid_text(board))
        assert build(files=["icons/b"])[::2] == (0, ["b.json"])
    assert Path("out", name).read_text() == text


@pytest.mark.parametrize("name", ["b.json", "b.csv", "b.json/inner"])
def test_with_keep_going_a_file_in_the_way_stops_only_its_input(name, build):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).write_text("my notes")
    code, said, written = build("--keep-going", "--output-format", "csv")
    assert (code, written) == (2, ["a.csv", "a.json", "c.csv", "c.json"])
    assert "is left as it is" in said
    assert "0 unreadable, 1 with a file in the way" in said
    assert Path("out", name).read_text() == "my notes"


def test_the_results_of_several_files_are_not_replaced(batch, build):
    Path("out").mkdir()
    shutil.copy("all.jsonl", "out/a.json")
    code, said, written = build(files=["icons/a"])
    assert (code, written) == (2, [])
    assert "holds the results of several files" in said


@pytest.mark.parametrize("board", [BOARDS["b"], np.eye(2)])
def test_a_result_of_a_later_release_stays(board, build):
    build()
    later = saved("b") | {"certificate": {"version": 4, "rule": "new"}}
    Path("out/b.json").write_text(json.dumps(later))
    Path("icons/b").write_text(grid_text(board))
    code, said, written = build()
    assert (code, written) == (2, [])
    assert "version 4, from a later release" in said
    assert "upgrade unstamp" in said


def test_the_newest_certificate_is_not_a_later_releases(build):
    build()
    newest = saved("b") | {"certificate": {"version": NEWEST_CERTIFICATE}}
    Path("out/b.json").write_text(json.dumps(newest))
    assert build()[::2] == (0, ["b.json"])


def test_a_copy_of_a_project_that_uses_absolute_paths_builds(run, folder):
    def build(root):
        return run("solve", "flip", root / "b", "--out", root / "out")

    build(folder / "icons")
    shutil.copytree("icons", "copy")
    assert "1 kept" in build(folder / "copy")[1]
    Path("copy/b").write_text("10\n01")
    code, said = build(folder / "copy")
    assert (code, "note" in said) == (0, False)
    assert json.loads(Path("copy/out/b.json").read_text())["count"] == 2


def test_files_are_replaced_where_modes_cannot_be_set(build, run, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(1, "Operation not permitted")

    build()
    Path("icons/b").write_text("10\n01")
    Path("b.svg").write_text("old")
    monkeypatch.setattr(os, "chmod", refuse)
    assert build()[::2] == (0, ["b.json"])
    assert run("draw", "flip", "icons/b", "-o", "b.svg")[0] == 0
    assert "<svg" in Path("b.svg").read_text()


@pytest.fixture
def out():
    """A descriptor of the folder of results, as `flock out ...` has one."""
    Path("out").mkdir()
    descriptor = os.open("out", os.O_RDONLY)
    yield descriptor
    os.close(descriptor)


def test_the_folder_is_locked_while_a_result_is_written(out, build, monkeypatch):
    written = []

    def write_if_locked(path, data, **options):
        with pytest.raises(BlockingIOError):
            fcntl.flock(out, fcntl.LOCK_EX | fcntl.LOCK_NB)
        written.append(replace_file(path, data, **options))

    monkeypatch.setattr("unstamp.flip.building.results.replace_file", write_if_locked)
    build()
    assert len(written) == 3
    fcntl.flock(out, fcntl.LOCK_EX | fcntl.LOCK_NB)


def test_a_lock_that_another_program_keeps_is_waited_for_once(out, build, monkeypatch):
    monkeypatch.setattr("unstamp.flip.building.folder.LONG_WAIT", 0.01)
    fcntl.flock(out, fcntl.LOCK_EX)
    code, said, _ = build()
    assert code == 0
    assert said.count("out: another program holds its lock") == 1
    assert sorted(os.listdir("out")) == ["a.json", "b.json", "c.json"]


def test_inputs_that_cannot_have_a_name_of_their_own_are_refused(build):
    Path("b").write_text("10\n01")
    for files, cause in [
        (["icons/b", "b"], "both"),
        (["-"], "standard input"),
        ([], "standard input"),
    ]:
        code, said, written = build(files=files)
        assert cause in said
        assert code == 2
        assert written == []
    build(files=["icons/b"])
    assert build(files=["./icons/b"])[::2] == (0, [])
    code, said, written = build(files=["b"])
    assert "the results of icons/b" in said
    assert code == 2
    assert written == []
    Path("icons/b").unlink()
    assert build(files=["b"])[::2] == (0, ["b.json"])


def test_unreadable_files_are_counted(build):
    code, said, written = build("--keep-going", files=["missing", "icons/c"])
    assert (code, written) == (2, ["c.json"])
    assert "1 board: " in said
    assert "1 unreadable" in said


def test_a_terminal_gets_the_file_in_hand_and_the_summary_of_any_batch():
    ours, theirs = os.openpty()
    script = "from unstamp.cli import main, status; status._PATIENCE = status._INTERVAL = 0; main()"
    words = [sys.executable, "-c", script, "solve", "flip", *FILES[1:]]
    subprocess.run(words, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    screen = b""
    with suppress(OSError):  # That is how Linux tells of a terminal's end.
        while chunk := os.read(ours, 4096):
            screen += chunk
    os.close(ours)
    assert b"file 2 of 2: icons/c" in screen
    assert b"2 boards: 0 kept, 2 solved" in screen
    assert unstamp("solve", "flip", *FILES[1:]).stderr == ""


@pytest.fixture
def batch(run):
    Path("all.jsonl").write_text(run("solve", "flip", *FILES, "--certificate")[1])
    return list(map(json.loads, Path("all.jsonl").read_text().splitlines()))


def test_each_command_finds_a_files_lines_in_a_batch(batch, run, monkeypatch):
    Path("new").write_text("10\n01")
    for name in ("icons/b", "./icons/b"):
        code, said = run("check", "flip", name, "all.jsonl", "all.jsonl")
        assert "not examined: 2 lines for other files" in said
        assert code == 0
        assert "the board is cleared" in run("draw", "flip", name, "--answer", "all.jsonl")[1]
    for wanted, *words in ((1, "check", "flip", "new"), (2, "draw", "flip", "new", "--answer")):
        code, said = run(*words, "all.jsonl")
        assert "none is new" in said
        assert code == wanted
    for files in (["icons/a"], [*FILES, "new"]):
        code, said = run(
            "solve", "flip", *files, "--start-from", "all.jsonl", "--time-limit", 0, "--json"
        )
        results = list(map(json.loads, said.splitlines()))
        assert (code, len(results), results[0]["rectangles"]) == (
            0,
            len(files),
            batch[0]["rectangles"],
        )


def test_a_namesake_does_not_take_another_inputs_lines(batch, run):
    Path("b").write_text("10\n01")
    assert run("solve", "flip", "icons/b", "b", "--start-from", "all.jsonl")[0] == 0
    lines = [batch[1] | {"file": "x/b"}, batch[1] | {"file": "y/b"}]
    Path("all.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert "x/b or of y/b" in run("check", "flip", "icons/b", "all.jsonl")[1]


def test_no_line_for_the_input_escapes_the_judge(batch, run):
    wrong = shortened(batch[1])
    nameless = {key: value for key, value in wrong.items() if key != "file"}
    for lines in ([*batch, wrong], [*batch, nameless], [batch[0], wrong]):
        Path("output").write_text("\n".join(map(json.dumps, lines)))
        assert run("check", "flip", "icons/b", "output")[0] == 1


@pytest.mark.parametrize("name", ["joined/x.in", "other.in"])
def test_the_lines_of_several_files_serve_those_files_joined(name, run):
    Path("joined").mkdir()
    Path("x.in").write_text("2\n1 0\n0 1\n0\n")
    Path("y.in").write_text("2\n1 1\n0 0\n0\n")
    Path("all.jsonl").write_text(run("solve", "flip", "x.in", "y.in", "--json")[1])
    Path(name).write_text("2\n1 0\n0 1\n2\n1 1\n0 0\n0\n")
    assert run("check", "flip", name, "all.jsonl", "all.jsonl") == (0, "accepted: 2 datasets\n")
    assert run("solve", "flip", name, "--start-from", "all.jsonl") == (0, "myonmyon\nmyon\n")
    Path("new.in").write_text("2\n1 1\n1 1\n" * 2 + "0\n")
    assert run("solve", "flip", "new.in", "--start-from", "all.jsonl") == (0, "myon\nmyon\n")
