"""Check a branching proof. It names only the corner at each node; the cases are found here.

docs/formats.md specifies both rules. Each function returns if its claim is proven, and raises
VerificationError otherwise.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence

from unstamp.errors import VerificationError, quoted
from unstamp.flip.verification.weights import Corner, Graph, Tick, Weights, graph_of, lightest_cycle

# These limits keep a check within seconds. The solver's own are lower.
MOST_BRANCHES = 500_000
MOST_CORNERS_BY_FLIPS = 256
MOST_CYCLES = 20_000  # Through one corner.
MOST_STEPS = 1_000_000  # To list those.

Case = tuple[int, list[Corner]]
"""A cycle's excess, which is its weight less the lightest, and its corners."""


def check_by_flips(corners: Sequence[Corner], flips: int, branches: Iterator[Corner]) -> None:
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
        for other_y in other_ys:
            for other_x in other_xs:
                flip = (row[y] + row[other_y]) * (column[x] + column[other_x])
                refute(odd ^ flip, allowed - 1)
        refuted[odd] = allowed

    refute(sum(row[y] * column[x] for y, x in corners), flips - 1)


def check_by_cycles(
    piece: Weights, lightest: int, flips: int, branches: Iterator[Corner], tick: Tick
) -> None:
    """Prove that it takes at least so many flips to clear a piece.

    One flip fewer needs a split into so many cycles that their excesses, none negative, add
    up to at most the slack. Any corner lies on one cycle of that split, so try each in turn.
    """
    if lightest_cycle(piece, lightest, tick) < lightest:
        raise VerificationError(f"a cycle weighs less than {quoted(lightest)}")
    slack = sum(piece.values()) - (len(piece) // 2 - flips + 1) * lightest
    if slack < 0:
        return
    graph = graph_of(piece)
    cases: dict[Corner, list[Case]] = {}
    used: set[Corner] = set()

    def node(left: int) -> Iterator[int]:
        """Take each cycle that fits, and while it is in use yield the slack that remains."""
        tick()
        if len(used) == len(piece):
            raise VerificationError("fewer flips are enough")
        corner = _next_branch(branches)
        if corner not in piece or corner in used:
            raise VerificationError(f"it branches on {corner}, which is not left at that point")
        if corner not in cases:
            found = _cycles_through(graph, corner, lightest + slack)
            cases[corner] = [(weight - lightest, cycle) for weight, cycle in found]
        for excess, cycle in cases[corner]:
            if excess > left:
                break
            if used.isdisjoint(cycle):
                used.update(cycle)
                yield left - excess
                used.difference_update(cycle)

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


def _cycles_through(graph: Graph, corner: Corner, limit: int) -> list[tuple[int, list[Corner]]]:
    """Return each cycle through a corner that weighs at most `limit`, after its weight, sorted.

    A cycle starts at the corner, goes along its row, and comes home along its column.
    """
    row, home = corner[0], ~corner[1]
    distance = _distances(graph, home, limit // 2)  # No line of such a cycle is further away.
    found: list[tuple[int, list[Corner]]] = []
    paths = [(graph[row][home], [row], [corner])]
    steps = 0
    while paths:
        total, lines, corners = paths.pop()
        line = lines[-1]
        steps += len(graph[line]) + len(lines)
        if steps > MOST_STEPS or len(found) > MOST_CYCLES:
            raise VerificationError(f"the corner {corner} lies on too many cycles to check")
        for other, weight in graph[line].items():
            if total + weight + distance.get(other, limit) > limit or other in lines:
                continue
            crossing = (line, ~other) if line >= 0 else (other, ~line)
            if other != home:
                paths.append((total + weight, [*lines, other], [*corners, crossing]))
            elif line != row:
                found.append((total + weight, [*corners, crossing]))
    return sorted(found)


def _distances(graph: Graph, source: int, radius: int) -> dict[int, int]:
    """Return how far each line within a radius is from the source, by Dijkstra's algorithm."""
    distance = {source: 0}
    heap = [(0, source)]
    while heap:
        reached, line = heapq.heappop(heap)
        if reached == distance[line]:
            for other, weight in graph[line].items():
                if reached + weight < distance.get(other, radius + 1):
                    distance[other] = reached + weight
                    heapq.heappush(heap, (reached + weight, other))
    return distance
