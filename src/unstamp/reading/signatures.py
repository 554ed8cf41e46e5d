"""Tell a kind of file by its first bytes, so that it can be read or refused by name."""

from __future__ import annotations

from unstamp.reading.source import BinaryError, plain_text

IMAGES = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WebP", "AVIF", "ICO", "QOI", "PGM", "PPM", "PFM")
"""The kinds that Pillow is asked to read. For some others it would run another program."""

_BINARY = (
    (0, b"\x89PNG", "PNG"),
    (0, b"\xff\xd8\xff", "JPEG"),
    (0, b"GIF8", "GIF"),
    (0, b"BM", "BMP"),
    (0, (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"), "TIFF"),
    (8, b"WEBP", "WebP"),
    (4, (b"ftypavi", b"ftypmif1avif"), "AVIF"),
    (0, b"\0\0\1\0", "ICO"),
    (0, b"qoif", "QOI"),
    (4, (b"ftyphei", b"ftypmif1"), "HEIF image"),
    (0, (b"\0\0\0\x0cjP", b"\xff\x4f\xff\x51"), "JPEG 2000 image"),
    (0, (b"\0\0\0\x0cJXL", b"\xff\x0a"), "JPEG XL image"),
    (0, b"8BPS", "Photoshop image"),
    (0, (b"\x0a\x05\x01", b"\x0a\x02\x01"), "PCX image"),
    (0, b"\x01\xda", "SGI image"),
    (0, b"DDS ", "DDS image"),
    (0, b"icns", "ICNS image"),
    (-18, b"TRUEVISION-XFILE", "TGA image"),
    (0, b"PK\3\4", "ZIP archive, such as .xlsx or .npz"),
    (0, b"\xd0\xcf\x11\xe0", "Excel or Word document"),
    (0, b"\x1f\x8b", "gzip archive"),
)
_TEXT = (
    (b"\x93NUMPY", "NPY"),
    (b"%PDF-", "PDF document"),
    (b"%!PS", "PostScript document"),
    (b"/* XPM", "XPM image"),
    (b"P7\n", "PAM image"),
)
_NETPBM = {
    b"1": "PBM",
    b"4": "PBM",
    b"2": "PGM",
    b"5": "PGM",
    b"3": "PPM",
    b"6": "PPM",
    b"f": "PFM",
}


def identify(data: bytes) -> tuple[str | None, bytes]:
    """Return the kind of a file, or None for other text, and its data, as plain text if it is."""
    kind = _kind_of_any(data)
    if kind not in (None, "XBM"):
        return kind, data
    try:
        text = plain_text(data)
    except BinaryError:
        kind = _kind_of_binary(data)
        if kind is None:
            raise
        return kind, data
    return _kind_of_any(text), text


def _kind_of_binary(data: bytes) -> str | None:
    """Name the kind of data that is known not to be text."""
    return next((name for at, start, name in _BINARY if data.startswith(start, at)), None)


def _kind_of_any(data: bytes) -> str | None:
    """Name the kinds whose start no title would have, though they may pass for text."""
    head = data[:2000]
    after = head[2:].lstrip()[:1]
    if head[:1] == b"P" and head[2:3] in b" \t\r\n#" and (after.isdigit() or after == b"#"):
        return _NETPBM.get(head[1:2])
    if b"#define" in head and b"_bits" in head:
        return "XBM"
    if head.startswith(b"<") and b"<svg" in head:
        return "SVG image"
    return next((name for start, name in _TEXT if head.startswith(start)), None)
