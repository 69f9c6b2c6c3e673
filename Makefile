# Every target sets up what it needs. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest
ON_TWO_CORES := -n 2 --dist worksteal
SPHINX := -j auto -c . -d _build/doctrees docs _build/html

.PHONY: site book pdfs test test-slow test-browser test-notebooks test-book peers downloads lint \
	serve runtime benchmark pins clean
.NOTPARALLEL:  # The targets share .venv and _build.

site: .venv/.has-site  ## Build and verify the dictionary into _build/html
	$(BIN)/sphinx-build $(SPHINX)

book: .venv/.has-book  ## Make the whole dictionary into _build/mldict.pdf
	$(BIN)/mldict book --output _build/mldict.pdf

pdfs: .venv/.has-book  ## Build the site, and have it offer the book and a PDF a topic
	$(BIN)/sphinx-build $(SPHINX) -D mldict_pdfs=1

# A new library has every entry run again. So test and serve install the same, and share a build.
test: .venv/.has-test .venv/.has-serve  ## Run the quick tests
	$(PYTEST) $(ON_TWO_CORES) -m "not slow and not browser and not notebook and not book and not peers"

test-slow: .venv/.has-test  ## Run the slow tests
	$(PYTEST) $(ON_TWO_CORES) -m slow

test-browser: .venv/.has-test  ## Try the site in Chromium
	$(PYTEST) $(ON_TWO_CORES) -m browser

test-notebooks: .venv/.has-test  ## Run the lessons and the labs
	$(PYTEST) $(ON_TWO_CORES) -m notebook

test-book: .venv/.has-test .venv/.has-book  ## Run the tests that make PDFs
	$(PYTEST) $(ON_TWO_CORES) -m book

peers: .venv/.has-peers  ## Run the tests that need PyTorch, statsmodels or NetworkX
	$(PYTEST) -m peers

downloads: .venv/.has-test  ## Run every script, lesson and lab alone, and compare it with its page
	$(PYTEST) $(ON_TWO_CORES) tests/test_downloads.py tests/test_labs.py

lint: .venv/.has-lint  ## Style, types, and which module may import which
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/lint-imports

serve: .venv/.has-test .venv/.has-serve  ## Rebuild and reload on every save
	$(BIN)/sphinx-autobuild $(SPHINX) --watch gallery --watch src --watch conf.py \
		--ignore docs/gallery --re-ignore __pycache__

runtime: .venv/.has-site  ## Fetch what "Run it here" needs (needs npm)
	$(BIN)/python -m mldict.site.runtime

benchmark: .venv/.has-test .venv/.has-book runtime  ## Measure the speed targets
	$(BIN)/python benchmarks/build.py
	$(BIN)/python benchmarks/fit.py

pins:  ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv --clear _build/pins
	_build/pins/bin/python -m pip install --quiet --only-binary :all: --editable '.[dev,peers]'
	_build/pins/bin/python -m pip list --format freeze --exclude mldict --exclude pip \
		--exclude setuptools | sed 's/+.*//' > constraints.txt

clean:  ## Remove the site and the cache
	rm -rf _build docs/gallery

CURE = make $(or $(MAKECMDGOALS),site) PYTHON=python3.11

# Installs mldict, with the extra that the stem names. A new .venv is on trial until that works, so
# that another PYTHON replaces it; any other is kept. Wheels only: NumPy takes minutes to compile.
.venv/.has-%: pyproject.toml constraints.txt
	@if [ ! -x $(BIN)/python ] || [ -e .venv/.on-trial ]; then \
		$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' && \
		$(PYTHON) -m venv --clear .venv; made=$$?; mkdir -p .venv; touch .venv/.on-trial; \
		[ $$made = 0 ] || { echo "mldict needs Python 3.11 or newer, with its venv module," \
			"and $(PYTHON) is not that. Name another: $(CURE)" >&2; exit 2; }; \
	fi
	@echo "Installing into .venv, for $$($(BIN)/python --version)"
	@$(BIN)/python -m pip install --quiet --only-binary :all: --constraint constraints.txt \
		--editable '.$(filter-out [site],[$*])' || { \
		echo "The pinned packages did not install. Unless the network failed, they have no" \
			"wheels for $$($(BIN)/python --version) on this machine. Name another Python:" \
			"$$([ -e .venv/.on-trial ] || echo 'rm -r .venv && ')$(CURE)" >&2; exit 2; }
	@rm -f .venv/.on-trial
	@touch $@
