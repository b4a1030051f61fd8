# Each target first sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
CPU_TORCH := torch==2.13.0+cpu

.PHONY: run test lint examples

run: .venv/run.done
	$(BIN)/python app.py

test: .venv/dev.done
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy docparse app.py
	$(BIN)/lint-imports
	$(BIN)/oxlint docparse/web/static/js

examples: .venv/dev.done
	$(BIN)/python -m scripts.make_examples examples

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.done: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

# Training needs torch, and on Linux PyPI's brings gigabytes of CUDA. The CPU build is taken from
# pip's own sources, else from PyTorch's index; failing both, the next step takes PyPI's.
.venv/dev.done: pyproject.toml | $(BIN)/pip
ifeq ($(shell uname -s),Linux)
	-$(BIN)/pip install $(CPU_TORCH) 2>/dev/null \
		|| $(BIN)/pip install $(CPU_TORCH) --retries 1 --index-url https://download.pytorch.org/whl/cpu
endif
	$(BIN)/pip install -e '.[dev]'
	touch $@ .venv/run.done
