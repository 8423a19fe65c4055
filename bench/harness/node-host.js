import { fork } from 'node:child_process';

const GUEST = new URL('node-guest.js', import.meta.url);

function openGuest(nodeFlags) {
  const execArgv = ['--expose-gc', '--max-old-space-size=8192', ...nodeFlags];
  const child = fork(GUEST, { execArgv, serialization: 'advanced' });
  const ended = new Promise((resolve) => {
    child.once('exit', (code, signal) => resolve({ error: `process ended (${signal ?? code})` }));
  });
  return {
    async call(command, argument) {
      const replied = new Promise((resolve) => child.once('message', resolve));
      child.send({ command, argument }, () => {}); // a failure to send shows as `ended`
      const { value, error } = await Promise.race([replied, ended]);
      if (error) throw new Error(error);
      return value;
    },
    async close() {
      // A guest stuck in a loop never sees the disconnection; one that does can write its profile.
      const timer = setTimeout(() => child.kill('SIGKILL'), 5000);
      if (child.connected) child.disconnect();
      await ended;
      clearTimeout(timer);
    },
  };
}

/** Gives each peer a Node process. */
export const createNodeHost = (nodeFlags = []) => ({
  name: `Node ${process.versions.node}`,
  open: () => openGuest(nodeFlags),
  close() {},
});
