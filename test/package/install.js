// Installs the package as a user would, into a small application in a temporary folder.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { emitDeclarations } from '../../scripts/declarations.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const SHIPPED = ['.gitignore', 'LICENSE', 'README.md', 'package.json', 'dist', 'js', 'wasm'];
const LINKED = ['three', 'react', 'react-dom', '@react-three/fiber', '@types/three'];

export function run(folder, program, ...parameters) {
  const options = { cwd: folder, encoding: 'utf8', stdio: 'pipe', timeout: 120_000 };
  try {
    return execFileSync(program, parameters, options);
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** The working tree as it would be committed, so that an uncommitted change is tested too. */
function copyCheckout(folder) {
  for (const name of SHIPPED.filter((entry) => existsSync(join(ROOT, entry)))) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  emitDeclarations(join(folder, 'types'));
}

const SOURCES = {
  tarball(checkout) {
    const [{ filename }] = JSON.parse(run(checkout, 'npm', 'pack', '--json'));
    return join(checkout, filename);
  },
  git(checkout) {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    run(checkout, 'git', 'init');
    run(checkout, 'git', 'add', '.');
    run(checkout, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Test');
    return `git+${pathToFileURL(checkout)}`;
  },
};

/**
 * Returns `{ folder, link, remove }` for a copy of app/ with the package installed from a 'tarball'
 * or from 'git'. Nothing comes from a registry: the other packages are links to the checkout's.
 */
export function installApp(source = 'tarball') {
  const temporary = mkdtempSync(join(tmpdir(), 'three-collide-'));
  const [checkout, folder, cache] = ['checkout', 'app', 'cache'].map((name) =>
    join(temporary, name),
  );
  const remove = () => rmSync(temporary, { recursive: true, force: true });
  const link = (name, target = name) => {
    const path = join(folder, 'node_modules', name);
    rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', target), path);
  };
  try {
    copyCheckout(checkout);
    cpSync(join(ROOT, 'test/package/app'), folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    const flags = ['--offline', '--legacy-peer-deps', '--no-audit', `--cache=${cache}`];
    run(folder, 'npm', 'install', ...flags, SOURCES[source](checkout));
    for (const name of LINKED) link(name);
  } catch (error) {
    remove();
    throw error;
  }
  return { folder, link, remove };
}
