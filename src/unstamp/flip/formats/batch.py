"""Find an input's own lines among the saved results of several files."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cached_property

from unstamp.errors import InputError
from unstamp.flip.formats.claims import Claim


def last_part(name: str) -> str:
    """Return a file's name without its folders, on whichever system it was written."""
    return name.replace("\\", "/").rpartition("/")[2]


def _path(name: str) -> str:
    r"""Return what `./art/a.pbm`, `art\a.pbm` and the absolute path have in common."""
    return os.path.abspath(name.replace("\\", "/"))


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
                names.setdefault(last_part(name), []).append(name)
        return names

    def names(self, name: str) -> bool:
        """Whether some claims name this very file."""
        return _path(name) in self._by_path

    def namesakes(self, name: str) -> list[str]:
        """Return the names that end as this one does, and are no input's own."""
        return self._by_last_part.get(last_part(name), [])

    def claims_for(self, name: str) -> list[Claim] | None:
        """Return a file's claims, if it has any: by its path, else by its last part."""
        if len(self.files) <= 1 and len(self._inputs) <= 1:
            return self.claims
        if name in self.files:
            return self.files[name]
        if self.names(name):
            return self.files[self._by_path[_path(name)]]
        alike = self.namesakes(name)
        if len(alike) > 1:
            cause = f"the lines for {name} could be those of {alike[0]} or of {alike[1]}"
            raise InputError(f"{cause}; name the input as it was named then")
        return self.files[alike[0]] if alike else None
