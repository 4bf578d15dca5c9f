// Makes a fresh clone ready to run: packages, a build, and Chrome with its driver. It installs only what is missing.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readJson, ROOT, run, stop } from './commands.js';

/** Whether each direct dependency is there in its locked version. */
function hasPackages() {
  /** @type {{ packages: Record<string, { version: string, dependencies?: object, devDependencies?: object }> }} */
  const { packages } = readJson('package-lock.json');
  return Object.keys({ ...packages['']?.dependencies, ...packages['']?.devDependencies }).every((name) => {
    const manifest = path.join(ROOT, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`]?.version;
  });
}

if (!hasPackages()) {
  console.log('Installing packages with npm ci.');
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  if (!run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { shell }))
    stop('The packages could not be installed. Fix what npm reports above, and run this again.');
}
if (!run(process.execPath, ['scripts/build.js'])) stop('The build failed.');

// Imported late, because it looks for Chrome with the package's own built code.
const { ensureChrome } = await import('./chrome.js');
ensureChrome();
