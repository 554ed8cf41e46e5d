"""The tree of verbs and problems. Each verb's module adds its own options."""

from __future__ import annotations

import argparse
import importlib
import sys
from typing import Any, NoReturn

from unstamp import __version__
from unstamp.cli.streams import STANDARD_ERROR, harmless, note
from unstamp.errors import InputError

VERBS = {
    "solve": "print the answer for each board or picture",
    "check": "judge an output, with testlib's arguments and exit codes",
    "draw": "show an input and its solution",
    "generate": "make test inputs",
    "stress": "test a program, and shrink the input on which it fails",
    "export": "write a submission, or an ICPC problem package",
    "compile": "compile the solver for large boards now, so that no later run waits",
}
PROBLEMS = {
    "flip": "the fewest rectangle flips that clear a board",
    "addition": "the smallest addition behind overprinted digits",
}
_EXAMPLES = """\
unstamp solve flip boards.txt
unstamp solve flip logo.png --json
unstamp solve addition picture.txt --explain
unstamp draw addition picture.txt -o picture.svg
unstamp stress flip -- ./my-solution
"""


class _Store(argparse.Action):
    """Keeps an option's last value, as argparse does, but says if that drops another."""

    _given: tuple[object, ...] = ()

    def __call__(self, _: object, options: object, value: object, flag: str | None = None) -> None:
        if flag and value not in self._given:
            self._given += (value,)
            if len(self._given) == 2:
                advice = "; to combine variants, write --font tailless-6,hooked-7"
                advice = advice if flag == "--font" else ""
                note(f"{flag} is given more than once, and only the last counts{advice}")
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        examples = "".join(f"\n  {line}" for line in settings.pop("epilog", "").splitlines())
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation would break when a later option shares it.
            epilog=examples and f"examples:{examples}",
            **settings,
        )
        self.register("action", None, _Store)

    def error(self, message: str) -> NoReturn:
        # For a checker, 2 would blame the contestant's output.
        code = 3 if self.prog.startswith("unstamp check") else 2
        STANDARD_ERROR.write(f"{self.prog}: {harmless(message)}\nSee '{self.prog} --help'.")
        self.exit(code)


def parse(words: list[str]) -> dict[str, Any]:
    """Return the options given, with the function that takes them under `run`."""
    root = _Parser(
        prog="unstamp", description="Recover what was stamped on top of what.", epilog=_EXAMPLES
    )
    root.add_argument("--version", action="version", version=f"unstamp {__version__}")
    verbs = root.add_subparsers(title="verbs", metavar="VERB", required=True)
    for verb, summary in VERBS.items():
        if words[:1] != [verb]:
            verbs.add_parser(verb, help=summary)
            continue
        module = importlib.import_module(f"unstamp.cli.{verb}")
        examples = module.EXAMPLES
        parser = verbs.add_parser(verb, description=summary, epilog="".join(examples.values()))
        problems = parser.add_subparsers(title="problems", metavar="PROBLEM", required=True)
        for problem in examples:
            about = PROBLEMS[problem]
            leaf = problems.add_parser(
                problem,
                help=about,
                description=f"{verb}: {summary}\n{problem}: {about}",
                epilog=examples[problem],
                argument_default=argparse.SUPPRESS,  # The defaults are the library's.
            )
            module.configure(leaf, problem)
            if words[1:2] == [problem]:
                return _parse_leaf(leaf, verb, words[2:])
    if not words:
        root.print_help(sys.stderr)
        root.exit(2)
    root.parse_args(words)  # Prints the help, the version, or what is missing.
    raise InputError("the verb and the problem come first")


def _parse_leaf(leaf: argparse.ArgumentParser, verb: str, words: list[str]) -> dict[str, Any]:
    """Parse options and files in any order. Whatever follows `--` is taken as it is."""
    if verb == "stress":
        from unstamp.cli.stress import parse_words

        return parse_words(leaf, words)
    return vars(leaf.parse_args(words) if "--" in words else leaf.parse_intermixed_args(words))
