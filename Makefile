PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
NETWORKS ?= ../shared/networks

.PHONY: run test test-browser lint certificates crosscheck bench

run: $(READY)  ## Audit the paper; the report and the evidence go to out/
	$(BIN)/verify audit -o out/audit --report out/audit.html

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4

test-browser: $(READY)  ## Open the audit report in Chromium
	$(BIN)/pytest -o addopts=-q tests/browser

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

certificates: $(READY)  ## Regenerate the regression set, byte for byte
	$(BIN)/python tests/regression.py

crosscheck: $(READY)  ## Pass every SAT proof through Lean's verified LRAT checker
	$(BIN)/python crosscheck/crosscheck.py certificates

bench: $(READY)  ## Time whole commands; NETWORKS is a folder of edge lists
	$(BIN)/python benchmarks/bench.py --networks $(NETWORKS) $(ONLY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
