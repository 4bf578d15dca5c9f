// Makes a fresh clone ready to run: packages, a build, and Chrome with its driver. It installs only what is missing.
// Its arguments are further folders whose own packages are needed.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readJson, ROOT, run, stop } from './commands.js';

/**
 * Whether each direct dependency is there in its locked version.
 * @param {string} folder
 */
function hasPackages(folder) {
  /** @type {{ packages: Record<string, { version: string, dependencies?: object, devDependencies?: object }> }} */
  const { packages } = readJson(path.join(folder, 'package-lock.json'));
  return Object.keys({ ...packages['']?.dependencies, ...packages['']?.devDependencies }).every((name) => {
    const manifest = path.join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`]?.version;
  });
}

for (const name of ['.', ...process.argv.slice(2)]) {
  const cwd = path.join(ROOT, name);
  if (hasPackages(cwd)) continue;
  console.log(`Installing ${name === '.' ? 'packages' : `the packages of ${name}`} with npm ci.`);
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  if (!run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd, shell }))
    stop('The packages could not be installed. Fix what npm reports above, and run this again.');
}
if (!run(process.execPath, ['scripts/build.js'])) stop('The build failed.');

// Imported late, because it looks for Chrome with the package's own built code.
const { ensureChrome } = await import('./chrome.js');
ensureChrome();
