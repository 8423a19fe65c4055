// Playwright drives only its own build of Firefox, so here a page reports back by itself.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serve } from './browser.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The features that would make connections of their own. */
const SWITCHED_OFF = [
  'app.normandy.enabled',
  'app.update.auto',
  'browser.aboutwelcome.enabled',
  'browser.newtabpage.enabled',
  'browser.region.update.enabled',
  'browser.safebrowsing.blockedURIs.enabled',
  'browser.safebrowsing.downloads.enabled',
  'browser.safebrowsing.malware.enabled',
  'browser.safebrowsing.phishing.enabled',
  'browser.search.update',
  'browser.topsites.contile.enabled',
  'datareporting.healthreport.uploadEnabled',
  'datareporting.policy.dataSubmissionEnabled',
  'datareporting.usage.uploadEnabled',
  'dom.push.connection.enabled',
  'extensions.blocklist.enabled',
  'extensions.getAddons.cache.enabled',
  'extensions.systemAddon.update.enabled',
  'extensions.update.enabled',
  'media.gmp-manager.updateEnabled',
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
  'network.proxy.allow_bypass',
  'network.proxy.failover_direct',
  'toolkit.telemetry.enabled',
];

function preferencesFor(url) {
  const { hostname, port } = new URL(url);
  const preferences = {
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, false])),
    'browser.region.network.url': '',
    'browser.startup.homepage_override.mstone': 'ignore',
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'services.settings.server': 'data:,#remote-settings-dummy/v1',
    // Whatever the list above misses ends at the test's own server, which forwards nothing.
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
  };
  return Object.entries(preferences)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join('');
}

function findFirefox() {
  if (process.env.FIREFOX) return process.env.FIREFOX;
  execFileSync(join(ROOT, 'scripts/need.sh'), ['firefox-esr', 'firefox-esr']);
  return 'firefox-esr';
}

/** Resolves to the value of `expression` in a headless Firefox, in a page that starts with `head`. */
export async function evaluateInFirefox(head, expression) {
  const program = findFirefox();
  const page = `${head}<script type="module">
    const outcome = await (async () => ({ value: await ${expression} }))()
      .catch((error) => ({ error: String(error) }));
    fetch('/result', { method: 'POST', body: JSON.stringify(outcome) });
  </script>`;
  let onPost;
  const posted = new Promise((resolve) => {
    onPost = (text) => resolve(JSON.parse(text));
  });
  const server = await serve({ folder: ROOT, files: { '/index.html': page }, onPost });
  const profile = await mkdtemp(join(tmpdir(), 'three-collide-firefox-'));
  await writeFile(join(profile, 'user.js'), preferencesFor(server.url));
  const firefox = spawn(program, ['--headless', '--no-remote', '--profile', profile, server.url], {
    env: { ...process.env, HOME: profile, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    stdio: 'ignore',
    timeout: 150_000,
  });
  const exited = once(firefox, 'exit').then(
    ([code, signal]) => ({
      error: `Firefox ended with ${code ?? signal} before it gave a result.`,
    }),
    (error) => ({ error: error.message }),
  );
  const { value, error } = await Promise.race([posted, exited]);
  firefox.kill();
  await exited;
  await server.close();
  await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  if (error) throw new Error(error);
  return value;
}
