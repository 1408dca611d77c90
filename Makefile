PYTHON ?= python3
BIN := .venv/bin
TRAIN := .venv-train/bin
# A file's tests stay in one process, since they share its server, and the browser's files stay together, since
# they share the browser. Each process gets one thread.
PYTEST := OMP_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
FOLDERS := api datasets models scoring vision
# Reference photographs, which are not part of the project. See docs/contributors/training.md.
PHOTOS ?= ../shared/photos
SITE_PORT ?= 8080

.PHONY: run test check lint lint-page typecheck-links train evaluate hardships backs calibrate bench site site-serve docs

run: .venv/.play
	$(BIN)/ginsight serve --lan

# The app for one phone alone, as static files. It needs Node's npm. See docs/programmers/phone-site.md.
site: .venv/.play
	$(BIN)/python -m ginsight.api.phone.site

site-serve: site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site $(SITE_PORT)

test: .venv/.test
	$(PYTEST)

check: .venv/.test .venv/.oracles
	GINSIGHT_PHOTOS=$(PHOTOS) $(PYTEST) -m check

lint: .venv/.test .venv/.lint typecheck-links
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(FOLDERS:%=-p ginsight.%)
	PYTHONPATH=.typecheck $(BIN)/lint-imports

# This needs Node. `make lint-page ARGS=--write` also formats.
lint-page: .venv/.test
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings $(ARGS)
	$(BIN)/python .ci/page_types.py

# The manual's tables of routes, commands and house rules.
docs: .venv/.play
	$(BIN)/python docs/generate.py

# mypy and import-linter cannot follow the folder mapping in pyproject.toml.
typecheck-links:
	@mkdir -p .typecheck/ginsight
	@for folder in $(FOLDERS); do ln -sfn ../../$$folder .typecheck/ginsight/$$folder; done

# An environment that too old a Python left behind is made afresh.
.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ginsight needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name a newer one, as in: make run PYTHON=python3.13. Or see docs/players/starting.md." % sys.version_info[:2])'
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	@touch $@

.venv/.play: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install --quiet --prefer-binary -e .
	@touch $@

.venv/.%: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install --quiet --prefer-binary -e '.[$*]'
	@touch $@

# Training and the benchmark's yardstick need torch, which gets an environment of its own.
.venv-train/.ready: pyproject.toml
	$(PYTHON) -m venv .venv-train
	$(TRAIN)/python -m pip install --quiet --prefer-binary -e '.[train,oracles,test,lint]'
	@touch $@

HAVE_PHOTOS = $(wildcard $(PHOTOS)/train)
WITH_WEIGHTS = $(if $(WEIGHTS),--weights $(WEIGHTS))
FOLDER ?= $(PHOTOS)/check

train: .venv-train/.ready
	$(TRAIN)/python -m ginsight.models.training $(if $(HAVE_PHOTOS),--photos $(PHOTOS)/train) $(ARGS)

evaluate: .venv/.play
	$(BIN)/python -m ginsight.models.evaluation.photos $(FOLDER) $(WITH_WEIGHTS) $(ARGS)

hardships: .venv/.play
	$(BIN)/python -m ginsight.models.evaluation.hardships $(PHOTOS) $(WITH_WEIGHTS)

backs: .venv/.play
	$(BIN)/python -m ginsight.models.evaluation.unnamed $(PHOTOS) $(WITH_WEIGHTS) $(ARGS)

calibrate: .venv-train/.ready
	$(TRAIN)/python -m ginsight.models.evaluation.calibration $(if $(HAVE_PHOTOS),--corners $(PHOTOS)/train/corners) $(WITH_WEIGHTS)

bench: .venv-train/.ready
	GINSIGHT_PHOTOS=$(PHOTOS) $(TRAIN)/python -m ginsight.models.bench $(ARGS)
