"""Say how to run a file that cannot be started as it is."""

from __future__ import annotations

import os
import shlex
import shutil
from contextlib import suppress

_COMPILERS = {".c": "gcc -O2", ".cc": "g++ -O2", ".cpp": "g++ -O2", ".rs": "rustc -O"}
_INTERPRETERS = {".jar": "java -jar", ".js": "node", ".py": "python3", ".rb": "ruby", ".sh": "sh"}
_LONGEST_LINE = 256  # Bytes of a script's first line that Linux reads.


def script_fault(name: str) -> str:
    """Say why a script's #! line cannot start it, if that is so. The system says "No such file"."""
    line = b""
    with suppress(OSError), open(shutil.which(name) or os.devnull, "rb") as file:
        line = file.readline(_LONGEST_LINE)
    words = os.fsdecode(line[2:]).split()
    if not line.startswith(b"#!") or not words:
        return ""
    if line.endswith(b"\r\n"):
        return "its #! line ends in CRLF, as on Windows; save it with LF line ends"
    if os.path.exists(words[0]):
        return ""
    return f"its #! line names {words[0]}, which is not there{how_to_run(name)}"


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
