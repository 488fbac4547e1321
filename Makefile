PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# pip compiles only what it copies. Where Python may not write bytecode, every command would compile the rest anew.
COMPILE := $(BIN)/python -m compileall -q libs services

.PHONY: run install test test-cluster lint format lock

run: install ## Ingest the made-up examples into .demo/ and serve them
	$(BIN)/slif ingest --data-dir .demo examples
	$(BIN)/slif serve --data-dir .demo --port $(PORT)

install: .venv/installed ## Put `slif` in .venv/bin

test: .venv/installed-dev ## Tests that need no server
	$(BIN)/pytest --numprocesses auto --dist loadgroup

test-cluster: .venv/installed-dev ## Tests against real servers, which it installs into .tools/
	deploy/install-tools.sh
	$(BIN)/pytest -m cluster

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

lock: .venv/installed-dev ## Pin every dependency in constraints.txt; UPGRADE=1 takes the newest
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python $(BIN)/python --extra dev \
		--no-header --no-annotate $(if $(UPGRADE),--upgrade) --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' \
		|| { echo "SLIF needs Python 3.11 to 3.13: name one, as in 'make run PYTHON=python3.12'" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing SLIF into .venv, which takes a minute or two"
	$(PIP) --editable .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing SLIF and its test tools into .venv, which takes a minute or two"
	$(PIP) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/installed
