// The benchmark's command line. README.md describes it.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { updateSingleFile } from '../scripts/single-file.js';
import { createChromiumHost } from './harness/chromium-host.js';
import { createNodeHost } from './harness/node-host.js';
import { race } from './harness/race.js';
import { publish } from './harness/report.js';
import { details, judge, summaryTable } from './harness/table.js';
import { PEER_NAMES } from './peers/index.js';
import { runSuite } from './suite.js';

const CASES = readdirSync(new URL('cases', import.meta.url)).map((file) => file.slice(0, -3));

function listOf(text, known, noun) {
  const names = text?.split(',');
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown === undefined) return names;
  throw new RangeError(`There is no ${noun} "${unknown}". Choose from: ${known.join(', ')}.`);
}

function countOf(text, name) {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new RangeError(`--${name} must be a positive integer.`);
  return Number(text);
}

async function runCases(cases, { peers, rounds, count, mesh, continuous, ...flags }) {
  listOf(continuous, ['on', 'off'], 'setting');
  const given = Object.entries({ mesh, continuous, count: countOf(count, 'count') });
  const job = {
    cases: listOf(cases, CASES, 'case'),
    peers: listOf(peers, PEER_NAMES, 'peer'),
    rounds: countOf(rounds, 'rounds'),
    options: Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  };
  const nodeFlags = flags.profile ? ['--cpu-prof', '--cpu-prof-dir=build/profiles'] : [];
  const host = flags.chromium ? await createChromiumHost() : createNodeHost(nodeFlags);
  try {
    const rows = await race(host, job);
    console.log(`${rows.map(details).join('\n')}\n\n${summaryTable(rows)}`);
    return rows;
  } finally {
    await host.close();
  }
}

async function runAll(flags) {
  const sections = await runSuite(flags);
  publish(sections, flags);
  return sections.flatMap(({ rows }) => rows);
}

const text = { type: 'string' };
const flag = { type: 'boolean' };
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    ...{ peers: text, mesh: text, count: text, continuous: text, rounds: text },
    ...{ profile: flag, chromium: flag, large: flag, report: flag },
  },
});
await updateSingleFile();
const rows = await (positionals.length ? runCases(positionals[0], values) : runAll(values));
if (rows.some((row) => judge(row).isBroken)) process.exitCode = 1;
