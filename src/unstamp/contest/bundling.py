"""Assemble one standard-library file from a function of this package and all that it uses.

Each top-level definition that the function reaches is copied as it stands in the source,
comments included, module by module in the order of their dependencies.
"""

from __future__ import annotations

import ast
import importlib
import inspect
import textwrap
from collections.abc import Iterator

from unstamp.problem import Program


class _Module:
    """One module's top-level statements, by the names that they bind."""

    def __init__(self, name: str) -> None:
        source = inspect.getsource(importlib.import_module(name))
        self.lines = source.splitlines()
        tree = ast.parse(source)
        self.docstring = ast.get_docstring(tree) or ""
        self.statements = list(_flattened(tree.body))
        self.binding = {name: node for node in self.statements for name in _bound_by(node)}
        self.needed: set[ast.stmt] = set()
        self.after: list[str] = []  # The modules that it takes something from.

    def text(self) -> str:
        """Return the needed statements, each with the docstring that may follow a constant."""
        text = "\n".join(f"# {line}".rstrip() for line in self.docstring.splitlines())
        previous: ast.stmt | None = None
        for node, following in zip(self.statements, [*self.statements[1:], None], strict=True):
            if node in self.needed:
                spaced = any(hasattr(each, "body") for each in (node, previous))
                text += "\n" * (3 if spaced else 1 if previous else 2) + self._source(node)
                if isinstance(following, ast.Expr):
                    text += "\n" + self._source(following)
                previous = node
        return text

    def _source(self, node: ast.stmt) -> str:
        first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
        while self.lines[first - 2].lstrip().startswith("#"):
            first -= 1
        return textwrap.dedent("\n".join(self.lines[first - 1 : node.end_lineno]))


def _flattened(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Open each `if TYPE_CHECKING`. Its `else`, coming later, wins where both bind a name."""
    for node in body:
        yield from node.body + node.orelse if isinstance(node, ast.If) else [node]


def _bound_by(node: ast.stmt) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [alias.name for alias in node.names]
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


class _Bundle:
    def __init__(self) -> None:
        self.modules: dict[str, _Module] = {}
        self.imports: set[str] = set()
        self._homes: dict[str, str] = {}

    def need(self, module_name: str, name: str) -> None:
        """Include a name of a module, and everything that its definition mentions."""
        if module_name not in self.modules:
            self.modules[module_name] = _Module(module_name)
        module = self.modules[module_name]
        node = module.binding.get(name)
        if isinstance(node, ast.Import):
            self.imports.add(f"import {name}")
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("unstamp"):
            module.after.append(node.module or "")
            self.need(node.module or "", name)
        elif isinstance(node, ast.ImportFrom):
            self.imports.add(f"from {node.module} import {name}")
        elif node and node not in module.needed:
            if self._homes.setdefault(name, module_name) != module_name:
                raise RuntimeError(f"{name} is in both {self._homes[name]} and {module_name}")
            module.needed.add(node)
            for each in ast.walk(node):
                if isinstance(each, ast.Name):
                    self.need(module_name, each.id)

    def in_order(self, name: str, seen: set[str]) -> Iterator[_Module]:
        """Yield a module after those that it takes something from."""
        if name not in seen:
            seen.add(name)
            for other in sorted(self.modules[name].after):
                yield from self.in_order(other, seen)
            yield self.modules[name]


def bundle(program: Program, last_lines: str) -> str:
    """Return a script that defines a function, then runs `last_lines` with it as `{program}`."""
    parts = _Bundle()
    parts.need(program.__module__, program.__name__)
    imports = sorted(parts.imports | {"import sys"}, key=lambda line: (line[0] == "f", line))
    *used, own = parts.in_order(program.__module__, set())
    own.docstring = "The program."
    head = f'"""{program.__doc__}\n\nAssembled by unstamp from its own modules (MIT licence).\n"""'
    ending = textwrap.indent(last_lines.format(program=program.__name__), "    ")
    sections = [
        "\n\n".join([head, "from __future__ import annotations", "\n".join(imports)]),
        *(module.text() for module in (*used, own) if module.needed),
        f'if __name__ == "__main__":\n{ending}',
    ]
    return "#!/usr/bin/env python3\n" + "\n\n\n".join(sections) + "\n"
