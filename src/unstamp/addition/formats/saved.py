"""Load a solution that was saved as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.picture import MOST_WIDTH, from_values, toggled
from unstamp.addition.solution import Repair, Solution
from unstamp.addition.verification.overprint import check_sum, differences, overprint
from unstamp.errors import InputError, VerificationError, whole_number
from unstamp.reading.nested import saved_fields

if TYPE_CHECKING:
    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike


def read_solution(saved: object, picture: PictureLike | None, font: FontLike) -> Solution:
    """Return a saved solution, whose addition is verified. See `Solution.from_json`."""
    fields = saved_fields(saved, ("width", "solvable", "first", "second", "sum"), "repairs")
    width = whole_number("the width", fields["width"], 1, MOST_WIDTH)
    fields |= {"repairs": _repairs(fields["repairs"], width), "font": as_font(font)}
    given = from_values(b"?" * (9 * width + 4), width) if picture is None else as_picture(picture)
    solution = Solution(**fields, picture=given)
    if solution.solvable != (solution.first is not None and not solution.repairs):
        raise InputError("a solution is solvable if it has three lines and needs no repair")
    if solution.first is None:
        return solution
    lines = str(solution).split()
    try:
        check_sum(lines, width)
    except VerificationError as error:
        raise InputError(str(error)) from None
    printed = overprint(lines, solution.font)
    places = {(2 * r.row + (r.kind == "vertical"), r.index) for r in solution.repairs or ()}
    if picture is None:
        return Solution(**fields, picture=toggled(printed, *places))
    if set(differences(given, printed)) != places:
        raise InputError("the saved addition, with its repairs, does not print as the picture")
    return solution


def _repairs(saved: Any, width: int) -> tuple[Repair, ...] | None:
    if saved is None:
        return None
    try:
        repairs = tuple(Repair(kind=r["kind"], row=r["row"], index=r["index"]) for r in saved)
    except (TypeError, KeyError):
        raise InputError("the repairs are a list, each with kind, row and index") from None
    for repair in repairs:
        whole_number("the index", repair.index, 0, width - (repair.kind != "vertical"))
    return repairs
