"""Write files so that a failure loses nothing."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from unstamp._util.identity import identities, identity
from unstamp.errors import InputError, OutputError, quoted

PathLike = str | os.PathLike[str]


def checked_path(what: str, path: object) -> str:
    """Return a path as a string, or raise InputError if it is none."""
    text = os.fsdecode(path) if isinstance(path, (str, os.PathLike)) else None
    if text is None or "\0" in text:
        raise InputError(f"{what} must be a path, not {quoted(path)}")
    return text


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turn a failure of the system into an OutputError that names the path."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"{os.fspath(path)}: cannot write: {error.strerror}") from None


def replace_file(
    path: PathLike, data: bytes, inputs: Iterable[PathLike | int] = (), follow_link: bool = True
) -> None:
    """Write a file whole or not at all, and never over one of the inputs.

    Without `follow_link`, a link at the path is itself replaced, and its target stays as it is.
    """
    target = Path(os.path.realpath(path) if follow_link else path)
    if identity(target) in identities(inputs):
        raise OutputError(f"{os.fspath(path)}: is the input; choose another name")
    draft = target.parent / f".unstamp-{os.urandom(6).hex()}"
    with writing(path):
        if target.exists() and not target.is_file():
            raise OutputError(f"{os.fspath(path)}: cannot write: not a regular file")
        try:
            draft.write_bytes(data)
            with suppress(OSError):  # The file may be new, or on a mount that has no modes.
                if not target.is_symlink():
                    shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def create_files(folder: PathLike, files: Mapping[str, bytes]) -> list[Path]:
    """Write new files under a folder: all of them, or none if one exists or fails."""
    paths = [Path(folder, name) for name in files]
    for path in paths:
        if os.path.lexists(path):
            raise OutputError(f"{path}: already exists, and is left as it is")
    created: list[Path] = []  # Files and folders, each after its parent.
    try:
        for path, data in zip(paths, files.values(), strict=True):
            with writing(path):
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        created.append(parent)
                with path.open("xb") as file:
                    created.append(path)
                    file.write(data)
    except BaseException:
        for path in reversed(created):
            with suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise
    return paths
