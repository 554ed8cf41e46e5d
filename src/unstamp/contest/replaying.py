"""Run a program on saved tests, as a judge would, and blame it only for its own faults."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from unstamp.contest.advice import RAISE_TIMEOUT, advised, files_advice
from unstamp.contest.discovery import Discovery, answer_for
from unstamp.contest.report import Report, Result, TestReport, passed, report_on
from unstamp.contest.trial import Outcome, Trial
from unstamp.contest.untidiness import untidiness
from unstamp.errors import InputError
from unstamp.reading.source import NamedSource, read_text

if TYPE_CHECKING:
    from unstamp.reading.source import Source

# Several tests get the first of these verdicts that any of them has.
_WORST_FIRST: tuple[Result, ...] = (
    "wrong answer",
    "crash",
    "memory limit",
    "flood",
    "timeout",
    "cannot judge",
)


class StoppedReplay(KeyboardInterrupt):
    """Ctrl-C among several tests. `report` is about those that had ended."""

    def __init__(self, report: Report) -> None:
        """Keep the report."""
        super().__init__(report)
        self.report = report


@dataclass
class _Tally:
    """What the tests so far have shown."""

    sizes: list[int] = field(default_factory=list)  # Of the cases that were judged.
    unjudged: int = 0  # A bad test counts as one case.
    failure: Outcome | None = None  # The first that is the program's fault.
    remark: str = ""  # About that failure's input.
    dialect_remark: str = ""  # Of any test.

    def report(self, trial: Trial) -> Report:
        sizes = tuple(sorted(set(self.sizes)))
        coverage = {"cases": len(self.sizes), "largest": max(sizes, default=0), "sizes": sizes}
        report = report_on(trial, self.failure, self.unjudged, **coverage)
        return replace(report, remark=_joined(self.dialect_remark, self.remark))


def _joined(*remarks: str | None) -> str | None:
    return " ".join(filter(None, remarks)) or None


def replay_one(trial: Trial, source: Source) -> Report:
    """Run one test. Raise InputError if it cannot be read at all."""
    tally = _Tally()
    test = _judge(trial, source, tally)
    return replace(tally.report(trial), verdict=test.verdict, reason=test.reason)


def replay_all(
    trial: Trial,
    found: Discovery,
    tell: Callable[[str], object],
    on_test: Callable[[TestReport], object],
) -> Report:
    """Run each test, and report on them all, with the first failure."""
    tally, paths = _Tally(), found.tests
    tests: list[TestReport] = []
    try:
        for path in paths:
            tell(f"test {len(tests) + 1} of {len(paths)}: {path}")
            try:
                tests.append(_judge(trial, path, tally))
            except InputError as error:
                if error.file != path:  # The command cannot be run.
                    raise
                error.file = None
                tests.append(_bad_test(path, str(error), tally))
            on_test(tests[-1])
    except KeyboardInterrupt:
        raise StoppedReplay(_report_on_all(trial, tally, tests, found)) from None
    return _report_on_all(trial, tally, tests, found)


def _report_on_all(
    trial: Trial, tally: _Tally, tests: Sequence[TestReport], found: Discovery
) -> Report:
    not_run = found.tests[len(tests) :]
    verdicts = {test.verdict for test in tests} | ({"cannot judge"} if not_run else set())
    verdict: Result = next((each for each in _WORST_FIRST if each in verdicts), "ok")
    report = tally.report(trial)
    return replace(
        report,
        verdict=verdict,
        reason=None if verdict == "ok" else passed(tests, len(not_run)),
        remark=_joined(report.remark, found.remark),
        left_out=tuple(not_run),
        tests=tuple(tests),
        other_files=tuple(found.other_files),
    )


def _judge(trial: Trial, source: Source, tally: _Tally) -> TestReport:
    """Run a test's own bytes, and if the program fails on those, its tidy form."""
    doubts: list[str] = []
    with NamedSource(source) as named:
        name, data = named.name or "", named.read()
        cases = trial.problem.read(data, format="contest", note=doubts.append)
    doubts += filter(None, map(trial.problem.flaw, cases))
    if doubts or not cases:
        return _bad_test(name, doubts[0] if doubts else "it has no dataset", tally)
    own = [*trial.runner.command, *trial.runner.files.paths]
    jury = answer_for(name, own) if isinstance(source, (str, os.PathLike)) else None
    try:
        answer = None if jury is None else read_text(jury)
    except InputError as error:
        return _bad_test(name, str(error), tally)

    outcome, remark = trial.first(cases, data, answer), ""
    if outcome.fault and not _is_tidy(data, outcome, trial):
        tidy = trial.first(cases, None, answer)
        if not _is_tidy(data, tidy, trial):  # Only this run may have shown the program's dialect.
            untidy = untidiness(data, tidy.input.encode())
            if not tidy.fault:
                tally.unjudged += len(cases)
                reason = f"bad test: it {untidy}. The program passes its tidy form"
                reason += f", and fails on its own bytes: {outcome.reason}"
                return _test_report(name, "cannot judge", reason, outcome)
            outcome, remark = tidy, f"The test {untidy}. This run is on its tidy form."

    tally.dialect_remark = tally.dialect_remark or outcome.dialect.remark
    for case, status in zip(cases, outcome.statuses, strict=False):
        if status == "cannot judge":
            tally.unjudged += 1
        else:
            tally.sizes.append(trial.problem.bulk(case)[0])
    if outcome.fault:
        if not tally.failure:
            tally.failure, tally.remark = outcome, remark
        reason = advised(outcome, _beyond_statement(outcome, trial), files_advice(trial, outcome))
        if outcome.fault == "timeout":
            reason += f".\n{RAISE_TIMEOUT}"
        return _test_report(name, outcome.fault, reason, outcome)
    if "cannot judge" in outcome.statuses:
        reason = outcome.reason + (f" (the jury's output is {jury})" if jury else "")
        return _test_report(name, "cannot judge", reason, outcome)
    return _test_report(name, "ok", None, outcome)


def _beyond_statement(failure: Outcome, trial: Trial) -> str:
    """Say so if a failure may be on a case that the statement does not allow."""
    problem, cases, wrong = trial.problem, failure.cases, failure.first_wrong
    if not failure.dialect.statement_format:  # The program is for another statement.
        return ""
    for place in range(len(cases)) if wrong is None else [wrong]:
        if words := problem.beyond_statement(cases[place]):
            return f"{words}, as in dataset {place + 1}" if len(cases) > 1 else words
    if len(cases) > problem.most_cases:
        return f"the statement has no test of over {problem.most_cases:,} datasets"
    return ""


def _is_tidy(data: bytes, outcome: Outcome, trial: Trial) -> bool:
    """Whether a test is as unstamp would write it for a program that answers as this one does."""
    return any(
        data == dialect.input_text(outcome.cases).encode()
        for dialect in trial.problem.dialects
        if dialect.statement_format == outcome.dialect.statement_format
    )


def _bad_test(name: str, cause: str, tally: _Tally) -> TestReport:
    tally.unjudged += 1
    return TestReport(file=name, verdict="cannot judge", reason=f"bad test: {cause}")


def _test_report(name: str, verdict: Result, reason: str | None, outcome: Outcome) -> TestReport:
    seconds, megabytes = outcome.run.seconds, outcome.run.megabytes
    return TestReport(
        file=name, verdict=verdict, reason=reason, seconds=seconds, megabytes=megabytes
    )
