"""Look for an input on which a program fails, and give the verdict.

Every run gets the whole timeout. The first has the smallest input, and the second is of full size.
The pointed cases come next. Any failure ends the search, but for an overrun. After one, shorter
runs go on, to find something worse. So `ok` means that a run of full size ended in time, and that
no run overran.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from unstamp.contest.advice import RAISE_TIMEOUT, advised, files_advice
from unstamp.contest.planning import Plan, Sample
from unstamp.contest.report import Report, report_on
from unstamp.contest.shrinking import Shrinker
from unstamp.contest.trial import Outcome, Trial
from unstamp.errors import OutputError, counted

_SHORTER = 8  # Times, after an overrun. Three such steps lead from a full run to a single case.
_MARGIN = 2  # A time that is advised, over the time at the pace seen. Cases differ in cost.
_TICK = 0.001  # Seconds. A run's time is rounded to this, so it can be 0.
_SLOW_START = "this is the smallest input, so start-up is the likely cause: raise --timeout"


class Search:
    """One stress test on generated inputs."""

    def __init__(
        self, trial: Trial, plan: Plan, tell: Callable[[str], object], clock: Callable[[], float]
    ) -> None:
        """Prepare. `tell` gets a line of progress for each run."""
        self._trial, self._plan, self._tell, self._clock = trial, plan, tell, clock
        self._unjudged = 0
        self._room = trial.problem.most_cases  # The most cases that the next run may have.
        # The smallest input that overran, its run, and that run's number.
        self._overrun: tuple[list[Sample], Outcome, int] | None = None
        self._full_size = 0  # The cases of the second run.
        self._answers, self._answering_seconds = 0, 0.0  # Of the later runs that gave any.
        self._pointed_tried = 0

    def run(self, seconds: float) -> Report:
        """Search for about so many seconds."""
        trial, plan = self._trial, self._plan
        start = self._clock()
        samples = [plan.smallest()]
        self._tell("run 1: the smallest input")
        outcome = trial.first([samples[0].case])
        self._count(samples, outcome)
        if outcome.fault:
            return self._failure(samples, outcome)

        inputs = plan.inputs(trial.dialect.most_cases, seconds / max(outcome.run.seconds, _TICK))
        waiting = next(inputs)  # Cases that have no answer yet.
        self._full_size = len(waiting)
        while waiting:
            samples = waiting[: self._room]
            outcome = self._attempt(samples)
            if outcome.fault == "timeout":
                self._overran(samples, outcome)
            elif outcome.fault:
                return self._failure(samples, outcome)
            elif self._overrun:  # Grow again, but stay well below what overran.
                self._room = min(2 * self._room, (len(self._overrun[0]) + 1) // 2)
            if outcome.fault == "timeout" and len(samples) > 1:
                # The report needs the pace of a run that ends, or else one case that overruns
                # alone. So the cases with no answer are run again, even past the deadline.
                answered = min(len(outcome.statuses), len(samples) - 1)
                waiting = waiting[answered:]
            elif self._clock() + outcome.run.seconds < start + seconds:
                start += self._time_to_make_pointed()  # That is not taken from the program's time.
                waiting = self._worth_trying(waiting[len(samples) :], inputs)
            else:
                break
        if self._overrun:
            return self._timeout(*self._overrun)
        return self._no_failure(self._clock() - start)

    def _time_to_make_pointed(self) -> float:
        """Have the plan make its pointed cases, if it has not yet. Return the seconds it took."""
        start = self._clock()
        self._plan.pointed()
        return self._clock() - start

    def _attempt(self, samples: list[Sample]) -> Outcome:
        cases, largest = counted(len(samples), "case"), max(each.size for each in samples)
        self._tell(f"run {self._trial.runs + 1}: {cases}, up to size {largest}")
        outcome = self._trial.attempt([sample.case for sample in samples])
        self._count(samples, outcome)
        if outcome.statuses:
            self._answers += len(outcome.statuses)
            self._answering_seconds += outcome.run.seconds
        return outcome

    def _count(self, samples: list[Sample], outcome: Outcome) -> None:
        for sample, status in zip(samples, outcome.statuses, strict=False):
            if status == "cannot judge":
                self._unjudged += 1
            else:
                self._plan.judged.append((sample.family, sample.size))
            if sample.aim:
                self._pointed_tried += 1

    def _overran(self, samples: list[Sample], outcome: Outcome) -> None:
        """Remember an overrun, which is smaller than any before it, and shorten the runs."""
        self._overrun = samples, outcome, self._trial.runs
        self._room = max(len(samples) // _SHORTER, 1)
        if outcome.statuses:  # What came after the first case with no answer played no part.
            self._room = min(self._room, len(outcome.statuses) + 1)

    def _worth_trying(self, waiting: list[Sample], inputs: Iterator[list[Sample]]) -> list[Sample]:
        """Return the next cases. Once a single case has overrun, only smaller ones are tried."""
        too_large = math.inf
        if self._overrun and len(self._overrun[0]) == 1:
            too_large = self._overrun[0][0].size
        if too_large <= self._plan.least_size:
            return []
        while not (smaller := [sample for sample in waiting if sample.size < too_large]):
            waiting = next(inputs)
        return smaller

    def _report(self, failure: Outcome | None, aim: str = "") -> Report:
        report = report_on(self._trial, failure, self._unjudged, **self._plan.coverage())
        if aim:
            case = self._trial.problem.case_name
            return replace(report, remark=f"The {case} of that run is aimed at {aim}.")
        return report

    def _no_failure(self, spent: float) -> Report:
        """Report what was left out, and the time that the pointed cases need."""
        trial, pointed = self._trial, len(self._plan.pointed())
        report = replace(self._report(None), left_out=self._plan.left_out())
        left = pointed - self._pointed_tried
        if not left:
            return report
        enough = math.ceil(_MARGIN * (spent + left * trial.seconds))
        noun = f"pointed {trial.problem.case_name}"
        remark = f"Time ran out with {left} of {counted(pointed, noun)} left."
        remark += f" Those aim at common mistakes, and --seconds {enough} would do to run them."
        left_out = counted(left, noun), *report.left_out
        return replace(report, left_out=left_out, remark=remark)

    def _timeout(self, samples: list[Sample], outcome: Outcome, number: int) -> Report:
        """Report the smallest input that overran, how much was right, and a timeout to try."""
        right = len(self._plan.judged)
        reason = f"{outcome.reason}.\nOver all runs, "
        reason += f"all {right} answers were right" if right > 1 else "no answer was wrong"
        if len(samples) > 1:
            needed = self._full_size * self._answering_seconds / self._answers
            enough = math.ceil(_MARGIN * max(needed, self._trial.timeout))
            reason += f".\nIf it is only slow, --timeout {enough} would do for the"
            reason += f" {self._full_size} datasets of a full run."
        else:
            reason += f".\n{RAISE_TIMEOUT}"
        family = samples[0].family if len(samples) == 1 else "mixed"
        report = self._report(outcome, samples[0].aim)
        return replace(report, reason=reason, family=family, minimal=False, found_in_run=number)

    def _failure(self, samples: list[Sample], outcome: Outcome) -> Report:
        """Shrink a failing input, and report it."""
        trial, found_in_run = self._trial, self._trial.runs
        family = samples[0].family if len(samples) == 1 else "mixed"
        if outcome.first_wrong is not None:
            family = samples[outcome.first_wrong].family
        # After an overrun, only what it has answered is known to fit in a run.
        room = len(outcome.statuses) // 2 if outcome.run.fault == "timeout" else self._room
        hint, stopped, minimal = files_advice(trial, outcome), "", False
        shrinker = Shrinker(trial, outcome, room, self._tell, self._clock)
        try:
            if outcome.fault != "timeout":
                minimal = shrinker.shrink(lambda size: (s.case for s in self._plan.small(size)))
        except OutputError as error:
            stopped = str(error)
        except Exception as error:  # Nothing must lose the failure.
            stopped = f"unstamp could not finish shrinking the input: {error!r}"
        except KeyboardInterrupt:
            pass
        report = self._report(shrinker.failure, samples[0].aim)
        # Only the first run gets here with a time-out. After a later one, the search goes on.
        slow = _SLOW_START if outcome.fault == "timeout" else ""
        reason = advised(shrinker.failure, hint, slow, stopped)
        return replace(
            report, reason=reason, family=family, minimal=minimal, found_in_run=found_in_run
        )
