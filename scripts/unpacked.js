// Keeps out of the package what only this repo's tests import.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { builtFiles, moduleGraph } from './modules.js';

const PUBLIC_TYPES = ['dist/index.d.ts', 'dist/reporter/index.d.ts'];

function internalTypes() {
  const reached = new Set(PUBLIC_TYPES);
  for (const file of reached)
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)['"](\..+?)\.js['"]/g))
      reached.add(path.posix.join(file, '..', `${name}.d.ts`));
  return builtFiles('.d.ts').filter((file) => !reached.has(file));
}

/** @param {string[]} forwarders */
export function writeNpmIgnore(forwarders) {
  const imported = new Set([...moduleGraph().values()].flatMap(({ imports }) => imports.map(({ file }) => file)));
  const files = [...forwarders.filter((file) => !imported.has(file)), ...internalTypes()];
  writeFileSync('dist/.npmignore', files.map((file) => `${file.slice('dist'.length)}\n`).join(''));
}
