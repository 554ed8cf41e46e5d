"""What a stress test found."""

from __future__ import annotations

import itertools
import os
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args

from unstamp._util.files import PathLike, create_files
from unstamp.contest.problems import problem_named
from unstamp.drawing import Drawing
from unstamp.errors import InputError, whole_number

Result = Literal["ok", "cannot judge", "wrong answer", "crash", "timeout", "flood"]


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a stress test found. Without a failure, the fields about one are None."""

    problem: str
    verdict: Result
    runs: int
    """All runs, also those that shrank a failure."""
    reason: str | None = None
    input: str | None = None
    expected: str | None = None
    """None also if the right answer could not be proven."""
    actual: str | None = None
    stderr: str | None = None
    family: str | None = None
    minimal: bool | None = None
    """False if shrinking was cut short, by time, by Ctrl-C or by a failure of its own."""
    found_in_run: int | None = None
    cases: int = 0
    """How many cases were tried and judged before shrinking. The next three are about these."""
    largest: int = 0
    sizes: tuple[int, ...] = ()
    families: tuple[str, ...] = ()
    unjudged: int = 0
    """How many further cases were tried whose right answer could not be proven."""
    left_out: tuple[str, ...] = ()
    """What there was no time for."""
    remark: str | None = None

    def __post_init__(self) -> None:
        """Refuse an unknown problem or verdict, and a count that is none."""
        if self.problem not in ("flip", "addition") or self.verdict not in get_args(Result):
            verdicts = ", ".join(get_args(Result))
            raise InputError(f"the problem is flip or addition, and the verdict one of: {verdicts}")
        for name in ("runs", "cases", "largest", "unjudged"):
            whole_number(name, getattr(self, name), 0)

    def to_json(self) -> dict[str, Any]:
        """Return the object that `stress --json` prints, but for `saved`."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            name: list(each) if isinstance(each, tuple) else each for name, each in values.items()
        }

    def drawings(self) -> list[Drawing]:
        """Draw each case of the failing input with its right answer."""
        problem = problem_named(self.problem)
        cases = problem.read(self.input.encode(), format="contest") if self.input else []
        return [problem.draw(case) for case in cases]

    def save(self, folder: PathLike = ".") -> Path:
        """Write the failing input and its answer under a new name; return the input's path."""
        if self.input is None:
            raise InputError("there is no failure to save")
        for number in itertools.count(1):
            stem = f"stress-{self.problem}-{number}"
            if not any(os.path.lexists(Path(folder, stem + end)) for end in (".in", ".out")):
                break
        files = {f"{stem}.in": self.input.encode()}
        if self.expected is not None:
            files[f"{stem}.out"] = self.expected.encode()
        return create_files(folder, files)[0]
