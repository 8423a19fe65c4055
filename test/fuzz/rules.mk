# Each test/fuzz/*_fuzz.c is a libFuzzer target. `make fuzz` runs each for FUZZ_SECONDS and keeps
# its corpus; `make test` runs each on a fixed number of seeded inputs. An input that fails
# is saved in build/fuzz: give it to the target as its argument to repeat the failure.
.PHONY: fuzz test-fuzz

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst test/fuzz/%_fuzz.c,%,$(wildcard test/fuzz/*_fuzz.c))
FUZZ_PROGRAMS := $(FUZZ_TARGETS:%=build/fuzz/%_fuzz)
FUZZ_OBJECTS := $(SOURCES:%.c=build/fuzz/%.o)
FUZZ_OPTIONS := -artifact_prefix=build/fuzz/ -max_len=2048 -len_control=0 -timeout=600
# The two kinds of feedback left out cost much time in numeric code. The check left out objects to
# NULL + 0, which is where an empty array ends.
FUZZ_COMPILE := $(SANITIZE) -gline-tables-only -fsanitize=fuzzer-no-link \
	-fno-sanitize-coverage=trace-cmp,stack-depth -fno-sanitize=pointer-overflow

# The first and the last seed of each. Some scripts of the world take a minute, and these do not.
FUZZ_SEEDS_tree := 1 3000
FUZZ_SEEDS_fit := 1 3000
FUZZ_SEEDS_cast := 1 1000
FUZZ_SEEDS_world := 120 200

build/fuzz/ready: | build/include/cglm
	@scripts/need.sh clang clang
	@scripts/need.sh "$$(clang -print-file-name=libclang_rt.fuzzer-$$(uname -m).a)" libclang-rt-14-dev
	@mkdir -p $(@D) && touch $@

build/fuzz/%.o: %.c | build/fuzz/ready
	@mkdir -p $(@D)
	@clang $(C_FLAGS) $(FUZZ_COMPILE) -MMD -c $< -o $@

build/fuzz/library.a: $(FUZZ_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

$(FUZZ_PROGRAMS): build/fuzz/%: build/fuzz/test/fuzz/%.o build/fuzz/library.a
	@clang $(SANITIZE) -fsanitize=fuzzer $^ -lm -o $@

fuzz: $(FUZZ_PROGRAMS)
	@set -e; for program in $^; do \
		mkdir -p $$program.corpus; \
		$$program $(FUZZ_OPTIONS) -max_total_time=$(FUZZ_SECONDS) $$program.corpus; \
	done

test: test-fuzz

# Each input is a number, which seeds the rest. Unlike mutants, they do not change with the code.
test-fuzz: $(FUZZ_PROGRAMS)
	@set -e; $(foreach target,$(FUZZ_TARGETS),echo build/fuzz/$(target)_fuzz; \
		rm -rf build/fuzz/seeds; mkdir build/fuzz/seeds; \
		seq $(FUZZ_SEEDS_$(target)) | split -l 1 -a 4 - build/fuzz/seeds/; \
		build/fuzz/$(target)_fuzz $(FUZZ_OPTIONS) -runs=0 build/fuzz/seeds 2>build/fuzz/log || \
		{ cat build/fuzz/log; exit 1; };)

-include $(FUZZ_OBJECTS:.o=.d) $(FUZZ_TARGETS:%=build/fuzz/test/fuzz/%_fuzz.d)
