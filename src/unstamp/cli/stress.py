"""`unstamp stress`."""

from __future__ import annotations

import os
import shlex
from argparse import ArgumentParser
from json import dumps
from typing import Any

from unstamp import contest
from unstamp.cli.options import add_any, add_family
from unstamp.cli.status import Status
from unstamp.cli.streams import harmless, note_unused, say, source, write
from unstamp.cli.stress_report import Table, describe_coverage, describe_failure
from unstamp.contest.discovery import find_tests
from unstamp.contest.replaying import StoppedReplay
from unstamp.errors import OutputError

EXAMPLES = {
    "flip": """\
unstamp stress flip -- ./my-solution
unstamp stress flip --size 8 --timeout 10 -- java Main
unstamp stress flip --replay samples secret --memory 128 -- ./my-solution
""",
    "addition": """\
unstamp stress addition -- python3 solution.py
unstamp stress addition --any --input-file digital.in --output-file digital.out -- ./a.out
""",
}


def configure(parser: ArgumentParser, problem: str) -> None:
    """Add the options."""
    parser.set_defaults(run=run, problem=problem)
    add = parser.add_argument
    add("command", nargs="*", default=[], metavar="-- COMMAND", help="run as it is, with no shell")
    add("--seconds", type=float, metavar="S", help="how long to look for a failure (default: 20)")
    add("--timeout", type=float, metavar="S", help="how long one run may take (default: 2)")
    add("--memory", type=float, metavar="MB", help="the highest peak allowed (default: any)")
    size = "side (default: 5)" if problem == "flip" else "width (default: 100)"
    add("--size", type=int, metavar="N", help=f"the largest {size}")
    add_family(parser, problem, "all")
    add_any(parser, problem)
    add("--input-file", metavar="PATH", help="the file that the program reads, if it uses one")
    add("--output-file", metavar="PATH", help="the file that it writes")
    add("--out", metavar="DIR", help="where to save a failing input (default: here)")
    about = "only run these tests: files, and folders of them"
    add("--replay", action="append", metavar="PATH...", help=about)
    add("--json", action="store_true", help="print one JSON object")


def parse_words(parser: ArgumentParser, words: list[str]) -> dict[str, Any]:
    """Parse the options. With `--replay`, each other word before `--` is a further test."""
    split = words.index("--") if "--" in words else len(words)
    before, after = words[:split], words[split + 1 :]
    options = vars(parser.parse_intermixed_args(before))
    if "replay" not in options:
        return options | {"command": [*options["command"], *after]}
    if not after:
        parser.error("with --replay, the command comes last, after --: --replay tests -- ./program")
    places = {word.removeprefix("--replay="): n for n, word in reversed([*enumerate(before)])}
    tests = sorted([*options["replay"], *options["command"]], key=places.__getitem__)
    return options | {"replay": tests, "command": after}


def run(problem: str, command: list[str], json: bool = False, **options: Any) -> int:
    """Print what the test found."""
    if problem == "flip":
        note_unused(options, ["any_valid"], "for flip, where any shortest answer is right")
    paths = options.pop("replay", [])
    if paths:
        note_unused(options, ["seconds", "family", "size", "seed", "out"], "with --replay")
    out = options.pop("out", ".")
    if len(paths) > 1 or (paths and paths != ["-"] and os.path.isdir(paths[0])):
        return _replay_all(problem, command, paths, json, options)
    with Status() as status:
        replay = source(paths[0]) if paths else None
        watchers: dict[str, Any] = {"progress": status.show, "note": status.note}
        report = contest.stress(problem, command, replay=replay, **watchers, **options)
    saved = None
    if report.input is not None and not paths:
        try:
            saved = str(report.save(out))
        except OutputError as error:
            say(str(error))
    if json:
        write(dumps(report.to_json() | {"saved": saved}))
    elif report.input is None:
        describe_coverage(report, is_search=not paths)
    else:
        describe_failure(report, whole=saved is None and not paths)
        if saved:
            write(harmless(f"\nSaved as {saved}. To repeat:"))
            write(f"  {_repeat(report, command, saved, options)}")
    return _exit_code(report)


def _replay_all(
    problem: str, command: list[str], paths: list[str], json: bool, options: dict[str, Any]
) -> int:
    """Run several tests. After Ctrl-C, print what there is, and pass that on."""
    stopped = None
    with Status() as status:
        table = Table(find_tests(paths).tests, status)
        watchers: dict[str, Any] = {"progress": status.show, "note": status.note}
        watchers["on_test"] = None if json else table.add
        try:
            report = contest.stress(problem, command, replay=paths, **watchers, **options)
        except StoppedReplay as interrupt:
            report, stopped = interrupt.report, interrupt
    if json:
        write(dumps(report.to_json() | {"saved": None}))
    else:
        table.finish(report, lambda test: _replay_line(problem, command, test, options))
    if stopped:
        raise stopped
    return _exit_code(report)


def _exit_code(report: contest.Report) -> int:
    return {"ok": 0, "cannot judge": 3}.get(report.verdict, 1)


def _repeat(report: contest.Report, command: list[str], saved: str, options: dict[str, Any]) -> str:
    """Return a line for the shell that fails in the same way."""
    uses_files = "input_file" in options or "output_file" in options
    if report.verdict != "wrong answer" or uses_files or "=" in command[0]:
        return _replay_line(report.problem, command, saved, options)
    flags = ["--any"] if options.get("any_valid") else []
    check = ["unstamp", "check", report.problem, *flags, _as_argument(saved), "-"]
    return f"{_joined(command)} < {_joined([_as_argument(saved)])} | {_joined(check)}"


def _replay_line(problem: str, command: list[str], test: str, options: dict[str, Any]) -> str:
    flags = ["--any"] if options.get("any_valid") else []
    for name in ("timeout", "memory", "input_file", "output_file"):
        if name in options:
            value = options[name]
            text = str(value).removesuffix(".0") if isinstance(value, float) else value
            flags.append(f"--{name.replace('_', '-')}={text}")
    replay = ["--replay", _as_argument(test)]
    return _joined(["unstamp", "stress", problem, *flags, *replay, "--", *command])


def _as_argument(path: str) -> str:
    return os.path.join(".", path) if path.startswith("-") else path


def _joined(words: list[str]) -> str:
    """Quote words for any POSIX shell, in printable characters that survive being copied."""
    quoted = []
    for word in words:
        body = word.rstrip("\n")  # A shell drops the line feeds at the end of what printf prints.
        if word.isprintable():
            quoted.append(shlex.quote(word))
        else:
            plain = set(range(32, 127)) - set(b"'\\")
            escaped = "".join(chr(b) if b in plain else f"\\0{b:03o}" for b in os.fsencode(body))
            ending = shlex.quote(word[len(body) :]) if body != word else ""
            quoted.append(f"\"$(printf %b '{escaped}')\"{ending}")
    return " ".join(quoted)
