"""Find the tests in folders as judges lay them out, and the jury's output for each."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from unstamp._util.walk import files_under
from unstamp.errors import InputError

_POLYGON_ANSWER = re.compile(r"\d+\.a")


def find_tests(paths: Iterable[str]) -> list[str]:
    """Return each named file, and each test under a named folder, once."""
    tests: list[str] = []
    for path in paths:
        if os.path.isdir(path):
            tests += _tests_under(path)
        elif os.path.lexists(path):
            tests.append(str(Path(path)))
        else:
            raise InputError("cannot read: No such file or directory", file=path)
    if not tests:
        raise InputError("there is no test to replay")
    answers = {answer for test in tests for answer in _answer_names(test)}  # As in `tests/*`.
    return [test for test in dict.fromkeys(tests) if test not in answers]


def answer_for(test: str) -> str | None:
    """Return the path of the jury's output for a test, if there is one."""
    return next(filter(os.path.lexists, _answer_names(test)), None)


def _answer_names(test: str) -> list[str]:
    if test.endswith(".in"):
        return [test.removesuffix(".in") + ending for ending in (".ans", ".out")]
    return [f"{test}.a"]


def _tests_under(folder: str) -> list[str]:
    """List each `*.in`, and each numbered file in a folder that has Polygon's answers."""
    files = [Path(folder, name) for name in files_under(folder, _is_for_submissions)]
    polygons = {file.parent for file in files if _POLYGON_ANSWER.fullmatch(file.name)}
    tests = [
        str(file)
        for file in files
        if file.suffix == ".in" or (file.name.isdecimal() and file.parent in polygons)
    ]
    if not tests:
        cause = "there is no test under this folder, named *.in or as Polygon's 01 beside 01.a"
        raise InputError(f"{cause}; name other tests as files: --replay in/*.txt", file=folder)
    return tests


def _is_for_submissions(folder: str) -> bool:
    """Whether a folder is other than those in which BAPCtools keeps the tests of validators."""
    name = os.path.basename(folder)
    return not (name.startswith("invalid_") or name == "valid_output")
