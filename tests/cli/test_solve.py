import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, SHARED, UNSTAMP, clears, needs_shared, picture_text, printed, unstamp

from unstamp import __version__

BOARDS = "2\n1 0\n0 1\n2\n0 0\n0 0\n3\n1 1 1\n1 1 1\n1 1 1\n0\n"
ROWS = printed(["37", "34", "71"])
PICTURE = picture_text(ROWS)
NO = PICTURE[:-2] + "1\n"


@needs_shared
@pytest.mark.parametrize(
    ("problem", "place"), [("flip", "flip/small"), ("addition", "addition/jury")]
)
def test_the_outside_answers_match_byte_for_byte(problem, place):
    inputs = sorted((SHARED / place).glob("*.in"))
    expected = "".join(path.with_suffix(".out").read_bytes().decode() for path in inputs)
    done = unstamp("solve", problem, *inputs)
    assert expected
    assert (done.returncode, done.stdout, done.stderr) == (0, expected, "")


def test_a_clear_board_gives_an_empty_line():
    done = unstamp("solve", "flip", stdin=BOARDS)
    assert (done.returncode, done.stdout, done.stderr) == (0, "myonmyon\n\nmyon\n", "")


def test_flip_output_formats(folder):
    Path("xor7.in").write_text("3\n0 1 1\n0 0 0\n0 0 0\n")
    expected = {
        "count": "1\n",
        "ioi": "#FILE xor 7\n1\n2 3 1 1\n",
        "rectangles": "1 flip on 3x3, proven shortest\n  rows 0:1, columns 1:3\n",
    }
    for format, text in expected.items():
        assert unstamp("solve", "flip", "xor7.in", "--output-format", format).stdout == text
    result = json.loads(unstamp("solve", "flip", "--json", "xor7.in").stdout)
    assert result == {
        "rows": 3,
        "columns": 3,
        "count": 1,
        "lower_bound": 1,
        "optimal": True,
        "rectangles": [[0, 1, 1, 3]],
        "proof": "corners",
        "file": "xor7.in",
        "dataset": 1,
    }
    assert clears(["011", "000", "000"], result["rectangles"])


def test_files_and_options_come_in_any_order(folder):
    Path("a").write_text(PICTURE)
    Path("-b").write_text(NO)
    done = unstamp("solve", "addition", "a", "--count", "./-b", "-", stdin=PICTURE)
    assert done.stdout == "1\n0\n1\n"
    assert unstamp("solve", "addition", "--", "-b").stdout == "NO\n"


def test_addition_json():
    def results(text, *options):
        done = unstamp("solve", "addition", "--json", *options, stdin=text)
        found = [json.loads(line) for line in done.stdout.splitlines()]
        assert {(each.pop("file"), each.pop("dataset")) for each in found} == {("-", 1)}
        return found

    answer = {"width": 2, "solvable": True, "first": "37", "second": "34", "sum": "71"}
    nothing = {"width": 2, "solvable": False, "first": None, "second": None, "sum": None}
    repair = {"kind": "horizontal", "row": 1, "index": 1}
    near = answer | {"solvable": False, "first": "33", "second": "37", "sum": "70"}
    assert results(PICTURE) == results(PICTURE, "--all") == [answer]
    assert results(NO) == results(NO, "--all") == [nothing]
    assert results(PICTURE, "--count", "--nearest") == [answer | {"count": "1", "repairs": []}]
    assert results(NO, "--nearest") == [near | {"repairs": [repair]}]
    assert results(NO, "--explain")[0]["explanation"]["conflict"]["stop"] == 2
    assert results(PICTURE, "--explain")[0]["explanation"]["forced"]["sum"] == "71"
    unknown = "\n".join("?" * (3000 + row % 2) for row in range(9))
    assert results(unknown, "--count")[0]["count"] == "5" + "0" * 2999 + "5" + "0" * 2999
    assert [int(each["sum"]) for each in results(unknown, "--all", "--limit", 3)] == [0, 1, 2]


def test_earlier_answers_are_printed_before_an_error(folder):
    Path("bad").write_text(BOARDS.replace("1 1 1\n0", "1 7 1\n0"))
    done = unstamp("solve", "flip", "-", "bad", stdin="2 1 1 1 1")
    assert (done.returncode, done.stdout) == (2, "myon\nmyonmyon\n\n")
    assert done.stderr == "unstamp: bad: line 10: dataset 3, row 3: value 2 is '7', not 0 or 1\n"


