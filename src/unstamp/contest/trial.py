"""Run a program on cases, and judge what it does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from unstamp.contest.checking import Verdict, verdict_on
from unstamp.contest.runner import Fault, Run, Runner
from unstamp.contest_api.problem import Dialect, Finding, Judging, Problem, Status
from unstamp.errors import counted

_PROOF_SECONDS = 5.0  # For each board. One that is not proven by then seldom is at all.


@dataclass(frozen=True)
class Outcome:
    """One run. `fault` is None if nothing was found wrong."""

    cases: Sequence[Any]
    input: str
    dialect: Dialect[Any]
    run: Run
    fault: Fault | None
    reason: str
    statuses: Sequence[Status]  # Of each case, as far as that is known.
    findings: Sequence[Finding] = ()  # Of each dataset, in a problem that has datasets.
    is_paired: bool = False  # Whether each answer is known to be meant for its own dataset.

    @property
    def first_wrong(self) -> int | None:
        """The place of the first case that is known to have a wrong answer."""
        return self.statuses.index("wrong answer") if "wrong answer" in self.statuses else None


class Trial:
    """A program under test, and what its runs have cost."""

    def __init__(
        self,
        problem: Problem[Any],
        runner: Runner,
        timeout: float,
        any_valid: bool,
        memory: float | None = None,
        memory_hint: str = "",
    ) -> None:
        """Assume the statement's dialect. `memory` is the limit in megabytes, if there is one."""
        self.problem, self.runner, self.timeout = problem, runner, timeout
        self._memory, self._memory_hint = memory, memory_hint
        self.dialect: Dialect[Any] = problem.dialects[0]
        self._judging = Judging(any_valid=any_valid, time_limit=_PROOF_SECONDS)
        self.runs = 0
        self.seconds = self.megabytes = 0.0  # The most of any run.
        self.largest_run = 0  # In cases.
        self.has_been_right = False  # Whether any run had nothing wrong with it.
        self.errors = ""  # The error stream of the latest run that wrote to it.

    def first(
        self, cases: Sequence[Any], data: bytes | None = None, answer: str | None = None
    ) -> Outcome:
        """Run an input, and from then on speak the dialect in which the program answered.

        `data` is the input as it was saved, and `answer` is the jury's output for it.
        """
        self.dialect = self.problem.dialects[0]
        own = self.attempt(cases, data, answer)
        if own.fault not in ("crash", "wrong answer") or own.statuses:
            return own
        for dialect in self.problem.dialects[1:]:
            self.dialect = dialect
            can_rewrite = data is None and len(cases) <= dialect.most_cases
            if can_rewrite and dialect.input_text(cases) != own.input:
                other = self.attempt(cases, None, answer)
            else:
                other = self._judged(cases, own.input, own.run, answer)
            if other.statuses:
                return other
        self.dialect = self.problem.dialects[0]
        return own

    def attempt(
        self, cases: Sequence[Any], data: bytes | None = None, answer: str | None = None
    ) -> Outcome:
        """Run once, with the whole timeout: on `data`, or else on the cases in their tidy form."""
        data = data or self.dialect.input_text(cases).encode()
        self.runs += 1
        run = self.runner.run(data, self.timeout)
        if self._memory and run.megabytes > self._memory:
            reason = f"its peak was {run.megabytes:g} MB, over the limit of {self._memory:g} MB"
            if self._memory_hint:
                reason += f"; {self._memory_hint}"
            run = replace(run, fault="memory limit", reason=reason)
        self.seconds = max(self.seconds, run.seconds)
        self.megabytes = max(self.megabytes, run.megabytes)
        self.largest_run = max(self.largest_run, len(cases))
        self.errors = run.errors or self.errors
        return self._judged(cases, data.decode(errors="replace"), run, answer)

    def _judged(self, cases: Sequence[Any], text: str, run: Run, answer: str | None) -> Outcome:
        outcome = Outcome(cases, text, self.dialect, run, run.fault, run.reason, ())
        if run.fault:
            return self._unfinished(outcome) if run.fault == "timeout" else outcome
        verdict, is_paired = self._verdict(cases, run.output, answer=answer)
        if verdict.status == "cannot judge" and answer is not None and not verdict.datasets:
            # A useless jury excuses no wrong answer.
            alone, is_paired = self._verdict(cases, run.output)
            verdict = alone if alone.status == "wrong answer" else verdict
        outcome = replace(outcome, findings=verdict.datasets or (), is_paired=is_paired)
        statuses = [finding.status for finding in outcome.findings]
        if not statuses and verdict.status != "unreadable output":
            statuses = [verdict.status] * len(cases)
        is_wrong = verdict.status in ("wrong answer", "unreadable output")
        self.has_been_right |= not is_wrong
        fault: Fault | None = "wrong answer" if is_wrong else None
        return replace(outcome, fault=fault, reason=verdict.message, statuses=statuses)

    def _unfinished(self, outcome: Outcome) -> Outcome:
        """Judge the whole lines that came out before a time-out. A wrong answer comes first."""
        cases, run = outcome.cases, outcome.run
        statuses: list[Status] = []
        if self.dialect.statement_format:  # Half of a list of rectangles says nothing.
            lines = run.output[: run.output.rfind(b"\n") + 1]
            verdict, is_paired = self._verdict(cases, lines, is_cut=True)
            if verdict.datasets is not None:
                statuses = [each.status for each in verdict.datasets if each.count is not None]
                outcome = replace(outcome, findings=verdict.datasets, is_paired=is_paired)
            elif verdict.status != "unreadable output":
                statuses = [verdict.status]
            has_too_many = len(statuses) == len(cases) and verdict.status == "wrong answer"
            if "wrong answer" in statuses or has_too_many:
                reason = verdict.message
                return replace(outcome, fault="wrong answer", reason=reason, statuses=statuses)
        reason = f"{run.reason} on {counted(len(cases), 'dataset')}, and {_so_far(statuses, run)}"
        if run.cpu_seconds is not None:
            reason += f". It had used {run.cpu_seconds:.2f} s of CPU time"
            if run.cpu_seconds < self.timeout:
                reason += ", so it was waiting for something"
        return replace(outcome, reason=reason, statuses=statuses)

    def _verdict(self, cases: Sequence[Any], output: bytes, **rules: Any) -> tuple[Verdict, bool]:
        judging = replace(self._judging, statement_format=self.dialect.statement_format, **rules)
        return verdict_on(self.problem, cases, output, judging)


def _so_far(statuses: Sequence[Status], run: Run) -> str:
    """Say what a program had printed when its time ran out."""
    if not statuses:
        return "what it had printed was no answer" if run.output else "it had printed no answer"
    were = "was" if len(statuses) == 1 else "were"
    right = "not found wrong" if "cannot judge" in statuses else "right"
    return f"its {counted(len(statuses), 'answer')} so far {were} {right}"
