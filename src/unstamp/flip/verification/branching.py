"""Check a branching proof. It names only the corner at each node; the cases are found here.

docs/certificates.md specifies both rules. Each function returns if its claim is proven, and raises
VerificationError otherwise.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from unstamp.errors import VerificationError, quoted
from unstamp.flip.solution import Corner, OddSet
from unstamp.flip.verification.budget import Budget
from unstamp.flip.verification.cycles import (
    Cycle,
    Graph,
    OddCorners,
    cycles_from,
    lightest_cycle,
    shortest_paths,
)

MOST_CORNERS_BY_FLIPS = 256  # This keeps a step short. The solver stops at 120.
CORNERS_PER_STEP = 16  # Seeing whether so many are in use takes about as long as another step.


def check_by_flips(
    corners: Sequence[Corner], flips: int, branches: Iterator[Corner], budget: Budget
) -> None:
    """Prove that it takes at least so many flips to clear some odd corners.

    For any odd corner, some shortest answer has a flip on it and on one more odd corner in
    each of its two lines. So it is enough to refute what each such flip leaves.
    """
    if len(corners) > MOST_CORNERS_BY_FLIPS:
        raise VerificationError(f"the rule 'flips' is for {MOST_CORNERS_BY_FLIPS} corners at most")
    ys, xs = sorted({y for y, _ in corners}), sorted({x for _, x in corners})
    row = {y: 1 << (rank * len(xs)) for rank, y in enumerate(ys)}
    column = {x: 1 << rank for rank, x in enumerate(xs)}  # The bit of (y, x) is row * column.
    refuted: dict[int, int] = {}  # odd corners -> the most flips known to be too few

    def refute(odd: int, allowed: int) -> None:
        if odd.bit_count() > 4 * allowed or refuted.get(odd, -1) >= allowed:
            return
        if not odd:
            raise VerificationError("fewer flips are enough")
        y, x = _next_branch(branches)
        if not odd & (row.get(y, 0) * column.get(x, 0)):
            raise VerificationError(f"it branches on ({y}, {x}), which is not odd at that point")
        other_ys = [other for other in ys if other != y and odd & (row[other] * column[x])]
        other_xs = [other for other in xs if other != x and odd & (row[y] * column[other])]
        budget.spend(len(ys) + len(xs) + len(other_ys) * len(other_xs))
        for other_y in other_ys:
            for other_x in other_xs:
                flip = (row[y] + row[other_y]) * (column[x] + column[other_x])
                refute(odd ^ flip, allowed - 1)
        refuted[odd] = allowed

    refute(sum(row[y] * column[x] for y, x in corners), flips - 1)


def check_by_cycles(
    piece: OddCorners,
    sets: Sequence[OddSet],
    lightest: int,
    flips: int,
    branches: Iterator[Corner],
    budget: Budget,
) -> None:
    """Prove that it takes at least so many flips to clear a piece.

    One flip fewer needs a split into so many cycles. The *slack* is what the corners that are left
    weigh, less `lightest` for each cycle still wanted, and it cannot be negative. Any corner lies
    on one cycle of that split, so try each in turn.
    """
    if lightest_cycle(piece, sets, lightest, budget) < lightest:
        raise VerificationError(f"a cycle weighs less than {quoted(lightest)}")
    total = sum(piece.values()) + sum(weight * (len(corners) // 2) for weight, corners in sets)
    slack = total - (len(piece) // 2 - flips + 1) * lightest
    if slack < 0:
        return
    graph = Graph(piece, sets)
    cases: dict[Corner, list[Cycle]] = {}
    listed: dict[Corner, int] = {}  # corner -> the slack within which its cases are complete
    used: set[Corner] = set()
    even: set[int] = set()  # The sets with an even number of corners left.

    def node(left: int) -> Iterator[int]:
        """Take each cycle that fits, and while it is in use yield the slack that remains."""
        if len(used) == len(piece):
            raise VerificationError("fewer flips are enough")
        corner = _next_branch(branches)
        if corner not in piece or corner in used:
            raise VerificationError(f"it branches on {corner}, which is not left at that point")
        if listed.get(corner, -1) < left:
            listed[corner] = left
            row, column, limit = corner[0], ~corner[1], lightest + left
            distance, _ = shortest_paths(graph, column, limit, budget)
            cases[corner] = sorted(cycles_from(graph, column, row, distance, limit, budget))
        steps = 1
        for weight, cycle, odd in cases[corner]:
            if weight - lightest > left:
                break
            steps += 1 + len(cycle) // CORNERS_PER_STEP
            if used.isdisjoint(cycle):
                # An odd number of corners out of an even number breaks up one more pair.
                broken = sum(graph.set_weights[each] for each in odd if each in even)
                budget.spend(steps + len(cycle) + len(odd))
                steps = 0
                if weight - lightest + broken <= left:
                    used.update(cycle)
                    even.symmetric_difference_update(odd)
                    yield left - (weight - lightest + broken)
                    even.symmetric_difference_update(odd)
                    used.difference_update(cycle)
        budget.spend(steps)

    stack = [node(slack)]  # Too deep for recursion: a split can have thousands of cycles.
    while stack:
        left = next(stack[-1], None)
        if left is None:
            stack.pop()
        else:
            stack.append(node(left))


def _next_branch(branches: Iterator[Corner]) -> Corner:
    corner = next(branches, None)
    if corner is None:
        raise VerificationError("a branch is missing")
    return corner
