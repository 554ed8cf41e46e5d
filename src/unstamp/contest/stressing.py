"""Test a user's program: on generated inputs, or on saved ones."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from unstamp import errors
from unstamp._util.files import checked_path
from unstamp.contest.generating import checked_size
from unstamp.contest.planning import Plan
from unstamp.contest.problems import problem_named
from unstamp.contest.replaying import replay_file, replay_folder
from unstamp.contest.report import Report
from unstamp.contest.runner import Files, Runner
from unstamp.contest.search import Search
from unstamp.contest.trial import Trial

if TYPE_CHECKING:
    from unstamp.reading.source import Source

__all__ = ["Report", "stress"]  # Pickles look for Report here.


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
    a saved input, or a folder with `*.in` files under it. Each is run once, in place of all that.
    """
    rules = problem_named(problem)
    if isinstance(command, (str, Mapping)) or not (isinstance(command, Iterable) and command):
        raise errors.InputError("give the command to test as a list of words, after --")
    seconds, timeout = errors.seconds("the time", seconds), errors.seconds("the timeout", timeout)
    size = checked_size(rules, size)
    plan = Plan(rules, errors.whole_number("the seed", seed, 0), size, family)
    words = [checked_path("each word of the command", word) for word in command]
    files = Files(input_file, output_file)
    tell = errors.callback("progress", progress) or (lambda _: None)
    with Runner(words, files) as runner:
        trial = Trial(rules, runner, timeout, any_valid)
        if replay is None:
            return Search(trial, plan, tell, time.monotonic).run(seconds)
        if isinstance(replay, (str, os.PathLike)) and os.path.isdir(replay):
            return replay_folder(trial, replay, tell)
        return replay_file(trial, replay)
