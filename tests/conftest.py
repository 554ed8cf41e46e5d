import signal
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test marked `sample(n)`, every nth case is quick, and the others are slow."""
    seen = Counter()
    for item in items:
        if sample := item.get_closest_marker("sample"):
            if seen[item.function] % sample.args[0]:
                item.add_marker(pytest.mark.slow)
            seen[item.function] += 1
