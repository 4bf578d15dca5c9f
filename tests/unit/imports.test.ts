import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

const SCRIPT = fileURLToPath(new URL('../../scripts/check-imports.js', import.meta.url));

function check(files: Record<string, string>) {
  const cwd = test.info().outputPath();
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), source);
  }
  return spawnSync(process.execPath, [SCRIPT, '.'], { cwd, encoding: 'utf8' });
}

test("imports that point down, and any layer's use of a package's types, pass", () => {
  const { status, stdout } = check({
    'index.ts': "export { test } from './fixtures/test.js';",
    'fixtures/test.ts': "import { test } from '@playwright/test';\nimport type { Browser } from 'webdriverio';",
    'flows/store/book.ts': "import { a } from '../flow.js';\nimport { b } from '../../drive/operator.js';",
    'drive/operator.ts': "import { c } from '../bridge/device.js';",
    'model/client.ts': "import OpenAI from 'openai';",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'The imports of 5 files keep to the rules.\n' });
});

const FAULTS = [
  [
    'an import that points up',
    'drive/a.ts',
    "\nimport {\n  a,\n} from '../flows/a.js';",
    ':2: drive imports ../flows/a.js',
  ],
  ['a type that points up', 'core/a.ts', "export type { A } from '../screen/a.js';", ':1: core imports ../screen/a.js'],
  ['an import of the index', 'cli/a.ts', "export * from '../index.js';", 'cli imports ../index.js'],
  [
    'Playwright in the agent',
    'agent/a.ts',
    "import { type Page } from '@playwright/test';",
    'only fixtures and reporter may',
  ],
  ['a late import of WebdriverIO', 'drive/a.ts', "const a = () => import('webdriverio');", 'only bridge may'],
  ['a part of openai in the agent', 'agent/a.ts', "import 'openai/shims';", 'only model may'],
  ['a folder that is no layer', 'utils/a.ts', '', 'utils is not a layer'],
] as const;

for (const [title, file, source, says] of FAULTS) {
  test(`${title} fails the check`, () => {
    const { status, stderr } = check({ [file]: source });
    expect(stderr).toContain(says);
    expect(status).toBe(1);
  });
}
