"""A submission for a judge, and a whole ICPC problem package in the legacy format."""

from __future__ import annotations

import os
import secrets
import uuid
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from unstamp import __version__
from unstamp._util.files import PathLike, checked_path, create_files, writing
from unstamp.contest.generating import make_cases
from unstamp.contest.problems import problem_named
from unstamp.contest_api.problem import Package, Problem
from unstamp.errors import OutputError, whole_number

_SEEDS = 10**9  # Too many to guess, and short enough to type.
_SETTINGS = """\
# The secret tests are those of unstamp {version} with --seed {seed}. Keep that from contestants.
name: {title}
uuid: {uuid}
source: {source}
license: educational
rights_owner: The unstamp maintainers
{validation}
# The time limit is {seconds} s. DOMjudge reads it from the file .timelimit.
limits:
  memory: 512
"""


def export_submission(problem: str, file: PathLike, *, any_valid: bool = False) -> None:
    """Write a solution as one new standard-library file, for CPython or PyPy 3.9 or later.

    With `any_valid`, it is addition's simpler solution, which prints any addition that fits.
    """
    file = checked_path("the file", file)
    script = _program(problem, problem_named(problem).submission(any_valid))
    create_files(Path(file).parent, {Path(file).name: script.encode()})


def _program(problem: str, name: str) -> str:
    return (resources.files(f"unstamp.{problem}.contest.programs") / name).read_text("utf-8")


def export_package(
    problem: str, folder: PathLike, *, any_valid: bool = False, seed: int | None = None
) -> int:
    """Write a problem package into a folder that is empty or does not exist yet.

    With `any_valid`, addition's package accepts any addition that fits, as the original task did.
    The `seed` fixes the secret tests. By default a new one is drawn. Returns the seed.
    """
    rules = problem_named(problem)
    seed = secrets.randbelow(_SEEDS) if seed is None else whole_number("the seed", seed, 0)
    folder = checked_path("the folder", folder)
    with writing(folder):
        if os.path.lexists(folder) and os.listdir(folder):
            raise OutputError(f"{folder}: the folder is not empty, and is left as it is")
    package = rules.package(any_valid)
    settings = _SETTINGS.format(
        version=__version__,
        seed=seed,
        title=package.title,
        uuid=uuid.uuid5(uuid.NAMESPACE_OID, f"unstamp/{problem}" + ("/any" if any_valid else "")),
        source=package.source,
        validation="validation: custom" if any_valid else "validator_flags: case_sensitive",
        seconds=package.seconds,
    )
    texts = {
        "problem.yaml": settings,
        ".timelimit": f"{package.seconds}\n",
        "problem_statement/problem.en.tex": package.statement,
        "input_validators/validate.py": _program(problem, "validate_input.py"),
    }
    if any_valid:
        texts["output_validators/validate/validate.py"] = _program(problem, "validate_output.py")
    for verdict, programs in (("accepted", package.accepted), ("wrong_answer", package.wrong)):
        texts |= {f"submissions/{verdict}/{name}": _program(problem, name) for name in programs}
    names = {text: f"sample/{number}" for number, text in enumerate(package.samples, 1)}
    secret: dict[str, str] = {}
    for name, text in _secret_tests(rules, package, seed):
        if text not in names:
            secret.setdefault(text, name)
    digits = len(str(len(secret)))  # A judge runs the tests in the order of their names.
    for number, (text, name) in enumerate(secret.items(), 1):
        names[text] = f"secret/{number:0{digits}}-{name}"
    for text, name in names.items():
        texts[f"data/{name}.in"] = text
        texts[f"data/{name}.ans"] = rules.output_text(rules.read(text.encode(), format="contest"))
    files = {name: text.encode() for name, text in texts.items()}
    create_files(folder, files | {"problem_statement/figure.png": package.figure})
    return seed


def _secret_tests(problem: Problem[Any], package: Package, seed: int) -> Iterator[tuple[str, str]]:
    """Yield the names and inputs of the tests, the families' small ones first. Some repeat."""
    top = problem.contest_size
    sizes = (1, 2, max(4, top // 10), top - 1, top, top)
    for step, size in enumerate(sizes):
        is_last = step == len(sizes) - 1
        datasets = problem.most_cases if is_last else min(problem.most_cases, 3 * size)
        for name, family in problem.families.items():
            if family.least_size <= size:
                cases = make_cases(problem, name, seed * len(sizes) + step, size, datasets)
                yield name, problem.input_text(cases)
    yield from package.extra_tests
    for each in problem.pointed(seed, top):
        yield each.kind, problem.input_text([each.case])
