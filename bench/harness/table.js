// Rows as Markdown. Every figure is a cost, so a lead is the best peer's figure over ours.
import { labelOf, PRODUCT } from '../peers/index.js';

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');

function markdownTable(header, lines) {
  const rule = header.map(() => '---');
  return [header, rule, ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Our result, the best peer's, the lead, and whether the row's goal is met. */
export function judge(row) {
  const ours = row.results.find(({ name }) => name === PRODUCT);
  const [rival] = row.results
    .filter(({ name, error }) => name !== PRODUCT && !error)
    .toSorted((a, b) => a.value - b.value);
  const lead = ours && !ours.error && rival ? rival.value / ours.value : undefined;
  const isBroken = Boolean(ours?.error) || ours?.agrees === false;
  const isShort =
    Boolean(ours?.fallsShort) ||
    lead < row.lead ||
    (row.showsWorst ? ours?.worst : ours?.value) > row.limit;
  return { ours, rival, lead, isBroken, isShort };
}

function cost(row, result) {
  if (!result) return '';
  if (result.error) return 'failed';
  const worst = row.showsWorst ? `, worst ${figure(result.worst)}` : '';
  const facts = Object.entries(result.facts ?? {}).map(
    ([name, value]) => `; ${figure(value)} ${name}`,
  );
  return `${figure(result.value)} ${row.unit}${worst}${facts.join('')}`;
}

function agreement({ agrees, wrong }) {
  if (agrees === undefined) return '';
  if (wrong === 0) return 'equal';
  return `${figure(100 * (1 - wrong))}% equal${agrees ? '' : ' (too few)'}`;
}

function goal(row, isShort) {
  const outcome = isShort ? ', **missed**' : '';
  if (row.lead) return `${row.lead}×${outcome}`;
  return row.limit === undefined ? '' : `≤ ${row.limit} ${row.unit}${outcome}`;
}

/** One line a row: the product beside the best peer. */
export function summaryTable(rows) {
  const lines = rows.map((row) => {
    const { ours, rival, lead, isShort } = judge(row);
    return [
      row.title,
      cost(row, ours),
      rival ? `${labelOf(rival.name)}: ${cost(row, rival)}` : '',
      lead === undefined ? '' : `${figure(lead)}×`,
      goal(row, isShort),
      ours ? agreement(ours) : '',
    ];
  });
  return markdownTable(['Work', labelOf(PRODUCT), 'Best peer', 'Lead', 'Goal', 'Answers'], lines);
}

/** Pairs of rows, the second at ten times the size of the first. */
export function growthTable(rows) {
  const lines = [];
  for (let i = 0; i < rows.length; i += 2) {
    const pair = rows.slice(i, i + 2);
    const [small, large] = pair.map((row) => judge(row).ours);
    const growth = large.value / small.value;
    const cells = pair.flatMap((row) => [row.title, cost(row, judge(row).ours)]);
    lines.push([...cells, Number.isFinite(growth) ? `${figure(growth)}×` : '']);
  }
  return markdownTable(['Work', 'Cost', 'At ten times the size', 'Cost', 'Growth'], lines);
}

/** Every entrant of one row, as plain lines. */
export function details(row) {
  const lines = row.results.map((result) => {
    const text = result.error ?? `${cost(row, result)} (best ${figure(result.best)})`;
    return `  ${result.name.padEnd(13)}${text} ${agreement(result)}`.trimEnd();
  });
  return [row.title, ...lines].join('\n');
}
