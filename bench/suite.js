// Which jobs make up a whole run. harness/race.js says what a job is.
import { createChromiumHost } from './harness/chromium-host.js';
import { createNodeHost } from './harness/node-host.js';
import { race } from './harness/race.js';
import { details } from './harness/table.js';
import { PRODUCT } from './peers/index.js';
import { MODELS } from './scenes/models.js';

const hasModels = Boolean(process.env.MODELS_DIR);
const ifModels = (...names) => (hasModels ? names : []);
const models = ifModels(...MODELS.map((file) => file.slice(0, -4)));
const job = (cases, options, peers) => ({ cases: cases.split(' '), options, peers });
const onMeshes = (cases, meshes, peers) => meshes.map((mesh) => job(cases, { mesh }, peers));
const piles = ['on', 'off'].map((continuous) => job('pile', { continuous }));

const QUERIES = 'build rays batch sweeps';

function mainJobs(isLarge) {
  const meshes = ['knot100k', ...(isLarge ? ['knot1m'] : []), 'terrain', 'beams'];
  return [
    ...onMeshes(QUERIES, [...meshes, ...models]),
    ...onMeshes('meshmesh', ['knot100k', 'terrain', ...models]),
    ...onMeshes('character', ['terrain', 'stairs']),
    ...onMeshes('raycaster', ['props', ...models]),
    job('skinned'),
    ...piles,
  ];
}

const FRAME_JOBS = ['scenery', 'movers', 'walkers', 'crowd', 'streaming'].map((name) => job(name));

/** Havok is the fastest peer at this size, and each takes most of a minute. */
const LARGE_PILE_JOB = job('pile', { count: 10_000 }, [PRODUCT, 'havok']);

const FOOTPRINT_JOBS = [
  ...onMeshes('memory', ['knot100k', 'beams', ...ifModels('zdm2', 'dutch-ship')]),
  job('size startup'),
];

const CHROMIUM_JOBS = [
  ...onMeshes(QUERIES, ['knot100k', 'beams', ...ifModels('zdm2')]),
  job('meshmesh'),
  ...onMeshes('character', ['terrain', 'stairs']),
  job('raycaster'),
  job('skinned'),
  ...piles,
];

/** Each is a job at one size and at ten times that. */
const GROWTH_JOBS = [
  onMeshes('build rays sweeps memory', ['knot1m', 'knot10m'], [PRODUCT]),
  [10_000, 100_000].map((count) => job('scenery', { count, isGrowth: true }, [PRODUCT])),
  [1000, 10_000].map((count) => job('pile', { count, isGrowth: true }, [PRODUCT])),
];

async function runJobs(host, jobs) {
  const rows = [];
  for (const next of jobs) {
    const found = await race(host, next);
    console.error(found.map(details).join('\n'));
    rows.push(...found);
  }
  return rows;
}

async function runGrowth(host) {
  const rows = [];
  for (const [smallJob, largeJob] of GROWTH_JOBS) {
    const small = await runJobs(host, [smallJob]);
    const large = await runJobs(host, [largeJob]);
    rows.push(...small.flatMap((row, i) => [row, large[i]]));
  }
  return rows;
}

async function runInChromium() {
  const host = await createChromiumHost();
  try {
    return { title: `In ${host.name}`, rows: await runJobs(host, CHROMIUM_JOBS) };
  } finally {
    await host.close();
  }
}

/** Resolves to sections of `{ title, rows, isCharted?, isGrowth? }`. */
export async function runSuite({ large, chromium }) {
  if (!hasModels) console.error('MODELS_DIR is not set, so the rows on real models are skipped.');
  const node = createNodeHost();
  const frameJobs = large ? [...FRAME_JOBS, LARGE_PILE_JOB] : FRAME_JOBS;
  const footprintJobs = chromium ? [...FOOTPRINT_JOBS, job('pageload')] : FOOTPRINT_JOBS;
  const sections = [
    { title: `In ${node.name}`, rows: await runJobs(node, mainJobs(large)), isCharted: true },
    { title: 'Whole frames', rows: await runJobs(node, frameJobs), isCharted: true },
    { title: 'Memory, size and start-up', rows: await runJobs(node, footprintJobs) },
  ];
  if (large) sections.push({ title: 'Growth', rows: await runGrowth(node), isGrowth: true });
  if (chromium) sections.push(await runInChromium());
  return sections;
}
