// Prints a run, keeps it in bench/results/, and on request writes it into docs/performance.md.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { drawChart } from './chart.js';
import { figure, growthTable, judge, summaryTable } from './table.js';

const RESULTS = new URL('../results/', import.meta.url);
const DOCS = new URL('../../docs/', import.meta.url);
const CHART = '![The lead over the fastest peer in each row](performance.svg)';

function describeMachine() {
  const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
  const versions = {
    three: read('../../package.json').devDependencies.three,
    ...read('../package.json').dependencies,
  };
  const packages = Object.entries(versions).map(([name, version]) => `\`${name}\` ${version}`);
  const hardware = `${availableParallelism()} cores of an ${machine()} ${cpus()[0].model.trim()}`;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `Measured on ${hardware}, with ${memory}, under ${type()}.\nVersions: ${packages.join(', ')}.`;
}

/** The rows that fail, trail a peer or miss their goal, so that none hides in a long table. */
function listLosses(sections) {
  const verdicts = sections
    .filter(({ isGrowth }) => !isGrowth)
    .flatMap(({ title, rows }) => rows.map((row) => ({ section: title, row, ...judge(row) })));
  const name = ({ section, row, lead }) =>
    `  - ${row.title} (${section})${lead ? `: ${figure(lead)}×` : ''}`;
  const groups = {
    'Failed, or gave other answers than the peers': verdicts.filter(({ isBroken }) => isBroken),
    'Behind the best peer': verdicts.filter(({ lead }) => lead < 1),
    'Otherwise short of the goal': verdicts.filter(({ isShort, lead }) => isShort && !(lead < 1)),
  };
  return Object.entries(groups)
    .map(([title, found]) => [`- ${title}:${found.length ? '' : ' none.'}`, ...found.map(name)])
    .flatMap((lines) => lines.join('\n'))
    .join('\n');
}

function toMarkdown(sections) {
  const tables = sections.map(
    ({ title, rows, isGrowth }) =>
      `### ${title}\n\n${(isGrowth ? growthTable : summaryTable)(rows)}`,
  );
  return [describeMachine(), ...tables, `### Losses\n\n${listLosses(sections)}`].join('\n\n');
}

function writeBetweenMarkers(markdown) {
  const page = new URL('performance.md', DOCS);
  const parts = readFileSync(page, 'utf8').split(/(?<=<!-- figures -->\n).*(?=<!-- end -->)/s);
  if (parts.length !== 2) throw new Error('docs/performance.md has lost its markers.');
  writeFileSync(page, parts.join(`${markdown}\n`));
}

export function publish(sections, { report }) {
  const markdown = toMarkdown(sections);
  console.log(`\n${markdown}`);
  if (report) writeBetweenMarkers(`${CHART}\n\n${markdown}`);
  const chart = drawChart(
    sections.filter(({ isCharted }) => isCharted).flatMap(({ rows }) => rows),
  );
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(new URL('results.json', RESULTS), JSON.stringify(sections));
  writeFileSync(new URL('chart.svg', RESULTS), chart);
  if (report) writeFileSync(new URL('performance.svg', DOCS), chart);
  console.log('\nThe chart is in bench/results/chart.svg.');
}
