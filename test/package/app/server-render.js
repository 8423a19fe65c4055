// Prints whatever importing the package does to a process that has no DOM.
import * as THREE from 'three';

const effects = [];
for (const name of ['window', 'document', 'self', 'Worker', 'WebAssembly', 'fetch']) {
  const get = () => void effects.push(`read ${name}`);
  Object.defineProperty(globalThis, name, { configurable: true, get });
}

function snapshot() {
  const members = new Map(
    Reflect.ownKeys(globalThis).map((key) => [`global ${String(key)}`, true]),
  );
  for (const [name, exported] of Object.entries(THREE)) {
    const descriptors = Object.getOwnPropertyDescriptors(exported?.prototype ?? {});
    for (const [key, { value, get }] of Object.entries(descriptors)) {
      members.set(`${name}.${key}`, value ?? get);
    }
  }
  return members;
}

const before = snapshot();
const library = await import('three-collide');
for (const [key, value] of snapshot()) {
  if (before.get(key) !== value) effects.push(`changed ${key}`);
}
console.log(JSON.stringify({ effects, hasWorld: 'CollisionWorld' in library }));
