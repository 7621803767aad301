PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: table2 test lint bench reference check-reference

table2: $(VENV)/.run
	$(BIN)/python -m replicate experiment=table2

test: $(VENV)/.dev
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ONLY)

reference: $(VENV)/.run
	$(BIN)/python -m replicate.reference

check-reference: $(VENV)/.run
	$(BIN)/python -m replicate.reference --check

$(VENV)/.run: pyproject.toml constraints.txt
	@echo "Installing into $(VENV). This happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) -e .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: $(VENV)/.run
	@$(INSTALL) -e '.[$*]'
	@touch $@
