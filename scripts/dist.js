// Writes the package as one file, to the path given.
import { resolve } from 'node:path';
import { writeSingleFile } from './single-file.js';

writeSingleFile(resolve(process.argv[2]));
