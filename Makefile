# Every target sets itself up, in .venv, from Python 3.11 or later.

PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
LOWEST := .venv/lowest
SMOKE := tests/nomicweb/ops/test_production.py tests/nomicweb/ops/test_embedded.py tests/nomicweb/players/test_signin.py \
	tests/games/api tests/games/core/test_markup.py tests/games/zine/test_feeds.py tests/network/graph/test_files.py

.PHONY: help run demo test lowest lint drill bench constraints

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-12s %s\n", $$1, $$2}'

run: .venv/installed ## Serve the site (PORT=8000), with its data in ./data
	@$(BIN)/nomicweb serve --port $(PORT)

demo: .venv/installed ## Serve demo games, with their data in ./data/demo
	@$(BIN)/nomicweb serve --port $(PORT) --demo

test: .venv/installed-dev ## Run the tests (ARGS="-k press" chooses some)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lowest: .venv/installed-dev ## Run a few tests on the lowest versions that pyproject.toml allows
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile pyproject.toml --no-deps --resolution lowest-direct --python $(LOWEST) \
		--no-header --no-annotate --quiet > $(LOWEST)/direct.txt
	@# The rest stay as pinned. psycopg chooses its own binary.
	awk -F== '!seen[$$1]++ && $$1 != "psycopg-binary"' $(LOWEST)/direct.txt constraints.txt > $(LOWEST)/pins.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(LOWEST)/pins.txt --requirement pyproject.toml \
		aiosmtpd hypothesis playwright pytest pytest-django pyyaml time-machine
	$(LOWEST)/bin/python -m pytest --quiet $(or $(ARGS),$(SMOKE))

lint: .venv/installed-dev ## Check style, types, imports and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

drill: .venv/installed-dev ## Kill processes under load, then audit (docs/drills.md)
	$(BIN)/python -m drills $(ARGS)

bench: .venv/installed-dev ## Measure speed
	$(BIN)/python -m benchmarks $(ARGS)

constraints: .venv/installed-dev ## Pin the dependencies again (ARGS=--upgrade for newer ones)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Nomicweb needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Nomicweb's dependencies in .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Nomicweb's dependencies and development tools in .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch .venv/installed $@
