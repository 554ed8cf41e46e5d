import ast
import importlib
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import SHARED, needs_shared, picture_text, printed, unstamp

from unstamp import contest
from unstamp.contest.bundling import BundleError, bundle

PROBLEMS = {"flip": "flip/small", "addition": "addition/jury"}
PYPY = shutil.which("pypy3")
needs_pypy = pytest.mark.skipif(not PYPY, reason="no pypy3 on the PATH")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_submission_is_one_standard_library_file_for_3_9(problem, folder):
    assert unstamp("export", problem, "--submission", "solution.py").returncode == 0
    text = Path("solution.py").read_text()
    nodes = list(ast.walk(ast.parse(text, feature_version=(3, 9))))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    assert text.isascii()
    assert len(text) < 32_000
    assert unstamp("export", problem, "--submission", "solution.py").returncode == 2


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("python", [sys.executable, pytest.param(PYPY, marks=needs_pypy)])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_submission_passes_the_outside_tests(problem, python, folder):
    contest.export_submission(problem, "solution.py")
    inputs = list((SHARED / PROBLEMS[problem]).glob("*.in"))
    assert inputs
    for path in inputs:
        output = subprocess.check_output([python, "-S", "solution.py"], input=path.read_bytes())
        assert output == path.with_suffix(".out").read_bytes(), path.name


@pytest.mark.slow
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_package_has_every_family_and_needs_an_empty_folder(problem, folder):
    Path("package").mkdir()
    assert unstamp("export", problem, "--package", "package").returncode == 0
    secret = {path.stem.partition("-")[2] for path in Path("package/data/secret").iterdir()}
    assert secret >= set(contest.families(problem))
    Path("other").mkdir()
    Path("other/.mine").touch()
    for name in ("other", "other/.mine"):
        assert unstamp("export", problem, "--package", name).returncode == 2
    assert os.listdir("other") == [".mine"]


def test_the_original_task_has_a_validator_and_a_time_limit(folder):
    assert unstamp("export", "addition", "--package", "task", "--any").returncode == 0
    assert Path("task/.timelimit").read_text() == "2\n"
    assert "print any of them" in Path("task/problem_statement/problem.en.tex").read_text()
    Path("in").write_text(picture_text(printed(["47", "04", "51"])))
    Path("answer").write_text("40\n51\n91\n")
    validator = [sys.executable, "-S", "task/output_validators/validate/validate.py"]
    codes = {b"47 04 51": 42, b"47 04 52": 43, b"NO": 43, b"": 43, b"\xb2\xb2 \0 \xff": 43}
    for output, code in codes.items():
        assert subprocess.run([*validator, "in", "answer", "."], input=output).returncode == code
        assert bool(Path("judgemessage.txt").read_text()) == (code == 43)


@pytest.mark.slow
def test_a_failed_export_leaves_nothing(folder):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    words = "export", "flip", "--package", "new/task"
    assert (
        unstamp(*words, preexec_fn=small_disk, env={"PYTHONDONTWRITEBYTECODE": "1"}).returncode == 2
    )
    assert os.listdir() == []


@pytest.mark.parametrize(
    "source",
    [
        "import math as used",
        "from math import floor as used",
        "from math import *",
        "import os.path\nused = os",
        "from numpy import zeros as used",
        "import numpy\nused = numpy",
        "from . import other\nused = other",
        "from sample import other\nused = other",
        "used = []\nused.append(1)",
        "used = {}\nused[1] = 2",
        "used = 1\nused = 2",
        "try:\n    used = 1\nfinally:\n    pass",
        "def used():\n    from sample import other",
    ],
)
def test_the_bundler_refuses_what_it_cannot_carry_over(source, folder, monkeypatch):
    Path("sample").mkdir()
    Path("sample/__init__.py").write_text("'A package.'")
    Path("sample/other.py").touch()
    Path("sample/main.py").write_text(f"{source}\ndef main(text):\n    return used\n")
    monkeypatch.syspath_prepend(folder)
    try:
        with pytest.raises(BundleError, match=r"sample\.main, line \d"):
            bundle(importlib.import_module("sample.main").main, "{program}")
    finally:
        for name in ("sample", "sample.main", "sample.other"):
            sys.modules.pop(name, None)
