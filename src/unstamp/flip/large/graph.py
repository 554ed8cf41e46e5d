"""The corner graph as arrays, its connected pieces, and cycles in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from unstamp.flip.large.bits import count_bits, unsigned
from unstamp.flip.large.jit import Flags, Ints, Longs, helper, kernel

_Number = TypeVar("_Number", np.int64, np.float64)


class Graph(NamedTuple):
    """A bipartite graph. Horizontal lines are vertices 0..rows-1, vertical lines follow."""

    rows: int
    row: Ints  # edge -> its horizontal vertex
    column: Ints  # edge -> its vertical vertex
    start: Ints  # the edges at vertex v are around[start[v]:start[v + 1]]
    around: Ints
    edge_at: Ints  # [row, column - rows] -> edge, or -1
    word_start: Longs  # the neighbours of v are the bits of words[word_start[v]:word_start[v + 1]]
    words: Longs

    @property
    def edges(self) -> int:
        """The number of edges."""
        return len(self.row)

    @property
    def vertices(self) -> int:
        """The number of vertices."""
        return len(self.start) - 1


class Lists(NamedTuple):
    """Lists of numbers, of any lengths. List i is item[start[i]:start[i + 1]].

    A cycle is the list of its edges, in the order of a walk round it.
    """

    start: Ints
    item: Ints

    @property
    def size(self) -> int:
        """The number of lists."""
        return len(self.start) - 1

    def owners(self) -> Ints:
        """Return the list of each place in `item`."""
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.start))

    def totals(self, weight: NDArray[_Number]) -> NDArray[_Number]:
        """Return the sum of the items' weights in each list."""
        return np.add.reduceat(weight[self.item], self.start[:-1])

    def select(self, chosen: Ints | Longs) -> Lists:
        """Return the lists with the chosen indices."""
        lengths = np.diff(self.start)[chosen]
        start = np.concatenate(([0], np.cumsum(lengths))).astype(np.int32)
        places = np.repeat(self.start[chosen] - start[:-1], lengths) + np.arange(start[-1])
        return Lists(start, self.item[places])

    def join(self, *others: Lists) -> Lists:
        """Return these lists followed by the others."""
        lengths = np.concatenate([[0], *(np.diff(each.start) for each in (self, *others))])
        items = np.concatenate([each.item for each in (self, *others)])
        return Lists(np.cumsum(lengths, dtype=np.int32), items)


NO_LISTS = Lists(np.zeros(1, np.int32), np.zeros(0, np.int32))


@helper
def across(graph: Graph, edge: int, vertex: int) -> int:
    """Return the other end of an edge."""
    other: int = graph.row[edge] + graph.column[edge] - vertex
    return other


@helper
def between(graph: Graph, one: int, other: int) -> int:
    """Return the edge between two vertices of opposite sides, or -1."""
    edge: int = graph.edge_at[min(one, other), max(one, other) - graph.rows]
    return edge


@helper
def degree(graph: Graph, vertex: int) -> int:
    """Return the number of edges at a vertex."""
    edges: int = graph.start[vertex + 1] - graph.start[vertex]
    return edges


@helper
def word_count(graph: Graph, vertex: int) -> int:
    """Return how many words hold a vertex's neighbours."""
    words: int = graph.word_start[vertex + 1] - graph.word_start[vertex]
    return words


@helper
def shared_word(graph: Graph, one: int, other: int, word: int) -> int:
    """Return one word of the neighbours that two vertices of the same side share."""
    words, start = graph.words, graph.word_start
    return unsigned(words[start[one] + word] & words[start[other] + word])


@helper
def lowest_neighbour(graph: Graph, vertex: int, word: int, bits: int) -> int:
    """Return the vertex that the lowest bit stands for, in a word of a vertex's neighbours."""
    first = graph.rows if vertex < graph.rows else 0
    neighbour: int = first + 64 * word + count_bits(~bits & (bits - 1))
    return neighbour


