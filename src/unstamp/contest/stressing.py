"""Test a user's program: on generated inputs, or on saved ones."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from unstamp import errors
from unstamp._util.files import PathLike, checked_path
from unstamp.contest.advice import heap_advice
from unstamp.contest.discovery import Discovery, find_tests
from unstamp.contest.generating import checked_size
from unstamp.contest.planning import Plan
from unstamp.contest.problems import problem_named
from unstamp.contest.replaying import replay_all, replay_one
from unstamp.contest.report import Report, TestReport
from unstamp.contest.runner import Files, Runner
from unstamp.contest.search import Search
from unstamp.contest.trial import Trial
from unstamp.reading.source import warn

if TYPE_CHECKING:
    from unstamp.reading.source import Source

__all__ = ["Report", "stress"]  # Pickles look for Report here.

# Megabytes. A peak never shows as less than that of the supervisor, which is about 10.
_LEAST_MEMORY = 16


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
    replay: Source | Iterable[PathLike] | None = None,
    memory: float | None = None,
    on_test: Callable[[TestReport], object] | None = None,
    note: Callable[[str], object] | None = None,
) -> Report:
    """Test a program, given as its words, for about so many `seconds` and at least two runs.

    One run may take `timeout` seconds and `memory` megabytes. `size` is the largest side or width,
    by default the contest's. Inputs come from one `family` or from all. `progress` gets a line per
    run. The program runs in the current folder. Nothing may be at the path of its `input_file` or
    `output_file`. `note` is told of a long wait for another search that has its files there.

    `replay` is a saved input, a folder of tests, or a list of paths of either. These are run in
    place of generated inputs. For a folder or a list, `on_test` gets each test's result as it ends.
    """
    rules = problem_named(problem)
    is_words = isinstance(command, Iterable) and not isinstance(command, (str, Mapping))
    words = [checked_path("each word of the command", word) for word in command] if is_words else []
    if not words:
        raise errors.InputError("give the command to test as a list of words, after --")
    seconds, timeout = errors.seconds("the time", seconds), errors.seconds("the timeout", timeout)
    size = checked_size(rules, size)
    plan = Plan(rules, errors.whole_number("the seed", seed, 0), size, family)
    files = Files(input_file, output_file)
    tell = errors.callback("progress", progress) or (lambda _: None)
    on_test = errors.callback("on_test", on_test) or (lambda _: None)
    if memory is not None and not (isinstance(memory, Real) and memory >= _LEAST_MEMORY):
        wanted = f"{_LEAST_MEMORY} MB or more, since a smaller peak cannot be measured"
        raise errors.InputError(f"the memory must be {wanted}, not {errors.quoted(memory)}")
    given: Any = replay
    found = _several_tests(given, [*words, *files.paths])
    memory = memory and float(memory)
    memory_hint = heap_advice(words, memory) if memory else ""
    with Runner(words, files, errors.callback("note", note) or warn) as runner:
        trial = Trial(rules, runner, timeout, any_valid, memory, memory_hint)
        if replay is None:
            return Search(trial, plan, tell, runner.clock).run(seconds)
        return replay_all(trial, found, tell, on_test) if found else replay_one(trial, given)


def _several_tests(replay: object, own: list[str]) -> Discovery | None:
    """Return the tests of a folder or a list, or None for anything else."""
    if isinstance(replay, (str, os.PathLike)):
        folder = checked_path("the folder", replay)
        return find_tests([folder], own) if os.path.isdir(folder) else None
    if isinstance(replay, Iterable) and not (isinstance(replay, bytes) or hasattr(replay, "read")):
        return find_tests([checked_path("each test to replay", path) for path in replay], own)
    return None
