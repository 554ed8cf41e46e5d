"""The notes that many files of a batch may get alike, and that are then counted."""

from __future__ import annotations

from unstamp.errors import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.reading.source import Note

_GIVEN = 3  # Of each kind. Enough to show what it is about, and few enough to leave others seen.


class RoutineNote(str):
    """A note that says the same of each file that gets it. Its class is its kind."""

    of_the_rest = ""
    """What to say of the further files that got one."""


class GreyNote(RoutineNote):
    """Some pixels were neither black nor white."""

    of_the_rest = "pixels that were cut at the threshold"


class FourthByteNote(RoutineNote):
    """A BMP's fourth byte was taken for alpha, though its header does not say so."""

    of_the_rest = "a fourth byte that was taken for alpha"


class NoShadesNote(RoutineNote):
    """An option for images was given with a file that is none."""

    of_the_rest = "no shades for --threshold or --alpha"


class NoTextNote(RoutineNote):
    """An option for text was given with a file that is none."""

    of_the_rest = "no text for --ones"


class BatchNotes:
    """A context that passes notes on, but only a few of each routine kind, and then their count."""

    def __init__(self, note: Note) -> None:
        """Start with none."""
        self._note = note
        self._counts: dict[type[RoutineNote], int] = {}

    def __call__(self, message: str) -> None:
        """Pass a note on, or count it."""
        if isinstance(message, RoutineNote):
            kind = type(message)
            self._counts[kind] = self._counts.get(kind, 0) + 1
            if self._counts[kind] > _GIVEN:
                return
        self._note(message)

    def __enter__(self) -> BatchNotes:
        """Return the function that takes the notes."""
        return self

    def __exit__(self, *_: object) -> None:
        """Say how many more files had each kind."""
        for kind, count in self._counts.items():
            if count > _GIVEN:
                self._note(f"{counted(count - _GIVEN, 'more file')} also had {kind.of_the_rest}")
