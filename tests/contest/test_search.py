"""The choice of runs and the verdict, with a scripted program on a scripted clock."""

import math
import random
import re
from dataclasses import dataclass, field

import pytest
from support import repeated

from unstamp import addition, flip
from unstamp.addition.contest.problem import Addition
from unstamp.contest.planning import Plan
from unstamp.contest.problems import problem_named
from unstamp.contest.runner import Files, Run
from unstamp.contest.search import Search
from unstamp.contest.shrinking import Shrinker
from unstamp.contest.trial import Trial


def never(*_):
    return False


@dataclass
class Program:
    """Stands in for the runner. `hangs`, `errs` and `crashes` take a case's place and size."""

    problem: str = "flip"
    start_up: float = 0.05
    each: float = 0.0
    table: float = 0.0  # Once in a run, at its first case of the contest's largest size.
    hangs: object = never
    errs: object = never
    crashes: object = never
    flushes: bool = True
    cpu_share: float = 1.0
    now: float = 0.0
    # For each run: its cases, its fault, and whether it printed a wrong answer.
    log: list = field(default_factory=list)
    inputs: list = field(default_factory=list)
    files = Files("in", "out")

    def run(self, data, timeout):
        rules = problem_named(self.problem)
        cases = rules.read(data, format="contest")
        self.inputs.append(data.decode())
        seconds, table, fault, lines, erred = self.start_up, self.table, None, [], False
        for place, case in enumerate(cases):
            size = rules.bulk(case)[0]
            seconds += math.inf if self.hangs(place, size) else self.each
            if size == rules.contest_size:
                seconds, table = seconds + table, 0
            if seconds > timeout or self.crashes(place, size):
                seconds, fault = min(seconds, timeout), "timeout" if seconds > timeout else "crash"
                break
            is_wrong = self.errs(place, size)
            erred |= is_wrong
            if self.problem == "flip":
                lines.append("myon" * (flip.solve(case).count + is_wrong) + "\n")
            else:
                lines.append("1 1 1\n" if is_wrong else f"{addition.solve(case)}\n")
        if fault and not self.flushes:
            lines, erred = [], False
        self.now += seconds
        self.log.append((len(cases), fault, erred))
        reason = f"it still ran after {timeout:g} s" if fault == "timeout" else ""
        output = "".join(lines).encode()
        return Run(output, "", fault, reason, seconds, self.cpu_share * seconds, len(cases))

    def stress(self, seconds=20, timeout=2, memory=None, size=None, family=None):
        rules = problem_named(self.problem)
        trial = Trial(rules, self, timeout, False, memory)
        plan = Plan(rules, 0, size or rules.contest_size, family)
        return Search(trial, plan, lambda _: None, lambda: self.now).run(seconds)


def datasets(report):
    return len(list(flip.read(report.input.encode(), format="contest")))


def test_the_first_run_is_the_smallest_and_the_second_is_of_full_size():
    program = Program()
    report = program.stress(seconds=0)
    assert [cases for cases, _, _ in program.log] == [1, 300]
    assert (report.verdict, report.cases, report.seconds, report.megabytes) == (
        "ok",
        301,
        0.05,
        300,
    )


def test_a_first_run_may_take_no_measurable_time():
    assert Program(start_up=0).stress(seconds=0).verdict == "ok"


def test_a_quick_program_runs_until_the_time_is_up():
    program = Program(start_up=0.5)
    assert (program.stress(seconds=5.1).runs, program.now) == (10, 5)


@pytest.mark.parametrize(("flushes", "seconds"), [(True, 0), (True, 20), (False, 20)])
def test_a_hang_at_the_second_dataset_is_a_timeout_on_two(flushes, seconds):
    report = Program(start_up=1.4, hangs=lambda place, _: place == 1, flushes=flushes).stress(
        seconds
    )
    assert (report.verdict, datasets(report)) == ("timeout", 2)


def test_a_table_built_at_first_use_hides_no_wrong_answer():
    program = Program(table=8, errs=lambda _, size: size == 5)
    assert program.stress(timeout=60).verdict == "wrong answer"
    assert not any(fault for _, fault, _ in program.log)


@pytest.mark.parametrize("flushes", [True, False])
@pytest.mark.parametrize("seconds", [0, 3, 20])
@pytest.mark.parametrize(("start_up", "each"), [(0.05, 0.08), (0.6, 0.02)])
def test_a_slow_program_is_told_a_timeout_that_does(start_up, each, seconds, flushes):
    program = Program(start_up=start_up, each=each, flushes=flushes)
    report = program.stress(seconds)
    assert report.verdict == "timeout"
    assert f"all {report.cases} answers were right" in report.reason
    assert datasets(report) == min(cases for cases, fault, _ in program.log if fault)
    assert program.now <= seconds + 4 * 2
    advised = int(re.search(r"--timeout (\d+) would do", report.reason)[1])
    assert program.stress(0, timeout=advised).verdict == "ok"
    assert program.stress(0, timeout=start_up + 300 * each + 0.01).verdict == "ok"


