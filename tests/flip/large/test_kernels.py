"""Compiled code is cached, never stale, and within its arrays."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, boxes, grid_text, noise, unstamp

import unstamp as package
from unstamp import flip


@pytest.fixture
def copy(folder):
    """A copy of the package in the working folder, with nothing compiled."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(package.__file__).parent, "unstamp", ignore=ignored)
    return Path("unstamp/flip/large")


def python(code, *words):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    return subprocess.check_output([sys.executable, "-B", "-c", code, *words], env=env, text=True)


@pytest.mark.slow
def test_a_second_process_compiles_nothing_on_any_route():
    flip.solve(noise(40, 40, 0))
    code = """
import sys
from numba.core import event
from unstamp import flip
with event.install_recorder("numba:compile") as compiles:
    proofs = [flip.solve(rows.split(), time_limit=200).proof for rows in sys.argv[1:]]
print(len(compiles.buffer), *proofs)
"""
    words = [sys.executable, "-c", code, grid_text(noise(40, 40, 0)), grid_text(boxes(32, 60, 2))]
    assert subprocess.check_output(words, text=True) == "0 corners exact cover\n"


@pytest.mark.slow
def test_old_code_never_runs(copy):
    (copy / "inner.py").write_text(
        "from unstamp.flip.large.jit import hot\n@hot\ndef inner(): return 1\n"
    )
    (copy / "outer.py").write_text(
        "from unstamp.flip.large.inner import hot, inner\n@hot\ndef outer(): return inner()\n"
    )
    run = "from unstamp.flip.large.outer import outer; print(outer(), len(outer.stats.cache_hits))"
    assert python(run) == "1 0\n"
    (copy / "inner.py").write_text((copy / "inner.py").read_text().replace("1", "2"))
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000));"
    assert [python(full_disk + run), python(run), python(run)] == ["2 0\n", "2 0\n", "2 1\n"]
    (saved,) = copy.glob("__pycache__/outer*")
    saved.write_bytes(saved.read_bytes()[:-100])
    assert python(run) == "2 0\n"


@pytest.mark.slow
def test_it_works_where_no_cache_can_be_written(copy, folder):
    # A file in place of each folder stops even the superuser.
    for place in (copy, copy / "answers", copy / "bounds"):
        (place / "__pycache__").touch()
    Path("blocked").touch()
    env = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(folder / "blocked"))
    done = unstamp("solve", "flip", stdin=grid_text(noise(40, 40, 0)), env=env)
    assert (done.returncode, done.stderr.count("compiling")) == (0, 1)


@pytest.mark.slow
def test_the_routes_pass_with_bounds_checks_on(folder):
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(folder)}
    tests = "tests/flip/large/test_routes.py", "tests/flip/large/test_large.py"
    words = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *tests]
    done = subprocess.run(words, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert list(folder.rglob("make_moves*"))
