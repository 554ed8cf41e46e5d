"""Choose the inputs of a stress test, and keep count of what they covered."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from unstamp.contest_api.problem import Pointed, Problem
from unstamp.contest_api.seeded import SeededRandom
from unstamp.errors import InputError, quoted

# In one run. One 5x5 board in six defeats the greedy rule, but rarer faults need this many.
_MOST_DATASETS = 300
_MOST_CELLS = 6000  # In one run, beyond one board of the largest size from each family.
_REPEATS = 20  # One dataset in so many is an earlier one again, which upsets kept state.
# From one size to the next. Ten sizes then reach 100, and the first three are 1, 2 and 3.
_SIZE_GROWTH = 1.6


class Sample(NamedTuple):
    """A case, and where it came from."""

    case: Any
    family: str
    size: int
    aim: str = ""  # What it is aimed at, if it is a pointed case.


class Plan:
    """The inputs for one test. However few runs there is time for, they say the most they can."""

    def __init__(self, problem: Problem[Any], seed: int, largest: int, only: str | None) -> None:
        """Plan for sizes up to `largest`, from one family or from all."""
        self._problem, self._seed, self._only = problem, seed, only
        self._families = {
            name: family
            for name, family in problem.families.items()
            if only in (None, name) and family.least_size <= largest
        }
        if not self._families:
            known = ", ".join(problem.families)
            raise InputError(f"no family {quoted(only)} at this size; choose from {known}")
        self._rng, self._largest = SeededRandom(problem.name, seed), largest
        steps = {round(_SIZE_GROWTH**step) for step in range(40)} | {problem.contest_size, largest}
        self.least_size = min(family.least_size for family in self._families.values())
        self._sizes = sorted(size for size in steps if self.least_size <= size <= largest)
        self.judged: list[tuple[str, int]] = []  # The family and size of each case that was.
        self._pointed: list[Sample] | None = None

    def pointed(self) -> list[Sample]:
        """Return the pointed cases. They take a second or two, so they are made at first use."""
        if self._pointed is None:
            cases = self._problem.pointed(self._seed, self._largest, self._only)
            self._pointed = list(map(self._aimed, cases))
        return self._pointed

    def _aimed(self, pointed: Pointed[Any]) -> Sample:
        family = pointed.kind if pointed.kind in self._problem.families else "pointed"
        return Sample(pointed.case, family, self._problem.bulk(pointed.case)[0], pointed.aim)

    def _sample(self, name: str, size: int) -> Sample:
        return Sample(self._families[name].make(self._rng, size), name, size)

    def _fitting(self, size: int) -> list[str]:
        return [name for name, family in self._families.items() if family.least_size <= size]

    def smallest(self) -> Sample:
        """Return the first input, which shows the cost of a run and how the program talks."""
        return self._sample(self._fitting(self._sizes[0])[0], self._sizes[0])

    def small(self, below: int) -> Iterator[Sample]:
        """Yield a case of each family at each size below a given one, the smallest first."""
        sizes = (size for size in self._sizes if size < below)
        return (self._sample(name, size) for size in sizes for name in self._fitting(size))

    def inputs(self, most_cases: int, runs: float) -> Iterator[list[Sample]]:
        """Yield the later inputs without end, for about so many runs. The first is of full size."""
        if most_cases > 1:
            while True:
                yield self._batch(min(most_cases, _MOST_DATASETS))
                yield from ([self._drawn()] for _ in range(int(min(runs / 10, 5))))
        first, *others = (self._sample(name, self._largest) for name in self._families)
        rising = self.small(self._largest)
        yield [first]
        yield from ([sample] for sample in self.pointed())
        # A small failure is quicker to shrink, but a large input is likelier to find one.
        has_time = runs - len(self.pointed()) > len(self._sizes) * len(self._families)
        ordered = itertools.chain(rising, others) if has_time else itertools.chain(others, rising)
        yield from ([sample] for sample in ordered)
        while True:
            yield [self._drawn()]

    def _drawn(self) -> Sample:
        rng = self._rng
        size = rng.pick(
            [self._largest, rng.between(self._sizes[0], self._largest), rng.pick(self._sizes)]
        )
        return self._sample(rng.pick(self._fitting(size)), size)

    def _batch(self, datasets: int) -> list[Sample]:
        """Return every family at the largest size, and sizes that go up and down."""
        rng = self._rng
        samples = [self._sample(name, self._largest) for name in self._families]
        cells = 0
        while len(samples) < datasets:
            if rng.between(1, _REPEATS) == 1:
                sample = rng.pick(samples)
            elif cells < _MOST_CELLS:
                sample = self._drawn()
            else:
                size = rng.pick(self._sizes[:4])
                sample = self._sample(rng.pick(self._fitting(size)), size)
            samples.append(sample)
            cells += sample.size**2
        return rng.shuffled(samples)

    def coverage(self) -> dict[str, Any]:
        """Return the fields of a Report that say what was judged."""
        families = {family for family, _ in self.judged}
        sizes = sorted({size for _, size in self.judged})
        return {
            "cases": len(self.judged),
            "largest": max(sizes, default=0),
            "sizes": tuple(sizes),
            "families": tuple(name for name in self._problem.families if name in families),
        }

    def left_out(self) -> tuple[str, ...]:
        """Name the families and sizes that no judged case had."""
        pairs = set(self.judged)
        families, sizes = {family for family, _ in pairs}, {size for _, size in pairs}
        missing = [name for name in self._families if (name, self._largest) not in pairs]
        return (
            *(f"{name} at size {self._largest}" if name in families else name for name in missing),
            *(f"size {size}" for size in self._sizes if size not in sizes),
        )
