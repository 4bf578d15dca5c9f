// What the folder holds already, and so where the new files go.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod/v4';
import { ConfigError, messageOf } from '../../core/errors.js';
import { PLATFORMS, type Platform } from '../../core/settings.js';
import { configNamed } from '../config-file.js';

export const PACKAGE = 'playwright-mobile-agent';

export interface Folder {
  /** The config of the mobile tests: the one to write, or the one that is there. */
  config: string;
  /** The config is not the one that Playwright finds by itself, which belongs to other tests. */
  isBeside: boolean;
  /** Set where the config is there already, with the platform if its text names one. */
  existing: { platform: Platform | undefined } | undefined;
  /** The packages that a manifest names, here or above. */
  packages: Set<string>;
  /** The root of the git repository, where GitHub looks for workflows. */
  repository: string;
}

/** The first is the one that Playwright finds by itself. */
const STEMS = ['playwright.config', 'playwright.mobile.config', 'playwright.agent.config'];
const names = z.record(z.string(), z.unknown()).optional();
const manifest = z.object({ dependencies: names, devDependencies: names });

export function readFolder(): Folder {
  const folders = upFrom(process.cwd());
  return {
    ...placeConfig(),
    packages: new Set(folders.flatMap((folder) => packagesIn(path.join(folder, 'package.json')))),
    repository: folders.find((folder) => existsSync(path.join(folder, '.git'))) ?? process.cwd(),
  };
}

/** What Playwright's commands and this package's need to find the config. */
export function configFlag({ config, isBeside }: Folder): string {
  return isBeside ? ` --config ${config}` : '';
}

function placeConfig(): Pick<Folder, 'config' | 'isBeside' | 'existing'> {
  const found = STEMS.map(configNamed);
  const ours = found.find((file) => file && readFileSync(file, 'utf8').includes(PACKAGE));
  if (ours) return { config: ours, isBeside: ours !== found[0], existing: { platform: platformIn(ours) } };
  const free = STEMS.find((_, at) => !found[at]);
  if (!free) throw new ConfigError(`Other tests have ${found.join(', ')}. Run this in a folder of its own.`);
  return { config: `${free}.ts`, isBeside: free !== STEMS[0], existing: undefined };
}

/** By its text, since Playwright may not be installed yet. */
function platformIn(config: string): Platform | undefined {
  const [, named] = /\bplatform['"]?:\s*['"](\w+)/.exec(readFileSync(config, 'utf8')) ?? [];
  return PLATFORMS.find((platform) => platform === named);
}

function upFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upFrom(parent)];
}

function packagesIn(file: string): string[] {
  if (!existsSync(file)) return [];
  try {
    const { dependencies, devDependencies } = manifest.parse(JSON.parse(readFileSync(file, 'utf8').trim()));
    return Object.keys({ ...dependencies, ...devDependencies });
  } catch (error) {
    throw new ConfigError(`Cannot read ${file}: ${messageOf(error)}\nMend it, and run this again.`);
  }
}
