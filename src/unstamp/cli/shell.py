"""Words for a command that the user can copy."""

from __future__ import annotations

import os
import shlex


def as_argument(path: str) -> str:
    """Return a path that cannot be taken for an option."""
    return os.path.join(".", path) if path.startswith("-") else path


def shell_words(words: list[str]) -> str:
    """Quote words for any POSIX shell, in printable characters that survive being copied."""
    quoted = []
    for word in words:
        body = word.rstrip("\n")  # A shell drops the line feeds at the end of what printf prints.
        if word.isprintable():
            quoted.append(shlex.quote(word))
        else:
            plain = set(range(32, 127)) - set(b"'\\")
            escaped = "".join(chr(b) if b in plain else f"\\0{b:03o}" for b in os.fsencode(body))
            ending = shlex.quote(word[len(body) :]) if body != word else ""
            quoted.append(f"\"$(printf %b '{escaped}')\"{ending}")
    return " ".join(quoted)
