.PHONY: bench bench-report

BENCH_PACKAGES := node_modules/.package-lock.json bench/node_modules/.package-lock.json

bench/node_modules/.package-lock.json: bench/package-lock.json
	cd bench && npm ci --no-audit --no-fund

# ARGS goes to bench/run.js; bench/README.md lists the options.
bench: $(BENCH_PACKAGES)
	node bench/run.js $(ARGS)

bench-report: $(BENCH_PACKAGES) chromium
	@[ -n "$(MODELS_DIR)" ] || { echo 'Set MODELS_DIR: the report includes real models.' >&2; exit 1; }
	node bench/run.js --large --chromium --report
