"""Shrink a failing input until no single step keeps its failure."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from unstamp.problem import Problem, runs

Case = TypeVar("Case")


def shrink(problem: Problem[Case], cases: list[Case], fails: Callable[[list[Case]], bool]) -> None:
    """Offer `fails` ever simpler inputs, going on from each one for which it returns true."""
    tried = set()
    while True:
        for candidate in _simpler(problem, cases):
            if tuple(candidate) not in tried:
                tried.add(tuple(candidate))
                if fails(candidate):
                    cases = candidate
                    break
        else:
            return


def _simpler(problem: Problem[Case], cases: list[Case]) -> Iterator[list[Case]]:
    for start, stop in runs(len(cases)):
        yield cases[:start] + cases[stop:]
    for index, case in enumerate(cases):
        if cases.index(case) == index and cases.count(case) > 1:  # A fault may need the repeat.
            for simpler in problem.simpler(case):
                yield [simpler if other == case else other for other in cases]
        for simpler in problem.simpler(case):
            yield [*cases[:index], simpler, *cases[index + 1 :]]
