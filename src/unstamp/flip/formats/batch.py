"""Find an input's own lines among the saved results of several files."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from unstamp.errors import InputError
from unstamp.flip.formats.claims import Claim


def _last_part(name: str) -> str:
    """Return a file's name without its folders, on whichever system it was written."""
    return name.replace("\\", "/").rpartition("/")[2]


def _path(name: str) -> str:
    r"""Return what `./art/a.pbm`, `art\a.pbm` and the absolute path have in common."""
    return os.path.abspath(name.replace("\\", "/"))


class Match(NamedTuple):
    """The claims that are taken for a file's."""

    claims: list[Claim]
    is_guess: bool  # They name another path, so they may be another file's.


class NamesakesError(InputError):
    """Claims that could be those of either of two files."""


class Batch:
    """Saved claims, by the file that each names. If any names none, they are all one file's."""

    def __init__(self, claims: list[Claim], inputs: Collection[str] = ()) -> None:
        """Sort the claims. `inputs` are all the files that they will be asked for."""
        self.claims = claims
        self.files: dict[str, list[Claim]] = {}
        if all(isinstance(claim.fields.get("file"), str) for claim in claims):
            for claim in claims:
                self.files.setdefault(claim.fields["file"], []).append(claim)
        self._inputs = inputs

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {_path(name): name for name in self.files}

    @cached_property
    def _by_last_part(self) -> dict[str, list[str]]:
        taken = set(map(_path, self._inputs))
        names: dict[str, list[str]] = {}
        for path, name in sorted(self._by_path.items()):
            if path not in taken:
                names.setdefault(_last_part(name), []).append(name)
        return names

    def match(self, name: str) -> Match | None:
        """Return a file's claims, if it has any: by its path, else by its last part."""
        own = name if name in self.files else self._by_path.get(_path(name))
        if own is not None:
            return Match(self.files[own], is_guess=False)
        if len(self.files) <= 1 and len(self._inputs) <= 1:
            return Match(self.claims, is_guess=bool(self.files))
        alike = self._by_last_part.get(_last_part(name), [])
        if len(alike) > 1:
            cause = f"the lines for {name} could be those of {alike[0]} or of {alike[1]}"
            raise NamesakesError(f"{cause}; name the input as it was named then")
        return Match(self.files[alike[0]], is_guess=True) if alike else None
