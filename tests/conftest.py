import shlex
import signal
import sys
from collections import Counter

import pytest
from hypothesis import settings

from unstamp import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job starts with Ctrl-C ignored, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(capsys):
    """Run the command in this process. Return its exit code, and all that it wrote."""

    def run(*words):
        code = cli.main(list(map(str, words)))
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def supervisor_after(tmp_path_factory, monkeypatch):
    """Have the supervisor's process run some code first, which stands in for another system."""

    def prepare(code):
        python = tmp_path_factory.mktemp("supervisor") / "python"
        code += "\nimport runpy, sys\ndel sys.argv[:3]"
        code += "\nrunpy.run_path(sys.argv[0], run_name='__main__')"
        words = shlex.join([sys.executable, "-I", "-S", "-c", code])
        python.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
        python.chmod(0o755)
        monkeypatch.setattr(sys, "executable", str(python))

    return prepare


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test marked `sample(n)`, every nth case is quick, and the others are slow."""
    seen = Counter()
    for item in items:
        if sample := item.get_closest_marker("sample"):
            if seen[item.function] % sample.args[0]:
                item.add_marker(pytest.mark.slow)
            seen[item.function] += 1
