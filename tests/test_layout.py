"""The direction of imports, and what start-up may cost."""

import ast
import subprocess
import sys
from pathlib import Path

import unstamp

PACKAGE = Path(unstamp.__file__).parent
LAYERS = [{"cli"}, {"contest"}, {"flip", "addition"}, {"contest_api"}, {"reading", "drawing"}]
LAYERS += [{"_util"}, {"errors"}]
SEARCH = ("exact", "small", "solver", "large", "automaton", "questions", "contest")
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(name):
    """The package's own modules that a module names, at the top or within a function."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            for whole in (f"{node.module}.{alias.name}" for alias in node.names):
                found.add(whole if whole.removeprefix("unstamp.") in MODULES else node.module)
    return {each.removeprefix("unstamp.") for each in found if each.startswith("unstamp.")}


def test_imports_run_down_the_layers_and_never_sideways():
    depth = {top: number for number, layer in enumerate(LAYERS) for top in layer}
    for name in MODULES.keys() - {"__init__", "__main__"}:
        own = name.split(".")[0]
        for other in {each.split(".")[0] for each in imports(name)} - {own}:
            assert depth[other] > depth[own], f"{name} imports {other}"


def test_no_verifier_reaches_search_code():
    reached = [name for name in MODULES if ".verification." in name]
    assert len(reached) > 5
    for name in reached:
        assert set(name.split(".")).isdisjoint(SEARCH), name
        reached += imports(name).difference(reached)


def test_only_what_plain_solving_imports_avoids_typing_and_dataclasses():
    script = """
import sys
from unstamp.cli import main
main(["solve", "flip", "examples/house.txt"]), main(["solve", "addition", "examples/picture.txt"])
print(*sys.modules, file=sys.stderr)
"""
    root = Path(__file__).parent.parent
    plain = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    for name, path in MODULES.items():
        text = path.read_text(encoding="utf-8")
        if "TYPE_CHECKING = False" in text or "(Record)" in text:
            assert f"unstamp.{name}".removesuffix(".__init__") in plain.stderr.split()
