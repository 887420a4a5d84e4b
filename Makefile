PYTHON ?= python3
# uv installs the lock file. Where it is missing, it gets a small environment of its own.
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin

.PHONY: run test test-slow test-all lint format openapi translations snapshot soak bench bench-console bench-odds bench-fairness bench-reader bench-start bench-storage bench-sweep

run: .venv/.installed
	$(BIN)/rollwright serve $(ARGS)

# Without stored bytecode, each of the tests' many processes would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

test: TIER = -m "not slow"
test-slow: TIER = -m slow
test test-slow test-all: .venv/.installed
	$(BIN)/pytest -n auto --dist worksteal $(TIER) $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

openapi: .venv/.installed
	$(BIN)/python -m tests.tour
	$(BIN)/python -m tests.generated
	$(BIN)/rollwright openapi

translations: .venv/.installed
	$(BIN)/python -m tests.translations

snapshot: openapi
	$(BIN)/python -m tests.released

soak: .venv/.installed
	$(BIN)/python -m tests.soak $(ARGS)

bench: .venv/.installed
	$(BIN)/python -m bench.serving $(ARGS)

bench-console bench-odds bench-fairness bench-reader bench-start bench-storage bench-sweep: bench-%: .venv/.installed
	$(BIN)/python -m bench.$* $(ARGS)

.venv/.installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --python $(PYTHON)
	touch $@

# Optional: without these tools, the tests that need them are skipped.
CONSOLE := app/rollwright/console
FOUNDRY := app/rollwright/foundry
SDK := app/rollwright/sdk
SCHEMA_TYPES := $(SDK)/schema.ts
.PHONY: sdk lint-sdk lint-console lint-foundry format-console vendor-console

$(SCHEMA_TYPES): node_modules openapi/openapi.json
	cd $(SDK) && npm run --silent schema

# The TypeScript client as a package, with its declarations.
sdk: node_modules
	mkdir -p dist
	npm pack ./$(SDK) --pack-destination dist

lint-sdk: $(SCHEMA_TYPES)
	npx tsc -p $(SDK)
	cd $(SDK) && npx biome ci --error-on-warnings

lint-console: lint-sdk
	npx tsc -p $(CONSOLE)
	cd $(CONSOLE) && npx biome ci --error-on-warnings
	$(MAKE) vendor-console VENDOR=node_modules/.cache/rollwright/vendor
	diff -r node_modules/.cache/rollwright/vendor $(CONSOLE)/vendor

lint-foundry: $(SCHEMA_TYPES) .ci/foundry-types/node_modules
	npx tsc -p .ci/foundry-types
	cd $(FOUNDRY) && npx biome ci --error-on-warnings

format-console: node_modules
	cd $(SDK) && npx biome check --write
	cd $(CONSOLE) && npx biome check --write
	cd $(FOUNDRY) && npx biome check --write

# The console loads its libraries as their makers publish them, at the versions in package.json.
vendor-console: VENDOR = $(CONSOLE)/vendor
vendor-console: node_modules
	mkdir -p $(VENDOR)/preact $(VENDOR)/noble-hashes $(VENDOR)/uqr
	cp $(addprefix node_modules/preact/,LICENSE dist/preact.mjs hooks/dist/hooks.mjs) $(VENDOR)/preact
	cp $(addprefix node_modules/@noble/hashes/,LICENSE _md.js _u64.js hmac.js sha2.js utils.js) $(VENDOR)/noble-hashes
	cp $(addprefix node_modules/uqr/,LICENSE dist/index.mjs) $(VENDOR)/uqr

node_modules: package.json package-lock.json
	npm ci
	touch $@

# Foundry's types bring 100 MB that nothing else needs, and their peers' versions conflict.
.ci/foundry-types/node_modules: .ci/foundry-types/package-lock.json
	cd $(@D) && npm ci --legacy-peer-deps --ignore-scripts --no-audit
	touch $@

# It pins an older httpx than ours.
.generator: | $(UV)
	$(UV) venv --quiet --python $(PYTHON) $@
	$(UV) pip install --quiet --python $@ 'openapi-python-client>=0.29,<0.30'

# openapi-generator, whose jar is in this Python package; and Redocly and hey-api.
.PHONY: generators test-languages
generators: .ci/generators/python .ci/generators/node_modules

.ci/generators/python: | $(UV)
	$(UV) pip install --quiet --python $(PYTHON) --no-deps --target $@ openapi-generator-cli==7.26.0

.ci/generators/node_modules: .ci/generators/package-lock.json
	cd $(@D) && npm ci --ignore-scripts --no-audit
	touch $@

# CI has only TypeScript, Go and Java, since the other compilers are large and slow.
test-languages: .venv/.installed generators .ci/generators/compilers
	ALL_LANGUAGES=1 $(BIN)/pytest tests/generators $(ARGS)

.ci/generators/compilers:
	micromamba create --quiet --yes --prefix ./$@ --channel conda-forge dart-sdk dotnet-aspnetcore dotnet-sdk kotlin

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
