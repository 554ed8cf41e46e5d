"""Every public function meets a wrong argument with one of unstamp's own errors."""

import inspect
import warnings
from collections.abc import Iterator

import pytest

from unstamp import InputError, OutputError, VerificationError, addition, contest, flip

BOARD, PICTURE = flip.as_board(["10", "01"]), addition.render(6, 0)
SOLVED = flip.solve(BOARD, certificate=True)
SUM = addition.nearest(PICTURE, font="tailless-6")
DRAWING = flip.draw(SOLVED)
REPORT = contest.Report(problem="flip", verdict="crash", runs=1, input="1 1 0")
INPUT = b"1\n1\n0\n"
READING = {"format": None, "threshold": 128, "note": None, "ones": None}

# Arguments that are right. Each, and each that has a default, is then replaced by junk.
CALLS = {
    flip.Board: vars(BOARD),
    flip.Certificate: vars(SOLVED.certificate),
    flip.Solution.from_json: {"saved": SOLVED.to_json()},
    flip.as_board: {"board": BOARD},
    flip.build: {"file": "board", "out": "out", "gap": 0, "progress": None, **READING},
    flip.build_tree: {"folder": ".", "out": "out", "gap": 0, "progress": None, **READING},
    flip.draw: {"solution": SOLVED},
    flip.explain: {"solution": SOLVED},
    flip.format_solution: {"solution": SOLVED},
    flip.precompile: {"progress": None},
    flip.read: {"source": b"10\n01"},
    flip.render: {"rows": 1, "columns": 1, "rectangles": []},
    flip.solve: {"board": BOARD},
    flip.verify: {"board": BOARD, "rectangles": SOLVED},
    flip.verify_certificate: {"board": BOARD, "certificate": SOLVED.certificate},
    addition.Font: vars(SUM.font),
    addition.Picture: vars(PICTURE),
    addition.Repair: vars(SUM.repairs[0]),
    addition.Solution.from_json: {"saved": SUM.to_json()},
    addition.as_font: {"font": "jury"},
    addition.draw: {"solution": SUM},
    addition.read: {"source": str(PICTURE).encode()},
    addition.render: {"first": 1, "second": 2},
    addition.verify: {"picture": PICTURE, "first": "6", "second": "0", "sum": "6"},
    **{
        getattr(addition, name): {"picture": PICTURE}
        for name in ("as_picture", "count", "explain", "nearest", "solutions", "solve")
    },
    contest.check: {"problem": "flip", "input": INPUT, "output": b"myon", **READING},
    contest.export_package: {"problem": "flip", "folder": "."},
    contest.export_submission: {"problem": "flip", "file": "board"},
    contest.families: {"problem": "flip"},
    contest.generate: {"problem": "addition", "size": 2},
    contest.generate_files: {"problem": "flip", "folder": "tests", "size": 1},
    contest.stress: {"problem": "flip", "command": ["true"], "replay": INPUT, "timeout": 60},
    REPORT.save: {},
    DRAWING.save: {"path": "a.svg"},
    DRAWING.text: {},
}
# The library fills these, and trusts what it fills them with.
RESULTS = [flip.Explanation, flip.Interrupted, flip.Progress, flip.Solution, contest.Report]
RESULTS += [addition.Conflict, addition.Explanation, addition.Solution, contest.Verdict]
# Any value will do as a truth value.
SWITCHES = {"alpha", "any_valid", "certificate", "color", "explain", "invert", "keep_going"}
SWITCHES |= {"no_solve", "prune", "score", "unicode", "unsolved"}


def test_every_public_name_is_here():
    public = {getattr(each, name) for each in (flip, addition, contest) for name in each.__all__}
    assert public - CALLS.keys() == {flip.Rectangle, *RESULTS}


@pytest.mark.parametrize("function", CALLS, ids=lambda each: f"{each.__module__}.{each.__name__}")
def test_junk_is_refused_with_an_error_of_ours(function, folder):
    (folder / "board").write_text("10\n01")
    (folder / "dot.pbm").write_text("P1 1 1 1")
    parameters = inspect.signature(function).parameters.values()
    names = {each.name for each in parameters if each.default is not each.empty} | {
        *CALLS[function]
    }
    faults = []
    for name in sorted(names):
        is_switch = name in SWITCHES
        for junk in (object(), -1.5j, [object()], {object(): 1}):
            try:
                with warnings.catch_warnings(action="ignore"):
                    result = function(**CALLS[function] | {name: junk})
                    if isinstance(result, Iterator):
                        list(result)
            except InputError:
                continue
            except VerificationError:  # It is the verifiers' word for a wrong answer.
                assert "verify" in function.__name__ or name == "start_from"
            except Exception as error:
                if not (is_switch and isinstance(error, OutputError)):
                    faults.append(f"{name}={junk!r}: {error!r}")
            else:
                is_verdict = function is contest.check and result.exit_code > 1
                if not (is_switch or is_verdict or (function, name) == (contest.check, "font")):
                    faults.append(f"{name}={junk!r} is accepted")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("text", ["10\n01\n", "10\n" * 9999])
@pytest.mark.parametrize("read", [lambda text: list(flip.read(text)), addition.read])
def test_a_text_that_is_given_for_a_path_is_named_as_that_path(read, text):
    with pytest.raises(InputError, match=r"^10\\n.{0,40}: cannot read: .* taken for a path"):
        read(text)
