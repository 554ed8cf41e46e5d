"""Baseline: one Boolean per rectangle, one parity per lattice point. Prints bound..count."""

import math
import sys
from collections import defaultdict
from itertools import combinations, product

from ortools.sat.python import cp_model

from unstamp import flip
from unstamp.flip.corners import odd_corners

SECONDS = 10

if __name__ == "__main__":
    (board,) = flip.read(sys.stdin.buffer)
    odd = set(odd_corners(board))
    ys, xs = (sorted(set(lines)) for lines in zip(*odd, strict=True))
    model, chosen, touching = cp_model.CpModel(), [], defaultdict(list)
    for rows, columns in product(combinations(ys, 2), combinations(xs, 2)):
        chosen.append(model.new_bool_var(""))
        for point in product(rows, columns):
            touching[point].append(chosen[-1])
    for point, rectangles in touching.items():
        model.add_bool_xor([*rectangles, point not in odd])
    model.minimize(cp_model.LinearExpr.sum(chosen))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = SECONDS
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    bound = math.ceil(solver.best_objective_bound - 1e-6)
    print(f"{bound}..{solver.objective_value:.0f}" if found else "no answer")
