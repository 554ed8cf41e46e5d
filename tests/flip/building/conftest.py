import pytest
from trees import ART, put


@pytest.fixture(autouse=True)
def art(folder):
    for name, board in ART.items():
        put(f"art/{name}", board)


@pytest.fixture
def build(run):
    return lambda *words: run("solve", "flip", "art", "--out", "build", *words)
