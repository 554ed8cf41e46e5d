"""Find the files of one run. A folder stands for every bitmap under it."""

from __future__ import annotations

import os

from unstamp.errors import InputError
from unstamp.flip.formats.answers import OUTPUT_FORMATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Input = tuple[str, str]
    """A file's path, and its place: its path below the folder that was named, or else its name."""

_BITMAPS = (
    *(".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".avif", ".ico", ".qoi", ".pbm", ".pgm", ".ppm", ".pnm", ".pfm", ".xbm", ".npy"),
)


def is_bitmap(name: str) -> bool:
    """Whether a folder's file of this name is an input."""
    return name.lower().endswith(_BITMAPS)


class Inputs:
    """What some names of files and folders stand for."""

    def __init__(self, names: Sequence[str], out: str | None) -> None:
        """Find the files. `out` is the folder of their results, if there is one."""
        self.found: list[Input | InputError] = []
        """The files in order, and among them why a folder or a pattern gave none."""
        self.folders: list[str] = []
        self.others: set[str] = set()
        """The files of the folders that are neither inputs nor results."""
        self._named: list[str] = []
        for name in names:
            if name != "-" and os.path.isdir(name):
                self._add_folder(name, out)
            elif _is_pattern(name) and not os.path.lexists(name):
                self.found.append(InputError(_pattern_advice(name), file=name))
            else:
                self._named.append(name)
                self.found.append((name, os.path.basename(name)))
        if self.others and self._named:
            named = set(map(os.path.realpath, self._named))
            self.others = {path for path in self.others if os.path.realpath(path) not in named}
        if out:
            self.found = _one_for_each_place(self.found)

    @property
    def files(self) -> list[Input]:
        """The files alone."""
        return [each for each in self.found if not isinstance(each, InputError)]

    def are_whole(self) -> bool:
        """Whether all that was named is there, and every folder was read and had a bitmap."""
        return len(self.files) == len(self.found) and all(map(os.path.exists, self._named))

    def _add_folder(self, folder: str, out: str | None) -> None:
        from unstamp._util.walk import files_under, real_folder

        self.folders.append(folder)
        before = len(self.found)
        places = files_under(folder, unreadable=self.found.append)
        self.found += [(os.path.join(folder, place), place) for place in filter(is_bitmap, places)]
        root = os.path.realpath(folder)
        others = (os.path.join(root, place) for place in places if not is_bitmap(place))
        results = out and real_folder(out)
        self.others.update(path for path in others if not (results and _is_result(path, results)))
        if len(self.found) == before:
            cause = "there is no image, PBM, XBM or .npy file under this folder"
            advice = f"name text boards as files, such as {os.path.join(folder, '*.txt')}"
            self.found.append(InputError(f"{cause}; {advice}", file=folder))


def _is_result(path: str, folder: str) -> bool:
    """Whether a file lies in the folder of results, and is named as a bitmap's result is."""
    stem, _, ending = path.rpartition(".")
    return path.startswith(folder) and ending in OUTPUT_FORMATS and is_bitmap(stem)


def _one_for_each_place(found: list[Input | InputError]) -> list[Input | InputError]:
    """Leave out a file that is named again. Raise InputError if two others have one place."""
    first: dict[str, str] = {}
    kept: list[Input | InputError] = []
    for each in found:
        if isinstance(each, InputError):
            kept.append(each)
            continue
        name, place = each
        if not place or place not in first:  # What has no place is no file, and fails when read.
            first[place] = name
            kept.append(each)
        elif os.path.realpath(name) != os.path.realpath(first[place]):
            cause = f"{first[place]} and {name} would both be kept as {place}.json"
            raise InputError(f"{cause}; {_advice_for_namesakes(first[place], name)}")
    return kept


def _advice_for_namesakes(one: str, other: str) -> str:
    if not is_bitmap(one):
        return "rename one, or give each its own --out (naming their folder finds only bitmaps)"
    try:
        folder = os.path.commonpath([one, other]) or "."
    except ValueError:  # One path is absolute, and the other is not.
        folder = "."
    return f"name their folder instead, such as {folder}, or give each its own --out"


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
