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

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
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


def anchors(page):
    """The anchor of each heading, as GitHub makes it."""
    text = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.is_file() and (not anchor or anchor in anchors(target))


@pages_with("](")
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_pages_that_help_and_messages_name_are_there():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    links = re.findall(r"[\w/]+\.md(?:#[\w-]+)?", "".join(sources))
    assert links
    assert [link for link in links if not leads_somewhere(link, ROOT / "README.md")] == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    text = readme.read_text(encoding="utf-8")
    assert [page for page in others if f"]({page.relative_to(ROOT)})" not in text] == []


def test_the_changelog_starts_with_this_version():
    version = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)[1]
    assert version in unstamp("--version").stdout.split()


def test_the_pictures_are_the_tools():
    commands = re.findall(r"/unstamp (draw .*) -o (\S+)", (ROOT / "Makefile").read_text())
    assert {ROOT / picture for _, picture in commands} == set(ROOT.glob("docs/*.svg"))
    for words, picture in commands:
        unstamp(*shlex.split(words), "-o", "drawn.svg")
        assert Path("drawn.svg").read_text() == (ROOT / picture).read_text()
