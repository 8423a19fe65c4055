// Writes the type declarations to the folder given.
import { resolve } from 'node:path';
import { emitDeclarations } from './declarations.js';

emitDeclarations(resolve(process.argv[2]));
