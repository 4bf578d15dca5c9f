// Keeps out of the package what only this repo's tests import.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { builtFiles, moduleGraph } from './modules.js';

const PUBLIC_TYPES = ['dist/index.d.ts', 'dist/reporter/index.d.ts'];
/** They make the files in schema/, which are packed instead. */
const SCHEMA_MAKERS = ['dist/flows/store/json-schema.js', 'dist/tasks/files/json-schema.js'];

function internalTypes() {
  const reached = new Set(PUBLIC_TYPES);
  for (const file of reached)
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)['"](\..+?)\.js['"]/g))
      reached.add(path.posix.join(file, '..', `${name}.d.ts`));
  return builtFiles('.d.ts').filter((file) => !reached.has(file));
}

/** @param {string[]} forwarders */
export function writeNpmIgnore(forwarders) {
  const packed = [...moduleGraph()].filter(([file]) => !SCHEMA_MAKERS.includes(file));
  const imported = new Set(packed.flatMap(([, { imports }]) => imports.map(({ file }) => file)));
  const onlyTypes = builtFiles('.js').filter((file) => readFileSync(file, 'utf8').trim() === 'export {};');
  const unused = [...forwarders, ...onlyTypes, ...SCHEMA_MAKERS].filter((file) => !imported.has(file));
  const files = [...unused, ...internalTypes()];
  writeFileSync('dist/.npmignore', files.map((file) => `${file.slice('dist'.length)}\n`).join(''));
}
