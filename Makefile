# Every target sets up what it needs in .venv. All that it takes is Python 3.11 or newer.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check
ENGINE := pykine/_core.abi3.so
C_FILES := $(shell find csrc examples tests -name '*.[ch]' -o -name '*.cpp')
WASM := pykine/widgets/engine.wasm
JS_TOOLS ?= .venv/js

# With --no-compile, pip leaves Python to compile only the modules that are used, and to keep them.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo test bench lab build wasm lint lint-js clean
.DELETE_ON_ERROR:

help:
	@sed -n 's/^\([a-z-]*\):.*## /make \1: /p' Makefile

demo: build ## fly a million baseballs, test the three posts and save a figure
	$(BIN)/python -m pykine

# The tests use every core already, so NumPy's own threads would only spin.
test: build .venv/extra-test .venv/engines ## run the tests; ARGS="tests/rope" runs some
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 8 --dist loadfile $(ARGS)

bench: build .venv/extra-bench .venv/heyoka ## time pykine beside its peers; ARGS="rope" times some
	$(BIN)/python -m benchmarks $(ARGS)

lab: build .venv/extra-notebook ## open the notebooks in JupyterLab
	$(BIN)/python -m jupyterlab --allow-root notebooks $(ARGS)

build: $(ENGINE) ## compile the engine, and install this checkout in .venv

# The result is committed, so only those who change the engine need this toolchain. On Debian, it is
# clang, lld, wasi-libc and libclang-rt-dev-wasm32. Inlining is left to the compiler, for size.
wasm: ## compile the engine for the browser
	@clang --target=wasm32-wasi -std=c11 -Oz -ffp-contract=off -fno-math-errno \
		-Dalways_inline= -Wno-pass-failed \
		-Icsrc $(sort $(wildcard csrc/kine/*/*.c csrc/entries/*.c csrc/web/*.c)) -nostartfiles \
		-Wl,--no-entry,--export=__heap_base,--strip-all,--stack-first,-z,stack-size=1048576 -o $(WASM)
	@chmod -x $(WASM)

lint: .venv/group-lint .venv/extra-test ## check format, style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	$(BIN)/mypy

lint-js: $(JS_TOOLS)/ready ## the same for the JavaScript; its tools come by micromamba
	$(JS_TOOLS)/bin/biome ci --error-on-warnings
	$(JS_TOOLS)/bin/node $(JS_TOOLS)/lib/node_modules/typescript/bin/tsc

clean: ## remove all that was built; .venv stays
	rm -rf build dist wheelhouse *.egg-info $(ENGINE) pykine-demo.png .*_cache .hypothesis
	find . -name .venv -prune -o -name __pycache__ -prune -exec rm -rf {} +

$(ENGINE): $(filter-out csrc/web/%,$(filter csrc/%,$(C_FILES))) setup.py build_backend.py pyproject.toml \
		.venv/ready
	@echo "Compiling the engine"
	@zig=$$($(BIN)/python -B build_backend.py) && if [ -n "$$zig" ]; then \
		echo "First downloading a C compiler: $$zig"; $(PIP) "$$zig"; fi
	$(PIP) --no-compile --no-build-isolation --editable .
	@touch $@

# Each of these empty files records that something is installed.

.venv/ready:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "pykine needs Python 3.11 or newer. Name one: make PYTHON=python3.12 ..."; exit 1; }
	$(PYTHON) -m venv .venv
	$(PIP) --no-compile --upgrade pip setuptools numpy
	@touch $@

.venv/extra-%: pyproject.toml .venv/ready
	$(PIP) --no-build-isolation --only-deps '.[$*]'
	@touch $@

.venv/group-%: pyproject.toml .venv/ready
	$(PIP) --group $*
	@touch $@

# Some platforms have no wheels of these. CI's tests stage insists on them.
.venv/engines: pyproject.toml .venv/ready
	$(PIP) --only-binary :all: --group engines || echo "No wheels of pymunk and Box2D here: their tests will be skipped."
	@touch $@

$(JS_TOOLS)/ready:
	micromamba create --quiet --yes --prefix $(abspath $(JS_TOOLS)) --override-channels -c conda-forge \
		biome=2.4 typescript=5.9
	@touch $@

# Its source build needs LLVM, and many platforms have no wheel.
.venv/heyoka: .venv/ready
	$(PIP) --only-binary :all: heyoka || echo "No wheel of heyoka here: its row will be left out."
	@touch $@
