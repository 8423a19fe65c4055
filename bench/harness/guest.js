// Runs inside a peer's own process or page, so that peers share neither heap nor compiled code.
import { loadPeer } from '../peers/index.js';

let peer;
let running;

export const commands = {
  async setup({ peerName, caseName, options }) {
    peer ??= await loadPeer(peerName);
    const { setup } = await import(`../cases/${caseName}.js`);
    running = await setup(peer, options);
    const { answers, facts, fallsShort } = running;
    return { answers, facts, fallsShort };
  },
  sample: () => running.sample(),
};
