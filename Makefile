PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint bench pictures

# The demo needs no package, so it runs from the sources in an empty environment.
demo: $(BIN)/python
	@PYTHONPATH=src $(BIN)/python -m unstamp draw flip examples/board.txt
	@echo
	@PYTHONPATH=src $(BIN)/python -m unstamp draw addition examples/picture.txt

test: .venv/installed
	@echo "Under two minutes on two cores, and half a minute more the first time, to compile."
	$(BIN)/python -m pytest -n auto --dist worksteal

test-slow: .venv/installed
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/installed
	$(BIN)/unstamp draw flip examples/board.txt --title '' -o docs/flip.svg
	$(BIN)/unstamp draw flip examples/stairs.txt --title '' --explain -o docs/corners.svg
	$(BIN)/unstamp draw addition examples/picture.txt --title '' -o docs/addition.svg

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "unstamp needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing the dependencies and the test tools into .venv, about 700 MB."
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	@touch $@
