// One file, so that the page is built once and only one browser draws at a time.
import { describe } from 'vitest';
import { setUpDemo } from './demo.js';
import { testModels } from './models.js';
import { testRoaming } from './roam.js';
import { testScenes } from './scenes.js';

const open = setUpDemo();

describe('roaming', () => testRoaming(open));
describe('the other scenes', () => testScenes(open));
describe('your own model', () => testModels(open));
