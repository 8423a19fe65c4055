import { PRODUCT } from '../peers/index.js';
import { median } from './timing.js';

/**
 * For each entrant, the share of its answers further than `tolerance` from the peers' median
 * answer. The product has no vote, and a lone entrant has nothing to be compared with.
 */
export function disagreements(entrants, tolerance) {
  const answering = entrants.filter(({ answers }) => answers);
  const voters = answering.filter(({ name }) => name !== PRODUCT);
  if (voters.length === 0 || answering.length < 2) return {};
  const expected = voters[0].answers.map((_, i) => median(voters.map(({ answers }) => answers[i])));
  const shareWrong = (answers) =>
    expected.filter((value, i) => !(Math.abs(answers[i] - value) <= tolerance)).length /
    expected.length;
  return Object.fromEntries(answering.map(({ name, answers }) => [name, shareWrong(answers)]));
}
