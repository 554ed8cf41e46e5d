"""Find the data that follows an image in its file, which Pillow passes over."""

from __future__ import annotations

import re

_GAP = rb"(?:\s|#[^\r\n]*+)++"
_NETPBM = re.compile(rb"P([2356f])" + (_GAP + rb"([-+.\deE]++)") * 3 + rb"\r?\s")
_JPEG_MARKER = re.compile(rb"\xff[^\0\xff\xd0-\xd8\1]")


def has_leftover(data: bytes, kind: str | None) -> bool:
    """Whether more than padding follows the end of an image that could be read."""
    return bool(data[_end(data, kind) :].strip(b"\0 \t\r\n"))


def _end(data: bytes, kind: str | None) -> int:
    if kind == "PNG":
        place = 8
        while place < len(data) and data[place + 4 : place + 8] != b"IEND":
            place += 12 + int.from_bytes(data[place : place + 4], "big")
        return place + 12
    if kind == "JPEG":
        place = 2
        while (marker := _JPEG_MARKER.search(data, place)) and marker[0] != b"\xff\xd9":
            place = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2], "big")
        return marker.end() if marker else len(data)
    if kind == "GIF":
        return _gif_end(data)
    if kind == "BMP":
        return int.from_bytes(data[2:6], "little") or len(data)
    if kind == "WEBP":
        return 8 + int.from_bytes(data[4:8], "little")
    if kind == "QOI" and b"\0" * 7 + b"\1" in data[14:]:
        return data.index(b"\0" * 7 + b"\1", 14) + 8
    if kind == "PPM" and (header := _NETPBM.match(data)):
        return _netpbm_end(data, header)
    return len(data)  # The others hold offsets to their parts, and have no end of their own.


def _gif_end(data: bytes) -> int:
    def palette(flags: bytes) -> int:
        return 6 << (flags[0] & 7) if flags >= b"\x80" else 0

    place = 13 + palette(data[10:11])
    while data[place : place + 1] in (b"!", b","):
        place += 2 if data[place] == ord("!") else 11 + palette(data[place + 9 : place + 10])
        while place < len(data) and data[place]:
            place += 1 + data[place]
        place += 1
    return place + 1


def _netpbm_end(data: bytes, header: re.Match[bytes]) -> int:
    kind, (width, height, top) = header[1], map(float, header.group(2, 3, 4))
    values = int(width * height) * (3 if kind in b"36" else 1)
    if kind in b"23":
        written = len(re.sub(rb"#[^\r\n]*", b"", data[header.end() :]).split())
        return len(data) if written <= values else header.end()
    if kind == b"f":
        return header.end() + 4 * values
    return header.end() + values * (1 if top < 256 else 2)
