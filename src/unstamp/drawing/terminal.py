"""Colours and paragraphs for a terminal."""

from __future__ import annotations

import textwrap

BLUE, YELLOW, GREEN, RED, MAGENTA = "34", "33", "32", "1;31", "1;35"


def paint(text: str, code: str | None, color: bool) -> str:
    """Return text in an ANSI style, if colour is on."""
    return f"\x1b[{code}m{text}\x1b[0m" if color and code and text.strip() else text


def paragraphs(width: int, *texts: str) -> list[str]:
    """Return the lines of each text that is not empty, wrapped."""
    return [line for text in texts for line in textwrap.wrap(text, width)]
