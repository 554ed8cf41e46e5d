"""Kernels give one result either way. Their machine code is cached, and is never stale."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, boxes, grid_text, noise, unstamp

import unstamp as package
from unstamp.flip.large import cache


@pytest.fixture
def copy(folder):
    """A copy of the package in the working folder, with nothing compiled."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(package.__file__).parent, "unstamp", ignore=ignored)
    return Path("unstamp/flip/large")


@pytest.fixture
def cold(folder):
    """The environment of a new user."""
    return {"NUMBA_CACHE_DIR": str(folder / "cache")}


def python(code, *words, **more):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | more
    return subprocess.check_output([sys.executable, "-B", "-c", code, *words], env=env, text=True)


# Solves boards with one job. Each kernel switches after so many of its own calls.
SWITCHING = """
import collections, json, sys
from unstamp import flip
from unstamp.flip.large import jit
from unstamp.flip.large.bounds import routes

routes._QUICK_WORK, routes._REHEATINGS = 0, 1  # Or branching settles these before any sets.

calls, compiled = collections.Counter(), {}
def call(kernel, arguments):
    calls[kernel] += 1
    if calls[kernel] <= float(sys.argv[1]):
        return kernel.function(*map(jit._as_python, arguments))
    if kernel not in compiled:
        compiled[kernel] = jit.backend.compile(kernel, arguments, lambda: None)
    return compiled[kernel](*arguments)
jit.switch.call = call

boards = map(str.split, sys.argv[2:])
found = [flip.solve(board, jobs=1, certificate=True, time_limit=999) for board in boards]
print(json.dumps({
    "results": [each.to_json() for each in found],
    "unused": [each.function.__name__ for each in jit.KERNELS if not calls[each]],
    "signatures": [len(code.signatures) for code in compiled.values()],
    "numba": "numba" in sys.modules,
}))
"""
TWO_PIECES = np.zeros((30, 30), bool)
TWO_PIECES[:20, :20], TWO_PIECES[24:, 24:] = noise(20, 20, 0), noise(6, 6, 3)
EVERY_ROUTE = [TWO_PIECES, noise(70, 4, 0), boxes(28, 40, 2), boxes(28, 40, 62)]


@pytest.mark.slow
def test_uncompiled_compiled_and_switching_midway_give_the_same_results():
    boards = list(map(grid_text, EVERY_ROUTE))
    never, at_once, midway = (json.loads(python(SWITCHING, n, *boards)) for n in ("inf", "0", "2"))
    assert never["results"] == at_once["results"] == midway["results"]
    assert all(result["optimal"] for result in never["results"])
    assert never["unused"] == []
    assert 3 in [result["certificate"]["version"] for result in never["results"]]
    assert (never["numba"], set(at_once["signatures"])) == (False, {1})
    assert midway["signatures"]


SOLVE_AND_TELL = """
import logging, sys
from unstamp import flip
logging.basicConfig(stream=sys.stdout, format="%(name)s: %(message)s")
solution = flip.solve(sys.argv[1].split(), time_limit=float(sys.argv[2]))
print(solution.optimal, "numba" in sys.modules)
"""


def test_an_everyday_board_needs_no_numba(cold):
    assert python(SOLVE_AND_TELL, grid_text(noise(33, 33, 0)), "30", **cold) == "True False\n"


@pytest.mark.parametrize("side", [40, 350])
def test_a_time_limit_of_0_never_compiles(side, cold):
    assert python(SOLVE_AND_TELL, grid_text(noise(side, side, 0)), "0", **cold) == "False False\n"


def test_a_time_limit_of_0_answers_a_huge_board_with_nothing_cached(cold):
    board = noise(1000, 1000, 0)
    done = unstamp("solve", "flip", "--json", "--time-limit", 0, stdin=grid_text(board), env=cold)
    assert "compiling" not in done.stderr
    assert done.returncode == 3
    package.flip.verify(board, json.loads(done.stdout)["rectangles"])


@pytest.mark.slow
def test_compiling_is_logged_once_and_a_second_process_skips_it(cold):
    first, second = (
        python(SOLVE_AND_TELL, grid_text(noise(350, 350, 0)), "30", **cold) for _ in range(2)
    )
    assert first.startswith("unstamp: unstamp is compiling")
    assert first.splitlines()[1:] == ["True True"] == second.splitlines()


