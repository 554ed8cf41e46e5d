"""Certificates cover every step, and no proof verifies more than the truth."""

import copy
import json
import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, boxes, flip_distances, noise, rows_of

from unstamp import VerificationError, flip
from unstamp.flip import exact
from unstamp.flip.corners import odd_corners
from unstamp.flip.verification import branching, cycles, rectangles
from unstamp.flip.verification.budget import Budget, TooLongError, steps_for
from unstamp.flip.verification.given import verified_start

RULES = "flips", "cycles", "sets"


def certificate(board):
    solution = flip.solve(board, certificate=True, time_limit=200)
    assert solution.optimal
    return json.loads(json.dumps(solution.to_json()))["certificate"]


def proven(board, fields):
    try:
        return flip.verify_certificate(board, fields)
    except VerificationError:
        return None


def test_every_small_board_is_covered_and_version_1_is_kept_where_it_will_do():
    versions = set()
    for number in random.Random(0).sample(range(1 << 20), 2000):
        board, fewest = rows_of(number, 4, 5), flip_distances(4, 5)[number]
        fields = certificate(board)
        assert proven(board, fields) == fewest
        by_weights = {"version": 1, "lower_bound": fewest, "weights": fields["weights"]}
        assert (fields == by_weights) == (proven(board, by_weights) is not None)
        versions.add(fields["version"])
    assert versions == {1, 2}


def test_the_careful_search_and_sparse_boards_are_covered(monkeypatch):
    monkeypatch.setattr(exact, "_HASTY_BUDGET", 2)
    for board in [
        *(noise(8, 8, seed) for seed in range(40)),
        *(boxes(14, 14, s) for s in range(40)),
    ]:
        assert proven(board, certificate(board)) == flip.solve(board).count


class Guesses:
    """Branches that are made up as the verifier asks for them."""

    def __init__(self, corners, rng):
        self.corners, self.rng, self.given = corners, rng, []

    def proof(self, check):
        """Extend the branches until the proof holds or cannot; return the last try."""
        choices = []
        for _ in range(300):
            try:
                check(iter(self.given))
                break
            except VerificationError as error:
                if "missing" in str(error):
                    choices = self.rng.sample(self.corners, len(self.corners))
                    self.given.append(choices.pop())
                elif "branches on" in str(error) and choices:
                    self.given[-1] = choices.pop()
                else:
                    break
        return [list(corner) for corner in self.given]


def guessed(board, flips, rule, rng):
    """The best attempt to prove a number of flips, true or not, under random weights and sets."""
    weights = {corner: rng.randint(3, 4) for corner in odd_corners(flip.as_board(board))}
    sets = [
        (rng.randint(1, 4), rng.sample(list(weights), rng.randrange(3, len(weights), 2)))
        for _ in range(rng.randint(1, 3) if rule == "sets" else 0)
    ]
    lightest = rng.choice([12, 12, 13, 14, 18])
    if sets:
        lightest = min(weigh(each, weights, sets) for each in all_cycles(frozenset(weights)))
        lightest += rng.choice([0, 0, 0, 1])

    def check(given):
        if rule == "flips":
            return branching.check_by_flips(list(weights), flips, given, Budget(10**9))
        return branching.check_by_cycles(weights, sets, lightest, flips, given, Budget(10**9))

    points = [(y, x) for y in range(5) for x in range(5)]
    proof = {
        "piece": None,
        "rule": "flips" if rule == "flips" else "cycles",
        "lightest": lightest,
        "flips": flips,
        "sets": [{"weight": z, "corners": list(map(list, corners))} for z, corners in sets],
        "branches": Guesses(points if rule == "flips" else list(weights), rng).proof(check),
    }
    return {"version": 3, "lower_bound": flips, "weights": [*weights.values()], "proofs": [proof]}


