PYTHON ?= python3
BIN := .venv/bin
SAMPLE := data/womens-studies

.PHONY: report lab test lint

report: .venv/installed
	$(BIN)/termlab report $(SAMPLE)/abstracts.jsonl --gold $(SAMPLE)/gold.tsv -o reports/sample

lab: .venv/installed
	$(BIN)/termlab lab

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
