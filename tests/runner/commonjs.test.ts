import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from './appium.js';
import { addOne, COUNTER } from './counter.js';
import { expect, ROOT } from './project.js';

const BODY = `async ({ agent }) => {
  await agent.run('Add one');
  await expect(agent.run('')).rejects.toThrow(ConfigError);
}`;

test('a CommonJS project can require the package, from JavaScript and from TypeScript', async ({
  createProject,
  appium,
}) => {
  const project = await createProject({
    html: COUNTER,
    scripts: { 'Add one': addOne },
    config: { use: { appium } },
    files: {
      'package.json': '{ "type": "commonjs" }',
      'a.spec.js': `const { ConfigError, expect, test } = require('playwright-mobile-agent');\ntest('js', ${BODY});`,
      'b.spec.ts': `import { ConfigError, expect, test } from 'playwright-mobile-agent';\ntest('ts', ${BODY});`,
    },
  });
  // A copy, as an install makes. Behind a link, Playwright would take the package for the project's own source.
  for (const name of ['package.json', 'dist'])
    cpSync(path.join(ROOT, name), project.path(`node_modules/playwright-mobile-agent/${name}`), { recursive: true });

  const run = await project.run();
  expect(run.tests, run.output).toMatchObject([{ status: 'passed' }, { status: 'passed' }]);
});

test('a CommonJS project that links to the package is told to install a copy', async ({ createProject }) => {
  const project = await createProject({
    files: { 'package.json': '{ "type": "commonjs" }', 'a.spec.ts': "import 'playwright-mobile-agent';" },
  });
  mkdirSync(project.path('node_modules'));
  symlinkSync(ROOT, project.path('node_modules/playwright-mobile-agent'), 'junction');

  const { exitCode, output } = await project.run();
  expect(output).toContain('Install a copy: npm install --save-dev --install-links');
  expect(exitCode).toBe(1);
});
