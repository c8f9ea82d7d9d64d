PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
INSTALLED := .venv/installed
BENCHMARKS := cagi clingen clingen_plus clinvar stopgain patients

.PHONY: run install test lint accuracy speed constraints

run: install
	$(BIN)/snakemake --cores $(CORES)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: lint run
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/snakefmt --check Snakefile rules

# The next two read the real data in ../shared. speed also needs bcftools, bgzip and GNU time.
accuracy: install
	for name in $(BENCHMARKS); do \
		$(BIN)/snakemake --cores $(CORES) --configfile benchmarks/accuracy/$$name.yaml || exit; \
	done

speed: install
	$(BIN)/snakemake --cores $(CORES) bundle --configfile benchmarks/accuracy/patients.yaml
	PYTHONPATH=tests $(BIN)/python benchmarks/score_speed.py

# After a change to the versions in pyproject.toml. Needs uv.
constraints:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt
