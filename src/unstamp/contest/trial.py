"""Run a program on cases, and judge what it does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from unstamp.contest.checking import Verdict, verdict_on
from unstamp.contest.runner import Fault, Run, Runner
from unstamp.contest_api.problem import Dialect, Judging, Problem, Status
from unstamp.errors import counted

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
        self, cases: Sequence[Any], text: str | None = None, seconds: float = math.inf
    ) -> Outcome:
        """Run once, for at most the timeout or so many seconds."""
        text = self.dialect.input_text(cases) if text is None else text
        self.runs += 1
        return self._judged(cases, text, self.runner.run(text, min(seconds, self.timeout)))

    def _judged(self, cases: Sequence[Any], text: str, run: Run) -> Outcome:
        if run.fault == "timeout":
            return self._unfinished(cases, text, run)
        if run.fault:
            return Outcome(cases, text, run, run.fault, run.reason, ())
        verdict = self._verdict(cases, run.output)
        statuses = [finding.status for finding in verdict.datasets or ()]
        if not statuses and verdict.status != "unreadable output":
            statuses = [verdict.status] * len(cases)
        is_wrong = verdict.status in ("wrong answer", "unreadable output")
        fault: Fault | None = "wrong answer" if is_wrong else None
        return Outcome(cases, text, run, fault, verdict.message, statuses)

    def _unfinished(self, cases: Sequence[Any], text: str, run: Run) -> Outcome:
        """Judge the whole lines that came out before a time-out. A wrong answer comes first."""
        statuses: list[Status] = []
        if self.dialect.statement_format:  # Half of a list of rectangles says nothing.
            verdict = self._verdict(cases, run.output.rpartition(b"\n")[0])
            if verdict.datasets is not None:
                statuses = [each.status for each in verdict.datasets if each.count is not None]
            elif verdict.status != "unreadable output":
                statuses = [verdict.status]
            if "wrong answer" in statuses:
                return Outcome(cases, text, run, "wrong answer", verdict.message, statuses)
        so_far = "it had printed no answer"
        if statuses:
            were = "was" if len(statuses) == 1 else "were"
            right = "not found wrong" if "cannot judge" in statuses else "right"
            so_far = f"its {counted(len(statuses), 'answer')} so far {were} {right}"
        reason = f"{run.reason} on {counted(len(cases), 'dataset')}, and {so_far}"
        return Outcome(cases, text, run, "timeout", f"{reason}; --timeout allows more", statuses)

    def _verdict(self, cases: Sequence[Any], output: bytes) -> Verdict:
        judging = replace(self._judging, statement_format=self.dialect.statement_format)
        return verdict_on(self.problem, cases, output, judging)
