.DELETE_ON_ERROR:
.PHONY: test test-js test-c wasm dist order types reference api-snapshot lint lint-c lint-js format clean

BIN := node_modules/.bin
CGLM ?= /usr/include/cglm
UNPACKER := $(wildcard src/unpack/*.c)
SOURCES := $(filter-out $(UNPACKER),$(sort $(wildcard src/*/*.c)))
C_FILES := $(SOURCES) $(UNPACKER) $(wildcard src/*/*.h test/native/*.[ch] test/fuzz/*.[ch] bench/native/*.[ch])
# Fused multiply-adds would make the bits depend on the machine.
C_FLAGS := -std=gnu11 -Isrc -isystem build/include -ffp-contract=off -fno-math-errno \
	-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror

test: test-c test-js

# Set FILES to run only some of the tests.
test-js: node_modules/.package-lock.json
	$(BIN)/vitest run $(FILES)

# npm ci would empty a linked folder, which other checkouts may share.
node_modules/.package-lock.json: package-lock.json
	@test -L node_modules || npm ci --no-audit --no-fund

# The compilers get a folder that holds cglm alone, never all of the system's headers.
build/include/cglm:
	scripts/need.sh $(CGLM) libcglm-dev
	mkdir -p $(@D) && ln -sfn $(CGLM) $@

# Native tests: each test/native/*_test.c is a program, built under the sanitizers.

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
NATIVE_OBJECTS := $(SOURCES:%.c=build/native/%.o)
NATIVE_TESTS := $(patsubst %.c,build/native/%,$(wildcard test/native/*_test.c))

build/native/%.o: %.c | build/include/cglm
	@scripts/need.sh $(CC) gcc
	@mkdir -p $(@D)
	@$(CC) $(C_FLAGS) $(SANITIZE) -MMD -c $< -o $@

build/native/library.a: $(NATIVE_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

$(NATIVE_TESTS): %: %.o build/native/library.a
	@$(CC) $(SANITIZE) $^ -lm -o $@

test-c: $(NATIVE_TESTS)
	@set -e; for program in $^; do echo $$program; $$program; done

# The module. QUICK=1 builds an unoptimised one in seconds, with function names, for development.

# With this ABI a Vec3 or a Quat is passed and returned in registers, not copied through the stack.
WASM_TARGET := -msimd128 -mmultivalue -Xclang -target-abi -Xclang experimental-mv

WASM_STANDALONE := -O1 -msimd128 -sSTANDALONE_WASM --no-entry -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
# Emscripten's own wasm-opt is too old for its own flags, so npm's finishes the job.
WASM_OPT := $(BIN)/wasm-opt --enable-simd --enable-multivalue --enable-bulk-memory \
	--enable-bulk-memory-opt --enable-sign-ext --enable-nontrapping-float-to-int \
	--strip-producers --remove-exports='*emscripten*' --remove-exports='__*'

ifdef QUICK
WASM_DIR := build/quick
WASM_COMPILE := -O2
WASM_LINK := --profiling-funcs
# The linker pads its numbers, and the packer needs them short.
WASM_FINISH = $(WASM_OPT) -g $< -o $@
else
WASM_DIR ?= build/wasm
# All is built for size but the files listed as HOT. docs/compiling.md explains the options.
UNTIDY_PASSES_OFF := -enable-gvn-memdep=false -enable-pre=false -rotation-max-header-size=0 \
	-disable-lftr -replexitval=never -disable-loop-idiom-all -disable-licm-promotion \
	-licm-mssa-optimization-cap=0 -disable-machine-licm
WASM_LEVEL := -Oz -DCOLD $(UNTIDY_PASSES_OFF:%=-mllvm %)
WASM_COMPILE = $(WASM_LEVEL) -fno-slp-vectorize -fno-vectorize -fno-unroll-loops \
	-mno-bulk-memory -mno-bulk-memory-opt -mllvm -pre-RA-sched=source $(DEFINES)
WASM_LINK := $(if $(NAMES),--profiling-funcs)
# Only these passes: the rest of -Os saves instructions, but leaves them less regular to pack.
WASM_FINISH = $(WASM_OPT) --low-memory-unused --optimize-added-constants-propagate --vacuum \
	--precompute-propagate --duplicate-function-elimination --remove-unused-module-elements \
	--inlining --one-caller-inline-max-function-size=30 --code-folding --coalesce-locals --vacuum \
	--dae --generate-stack-ir --optimize-stack-ir $(if $(NAMES),-g,--strip-debug --strip-target-features) \
	$< -o $@
endif
WASM_OBJECTS := $(SOURCES:%.c=$(WASM_DIR)/%.o)

# The inner loops are built for speed.
HOT := character/feel character/footing character/nearby character/piece character/roam \
	character/sieve character/walker collide/advance collide/cast collide/descent collide/graze \
	collide/packets collide/search collide/search_round collide/search_trees collide/shadows \
	dynamics/batch_solve geometry/approach geometry/capsule geometry/obb geometry/ray \
	geometry/sieve scene/query_ray% shape/mesh_source shape/ray% shape/skin_blend tree/broad% \
	tree/build tree/split
$(filter $(HOT:%=$(WASM_DIR)/src/%.o),$(WASM_OBJECTS)): WASM_LEVEL := -O2

build/emcc-ready:
	scripts/emcc.sh --version >/dev/null
	mkdir -p $(@D) && touch $@

$(WASM_DIR)/%.o: %.c Makefile | build/include/cglm build/emcc-ready
	@mkdir -p $(@D)
	@scripts/emcc.sh $(C_FLAGS) $(WASM_COMPILE) -DNDEBUG $(WASM_TARGET) -MMD -c $< -o $@

$(WASM_DIR)/linked.wasm: $(WASM_OBJECTS)
	@scripts/emcc.sh $(WASM_LINK) $(WASM_STANDALONE) \
		-sMAXIMUM_MEMORY=3968MB -sINITIAL_MEMORY=2MB -sSTACK_SIZE=512KB \
		-Wl,--stack-first $^ -o $@

$(WASM_DIR)/collide.wasm: $(WASM_DIR)/linked.wasm node_modules/.package-lock.json
	@$(WASM_FINISH)

$(WASM_DIR)/unpack.wasm: $(UNPACKER:%.c=$(WASM_DIR)/%.o) node_modules/.package-lock.json
	@scripts/emcc.sh $(WASM_STANDALONE) -sINITIAL_MEMORY=5MB $(filter %.o,$^) -o $@
	@$(WASM_OPT) --remove-exports=_initialize --low-memory-unused -Oz --strip-debug \
		--strip-target-features $@ -o $@

wasm: $(WASM_DIR)/collide.wasm $(WASM_DIR)/unpack.wasm
	@mkdir -p wasm && node scripts/embed.js $^ wasm/embedded.js

dist: wasm
	node scripts/single-file.js

# Searches for some minutes for an order of the single file's declarations that gzips smaller.
order: node_modules/.package-lock.json
	node scripts/bundle/tune-order.js

types: node_modules/.package-lock.json
	node scripts/types.js types

reference: node_modules/.package-lock.json
	node scripts/reference.js docs/reference.md

# Accepts the present public declarations as those that later releases must keep.
api-snapshot: node_modules/.package-lock.json
	node scripts/api-snapshot.js test/package/api.txt

lint: lint-js lint-c

lint-js: node_modules/.package-lock.json
	$(BIN)/biome ci --colors=off --error-on-warnings
	$(BIN)/tsc --noEmit --emitDeclarationOnly false

build/tidy/src/unpack/%.ok: C_FLAGS += --target=wasm32 -msimd128 -ffreestanding
build/tidy/%.ok: %.c .clang-tidy $(wildcard src/*/*.h) | build/include/cglm
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(C_FLAGS) 2>/dev/null && touch $@

lint-c:
	@scripts/need.sh clang-format clang-format && scripts/need.sh clang-tidy clang-tidy
	@clang-format --dry-run --Werror $(C_FILES)
	@$(MAKE) -sk $(patsubst %.c,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

format: node_modules/.package-lock.json
	@clang-format -i $(C_FILES)
	@$(BIN)/biome check --write --colors=off

clean:
	rm -rf build demo/dist

# A header that has gone must not stop the rebuild of what once included it.
src/%.h: ;
-include $(NATIVE_OBJECTS:.o=.d) $(NATIVE_TESTS:=.d) $(wildcard $(WASM_DIR)/src/*/*.d)
-include $(wildcard test/fuzz/rules.mk demo/rules.mk bench/rules.mk bench/native/rules.mk)
