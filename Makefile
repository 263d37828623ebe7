PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test test-quick lint bench bench-quick findings soak pins

demo: $(VENV)/installed
	mkdir -p out
	$(BIN)/tidewar run mixed --seed 1 --html out/replay.html > out/narration.txt
	$(BIN)/tidewar sim mixed -n 500 --html out/report.html
	@echo
	@echo "A battle, narrated: $(CURDIR)/out/narration.txt"
	@echo "The same, to watch: $(CURDIR)/out/replay.html"
	@echo "The study's report: $(CURDIR)/out/report.html"

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -n auto --dist worksteal

test-quick: $(VENV)/installed-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

lint: $(VENV)/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint core/tidewar/present/pages/assets/workshop

bench: $(VENV)/installed
	$(INSTALL) -e '.[learn,bench]'
	$(BIN)/python benchmarks/speed.py

bench-quick: $(VENV)/installed
	$(BIN)/python benchmarks/release.py

findings: $(VENV)/installed
	$(BIN)/python benchmarks/findings.py

pins: $(VENV)/installed
	$(BIN)/python -m tests.pinned.pins

soak: $(VENV)/installed
	$(BIN)/python -m tests.soak 100000

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tidewar needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[cluster,learn,dev]'
	touch $@ $(VENV)/installed
