"""Run a user's program on generated inputs until it fails, then shrink the input."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from unstamp import errors
from unstamp.contest.advice import advice, files_here
from unstamp.contest.generating import checked_size
from unstamp.contest.pacing import Pace
from unstamp.contest.planning import Plan, Sample
from unstamp.contest.problems import problem_named
from unstamp.contest.report import Report
from unstamp.contest.runner import Files, Runner
from unstamp.contest.shrinking import Shrinker
from unstamp.contest.trial import Outcome, Trial
from unstamp.reading.source import NamedSource, read_text

if TYPE_CHECKING:
    from unstamp.reading.source import Source

__all__ = ["Report", "stress"]  # Pickles look for Report here.

_MOST_BYTES = 16 << 20  # Of output, beyond the three lines of a wide addition.
_RUNS_TO_MEASURE = 3  # After the first overrun, even with no time left: 1, 2 and 4 datasets.


def stress(
    problem: str,
    command: Sequence[str],
    *,
    seconds: float = 20.0,
    timeout: float = 2.0,
    seed: int = 0,
    size: int | None = None,
    family: str | None = None,
    any_valid: bool = False,
    progress: Callable[[str], object] | None = None,
    input_file: str | None = None,
    output_file: str | None = None,
    replay: Source | None = None,
) -> Report:
    """Test a program, given as its words, for about so many `seconds` and at least two runs.

    One run may take `timeout` seconds. `size` is the largest side or width, by default the
    contest's. Inputs come from one `family` or from all. `progress` gets a line per run.
    A program with an `input_file` or an `output_file` runs in a scratch folder. `replay` is
    a saved input, to be run once in place of all that.
    """
    rules = problem_named(problem)
    if isinstance(command, str) or not command:
        raise errors.InputError("give the command to test as a list of words, after --")
    seconds, timeout = errors.seconds("the time", seconds), errors.seconds("the timeout", timeout)
    size = checked_size(rules, size)
    plan = Plan(rules, errors.whole_number("the seed", seed, 0), size, family)
    words, files = list(map(os.fspath, command)), Files(input_file, output_file)
    text = None if replay is None else read_text(replay)
    with Runner(words, files, _MOST_BYTES + 4 * max(size, len(text or ""))) as runner:
        test = _Test(Trial(rules, runner, timeout, any_valid), plan, progress or (lambda _: None))
        if replay is None or text is None:
            return test.search(seconds)
        with NamedSource(replay):
            cases = rules.read(text.encode(), format="contest")
        return test.replay(cases, text)


class _Test:
    def __init__(self, trial: Trial, plan: Plan, tell: Callable[[str], object]) -> None:
        self._trial, self._plan, self._tell = trial, plan, tell
        self._unjudged = 0

    def search(self, seconds: float) -> Report:
        trial, plan = self._trial, self._plan
        deadline = time.monotonic() + seconds
        before = None if trial.runner.files.used else files_here()
        samples = [plan.smallest()]
        self._tell("run 1: the smallest input")
        outcome = trial.first([samples[0].case])
        self._count(samples, outcome)
        if outcome.fault:
            return self._shrunk(samples, outcome, advice(outcome, before), math.inf)
        pace = Pace(trial.runner.seconds, trial.timeout, seconds)
        inputs = plan.inputs(trial.dialect.most_cases, seconds / trial.runner.seconds)
        waiting: list[Sample] = []  # Cases that have no answer yet.
        overrun: list[Sample] = []  # The latest run of several cases that was not finished.
        least_runs = 2
        while trial.runs < least_runs or time.monotonic() + trial.runner.seconds < deadline:
            waiting = waiting or next(inputs)
            samples = waiting[: int(min(pace.room, len(waiting)))]
            outcome = self._run(samples, pace.probe if len(samples) > 1 else math.inf)
            if outcome.fault == "timeout" and len(samples) > 1:
                overrun, waiting = samples, waiting[len(outcome.statuses) :]
                if pace.room == math.inf:
                    least_runs = trial.runs + _RUNS_TO_MEASURE
                    waiting = [max(samples, key=lambda each: each.size), *waiting]  # The costliest.
                pace.overran()
            elif outcome.fault:
                return self._failure(samples, outcome, pace, deadline)
            else:
                waiting = waiting[len(samples) :]
                pace.ended(len(samples), trial.runner.seconds)
        if overrun and not pace.explains(len(overrun)):  # It may hang, so give it its full time.
            outcome = self._run(overrun, math.inf)
            if outcome.fault:
                return self._shrunk(overrun, outcome, "", pace.room)
        report = replace(self._passed(), left_out=plan.left_out())
        if overrun:
            slow = f"A run of {len(overrun)} datasets took the program too long, so the runs were"
            slow += " kept short. More --seconds and a longer --timeout would test it further."
            return replace(report, remark=slow)
        return report

    def _run(self, samples: list[Sample], seconds: float) -> Outcome:
        cases, largest = errors.counted(len(samples), "case"), max(each.size for each in samples)
        self._tell(f"run {self._trial.runs + 1}: {cases}, up to size {largest}")
        outcome = self._trial.attempt([sample.case for sample in samples], seconds=seconds)
        self._count(samples, outcome)
        return outcome

    def _failure(
        self, samples: list[Sample], outcome: Outcome, pace: Pace, deadline: float
    ) -> Report:
        """Report a failure. Before a time-out, look for a wrong answer on smaller inputs."""
        if outcome.fault == "timeout":
            for smaller in self._plan.small(samples[0].size):
                other = self._run([smaller], math.inf)
                if other.fault:
                    samples, outcome = [smaller], other
                if other.fault or time.monotonic() > deadline:
                    break
        return self._shrunk(samples, outcome, "", pace.room)

    def replay(self, cases: list[Any], text: str) -> Report:
        outcome = self._trial.first(cases, text)
        bulk = self._trial.problem.bulk
        self._count([Sample(case, "", bulk(case)[0]) for case in cases], outcome)
        return self._failed(outcome) if outcome.fault else self._passed()

    def _count(self, samples: list[Sample], outcome: Outcome) -> None:
        for sample, status in zip(samples, outcome.statuses, strict=False):
            if status == "cannot judge":
                self._unjudged += 1
            else:
                self._plan.judged.append((sample.family, sample.size))

    def _passed(self) -> Report:
        trial = self._trial
        report = Report(
            problem=trial.problem.name,
            verdict="ok",
            runs=trial.runs,
            remark=trial.dialect.remark or None,
            **self._plan.coverage(),
        )
        if not self._unjudged:
            return report
        reason = f"no answer could be proven for {errors.counted(self._unjudged, 'case')}"
        return replace(report, verdict="cannot judge", reason=reason, unjudged=self._unjudged)

    def _shrunk(self, samples: list[Sample], outcome: Outcome, hint: str, room: float) -> Report:
        statuses, found_in_run = list(outcome.statuses), self._trial.runs
        if outcome.run.fault == "timeout":  # Then only what it has answered is known to fit.
            room = len(statuses) // 2
        culprit = samples[statuses.index("wrong answer") if "wrong answer" in statuses else 0]
        is_known = len(samples) == 1 or "wrong answer" in statuses
        shrinker = Shrinker(self._trial, outcome, room, self._tell)
        minimal = False
        if not hint or self._trial.dialect.most_cases > 1:
            with suppress(Exception, KeyboardInterrupt):  # Nothing must lose the failure.
                minimal = shrinker.shrink(lambda size: (s.case for s in self._plan.small(size)))
        report = self._failed(shrinker.failure)
        return replace(
            report,
            reason="; ".join(filter(None, [report.reason, hint])),
            family=culprit.family if is_known else "mixed",
            minimal=minimal,
            found_in_run=found_in_run,
        )

    def _failed(self, outcome: Outcome) -> Report:
        expected = None
        with suppress(Exception, KeyboardInterrupt):
            expected = self._trial.dialect.output_text(outcome.cases)
        return replace(
            self._passed(),
            verdict=outcome.fault or "wrong answer",
            reason=outcome.reason,
            input=outcome.input,
            expected=expected,
            actual=outcome.run.output.decode(errors="replace"),
            stderr=outcome.run.errors,
        )
