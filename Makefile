PYTHON ?= python3.10
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock
CODE := bot migrations tools tests

.PHONY: run test lint format demo play bench soak docs

run: .venv/installed  ## Start the bot
	@exec $(BIN)/determination-bot

test: .venv/installed-dev  ## Run the tests
	$(BIN)/pytest --numprocesses auto

lint: .venv/installed-dev  ## Check formatting, lint, import layers and types
	$(BIN)/black --check --quiet $(CODE)
	$(BIN)/isort --check $(CODE)
	$(BIN)/flake8 $(CODE)
	$(BIN)/lint-imports
	$(BIN)/mypy bot migrations tools

format: .venv/installed-dev  ## Format all code
	$(BIN)/isort --quiet $(CODE)
	$(BIN)/black --quiet $(CODE)

demo: .venv/installed-dev  ## Watch a scripted mission in each game
	@$(BIN)/python -m tools.demo

play: .venv/installed-dev  ## Play GM and players at the keyboard, with no token
	@$(BIN)/python -m tools.playground

bench: .venv/installed-dev  ## Time everything beside a bare discord.py bot
	@$(BIN)/python -m tools.benchmarks $(ARGS)

soak: .venv/installed-dev  ## Run the crash and property tests at full length
	$(BIN)/pytest --numprocesses auto --soak

docs: .venv/installed-dev  ## Write docs/commands.md from the command tree
	$(BIN)/python -m tools.command_reference

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable '.[dev,postgres]'
	@touch $@ .venv/installed
