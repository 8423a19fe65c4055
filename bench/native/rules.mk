.PHONY: bench-obbs

OBBS_SOURCES := bench/native/workload.c \
	$(wildcard $(patsubst %,src/%/*.c,core math geometry tree shape collide))
OBBS_DEFINES = $(if $(filter plain,$*),-DWITHOUT_OBBS)

build/obbs/%.native: $(OBBS_SOURCES) $(wildcard src/*/*.h) | build/include/cglm
	@mkdir -p $(@D)
	@$(CC) $(C_FLAGS) -O2 -DNDEBUG $(OBBS_DEFINES) $(OBBS_SOURCES) -lm -o $@

# By the rules of the product's own module, so that it is compiled just as that is.
build/obbs/%.wasm: $(OBBS_SOURCES) $(wildcard src/*/*.h)
	@$(MAKE) -s build/obbs/$*/collide.wasm WASM_DIR=build/obbs/$* SOURCES='$(OBBS_SOURCES)' \
		DEFINES=$(OBBS_DEFINES) QUICK=
	@cp build/obbs/$*/collide.wasm $@

bench-obbs: bench/node_modules/.package-lock.json \
		$(foreach tree,hybrid plain,build/obbs/$(tree).native build/obbs/$(tree).wasm)
	@scripts/need.sh valgrind valgrind
	node bench/native/obbs.js $(ARGS)
