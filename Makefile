# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
EXAMPLES := $(patsubst %/pyproject.toml,%,$(wildcard examples/*/pyproject.toml))

.PHONY: play test lint catalogues models newest-python app clean

play: .venv/.installed
	$(BIN)/boardgames

# Many tests wait for a browser or a child process, so two cores can run four at a time.
test: .venv/.installed-dev .venv/axe
	$(BIN)/python -m pytest -n 4 --dist worksteal tests examples

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to a message or a translation. To add Italian: make catalogues NEW=it
catalogues: .venv/.installed-dev
	$(BIN)/python -m scripts.catalogues $(NEW)

# The trained models that the examples carry, as GAME:MINUTES.
MODELS := tictactoe:0.3 kalah:2 morris:3 checkers:3 reversi:1.5 kingofthehill:1.5 gomoku:6 hex:7 go:125 \
  pig:2 backgammon:2
models: .venv/.installed
	for model in $(MODELS); do \
	  $(BIN)/boardgames train $${model%:*} --ship --minutes $${model#*:} --seed 1 --force || exit; \
	done

newest-python:
	.ci/newest-python

app:
	$(PYTHON) scripts/build_app.py

clean:
	rm -rf .venv build dist

# The accessibility checker for the guest's page. Without npm, the tests do without it.
.venv/axe: | $(BIN)/pip
	if command -v npm >/dev/null; then \
	  cd .venv && npm pack --silent axe-core@4 && $(PYTHON) -m tarfile -e axe-core-*.tgz axe; \
	fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("boardgames needs Python 3.11 or later: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml $(EXAMPLES:%=%/pyproject.toml) | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable . $(EXAMPLES:%=--editable %)
	$(BIN)/python -m compileall -q boardgames examples
	touch $@

.venv/.installed-dev: pyproject.toml $(EXAMPLES:%=%/pyproject.toml) | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[dev]" $(EXAMPLES:%=--editable %)
	$(BIN)/python -m compileall -q boardgames examples
	touch $@ .venv/.installed
