// Node takes about a millisecond to find and link a module, and a goal needs some 500 of them. So they are merged into
// a few bundles. Each leaves a forwarder behind, by which the rest of dist/ shares the one copy.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { eagerly, moduleGraph, relativeImport } from './modules.js';
import { OWN_ZOD } from './own-zod.js';

const ENTRY = 'dist/index.js';
/** What a worker loads: as it starts, for its first phone, and for its first agent. */
const STAGES = { start: ENTRY, phone: 'dist/bridge/pool/visit.js', agent: 'dist/fixtures/goals.js' };
/** It explains why the bundles cannot load, so it has to run before them. */
const GUARD = 'dist/fixtures/linked.js';
const APART = [GUARD, OWN_ZOD];

/** @typedef {{ file: string, names: string[], bundle: string }} Merged A module, its exports and where it goes. */

/**
 * What needs Playwright is kept apart, so that the command line can use the rest without loading it.
 * @param {import('./modules.js').Graph} graph
 * @param {string} stage The first that loads the file.
 * @param {string} file
 */
function bundleOf(graph, stage, file) {
  const needsPlaywright = eagerly(graph, file).some((each) => graph.get(each)?.packages.includes('@playwright/test'));
  return `dist/${stage}${needsPlaywright ? '-playwright' : ''}.bundle.js`;
}

/**
 * The name under which a bundle exports a module's own.
 * @param {string} file
 * @param {string} name
 */
function alias(file, name) {
  return `${file.slice('dist/'.length, -'.js'.length).replace(/\W/g, '_')}$${name}`;
}

/**
 * @param {Merged} merged
 * @param {string} importer
 */
function forwarder({ file, names, bundle }, importer) {
  const list = names.map((name) => `  ${alias(file, name)} as ${name},\n`).join('');
  return `export {\n${list}} from '${relativeImport(importer, bundle)}';\n`;
}

/**
 * Has a module find its files, its late imports and the other bundles from its new place.
 * @param {string} bundle
 * @param {Merged[]} all
 * @returns {import('esbuild').Plugin}
 */
function movedTo(bundle, all) {
  const elsewhere = new Map(
    all.filter((each) => each.bundle !== bundle).map((each) => [path.resolve(each.file), each]),
  );
  return {
    name: 'moved',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path: specifier, resolveDir, kind }) => {
        const file = path.resolve(resolveDir, specifier);
        if (kind === 'dynamic-import' || APART.some((each) => file === path.resolve(each)))
          return { path: relativeImport(bundle, file), external: true };
        if (specifier.endsWith('.bundle.js')) return { path: specifier, external: true };
        return { path: file };
      });
      bundler.onLoad({ filter: /\.js$/ }, ({ path: file }) => {
        const other = elsewhere.get(file);
        if (other) return { contents: forwarder(other, bundle) };
        const url = `new URL('${relativeImport(bundle, file)}', import.meta.url).href`;
        return { contents: readFileSync(file, 'utf8').replaceAll('import.meta.url', url) };
      });
    },
  };
}

/**
 * @param {string} bundle
 * @param {Merged[]} all
 */
function writeBundle(bundle, all) {
  const lines = all
    .filter((each) => each.bundle === bundle)
    .map(
      ({ file, names }) =>
        `export { ${names.map((name) => `${name} as ${alias(file, name)}`).join()} } from './${file}';`,
    );
  return build({
    stdin: { contents: lines.join('\n'), resolveDir: '.' },
    outfile: bundle,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    plugins: [movedTo(bundle, all)],
  });
}

/** Returns the files that are now mere forwarders. */
export async function mergeModules() {
  const graph = moduleGraph();
  /** @type {Merged[]} */
  const all = [];
  for (const [stage, entry] of Object.entries(STAGES))
    for (const file of eagerly(graph, entry))
      if (!APART.includes(file) && !all.some((each) => each.file === file))
        all.push({ file, names: graph.get(file)?.names ?? [], bundle: bundleOf(graph, stage, file) });
  await Promise.all([...new Set(all.map(({ bundle }) => bundle))].map((bundle) => writeBundle(bundle, all)));
  for (const each of all) {
    const guard = each.file === ENTRY ? `import '${relativeImport(ENTRY, GUARD)}';\n` : '';
    writeFileSync(each.file, guard + forwarder(each, each.file));
  }
  return all.map(({ file }) => file).filter((file) => file !== ENTRY);
}
