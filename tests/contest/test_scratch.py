"""The scratch folder of a program that uses files."""

import os
import sys
from pathlib import Path

import pytest

from unstamp import contest

ONE = "1\n1\n0\n"
BOTH = {"input_file": "digital.in", "output_file": "digital.out"}


@pytest.fixture(autouse=True)
def here(folder, monkeypatch):
    """A working folder with two tests, below another that is also the user's."""
    Path("here/t").mkdir(parents=True)
    monkeypatch.chdir("here")
    for name in ("t/1.in", "t/2.in"):
        Path(name).write_text(ONE)


def verdicts(command, files=BOTH):
    command = ["sh", "-c", command] if isinstance(command, str) else command
    report = contest.stress("flip", command, replay="t", timeout=60, **files)
    return [test.verdict for test in report.tests]


def test_a_module_is_found():
    Path("sol.py").write_text("print('myon', file=open('digital.out', 'w'))")
    assert verdicts([sys.executable, "-m", "sol"]) == ["ok"] * 2


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("out", "out"),
        ("out:", "out"),
        ("lib/*", "lib/x.jar"),
        ("none:.:x.jar", "."),
        ("out:../classes", "../classes"),
        ("../here/out", "out"),
    ],
)
@pytest.mark.parametrize("is_in_environment", [False, True])
def test_any_class_path_means_what_it_does_here(path, place, is_in_environment, monkeypatch):
    Path(place).mkdir(parents=True, exist_ok=True)
    Path(place, "Main").write_text("myon\n")
    if is_in_environment:
        monkeypatch.setenv("CLASSPATH", path)
    script = 'IFS=:; for each in ${1-$CLASSPATH}; do cat "$each/Main" > digital.out && exit; done'
    assert verdicts(["sh", "-c", script, "java", *[path][is_in_environment:]]) == ["ok"] * 2


@pytest.mark.parametrize("files", [BOTH, *({name: file} for name, file in BOTH.items())])
@pytest.mark.parametrize("way", [".", "../here"])
def test_the_users_own_files_are_neither_read_nor_touched(way, files):
    names = "digital.in", "digital.out", "DIGITAL.OUT"  # On some disks, the last two are one.
    for name in names:
        Path(name).write_text("mine")
    spoil = "; ".join(f"echo myon > {way}/{name}" for name in names)
    assert (
        verdicts(f"grep mine {way}/digital.in && exit 1; {spoil}; echo myon", files) == ["ok"] * 2
    )
    assert [Path(name).read_text() for name in names] == ["mine"] * 3
    assert sorted(os.listdir()) == sorted([*names, "t"])
    assert sorted(os.listdir("t")) == ["1.in", "2.in"]


def test_the_output_of_one_run_is_not_that_of_the_next():
    once = "test -e done || { touch done; echo myon > digital.out; }"
    assert verdicts(once) == ["ok", "wrong answer"]


@pytest.mark.parametrize("name", BOTH.values())
@pytest.mark.parametrize("leaving", ["ln -s mine/spell", "ln -s mine", "mkdir"])
def test_what_a_run_leaves_under_the_two_names_is_removed_and_not_followed(leaving, name):
    Path("mine").mkdir()
    Path("mine/spell").write_text("mine")
    first = f"touch done; rm -f {name}; {leaving} {name}"
    second = "test -f digital.in && echo myon > digital.out"
    assert verdicts(f"if test -e done; then {second}; else {first}; fi") == ["wrong answer", "ok"]
    assert Path("mine/spell").read_text() == "mine"


def test_a_folder_above_that_cannot_be_listed_is_no_bar(monkeypatch):
    listdir, above = os.listdir, Path.cwd().parent

    def guarded(path):
        if Path(path) == above:
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    monkeypatch.setattr(os, "listdir", guarded)
    assert verdicts("test -d t && echo myon > digital.out") == ["ok"] * 2
