// Prints the milliseconds from nothing to a first world, with three.js already loaded.
// Our adapter is loaded too, as it does not import the library.
import '../peers/collide.js';
import '../peers/common.js';
import { loadPeer } from '../peers/index.js';
import '../scenes/scenery.js';

const start = performance.now();
await (await loadPeer(process.argv[2])).createWorld();
console.log(performance.now() - start);
process.exit();
