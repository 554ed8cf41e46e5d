"""Certificates cover every step, and no proof verifies more than the truth."""

import copy
import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, boxes, flip_distances, noise, rows_of

from unstamp import VerificationError, flip
from unstamp.flip import exact
from unstamp.flip.corners import odd_corners
from unstamp.flip.verification import branching
from unstamp.flip.verification.weights import pieces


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
    """The best attempt to prove a number of flips, true or not, under random weights."""
    weights = {corner: rng.randint(3, 4) for corner in odd_corners(flip.as_board(board))}
    lightest = rng.choice([12, 12, 13, 14, 18])
    checks = {
        "flips": lambda given: branching.check_by_flips(list(weights), flips, given),
        "cycles": lambda given: branching.check_by_cycles(weights, lightest, flips, given, int),
    }
    points = [(y, x) for y in range(5) for x in range(5)]
    branches = Guesses(points if rule == "flips" else list(weights), rng).proof(checks[rule])
    proof = {
        "piece": None,
        "rule": rule,
        "lightest": lightest,
        "flips": flips,
        "branches": branches,
    }
    return {"version": 2, "lower_bound": flips, "weights": [*weights.values()], "proofs": [proof]}


def altered(fields, rng):
    fields = copy.deepcopy(fields)
    fields["lower_bound"] += rng.choice([0, 1, 1])
    fields["weights"][rng.randrange(len(fields["weights"]))] += rng.choice([0, 0, 1, 5])
    for proof in fields.get("proofs", []):
        proof["flips"] = fields["lower_bound"]
        proof["rule"] = rng.choice([proof["rule"], "flips", "cycles"])
        proof["lightest"] = proof.get("lightest", 4) + rng.choice([-1, 0, 0, 1, 4])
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
    honest = [certificate(board), guessed(board, fewest, "flips", rng)]
    honest.append(guessed(board, fewest, "cycles", rng))
    assert proven(board, honest[0]) == fewest
    forged = [guessed(board, fewest + 1, rule, rng) for rule in ("flips", "cycles")]
    forged += [altered(fields, rng) for fields in honest for _ in range(5)]
    for other in (number, number ^ (1 << cell), number >> 1, rng.randrange(1 << 16)):
        for fields in honest + forged:
            assert (proven(rows_of(other, 4, 4), fields) or 0) <= optima[other]


def by_the_manual(board, fields):
    """A second verifier of whole-board proofs, written from docs/formats.md with no shortcuts."""
    weight = dict(zip(odd_corners(flip.as_board(board)), fields["weights"], strict=True))
    (proof,) = fields["proofs"]
    branches, refuted = [tuple(corner) for corner in proof["branches"]], {}

    def by_flips(odd, allowed):
        if len(odd) > 4 * allowed or refuted.get(odd, -1) >= allowed:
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

    def cycles(walk, left):
        along = (len(walk) + 1) % 2  # The coordinate that the next corner shares.
        for corner in left - set(walk):
            if corner[along] == walk[-1][along]:
                if along == 1 and corner[0] in {y for y, _ in walk}:
                    continue
                if along == 0 and corner[1] in {x for _, x in walk}:
                    continue
                yield from cycles([*walk, corner], left)
        if along == 0 and len(walk) > 1 and (walk[-1][0], walk[0][1]) in left:
            yield [*walk, (walk[-1][0], walk[0][1])]

    def by_cycles(left, slack):
        if slack < 0:
            return True
        if not branches or branches[0] not in left:
            return False
        cases = sorted(
            (sum(map(weight.get, each)), each) for each in cycles([branches.pop(0)], left)
        )
        return all(by_cycles(left - set(c), slack - (w - proof["lightest"])) for w, c in cases)

    if proof["rule"] == "flips":
        return by_flips(frozenset(weight), proof["flips"] - 1) and not branches
    wanted = len(weight) // 2 - proof["flips"] + 1
    return (
        by_cycles(set(weight), sum(weight.values()) - wanted * proof["lightest"]) and not branches
    )


def test_dropping_any_one_needed_branch_is_caught():
    rng, caught = random.Random(0), Counter()
    cases = [(board, certificate(board)) for board in (noise(6, 6, seed) for seed in range(60))]
    for number in rng.sample(range(1, 1 << 16), 100):
        board = rows_of(number, 4, 4)
        cases.append((board, guessed(board, flip.solve(board).count, "cycles", rng)))
    for board, fields in cases:
        if proven(board, fields) and fields["version"] == 2:
            assert by_the_manual(board, fields)
            (proof,) = fields["proofs"]
            whole = proof["branches"]
            for place in range(len(whole)):
                # Now and then the later branches move up into a shorter proof that is sound.
                shorter = fields | {
                    "proofs": [proof | {"branches": whole[:place] + whole[place + 1 :]}]
                }
                assert bool(proven(board, shorter)) == by_the_manual(board, shorter)
                caught[proof["rule"], not proven(board, shorter)] += 1
            assert not proven(board, fields | {"proofs": [proof | {"branches": [*whole, [0, 0]]}]})
    assert min(caught["flips", True], caught["cycles", True]) > 30


SAVED = json.loads((ROOT / "tests/flip/verification/saved_results.json").read_text())


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["about"])
def test_saved_certificates_of_each_version_verify(saved):
    fields = saved["result"]["certificate"]
    flip.verify(saved["board"], saved["result"]["rectangles"])
    assert flip.verify_certificate(saved["board"], fields) == fields["lower_bound"]


def test_malformed_cyclic_and_enormous_proofs_are_refused():
    board, fields = SAVED[-1]["board"], SAVED[-1]["result"]["certificate"]
    (proof,) = fields["proofs"]
    first, loop = proof["branches"][0], []
    loop += [loop, loop]
    assert len(list(pieces(dict.fromkeys(odd_corners(flip.as_board(board)), 1)))) == 1
    for change, cause in [
        ({"branches": loop}, "names a corner"),
        ({"branches": [first] * 2}, "not left"),
        ({"branches": [first] * 10**6}, "at most 500,000"),
        ({"branches": [[0, 10**5000]]}, "names a corner"),
        ({"branches": [[True, 1.0]]}, "names a corner"),
        ({"branches": None}, "a list"),
        ({"flips": 10**5000}, "odd corners"),
        ({"flips": proof["flips"] + 9}, "too many cycles"),
        ({"flips": "9"}, "positive integers"),
        ({"lightest": 0}, "positive integers"),
        ({"lightest": 10**5000}, "a cycle weighs less"),
        ({"rule": ["cycles"]}, "rule is"),
        ({"rule": "flips"}, "fails"),
        ({"piece": [99, 99]}, "no piece"),
    ]:
        with pytest.raises(VerificationError, match=cause):
            flip.verify_certificate(board, fields | {"proofs": [proof | change]})
    for proofs in (None, loop, [proof, proof], [proof, proof | {"piece": None}], [], [{}]):
        assert proven(board, fields | {"proofs": proofs}) is None
