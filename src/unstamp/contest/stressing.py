"""Run a user's program on generated inputs until it fails, then shrink the input."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from unstamp import errors
from unstamp.contest.advice import advice, files_here
from unstamp.contest.generating import checked_size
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
            return self._shrunk(samples, outcome, advice(outcome, before), found_in_run=1)
        inputs = plan.inputs(trial.dialect.most_cases, seconds / trial.runner.seconds)
        for number, samples in enumerate(inputs, 2):
            cases, largest = (
                errors.counted(len(samples), "case"),
                max(each.size for each in samples),
            )
            self._tell(f"run {number}: {cases}, up to size {largest}")
            outcome = trial.attempt([sample.case for sample in samples])
            self._count(samples, outcome)
            if outcome.fault:
                return self._shrunk(samples, outcome, "", found_in_run=number)
            if time.monotonic() + trial.runner.seconds >= deadline:
                break
        return replace(self._passed(), left_out=plan.left_out())

    def replay(self, cases: list[Any], text: str) -> Report:
        outcome = self._trial.first(cases, text)
        bulk = self._trial.problem.bulk
        self._count([Sample(case, "", bulk(case)[0]) for case in cases], outcome)
        return self._failed(outcome) if outcome.fault else self._passed()

    def _count(self, samples: list[Sample], outcome: Outcome) -> None:
        for sample, status in itertools.zip_longest(samples, outcome.statuses):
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

    def _shrunk(
        self, samples: list[Sample], outcome: Outcome, hint: str, found_in_run: int
    ) -> Report:
        statuses = list(outcome.statuses)
        culprit = samples[statuses.index("wrong answer") if "wrong answer" in statuses else 0]
        is_known = len(samples) == 1 or "wrong answer" in statuses
        shrinker = Shrinker(self._trial, outcome, self._tell)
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
