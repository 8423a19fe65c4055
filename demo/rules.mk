.PHONY: demo demo-page chromium

# Set PORT to serve somewhere other than the first free port from 8000.
demo: node_modules/.package-lock.json
	@node demo/build.js --serve

demo-page: node_modules/.package-lock.json
	@node demo/build.js

# The browser tests use the Chromium that CHROMIUM names, or else the one on the PATH.
chromium:
	@command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		scripts/need.sh "$(or $(CHROMIUM),chromium)" chromium

test-js: chromium
