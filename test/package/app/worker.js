import { attemptScenario } from './scenario.js';

attemptScenario().then((outcome) => postMessage(outcome));
