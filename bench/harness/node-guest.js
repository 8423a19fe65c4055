import { commands } from './guest.js';

process.on('message', async ({ command, argument }) => {
  try {
    process.send({ value: await commands[command](argument) });
  } catch (error) {
    process.send({ error: String(error?.stack ?? error).slice(0, 1000) });
  }
});
process.on('disconnect', () => process.exit());
