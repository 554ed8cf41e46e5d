"""Test inputs that a seed fixes, and their answers."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from types import NoneType
from typing import Any

from unstamp._util.files import PathLike, checked_path, create_files
from unstamp.contest.problems import problem_named
from unstamp.contest_api.problem import Problem
from unstamp.contest_api.seeded import SeededRandom
from unstamp.errors import InputError, of_type, quoted, whole_number


def families(problem: str) -> dict[str, str]:
    """Return each family's name, and what it holds and catches."""
    known = problem_named(problem).families
    return {name: family.make.__doc__ or "" for name, family in known.items()}


def generate(
    problem: str,
    family: str | None = None,
    *,
    seed: int = 0,
    size: int | tuple[int, int] | None = None,
    datasets: int = 1,
    optimum: int | None = None,
    summands: tuple[int | str, int | str] | None = None,
) -> str:
    """Return one contest input from a family, by default the first.

    `size` is the side or the width, by default the contest's largest. If it is `(low, high)`, each
    dataset's size is drawn from that range, with both ends. Flip takes several `datasets`, and an
    `optimum` for each board; addition takes two `summands`.

    >>> print(generate("flip", size=3, optimum=4))
    3
    1 0 1
    0 0 0
    1 0 1
    0
    <BLANKLINE>
    """
    rules = problem_named(problem)
    order = _order_of(family, optimum, summands)
    name = family or next(iter(order or rules.families))
    return rules.input_text(make_cases(rules, name, seed, size, datasets, order))


def generate_files(
    problem: str,
    folder: PathLike,
    family: str | None = None,
    *,
    count: int = 1,
    seed: int = 0,
    size: int | tuple[int, int] | None = None,
    datasets: int = 1,
    optimum: int | None = None,
    summands: tuple[int | str, int | str] | None = None,
) -> list[Path]:
    """Write `FAMILY-SEED.in` and `.out` for `count` seeds of a family, by default of each.

    The other arguments are those of `generate`. No file is ever overwritten.
    """
    rules = problem_named(problem)
    order = _order_of(family, optimum, summands)
    seed, (_, high) = whole_number("the seed", seed, 0), _size_range(rules, size)
    fitting = [name for name, each in rules.families.items() if each.least_size <= high]
    folder, files = checked_path("the folder", folder), {}
    for name in [family] if family else list(order) or fitting:
        for each in range(seed, seed + whole_number("the count", count, 1, 100_000)):
            cases = make_cases(rules, name, each, size, datasets, order)
            files[f"{name}-{each}.in"] = rules.input_text(cases).encode()
            files[f"{name}-{each}.out"] = rules.output_text(cases).encode()
    return create_files(folder, files)


def _order_of(family: str | None, optimum: int | None, summands: object) -> dict[str, Any]:
    of_type("the family", family, str, NoneType)
    if isinstance(summands, Iterable):
        summands = tuple(summands)
    if summands is not None and not (isinstance(summands, tuple) and len(summands) == 2):
        raise InputError(f"the summands are two numbers, not {quoted(summands)}")
    given = {"optimum": optimum, "summands": summands}
    order = {name: value for name, value in given.items() if value is not None}
    if order and family and family not in order:
        raise InputError(f"the family {quoted(family)} takes no {next(iter(order))}")
    return order


def checked_size(problem: Problem[Any], size: int | None) -> int:
    """Return a side or width that the problem allows, by default the contest's largest."""
    return whole_number(
        "the size", problem.contest_size if size is None else size, 1, problem.most_size
    )


def _size_range(problem: Problem[Any], size: int | tuple[int, int] | None) -> tuple[int, int]:
    if not isinstance(size, tuple):
        return checked_size(problem, size), checked_size(problem, size)
    ends = [checked_size(problem, end) for end in size]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise InputError(f"a range of sizes is its low end and then its high, not {quoted(size)}")
    return ends[0], ends[1]


def make_cases(
    problem: Problem[Any],
    family: str,
    seed: int,
    size: int | tuple[int, int] | None,
    datasets: int,
    order: dict[str, Any] | None = None,
) -> list[Any]:
    """Return the cases of one input."""
    low, high = _size_range(problem, size)
    if problem.most_cases == 1 and datasets != 1:
        raise InputError(f"an input of {problem.name} holds one dataset")
    numbers = range(whole_number("the number of datasets", datasets, 1, 1_000_000))
    rng = SeededRandom(problem.name, family, whole_number("the seed", seed, 0))
    sizes = SeededRandom(problem.name, family, seed, "sizes")  # Apart, so that `rng` is not moved.
    if order:
        return [problem.made_to_order(rng, sizes.between(low, high), **order) for _ in numbers]
    if family not in problem.families:
        known = ", ".join(problem.families)
        raise InputError(f"unknown family {quoted(family)}; choose from {known}")
    chosen = problem.families[family]
    if high < chosen.least_size:
        raise InputError(f"the family {family} needs a size of {chosen.least_size} or more")
    low = max(low, chosen.least_size)
    return [chosen.make(rng, sizes.between(low, high)) for _ in numbers]
