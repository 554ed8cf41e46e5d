"""Assemble one standard-library file from a function of this package and all that it uses.

Each top-level definition that the function reaches is copied as it stands in the source,
comments included, module by module in the order of their dependencies. Source that would
mean something else once copied raises BundleError.
"""

from __future__ import annotations

import ast
import importlib
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator


class BundleError(RuntimeError):
    """Source that cannot be carried over into one file."""


class _Module:
    """One module's top-level statements, by the names that they bind."""

    def __init__(self, name: str) -> None:
        source = inspect.getsource(importlib.import_module(name))
        self.lines = source.splitlines()
        tree = ast.parse(source)
        self.docstring = ast.get_docstring(tree) or ""
        self.statements = list(_flattened(tree.body))
        self.bindings: dict[str, list[ast.stmt]] = {}
        for node in self.statements:
            for bound in _bound_by(node):
                self.bindings.setdefault(bound, []).append(node)
        for node in self.statements:
            if not _is_definition(node):
                raise BundleError(f"{name}, line {node.lineno}: cannot carry over this statement")
        self.needed: set[ast.stmt] = set()
        self.after: list[str] = []  # The modules that it takes something from.

    def text(self) -> str:
        """Return the needed statements, each with the docstring that may follow a constant."""
        text = "\n".join(f"# {line}".rstrip() for line in self.docstring.splitlines())
        previous: ast.stmt | None = None
        for node, following in zip(self.statements, [*self.statements[1:], None], strict=True):
            if node in self.needed:
                if any(hasattr(each, "body") for each in (node, previous)):
                    text += "\n\n"
                elif previous is None:
                    text += "\n"
                text += "\n" + self._source(node)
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
    """Open each `if TYPE_CHECKING`. Its `else` wins where both bind a name."""
    for node in body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            at_run_time = {name for each in node.orelse for name in _bound_by(each)}
            for each in node.body:
                if isinstance(each, ast.ImportFrom):
                    each.names = [alias for alias in each.names if alias.name not in at_run_time]
                if _bound_by(each) and at_run_time.isdisjoint(_bound_by(each)):
                    yield each
            yield from node.orelse
        else:
            yield node


def _is_definition(node: ast.stmt) -> bool:
    """Whether a statement only binds names, or is a docstring. Others have effects to lose."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Assign):
        parts = (part for target in node.targets for part in ast.walk(target))
        return not any(isinstance(part, (ast.Subscript, ast.Attribute)) for part in parts)
    if isinstance(node, ast.ImportFrom):
        return node.names[0].name != "*"
    return isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.AnnAssign, ast.Import))


def _bound_by(node: ast.stmt) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [alias.asname or alias.name.partition(".")[0] for alias in node.names]
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", node)]
    return [
        each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
    ]


def _is_standard(module: str | None) -> bool:
    return (module or "").partition(".")[0] in sys.stdlib_module_names


class _Bundle:
    def __init__(self, package: str) -> None:
        self._package = package
        self.modules: dict[str, _Module] = {}
        self.imports: set[str] = set()
        self._homes: dict[str, str] = {}

    def need(self, module_name: str, name: str) -> None:
        """Include a name of a module, and everything that its definition mentions."""
        if module_name not in self.modules:
            self.modules[module_name] = _Module(module_name)
        module = self.modules[module_name]
        if name not in module.bindings:
            return  # It is local, or built in.
        node, *others = module.bindings[name]
        if node in module.needed:
            return
        place = f"{module_name}, line {node.lineno}"
        if others:
            raise BundleError(f"{place}: {name} is bound more than once")
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            self._import(module, node, name, place)
            return
        self._claim(name, module_name)
        module.needed.add(node)
        for each in ast.walk(node):
            if isinstance(each, ast.Name):
                self.need(module_name, each.id)
            elif isinstance(each, (ast.Import, ast.ImportFrom)):
                sources = [each.module] if isinstance(each, ast.ImportFrom) else _bound_by(each)
                if not all(map(_is_standard, sources)):
                    raise BundleError(f"{place}: {name} imports more than the standard library")

    def _import(
        self, module: _Module, node: ast.Import | ast.ImportFrom, name: str, place: str
    ) -> None:
        if any(alias.asname or "." in alias.name for alias in node.names):
            raise BundleError(f"{place}: cannot carry over `import ... as` or `import a.b`")
        source = name if isinstance(node, ast.Import) else "." * node.level + (node.module or "")
        if _is_standard(source):
            is_module = isinstance(node, ast.Import)
            self._claim(name, source.partition(".")[0])
            self.imports.add(f"import {name}" if is_module else f"from {source} import {name}")
        elif isinstance(node, ast.ImportFrom) and source.partition(".")[0] == self._package:
            module.after.append(source)
            self.need(source, name)
            if name not in self.modules[source].bindings:
                raise BundleError(f"{place}: {name} is a module; import the names in it")
        else:
            raise BundleError(f"{place}: cannot carry over the import of {source}")

    def _claim(self, name: str, home: str) -> None:
        if self._homes.setdefault(name, home) != home:
            raise BundleError(f"{name} is in both {self._homes[name]} and {home}")

    def in_order(self, name: str, seen: set[str]) -> Iterator[_Module]:
        """Yield a module after those that it takes something from."""
        if name not in seen:
            seen.add(name)
            for other in sorted(self.modules[name].after):
                yield from self.in_order(other, seen)
            yield self.modules[name]


def bundle(program: Callable[..., object], last_lines: str) -> str:
    """Return a script that defines a function, then runs `last_lines` with it as `{program}`."""
    parts = _Bundle(program.__module__.partition(".")[0])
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
