import { cpuMs } from './platform.js';

export const WARM_UP_MS = 250;
const SLICE_MS = 40;

/**
 * Milliseconds spent in `work`. Other processes inflate wall time, and the engine's background
 * threads inflate CPU time; both bound the main thread's time from above, so take the smaller.
 */
export function timeMs(work) {
  const cpuStart = cpuMs();
  const wallStart = performance.now();
  work();
  const wall = performance.now() - wallStart;
  return Math.min(wall, cpuMs() - cpuStart || wall);
}

/**
 * Warms up `operation(i)`, with i cycling below `count`. Returns a function that runs it for one
 * short slice and gives the microseconds a call took.
 */
export function createSampler(operation, count) {
  let next = 0;
  let calls = 1;
  const runSlice = () => {
    for (let i = 0; i < calls; i++) {
      operation(next);
      if (++next === count) next = 0;
    }
  };
  const sample = () => {
    const callMs = timeMs(runSlice) / calls;
    calls = Math.max(1, Math.min(8 * calls, Math.round(SLICE_MS / callMs)));
    return 1000 * callMs;
  };
  const end = performance.now() + WARM_UP_MS;
  while (performance.now() < end) sample();
  return sample;
}

/** The milliseconds of each of `count` calls, so that the worst can be told from the median. */
export const timeFrames = (frame, count) => Array.from({ length: count }, () => timeMs(frame));

export const median = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
