"""Say how to run a file that cannot be started as it is."""

from __future__ import annotations

import os
import shlex

_COMPILERS = {".c": "gcc -O2", ".cc": "g++ -O2", ".cpp": "g++ -O2", ".rs": "rustc -O"}
_INTERPRETERS = {".jar": "java -jar", ".js": "node", ".py": "python3", ".rb": "ruby", ".sh": "sh"}


def how_to_run(name: str) -> str:
    """Advise on a word that cannot be run. A judge compiles first, and charges nothing for it."""
    quote = shlex.quote
    if not os.path.isfile(name):
        return "; give each word as its own argument" if " " in name else ""
    stem, ending = os.path.splitext(name)
    if ending == ".java":
        steps = _compile_first(f"javac {quote(name)} -d .", "java CLASS")
        return f"{steps}, where CLASS is the full name of the class that has `main`"
    program = quote(stem if "/" in stem else f"./{stem}")
    if ending == ".go":
        return _compile_first(f"go build -o {quote(stem)} {quote(name)}", program)
    if ending in _COMPILERS:
        return _compile_first(f"{_COMPILERS[ending]} {quote(name)} -o {quote(stem)}", program)
    if ending in _INTERPRETERS:
        return f"; give the command that runs it, `{_INTERPRETERS[ending]} {quote(name)}`"
    path = quote(name if "/" in name else f"./{name}")
    if not os.access(name, os.X_OK):
        steps = f"run `chmod +x {path}` and write {path}"
        return f"; it is not an executable file: if it is a program, {steps}"
    return "" if "/" in name else f"; to run the file in this folder, write {path}"


def _compile_first(build: str, command: str) -> str:
    return f"; compile it first with `{build}`, and then give the command `{command}`"
