import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import SHARED, needs_shared, unstamp

from unstamp import contest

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
