PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
READY := .venv/ready
LEAN_PREFIX := $(CURDIR)/.venv/lean
LEAN_VERSION := $(shell sed 's/.*:v//' verifier/lean/library/lean-toolchain)
NETWORKS ?= ../shared/networks

.PHONY: run test test-oldest test-browser lint certificates lean bench

run: $(READY)  ## Audit the paper; the report and the evidence go to out/
	$(BIN)/verify audit -o out/audit --report out/audit.html

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4

test-oldest:  ## Run the README's commands at the lowest declared versions
	$(PYTHON) -m venv --clear $(OLDEST)
	sed -En '/requires-python/!s/^[^#]*"([a-z0-9-]+)[^">]*>=([^,"]+).*/\1==\2/p' pyproject.toml > $(OLDEST)/lowest.txt
	$(OLDEST)/bin/pip install --quiet --constraint $(OLDEST)/lowest.txt ".[symmetry,plot,dask]" pytest hypothesis
	$(OLDEST)/bin/pytest tests/test_docs.py -k "README and commands"

test-browser: $(READY)  ## Open the audit's reports in Chromium and pdflatex
	$(BIN)/pytest -o addopts=-q tests/browser

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

certificates: $(READY)  ## Regenerate the regression set, byte for byte
	$(BIN)/python tests/regression.py

lean: $(READY)  ## Get Lean if need be, build the library, and run the tests that use it
	PATH="$(LEAN_PREFIX)/bin:$$PATH"; "$${LEAN:-lean}" --version 2>&1 | grep -qF "version $(LEAN_VERSION)," \
		|| micromamba create -qy -p "$(LEAN_PREFIX)" --override-channels -c conda-forge lean4=$(LEAN_VERSION)
	$(BIN)/pytest -o addopts="-q --import-mode=importlib" tests/lean

bench: $(READY)  ## Time whole commands; NETWORKS is a folder of edge lists, EARLIER an older `verify`
	$(BIN)/python benchmarks/bench.py --networks $(NETWORKS) $(EARLIER:%=--earlier %) $(ONLY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