@pytest.mark.slow
def test_a_short_time_limit_does_not_keep_a_hard_board_uncompiled_for_ever(cold):
    assert "is compiling" in python(SOLVE_AND_TELL, grid_text(boxes(100, 300, 1)), "4", **cold)


@pytest.fixture(params=["NUMBA_DISABLE_JIT is set", "ImportError: it needs another NumPy"])
def without_numba(request, cold, folder):
    """An environment in which there is no machine code, and the cause."""
    if "DISABLE" in request.param:
        return cold | {"NUMBA_DISABLE_JIT": "1"}, request.param
    (folder / "broken/numba").mkdir(parents=True)
    (folder / "broken/numba/__init__.py").write_text("raise ImportError('it needs another NumPy')")
    return cold | {"PYTHONPATH": str(folder / "broken")}, request.param


def test_without_machine_code_there_is_one_note_and_pythons_answer(without_numba):
    env, cause = without_numba
    Path("board").write_text(grid_text(np.indices((150, 150)).prod(0) % 2))
    done = unstamp("solve", "flip", "board", "board", "--output-format", "count", env=env)
    assert (done.returncode, done.stdout) == (0, "5625\n5625\n")
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1
    done = unstamp("compile", "flip", env=env)
    assert cause in done.stderr
    assert done.returncode == 2


def is_crude(done, board):
    result = json.loads(done.stdout)
    package.flip.verify(board, result["rectangles"])
    return done.returncode == 3 and result["count"] > 1.9 * result["lower_bound"]


@pytest.mark.slow
def test_without_machine_code_a_huge_set_up_is_not_begun(without_numba):
    board, words = noise(1000, 1000, 0), ("solve", "flip", "--json", "--time-limit", 2)
    assert is_crude(unstamp(*words, stdin=grid_text(board), env=without_numba[0]), board)


@pytest.mark.slow
def test_after_compiling_nothing_is_added_and_a_cache_that_does_not_fit_is_empty(cold, folder):
    done = unstamp("compile", "flip", env=cold)
    files = {path: path.read_bytes() for path in folder.rglob("*.nbc")}
    assert (done.returncode, {str(path.parent) for path in files}) == (0, {done.stdout.split()[-1]})
    python(SWITCHING, "0", *map(grid_text, EVERY_ROUTE), **cold)
    assert set(folder.rglob("*.nbc")) == set(files)

    board = noise(1000, 1000, 0)

    def solved(**env):
        words = "solve", "flip", "--json", "--time-limit", 0
        return unstamp(*words, stdin=grid_text(board), env=cold | env)

    assert not is_crude(solved(), board)
    assert is_crude(solved(NUMBA_CPU_NAME="generic"), board)
    for path, data in files.items():
        path.write_bytes(data[:-100])
    assert is_crude(solved(), board)


@pytest.mark.slow
def test_compiling_fails_if_nothing_can_be_kept(folder):
    Path("blocked").touch()
    done = unstamp("compile", "flip", env={"NUMBA_CACHE_DIR": "blocked"})
    assert "could not be written to blocked" in done.stderr
    assert done.returncode == 2


def test_ctrl_c_while_the_set_up_is_compiled_gives_no_answer(cold):
    script = """
import logging, os, signal, sys
from unstamp.cli import main
logging.getLogger("unstamp").addFilter(lambda record: os.kill(os.getpid(), signal.SIGINT))
print(main(["solve", "flip", "board"]))
"""
    Path("board").write_text(grid_text(noise(350, 350, 0)))
    assert python(script, **cold) == "130\n"


RUN_OUTER = """
from unstamp.flip.large import jit
from unstamp.flip.large.outer import outer
code = jit.backend.compile(jit.KERNELS[-1], (), lambda: None)
print(code(), len(code.stats.cache_hits))
"""


@pytest.fixture
def inner(copy):
    """The file of a helper, which a kernel in another file calls."""
    (copy / "inner.py").write_text(
        "from unstamp.flip.large.jit import helper, hot\n@helper\ndef inner(): return 1\n"
    )
    (copy / "outer.py").write_text(
        "from unstamp.flip.large.inner import hot, inner\n@hot\ndef outer(): return inner()\n"
    )
    return copy / "inner.py"


