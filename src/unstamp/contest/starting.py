"""Say how to run a file that cannot be started as it is."""

from __future__ import annotations

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

_COMPILERS = {".c": "gcc -O2", ".cc": "g++ -O2", ".cpp": "g++ -O2", ".rs": "rustc -O"}
_INTERPRETERS = {".jar": "java -jar", ".js": "node", ".py": "python3", ".rb": "ruby", ".sh": "sh"}
PROGRAM_ENDINGS = (*_COMPILERS, *_INTERPRETERS, ".go", ".java", ".out")
_JAVA_CLASS = re.compile(r"^(?:\w+ +)*class +(\w+)", re.MULTILINE)  # Inner classes are indented.
_JAVA_PUBLIC_CLASS = re.compile(r"^public +(?:\w+ +)*class +(\w+)", re.MULTILINE)
_JAVA_PACKAGE = re.compile(r"^package +([\w.]+)", re.MULTILINE)


def how_to_run(name: str) -> str:
    """Advise on a word that cannot be run. A judge compiles first, and charges nothing for it."""
    quote = shlex.quote
    if not os.path.isfile(name):
        return "; give each word as its own argument" if " " in name else ""
    stem, ending = os.path.splitext(name)
    if ending == ".java":
        return _how_to_run_java(Path(name))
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


def _how_to_run_java(file: Path) -> str:
    """Java starts the class that has `main`, and a public class must be in a file of its name."""
    source = renaming = ""
    with suppress(OSError):
        source = file.read_text("utf-8-sig", errors="replace")
    if (public := _JAVA_PUBLIC_CLASS.search(source)) and public[1] != file.stem:
        file = file.with_stem(public[1])
        renaming = f"; it has the public class {public[1]}, so rename it to {file}"
    classes = _JAVA_CLASS.findall(source.partition("void main")[0])
    main = classes[-1] if classes else file.stem
    folder, javac = str(file.parent), ["javac"]
    if package := _JAVA_PACKAGE.search(source):
        javac, main = ["javac", "-d", folder], f"{package[1]}.{main}"
    java = ["java", main] if folder == "." else ["java", "-cp", folder, main]
    return renaming + _compile_first(shlex.join([*javac, str(file)]), shlex.join(java))


def _compile_first(build: str, command: str) -> str:
    return f"; compile it first with `{build}`, and then give the command `{command}`"
