"""The frame of an interactive page: one file that is not allowed to use the network."""

from __future__ import annotations

import re
from html import escape
from importlib.resources import files
from string import Template


def _asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def prose(text: str) -> str:
    """Return text as markup in which no line breaks inside an option."""
    return re.sub(r"(solve )?--[a-z]+", r'<span class="option">\g<0></span>', escape(text))


def page(package: str, scripts: list[str], title: str, summary: str, **markup: str) -> str:
    """Return the page made of a package's `page.html` and its scripts.

    The title and the summary are text. The `markup` fills the places in `page.html` as it is.
    """
    shared = [_asset("unstamp.drawing", name) for name in ("paper.js", "keys.js")]
    return Template(_asset("unstamp.drawing", "frame.html")).substitute(
        title=escape(title),
        summary=escape(summary),
        body=Template(_asset(package, "page.html")).substitute(markup),
        script="\n".join([*shared, *(_asset(package, name) for name in scripts)]),
    )
