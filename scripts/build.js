// Compiles src/ to dist/, and bundles the screen reader that runs inside the web page.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';

const typescript = path.dirname(createRequire(import.meta.url).resolve('typescript/package.json'));

buildSync({
  entryPoints: ['src/bridge/web/page/main.ts'],
  outfile: 'dist/bridge/web/page.bundle.js',
  bundle: true,
  format: 'iife',
  target: 'chrome110',
});
const tsc = [path.join(typescript, 'bin/tsc'), '-p', 'tsconfig.build.json'];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status ?? 1;
