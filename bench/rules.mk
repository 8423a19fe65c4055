.PHONY: bench

bench/node_modules/.package-lock.json: bench/package-lock.json
	cd bench && npm ci --no-audit --no-fund

bench: node_modules/.package-lock.json bench/node_modules/.package-lock.json
	node bench/run.js $(ARGS)
