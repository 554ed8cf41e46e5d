"""Measure the tests of `stress`, `generate` and a package by the wrong programs that they miss."""

import functools
import itertools
import multiprocessing
import resource

from benchmarks.breaking import broken, judge_of, source_of
from benchmarks.measure import heading, row, target
from benchmarks.misconceptions import MISCONCEPTIONS
from unstamp import addition, contest
from unstamp.addition.picture import from_values, toggled
from unstamp.contest.planning import Plan
from unstamp.contest.problems import problem_named
from unstamp.contest_api.seeded import SeededRandom

SEEDS = {"addition": 10, "flip": 3}  # Flip's runs have hundreds of boards, and take much longer.
RUNS = 400  # That `stress` expects, as for a program that takes 0.05 s.
SECONDS = 2  # For one run, as in a package.
MOST_BYTES = 4 << 30  # For each worker, since a changed program may fill the memory.
COLUMNS = ["stress, 25 runs", "stress, 100 runs", "generate", "package"]


def run(folder, seed):
    """Print the table, and the programs that 100 runs of `stress` or a package missed."""
    heading("Wrong programs that are missed", "problem", "solution", "wrong", *COLUMNS, "target")
    escaped = []
    for problem, seeds in SEEDS.items():
        made = [tests_of(problem, each, folder) for each in range(seed, seed + seeds)]
        samples, suites = made[0][0], [suites for _, suites in made]
        tests = samples, suites, further_tests(problem)
        with multiprocessing.Pool(initializer=_start_worker, initargs=tests) as pool:
            for solution in (name for each, name in MISCONCEPTIONS if each == problem):
                if pool.apply(_misses, [source_of(problem, solution)]) != "right":
                    raise RuntimeError(f"the solution {solution} of {problem} is wrong")
                programs = broken(problem, solution)
                results = pool.map(_misses, [each.source for each in programs], chunksize=1)
                pairs = zip(programs, results, strict=True)
                wrong = {each: found for each, found in pairs if found not in ("easy", "right")}
                _print_row(problem, solution, list(wrong.values()))
                for program, misses in wrong.items():
                    if any(each[1] or each[3] for each in misses):
                        escaped.append(f"- {problem}, {solution}: {program.change}")
    print("", *escaped, sep="\n")


def _print_row(problem, solution, wrong):
    """Print the least and the most that a seed misses. `wrong` is by program, seed and column."""
    by_seed = [list(map(sum, zip(*each, strict=True))) for each in zip(*wrong, strict=True)]
    ranges = [(min(column), max(column)) for column in zip(*by_seed, strict=True)]
    early, stress, _, package = (most for _, most in ranges)
    is_met = early <= 0.04 * len(wrong) and stress == package == 0
    wanted = "at most 4% in 25 runs; none in 100 runs or a package"
    goal = target(wanted, is_met) if problem == "addition" else ""
    cells = (least if least == most else f"{least} to {most}" for least, most in ranges)
    row(problem, solution, len(wrong), *cells, goal)


@functools.cache
def with_answer(problem, text):
    """Return an input with its answer."""
    rules = problem_named(problem)
    return text, rules.output_text(rules.read(text.encode(), format="contest"))


def stress_tests(problem, seed, runs):
    """Return the tests of the first runs of `stress`."""
    rules = problem_named(problem)
    plan = Plan(rules, seed, rules.contest_size, None)
    inputs = itertools.chain([[plan.smallest()]], plan.inputs(rules.most_cases, RUNS))
    cases = ([sample.case for sample in each] for each in itertools.islice(inputs, runs))
    return [with_answer(problem, rules.input_text(each)) for each in cases]


def tests_of(problem, seed, folder):
    """Return the samples, and a seed's tests for each of the COLUMNS."""
    generated, package = (folder / f"{name}-{problem}-{seed}" for name in ("generated", "package"))
    contest.generate_files(problem, generated, count=3, seed=3 * seed)
    contest.export_package(problem, package, seed=seed)

    def saved(place):
        return [with_answer(problem, path.read_text()) for path in sorted(place.rglob("*.in"))]

    stress = stress_tests(problem, seed, 100)
    suites = [stress[:25], stress, saved(generated), saved(package / "data")]
    return saved(package / "data/sample"), suites


def further_tests(problem):
    """Return more tests, to tell a harmless change from one that every suite misses."""
    rules = problem_named(problem)
    if problem == "flip":
        texts = [
            contest.generate("flip", seed=each, size=(4, 5), datasets=500) for each in range(4)
        ]
        return [with_answer(problem, text) for text in texts]
    rng = SeededRandom("further")
    pictures = [from_values(f"{bits:013b}".encode(), 1) for bits in range(2**13)]
    pairs = [(first, second) for first in range(100) for second in range(100 - first)]
    solvable = list(dict.fromkeys(addition.render(f"{a:02}", b) for a, b in pairs))
    edges = [(row, index) for row in (1, 3, 5, 7) for index in (0, 2)]
    pictures += [*solvable, *(toggled(each, place) for each in solvable for place in edges)]
    for family, _ in itertools.product(rules.families.values(), range(100)):
        pictures.append(family.make(rng, rng.between(3, 12)))
    return [with_answer(problem, rules.input_text([each])) for each in pictures]


_worker = {}


def _start_worker(samples, suites, further):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    _worker.update(samples=samples, suites=suites, further=further)


def _misses(source):
    """Return whether each seed's each suite misses a program, unless that is "easy" or "right"."""
    fails = functools.cache(judge_of(source, SECONDS))
    if any(map(fails, _worker["samples"])):
        return "easy"
    if not any(map(fails, itertools.chain(*_worker["suites"][0], _worker["further"]))):
        return "right"
    return [[not any(map(fails, suite)) for suite in seed] for seed in _worker["suites"]]