@pytest.mark.parametrize("flushes", [True, False])
@pytest.mark.parametrize(("fault", "verdict"), [("errs", "wrong answer"), ("crashes", "crash")])
def test_a_worse_fault_outranks_an_overrun(fault, verdict, flushes):
    program = Program(each=0.1, flushes=flushes, **{fault: lambda _, size: size == 3})
    report = program.stress()
    assert (report.verdict, datasets(report)) == (verdict, 1)
    assert report.input.startswith("3\n")


@pytest.mark.slow
def test_after_one_case_overruns_smaller_ones_are_tried():
    slow = {"problem": "addition", "hangs": lambda _, size: size > 20}
    program = Program(**slow)
    report = program.stress()
    widths = [int(text.split()[0]) for text in program.inputs]
    assert report.verdict == "timeout"
    assert report.largest == max(width for width in widths if width <= 20) > 10
    assert 20 < int(report.input.split()[0]) < 100
    assert report.reason.endswith("raise --timeout.")
    assert Program(**slow, errs=lambda _, size: size == 3).stress().verdict == "wrong answer"


@pytest.mark.parametrize(("share", "is_said"), [(1.0, False), (0.3, True)])
def test_little_cpu_time_in_an_overrun_is_explained(share, is_said):
    reason = Program(each=1, cpu_share=share).stress(0).reason
    assert f"{2 * share:.2f} s of CPU time" in reason
    assert ("it was waiting" in reason) == is_said


@pytest.mark.parametrize(
    ("printed", "verdict", "reason"),
    [
        (b"myon\nmyon\nmy", "timeout", "on 3 datasets, and its 2 answers so far were right"),
        (b"", "timeout", "it had printed no answer"),
        (b"Enter n:\n", "timeout", "what it had printed was no answer"),
        (b"myon\nmyonmyon\n", "wrong answer", "dataset 2: the spell is too long"),
        (b"myon\n" * 4, "wrong answer", "4 answers for 3 datasets"),
    ],
)
def test_the_answers_before_a_time_out_are_judged(printed, verdict, reason):
    program = Program()
    program.run = lambda *_: Run(printed, "", "timeout", "", 2, 2, 1)
    outcome = Trial(problem_named("flip"), program, 2, False).attempt([flip.as_board("1")] * 3)
    assert outcome.fault == verdict
    assert reason in outcome.reason


def test_an_output_that_was_cut_short_is_not_said_to_have_too_few_answers():
    outcome = printing("myon\nmyonmyon\n...").attempt([flip.as_board("1")] * 3)
    assert outcome.reason.startswith("dataset 2: the spell is too long")
    assert outcome.is_paired


def printing(*outputs, memory=None):
    """A trial of a program that prints each of these in turn. One that ends in ... then hangs."""
    program, left = Program(), list(outputs)

    def run(*_):
        output = left.pop(0)
        fault = "timeout" if output.endswith("...") else None
        return Run(output.removesuffix("...").encode(), "", fault, "", 2, 2, 50)

    program.run = run
    return Trial(problem_named("flip"), program, 2, False, memory)


@pytest.mark.parametrize(
    ("cells", "printed", "answers"),
    [
        ("1111", "myon\n\n...", 1),
        ("1111", "myon\n\nmyon\n\n...", 2),  # As many lines as boards.
        ("1111", "\n\nmyon myon\r\n\r\n...", 2),
        ("0011", "...", 0),
        ("0011", "\n...", 1),
        ("1001", "myon\n...", 1),
        ("1001", "myon\n\n\n...", 3),
    ],
)
def test_a_cut_output_is_forgiven_its_spacing_and_has_only_what_was_printed(
    cells, printed, answers
):
    outcome = printing(printed).attempt(list(map(flip.as_board, cells)))
    assert (outcome.fault, list(outcome.statuses)) == ("timeout", ["accepted"] * answers)


def test_half_of_a_list_of_rectangles_is_not_judged():
    trial, board = printing("1\n1 1 1 1\n", "2\n1 1 1 1\n...", "myon myon\n..."), ["10", "01"]
    assert trial.first([flip.as_board("1")]).fault is None
    for _ in range(2):
        outcome = trial.attempt([flip.as_board(board)])
        assert (outcome.fault, outcome.statuses) == ("timeout", [])


def test_each_test_starts_in_the_statements_dialect():
    trial, cases = printing("1\n1 1 1 1\n", "myonmyon\n..."), [flip.as_board("1")]
    assert "IOI" in trial.first(cases).dialect.remark
    assert trial.first(cases).fault == "wrong answer"


def test_the_advised_timeout_is_twice_what_a_full_run_takes():
    program = Program(start_up=0.0001, each=0.125)
    advised = int(re.search(r"--timeout (\d+) would do", program.stress().reason)[1])
    assert 2 * 300 * 0.125 <= advised < 3 * 300 * 0.125


@pytest.mark.parametrize(("memory", "fault"), [(None, None), (50, None), (49, "memory limit")])
def test_a_peak_above_the_limit_is_a_failure(memory, fault):
    assert printing("myon\n", memory=memory).first([flip.as_board("1")]).fault == fault


