"""A folder of results: which of its files are unstamp's, and who may write there."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from unstamp._util.files import writing
from unstamp._util.locks import LONG_WAIT, locked
from unstamp.errors import InputError, InTheWayError, counted, listed, quoted
from unstamp.flip.formats.answers import (
    OUTPUT_FORMATS,
    RESULT_KEYS,
    format_solution,
    has_form,
    ioi_case,
)
from unstamp.flip.formats.batch import Batch
from unstamp.flip.formats.claims import read_claims
from unstamp.flip.solution import NEWEST_CERTIFICATE, Solution
from unstamp.reading.source import plain_text

Line = dict[str, Any]
"""What a JSON result says about one board."""

_POLL = 0.005  # Seconds between tries, which is about what saving an icon takes on a slow disk.


class Folder:
    """Where one run keeps its results, and the format that it keeps beside the JSON."""

    def __init__(self, path: str, format: str | None, note: Callable[[str], object]) -> None:
        """Nothing is made yet."""
        self.path, self.note = path, note
        self.format = None if format == "json" else format
        self._real_path = os.path.realpath(path)
        self._patience = LONG_WAIT
        self.way_to = cache(self._way_to)  # Many files share a folder, and resolving is slow.
        self.out_of_date: dict[str, list[str]] = {}
        """By their format, the files that have our form, and are not what their result gives."""

    def _way_to(self, folder: str) -> str:
        """Return what a result records as its `folder`, for a bitmap that was found in a folder.

        Links are resolved up to the last part that is `..`, or that holds the results. The rest
        stays as it was typed, since an upgrade may point a link there elsewhere.
        """
        typed = Path(folder).absolute()
        for start in (typed, *typed.parents):
            real_start = os.path.realpath(start)
            if start.name == ".." or Path(self._real_path).is_relative_to(real_start):
                break
        path = real_start / typed.relative_to(start)
        return relative(path, self._real_path).replace(os.sep, "/")

    def origin(self, lines: Sequence[Line]) -> Path | None:
        """Return the folder that a result records. One from before version 1.3.0 has none."""
        way = lines[0].get("folder") if lines else None
        if not isinstance(way, str):
            return None
        return Path(os.path.normpath(os.path.join(self._real_path, way)))

    def name_the_out_of_date(self) -> None:
        """Give a note for each format that has such files."""
        for format, paths in self.out_of_date.items():
            files = f"{counted(len(paths), 'file')} {'is' if len(paths) == 1 else 'are'}"
            advice = f"build once with --output-format {format} to renew"
            self.note(f"{files} out of date ({advice}): {listed(paths)}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder, and keep other runs from changing it meanwhile, where the system can."""
        with writing(self.path):
            os.makedirs(self.path, exist_ok=True)
        with locked([self.path], lambda: time.sleep(_POLL), self._waits_on, self._patience):
            yield

    def _waits_on(self, folder: str) -> bool:
        """Wait no longer, since the holder may be a `flock` that is waiting for this run."""
        if self._patience:
            self.note(f"{folder}: another program holds its lock, so this run goes on without")
        self._patience = 0
        return False


def relative(path: str | Path, start: str = ".") -> str:
    """Return the way from a folder to a path. To another drive of Windows, that is the path."""
    with suppress(ValueError):
        return os.path.relpath(path, start)
    return str(path)


def may_be_there(bitmap: Path) -> bool:
    """Whether a file exists, or may do so behind a link that is broken or a closed folder."""
    for each in (bitmap, *bitmap.parents):
        if os.path.lexists(each) and not os.path.exists(each):
            return True
        if os.path.isdir(each) and not os.access(each, os.X_OK):
            return True
    return os.path.isfile(bitmap)


def contents(path: str) -> bytes | None:
    """Return what a file holds, or None if there is none."""
    if not os.path.lexists(path):
        return None
    if not os.path.isfile(path):
        raise refusal(path, "is not a regular file")
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise refusal(path, f"cannot be read ({error.strerror})") from None


def refusal(path: str, cause: str, advice: str = "move it") -> InTheWayError:
    """Return the error for a file that must not be replaced."""
    return InTheWayError(f"{cause}, and is left as it is; {advice}, or choose another --out", path)


def check_form(path: str, data: bytes | None, format: str) -> None:
    """Raise InTheWayError if a file is there, and is not as unstamp writes the format."""
    if data is not None and not has_form(data, format):
        raise refusal(path, "is not a result that unstamp wrote")


def is_in_our_form(path: str, format: str) -> bool:
    """Whether a file looks as unstamp writes a format. Nothing shows that of an empty one."""
    try:
        data = contents(path)
    except InTheWayError:
        return False
    return bool(data and has_form(data, format))


def is_same_text(saved: bytes | None, ours: bytes) -> bool:
    """Whether a file holds a text, with the line ends of any system, since git may change those."""
    return saved is not None and saved.replace(b"\r\n", b"\n") == ours


def saved_lines(path: str, data: bytes) -> list[Line]:
    """Return the lines of one input's JSON result, or none if it is damaged."""
    try:
        claims = read_claims(plain_text(data).decode(), ())
    except InputError:
        claims = []
    if not claims or not all(claim.fields.keys() >= RESULT_KEYS for claim in claims):
        check_form(path, data, "json")
        return []
    if len(Batch(claims).files) > 1:
        raise refusal(path, "holds the results of several files")
    for claim in claims:
        certificate = claim.fields.get("certificate")
        version = certificate.get("version") if isinstance(certificate, dict) else None
        if isinstance(version, int) and version > NEWEST_CERTIFICATE:
            cause = f"has a certificate of version {quoted(version)}, from a later release"
            raise refusal(path, cause, "upgrade unstamp")
    return [claim.fields for claim in claims]


def in_format(stem: str, solutions: Iterable[Solution], format: str) -> bytes:
    """Return the contents of the file `STEM.FORMAT`."""
    case = ioi_case(stem)
    return "".join(format_solution(each, format, case=case) + "\n" for each in solutions).encode()


def formats_made_from(stem: str, lines: Sequence[Line]) -> list[str]:
    """Return each format whose file is what a JSON result's lines give."""
    found = []
    for format in OUTPUT_FORMATS if lines else ():
        if format != "json":
            with suppress(InputError, InTheWayError):
                data = contents(f"{stem}.{format}")
                answers = (Solution.from_json(line | {"certificate": None}) for line in lines)
                if data is not None and is_same_text(data, in_format(stem, answers, format)):
                    found.append(format)
    return found
