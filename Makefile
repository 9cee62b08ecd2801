PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: start test setup lint mutants benchmark lock

start: .venv/learner
	$(BIN)/course start $(ARGS)

test: setup
	$(BIN)/python -m pytest -n auto $(ARGS)

setup: .venv/author
	-@git config diff.notebook.textconv "$(BIN)/course author text"

lint: setup
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy

mutants: setup
	$(BIN)/course author verify --mutants

benchmark: setup
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --extra agents --extra test --universal --python-version 3.15 \
		--no-header --no-annotate --quiet -o constraints.txt

.venv/learner: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[agents]"
	@touch $@

.venv/author: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[agents,test]"
	@touch $@ .venv/learner

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "This needs Python 3.15: add PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
