import { attemptScenario } from './scenario.js';

globalThis.outcome = attemptScenario();
