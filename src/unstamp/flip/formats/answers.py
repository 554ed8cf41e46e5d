"""Write a solution in each of the output formats, and know a file that was written so."""

from __future__ import annotations

import os

from unstamp.errors import InputError, counted, whole_number
from unstamp.flip.solution import Solution
from unstamp.reading.source import check_format, plain_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

SPELL = "myon"
RESULT_KEYS = frozenset(["rows", "columns", "count", "lower_bound"])
"""Together, these keys tell a JSON result from other JSON."""


def flips(count: int) -> str:
    """Return a number of flips in words."""
    return counted(count, "flip")


def headline(solution: Solution) -> str:
    """Return one line that says what was found and how sure it is."""
    proven = f"not proven shortest (at least {solution.lower_bound})"
    proven = "proven shortest" if solution.optimal else proven
    return f"{flips(solution.count)} on {solution.rows}x{solution.columns}, {proven}"


def format_solution(
    solution: Solution, format: str = "spell", *, case: int | str | None = None
) -> str:
    """Return a solution as `solve` prints it. With a `case`, `ioi` starts with its #FILE line.

    >>> from unstamp import flip
    >>> print(format_solution(flip.solve(["011", "000"]), "ioi", case=4))
    #FILE xor 4
    1
    2 3 1 1
    """
    if not isinstance(solution, Solution):
        cause = f"format_solution takes a Solution, not {type(solution).__name__}"
        raise InputError(f"{cause}; Solution.from_json loads a saved one")
    format = str(format)
    check_format(format, OUTPUT_FORMATS)
    if not (case is None or isinstance(case, str)):
        whole_number("the case", case, 0)
    write, _ = _FORMATS[format]
    text = write(solution)
    return f"#FILE xor {case}\n{text}" if format == "ioi" and case is not None else text


def has_form(data: bytes, format: str) -> bool:
    """Whether a file looks as unstamp writes a format, whatever its numbers are."""
    _, is_ours = _FORMATS[format]
    return is_ours(data)


def ioi_case(name: str) -> int | None:
    """Return the number in a file's name such as xor7.in."""
    stem = os.path.basename(name).partition(".")[0]
    return int(stem[3:]) if stem.startswith("xor") and stem[3:].isdecimal() else None


def _listed(heading: object, entries: Iterable[str]) -> str:
    return "\n".join([str(heading), *entries])


def _as_words(solution: Solution) -> str:
    entries = (f"  rows {t}:{b}, columns {x}:{r}" for t, x, b, r in solution.rectangles)
    return _listed(headline(solution), entries)


def _as_ioi(solution: Solution) -> str:
    return _listed(
        solution.count, (f"{x + 1} {r} {t + 1} {b}" for t, x, b, r in solution.rectangles)
    )


def _as_csv(solution: Solution) -> str:
    return _listed(
        "top,left,bottom,right", (f"{t},{x},{b},{r}" for t, x, b, r in solution.rectangles)
    )


def json_line(solution: Solution, **more: object) -> str:
    """Return the text of `to_json` and further keys, without copying millions of rectangles."""
    import json

    fields = dict(vars(solution))
    if solution.certificate:
        fields["certificate"] = solution.certificate.to_json()
    else:
        del fields["certificate"]
    return json.dumps(fields | more, check_circular=False)


def _as_path(solution: Solution) -> str:
    """Return the flips as one path, whose even-odd rule fills exactly the board's ones."""
    size = f'width="{solution.columns}" height="{solution.rows}"'
    view = f'viewBox="0 0 {solution.columns} {solution.rows}"'
    steps = "".join(f"M{x} {t}H{r}V{b}H{x}Z" for t, x, b, r in solution.rectangles)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view} shape-rendering="crispEdges">'
        f'<path fill-rule="evenodd" d="{steps}"/></svg>'
    )


def _is_json(data: bytes) -> bool:
    """Whether a file holds only results, or is no JSON and has a line that starts as one does."""
    import re

    from unstamp.reading.nested import json_values

    try:
        values = [value for _, value in json_values(plain_text(data).decode())]
    except InputError:
        start = b'{"rows": 0, "columns": 0, "count": 0, "lower_bound"'
        is_cut_short = start.startswith(_with_zeros(data.strip(b"\0 \r\n")[:1000]))
        pattern = rb'^\{\s*"rows":\s*\d+,\s*"columns":\s*\d+,\s*"count":\s*\d+,\s*"lower_bound"'
        return is_cut_short or bool(re.search(pattern, data, re.MULTILINE))
    return all(isinstance(value, dict) and value.keys() >= RESULT_KEYS for value in values)


def _lines_like(line: bytes, first: bytes = b"") -> Callable[[bytes], bool]:
    """Return a test that each line matches a pattern, in which 0 stands for any number."""

    def matches(data: bytes) -> bool:
        import re

        lines = _with_zeros(data).splitlines()
        starts_right = not lines or lines[0].startswith(first)
        return starts_right and all(re.fullmatch(line, each) for each in set(lines))

    return matches


def _with_zeros(data: bytes) -> bytes:
    import re

    return re.sub(rb"\d+", b"0", data)


_PATH = rb'<svg .* shape-rendering="crispEdges"><path fill-rule="evenodd" d="[MHVZ0 ]*"/></svg>'
# Each format's writer, and the test of its form.
_FORMATS: dict[str, tuple[Callable[[Solution], str], Callable[[bytes], bool]]] = {
    "spell": (lambda solution: SPELL * solution.count, _lines_like(rb"(myon)*+")),
    "count": (lambda solution: str(solution.count), _lines_like(rb"0")),
    "rectangles": (_as_words, _lines_like(rb"0 flips? on 0x0, .*|  rows 0:0, columns 0:0")),
    "ioi": (_as_ioi, _lines_like(rb"#FILE xor 0|0|0 0 0 0")),
    "json": (json_line, _is_json),
    "csv": (_as_csv, _lines_like(rb"top,left,bottom,right|0,0,0,0", first=b"top")),
    "svg": (_as_path, _lines_like(_PATH)),
}
OUTPUT_FORMATS = tuple(_FORMATS)
