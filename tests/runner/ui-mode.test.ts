import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launchOptions } from '../browser.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, PLAYWRIGHT } from './project.js';

test.use({ launchOptions, viewport: { width: 1400, height: 900 } });

const SPEC = `${IMPORTS}
import { appendFileSync } from 'node:fs';

test('counts', async ({ agent }) => {
  await agent.run('Add one');
  appendFileSync('calls.txt', agent.usage.calls + ' ');
});`;

const patiently = expect.configure({ timeout: 120_000 });

test('UI mode records a goal, shows its steps, and replays it on the next click', async ({
  createProject,
  appium,
  page,
}) => {
  test.slow();
  const project = await createProject({
    html: COUNTER,
    scripts: { 'Add one': addOne },
    config: { outputDir: 'test-results', use: { appium } },
    files: { 'a.spec.ts': SPEC, 'calls.txt': '' },
  });
  const ui = spawn(process.execPath, [PLAYWRIGHT, 'test', '--ui-host=127.0.0.1', '--ui-port=0'], {
    cwd: project.dir,
    // So that it opens no browser of its own.
    env: project.environment({ env: { PWTEST_UNDER_TEST: '1' } }),
  });
  const closed = once(ui, 'close');
  let output = '';
  ui.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  try {
    await patiently.poll(() => output).toMatch(/Listening on http\S+\s/);
    await page.goto(/http\S+/.exec(output)![0]);
    const row = page.getByRole('treeitem', { name: 'counts' }).last();
    const runAll = page.getByRole('button', { name: 'Run all' });
    await row.click();
    for (const calls of ['2 ', '2 0 ']) {
      await runAll.click();
      await patiently.poll(() => project.read('calls.txt')).toBe(calls);
      await patiently(runAll).toBeEnabled();
      await expect(row.locator('.codicon-check')).toBeVisible();
    }
    await patiently(page.frameLocator('iframe').first().getByTestId('actions-tree')).toContainText('Add one');
  } finally {
    ui.kill('SIGINT');
    await closed;
  }
});
