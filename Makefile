PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
ENV_FILE ?= .env
BIN := .venv/bin
DENO_FMT := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --line-width 100 static/css static/js accounts/static

.PHONY: coverage messages run stack test test-all test-fast test-browsers test-production test-container check format bench wheel-check constraints

run: .venv/.run
	@$(BIN)/soldle serve --host $(HOST) --port $(PORT)

.PHONY: dev
dev: .venv/.dev
	@$(BIN)/soldle prepare
	SOLDLE_DEBUG=true $(BIN)/soldle runserver $(HOST):$(PORT)

# The Procfile, in two steps because Honcho stops every process when one of them ends.
stack: HONCHO = HOST=$(HOST) PORT=$(PORT) PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m soldle.stack "$(ENV_FILE)"
stack: .venv/.run
	@$(HONCHO) start release
	@$(HONCHO) start web worker beat

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow" $(ARGS)

test-all: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-fast: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal -m "not processes and not slow" $(ARGS)

test-browsers: .venv/.dev
	$(BIN)/pytest -m browsers tests/engines $(ARGS)

test-production: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal -m production tests/production $(ARGS)

test-container: .venv/.dev
	$(BIN)/pytest -m container tests/container $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(DENO_FMT) --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/soldle makemigrations --check --dry-run

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates
	$(DENO_FMT)

bench: .venv/.dev
	$(BIN)/python -m tools.bench $(ARGS)

coverage: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal --cov

wheel-check: .venv/.dev
	$(BIN)/python -m tools.check_wheel

# After changing a string: run this, translate what is new in soldle/locale/, and run it again.
messages: export SOLDLE_DATA_DIR = .venv/messages# a data folder with no translations of its own
messages: .venv/.dev
	$(BIN)/soldle makemessages --all --no-location --no-obsolete --ignore tests --ignore tools
	$(BIN)/soldle compilemessages --ignore .venv -v0

# Pins what is installed now. Upgrade a package in .venv, test, then run this.
constraints:
	$(BIN)/python -m tools.pin

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Soldle needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Soldle and its dependencies into .venv"
	@$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Soldle and its development tools into .venv"
	@$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.run
