// Writes the module as ASCII text, so that no bundler has to be told about a .wasm file.
// Base64 would cut across the bytes, and so gzip 30% worse. Here a common byte is one character and
// any other is two; js/engine/module.js reads them back.
import { readFileSync, writeFileSync } from 'node:fs';

/** Printable, and safe in any kind of string or in a page. */
const ALPHABET = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)).filter(
  (character) => !'"\'`\\$<'.includes(character),
);
const PREFIXES = 2;

const [input, output] = process.argv.slice(2);
const bytes = readFileSync(input);
const counts = new Array(256).fill(0);
for (const byte of bytes) counts[byte]++;

const letters = ALPHABET.slice(PREFIXES);
const words = ['', ...ALPHABET.slice(0, PREFIXES)].flatMap((prefix) =>
  letters.map((letter) => prefix + letter),
);
const codes = [];
[...counts.keys()]
  .sort((a, b) => counts[b] - counts[a] || a - b)
  .forEach((byte, rank) => {
    codes[byte] = words[rank];
  });
// The text starts with the code of every byte in turn.
const text = [...codes, ...Array.from(bytes, (byte) => codes[byte])].join('');

writeFileSync(output, `// Built from src/ by \`make wasm\`.\nexport const text = '${text}';\n`);
writeFileSync(output.replace(/\.js$/, '.d.ts'), 'export const text: string;\n');
