"""A figure as PNG, through Pillow."""

from __future__ import annotations

import io
from functools import cache

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont, ImageOps

from unstamp.drawing.figure import INK, PAPER, Bitmap, Figure, Label

_DENSITY = 2  # Pixels to a unit of the figure.
_SMOOTHING = 2  # Pillow does not smooth polygons, so they are drawn larger and reduced.
_SCALE = _DENSITY * _SMOOTHING
_LEAST_INK = 70  # Of 255: a lone cell shows, and text is still darker than its halo.

_font = cache(ImageFont.load_default)


def to_png(figure: Figure) -> bytes:
    """Return the bytes of a PNG file."""
    image = Image.new("RGB", (round(figure.width) * _SCALE, round(figure.height) * _SCALE), PAPER)
    pen = ImageDraw.Draw(image, "RGBA")
    for item in figure.items:
        if isinstance(item, Bitmap):
            image.paste(bitmap_image(item), (round(item.x * _SCALE), round(item.y * _SCALE)))
        elif isinstance(item, Label):
            place, anchor = (item.x * _SCALE, item.y * _SCALE), "ms" if item.centred else "ls"
            pen.text(place, item.text, item.color, _font(item.size * _SCALE), anchor)
        else:
            points = [(x * _SCALE, y * _SCALE) for x, y in item.points]
            if item.fill:
                pen.polygon(points, (*ImageColor.getrgb(item.fill), round(255 * item.opacity)))
            if item.stroke:
                pen.line(points + points[:2], item.stroke, round(item.thickness * _SCALE), "curve")
    data = io.BytesIO()
    image.reduce(_SMOOTHING).save(data, "PNG")
    return data.getvalue()


def bitmap_image(bitmap: Bitmap) -> Image.Image:
    """Return a bitmap at the size of its box. Cells too small to see are grey, and never lost."""
    levels = b"".join(bitmap.lines).translate(bytes.maketrans(b"01", b"\0\xff"))
    cells = Image.frombytes("L", (len(bitmap.lines[0]), len(bitmap.lines)), levels)
    size = max(1, round(bitmap.width * _SCALE)), max(1, round(bitmap.height * _SCALE))
    ink = cells.resize(size, Image.Resampling.BOX)
    if bitmap.is_fine:
        units = min(cells.width, round(bitmap.width)), min(cells.height, round(bitmap.height))
        share = cells.convert("F").resize(units, Image.Resampling.BOX)
        touched = share.point(lambda level: level * 1e9).convert("L")  # Any ink at all is 255.
        faint = touched.point(lambda level: min(level, _LEAST_INK))
        ink = ImageChops.lighter(ink, faint.resize(size, Image.Resampling.NEAREST))
    return ImageOps.colorize(ink, PAPER, INK)
