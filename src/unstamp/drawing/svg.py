"""A figure as SVG."""

from __future__ import annotations

import base64
import io
import re
from collections.abc import Iterable
from html import escape

from unstamp.drawing.figure import INK, PAPER, Bitmap, Figure, Label, Shape

_MOST_RUNS = 20_000  # A bitmap with more runs of ones is smaller and quicker as a PNG.


def to_svg(figure: Figure) -> str:
    """Return a complete SVG document."""
    width, height = round(figure.width), round(figure.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">\n'
        f"<title>{escape(figure.description)}</title>\n"
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
        f"{elements(figure.items)}\n</svg>\n"
    )


def elements(items: Iterable[Shape | Label | Bitmap]) -> str:
    """Return one SVG element for each item."""
    return "\n".join(map(_element, items))


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _element(item: Shape | Label | Bitmap) -> str:
    if isinstance(item, Shape):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in item.points)
        opacity = f' fill-opacity="{item.opacity}"' if item.opacity < 1 else ""
        stroke = f' stroke="{item.stroke}" stroke-width="{item.thickness}"' if item.stroke else ""
        return f'<polygon points="{points}" fill="{item.fill or "none"}"{opacity}{stroke}/>'
    place = f'x="{_number(item.x)}" y="{_number(item.y)}"'
    if isinstance(item, Label):
        anchor = ' text-anchor="middle"' if item.centred else ""
        style = f'font-size="{item.size}" fill="{item.color}"{anchor}'
        return f"<text {place} {style}>{escape(item.text)}</text>"
    box = f'{place} width="{_number(item.width)}" height="{_number(item.height)}"'
    box += ' preserveAspectRatio="none"'
    if item.is_fine or sum(line.count(b"01") + 1 for line in item.lines) > _MOST_RUNS:
        return f'<image {box} href="data:image/png;base64,{_as_png(item)}"/>'
    path = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, line in enumerate(item.lines)
        for run in re.finditer(b"1+", line)
    )
    view = f"0 0 {len(item.lines[0])} {len(item.lines)}"
    return f'<svg {box} viewBox="{view}"><path fill="{INK}" d="{path}"/></svg>'


def _as_png(bitmap: Bitmap) -> str:
    from unstamp.drawing.png import bitmap_image

    data = io.BytesIO()
    bitmap_image(bitmap).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()
