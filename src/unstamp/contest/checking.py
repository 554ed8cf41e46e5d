"""Judge an output, as a testlib checker does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_args

from unstamp.contest.problems import problem_named
from unstamp.contest_api.problem import Finding, Judging, Problem, Status
from unstamp.errors import InputError, UndecidedError, counted, seconds
from unstamp.reading.source import NamedSource, read_text

if TYPE_CHECKING:
    from unstamp.reading.source import Source


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The outcome of a check, and the reason for it."""

    status: Status
    message: str
    datasets: tuple[Finding, ...] | None = None
    """For flip, each dataset's own `status`, `message`, `count`, `lower_bound` and `score`."""

    @property
    def exit_code(self) -> int:
        """The code that testlib gives this status, from 0 to 3."""
        return get_args(Status).index(self.status)

    def __str__(self) -> str:
        """Return the status and the reason."""
        return f"{self.status}: {self.message}"

    def to_json(self) -> dict[str, Any]:
        """Return the object that `check --json` prints."""
        fields: dict[str, Any] = {"status": self.status, "message": self.message}
        if self.datasets is not None:
            fields["datasets"] = [dict(vars(finding)) for finding in self.datasets]
            for dataset in fields["datasets"]:
                if dataset["score"] is None:
                    del dataset["score"]
        return fields


def check(
    problem: str,
    input: Source,
    output: Source,
    answer: Source | None = None,
    *,
    any_valid: bool = False,
    font: Any = "jury",
    time_limit: float = 30.0,
    no_solve: bool = False,
    score: bool = False,
    **reading: Any,
) -> Verdict:
    """Judge an output for an input. Each is a path, an open stream or bytes.

    No `answer` is needed. If one is given, it decides where the optimum cannot be proven
    within `time_limit`, and a wrong one makes the verdict `cannot judge`. For addition,
    `any_valid` accepts any addition that fits. For flip, `no_solve` accepts only what the output
    itself proves, and `score` accepts and scores any list that clears the board. Further
    keywords go to the problem's `read`.
    """
    rules = problem_named(problem)
    limit = seconds("the time limit", time_limit)
    if (no_solve or score) and problem != "flip":
        raise InputError("no_solve and score belong to the flip problem")
    try:
        cases = rules.read(input, **reading)
        judging = Judging(
            answer=None if answer is None else read_text(answer),
            any_valid=any_valid,
            time_limit=limit,
            font=font,
            no_solve=no_solve,
            score=score,
            file=NamedSource(input).name,
        )
        return verdict_on(rules, cases, output, judging)[0]
    except InputError as error:
        return _unjudged(rules, "cannot judge", str(error))
    except MemoryError:
        return _unjudged(rules, "cannot judge", "the checker ran out of memory")


def verdict_on(
    problem: Problem[Any], cases: Sequence[Any], output: Source, judging: Judging
) -> tuple[Verdict, bool]:
    """Judge an output for cases that are already read. Also say if it has an answer for each."""
    try:
        with NamedSource(output):
            judgement = problem.judge(cases, read_text(output), judging)
    except InputError as error:
        return _unjudged(problem, "unreadable output", str(error)), False
    except UndecidedError as error:
        return _unjudged(problem, "cannot judge", str(error)), False
    findings = tuple(judgement.findings)
    if problem.most_cases == 1:
        return Verdict(status=findings[0].status, message=findings[0].message), True
    if judgement.unpaired:
        return Verdict(status="wrong answer", message=judgement.unpaired, datasets=findings), False
    status, lines = _summary(findings, judgement.remark)
    return Verdict(status=status, message="\n".join(lines), datasets=findings), True


def _unjudged(problem: Problem[Any], status: Status, message: str) -> Verdict:
    return Verdict(status=status, message=message, datasets=() if problem.most_cases > 1 else None)


def _summary(findings: Sequence[Finding], remark: str) -> tuple[Status, list[str]]:
    """Sum up the datasets. A wrong one outweighs any that cannot be judged."""

    def lines(status: Status) -> list[str]:
        return [
            f"dataset {number}: {finding.message}"
            for number, finding in enumerate(findings, 1)
            if finding.status == status and finding.message
        ]

    if wrong := lines("wrong answer"):
        return "wrong answer", wrong[:1]
    if doubts := lines("cannot judge"):
        return "cannot judge", doubts
    return "accepted", [
        counted(len(findings), "dataset"),
        *lines("accepted"),
        *filter(None, [remark]),
    ]
