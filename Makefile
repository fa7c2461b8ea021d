# Needs only python3 and make. uv lives in .tools, and installs the project into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
SYNC := $(UV) sync --quiet --frozen --python $(PYTHON) --extra graph
HERMES_VERSION := 0.19.0
CLAUDE_VERSION := 2.1.358

.PHONY: run test test-quick test-agents test-hermes-next test-firefox coverage stress agents lint format bench examine wheel dev browser

run: $(UV)
	$(SYNC) --inexact --no-default-groups
	$(BIN)/mission-control serve $(ARGS)

test: browser
	$(BIN)/pytest -n auto $(ARGS)

test-quick: dev
	$(BIN)/pytest -n auto -m "not live" $(ARGS)

test-agents: browser agents
	$(BIN)/pytest -n auto --real-agents $(ARGS)

test-hermes-next: browser .agents/hermes-next/installed
	$(BIN)/pytest -n auto --hermes-next $(ARGS)

test-firefox: dev .agents/firefox
	$(BIN)/pytest --firefox .agents/firefox/bin tests/firefox $(ARGS)

coverage: browser
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -n auto $(ARGS)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report --skip-covered

stress: browser
	$(BIN)/pytest --full-stress --timeout 1800 tests/stress tests/browser/test_crowd.py $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: browser agents
	$(BIN)/python -m tests.benchmarks $(ARGS)

examine: dev
	$(BIN)/python -m tests.examining $(ARGS)

wheel: $(UV)
	$(UV) build --wheel

dev: $(UV)
	$(SYNC)

browser: dev
	$(BIN)/python -m tests.support.chromium

agents: .agents/hermes-$(HERMES_VERSION) .agents/claude-$(CLAUDE_VERSION)

.agents/hermes-$(HERMES_VERSION): | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .agents/hermes
	$(UV) pip install --quiet --compile-bytecode --python .agents/hermes 'hermes-agent[mcp]==$(HERMES_VERSION)'
	touch $@

.agents/hermes-next/installed: tests/support/hermes-next.txt | $(UV)
	$(if $(PYTHON314),,$(error Name a Python 3.14: make test-hermes-next PYTHON314=/path/to/python3.14))
	$(UV) venv --quiet --clear --python $(PYTHON314) .agents/hermes-next
	$(UV) pip install --quiet --compile-bytecode --python .agents/hermes-next --require-hashes --only-binary :all: -r $<
	touch $@

.agents/claude-$(CLAUDE_VERSION):
	npm install --silent --prefix .agents/claude --no-audit --no-fund @anthropic-ai/claude-code@$(CLAUDE_VERSION)
	touch $@

.agents/firefox:
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --override-channels --channel conda-forge firefox geckodriver

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv
