import { attemptScenario } from './scenario.js';

console.log(JSON.stringify(await attemptScenario()));
