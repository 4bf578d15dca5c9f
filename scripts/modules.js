// What the modules in dist/ import and export. A file is named by its path from the repo's root, with forward slashes.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';

/** @typedef {Map<string, { names: string[], packages: string[], imports: { file: string, isLate: boolean }[] }>} Graph */

/** @param {string} ending */
export function builtFiles(ending) {
  return readdirSync('dist', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .map((file) => `dist/${file.replaceAll(path.sep, '/')}`);
}

/**
 * @param {string} importer
 * @param {string} file
 */
export function relativeImport(importer, file) {
  const relative = path.relative(path.dirname(importer), file).replaceAll(path.sep, '/');
  return relative.startsWith('.') ? relative : `./${relative}`;
}

/** @returns {Graph} */
export function moduleGraph() {
  const { metafile } = buildSync({
    entryPoints: builtFiles('.js').filter((file) => !file.endsWith('page.bundle.js')),
    outdir: 'unwritten',
    write: false,
    metafile: true,
    format: 'esm',
  });
  return new Map(
    Object.values(metafile.outputs).map(({ entryPoint = '', exports, imports }) => [
      entryPoint,
      {
        names: exports,
        packages: imports.map((each) => each.path).filter((name) => !name.startsWith('.')),
        imports: imports
          .filter((each) => each.path.startsWith('.'))
          .map((each) => ({
            file: path.posix.join(entryPoint, '..', each.path),
            isLate: each.kind === 'dynamic-import',
          })),
      },
    ]),
  );
}

/**
 * A module, and all that load before it runs.
 * @param {Graph} graph
 * @param {string} entry
 */
export function eagerly(graph, entry) {
  const files = new Set([entry]);
  for (const each of files) for (const { file, isLate } of graph.get(each)?.imports ?? []) if (!isLate) files.add(file);
  return [...files];
}
