// The leads as bars on a logarithmic axis: right of 1× is ahead of the fastest peer, left is behind.
import { labelOf } from '../peers/index.js';
import { figure, judge } from './table.js';

const WIDTH = 860;
const LEFT = 290;
const RIGHT = 690;
const TOP = 64;
const PITCH = 18;
const AHEAD = '#1f7a8c';
const BEHIND = '#c8553d';

const text = (x, y, content, anchor = 'start') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;

function createAxis(bars) {
  const powers = bars.flatMap(({ lead, row }) => [lead, row.lead ?? 1]).map(Math.log2);
  const low = Math.floor(Math.min(-1, ...powers));
  const high = Math.ceil(Math.max(1, ...powers));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, i) => 2 ** (low + i)),
    xOf: (lead) => Math.round(LEFT + ((RIGHT - LEFT) * (Math.log2(lead) - low)) / (high - low)),
  };
}

function drawBar({ row, lead, rival }, y, xOf) {
  const [from, to] = [xOf(1), xOf(lead)].sort((a, b) => a - b);
  const colour = lead < 1 ? BEHIND : AHEAD;
  return [
    text(LEFT - 10, y + 11, row.title, 'end'),
    `<rect x="${from}" y="${y + 1}" width="${Math.max(1, to - from)}" height="12" fill="${colour}"/>`,
    row.lead ? `<path d="M${xOf(row.lead)} ${y - 1}v16" stroke="#111" stroke-width="2"/>` : '',
    text(RIGHT + 50, y + 11, `${figure(lead)}×`, 'end'),
    text(RIGHT + 58, y + 11, labelOf(rival.name)),
  ].join('');
}

export function drawChart(rows) {
  const bars = rows.map((row) => ({ row, ...judge(row) })).filter(({ lead }) => lead > 0);
  const { ticks, xOf } = createAxis(bars);
  const bottom = TOP + PITCH * bars.length;
  const grid = ticks.map((tick) => {
    const line = `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? '#555' : '#ddd'}"/>`;
    return line + text(xOf(tick), TOP - 10, `${figure(tick)}×`, 'middle');
  });
  const title = 'Speed of three-collide over the fastest peer (a black tick is the goal)';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<g font-size="15" font-weight="bold">${text(WIDTH / 2, 26, title, 'middle')}</g>`,
    ...grid,
    ...bars.map((bar, i) => drawBar(bar, TOP + PITCH * i, xOf)),
    '</svg>\n',
  ].join('\n');
}
