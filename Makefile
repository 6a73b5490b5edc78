PYTHON ?= python3
WORKERS ?= auto
BIN := .venv/bin

.PHONY: chat run test check bench lock

chat: .venv/runtime
	@$(BIN)/matinee chat

run: .venv/runtime
	@$(BIN)/matinee run

# The tests start the bot many times, so its bytecode is kept whatever the environment says. glibc keeps freed memory.
test: .venv/development
	PYTHONDONTWRITEBYTECODE= MALLOC_TOP_PAD_=67108864 MALLOC_MMAP_THRESHOLD_=33554432 \
		$(BIN)/pytest -q -n $(WORKERS) --maxprocesses 8 --dist worksteal

check: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/development
	$(BIN)/python -m benchmarks.commands

lock: .venv/development
	$(BIN)/pip install -q uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra dev -o constraints.txt pyproject.toml

.venv/runtime: pyproject.toml constraints.txt
	@echo "Installing Matinee into .venv; this happens once." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/development: .venv/runtime
	@$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@$(BIN)/python -m compileall -q -j 0 bot handlers services ml db data
	@touch $@
