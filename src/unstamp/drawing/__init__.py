"""What the two problems share in showing a result: one interface, four kinds of output."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from unstamp._util.files import PathLike, checked_path, replace_file
from unstamp.drawing.figure import Figure
from unstamp.drawing.svg import to_svg
from unstamp.errors import InputError, of_type, whole_number

__all__ = ["Drawing"]

# Control characters, those that turn the text's direction, and the rest of what XML forbids.
_UNSAFE = (
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def kind_of(path: PathLike) -> str:
    """Return `svg`, `png` or `html` by a file's ending, or raise InputError."""
    kind = os.path.splitext(checked_path("a drawing's name", path))[1].lower().removeprefix(".")
    if kind not in ("svg", "png", "html", "htm"):
        raise InputError("a drawing's name must end in .svg, .png or .html", file=os.fspath(path))
    return "html" if kind == "htm" else kind


class Drawing(ABC):
    """A result as a picture. Jupyter shows it as it is."""

    def __init__(self, title: str) -> None:
        """Keep the title, which may be empty."""
        of_type("the title", title, str)
        self._title = re.sub(_UNSAFE, "?", title)

    @abstractmethod
    def _lines(self, width: int, color: bool, unicode: bool) -> Iterable[str]: ...

    @abstractmethod
    def _figure(self, title: str) -> Figure: ...

    @abstractmethod
    def html(self) -> str:
        """Return one interactive page that needs no other file and no network."""

    @property
    def advice(self) -> tuple[str, ...]:
        """The options that would show more. A figure leaves them out, since it goes on a slide."""
        return ()

    def text(self, width: int = 80, *, color: bool = False, unicode: bool = True) -> str:
        """Return text for a terminal of this width, with ANSI colours if asked."""
        lines = self._lines(max(whole_number("the width", width, 1), 12), color, bool(unicode))
        text = "\n".join(line.rstrip() for line in lines)
        return text if unicode else text.encode("ascii", "replace").decode()

    def svg(self) -> str:
        """Return an SVG image."""
        return to_svg(self._figure(self._title))

    def png(self) -> bytes:
        """Return a PNG image. Its font has only ASCII, so the title is spelled in that."""
        from anyascii import anyascii

        from unstamp.drawing.png import to_png

        return to_png(self._figure(anyascii(self._title)))

    def save(self, path: PathLike, *, inputs: Iterable[PathLike | int] = ()) -> None:
        """Write a .svg, .png or .html file, whole or not at all, and never over an input."""
        kind = kind_of(path)
        of_type("the inputs", inputs, Iterable)
        inputs = [
            each if isinstance(each, int) else checked_path("an input", each) for each in inputs
        ]
        data = (
            self.png() if kind == "png" else (self.svg() if kind == "svg" else self.html()).encode()
        )
        replace_file(path, data, inputs)

    def __str__(self) -> str:
        """Return the text for a plain terminal."""
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()
