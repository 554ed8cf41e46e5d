import ast
import importlib
import os
import re
import resource
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from support import (
    SHARED,
    additions_by_picture,
    needs_shared,
    picture_text,
    printed,
    program_output,
    repeated,
    unstamp,
)

from unstamp import contest
from unstamp.addition.contest.programs import smallest_addition
from unstamp.contest.problems import problem_named

PROBLEMS = {"flip": "flip/small", "addition": "addition/jury"}
PROGRAMS = sorted(Path(contest.__file__).parents[1].glob("*/contest/programs/[a-z]*.py"))
PYPY = shutil.which("pypy3")
needs_pypy = pytest.mark.skipif(not PYPY, reason="no pypy3 on the PATH")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("flip", "shortest_spells"),
        ("addition", "smallest_addition"),
        ("addition --any", "pair_by_pair"),
    ],
)
def test_a_submission_is_a_copy_and_overwrites_nothing(words, name, folder):
    for code in (0, 2):
        assert unstamp("export", *words.split(), "--submission", "mine.py").returncode == code
    assert [Path("mine.py").read_text()] == [p.read_text() for p in PROGRAMS if p.stem == name]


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


@pytest.mark.slow
def test_the_original_task_has_a_validator_and_a_time_limit(folder):
    assert unstamp("export", "addition", "--package", "task", "--any").returncode == 0
    assert Path("task/.timelimit").read_text() == "2\n"
    assert "print any of them" in Path("task/problem_statement/problem.en.tex").read_text()
    Path("in").write_text(picture_text(printed(["47", "04", "51"])))
    Path("answer").write_text("40\n51\n91\n")
    validator = [sys.executable, "-S", "task/output_validators/validate/validate.py"]
    codes = {
        b"47 04 51": 42,
        b"47 04 52": 43,
        b"11 11 22": 43,
        b"4x 04 51": 43,
        b"NO": 43,
        b"": 43,
        b"\xb2\xb2 \0 \xff": 43,
    }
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


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: f"{path.parts[-4]}/{path.name}")
def test_each_program_is_short_and_whole_in_itself(path):
    text = path.read_text()
    nodes = list(ast.walk(ast.parse(text, feature_version=(3, 9))))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    assert text.isascii()
    assert text.count("\n") <= 100


@repeated(2, 20)
@pytest.mark.parametrize(
    ("problem", "name", "sizes", "datasets"),
    [
        ("flip", "shortest_spells", (1, 3, 5, 6, 8), 10),
        ("addition", "smallest_addition", (1, 2, 3, 30), 1),
        ("addition", "pair_by_pair", (1, 2, 30), 1),
    ],
)
def test_the_solutions_agree_with_the_library(problem, name, sizes, datasets, rounds):
    for seed, size, family in product(range(rounds), sizes, contest.families(problem)):
        if size >= problem_named(problem).families[family].least_size:
            text = contest.generate(problem, family, seed=seed, size=size, datasets=datasets)
            output = program_output(problem, name, text).encode()
            options = {"any_valid": "pair" in name, "format": "contest"}
            verdict = contest.check(problem, text.encode(), output, **options)
            assert verdict.status == "accepted", text


@pytest.mark.parametrize(("problem", "limit"), [("flip", "MOST_SIDE"), ("addition", "MOST_WIDTH")])
def test_a_validators_limit_is_one_name(problem, limit, monkeypatch):
    validator = importlib.import_module(f"unstamp.{problem}.contest.programs.validate_input")
    most = getattr(validator, limit)
    text, larger = (contest.generate(problem, size=size) for size in (most, most + 1))
    assert validator.is_valid(text)
    assert not validator.is_valid(larger)
    monkeypatch.setattr(validator, limit, most + 1)
    assert validator.is_valid(larger)


def test_a_submission_under_another_languages_name_is_said_to_be_python(folder):
    assert "in Python" in unstamp("export", "flip", "--submission", "right.cpp").stderr
    assert "note" not in unstamp("export", "flip", "--submission", "right.py").stderr


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """For each problem and two seeds, the folder of its package."""
    root = tmp_path_factory.mktemp("seeds")
    for problem, seed in product(PROBLEMS, (0, 1)):
        assert (
            unstamp(
                "export", problem, "--package", root / f"{problem}{seed}", "--seed", seed
            ).returncode
            == 0
        )
    return root


def data_of(package):
    paths = sorted(package.glob("data/*/*.in"))
    return {path.read_text(): path.with_suffix(".ans").read_text() for path in paths}


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.slow
def test_seeds_give_other_tests_and_the_common_ones_fail_each_wrong_program(problem, packages):
    one, other = (data_of(packages / f"{problem}{seed}") for seed in (0, 1))
    common = one.keys() & other.keys()
    assert len(common) < len(one) / 2
    package = problem_named(problem).package(False)
    common &= {*package.samples, *(text for _, text in package.extra_tests)}
    for name in package.wrong:
        program = name.removesuffix(".py")
        assert any(program_output(problem, program, text) != one[text] for text in common), name


def test_with_no_seed_a_new_one_is_drawn_and_recorded(run, folder, monkeypatch):
    monkeypatch.setattr(type(problem_named("flip")), "most_cases", 2)  # For speed.
    seed = re.search(r"--seed (\d+)", run("export", "flip", "--package", "one")[1])[1]
    assert f"--seed {seed}." in Path("one/problem.yaml").read_text()
    assert contest.export_package("flip", "same", seed=int(seed)) == int(seed)
    assert contest.export_package("flip", "other") != int(seed)
    assert data_of(Path("same")) == data_of(Path("one")) != data_of(Path("other"))


@pytest.mark.slow
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_judge_runs_the_secret_tests_in_the_order_of_their_numbers(problem, packages):
    names = sorted(path.name for path in packages.glob(f"{problem}0/data/secret/*.in"))
    assert [int(name.partition("-")[0]) for name in names] == list(range(1, len(names) + 1))


@pytest.mark.slow
def test_our_own_tests_get_no_note(packages):
    notes = []
    for path in sorted(packages.glob("flip0/data/*/[01]*.in")):
        assert (
            contest.check("flip", path, path.with_suffix(".ans"), note=notes.append).exit_code == 0
        )
    assert notes == []


def columns_in(answers):
    columns = (column for lines in answers for column in zip(*lines, strict=True))
    return set(columns)


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_the_answers_have_every_column_that_a_smallest_answer_can(seed, width, packages):
    answers = [text.split() for text in data_of(packages / f"addition{seed}").values()]
    covered = columns_in(lines for lines in answers if lines != ["NO"])
    assert covered >= columns_in(found[0] for found in additions_by_picture(width).values())
    assert len(covered) == 131


@pytest.mark.slow
def test_several_tests_catch_the_wrong_second_line(packages):
    source = Path(smallest_addition.__file__).read_text()
    careless = {}
    exec(source.replace("least = min(", "least = (max if line else min)("), careless)
    for seed in (0, 1):
        tests = data_of(packages / f"addition{seed}").items()
        solve, read = careless["solve"], careless["read_picture"]
        assert sum(solve(*read(text)) != answer.split() for text, answer in tests) >= 5
