# Each target first sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
VENV ?= .venv
LOCK ?= constraints.txt
BIN := $(VENV)/bin
TORCH := torch==2.13.0
# uv's own header would name the machine's package index.
RESOLVE := echo '$(TORCH)' | $(BIN)/uv pip compile --quiet --no-header --no-annotate \
	--python-version 3.11 pyproject.toml --overrides -

.PHONY: run test test-compiled lint examples lock test-lowest

run: $(VENV)/run.done
	$(BIN)/python app.py

test: $(VENV)/dev.done
	rm -rf build/generated
	$(BIN)/python -m pytest -n 2 --dist loadgroup -p native_build.recording

# Builds a wheel, and checks that its compiled modules read the tests' PDFs as the source does.
test-compiled: test
	rm -rf build/wheel
	$(BIN)/python -m hatchling build -t wheel -d build/wheel
	$(BIN)/python -m native_build.comparison build/wheel/*.whl build/generated examples

lint: $(VENV)/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy docparse native_build app.py
	$(BIN)/lint-imports
	$(BIN)/oxlint docparse/web/static/js

examples: $(VENV)/dev.done
	$(BIN)/python -m scripts.make_examples examples

# Takes the newest versions that pyproject.toml allows; `make lock UPGRADE=` keeps those that still
# fit. A Space reads requirements.txt alone, so that is the part of the lock which it needs. Hugging
# Face pins `spaces` itself, and torch pins its own CUDA packages.
UPGRADE ?= --upgrade
lock: $(BIN)/uv
	$(RESOLVE) --universal --extra dev $(UPGRADE) --output-file constraints.txt > /dev/null
	{ $(RESOLVE) --universal --extra heic --extra mcp --extra vlm --constraints constraints.txt \
		| sed 's/^spaces==.*/spaces/' && echo '$(TORCH)'; } > requirements.txt

# Runs the tests on the oldest versions that pyproject.toml allows, torch aside.
test-lowest: $(BIN)/uv
	mkdir -p build
	$(RESOLVE) --extra dev --resolution lowest-direct > build/lowest.txt
	$(MAKE) test VENV=build/lowest LOCK=build/lowest.txt

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install 'uv>=0.9'

# This compiles the hot modules, if it can. They are used until the source is edited.
$(VENV)/run.done: pyproject.toml $(LOCK) | $(BIN)/pip
	$(BIN)/pip install --constraint $(LOCK) -e '.[heic]'
	touch $@

# Training needs torch, and on Linux PyPI's brings gigabytes of CUDA. The CPU build is taken from
# pip's own sources, else from PyTorch's index; failing both, the next step takes PyPI's.
$(VENV)/dev.done: pyproject.toml $(LOCK) | $(BIN)/pip
ifeq ($(shell uname -s),Linux)
	-$(BIN)/pip install $(TORCH)+cpu 2>/dev/null \
		|| $(BIN)/pip install $(TORCH)+cpu --retries 1 --index-url https://download.pytorch.org/whl/cpu
endif
	DOCPARSE_COMPILE=0 $(BIN)/pip install --constraint $(LOCK) -e '.[dev]'
	touch $@ $(VENV)/run.done