@pytest.mark.parametrize("problem", ["flip", "addition"])
@pytest.mark.parametrize("name", ["missing", "empty", "junk", ".", "new\nline\x1b[0m\udcff"])
def test_unusable_files_get_one_message(problem, name, folder):
    Path("empty").touch()
    Path("junk").write_bytes(bytes(range(256)))
    done = unstamp("solve", problem, name)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"unstamp: {name[:3]}")
    assert done.stderr.count("\n") == 1
    assert "\x1b" not in done.stderr


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    "words",
    [
        "",
        "solve",
        "solve chess",
        "solve flip --count",
        "solve flip --jobs 0",
        "solve flip --time-limit nan",
        "solve flip --threshold 999",
        "solve flip --certificate --output-format ioi",
        "solve addition --limit 3",
        "solve addition --all --limit 0",
        "solve addition --all --nearest",
        "solve addition --font nonesuch",
        "draw flip -o picture.gif",
        "draw flip --dataset 9",
        "generate flip --family nonesuch",
        "generate flip --count 2",
        "stress flip",
        "export flip",
    ],
)
def test_bad_usage_exits_2(words, folder):
    done = unstamp(*words.split(), stdin=PICTURE if "addition" in words else BOARDS)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr


@pytest.mark.sample(6)
@pytest.mark.parametrize("verb", ["solve", "check", "draw", "generate", "stress", "export"])
def test_help_has_examples(verb):
    for words in ([], [verb], [verb, "flip"], [verb, "addition"]):
        done = unstamp(*words, "--help")
        assert "examples:\n  " in done.stdout
        assert done.returncode == 0


def test_version():
    assert unstamp("--version").stdout == f"unstamp {__version__}\n"


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_an_endless_listing_ends_quietly(ending, folder):
    Path("unknown").write_text("\n".join("?" * (50 + row % 2) for row in range(9)))
    words = [*UNSTAMP, "solve", "addition", "unknown", "--all"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"0" * 50 + b"\n"
        if ending == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if ending == "Ctrl-C" else 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported():
    with open("/dev/full", "w") as full:
        words = [*UNSTAMP, "solve", "flip"]
        done = subprocess.run(words, input=BOARDS, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "unstamp: cannot write: No space left on device\n")


@pytest.mark.parametrize(
    "words",
    ["solve flip", "solve flip --certificate", "draw flip", "solve addition", "draw addition"]
    + [f"solve addition --{option}" for option in ("count", "explain", "nearest", "all")],
)
def test_contest_size_runs_import_only_the_standard_library(words):
    script = (
        "import sys; before = set(sys.modules); from unstamp.cli import main; main(sys.argv[1:]);"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before}, file=sys.stderr)"
    )
    text = PICTURE if "addition" in words else BOARDS
    command = [sys.executable, "-c", script, *words.split()]
    imported = set(
        subprocess.run(command, input=text, capture_output=True, text=True).stderr.split()
    )
    assert imported - sys.stdlib_module_names == {"unstamp"}
    if words in ("solve flip", "solve addition"):
        assert not imported & {"argparse", "typing", "dataclasses", "re", "json"}


@pytest.mark.parametrize(("problem", "text"), [("flip", "10\n01"), ("addition", PICTURE)])
def test_a_batch_keeps_going_and_names_its_files(problem, text, folder):
    for name, content in {"a": text, "bad": "1 7\n7", "b": text}.items():
        Path(name).write_text(content)
    done = unstamp("solve", problem, "--json", "--keep-going", "a", "bad", "missing", "./b")
    assert [json.loads(line)["file"] for line in done.stdout.splitlines()] == ["a", "./b"]
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 2)
    readable = "--output-format=rectangles" if problem == "flip" else "--explain"
    lines = unstamp("solve", problem, readable, "a", "b").stdout.splitlines()
    assert [line for line in lines if line.startswith("#")] == ["# a", "# b"]


def test_on_a_terminal_a_long_spell_is_counted():
    ours, theirs = os.openpty()
    words, board = [*UNSTAMP, "solve", "flip"], b"1 50\n" + b"10" * 25
    counted = subprocess.run(words, input=board, stdout=theirs, stderr=subprocess.PIPE)
    os.close(theirs)
    os.close(ours)
    assert b"25 flips; --output-format rectangles" in counted.stderr
    assert unstamp("solve", "flip", stdin=board).stderr == ""


@pytest.mark.parametrize(
    ("command", "flag", "first", "last"),
    [
        ("solve addition examples/other-font.txt", "--font", "hooked-7", "tailless-6"),
        ("solve flip examples/ring.txt", "--ones", "0", "1"),
        ("solve flip examples/ring.txt", "--output-format", "csv", "count"),
        ("generate flip", "--seed", "1", "2"),
    ],
)
def test_the_last_of_an_options_values_wins_with_a_note(
    command, flag, first, last, run, monkeypatch
):
    monkeypatch.chdir(ROOT)
    code, alone = run(*command.split(), flag, last)
    assert run(*command.split(), flag, last, flag, last) == (code, alone)
    _, said = run(*command.split(), flag, first, flag, last)
    note = said.removeprefix(alone)
    assert note.startswith(f"unstamp: note: {flag} is given more than once")
    assert ("tailless-6,hooked-7" in note) == (flag == "--font"), note
