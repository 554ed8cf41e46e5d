"""One input's files in a folder of results."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from unstamp._util.files import replace_file, writing
from unstamp.errors import InputError, OutputError, VerificationError
from unstamp.flip.board import Board
from unstamp.flip.formats.answers import format_solution, ioi_case, json_line
from unstamp.flip.formats.batch import Batch, last_part
from unstamp.flip.formats.claims import read_claims
from unstamp.flip.solution import Solution
from unstamp.flip.verification.given import verified_start
from unstamp.flip.verification.rectangles import verified
from unstamp.reading.source import plain_text

# What unstamp writes in each format, with every number as 0. A file of another form is not ours.
_JSON_START = b'{"rows": 0, "columns": 0, "count": 0, "lower_bound"'
_FORMS = {
    "spell": rb"(myon)*+",
    "count": rb"0",
    "rectangles": rb"0 flips? on 0x0, .*|  rows 0:0, columns 0:0",
    "ioi": rb"#FILE xor 0|0|0 0 0 0",
    "csv": rb"top,left,bottom,right|0,0,0,0",
    "svg": rb'<svg .* shape-rendering="crispEdges"><path fill-rule="evenodd" d="[MHVZ0 ]*"/></svg>',
}


class Results:
    """The best verified result for each board of a file, and the files that hold them."""

    def __init__(self, name: str, boards: Sequence[Board], folder: str, format: str | None) -> None:
        """Verify what is saved. Raise OutputError if a file in the way is not unstamp's."""
        self._name, self._boards, self._folder = name, boards, folder
        self._stem = os.path.join(folder, os.path.basename(name))
        self._format = None if format == "json" else format
        self.best: list[Solution | None] = [None] * len(boards)
        self._data: bytes | None = None  # What the JSON file held when it was last seen.
        self._is_saved = False  # Whether that is `best`, and nothing else.
        self._load()
        if self._format and _is_strangers(_contents(f"{self._stem}.{format}"), self._format):
            raise _refusal(f"{self._stem}.{format}", "is not a result that unstamp wrote")

    def offer(self, place: int, new: Solution) -> None:
        """Keep the shorter answer and the higher bound. On a tie, nothing changes."""
        old = self.best[place]
        if old is None or (new.count <= old.count and new.lower_bound > old.lower_bound):
            self.best[place] = new
        elif new.count < old.count or new.lower_bound > old.lower_bound:
            flips = (new if new.count < old.count else old).rectangles
            high = new if new.lower_bound > old.lower_bound else old
            board = self._boards[place]
            self.best[place] = verified(
                board, flips, high.lower_bound, high.proof, high.certificate
            )
        else:
            return
        self._is_saved = False

    def save(self) -> None:
        """Write what differs from the files, each whole or not at all."""
        if self._is_saved and not self._stale_formats([self._format] if self._format else []):
            return
        with _locked(self._folder):
            self._load()  # Another run may have saved a better result meanwhile.
            if not self._is_saved:
                self._data = "".join(
                    json_line(solution, file=self._name, dataset=number) + "\n"
                    for number, solution in enumerate(self.best, 1)
                    if solution
                ).encode()
                replace_file(f"{self._stem}.json", self._data)
                self._is_saved = True
            for path, data in self._stale_formats(list(_FORMS)).items():
                replace_file(path, data)

    def _stale_formats(self, formats: list[str]) -> dict[str, bytes]:
        """Return new contents for the chosen format, and for any other that an earlier run kept."""
        solutions, case = list(filter(None, self.best)), ioi_case(self._name)
        stale = {}
        for format in formats if len(solutions) == len(self.best) else ():
            path = f"{self._stem}.{format}"
            if format == self._format or os.path.isfile(path):
                old = _contents(path)
                new = "".join(format_solution(s, format, case=case) + "\n" for s in solutions)
                if old != new.encode() and not _is_strangers(old, format):
                    stale[path] = new.encode()
        return stale

    def _load(self) -> None:
        """Take in what the JSON file proves, if it has changed since it was last seen."""
        path = f"{self._stem}.json"
        data = _contents(path)
        if data is None or data == self._data:
            return
        lines = self._lines_in(path, data)
        saved = list(map(_as_verified, self._boards, _by_dataset(lines, len(self._boards))))
        source = lines[0].get("file") if lines else None
        if not all(saved) and isinstance(source, str) and _is_namesake(source, self._name):
            raise _refusal(path, f"holds the results of {source}, another input of that name")
        before, self.best = self.best, list(saved)
        self._data = data
        self._is_saved = len(lines) == len(saved) and all(map(_says_just, lines, saved))
        for place, solution in enumerate(before):
            if solution:
                self.offer(place, solution)

    def _lines_in(self, path: str, data: bytes) -> list[dict[str, Any]]:
        """Return the saved objects, or none if the file is damaged."""
        if not _is_our_json(data):
            raise _refusal(path, "is not a result that unstamp wrote")
        try:
            claims = read_claims(plain_text(data).decode(), self._boards)
        except InputError:
            return []
        if len(Batch(claims).files) > 1:
            raise _refusal(path, "holds the results of several files")
        return [claim.fields for claim in claims]


