"""Find an input's own lines among the saved results of several files."""

from __future__ import annotations

from collections.abc import Collection

from unstamp.errors import InputError
from unstamp.flip.formats.claims import Claim


def last_part(name: str) -> str:
    """Return a file's name without its folders, on whichever system it was written."""
    return name.replace("\\", "/").rpartition("/")[2]


class Batch:
    """Saved claims, by the file that each names. If any names none, they are all one file's."""

    def __init__(self, claims: list[Claim], inputs: Collection[str] = ()) -> None:
        """Sort the claims. `inputs` are all the files that they will be asked for."""
        self.claims = claims
        self.files: dict[str, list[Claim]] = {}
        if all(isinstance(claim.fields.get("file"), str) for claim in claims):
            for claim in claims:
                self.files.setdefault(claim.fields["file"], []).append(claim)
        self._is_for_one = len(self.files) <= 1 and len(inputs) <= 1
        self._by_last_part: dict[str, list[str]] = {}
        for name in sorted(self.files.keys() - set(inputs)):
            self._by_last_part.setdefault(last_part(name), []).append(name)

    def claims_for(self, name: str) -> list[Claim] | None:
        """Return a file's claims, if it has any: by its name as given, else by its last part."""
        if self._is_for_one:
            return self.claims
        if name in self.files:
            return self.files[name]
        alike = self._by_last_part.get(last_part(name), [])
        if len(alike) > 1:
            cause = f"the lines for {name} could be those of {alike[0]} or of {alike[1]}"
            raise InputError(f"{cause}; name the input as it was named then")
        return self.files[alike[0]] if alike else None
