# Each test/fuzz/*_fuzz.c is a libFuzzer target. `make fuzz` runs each for FUZZ_SECONDS and keeps
# its corpus; `make test` runs each a fixed number of times from a fixed seed. An input that fails
# is saved in build/fuzz: give it to the target as its argument to repeat the failure.
.PHONY: fuzz test-fuzz

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst test/fuzz/%_fuzz.c,%,$(wildcard test/fuzz/*_fuzz.c))
FUZZ_PROGRAMS := $(FUZZ_TARGETS:%=build/fuzz/%_fuzz)
FUZZ_OBJECTS := $(SOURCES:%.c=build/fuzz/%.o)
FUZZ_OPTIONS := -artifact_prefix=build/fuzz/ -max_len=2048 -len_control=0 -timeout=60
# The two kinds of feedback left out depend on addresses, and so would make a seeded run vary. The
# check left out objects to NULL + 0, which is where an empty array ends.
FUZZ_COMPILE := $(SANITIZE) -gline-tables-only -fsanitize=fuzzer-no-link \
	-fno-sanitize-coverage=trace-cmp,stack-depth -fno-sanitize=pointer-overflow

FUZZ_RUNS_tree := 1500
FUZZ_RUNS_fit := 1500
FUZZ_RUNS_cast := 1000
FUZZ_RUNS_world := 200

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

test-fuzz: $(FUZZ_PROGRAMS)
	@set -e; $(foreach target,$(FUZZ_TARGETS),echo build/fuzz/$(target)_fuzz; \
		build/fuzz/$(target)_fuzz $(FUZZ_OPTIONS) -verbosity=0 -seed=1 -runs=$(FUZZ_RUNS_$(target));)

-include $(FUZZ_OBJECTS:.o=.d) $(FUZZ_TARGETS:%=build/fuzz/test/fuzz/%_fuzz.d)
