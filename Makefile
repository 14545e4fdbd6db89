PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench

run: .venv/.app
	$(BIN)/slopewalk $(FLAGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	mkdir -p build
	$(BIN)/python -m tests.player.scene_types > build/scene.d.ts
	$(BIN)/python -m tests.player.sample > build/sample.bin
	npm run --silent check
	$(BIN)/pytest

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ONLY)

.venv/.app: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.app tests/install-programs.sh package.json
	$(BIN)/pip install --quiet --editable '.[dev]'
	sh tests/install-programs.sh
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
