// Compiles src/ to dist/, and bundles what runs in a browser: the web page's screen reader, the player and the live page.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { licencesOf } from './licences.js';
import { mergeModules } from './merge.js';
import { useOwnZod } from './own-zod.js';
import { writeNpmIgnore } from './unpacked.js';

const typescript = path.dirname(createRequire(import.meta.url).resolve('typescript/package.json'));

// What is left of a file that has moved would be packed, and would hide an import that no longer works.
rmSync('dist', { recursive: true, force: true });
buildSync({
  entryPoints: ['src/bridge/web/page/main.ts'],
  outfile: 'dist/bridge/web/page.bundle.js',
  bundle: true,
  format: 'iife',
  target: 'chrome110',
});
/** @type {import('esbuild').BuildOptions} */
const page = { bundle: true, minify: true, format: 'iife', target: ['chrome111', 'firefox121', 'safari16.4'] };
buildSync({
  ...page,
  entryPoints: [
    { in: 'src/player/page/main.tsx', out: 'page.bundle' },
    { in: 'src/player/page/styles/index.css', out: 'page.bundle' },
    { in: 'src/player/tokens.css', out: 'tokens' },
  ],
  outdir: 'dist/player',
  banner: { js: licencesOf(['preact', 'diff']) },
});
buildSync({
  ...page,
  entryPoints: [
    { in: 'src/live/page/main.tsx', out: 'page.bundle' },
    { in: 'src/live/page/styles/index.css', out: 'page.bundle' },
  ],
  outdir: 'dist/live',
  banner: { js: licencesOf(['preact']) },
});
const tsc = [path.join(typescript, 'bin/tsc'), '-p', 'tsconfig.build.json'];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status ?? 1;
await useOwnZod();
writeNpmIgnore(await mergeModules());
