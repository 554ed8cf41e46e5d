"""One input's files in a folder of results."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from unstamp._util.files import replace_file, writing
from unstamp._util.identity import Identity, identity
from unstamp._util.interrupts import held_ctrl_c
from unstamp.errors import FOREVER, InputError, InTheWayError, VerificationError
from unstamp.flip.board import Board
from unstamp.flip.building.folder import (
    Folder,
    Line,
    check_form,
    contents,
    formats_made_from,
    in_format,
    is_in_our_form,
    is_same_text,
    may_be_there,
    refusal,
    relative,
    saved_lines,
)
from unstamp.flip.formats.answers import OUTPUT_FORMATS, json_line
from unstamp.flip.solution import Solution
from unstamp.flip.verification.given import verified_start
from unstamp.flip.verification.rectangles import verified

_NO_LIMIT = -1.0  # Below every time limit, since even one of 0 is recorded.


class Results:
    """The best verified result for each board of a file, and the files that hold them."""

    def __init__(
        self,
        name: str,
        place: str,
        boards: Sequence[Board],
        folder: Folder,
        inputs: Collection[Identity] = (),
    ) -> None:
        """Verify what is saved. Raise InTheWayError if a file in the way is not unstamp's.

        `inputs` are the files of this run.
        """
        self._name, self.boards, self._folder, self._inputs = name, boards, folder, inputs
        self._place, self._stem = place, os.path.join(folder.path, place)
        self.best: list[Solution | None] = [None] * len(boards)
        self.time_limits = [_NO_LIMIT] * len(boards)
        """For each board, the longest time limit that a search on it has used up."""
        self._found_in = name.removesuffix(place) or "."
        self._own = {"file": name, "folder": folder.way_to(self._found_in)}
        self._source = self._own  # The input that the JSON file is to record.
        self._data: bytes | None = None  # What the JSON file held when it was last seen.
        self._is_saved = False  # Whether that is `best`, and nothing else.
        self._lines: list[Line] = []  # What was last loaded, until its formats are looked for.
        self._formats = {folder.format} if folder.format else set()  # Those to keep up to date.
        self._load()
        if self._data is None:
            for subfolder in (Path(folder.path, each) for each in Path(place).parents[:-1]):
                if os.path.lexists(subfolder) and not os.path.isdir(subfolder):
                    raise refusal(str(subfolder), "is not a folder")
        for format in self._formats:
            check_form(f"{self._stem}.{format}", contents(f"{self._stem}.{format}"), format)

    def offer(self, index: int, new: Solution) -> None:
        """Keep the shorter answer and the higher bound. On a tie, nothing changes."""
        old = self.best[index]
        if old is None or (new.count <= old.count and new.lower_bound > old.lower_bound):
            self.best[index] = new
        elif new.count < old.count or new.lower_bound > old.lower_bound:
            flips = (new if new.count < old.count else old).rectangles
            high = new if new.lower_bound > old.lower_bound else old
            board = self.boards[index]
            self.best[index] = verified(
                board, flips, high.lower_bound, high.proof, high.certificate
            )
        else:
            return
        self._is_saved = False

    def note_time_limit(self, index: int, seconds: float) -> None:
        """Record that a search on a board ran out of so many seconds."""
        if seconds > self.time_limits[index]:
            self.time_limits[index], self._is_saved = seconds, False

    def save(self) -> None:
        """Write what differs from the files, each whole or not at all. Ctrl-C waits for all."""
        if self._is_saved and not self._stale_formats():
            return
        with self._folder.locked(), held_ctrl_c() as ctrl_c:
            self._load()  # Another run may have saved a better result meanwhile.
            self._formats.update(formats_made_from(self._stem, self._lines))
            self._lines = []
            if not self._is_saved:
                self._data = "".join(map(self._line, range(len(self.best)))).encode()
                with writing(os.path.dirname(self._stem)):
                    os.makedirs(os.path.dirname(self._stem), exist_ok=True)
                replace_file(f"{self._stem}.json", self._data, follow_link=False)
                self._is_saved = True
            for path, data in self._stale_formats().items():
                replace_file(path, data, follow_link=False)
        if ctrl_c.pressed:
            raise KeyboardInterrupt

    def look_at_other_formats(self) -> None:
        """Once all is saved, tell the folder of each file in our form that is not up to date."""
        for format in OUTPUT_FORMATS:
            path = f"{self._stem}.{format}"
            if format != "json" and format not in self._formats and os.access(path, os.R_OK):
                with suppress(InTheWayError):
                    fresh = in_format(self._stem, filter(None, self.best), format)
                    if not is_same_text(contents(path), fresh) and is_in_our_form(path, format):
                        self._folder.out_of_date.setdefault(format, []).append(path)

    def _line(self, index: int) -> str:
        """Return a board's line of the JSON file, or nothing if it has no result yet."""
        solution, keys = self.best[index], {**self._source, "dataset": index + 1}
        if solution is None:
            return ""
        if self.time_limits[index] != _NO_LIMIT and not solution.optimal:
            keys["time_limit"] = self.time_limits[index]
        return json_line(solution, **keys) + "\n"

    def _stale_formats(self) -> dict[str, bytes]:
        """Return new contents for the chosen format, and for any other that an earlier run kept."""
        solutions = list(filter(None, self.best))
        stale = {}
        for format in sorted(self._formats) if len(solutions) == len(self.best) else ():
            path = f"{self._stem}.{format}"
            old, new = contents(path), in_format(self._stem, solutions, format)
            if not is_same_text(old, new):
                check_form(path, old, format)
                stale[path] = new
        return stale

    def _load(self) -> None:
        """Take in what the JSON file proves, if it has changed since it was last seen."""
        path = f"{self._stem}.json"
        data = contents(path)
        if data is None or data == self._data:
            return
        lines = saved_lines(path, data)
        by_board = _by_dataset(lines, len(self.boards))
        saved = list(map(_as_verified, self.boards, by_board))
        fits = len(lines) == len(saved) and all(saved)
        self._source = self._source_for(path, lines, fits) if lines else self._own
        before, self.best = self.best, list(saved)
        limits_before, self.time_limits = self.time_limits, list(map(_time_limit, by_board, saved))
        self._data, self._lines = data, lines
        is_recorded = all(line.get("folder") == self._source["folder"] for line in lines)
        self._is_saved = fits and is_recorded and all(map(_says_just, lines, saved))
        for index, solution in enumerate(before):
            if solution:
                self.offer(index, solution)
            self.note_time_limit(index, limits_before[index])

    def _source_for(self, path: str, lines: list[Line], fits: bool) -> Line:
        """Return the input to record. Raise InTheWayError rather than replace another's result."""
        first = lines[0]
        if first.get("folder") == self._own["folder"]:
            return self._own
        origin = self._folder.origin(lines)
        if origin and identity(origin) == identity(self._found_in):  # It has another name now.
            return self._own
        # With no `folder`, the path as it was typed is all that there is.
        bitmap = origin / self._place if origin else Path(str(first.get("file", "")))
        if not may_be_there(bitmap):
            return self._own
        if fits and origin:  # This input is a copy of that one, and the two must not take turns.
            return {key: first.get(key) for key in self._own}
        # An input of this run has a place of its own, so its result is not lost.
        if fits or identity(bitmap) == identity(self._name) or identity(bitmap) in self._inputs:
            return self._own
        raise refusal(path, f"holds the results of {relative(bitmap)}, another input of that name")


def _by_dataset(lines: list[Line], boards: int) -> list[Line]:
    """Return each board's line, or an empty one. A run that was stopped leaves some out."""
    found = {str(line.get("dataset", number)): line for number, line in enumerate(lines, 1)}
    return [found.get(str(number), {}) for number in range(1, boards + 1)]


def _as_verified(board: Board, line: Line) -> Solution | None:
    """Return what a saved line proves about a board, or None if any of it is false."""
    try:
        claimed = Solution.from_json(line)
        proven = verified_start(board, claimed)
    except (InputError, VerificationError):
        return None
    sizes = [(each.rows, each.columns, each.lower_bound) for each in (claimed, proven)]
    return claimed if claimed.certificate == proven.certificate and sizes[0] == sizes[1] else proven


def _time_limit(line: Line, solution: Solution | None) -> float:
    """Return the limit that a saved line records, if that line is for today's board."""
    seconds = line.get("time_limit")
    if solution and isinstance(seconds, (int, float)) and 0 <= seconds < FOREVER:
        return seconds
    return _NO_LIMIT


def _says_just(line: Line, solution: Solution | None) -> bool:
    """Whether a saved line says all that was verified, and no more."""
    return solution is not None and solution.to_json().items() <= line.items()
