"""Addition, by a table of which states can be finished, and sets of states walked to the right."""

import sys

FONT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def stack(digits, names):
    rows = [0] * (len(names) + 2)
    for line in range(3):
        for k in range(len(names)):
            if names[k] in FONT[digits[line]]:
                rows[line + k] = 1
    return tuple(rows)


STEPS = {}
for total in range(200):
    x, y, low = total // 20, total // 2 % 10, total % 2
    high = 1 if x + y + low > 9 else 0
    column = (x, y, x + y + low - 10 * high)
    step = (column, high, low, stack(column, "fe"), stack(column, "bc"))
    STEPS.setdefault(stack(column, "agd"), []).append(step)


def walk(n, flat, tall, fixed, line):
    moves = []
    states = {(0, (0, 0, 0, 0))}
    for i in range(n):
        here = []
        for column, high, low, west, east in STEPS.get(flat[i], []):
            if line == 1 and column[0] != fixed[i]:
                continue
            for state in states:
                if state[0] == high and tuple(map(max, state[1], west)) == tall[i]:
                    here.append((state, column[line], (low, east)))
        moves.append(here)
        states = {move[2] for move in here}
    good = {(0, tall[n])}
    for i in range(n - 1, -1, -1):
        moves[i] = [move for move in moves[i] if move[2] in good]
        good = {move[0] for move in moves[i]}
    if not good:
        return None
    digits = []
    for i in range(n):
        open_moves = [move for move in moves[i] if move[0] in good]
        digits.append(min(move[1] for move in open_moves))
        good = {move[2] for move in open_moves if move[1] == digits[-1]}
    return digits


def main():
    text = sys.stdin.read().splitlines()
    n = int(text[0])
    rows = [list(map(int, row.split())) for row in text[1:10]]
    flat = list(zip(*rows[0::2], strict=True))
    tall = list(zip(*rows[1::2], strict=True))
    first = walk(n, flat, tall, None, 0)
    if first is None:
        print("NO")
        return
    a = "".join(map(str, first))
    b = "".join(map(str, walk(n, flat, tall, first, 1)))
    print(a, b, str(int(a) + int(b)).zfill(n), sep="\n")
