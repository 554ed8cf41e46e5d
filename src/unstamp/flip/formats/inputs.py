"""The files of one run. A folder stands for every bitmap under it."""

from __future__ import annotations

import os

from unstamp.errors import InputError, counted
from unstamp.flip.formats import CUT_ADVICE, read
from unstamp.flip.formats.answers import OUTPUT_FORMATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from unstamp.flip.board import Board
    from unstamp.reading.source import Note, Source

    Input = tuple[str, str]
    """A file's path, and its place: its path below the folder that was named, or else its name."""

_BITMAPS = (
    *(".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".avif", ".ico", ".qoi", ".pbm", ".pgm", ".ppm", ".pnm", ".pfm", ".xbm", ".npy"),
)
_GREY_NOTES = 3  # Enough to show what the note is about, and few enough to leave the others seen.


def is_bitmap(name: str) -> bool:
    """Whether a folder's file of this name is an input."""
    return name.lower().endswith(_BITMAPS)


class Inputs:
    """A context for reading named files and folders. At its end, it counts the notes left out."""

    def __init__(self, names: Sequence[str], out: str | None, note: Note) -> None:
        """Find the files. `out` is the folder of their results, if there is one."""
        self.files: list[Input] = []
        self.folders: list[str] = []
        self.others: set[str] = set()
        """The files of the folders that are neither bitmaps nor results."""
        self.failed: dict[str, InputError] = {}
        """Why a folder gave no files. It then stands among them, and reading it raises that."""
        self._note, self._grey_notes = note, 0
        for name in names:
            if name != "-" and os.path.isdir(name):
                self.folders.append(name)
                try:
                    self._add_folder(name, out)
                except InputError as error:
                    self.failed[name] = error
                    self.files.append((name, ""))
            else:
                self.files.append((name, os.path.basename(name)))

    def _add_folder(self, folder: str, out: str | None) -> None:
        from unstamp._util.walk import files_under, real_folder

        places = files_under(folder)
        bitmaps = [(os.path.join(folder, place), place) for place in filter(is_bitmap, places)]
        self.files += bitmaps
        root = os.path.realpath(folder)
        others = (os.path.join(root, place) for place in places if not is_bitmap(place))
        results = out and real_folder(out)
        self.others.update(path for path in others if not (results and _is_result(path, results)))
        if not bitmaps:
            cause = "there is no image, PBM, XBM or .npy file under this folder"
            example = os.path.join(folder, "*.txt")
            raise InputError(f"{cause}; name text boards as files, such as {example}", file=folder)

    def __enter__(self) -> Inputs:
        """Return the inputs."""
        return self

    def __exit__(self, *_: object) -> None:
        """Say how many more files had grey pixels."""
        if self._grey_notes > _GREY_NOTES:
            files = counted(self._grey_notes - _GREY_NOTES, "more file")
            self._note(f"{files} also had pixels that were cut at the threshold")

    def read(self, source: Source, **options: Any) -> Iterator[Board]:
        """Yield the boards of one of the files, given as its path or as standard input."""
        if isinstance(source, str):
            if source in self.failed:
                raise self.failed[source]
            if _is_pattern(source) and not os.path.lexists(source):
                raise InputError(_pattern_advice(source), file=source)
        return read(source, note=self._note_unless_repeated, **options)

    def _note_unless_repeated(self, message: str) -> None:
        if message.endswith(CUT_ADVICE):
            self._grey_notes += 1
            if self._grey_notes > _GREY_NOTES:
                return
        self._note(message)


def _is_result(path: str, folder: str) -> bool:
    """Whether a file lies in the folder of results, and is named as a bitmap's result is."""
    stem, _, ending = path.rpartition(".")
    return path.startswith(folder) and ending in OUTPUT_FORMATS and is_bitmap(stem)


def _is_pattern(name: str) -> bool:
    return "*" in name or "?" in name


def _pattern_advice(pattern: str) -> str:
    folder = pattern
    while _is_pattern(folder):
        folder = os.path.dirname(folder)
    cause = "cannot read: no file has this name, and no shell expanded it as a pattern"
    if not os.path.isdir(folder or "."):
        return f"{cause}; there is no folder {folder}"
    return f"{cause}; name the folder, {folder or '.'}, for all its bitmaps, or name each file"
