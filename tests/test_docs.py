"""The examples in the README and the docs."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, unstamp

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MEASURED = re.compile(r" +\d+\.\d\d s| +\d+ MB")


def pages_with(mark):
    chosen = [page for page in PAGES if mark in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def clone(folder):
    shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("build"))


@pages_with(">>> ")
def test_python_examples(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pages_with("```console")
def test_console_examples(page):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "COLUMNS": "80", "LC_ALL": "C.UTF-8", "NO_COLOR": "1"}
    env = {name: value for name, value in env.items() if not name.startswith("MAKE")}
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, expected = example.partition("\n")
            if command.startswith("cc ") and not shutil.which("cc"):
                continue
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            printed = subprocess.run(command, shell=True, env=env, **streams).stdout
            assert MEASURED.sub("", printed) == MEASURED.sub("", expected), command


@pages_with("](")
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / name).read_text(encoding="utf-8")
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text.lower()


def test_the_pictures_are_the_tools():
    commands = re.findall(r"/unstamp (draw .*) -o (\S+)", (ROOT / "Makefile").read_text())
    assert {ROOT / picture for _, picture in commands} == set(ROOT.glob("docs/*.svg"))
    for words, picture in commands:
        unstamp(*shlex.split(words), "-o", "drawn.svg")
        assert Path("drawn.svg").read_text() == (ROOT / picture).read_text()
