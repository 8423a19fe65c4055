// Prints the length of each module that is compiled for a first world.
import { CollisionWorld } from 'three-collide';

const lengths = [];
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    lengths.push(bytes.length);
    return new Module(bytes);
  },
});
await CollisionWorld.create();
console.log(JSON.stringify(lengths));
