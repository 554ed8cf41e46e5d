"""Find the results that no input of a run has, and remove those that are dead.

A result is dead if its `folder` is one that the run names and its bitmap is gone, or if the run
keeps that bitmap at another place. A result that records no `folder` is never dead.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from unstamp._util.identity import Identity, identities, identity
from unstamp._util.walk import files_under, is_link
from unstamp.errors import InputError, InTheWayError, OutputError, counted, listed
from unstamp.flip.building.folder import (
    Folder,
    contents,
    formats_made_from,
    is_in_our_form,
    may_be_there,
    saved_lines,
)
from unstamp.flip.formats.answers import OUTPUT_FORMATS
from unstamp.flip.formats.inputs import Inputs, is_bitmap

_Entry = tuple[Identity | None, str]
"""A folder and a name in it. Unlike a file's identity, it tells a bitmap from a link to that."""


@dataclass
class _Spare:
    """What a folder holds beside the results of a run. A dead result is the list of its files."""

    gone: list[list[str]] = field(default_factory=list)
    moved: list[list[str]] = field(default_factory=list)  # The run has their input elsewhere.
    for_others: list[str] = field(default_factory=list)
    unrecorded: list[str] = field(default_factory=list)  # These have no `folder`.
    stranded: list[str] = field(default_factory=list)  # Their `folder` is renamed or unmounted.
    unexplained: list[str] = field(default_factory=list)  # No result says what these are for.


def name_or_prune(folder: Folder, inputs: Inputs, built: Sequence[str], prune: bool) -> int:
    """After a whole run, name the dead results or remove them. Return how many were removed.

    `built` has each input whose result the run kept or wrote.
    """
    if not inputs.folders or not os.path.isdir(folder.path):
        return 0
    if not inputs.are_whole():
        if prune:
            folder.note("nothing was pruned, since an input is missing or a folder was not read")
        return 0
    try:
        spare = _spare_files(folder, inputs, built)
    except InputError as error:
        if prune:
            raise
        folder.note(f"{error}; results whose bitmap is gone were not looked for")
        return 0
    if names := spare.for_others:
        results = counted(len(names), "result")
        folder.note(f"left alone {results} for other inputs: {listed(names)}")
    _name_in_doubt(spare.unrecorded, "of an earlier release", folder)
    _name_in_doubt(spare.stranded, "whose folder is not there", folder)
    if names := spare.unexplained:
        files = counted(len(names), "file")
        folder.note(f"left alone {files} with no bitmap, and no result to match: {listed(names)}")
    if not prune:
        _name(spare.gone, "whose bitmap is gone", folder)
        _name(spare.moved, "for an input that this run keeps at another place", folder)
        return 0
    dead = [*spare.gone, *spare.moved]
    if dead:
        with folder.locked():
            for each in dead:
                _remove(each, folder)
    return len(dead)


def _name_in_doubt(names: list[str], why: str, folder: Folder) -> None:
    if names:
        results = f"{counted(len(names), 'result')} {why}"
        folder.note(f"left alone {results} (remove by hand if the bitmap is gone): {listed(names)}")


def _name(dead: list[list[str]], why: str, folder: Folder) -> None:
    if dead:
        names = listed([files[-1] for files in dead])
        folder.note(f"--prune would remove {counted(len(dead), 'result')} {why}: {names}")


def _spare_files(folder: Folder, inputs: Inputs, built: Sequence[str]) -> _Spare:
    spare = _Spare()
    vacant = _files_at_vacant_places(folder, inputs)
    if not vacant:
        return spare
    stems = (os.path.join(folder.path, place) for _, place in inputs.files)
    living = identities(f"{stem}.{format}" for stem in stems for format in OUTPUT_FORMATS)
    sources, named = {_entry(Path(name)) for name in built}, identities(inputs.folders)
    for place, formats in vacant.items():
        files = _own_files(os.path.join(folder.path, place), formats, living)
        with suppress(InTheWayError):  # It is a stranger's, or from a later release.
            _classify(place, files, folder, sources, named, spare)
    return spare


def _entry(bitmap: Path) -> _Entry:
    return identity(bitmap.parent), bitmap.name


def _files_at_vacant_places(folder: Folder, inputs: Inputs) -> dict[str, list[str]]:
    """Return each place that no input of the run has, with the formats of its files.

    unstamp makes no links, and behind one may lie living results.
    """
    taken = {place for _, place in inputs.files}
    vacant: dict[str, list[str]] = {}
    for name in files_under(folder.path, enters=lambda path: not is_link(path)):
        place, _, format = name.rpartition(".")
        if place not in taken and format in OUTPUT_FORMATS and is_bitmap(place):
            vacant.setdefault(place, []).append(format)
    return vacant


def _own_files(stem: str, formats: list[str], living: set[Identity]) -> dict[str, str]:
    """Return a stem's files by their format, if they are in our form and are no other's too."""
    paths = {format: f"{stem}.{format}" for format in formats}
    return {
        format: path
        for format, path in paths.items()
        if not os.path.islink(path)
        and identity(path) not in living
        and is_in_our_form(path, format)
    }


def _classify(
    place: str,
    files: dict[str, str],
    folder: Folder,
    built: set[_Entry],
    named: set[Identity],
    spare: _Spare,
) -> None:
    """Add a place's files to their kind. The JSON comes last, since it vouches for the others."""
    path = files.pop("json", None)
    lines = saved_lines(path, contents(path) or b"") if path else []
    if path is None or not lines:
        spare.unexplained += filter(None, [*files.values(), path])
        return
    origin = folder.origin(lines)
    if origin is None:
        spare.unrecorded.append(path)
        return
    if not os.path.isdir(origin):
        spare.stranded.append(path)
        return
    is_moved = _entry(origin / place) in built
    is_gone = identity(origin) in named and not may_be_there(origin / place)
    if not is_moved and not is_gone:
        spare.for_others.append(path)
        return
    ours = {*formats_made_from(path.removesuffix(".json"), lines), folder.format}
    spare.unexplained += [file for format, file in files.items() if format not in ours]
    dead = [*(file for format, file in files.items() if format in ours), path]
    (spare.moved if is_moved else spare.gone).append(dead)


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
