"""Addition, by recursion with a memo from right to left, comparing one segment at a time."""

from functools import cache

# Top, top left, top right, middle, bottom left, bottom right, bottom.
FONT = [
    "1110111",
    "0010010",
    "1011101",
    "1011011",
    "0111010",
    "1101011",
    "1101111",
    "1010010",
    "1111111",
    "1111011",
]
SEG = [[ch == "1" for ch in digit] for digit in FONT]


@cache
def across(a, b, c):
    p, q, r = SEG[a], SEG[b], SEG[c]
    return [p[0], p[3] or q[0], p[6] or q[3] or r[0], q[6] or r[3], r[6]]


@cache
def down(a, b, c, upper, lower):
    p, q, r = SEG[a], SEG[b], SEG[c]
    return p[upper], p[lower] or q[upper], q[lower] or r[upper], r[lower]


@cache
def triples(carry, shown):
    found = []
    for a in range(10):
        for b in range(10):
            c = (a + b + carry) % 10
            if across(a, b, c) == list(shown):
                found.append((a, b, c))
    return found


def main():
    n = int(input())
    g = [[word == "1" for word in input().split()] for _ in range(9)]

    def fits(pos, one, other):
        return (
            g[1][pos] == (one[0] or other[0])
            and g[3][pos] == (one[1] or other[1])
            and g[5][pos] == (one[2] or other[2])
            and g[7][pos] == (one[3] or other[3])
        )

    @cache
    def best(pos, carry, ink):
        if pos < 0:
            if carry > 0 or ink[0] != g[1][0] or ink[1] != g[3][0]:
                return None
            if ink[2] != g[5][0] or ink[3] != g[7][0]:
                return None
            return "", "", ""
        result = None
        for a, b, c in triples(carry, tuple(g[i][pos] for i in range(0, 9, 2))):
            if not fits(pos + 1, down(a, b, c, 2, 5), ink):
                continue
            rest = best(pos - 1, int(a + b + carry >= 10), down(a, b, c, 1, 4))
            if rest is not None:
                here = rest[0] + str(a), rest[1] + str(b), rest[2] + str(c)
                if result is None or here < result:
                    result = here
        return result

    answer = best(n - 1, 0, (False, False, False, False))
    if answer is None:
        print("NO")
    else:
        for line in answer:
            print(line)