def _by_dataset(lines: list[dict[str, Any]], boards: int) -> list[dict[str, Any]]:
    """Return each board's line, or an empty one. A run that was stopped leaves some out."""
    found = {str(line.get("dataset", number)): line for number, line in enumerate(lines, 1)}
    return [found.get(str(number), {}) for number in range(1, boards + 1)]


def _as_verified(board: Board, line: dict[str, Any]) -> Solution | None:
    """Return what a saved line proves about a board, or None if any of it is false."""
    try:
        claimed = Solution.from_json(line)
        proven = verified_start(board, claimed)
    except (InputError, VerificationError):
        return None
    sizes = [(each.rows, each.columns, each.lower_bound) for each in (claimed, proven)]
    return claimed if claimed.certificate == proven.certificate and sizes[0] == sizes[1] else proven


def _says_just(line: dict[str, Any], solution: Solution | None) -> bool:
    """Whether a saved line says all that was verified, and no more."""
    return solution is not None and solution.to_json().items() <= line.items()


def _is_namesake(saved: str, name: str) -> bool:
    """Whether a result names another file that still exists, and is called as this one is."""
    with suppress(OSError, ValueError):
        is_called_so = last_part(saved).lower() == last_part(name).lower()
        return is_called_so and not os.path.samefile(saved, name)
    return False


def _is_our_json(data: bytes) -> bool:
    """Whether a file has the first keys of a result, or ends before them, as after a crash."""
    is_cut_short = _JSON_START.startswith(_without_numbers(data.strip(b"\0 \r\n")[:1000]))
    return is_cut_short or all(key in data for key in re.findall(rb'"\w+"', _JSON_START))


def _is_strangers(data: bytes | None, format: str) -> bool:
    """Whether a file is there, and has a line that unstamp would not write in this format."""
    lines = _without_numbers(data or b"").splitlines()
    is_bare_table = format == "csv" and lines[:1] == [b"0,0,0,0"]
    return is_bare_table or not all(re.fullmatch(_FORMS[format], line) for line in set(lines))


def _without_numbers(data: bytes) -> bytes:
    return re.sub(rb"\d+", b"0", data)


def _contents(path: str) -> bytes | None:
    if not os.path.lexists(path):
        return None
    if not os.path.isfile(path):
        raise _refusal(path, "is not a regular file")
    with writing(path), open(path, "rb") as file:
        return file.read()


def _refusal(path: str, cause: str) -> OutputError:
    return OutputError(f"{path}: {cause}, and is left as it is; move it, or choose another --out")


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    """Make a folder, and keep other runs from saving into it meanwhile, where the system can."""
    with writing(folder):
        os.makedirs(folder, exist_ok=True)
    with ExitStack() as stack:
        with suppress(ImportError, OSError):  # Without a lock, each file is still written whole.
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