def test_a_search_shrinks_an_input_that_takes_too_much_memory():
    report = Program().stress(memory=20)  # It takes a megabyte for each dataset.
    assert (report.verdict, datasets(report)) == ("memory limit", 21)


@pytest.mark.parametrize(
    ("error", "cause"),
    [(MemoryError(), "MemoryError"), (KeyError("k"), "KeyError('k')"), (KeyboardInterrupt(), "")],
)
def test_a_failure_is_kept_with_the_reason_why_it_was_not_shrunk(error, cause, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(Shrinker, "shrink", fail)
    report = Program(errs=lambda _, size: size == 3).stress()
    assert (report.verdict, report.minimal, datasets(report)) == ("wrong answer", False, 300)
    assert ("could not finish shrinking" in report.reason) == bool(cause)
    assert cause in report.reason


@pytest.fixture(scope="module")
def pointed():
    return Addition().pointed(0, 100)


@pytest.fixture
def made_at_once(pointed, monkeypatch):
    monkeypatch.setattr(Addition, "pointed", lambda *_: pointed)


def test_the_pointed_pictures_follow_two_runs(pointed, made_at_once):
    program = Program("addition", start_up=0.0625)
    report = program.stress()
    assert program.inputs[2 : 2 + len(pointed)] == [f"{each.case}\n" for each in pointed]
    assert (report.verdict, report.left_out, report.remark) == ("ok", (), None)
    assert list(report.families) == list(Addition().families)


def test_a_slow_program_meets_every_family(made_at_once):
    report = Program("addition", start_up=0.75).stress(seconds=19)
    assert (report.runs, list(report.families)) == (25, list(Addition().families))


def test_making_the_pointed_pictures_neither_delays_nor_shortens_the_runs(pointed, monkeypatch):
    program, runs_before = Program("addition", start_up=1), []

    def slowly(*_):
        runs_before.append(len(program.log))
        program.now += 100
        return pointed

    monkeypatch.setattr(Addition, "pointed", slowly)
    assert (program.stress(seconds=5.5).runs, runs_before) == (5, [2])


@pytest.mark.parametrize("seconds", [0, 20])
def test_the_pointed_pictures_that_are_left_get_a_time_that_does(seconds, pointed, made_at_once):
    report = Program("addition", start_up=0.8).stress(seconds)
    left = len(pointed) + 2 - report.runs
    assert report.left_out[0] == f"{left} pointed pictures"
    assert f"with {left} of {len(pointed)} pointed pictures left" in report.remark
    advised = int(re.search(r"--seconds (\d+) would do", report.remark)[1])
    assert advised <= 2 * 0.8 * (len(pointed) + 2) + 1
    assert Program("addition", start_up=0.8).stress(advised).remark is None


def test_a_failure_on_a_pointed_picture_is_shrunk_and_names_its_aim(pointed, made_at_once):
    report = Program("addition", errs=lambda _, size: 1 < size < 100).stress()
    first = next(n for n, each in enumerate(pointed) if 1 < each.case.width < 100)
    assert (report.found_in_run, report.family, report.minimal) == (3 + first, "pointed", True)
    assert report.input.startswith("2\n")
    assert report.remark.endswith(f"aimed at {pointed[first].aim}.")


def test_the_pointed_pictures_keep_to_the_size_and_the_family():
    program = Program("addition", start_up=0.5)
    report = program.stress(size=2, family="outer-edge")
    assert (report.families, report.sizes) == (("outer-edge",), (1, 2))
    assert not any(addition.solve(each).solvable for each in program.inputs)
    edges = [f"{each.case}\n" for each in Addition().pointed(0, 2) if each.kind == "outer-edge"]
    assert program.inputs[2 : 2 + len(edges)] == edges != []


def random_fault(rng):
    at, of = rng.choice([0, 1, 7, 100, 299]), rng.randint(1, 5)
    return rng.choice([never] * 4 + [lambda place, _: place == at, lambda _, size: size == of])


@repeated(40, 600)
def test_any_program_gets_a_verdict_that_the_runs_bear_out(rounds):
    verdicts = set()
    for seed in range(rounds):
        rng = random.Random(seed)
        program = Program(
            start_up=rng.choice([0.2, 0.6, 1.4, 1.9, 3]),
            each=rng.choice([0, 0, 0.001, 0.02, 0.5, 3]),
            table=rng.choice([0, 0, 0, 1, 8]),
            hangs=random_fault(rng),
            errs=random_fault(rng),
            flushes=rng.random() < 0.5,
        )
        seconds, timeout = rng.choice([0, 3, 10]), rng.choice([2, 10])
        verdict = program.stress(seconds, timeout).verdict
        verdicts.add(verdict)
        overran = any(fault for _, fault, _ in program.log)
        if any(erred for _, _, erred in program.log):
            assert verdict == "wrong answer", seed
        elif overran:
            assert verdict == "timeout", seed
            assert program.now <= seconds + 5 * timeout, seed
        else:
            assert (300, None, False) in program.log, seed
            assert verdict == "ok", seed
    assert verdicts == {"ok", "timeout", "wrong answer"}
