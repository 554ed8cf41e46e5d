"""The 4-cycles through an edge, found by intersecting the neighbours of two lines."""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from unstamp.flip.large.bits import count_bits
from unstamp.flip.large.graph import (
    Graph,
    across,
    between,
    degree,
    lowest_neighbour,
    shared_word,
    word_count,
)
from unstamp.flip.large.jit import Flags, Floats, Ints, helper, hot

# The neighbours that an estimate looks at. An edge on few 4-cycles mostly has fewer than this.
_SAMPLE = 48
_WORDS_PER_STEP = 20_000_000  # About 20 ms.
_CALLS_PER_STEP = 50  # As Python a step takes 10 s, and can be stopped only between two calls.


def count_squares(graph: Graph) -> Generator[float, None, Floats]:
    """Return about how many 4-cycles pass through each edge, working in steps as a task does."""
    squares = np.zeros(graph.edges)
    words_per_edge = _SAMPLE * (1 + graph.vertices // 128)
    edges = 1 + _WORDS_PER_STEP // words_per_edge
    for first in range(0, graph.edges, edges):
        stop = min(first + edges, graph.edges)
        yield (stop - first) * words_per_edge * 1e-9
        part = 1 + edges // _CALLS_PER_STEP
        for start in range(first, stop, part):
            _estimate(graph, start, min(start + part, stop), squares)
    return squares


@helper
def quieter_end(graph: Graph, edge: int) -> int:
    """Return the end of an edge that has fewer edges."""
    row: int = graph.row[edge]
    column: int = graph.column[edge]
    return row if degree(graph, row) <= degree(graph, column) else column


@hot
def _estimate(graph: Graph, first: int, stop: int, squares: Floats) -> None:
    for edge in range(first, stop):
        near = quieter_end(graph, edge)
        far = across(graph, edge, near)
        stride = 1 + (degree(graph, near) - 1) // _SAMPLE
        found = 0
        for place in range(graph.start[near] + edge % stride, graph.start[near + 1], stride):
            other = across(graph, graph.around[place], near)
            if other != far:
                found -= 1  # They share `near` itself.
                for word in range(word_count(graph, far)):
                    found += count_bits(shared_word(graph, far, other, word))
        squares[edge] = found * stride


@hot
def list_squares(graph: Graph, chosen: Flags, found: Ints) -> int:
    """Write each 4-cycle through a chosen edge once, as many as fit, and return their number."""
    filled = 0
    for edge in range(len(chosen)):
        if not chosen[edge]:
            continue
        near = quieter_end(graph, edge)
        far = across(graph, edge, near)
        for second in graph.around[graph.start[near] : graph.start[near + 1]]:
            if second == edge or (chosen[second] and second < edge):
                continue
            other = across(graph, second, near)
            for word in range(word_count(graph, far)):
                bits = shared_word(graph, far, other, word)
                while bits:
                    opposite = lowest_neighbour(graph, far, word, bits)
                    bits &= bits - 1
                    third, fourth = between(graph, other, opposite), between(graph, opposite, far)
                    earlier = (chosen[third] and third < edge) or (chosen[fourth] and fourth < edge)
                    if opposite == near or earlier:
                        continue
                    if filled == len(found):
                        return filled // 4
                    found[filled], found[filled + 1] = edge, second
                    found[filled + 2], found[filled + 3] = third, fourth
                    filled += 4
    return filled // 4
