// Runs cases on peers in interleaved rounds, one peer at a time, and reduces the samples to rows.
import { PRODUCT } from '../peers/index.js';
import { disagreements } from './agreement.js';
import { median } from './timing.js';

/** Enough for a median to outlast the slow spells of a shared machine. */
const ROUNDS = 21;
const TIMEOUT_SECONDS = 180;
/** A peer this many times slower than another in every row cannot win, and stops being timed. */
const HOPELESS = 3;

async function attempt(entrant, command, argument) {
  let timer;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(reject, 1000 * TIMEOUT_SECONDS, new Error(`over ${TIMEOUT_SECONDS} s`));
  });
  try {
    return await Promise.race([entrant.guest.call(command, argument), timeout]);
  } catch (error) {
    entrant.error = error.message;
    entrant.guest.hasFailed = true;
    return {};
  } finally {
    clearTimeout(timer);
  }
}

function isHopeless(entrant, entrants) {
  if (entrant.name === PRODUCT) return false;
  const best = ({ samples }, key) => Math.min(...(samples[key] ?? []));
  const rivals = entrants.filter(({ name, error }) => name !== PRODUCT && !error);
  return Object.keys(entrant.samples).every((key) =>
    rivals.some((rival) => HOPELESS * best(rival, key) < best(entrant, key)),
  );
}

async function sampleRounds(entrants, rounds) {
  for (let round = 0; round < rounds; round++) {
    for (const entrant of round % 2 ? entrants.toReversed() : entrants) {
      if (entrant.error || (round >= 2 && isHopeless(entrant, entrants))) continue;
      for (const [key, sample] of Object.entries(await attempt(entrant, 'sample'))) {
        entrant.samples[key] = (entrant.samples[key] ?? []).concat(sample);
      }
    }
  }
}

function toRow(description, entrants, { tolerance = 0, share = 0 } = {}) {
  const wrong = disagreements(entrants, tolerance);
  const results = entrants.map(({ name, error, facts, fallsShort, samples }) => {
    const values = samples[description.key];
    if (error || !values) return { name, error };
    const [best, worst] = [Math.min(...values), Math.max(...values)];
    const agrees = name in wrong ? wrong[name] <= share : undefined;
    return {
      name,
      value: median(values),
      best,
      worst,
      facts,
      fallsShort,
      wrong: wrong[name],
      agrees,
    };
  });
  return { ...description, results: results.filter(({ error, value }) => error || value >= 0) };
}

async function runCase(caseName, job, guestOf) {
  const definition = await import(`../cases/${caseName}.js`);
  const options = { ...definition.defaults, ...job.options };
  Object.assign(options, await definition.prepare?.(options));
  const entrants = [];
  for (const name of job.peers ?? definition.peers) {
    const entrant = { name, guest: await guestOf(name), samples: {} };
    const argument = { peerName: name, caseName, options };
    entrants.push(Object.assign(entrant, await attempt(entrant, 'setup', argument)));
  }
  await sampleRounds(entrants, job.rounds ?? definition.rounds ?? ROUNDS);
  return definition.rows(options).map((row) => toRow(row, entrants, definition.agreement));
}

/** A job is `{ cases, options?, peers?, rounds? }`. Its cases share each peer's process. */
export async function race(host, job) {
  const guests = new Map();
  const guestOf = async (name) => {
    // A module that has trapped may hang in its next call, so its process is replaced.
    if (guests.get(name)?.hasFailed) await guests.get(name).close();
    if (!guests.has(name) || guests.get(name).hasFailed) guests.set(name, await host.open());
    return guests.get(name);
  };
  try {
    const rows = [];
    for (const caseName of job.cases) rows.push(...(await runCase(caseName, job, guestOf)));
    return rows;
  } finally {
    for (const guest of guests.values()) await guest.close();
  }
}
