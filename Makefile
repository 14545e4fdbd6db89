PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench

run: .venv/.app
	$(BIN)/slopewalk $(FLAGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ONLY)

.venv/.app: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.app tests/install-programs.sh
	$(BIN)/pip install --quiet --editable '.[dev]'
	sh tests/install-programs.sh
	touch $@
