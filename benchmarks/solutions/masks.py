"""Addition, by a table from left to right over the carry and the ink on the next edge."""

import sys

# Bits from the lowest: top, middle, bottom, top left, bottom left, top right, bottom right.
FONT = [0x7D, 0x60, 0x37, 0x67, 0x6A, 0x4F, 0x5F, 0x61, 0x7F, 0x6F]

COLUMNS = {}
for a in range(10):
    for b in range(10):
        for c in range(2):
            s = (a + b + c) % 10
            mid = left = right = 0
            for k, d in enumerate((a, b, s)):
                mid |= (FONT[d] & 7) << k
                left |= (FONT[d] >> 3 & 3) << k
                right |= (FONT[d] >> 5) << k
            COLUMNS.setdefault(mid, []).append((a, b, s, c, (a + b + c) // 10, left, right))


def main():
    data = sys.stdin.read().split()
    w = int(data[0])
    hor = [0] * w
    ver = [0] * (w + 1)
    p = 1
    for i in range(9):
        row = ver if i % 2 else hor
        for j in range(len(row)):
            row[j] |= int(data[p]) << (i // 2)
            p += 1
    dp = {(0, 0): ("", "", "")}
    for j in range(w):
        new = {}
        for (need, ink), (x, y, z) in dp.items():
            for a, b, s, cin, cout, left, right in COLUMNS.get(hor[j], []):
                if cout != need or ink | left != ver[j]:
                    continue
                lines = (x + str(a), y + str(b), z + str(s))
                if (cin, right) not in new or lines < new[cin, right]:
                    new[cin, right] = lines
        dp = new
    ends = [lines for (need, ink), lines in dp.items() if need == 0 and ink == ver[w]]
    if ends:
        print("\n".join(min(ends)))
    else:
        print("NO")
