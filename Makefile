PYTHON ?= python3
BIN := .venv/bin

.PHONY: puzzles test test-engines lint

puzzles: .venv/has-norigen
	$(BIN)/norigen batch configs/starter.toml

# Many tests start norigen as a process, which is slow where no bytecode is kept.
test: .venv/has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

test-engines: .venv/has-test
	xvfb-run --auto-servernum $(BIN)/pytest -m engines tests/web/test_engines.py

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/has-norigen: pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("norigen needs Python 3.11 or later; name one with PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: .venv/has-norigen
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
