"""Run a program on cases, and judge what it does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from unstamp.contest.checking import verdict_on
from unstamp.contest.runner import Fault, Run, Runner
from unstamp.contest_api.problem import Dialect, Judging, Problem, Status

_PROOF_SECONDS = 5.0  # For each board. One that is not proven by then seldom is at all.


@dataclass(frozen=True)
class Outcome:
    """One run. `fault` is None if nothing was found wrong."""

    cases: Sequence[Any]
    input: str
    run: Run
    fault: Fault | None
    reason: str
    statuses: Sequence[Status]  # Of each case, as far as that is known.


class Trial:
    """A program under test."""

    def __init__(
        self, problem: Problem[Any], runner: Runner, timeout: float, any_valid: bool
    ) -> None:
        """Assume the statement's dialect."""
        self.problem, self.runner, self.timeout = problem, runner, timeout
        self.dialect: Dialect[Any] = problem.dialects[0]
        self._judging = Judging(any_valid=any_valid, time_limit=_PROOF_SECONDS)
        self.runs = 0

    def first(self, cases: Sequence[Any], text: str | None = None) -> Outcome:
        """Run the first input, and from then on speak the dialect in which the program answered."""
        own = self.attempt(cases, text=text)
        if own.fault in (None, "timeout", "flood") or own.statuses:
            return own
        for dialect in self.problem.dialects[1:]:
            self.dialect = dialect
            if text is not None or self.dialect.input_text(cases) == own.input:
                other = self._judged(cases, own.input, own.run)
            else:
                other = self.attempt(cases)
            if other.statuses:
                return other
        self.dialect = self.problem.dialects[0]
        return own

    def attempt(
        self, cases: Sequence[Any], patience: float = 1, text: str | None = None
    ) -> Outcome:
        """Run once, for at most `patience` times the timeout."""
        text = self.dialect.input_text(cases) if text is None else text
        self.runs += 1
        return self._judged(cases, text, self.runner.run(text, patience * self.timeout))

    def _judged(self, cases: Sequence[Any], text: str, run: Run) -> Outcome:
        if run.fault:
            return Outcome(cases, text, run, run.fault, run.reason, ())
        judging = replace(self._judging, statement_format=self.dialect.statement_format)
        verdict = verdict_on(self.problem, cases, run.output, judging)
        statuses = [finding.status for finding in verdict.datasets or ()]
        if not statuses and verdict.status != "unreadable output":
            statuses = [verdict.status] * len(cases)
        is_wrong = verdict.status in ("wrong answer", "unreadable output")
        fault: Fault | None = "wrong answer" if is_wrong else None
        return Outcome(cases, text, run, fault, verdict.message, statuses)
