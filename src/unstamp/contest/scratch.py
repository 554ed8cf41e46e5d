"""The folder in which a program runs if it reads or writes files in place of the streams."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from unstamp.errors import InputError, of_type, quoted


@dataclass(frozen=True)
class Files:
    """The files that a program reads and writes in place of the standard streams, if any."""

    input: str | None = None
    output: str | None = None

    def __post_init__(self) -> None:
        """Refuse what is not the plain name of a file."""
        for name in (self.input, self.output):
            of_type("a file's name", name, str, type(None))
            if name is not None and (name in ("", ".", "..") or "/" in name or "\0" in name):
                raise InputError(f"{quoted(name)} is not a file's name without a folder")
        if self.input is not None and self.input == self.output:
            raise InputError("the input file and the output file need different names")

    @property
    def used(self) -> bool:
        """Whether there is any such file."""
        return bool(self.input or self.output)


def twin(name: str, old: str, new: str) -> str | None:
    """Return digital.in for digital.out, or output.txt for input.txt."""
    if name.endswith(f".{old}"):
        return name.removesuffix(old) + new
    return new + name.removeprefix(old) if name.startswith(old) else None


class Scratch:
    """A folder with a link to each entry of the current one, but for the program's two files.

    The folders above it mirror the user's too. So every relative path means what it means to the
    user, also one that starts with `..`, and the command needs no rewriting.
    """

    def __init__(self, root: Path, files: Files) -> None:
        """Make the folders and the links, under a `root` that does not exist yet."""
        here = Path.cwd()
        self.path, self._files = root / here.relative_to("/"), files
        self.path.mkdir(parents=True)
        for folder in here.parents:
            _link_entries(folder, root / folder.relative_to("/"), ())
        # If only one of the files is named, the program may use the other all the same.
        input = files.input or twin(files.output or "", "out", "in")
        output = files.output or twin(files.input or "", "in", "out")
        _link_entries(here, self.path, [name.casefold() for name in (input, output) if name])

    def prepare(self, data: bytes) -> None:
        """Remove what the last run left under the two names, and write the input."""
        self.path.mkdir(parents=True, exist_ok=True)
        for name in filter(None, (self._files.input, self._files.output)):
            path = self.path / name
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        if self._files.input:
            (self.path / self._files.input).write_bytes(data)


def _link_entries(folder: Path, mirror: Path, left_out: Collection[str]) -> None:
    """Link a folder's entries. Letter case does not count in `left_out`, as on some disks."""
    with suppress(PermissionError):  # Such as /home, where only one's own folder can be entered.
        for name in os.listdir(folder):
            if name.casefold() not in left_out:
                with suppress(FileExistsError):  # It is the way down to the scratch folder.
                    os.symlink(folder / name, mirror / name)