def altered(fields, rng):
    fields = copy.deepcopy(fields)
    fields["lower_bound"] += rng.choice([0, 1, 1])
    fields["weights"][rng.randrange(len(fields["weights"]))] += rng.choice([0, 0, 1, 5])
    for proof in fields.get("proofs", []):
        proof["flips"] = fields["lower_bound"]
        proof["rule"] = rng.choice([proof["rule"], "flips", "cycles"])
        proof["lightest"] = proof.get("lightest", 4) + rng.choice([-1, 0, 0, 1, 4])
        for each in proof.get("sets", []):
            each["weight"] += rng.choice([0, 0, -1, 3])
            each["corners"] += rng.choice([[], [], each["corners"][:2], [[0, 0], [4, 4]]])
        branches = proof["branches"]
        if branches and rng.random() < 0.5:
            branches[rng.randrange(len(branches))] = rng.choice(branches)
        branches[:] = rng.choice([branches, branches * 2, branches[::-1], []])
    return fields


@given(st.integers(1, 65535), st.integers(0, 15), st.randoms(use_true_random=True))
def test_no_proof_verifies_a_bound_above_the_optimum(number, cell, rng):
    rng.seed(number)
    board, optima = rows_of(number, 4, 4), flip_distances(4, 4)
    fewest = int(optima[number])
    honest = [certificate(board), *(guessed(board, fewest, rule, rng) for rule in RULES)]
    assert proven(board, honest[0]) == fewest
    forged = [guessed(board, fewest + 1, rule, rng) for rule in RULES]
    forged += [altered(fields, rng) for fields in honest for _ in range(5)]
    for other in (number, number ^ (1 << cell), number >> 1, rng.randrange(1 << 16)):
        for fields in honest + forged:
            assert (proven(rows_of(other, 4, 4), fields) or 0) <= optima[other]


def cycles_on(walk, left):
    """Yield each cycle in `left` that starts with a walk, first along a horizontal line."""
    along = (len(walk) + 1) % 2  # The coordinate that the next corner shares.
    for corner in left - set(walk):
        is_new = corner[1 - along] not in {each[1 - along] for each in walk}
        if corner[along] == walk[-1][along] and is_new:
            yield from cycles_on([*walk, corner], left)
    if along == 0 and len(walk) > 1 and (walk[-1][0], walk[0][1]) in left:
        yield [*walk, (walk[-1][0], walk[0][1])]


@cache
def all_cycles(corners):
    return [cycle for corner in corners for cycle in cycles_on([corner], corners)]


