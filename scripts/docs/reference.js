// Checks that the reference names every export and option of the built package.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../commands.js';

/** @param {string} file In dist. */
const built = (file) => path.join(ROOT, 'dist', file);

/**
 * Types leave no trace at run time, so the names come from the declarations.
 * @param {string} file
 */
function exportsOf(file) {
  const lists = [...readFileSync(built(file), 'utf8').matchAll(/^export (?:type )?\{(?<names>[^}]*)\}/gm)];
  return lists.flatMap(({ groups }) => groups?.names?.match(/\w+(?=\s*(?:,|$))/g) ?? []);
}

/**
 * @param {string} file
 * @param {string} schema The name under which the file exports it.
 */
async function keysOf(file, schema) {
  /** @type {Record<string, import('zod/v4').ZodObject | undefined>} */
  const module = await import(pathToFileURL(built(file)).href);
  const shape = module[schema]?.shape;
  if (!shape) throw new Error(`dist/${file} has no ${schema}. Say where it is now in scripts/docs/reference.js.`);
  return Object.keys(shape);
}

/**
 * @param {string} page
 * @returns {Promise<import('./page.js').Fault[]>}
 */
export async function referenceFaults(page) {
  const names = {
    export: [...exportsOf('index.d.ts'), ...exportsOf('reporter/index.d.ts')].filter((name) => name !== 'default'),
    option: await keysOf('fixtures/options.js', 'optionsSchema'),
    'option of a goal': await keysOf('agent/goal-options.js', 'goalOptionsSchema'),
  };
  const listed = new Set(readFileSync(page, 'utf8').match(/(?<=`)\w+(?=[`(<])/g));
  return Object.entries(names).flatMap(([kind, all]) =>
    all
      .filter((name) => !listed.has(name))
      .map((name) => ({ page, line: 1, message: `The ${kind} ${name} is not listed.` })),
  );
}
