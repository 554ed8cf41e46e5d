"""Say how a saved test differs from the tidy form of its cases."""

from __future__ import annotations

import json

from unstamp.reading.source import plain_text


def untidiness(data: bytes, tidy: bytes) -> str:
    """Return the differences, as words that can follow "it"."""
    found = []
    encoding = json.detect_encoding(data)
    if encoding == "utf-8-sig":
        found.append("starts with a byte order mark")
    elif encoding != "utf-8":
        found.append(f"is in {encoding[:6].upper()}")
    if "\r" in (text := data.decode(encoding, errors="replace")):
        found.append("has CRLF line ends" if "\r\n" in text else "has CR line ends")
    found += _layout(plain_text(data), tidy)
    return ", and ".join(found) or "has characters that the statement's format does not have"


def _layout(text: bytes, tidy: bytes) -> list[str]:
    found = []
    if text.split() == tidy.split()[:-1]:
        found.append("has no closing 0")
        tidy = tidy.removesuffix(b"0\n")
    elif text.split() != tidy.split():
        return ["is not in the statement's format"]
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < len(text.splitlines()):
        found.append("has a blank line")
    if [line.split() for line in lines] != [line.split() for line in tidy.splitlines()]:
        is_one = len(lines) == 1
        found.append("is all on one line" if is_one else "has line breaks in other places")
    elif lines != tidy.splitlines():
        found.append("has other spacing within a line")
    if not text.endswith(b"\n"):
        found.append("has no line feed at its end")
    return found
