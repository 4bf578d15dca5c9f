import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { ConfigError } from '../core/errors.js';

/** In the order in which Playwright tries them. */
const EXTENSIONS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'];

/** The config of this name, whatever its extension. */
export function configNamed(stem: string): string | undefined {
  return EXTENSIONS.map((extension) => `${stem}.${extension}`).find((file) => existsSync(file));
}

/** The config that Playwright would take for this `--config`. Undefined for a folder that has none. */
export function configAt(given = '.'): string | undefined {
  const place = path.resolve(given);
  if (!existsSync(place))
    throw new ConfigError(`There is no ${place}. Give --config a Playwright config, or its folder.`);
  if (!statSync(place).isDirectory()) return place;
  return configNamed(path.join(place, 'playwright.config'));
}

export function findConfig(given = '.'): string {
  const found = configAt(given);
  if (found) return found;
  throw new ConfigError(
    `There is no Playwright config in ${path.resolve(given)}. Live mode takes the app and the phones from one.\n` +
      'Run it in the folder of playwright.config.ts, or name the file with --config.',
  );
}
