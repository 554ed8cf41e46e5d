"""The problems by name."""

from __future__ import annotations

from typing import Any

from unstamp.contest_api.problem import Problem
from unstamp.errors import InputError, quoted


def problem_named(name: str) -> Problem[Any]:
    """Return a problem, importing only that one."""
    if name == "flip":
        from unstamp.flip.contest.problem import Flip

        return Flip()
    if name == "addition":
        from unstamp.addition.contest.problem import Addition

        return Addition()
    raise InputError(f"the problem is flip or addition, not {quoted(name)}")
