PYTHON ?= python3
# uv installs the lock file. Where it is missing, it gets a small environment of its own.
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin

.PHONY: run test lint format openapi snapshot bench bench-odds

run: .venv/.installed
	$(BIN)/rollwright serve $(ARGS)

test: .venv/.installed
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

openapi: .venv/.installed
	$(BIN)/python -m tests.tour
	$(BIN)/rollwright openapi

snapshot: openapi
	$(BIN)/python -m tests.released

bench: .venv/.installed
	$(BIN)/python -m bench.serving $(ARGS)

bench-odds: .venv/.installed
	$(BIN)/python -m bench.odds

.venv/.installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --python $(PYTHON)
	touch $@

# Optional: without these tools, the tests that need them are skipped.
node_modules: package.json package-lock.json
	npm ci
	touch $@

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