def weigh(corners, weights, sets):
    pairs = sum(z * (len(set(corners) & set(members)) // 2) for z, members in sets)
    return sum(map(weights.get, corners)) + pairs


def by_the_manual(board, fields):
    """A second verifier, written from docs/certificates.md with no shortcuts."""
    weights = dict(zip(odd_corners(flip.as_board(board)), fields["weights"], strict=True))
    proofs = {proof["piece"] and tuple(proof["piece"]): proof for proof in fields.get("proofs", [])}
    left, bound = set(weights), 0
    while left:
        piece = set(left) if None in proofs else {min(left)}
        for _ in left:
            piece |= {c for c in left if any(c[0] == y or c[1] == x for y, x in piece)}
        left -= piece
        proof = proofs.pop(None, None) or proofs.pop(min(piece), None)
        if proof is None:
            lightest = min(weigh(each, weights, []) for each in all_cycles(frozenset(piece)))
            bound += len(piece) // 2 - weigh(piece, weights, []) // lightest
        elif holds(proof, frozenset(piece), weights):
            bound += proof["flips"]
        else:
            return False
    return not proofs and bound == fields["lower_bound"]


def holds(proof, piece, weights):
    branches, refuted = [tuple(corner) for corner in proof["branches"]], {}
    sets = [(each["weight"], list(map(tuple, each["corners"]))) for each in proof.get("sets", [])]

    def by_flips(odd, allowed):
        if len(odd) > 4 * allowed or (odd in refuted and refuted[odd] >= allowed):
            return True
        if not branches or branches[0] not in odd:
            return False
        y, x = branches.pop(0)
        ys = sorted(v for v, u in odd if u == x and v != y)
        xs = sorted(u for v, u in odd if v == y and u != x)
        flips = [{(y, x), (y, u), (v, x), (v, u)} for v in ys for u in xs]
        if not all(by_flips(odd ^ each, allowed - 1) for each in flips):
            return False
        refuted[odd] = allowed
        return True

    def by_cycles(left, wanted):
        if weigh(left, weights, sets) < wanted * proof["lightest"]:
            return True
        if not branches or branches[0] not in left:
            return False
        cases = [(weigh(each, weights, sets), each) for each in cycles_on([branches.pop(0)], left)]
        return all(by_cycles(left - set(cycle), wanted - 1) for _, cycle in sorted(cases))

    if not 1 <= proof["flips"] <= len(piece) // 2:
        return False
    if proof["rule"] == "flips":
        return not sets and by_flips(piece, proof["flips"] - 1) and not branches
    return (
        all(z > 0 and len(set(each) & piece) == len(each) and len(each) % 2 for z, each in sets)
        and all(weigh(each, weights, sets) >= proof["lightest"] for each in all_cycles(piece))
        and by_cycles(piece, len(piece) // 2 - proof["flips"] + 1)
        and not branches
    )


@pytest.mark.slow
def test_dropping_any_one_needed_branch_is_caught():
    rng, caught = random.Random(0), Counter()
    cases = [("flips", b, certificate(b)) for b in (noise(6, 6, seed) for seed in range(60))]
    for number in rng.sample(range(1, 1 << 16), 200):
        board, rule = rows_of(number, 4, 4), rng.choice(RULES[1:])
        cases.append((rule, board, guessed(board, flip.solve(board).count, rule, rng)))
    for rule, board, fields in cases:
        if proven(board, fields) and fields["version"] > 1:
            assert by_the_manual(board, fields)
            (proof,) = fields["proofs"]
            whole = proof["branches"]
            for place in range(len(whole)):
                # Now and then the later branches move up into a shorter proof that is sound.
                shorter = fields | {
                    "proofs": [proof | {"branches": whole[:place] + whole[place + 1 :]}]
                }
                assert bool(proven(board, shorter)) == by_the_manual(board, shorter)
                caught[rule] += not proven(board, shorter)
            assert not proven(board, fields | {"proofs": [proof | {"branches": [*whole, [0, 0]]}]})
    assert min(caught[rule] for rule in RULES) > 30


@pytest.mark.parametrize("rule", RULES)
def test_the_two_verifiers_agree_on_true_false_and_altered_proofs(rule):
    rng, verdicts = random.Random(rule), Counter()
    for number in rng.sample(range(1, 1 << 16), 120):
        board = rows_of(number, 4, 4)
        fields = guessed(board, flip.solve(board).count + rng.choice([-1, 0, 0, 1]), rule, rng)
        for each in (fields, altered(fields, rng)):
            verdicts[by_the_manual(board, each)] += 1
            assert bool(proven(board, each)) == by_the_manual(board, each), (board, each)
    assert min(verdicts[True], verdicts[False]) > 20


def test_the_two_verifiers_agree_on_weights_alone_and_on_several_pieces():
    rng = random.Random(0)
    for seed in range(150):
        board = np.zeros((7, 8), bool)
        board[:3, :4], board[4:, 5:] = noise(3, 4, seed), noise(3, 3, seed, seed % 2 / 2)
        spread = rng.choice([1, 1, 2, 9])
        weights = [rng.randint(1, spread) * 3 for _ in odd_corners(flip.as_board(board))]
        tries = [
            {"version": 1, "lower_bound": bound, "weights": weights} for bound in range(-1, 12)
        ]
        accepted = [each["lower_bound"] for each in tries if proven(board, each) is not None]
        assert accepted == [e["lower_bound"] for e in tries[1:] if by_the_manual(board, e)]


SAVED = json.loads((ROOT / "tests/flip/verification/saved_results.json").read_text())


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["about"])
def test_saved_certificates_of_each_version_verify(saved, monkeypatch):
    # They must stay well within the budget, so they get a tenth of it.
    monkeypatch.setattr(
        "unstamp.flip.verification.certificate.steps_for", lambda n: steps_for(n) // 10
    )
    fields = saved["result"]["certificate"]
    flip.verify(saved["board"], saved["result"]["rectangles"])
    assert flip.verify_certificate(saved["board"], fields) == fields["lower_bound"]


def saved_as(about):
    (saved,) = [each for each in SAVED if each["about"] == about]
    return saved["board"], saved["result"]["certificate"]


def test_malformed_cyclic_and_enormous_proofs_are_refused():
    board, fields = saved_as("version 2, by cycles")
    (proof,) = fields["proofs"]
    first, loop = proof["branches"][0], []
    loop += [loop, loop]
    for change, cause in [
        ({"branches": loop}, "names a corner"),
        ({"branches": [first] * 2}, "not left"),
        ({"branches": [[0, 10**5000]]}, "names a corner"),
        ({"branches": [[True, 1.0]]}, "names a corner"),
        ({"branches": None}, "a list"),
        ({"flips": 10**5000}, "odd corners"),
        ({"flips": proof["flips"] + 1}, "fails"),
        ({"flips": "9"}, "whole number"),
        ({"flips": 0}, "whole number"),
        ({"lightest": None}, "has a lightest"),
        ({"lightest": 0}, "whole number"),
        ({"lightest": 10**5000}, "a cycle weighs less"),
        ({"rule": ["cycles"]}, "rule is"),
        ({"rule": "flips"}, "fails"),
        ({"piece": [99, 99]}, "no piece"),
    ]:
        with pytest.raises(VerificationError, match=cause):
            flip.verify_certificate(board, fields | {"proofs": [proof | change]})
    for proofs in (None, loop, [proof, proof], [proof, proof | {"piece": None}], [], [{}]):
        assert proven(board, fields | {"proofs": proofs}) is None


def test_malformed_sets_are_refused():
    board, fields = saved_as("version 3, with sets")
    (proof,) = fields["proofs"]
    first, *others = proof["sets"]
    corners = first["corners"]
    for change, cause in [
        ({"weight": 0}, "whole number"),
        ({"weight": True}, "whole number"),
        ({"corners": corners[1:]}, "odd number"),
        ({"corners": corners + corners[:2]}, "all different"),
        ({"corners": [[999, 999], *corners[1:]]}, "not one of its odd corners"),
        ({"corners": 3}, "a list"),
    ]:
        changed = proof | {"sets": [first | change, *others]}
        with pytest.raises(VerificationError, match=cause):
            flip.verify_certificate(board, fields | {"proofs": [changed]})
    for change in (
        {"sets": 3},
        {"sets": [{}]},
        {"sets": [corners]},
        {"sets": []},
        {"rule": "flips"},
    ):
        assert proven(board, fields | {"proofs": [proof | change]}) is None
    assert proven(board, fields | {"version": 2}) is None


@pytest.mark.parametrize(
    "change",
    [
        *({"version": version} for version in (True, 1.0, "1", 0, 4, None, [1])),
        *({"lower_bound": bound} for bound in (2.0, "2", None, 1, 3)),
        *({"weights": [weight] * 6} for weight in (True, 1.0, 0)),
    ],
)
def test_every_number_is_an_integer_in_its_range(change):
    fields = {"version": 1, "lower_bound": 2, "weights": [1] * 6}
    assert proven(["10", "01"], fields) == 2
    assert proven(["10", "01"], fields | change) is None


def test_a_certificate_is_an_object_with_all_its_keys():
    whole = {"version": 1, "lower_bound": 2, "weights": [1] * 6}
    partial = [{key: whole[key] for key in whole if key != missing} for missing in whole]
    for fields in (*partial, list(whole), None, 2):
        with pytest.raises(VerificationError, match="has a version, a lower_bound and weights"):
            flip.verify_certificate(["10", "01"], fields)


@pytest.mark.parametrize("side", [2, 20])
def test_a_rectangle_is_four_integers_on_the_board(side):
    rectangles._MASKS.clear()
    clear = np.zeros((side, side), bool)
    inner = np.pad(np.ones((side - 1, 1), bool), ((1, 0), (0, side - 1)))
    flip.verify(inner, [(1, 0, side, 1)])
    flip.verify(inner.T, flip.solve(inner.T))
    flip.verify(clear, [(0, 0, side, side)] * 2)
    for wrong in [
        *((False, 0, 1, 1), (0, False, 1, 1), (0, 0, True, 1), (0, 0, 1, True)),
        *((-1, 0, 1, 1), (0, -1, 1, 1), (0, 0, side + 1, 1), (0, 0, 1, side + 1)),
        *((1, 0, 1, 1), (0, 1, 1, 1), (1, 0, 0, 1), (0, 1, 1, 0)),
    ]:
        with pytest.raises(VerificationError, match="is not"):
            flip.verify(clear, [wrong, wrong])


def steps_to_verify(board, fields, monkeypatch):
    spent = []
    monkeypatch.setattr(Budget, "spend", lambda _, steps: spent.append(steps))
    assert proven(board, fields) == fields["lower_bound"]
    return sum(spent)


def test_the_steps_for_a_strip_grow_in_line_with_its_width(monkeypatch):
    for dots in (100, 2000):
        board = ["10" * dots, "00" * dots, "10" * dots]
        fields = {"version": 1, "lower_bound": 2 * dots, "weights": [9] + [10] * (8 * dots - 1)}
        fields["lower_bound"] = 4 * dots - (80 * dots - 1) // 39
        assert steps_to_verify(board, fields, monkeypatch) < 8 * dots * 5


def test_noise_needs_no_search_for_cycles(monkeypatch):
    board = noise(60, 60, 0)
    assert steps_to_verify(board, certificate(board), monkeypatch) == 0


def test_the_budget_is_for_the_whole_certificate(monkeypatch):
    monkeypatch.setattr("unstamp.flip.verification.budget.BASE_STEPS", 0)
    monkeypatch.setattr("unstamp.flip.verification.budget.STEPS_PER_CORNER", 0)
    one, fields = saved_as("version 2, by flips")
    (proof,) = fields["proofs"]

    def copies(count):
        board = np.kron(np.eye(count, dtype=int), np.pad(np.asarray(flip.as_board(one)), (0, 1)))
        first = next(odd_corners(flip.as_board(one)))
        proofs = [
            proof
            | {"piece": np.add(first, 5 * n).tolist()}
            | {"branches": np.add(proof["branches"], 5 * n).tolist()}
            for n in range(count)
        ]
        whole = {"lower_bound": count * proof["flips"], "weights": fields["weights"] * count}
        return board, fields | whole | {"proofs": proofs}

    with monkeypatch.context() as counting:
        steps = steps_to_verify(*copies(1), counting)
    monkeypatch.setattr("unstamp.flip.verification.budget.BASE_STEPS", 3 * steps)
    assert proven(*copies(3))
    with pytest.raises(TooLongError, match="limit of"):
        flip.verify_certificate(*copies(4))
    board, huge = copies(3)
    with pytest.raises(TooLongError):
        flip.verify_certificate(board, huge | {"weights": [2**256] * len(huge["weights"])})


def test_a_proof_with_too_many_cycles_is_refused(monkeypatch):
    monkeypatch.setattr("unstamp.flip.verification.budget.BASE_STEPS", 100_000)
    board = np.indices((13, 13)).prod(0) % 2 == 1
    corners = list(map(list, odd_corners(flip.as_board(board))))
    proof = {"piece": None, "rule": "cycles", "lightest": 4, "flips": 60, "branches": corners}
    fields = {"version": 2, "lower_bound": 60, "weights": [1] * len(corners), "proofs": [proof]}
    with pytest.raises(TooLongError):
        flip.verify_certificate(board, fields)


def test_the_listing_and_the_lightest_cycle_match_brute_force():
    rng = random.Random(0)
    for seed in range(150):
        corners = list(odd_corners(flip.as_board(noise(4, 4, seed))))
        spread = rng.choice([1, 1, 2, 3, 30])
        weights = {corner: rng.randint(1, spread) ** 2 * (1 + seed % 3) for corner in corners}
        sets = [(rng.randint(1, 20), rng.sample(corners, 3)) for _ in range(seed % 2 * 4)]
        lightest = min(weigh(each, weights, sets) for each in all_cycles(frozenset(corners)))
        for limit in (lightest - 1, lightest, lightest + 1, lightest + 2, 10**6):
            found = cycles.lightest_cycle(weights, sets, limit, Budget(10**9))
            assert found == min(lightest, limit)
        graph, (y, x) = cycles.Graph(weights, sets), rng.choice(corners)
        through = [(weigh(c, weights, sets), tuple(c)) for c in cycles_on([(y, x)], set(corners))]
        limit = rng.choice(through)[0]
        distance, _ = cycles.shortest_paths(graph, ~x, limit, Budget(10**9))
        listed = cycles.cycles_from(graph, ~x, y, distance, limit, Budget(10**9))
        assert sorted(each[:2] for each in listed) == sorted(c for c in through if c[0] <= limit)


def test_huge_weights_are_added_exactly():
    board, unit = ["001", "010", "100"], 10**30
    proof = {"piece": None, "rule": "cycles", "flips": 3, "branches": [], "lightest": 4 * unit}
    fields = {"version": 2, "lower_bound": 3, "weights": [unit] * 8, "proofs": [proof]}
    assert proven(board, fields) is None
    assert proven(board, fields | {"proofs": [proof | {"lightest": 4 * unit + 1}]}) == 3


def test_sets_are_optional_in_version_3_and_ignored_before_it():
    board, fields = saved_as("version 2, by cycles")
    assert proven(board, fields | {"version": 3}) == fields["lower_bound"]
    marked = [proof | {"sets": "a remark"} for proof in fields["proofs"]]
    assert proven(board, fields | {"proofs": marked}) == fields["lower_bound"]


@pytest.mark.parametrize(("dots", "holds"), [(64, True), (65, False)])
def test_the_rule_flips_is_for_256_corners_at_most(dots, holds):
    proof = {"piece": None, "rule": "flips", "flips": dots, "branches": []}
    fields = {"version": 2, "lower_bound": dots, "weights": [1] * 4 * dots, "proofs": [proof]}
    assert bool(proven(["10" * dots], fields)) == holds


def test_a_state_refuted_for_fewer_flips_is_refuted_again():
    # One state is met after two flips, and later after one. `short` skips it the second time.
    board = ["1000000", "1100000", "1110000", "1111000", "1111111", "1111110", "1111111"]
    whole = "57 66 23 23 11 47 34 01"
    short = "57 66 23 34 01"
    weights = [1] * len(list(odd_corners(flip.as_board(board))))
    for branches in (whole, short):
        points = [list(map(int, point)) for point in branches.split()]
        proof = {"piece": None, "rule": "flips", "flips": 6, "branches": points}
        fields = {"version": 2, "lower_bound": 6, "weights": weights, "proofs": [proof]}
        assert bool(proven(board, fields)) == by_the_manual(board, fields) == (branches is whole)


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["about"])
def test_a_start_keeps_what_its_certificate_proves_and_no_more(saved):
    board, result = flip.as_board(saved["board"]), saved["result"]
    bound, quarter = result["certificate"]["lower_bound"], -(-len(list(odd_corners(board))) // 4)
    start = verified_start(board, result)
    assert (start.count, start.lower_bound) == (result["count"], max(bound, quarter))
    assert start.proof == (result["proof"] if bound > quarter else "corners")
    assert verified_start(board, start) == start
    bare = verified_start(board, result["rectangles"])
    assert (bare.lower_bound, bare.proof) == (quarter, "corners")
    for each in (start, bare):
        assert flip.verify_certificate(board, each.certificate) == each.lower_bound
    with pytest.raises(VerificationError):
        verified_start(board, result | {"rectangles": result["rectangles"][1:]})


@pytest.mark.parametrize(
    ("board", "quarter"), [(["00", "00"], 0), (["11", "10"], 2), (["100", "110", "111"], 2)]
)
def test_a_bare_start_is_certified_for_a_quarter_of_the_odd_corners(board, quarter):
    # The last board is one cycle of eight corners, for which unit weights alone would prove 3.
    start = verified_start(flip.as_board(board), flip.solve(board).rectangles)
    assert flip.verify_certificate(board, start.certificate) == start.lower_bound == quarter
