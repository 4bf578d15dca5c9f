// Node takes longer to load zod's hundred modules than all of this package, and a CommonJS project would load them twice.
// So the package checks its own inputs with a copy in one file. Users' schemas are read by their form, from any copy.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';
import { builtFiles, relativeImport } from './modules.js';

export const OWN_ZOD = 'dist/zod.bundle.js';

/**
 * The translations are half of zod. English is imported apart from them.
 * @type {import('esbuild').Plugin}
 */
const englishOnly = {
  name: 'english-only',
  setup: (bundler) => bundler.onLoad({ filter: /locales[\\/]index\.js$/ }, () => ({ contents: 'export {};' })),
};

export async function useOwnZod() {
  for (const file of builtFiles('.js')) {
    const source = readFileSync(file, 'utf8');
    const redirected = source.replace(/(?<=^import .+ from ')zod\/v4(?=';$)/gm, relativeImport(file, OWN_ZOD));
    if (redirected !== source) writeFileSync(file, redirected);
  }
  await build({
    stdin: { contents: "export { z } from 'zod/v4';", resolveDir: '.' },
    outfile: OWN_ZOD,
    bundle: true,
    minify: true,
    format: 'esm',
    plugins: [englishOnly],
    banner: { js: licencesOf(['zod']) },
  });
}
