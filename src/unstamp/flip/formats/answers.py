"""Write a solution in each of the output formats."""

from __future__ import annotations

from unstamp.errors import counted
from unstamp.reading.source import check_format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.flip.solution import Solution

OUTPUT_FORMATS = ("spell", "count", "rectangles", "ioi", "json", "csv", "svg")
SPELL = "myon"


def flips(count: int) -> str:
    """Return a number of flips in words."""
    return counted(count, "flip")


def headline(solution: Solution) -> str:
    """Return one line that says what was found and how sure it is."""
    proven = f"not proven shortest (at least {solution.lower_bound})"
    proven = "proven shortest" if solution.optimal else proven
    return f"{flips(solution.count)} on {solution.rows}x{solution.columns}, {proven}"


def format_solution(solution: Solution, format: str = "spell", *, case: int | None = None) -> str:
    """Return a solution as `solve` prints it. With a `case`, `ioi` starts with its #FILE line.

    >>> from unstamp import flip
    >>> print(format_solution(flip.solve(["011", "000"]), "ioi", case=4))
    #FILE xor 4
    1
    2 3 1 1
    """
    if format == "spell":
        return SPELL * solution.count
    check_format(format, OUTPUT_FORMATS)
    if format == "json":
        return json_line(solution)
    if format == "svg":
        return _as_path(solution)
    lines = [str(solution.count)]
    if format == "rectangles":
        lines = [headline(solution)]
        lines += [f"  rows {t}:{b}, columns {x}:{r}" for t, x, b, r in solution.rectangles]
    elif format == "csv":
        lines = ["top,left,bottom,right"]
        lines += [f"{t},{x},{b},{r}" for t, x, b, r in solution.rectangles]
    elif format == "ioi":
        lines = lines if case is None else [f"#FILE xor {case}", *lines]
        lines += [f"{x + 1} {r} {t + 1} {b}" for t, x, b, r in solution.rectangles]
    return "\n".join(lines)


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
