import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { findPackage, type Installation } from '../../bridge/appium/installation.js';
import { failure, ok, type Finding } from './finding.js';

interface Manifest {
  name: string;
  version: string;
  engines?: { node?: string };
  peerDependencies?: Record<string, string>;
}

const require = createRequire(import.meta.url);
const satisfies = require('semver/functions/satisfies') as (version: string, range: string, options: object) => boolean;
const OUR_FOLDER = fileURLToPath(new URL('../../..', import.meta.url));
const OURS = manifestIn(OUR_FOLDER);

function fits(version: string, range = '*'): boolean {
  return satisfies(version, range, { includePrerelease: true });
}

function nodeFault({ name, engines }: Manifest): string | undefined {
  const { node } = process.versions;
  if (fits(node, engines?.node)) return undefined;
  return `Node is ${node}, but ${name} needs ${engines?.node}. Install such a version, as from https://nodejs.org.`;
}

function peerFault(user: Manifest, { name, version }: Pick<Manifest, 'name' | 'version'>): string | undefined {
  const range = user.peerDependencies?.[name];
  if (fits(version, range)) return undefined;
  return `${name} is ${version}, but ${user.name} needs ${range}.\nRun: npm install --save-dev "${name}@${range}"`;
}

export function checkNode(): Finding {
  const fault = nodeFault(OURS);
  return fault ? failure('Node', fault) : ok('Node', process.versions.node);
}

/** Its folder. It is a peer, which not every package manager installs by itself. */
export function findPlaywright(): string | undefined {
  return findPackage('@playwright/test', OUR_FOLDER);
}

export function checkPlaywright(): Finding {
  const folder = findPlaywright();
  if (!folder) return failure('Playwright', 'It is not installed.\nRun: npm install --save-dev @playwright/test');
  const playwright = manifestIn(folder);
  const fault = peerFault(OURS, playwright) ?? nodeFault(playwright);
  return fault ? failure('Playwright', fault) : ok('Playwright', playwright.version);
}

export function checkInstallation(installation: Installation): Finding {
  const [appium, driver] = [manifestIn(installation.appium), manifestIn(installation.driver)];
  const fault =
    peerFault(OURS, appium) ??
    peerFault(OURS, driver) ??
    peerFault(driver, appium) ??
    nodeFault(appium) ??
    nodeFault(driver);
  return fault ? failure('Appium', fault) : ok('Appium', `${appium.version}, with ${driver.name} ${driver.version}`);
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) as Manifest;
}
