// Compares the hybrid tree with the same tree built with -DWITHOUT_OBBS: see docs/obbs.md.
// Arguments are meshes, as for `--mesh` of the main benchmark.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createSampler } from '../harness/timing.js';
import { createWorkloads } from './workloads.js';

const TREES = ['hybrid', 'plain'];
const MESHES = ['knot100k', 'zdm2.glb', 'dutch-ship.glb', 'beams'];
const ROUNDS = 9;
const MOST_INSTRUCTIONS = 1.05;
const LEAST_GAIN_ON_BEAMS = 2;
const PROFILE = 'build/obbs/callgrind.out';

function countInstructions(tree, { bytes, count }) {
  const options = ['--toggle-collect=workload_run*', `--callgrind-out-file=${PROFILE}`];
  const program = [`build/obbs/${tree}.native`, `${bytes.length}`];
  const answer = execFileSync('valgrind', ['-q', '--tool=callgrind', ...options, ...program], {
    input: bytes,
  });
  const [, total] = readFileSync(PROFILE, 'utf8').match(/^totals: (\d+)/m);
  return { instructions: total / count, answer: Number(answer) };
}

/** Returns a function that gives the microseconds that a query takes. */
function createTimer(tree, { bytes, count }) {
  const module = new WebAssembly.Module(readFileSync(`build/obbs/${tree}.wasm`));
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = new WebAssembly.Instance(module, { env });
  exports._initialize();
  const address = exports.workload_reserve(bytes.length) >>> 0;
  if (address) new Uint8Array(exports.memory.buffer).set(bytes, address);
  if (!address || !exports.workload_build()) throw new Error('The workload does not fit in memory');
  const sample = createSampler(exports.workload_run, 1);
  return () => sample() / count;
}

function measure(workload) {
  const timers = TREES.map((tree) => createTimer(tree, workload));
  const rounds = Array.from({ length: ROUNDS }, () => timers.map((timer) => timer()));
  return TREES.map((tree, i) => ({
    ...countInstructions(tree, workload),
    time: Math.min(...rounds.map((times) => times[i])),
  }));
}

function* findFaults(mesh, title, hybrid, plain) {
  if (!(Math.abs(hybrid.answer - plain.answer) <= 1e-6 * plain.answer)) {
    yield `the answers differ, ${hybrid.answer} against ${plain.answer}`;
  }
  if (!(hybrid.instructions / plain.instructions <= MOST_INSTRUCTIONS)) {
    yield `the hybrid takes over ${MOST_INSTRUCTIONS} times the instructions`;
  }
  const mustGain = mesh === 'beams' && title.startsWith('Meshes');
  if (mustGain && plain.time < LEAST_GAIN_ON_BEAMS * hybrid.time) {
    yield `the hybrid is under ${LEAST_GAIN_ON_BEAMS} times as fast`;
  }
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const digits = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const compare = (hybrid, plain) => [
  digits(hybrid),
  digits(plain),
  `${(plain / hybrid).toFixed(2)}×`,
];

const faults = [];
printRow(
  'Mesh',
  'Query',
  'Instructions',
  'Without OBBs',
  'Gain',
  'µs in wasm',
  'Without OBBs',
  'Gain',
);
printRow('---', '---', ...Array(6).fill('--:'));
for (const mesh of process.argv.length > 2 ? process.argv.slice(2) : MESHES) {
  for (const [title, workload] of Object.entries(await createWorkloads(mesh))) {
    const [hybrid, plain] = measure(workload);
    printRow(
      mesh,
      title,
      ...compare(hybrid.instructions, plain.instructions),
      ...compare(hybrid.time, plain.time),
    );
    for (const fault of findFaults(mesh, title, hybrid, plain))
      faults.push(`${title}, ${mesh}: ${fault}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
