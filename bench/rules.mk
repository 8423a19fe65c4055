.PHONY: bench bench-report bench-hybrid

BENCH_PACKAGES := node_modules/.package-lock.json bench/node_modules/.package-lock.json

bench/node_modules/.package-lock.json: bench/package-lock.json
	cd bench && npm ci --no-audit --no-fund

# ARGS goes to bench/run.js; bench/README.md lists the options.
bench: $(BENCH_PACKAGES)
	node bench/run.js $(ARGS)

bench-report: $(BENCH_PACKAGES)
	@[ -n "$(MODELS_DIR)" ] || { echo 'Set MODELS_DIR: the report includes real models.' >&2; exit 1; }
	@[ -n "$(CHROMIUM)" ] || scripts/need.sh chromium chromium
	node bench/run.js --large --chromium --report

# A copy of the package whose module has no OBBs races the real one. ARGS=--report keeps the result.
bench-hybrid: $(BENCH_PACKAGES) wasm
	$(MAKE) WASM_DIR=build/bench/aabb DEFINES=-DWITHOUT_OBBS build/bench/aabb/collide.wasm
	rm -rf build/bench/aabb/js && cp -r js build/bench/aabb/js && mkdir -p build/bench/aabb/wasm
	node scripts/embed.js build/bench/aabb/collide.wasm build/bench/aabb/wasm/embedded.js
	node bench/run.js --hybrid $(ARGS)
