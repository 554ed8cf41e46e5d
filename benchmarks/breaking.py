"""Make wrong programs from right ones, and run them in this process."""

import ast
import functools
import io
import signal
import sys
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from benchmarks.misconceptions import MISCONCEPTIONS

# An operator, a function or a keyword can be changed to any other of its group.
OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult),
    (ast.FloorDiv, ast.Mod),
    (ast.BitOr, ast.BitAnd, ast.BitXor, ast.Add),
    (ast.LShift, ast.RShift),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Not, ast.UAdd),
    (ast.USub, ast.UAdd),
]
JUMPS = [(ast.Break, ast.Continue, ast.Pass)]
FUNCTIONS = [("min", "max"), ("any", "all"), ("reversed", "sorted", "list")]
FIELDS = [("left", "middle", "right"), ("carry_in", "carry_out")]


class Program(NamedTuple):
    """A solution with one mistake."""

    change: str
    source: str


def source_of(problem, solution):
    """Return a right solution: the one that unstamp exports, or one from `solutions`."""
    if solution == "exported":
        name = "shortest_spells.py" if problem == "flip" else "smallest_addition.py"
        return (files(f"unstamp.{problem}.contest.programs") / name).read_text()
    return (Path(__file__).with_name("solutions") / f"{solution}.py").read_text()


def broken(problem, solution):
    """Return a solution with each change of a token or of a font's segment, and each misconception.

    Some of these changes do no harm.
    """
    source = source_of(problem, solution)
    tree = ast.parse(source)
    font = [digit for node in tree.body if _is_font(node) for digit in node.value.elts]
    changes = [(digit, "value", _toggled(digit.value, each)) for digit in font for each in range(7)]
    programs = []
    for node, field, value in [*changes, *_changes(tree, [])]:
        old = getattr(node, field)
        setattr(node, field, value)
        place = "the font" if node in font else f"line {node.lineno}"
        programs.append(Program(f"{place}: {ast.unparse(node).splitlines()[0]}", ast.unparse(tree)))
        setattr(node, field, old)
    for name, (old, new) in MISCONCEPTIONS[problem, solution].items():
        if source.count(old) != 1:
            raise ValueError(f"{solution}: {name}: {old!r} must occur once")
        programs.append(Program(name, source.replace(old, new)))
    return programs


def _is_font(node):
    return isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "FONT"


def _changes(node, names):
    """Yield each node below this one with a field and a new value. `names` are its variables."""
    if _is_font(node):
        return
    if isinstance(node, (ast.Module, ast.FunctionDef)):
        names = sorted(set(_variables(node)))
    yield from ((node, field, value) for field, value in _own_changes(node, names))
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _changes(child, names)


def _toggled(digit, segment):
    """Return a digit of a font, in bits, in zeros and ones, or in letters, with one change."""
    if isinstance(digit, int):
        return digit ^ 1 << segment
    if digit.isdigit():
        return f"{int(digit, 2) ^ 1 << segment:07b}"
    return "".join(sorted(set(digit) ^ {"abcdefg"[segment]}))


def _variables(scope):
    """Yield the names that a function or a module sets, but for those of its own functions."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield from _variables(node)


def _own_changes(node, names):
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (-1, 1))
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield from (("id", name) for name in _others(node.id, [names, *FUNCTIONS]))
    elif isinstance(node, ast.Attribute):
        yield from (("attr", name) for name in _others(node.attr, FIELDS))
    elif isinstance(node, (ast.BinOp, ast.AugAssign, ast.BoolOp, ast.UnaryOp)):
        yield from (("op", kind()) for kind in _others(type(node.op), OPERATORS))
    elif isinstance(node, ast.Compare):
        for place, old in enumerate(node.ops):
            for kind in _others(type(old), OPERATORS):
                yield "ops", [*node.ops[:place], kind(), *node.ops[place + 1 :]]
    elif isinstance(node, ast.If):
        yield from (("body", [*node.body[:-1], k()]) for k in _others(type(node.body[-1]), JUMPS))


def _others(item, groups):
    found = (each for group in groups if item in group for each in group if each != item)
    return list(dict.fromkeys(found))


def judge_of(source, seconds):
    """Return a function that says whether a program fails a test, which is an input and its answer.

    The program is loaded once, and its `main` is called for each test, with so many `seconds` of
    CPU time.
    """
    namespace = {"__name__": "program"}
    is_loaded = _output(lambda: exec(source, namespace), "", seconds) is not None
    if "make_column" in namespace:  # It depends on its arguments alone, and takes most of a run.
        namespace["make_column"] = functools.cache(namespace["make_column"])

    def fails(test):
        text, answer = test
        output = _output(namespace["main"], text, seconds) if is_loaded else None
        return output is None or output.split() != answer.split()

    return fails


def _output(function, text, seconds):
    """Return what a function prints for an input, or None if it crashes or runs out of time."""

    def overrun(*_):
        raise TimeoutError

    signal.signal(signal.SIGPROF, overrun)
    stdin, sys.stdin = sys.stdin, io.StringIO(text)
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        with redirect_stdout(io.StringIO()) as output:
            function()
        return output.getvalue()
    except Exception:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        sys.stdin = stdin
