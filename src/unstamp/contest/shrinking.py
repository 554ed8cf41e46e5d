"""Shrink a failing input until no single step keeps its failure, in as few runs as possible."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from unstamp.contest.trial import Outcome, Trial
from unstamp.contest_api.problem import runs
from unstamp.contest_api.seeded import SeededRandom

Cases = tuple[Any, ...]

# Shrinking gets so many seconds, or the time of so many runs if that is more. One wrong dataset
# takes about eight runs, and a pair that needs each other takes more.
_SECONDS, _RUNS = 60, 15
_SCREENED = 400  # Datasets in a run that tries many candidates at once.
_SUSPECTS = 2  # Of those that fail there, so many of the simplest are then run alone.


class _OutOfTimeError(Exception):
    """Shrinking has had its time."""


class Shrinker:
    """Holds the simplest failure seen, which is always of the first one's kind."""

    def __init__(
        self,
        trial: Trial,
        failure: Outcome,
        room: int,
        tell: Callable[[str], object],
        clock: Callable[[], float],
    ) -> None:
        """Start the clock. `room` is how many cases the program can take in one run."""
        self._room = min(room, _SCREENED, trial.dialect.most_cases)
        self.failure = failure
        self._trial, self._problem, self._tell = trial, trial.problem, tell
        self._tried: set[Cases] = {tuple(failure.cases)}
        self._rng = SeededRandom("shrink")
        self._step = 0
        self._clock = clock
        self._deadline = clock() + max(_SECONDS, _RUNS * failure.run.seconds)

    def shrink(self, small: Callable[[int], Iterable[Any]]) -> bool:
        """Shrink, and say whether that was finished. `small` gives fresh cases below a size."""
        try:
            self._take_first(self._culprits())
            self._descend()
            size = self._bulk(tuple(self.failure.cases))[1]
            if self._trial.dialect.most_cases == 1 and self._take_first((c,) for c in small(size)):
                self._descend()
        except _OutOfTimeError:
            return False
        return True

    def _descend(self) -> None:
        while self._take_first(self._candidates(tuple(self.failure.cases))):
            pass

    def _attempt(self, cases: Sequence[Any]) -> Outcome:
        if self._clock() > self._deadline:
            raise _OutOfTimeError
        self._tell(f"{self.failure.fault}: shrinking, at {len(self.failure.input)} bytes")
        return self._trial.attempt(cases)

    def _take_first(self, candidates: Iterable[Cases]) -> bool:
        """Run candidates alone until one fails as before, and say whether one did."""
        for cases in candidates:
            if cases not in self._tried:
                self._tried.add(cases)
                outcome = self._attempt(cases)
                if outcome.fault == self.failure.fault:
                    self.failure = outcome
                    return True
        return False

    def _bulk(self, cases: Cases) -> tuple[int, int, int]:
        sizes, contents = zip(*map(self._problem.bulk, cases), strict=True)
        return len(cases), sum(sizes), sum(contents)

    def _culprits(self) -> Iterator[Cases]:
        """Yield the dataset that failed, then that with what came before it."""
        cases, statuses = tuple(self.failure.cases), self.failure.statuses
        wrong = [place for place, status in enumerate(statuses) if status == "wrong answer"]
        if wrong:
            yield min(((cases[place],) for place in wrong), key=self._bulk)
        # After a crash, the answers that did come out show how far it got.
        first = wrong[0] if wrong else min(self.failure.run.output.count(b"\n"), len(cases) - 1)
        yield cases[first : first + 1]
        yield cases[max(first - 1, 0) : first + 1]
        yield cases[: first + 1]

    def _candidates(self, cases: Cases) -> Iterator[Cases]:
        """Yield the next inputs to run alone, having screened them where the format allows."""
        room = self._room // len(cases)
        if len(cases) > 2 or room < 2 or self.failure.fault != "wrong answer":
            yield from self._in_rotation(cases)
            return
        simpler = (each for each in self._simpler(cases) if each not in self._tried)
        while near := list(itertools.islice(simpler, room // 2)):
            screened = list(dict.fromkeys([*near, *self._descents(near, room - len(near))]))
            suspects = self._screen(screened)
            yield from sorted(suspects or [], key=self._bulk)[:_SUSPECTS]
            # Among others, a lone dataset is trusted to be right. Two may need each other.
            trusted = suspects is not None and len(cases) == 1
            yield from (each for each in near if not trusted or each in (suspects or []))

    def _in_rotation(self, cases: Cases) -> Iterator[Cases]:
        """Yield all simpler inputs, from the kind of step that last worked round to the same."""
        start = self._step
        for stretch in ((start, None), (0, start)):
            for step, simpler in itertools.islice(enumerate(self._simpler(cases)), *stretch):
                self._step = step
                yield simpler

    def _screen(self, candidates: list[Cases]) -> list[Cases] | None:
        """Run all candidates as one input; return those with a wrong answer, if that is known."""
        outcome = self._attempt([case for cases in candidates for case in cases])
        if len(outcome.statuses) < len(outcome.cases):
            self._room //= 2  # It may have run out of time.
            return None
        statuses = iter(outcome.statuses)
        return [
            cases
            for cases in candidates
            if "wrong answer" in list(itertools.islice(statuses, len(cases)))
        ]

    def _descents(self, starts: list[Cases], count: int) -> Iterator[Cases]:
        """Yield inputs several steps further down, by random walks."""
        cases = self._rng.pick(starts)
        for _ in range(count):
            steps = list(itertools.islice(self._simpler(cases), 60))
            cases = self._rng.pick(steps or starts)
            if cases not in self._tried:
                yield cases

    def _simpler(self, cases: Cases) -> Iterator[Cases]:
        for start, stop in runs(len(cases)):
            yield cases[:start] + cases[stop:]
        for index, case in enumerate(cases):
            if cases.index(case) == index and cases.count(case) > 1:  # A fault may need the repeat.
                for simpler in self._problem.simpler(case):
                    yield tuple(simpler if other == case else other for other in cases)
            for simpler in self._problem.simpler(case):
                yield (*cases[:index], simpler, *cases[index + 1 :])