@pytest.mark.slow
def test_old_code_never_runs(copy, inner):
    assert python(RUN_OUTER) == "1 0\n"
    inner.write_text(inner.read_text().replace("1", "2"))
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    runs = [python(full_disk + RUN_OUTER), python(RUN_OUTER), python(RUN_OUTER)]
    assert runs == ["2 0\n", "2 0\n", "2 1\n"]
    (saved,) = copy.glob("__pycache__/outer*")
    saved.write_bytes(saved.read_bytes()[:-100])
    assert python(RUN_OUTER) == "2 0\n"


@pytest.mark.slow
def test_a_cache_that_was_made_read_only_is_used(inner, cold):
    # The superuser may write anywhere, so here it is the process that refuses.
    read_only = """
import os, sys
def refuse(event, details):
    if event == "os.mkdir" or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
        raise PermissionError
sys.addaudithook(refuse)
"""
    runs = [python(code + RUN_OUTER, **cold) for code in (read_only, "", read_only)]
    assert runs == ["1 0\n", "1 0\n", "1 1\n"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["_reduce", "_rebuild"])
def test_a_change_in_numbas_private_interface_costs_only_the_cache(name, inner, cold):
    changed = f"from numba.core.compiler import CompileResult; del CompileResult.{name}"
    assert [python(changed + RUN_OUTER, **cold) for _ in range(2)] == ["1 0\n", "1 0\n"]


@pytest.mark.slow
def test_it_works_where_no_cache_can_be_written(copy, inner, folder):
    # A file in place of each folder stops even the superuser.
    (copy / "__pycache__").touch()
    Path("blocked").touch()
    assert python(RUN_OUTER, XDG_CACHE_HOME=str(folder / "blocked")) == "1 0\n"
    assert [python(RUN_OUTER, XDG_CACHE_HOME=str(folder)) for _ in range(2)] == ["1 0\n", "1 1\n"]


@pytest.mark.slow
def test_the_routes_pass_with_bounds_checks_on(folder):
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(folder)}
    tests = "tests/flip/large/test_routes.py", "tests/flip/large/test_large.py"
    words = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *tests]
    done = subprocess.run(words, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert list(folder.rglob("make_moves*"))


@pytest.mark.slow
@pytest.mark.parametrize("imported", ["outer", "jit"])
def test_an_edit_while_a_process_runs_leaves_no_stale_code(imported, inner):
    first, second = "return 1", "return 2"

    def edit(old, new):
        path = f"__import__('pathlib').Path('{inner}')"
        return f"{path}.write_text({path}.read_text().replace('{old}', '{new}'))\n"

    during = python(f"import unstamp.flip.large.{imported}\n" + edit(first, second) + RUN_OUTER)
    assert during == ("1 0\n" if imported == "outer" else "2 0\n")
    assert python(edit(second, first) + RUN_OUTER) == "1 0\n"
    assert python(edit(first, second) + RUN_OUTER) == "2 0\n"


def test_no_two_kernels_and_no_two_pythons_share_an_entry(cold, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", cold["NUMBA_CACHE_DIR"])
    twins = [{"__name__": name} for name in ("one", "other", "one")]
    for twin, lines_above in zip(twins, (0, 0, 5), strict=True):
        exec("\n" * lines_above + "def twin(): pass", twin)
    cache.save(twins[0]["twin"], "types", b"code")
    assert [cache.holds(each["twin"]) for each in twins] == [True, False, False]
    monkeypatch.setattr(cache, "EXTENSION_SUFFIXES", [".cpython-399t-x86_64-linux-gnu.so"])
    assert cache.load(twins[0]["twin"], "types") is None


@pytest.mark.slow
def test_a_program_with_no_py_files_caches_nothing(inner, cold, folder):
    subprocess.run([sys.executable, "-m", "compileall", "-q", "-b", "unstamp"], check=True)
    for path in Path("unstamp").rglob("*.py"):
        path.unlink()
    assert [python(RUN_OUTER, **cold) for _ in range(2)] == ["1 0\n", "1 0\n"]
    assert not list(folder.rglob("*.nbc"))
