"""Mistakes of thought, for each right solution: a name, a piece of the source, and its stand-in."""

_PRINT = 'print(*solve(*read_picture(sys.stdin.read())), sep="\\n")'
_FIRST = "each.carry_out == 0 and each.left == edges[0]"
_LAST = "each.carry_in == 0 and each.right == edges[-1]"


def _printing(old, lines):
    """Return the mistakes in printing an answer, for a statement that prints these `lines`."""
    changes = {
        "all lines are printed as integers": "list(map(int, L))",
        "the first line is printed as an integer": "[int(L[0]), L[1], L[2]]",
        "the second line is printed as an integer": "[L[0], int(L[1]), L[2]]",
        "the sum is printed as an integer": "[L[0], L[1], int(L[2])]",
        "the sum is added in 64 bits": "[*L[:2], str(int(L[2]) % 2**64).zfill(len(L[2]))]",
        "the smaller summand is printed first": "[*sorted(L[:2]), L[2]]",
        "all zeros is called NO": "L if int(L[2]) else ['NO']",
        "a summand of 0 is called NO": "L if int(L[0]) and int(L[1]) else ['NO']",
        "a sum that starts with 0 is called NO": "['NO'] if L[2][0] == '0' and L[2][1:] else L",
        "the lines are cut to 99 digits": "[line[:99] for line in L]",
    }
    return {
        name: (old, f"L = list({lines}); print(*(L if L == ['NO'] else {new}), sep='\\n')")
        for name, new in changes.items()
    }


_EXPORTED = {
    **_printing(_PRINT, "solve(*read_picture(sys.stdin.read()))"),
    "a carry may leave": (_FIRST, "each.left == edges[0]"),
    "a carry may enter": (_LAST, "each.right == edges[-1]"),
    "the left edge is ignored": (_FIRST, "each.carry_out == 0"),
    "the right edge is ignored": (_LAST, "each.carry_in == 0"),
    **{
        f"row {row} of the {side} edge is not compared": (
            f"each.{side} == edges[{end}]",
            f"each.{side} - {{{row}}} == edges[{end}] - {{{row}}}",
        )
        for side, end in (("left", 0), ("right", -1))
        for row in range(4)
    },
    "one column is only a first one": (_LAST, f"len(choices) == 1 or {_LAST}"),
    "one column is only a last one": (_FIRST, f"len(choices) == 1 or {_FIRST}"),
    "both digits are chosen at once": (
        "for line in (0, 1):",
        "for line in (slice(2),):",
    ),
    "the second line is not made smallest": (
        "least = min(",
        "least = (max if line else min)(",
    ),
    "the sum is made smallest first": ("for line in (0, 1):", "for line in (2, 0):"),
    "the second line is made smallest first": ("for line in (0, 1):", "for line in (1, 0):"),
    "the first digit is never 9": ("product(range(10), range(10)", "product(range(9), range(10)"),
    "neighbours share no black segment": (
        "column.right | ink == edge",
        "column.right | ink == edge and not column.right & ink",
    ),
    "some digits always fit a column": (
        "[[column for column in every if column.middle == middle] for middle in middles]",
        "[[c for c in every if c.middle == middle] or every[200] for middle in middles]",
    ),
    "the carry is not passed on": ("carry == column.carry_in and ", ""),
}

_MASKS = {
    **_printing('print("\\n".join(min(ends)))', "min(ends)"),
    "a carry may leave": ('{(0, 0): ("", "", "")}', '{(c, 0): ("", "", "") for c in (0, 1)}'),
    "a carry may enter": ("need == 0 and ", ""),
    "the right edge is ignored": (" and ink == ver[w]", ""),
    "the right edge may have more ink": ("ink == ver[w]", "ink | ver[w] == ver[w]"),
    "the right edge may have less ink": ("ink == ver[w]", "ink | ver[w] == ink"),
    "the left edge is ignored": ("ink | left != ver[j]", "j and ink | left != ver[j]"),
    "any edge may have more ink": ("ink | left != ver[j]", "(ink | left) & ~ver[j]"),
    **{
        f"row {row} of the right edge is not compared": (
            "ink == ver[w]",
            f"ink | {1 << row} == ver[w] | {1 << row}",
        )
        for row in range(4)
    },
    "the first way to a state is kept": (" or lines < new[cin, right]", ""),
    "only first lines are compared": ("lines < new[cin, right]", "lines[0] < new[cin, right][0]"),
    "only sums are compared": ("lines < new[cin, right]", "lines[2] < new[cin, right][2]"),
    "only the smallest state is kept": (
        "dp = new",
        "dp = dict(sorted(new.items(), key=lambda each: each[1])[:1])",
    ),
    "the first digit is at most the second": ("for b in range(10)", "for b in range(a, 10)"),
    "the carry out ignores the carry in": ("(a + b + c) // 10", "(a + b) // 10"),
    "no line starts with 0": (
        "if cout != need",
        "if (j == 0 and w > 1 and 0 in (a, b)) or cout != need",
    ),
    "not all lines start with 0": ("if cout != need", "if (j == s == 0 and w > 1) or cout != need"),
    "some digits always fit a column": ("COLUMNS.get(hor[j], [])", "COLUMNS[hor[j]]"),
    **{
        f"row {row} of the inner edges is not compared": (
            "ink | left != ver[j]",
            f"(ink | left) ^ ver[j] not in (0, j and {1 << row})",
        )
        for row in range(4)
    },
    "the arrays hold 100 edges": ("ver = [0] * (w + 1)", "ver = [0] * min(w + 1, 100)"),
}

