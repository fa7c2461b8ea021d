# Needs only python3 and make. uv lives in .tools, and installs the project into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
SYNC := $(UV) sync --quiet --frozen --python $(PYTHON)

.PHONY: run test lint format bench wheel dev browser

run: $(UV)
	$(SYNC) --inexact --no-default-groups
	$(BIN)/mission-control serve $(ARGS)

test: browser
	$(BIN)/pytest $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: browser
	$(BIN)/python -m tests.benchmarks $(ARGS)

wheel: $(UV)
	$(UV) build --wheel

dev: $(UV)
	$(SYNC)

browser: dev
	$(BIN)/python -m tests.support.chromium

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv
