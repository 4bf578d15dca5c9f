import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseFlow } from '../../../dist/flows/store/yaml.js';

/** @typedef {Map<string, string>} Files Their texts, by their paths from a folder. A lock is a folder, and has no text. */

/** @param {string} folder @returns {Files} */
export function filesIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return new Map(
    entries.flatMap((entry) => {
      const file = path.join(entry.parentPath, entry.name);
      if (entry.isDirectory() && entry.parentPath === folder) return [];
      return [[path.relative(folder, file), entry.isFile() ? readFileSync(file, 'utf8') : '']];
    }),
  );
}

/** Undefined for a damaged flow. @param {string} text */
export function routesIn(text) {
  try {
    return text.endsWith('\n') ? parseFlow(text, 'flow').routes.length : undefined;
  } catch {
    return undefined;
  }
}

/** What is wrong with a test's flows. @param {{ before: Files, after: Files, mayWrite: boolean }} flows */
export function flowLeaks({ before, after, mayWrite }) {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const [was, now] = [before.get(name), after.get(name)];
    if (now === was) return [];
    if (now === undefined) return `${name} was lost`;
    if (!name.endsWith('.yaml')) return `${name} was left among the flows`;
    if (routesIn(now) !== (was === undefined ? 0 : (routesIn(was) ?? 0)) + 1) return `${name} is damaged`;
    return mayWrite ? [] : `${name} was written by a test that recorded nothing or did not pass`;
  });
}

/** What the product left in a temp folder. A `.ports` file is no claim: it recalls which ports a phone had. @param {string} temp */
export function tempLeaks(temp) {
  const pool = path.join(temp, 'pma-pool');
  const homes = readdirSync(temp).filter((name) => name.startsWith('pma-') && name !== 'pma-pool');
  const leases = (existsSync(pool) ? readdirSync(pool) : []).filter((name) => !name.endsWith('.ports'));
  return [...homes.map((name) => `the temp folder ${name}`), ...leases.map((name) => `the lease file ${name}`)];
}
