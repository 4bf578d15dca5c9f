import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

const SCRIPT = fileURLToPath(new URL('../../scripts/check-docs.js', import.meta.url));

const GUIDE = `# A guide

[Sound](reference.md#the-agent-fixture), [twice](reference.md#errors-1), [here](#a-guide), \`[code](none.md)\`.

| [No page](gone.md) |
| --- |
| [No heading](reference.md#fixtures) |

\`\`\`ts
const { total } = await agent.run('Open the cart', { output: Cart });
total.toFixed();
total.toUpperCase();
\`\`\`

1. In a list:

   \`\`\`ts
   import { tasks } from 'playwright-mobile-agent';
   await device.tapp({ button: 'Save' });
   \`\`\`

\`\`\`ts
use: { budgett: 1 }
\`\`\`
`;

test('wrong code, dead links and gaps in the reference fail the docs, each with its page and line', () => {
  test.slow();
  writeFileSync(test.info().outputPath('guide.md'), GUIDE);
  writeFileSync(test.info().outputPath('reference.md'), '# The `agent` fixture\n## Errors\n## Errors\n`secret(value)`');

  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, 'guide.md', 'reference.md'], {
    cwd: test.info().outputPath(),
    encoding: 'utf8',
  });

  expect(status).toBe(1);
  expect(stderr.split('\n').filter((line) => line.startsWith('guide.md'))).toEqual([
    expect.stringMatching(/^guide.md:12: .*'toUpperCase' does not exist on type 'number'/),
    expect.stringMatching(/^guide.md:18: .*no exported member.*'tasks'/),
    expect.stringMatching(/^guide.md:19: .*'tapp' does not exist on type 'Device'/),
    expect.stringMatching(/^guide.md:23: .*put them in test.use\(\) or defineConfig\(\)/),
    expect.stringMatching(/^guide.md:23: TS7028/),
    'guide.md:5: The link gone.md leads to no file.',
    'guide.md:7: The link reference.md#fixtures leads to no heading. There are: the-agent-fixture, errors, errors-1.',
  ]);
  for (const gap of ['export Vars', 'export RunSummary', 'option runBudget', 'option of a goal retryDelay'])
    expect(stderr).toContain(`reference.md:1: The ${gap} is not listed.`);
  expect(stderr).not.toContain('export secret ');
});
