import { runScript } from './script.js';

/** The least bytes that one call of `frame` puts on the heap once it is optimised. */
export function measure(setup, flags = []) {
  const source = `
    const world = await CollisionWorld.create();
    const scene = new THREE.Scene();
    const [origin, down] = [new THREE.Vector3(0.3, 2.5, 0.1), new THREE.Vector3(0.1, -3.5, 0)];
    const sphere = { type: 'sphere', radius: 0.25 };
    const hit = new library.Hit();
    world.add(new THREE.Mesh(new THREE.PlaneGeometry(20, 20, 9, 9).rotateX(-Math.PI / 2)));
    ${setup}
    const run = () => { for (let i = 0; i < 2000; i++) frame(i); };
    run();
    const before = world.stats.bytesInUse;
    let least = Infinity;
    for (let round = 0; round < 25; round++) {
      const start = process.memoryUsage().heapUsed;
      run();
      const growth = process.memoryUsage().heapUsed - start;
      if (growth >= 0) least = Math.min(least, growth);
    }
    report({ heap: Math.floor(least / 2000), module: world.stats.bytesInUse - before });`;
  return runScript(source, ['--min-semi-space-size=32', '--no-concurrent-recompilation', ...flags]);
}
