// Writes the module as text, so that no bundler has to be told about a .wasm file.
import { readFileSync, writeFileSync } from 'node:fs';

const [input, output] = process.argv.slice(2);
const text = readFileSync(input).toString('base64');
writeFileSync(output, `// Built from src/ by \`make wasm\`.\nexport const base64 = '${text}';\n`);
writeFileSync(output.replace(/\.js$/, '.d.ts'), 'export const base64: string;\n');
