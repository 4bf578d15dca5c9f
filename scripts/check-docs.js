// Checks the manual, or the pages that are given, against the built package: node scripts/check-docs.js [page.md…]
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './commands.js';
import { codeFaults } from './docs/code.js';
import { linkFaults } from './docs/links.js';
import { referenceFaults } from './docs/reference.js';

function manual() {
  const docs = readdirSync(path.join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => path.join('docs', file));
  return ['README.md', ...docs, 'eval/README.md', 'tests/phone/README.md'].map((file) => path.join(ROOT, file));
}

const given = process.argv.slice(2).map((file) => path.resolve(file));
const pages = given.length ? given : manual();
const references = pages.filter((page) => path.basename(page) === 'reference.md');
const faults = [
  ...codeFaults(pages),
  ...pages.flatMap(linkFaults),
  ...(await Promise.all(references.map(referenceFaults))).flat(),
];

for (const { page, line, message } of faults) console.error(`${path.relative('.', page)}:${line}: ${message}`);
if (faults.length) process.exitCode = 1;
else console.log(`The code and the links of ${pages.length} pages are sound.`);
