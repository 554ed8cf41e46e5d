"""A wrong solution of flip, to try `unstamp stress` on: it only ever flips blocks of ones."""

import sys

values = iter(map(int, sys.stdin.read().split()))
while n := next(values, 0):
    board = [[next(values) for _ in range(n)] for _ in range(n)]
    spell = ""
    for top in range(n):
        while 1 in board[top]:
            left = right = board[top].index(1)
            while right < n and board[top][right]:
                right += 1
            for row in board[top:]:
                if not all(row[left:right]):
                    break
                row[left:right] = [0] * (right - left)
            spell += "myon"
    print(spell)
