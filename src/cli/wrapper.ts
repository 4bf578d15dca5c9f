// Playwright finds a config's paths, tsconfig and module kind from where it lies, so its stand-in has to lie beside it.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ConfigError, messageOf } from '../core/errors.js';
import { newId } from '../core/id.js';
import type { LivePlan } from '../fixtures/live/plan.js';

const LIVE_CONFIG = fileURLToPath(new URL('../fixtures/live/config.js', import.meta.url));

/** As TypeScript of the config's own kind, which Playwright compiles to ESM or CommonJS as it does the config. */
export function newWrapperFile(config: string): string {
  const [, kind = ''] = /\.([cm])[jt]s$/.exec(config) ?? [];
  return path.join(path.dirname(config), `.agent-live-${newId()}.${kind}ts`);
}

export function writeWrapper(config: string, plan: LivePlan): void {
  const folder = path.dirname(config);
  const specifierOf = (file: string) => JSON.stringify(`./${path.relative(folder, file).replaceAll(path.sep, '/')}`);
  const lines = [
    '// `playwright-mobile-agent live` needs this file while it starts. If it is left over, delete it.',
    `import * as config from ${specifierOf(config)};`,
    `import { liveConfig } from ${specifierOf(LIVE_CONFIG)};`,
    `export default liveConfig(config, ${JSON.stringify(plan)});`,
  ];
  try {
    writeFileSync(plan.wrapper, `${lines.join('\n')}\n`, { flag: 'wx' });
  } catch (cause) {
    throw new ConfigError(`Live mode has to write beside the config, and cannot: ${messageOf(cause)}`, { cause });
  }
}
