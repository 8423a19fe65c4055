import { runScript } from './script.js';

/** Loaders give three.js arrays of all kinds. From then on, these methods box every number. */
const AS_AFTER_LOADING = `
  for (const Type of [THREE.Vector3, THREE.Quaternion, THREE.Matrix4]) {
    for (const Kind of [Array, Float32Array, Float64Array, Int16Array, Uint8Array]) {
      const array = Kind.from({ length: 16 }, (_, i) => i / 2);
      for (let i = 0; i < 50; i++) new Type().fromArray(array).toArray(array);
    }
  }`;

/** The least bytes that one call of `frame` puts on the heap once it is optimised. */
export function measure(setup, flags = []) {
  const source = `
    ${AS_AFTER_LOADING}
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
