"""Find the tests in folders as judges lay them out, and account for every other file there."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from unstamp._util.identity import identities, identity
from unstamp._util.walk import files_under
from unstamp.errors import InputError

_POLYGON_ANSWER = re.compile(r"\d+\.a")
# The folders in which BAPCtools and Polygon keep the tests of validators and checkers.
_NOT_FOR_SUBMISSIONS = re.compile(r"invalid_.*|valid_output|checker-tests|validator-tests")
_DATA_ENDINGS = ("", ".in", ".inp", ".txt", ".dat")  # Those that tests are often given.


class Discovery(NamedTuple):
    """Each visible file that was named, or is under a named folder, but for the jury's outputs."""

    tests: list[str]
    other_files: list[str]  # Those that may be tests come first.
    remark: str


def find_tests(paths: Iterable[str], own: Sequence[str] = ()) -> Discovery:
    """Return each named file, and each test under a named folder, once. See `answer_for`."""
    tests: list[str] = []
    files: list[str] = []
    remark = ""
    for path in paths:
        if os.path.isdir(path):
            inside = [Path(path, name) for name in files_under(path)]
            found = _tests_among(inside, path)
            tests += map(str, found)
            files += map(str, inside)
            remark = remark or _polygon_remark(found)
        elif os.path.lexists(path):
            tests.append(str(Path(path)))
            files.append(str(Path(path)))
        else:
            raise InputError("cannot read: No such file or directory", file=path)
    if not tests:
        raise InputError("there is no test to replay")
    answers = {answer for test in tests for answer in _answer_names(test)}  # As in `tests/*`.
    tests = [test for test in dict.fromkeys(tests) if test not in answers]
    return Discovery(tests, _others(files, tests, own), remark)


def answer_for(
    test: str, own: Sequence[str] = (), exists: Callable[[str], bool] = os.path.lexists
) -> str | None:
    """Return the path of the jury's output for a test, if there is one.

    `own` has the words of the command and the paths of the program's files. None of those is it.
    """
    for path in filter(exists, _answer_names(test)):
        if identity(path) not in identities(own):
            return path
    return None


def _answer_names(test: str) -> Iterator[str]:
    if not test.lower().endswith(".in"):
        yield f"{test}.a"
        return
    for ending in ("ans", "out"):
        for letters in product(*zip(ending, ending.upper(), strict=True)):
            yield test[: -len("in")] + "".join(letters)


def _tests_among(files: list[Path], folder: str) -> list[Path]:
    """List each `*.in` of a folder, and each numbered file where Polygon has its tests."""
    parents = {file.parent for file in files}
    left_out = {parent for parent in parents if not _is_for_submissions(parent, folder)}
    polygons = {file.parent for file in files if _POLYGON_ANSWER.fullmatch(file.name)}
    polygons |= {each for each in parents if os.path.basename(os.path.abspath(each)) == "tests"}
    tests = [
        file
        for file in files
        if file.parent not in left_out
        and (file.suffix.lower() == ".in" or (file.name.isdecimal() and file.parent in polygons))
    ]
    if not tests:
        cause = "there is no test under this folder, named *.in or as Polygon's tests/01"
        raise InputError(f"{cause}; name other tests as files: --replay in/*.txt", file=folder)
    return tests


def _is_for_submissions(subfolder: Path, folder: str) -> bool:
    """Whether no folder on the way down from the named one is for validators or checkers."""
    way = subfolder.relative_to(folder).parts
    if ("data", "bad") in pairwise([os.path.basename(os.path.abspath(folder)), *way]):
        return False  # BAPCtools' former name for `invalid_input`.
    return not any(map(_NOT_FOR_SUBMISSIONS.fullmatch, way))


def _polygon_remark(tests: list[Path]) -> str:
    """Warn of a folder whose numbered tests have no answers, as in Polygon's standard package."""
    numbered = [test for test in tests if test.name.isdecimal()]
    answered = {test.parent for test in numbered if answer_for(str(test))}
    for test in numbered:
        if test.parent not in answered:
            return (
                f"The tests in {test.parent} have no answers, as in Polygon's standard package."
                " Such a package lacks its generated tests; the full one has them."
            )
    return ""


def _others(files: list[str], tests: list[str], own: Sequence[str]) -> list[str]:
    """Return the files that are neither a test nor the answer that is used for one."""
    listed = {os.path.abspath(file): file for file in files}
    used = set(map(os.path.abspath, tests))
    answers = {answer_for(test, own, exists=listed.__contains__) for test in used}
    others = [file for path, file in listed.items() if path not in used and path not in answers]
    return sorted(others, key=_likeness_to_a_test, reverse=True)


def _likeness_to_a_test(file: str) -> tuple[bool, bool, bool]:
    name = os.path.basename(file).lower()
    ending = os.path.splitext(name)[1]
    is_data = ending in _DATA_ENDINGS or ending[1:].isdecimal()
    return ending == ".in", is_data, any(map(str.isdecimal, name))