_RECURSION = {
    **_printing("for line in answer:\n            print(line)", "answer"),
    "a carry may leave": ("carry > 0 or ", ""),
    "a carry may enter": (
        "answer = best(n - 1, 0, (False, False, False, False))",
        "answer = best(n - 1, 0, (False,) * 4) or best(n - 1, 1, (False,) * 4)",
    ),
    "the lower half of the left edge is ignored": (
        "ink[2] != g[5][0] or ink[3] != g[7][0]",
        "False",
    ),
    "the right edge is ignored": ("if not fits(", "if pos < n - 1 and not fits("),
    "there is no memo": ("    @cache\n    def best", "    def best"),
    "the first addition is taken": ("result is None or here < result", "result is None"),
    "lines are compared from the right": (
        "here < result",
        "[each[::-1] for each in here] < [each[::-1] for each in result]",
    ),
    "only first lines are compared": ("here < result", "here[0] < result[0]"),
    "lines are compared as floats": (
        "here < result",
        "list(map(float, here)) < list(map(float, result))",
    ),
    "the carry out ignores the carry in": ("a + b + carry >= 10", "a + b >= 10"),
    "the sum's top segment is lost": ("p[6] or q[3] or r[0]", "p[6] or q[3]"),
    "some digits always fit a column": (
        "    return found\n",
        "    return [found[0], *found[1:]]\n",
    ),
    "no column is all zeros": ("== list(shown)", "== list(shown) and a + b + c"),
}

_FRONTIER = {
    **_printing(
        'print(a, b, str(int(a) + int(b)).zfill(n), sep="\\n")',
        "[a, b, str(int(a) + int(b)).zfill(n)]",
    ),
    "a carry may leave": ("{(0, (0, 0, 0, 0))}", "{(0, (0, 0, 0, 0)), (1, (0, 0, 0, 0))}"),
    "a carry may enter": ("{(0, tall[n])}", "{(0, tall[n]), (1, tall[n])}"),
    "the right edge is ignored": ("{(0, tall[n])}", "{s for s in states if s[0] == 0}"),
    "the right edge may have more ink": (
        "{(0, tall[n])}",
        "{s for s in states if s[0] == 0 and tuple(map(max, s[1], tall[n])) == tall[n]}",
    ),
    "the last row of the right edge is ignored": (
        "{(0, tall[n])}",
        "{(0, (*tall[n][:3], ink)) for ink in (0, 1)}",
    ),
    "anything may stand left of the picture": ("{(0, (0, 0, 0, 0))}", "{(0, tall[0])}"),
    "some digits always fit a column": ("STEPS.get(flat[i], [])", "STEPS[flat[i]]"),
    "overprinting adds up": ("map(max, state[1], west)", "map(int.__add__, state[1], west)"),
    "the second line forgets the first": ("line == 1 and column[0] != fixed[i]", "False"),
    "one state is followed": (
        "{move[2] for move in open_moves if move[1] == digits[-1]}",
        "{min(move[2] for move in open_moves if move[1] == digits[-1])}",
    ),
    "the states of larger digits are kept": (" if move[1] == digits[-1]", ""),
    "the sum is padded by one zero at most": (
        ".zfill(n)",
        ".zfill(n)[-len(str(int(a) + int(b))) - 1 :]",
    ),
}

_FLIP = {
    "the first rectangle is the only one tried": (
        "                return True\n",
        "                return True\n            break\n",
    ),
    "only the nearest corner in the column is tried": ("in other_ys:", "in sorted(other_ys)[:1]:"),
    "only the nearest corner in the row is tried": ("in other_xs:", "in sorted(other_xs)[:1]:"),
    "only the farthest corner in the row is tried": ("in other_xs:", "in sorted(other_xs)[-1:]:"),
    "four odd corners are taken if they can be": (
        "if can_clear(corners ^",
        "if rectangle <= corners:\n"
        "                return can_clear(corners ^ rectangle, flips - 1, too_few)\n"
        "            if can_clear(corners ^",
    ),
    "a quarter of the corners is enough": (
        "    return flips\n",
        "    return (len(corners) + 3) // 4\n",
    ),
    "a failure is remembered for any depth": (
        "too_few.get(corners, 0) >= flips",
        "corners in too_few",
    ),
    "the last row of points is left out": (
        "return frozenset(corners)",
        "return frozenset((y, x) for y, x in corners if y < 5)",
    ),
    **{
        f"no board takes more than {most} flips": (
            "    return flips\n",
            f"    return min(flips, {most})\n",
        )
        for most in (6, 7, 8)
    },
    "a memo forgets the size of the board": (
        "    for board in read_boards(sys.stdin.read()):\n"
        '        print("myon" * fewest_flips(board))',
        "    memo = {}\n"
        "    for board in read_boards(sys.stdin.read()):\n"
        "        key = int(''.join(str(cell) for row in board for cell in row), 2)\n"
        "        print('myon' * memo.setdefault(key, fewest_flips(board)))",
    ),
    "at most 100 datasets are read": (
        "in read_boards(sys.stdin.read()):",
        "in list(read_boards(sys.stdin.read()))[:100]:",
    ),
}

MISCONCEPTIONS = {
    ("addition", "exported"): _EXPORTED,
    ("addition", "masks"): _MASKS,
    ("addition", "recursion"): _RECURSION,
    ("addition", "frontier"): _FRONTIER,
    ("flip", "exported"): _FLIP,
}
