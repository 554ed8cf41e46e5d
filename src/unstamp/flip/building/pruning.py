"""Find and remove the results whose bitmap is gone."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from unstamp._util.walk import files_under
from unstamp.errors import InputError, InTheWayError, OutputError, counted
from unstamp.flip.building.folder import Folder, contents, formats_made_from, saved_lines
from unstamp.flip.formats.answers import has_form
from unstamp.flip.formats.inputs import Inputs, is_bitmap

_MOST_NAMED = 20  # Results in the note. More would fill a small terminal.


def tidy(folder: Folder, inputs: Inputs, prune: bool) -> int:
    """After a whole run, name the dead results or remove them. Return how many were removed."""
    if not inputs.folders or inputs.failed or not os.path.isdir(folder.path):
        return 0
    try:
        dead = _dead_results(folder, inputs)
    except InputError as error:
        if prune:
            raise
        folder.note(f"{error}; results whose bitmap is gone were not looked for")
        return 0
    if not dead:
        return 0
    if prune:
        with folder.locked():
            for files in dead:
                _remove(files, folder)
        return len(dead)
    names = ", ".join(files[-1] for files in dead[:_MOST_NAMED])
    more = f" and {len(dead) - _MOST_NAMED} more" if len(dead) > _MOST_NAMED else ""
    folder.note(
        f"--prune would remove {counted(len(dead), 'result')} whose bitmap is gone: {names}{more}"
    )
    return 0


def _dead_results(folder: Folder, inputs: Inputs) -> list[list[str]]:
    """Return the files of each. unstamp makes no links, and behind one may lie living results."""
    living = {place for _, place in inputs.files}
    dead = []
    for name in files_under(folder.path, enters=lambda path: not os.path.islink(path)):
        place = name.removesuffix(".json")
        if place == name or place in living or not is_bitmap(place):
            continue
        if not any(_may_be_there(Path(each, place)) for each in inputs.folders):
            with suppress(InTheWayError):
                dead.append(_own_files(os.path.join(folder.path, place), folder.format))
    return list(filter(None, dead))


def _may_be_there(bitmap: Path) -> bool:
    """Whether a file that the walk did not list exists, or lies behind a link that is broken."""
    is_cut_off = any(os.path.islink(each) and not os.path.exists(each) for each in bitmap.parents)
    return is_cut_off or os.path.isfile(bitmap)


def _own_files(stem: str, asked: str | None) -> list[str]:
    """Return a result's files with the JSON last, since it vouches for the others."""
    path = f"{stem}.json"
    data = contents(path) or b""
    lines = saved_lines(path, data)
    # An empty file is no loss if it is replaced, but nothing shows that unstamp made it.
    if os.path.islink(path) or not (lines or data.startswith(b'{"rows": ')):
        return []
    formats = set(formats_made_from(stem, lines))
    if asked and (data := contents(f"{stem}.{asked}") or b"") and has_form(data, asked):
        formats.add(asked)
    files = [f"{stem}.{format}" for format in sorted(formats)]
    return [*(file for file in files if not os.path.islink(file)), path]


def _remove(files: list[str], folder: Folder) -> None:
    """Remove a result's files, and the subfolders that this empties."""
    for file in files:
        try:
            Path(file).unlink(missing_ok=True)
        except OSError as error:
            raise OutputError(f"{file}: cannot remove: {error.strerror}") from None
    with suppress(OSError):  # The first subfolder that is not empty ends this.
        for subfolder in Path(files[0]).relative_to(folder.path).parents[:-1]:
            Path(folder.path, subfolder).rmdir()