@kernel
def group(keys: Ints, groups: int) -> tuple[Ints, Ints]:
    """Sort by counting: key k stands at the places order[start[k]:start[k + 1]]."""
    start = np.zeros(groups + 2, np.int32)
    for key in keys:
        start[key + 2] += 1
    for key in range(2, groups + 2):
        start[key] += start[key - 1]
    order = np.empty(len(keys), np.int32)
    for place in range(len(keys)):
        order[start[keys[place] + 1]] = place
        start[keys[place] + 1] += 1
    return start[:-1], order


def build(y: Ints, x: Ints) -> Graph:
    """Return the graph with one edge for each odd corner (y, x), empty lines left out."""
    row, column = _ranks(y), _ranks(x)
    rows, columns = int(row.max()) + 1, int(column.max()) + 1
    edge_at = np.full((rows, columns), -1, np.int32)
    edge_at[row, column] = np.arange(len(y), dtype=np.int32)
    column += rows
    start, order = group(np.concatenate((row, column)), rows + columns)
    row_bits, column_bits = _as_bits(edge_at >= 0), _as_bits((edge_at >= 0).T)
    lengths = np.repeat([0, row_bits.shape[1], column_bits.shape[1]], [1, rows, columns])
    words = np.concatenate((row_bits.ravel(), column_bits.ravel()))
    order[len(y) :] -= len(y)
    return Graph(rows, row, column, start, order, edge_at, np.cumsum(lengths), words)


def _as_bits(table: Flags) -> Longs:
    """Pack each row of a table into 64-bit words, the first column as the lowest bit."""
    packed = np.zeros((len(table), -(-table.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-table.shape[1] // 8)] = np.packbits(table, axis=1, bitorder="little")
    return packed.view("<i8").astype(np.int64)


def _ranks(lines: Ints) -> Ints:
    lines = lines - lines.min()
    ranks: Ints = np.cumsum(np.bincount(lines) > 0, dtype=np.int32)[lines] - 1
    return ranks


def pieces(y: Ints, x: Ints) -> Iterator[Ints]:
    """Yield the indices of the odd corners of each connected piece."""
    if len(y):
        rows = int(y.max()) + 1
        start, order = group(_roots(y, x + rows, rows + int(x.max()) + 1), rows)
        for root in np.flatnonzero(np.diff(start)):
            yield order[start[root] : start[root + 1]]


@kernel
def _roots(row: Ints, column: Ints, vertices: int) -> Ints:
    """Label each edge with the lowest vertex of its piece, by union-find."""
    parent = np.arange(vertices, dtype=np.int32)
    for edge in range(len(row)):
        one, other = _find(parent, row[edge]), _find(parent, column[edge])
        parent[max(one, other)] = min(one, other)
    label = np.empty(len(row), np.int32)
    for edge in range(len(row)):
        label[edge] = _find(parent, row[edge])
    return label


@helper
def _find(parent: Ints, vertex: int) -> int:
    while parent[vertex] != vertex:
        parent[vertex] = parent[parent[vertex]]
        vertex = parent[vertex]
    return vertex


def rectangles(cycles: Lists, y: Ints, x: Ints) -> Ints:
    """Return the k - 1 rectangles that clear each cycle of 2k odd corners, one to a row.

    They fan out from the line that the cycle's last and first corners share: each spans
    from that line to a later one, between two consecutive lines of the other direction.
    """
    taken = cycles.item[::2]
    firsts = cycles.start[:-1] // 2
    cycle = np.repeat(np.arange(cycles.size), np.diff(cycles.start) // 2 - 1)
    place = np.delete(np.arange(len(taken)), firsts)
    first, before, corner = taken[firsts][cycle], taken[place - 1], taken[place]
    from_row = y[first] == y[cycles.item[cycles.start[1:] - 1]][cycle]
    ys = y[corner], y[np.where(from_row, first, before)]
    xs = x[corner], x[np.where(from_row, before, first)]
    return np.column_stack((np.minimum(*ys), np.minimum(*xs), np.maximum(*ys), np.maximum(*xs)))
