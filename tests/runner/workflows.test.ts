import path from 'node:path';
import { test } from './appium.js';
import { addOne, COUNTER } from './counter.js';
import { expect, ROOT } from './project.js';

const SPEC = `import { expect, secret, test as base, workflowTests } from 'playwright-mobile-agent';
const test = base.extend({
  agent: async ({ agent }, use) => {
    console.log('The extended agent is ready');
    await use(agent);
  },
});
const handlers = {
  async addAndFail({ agent, vars }) {
    await agent.run('Add one more');
    throw new Error('The till refused ' + vars.pin.reveal());
  },
  count: ({ agent }) => ({ steps: agent.usage.steps }),
};
for (const each of workflowTests('workflows', { handlers, vars: { pin: secret(process.env.PIN) } })) test(...each);`;

const WORKFLOWS = `name: skips
tags: ['@budget:0.25']
steps:
  - { handler: addAndFail, skipOnFailure: true }
  - { goal: Add one, inputFile: rows.csv }
  - { handler: count, outputFile: count.json }
---
name: fails
tags: [devices:2]
steps:
  - { agent: alice, goal: Add one more, outputVariable: shown }
  - { agent: bob, goal: Add one more }
  - expect: "contains({{shown}}, 'Count: 9')"
`;

test('a folder of workflows runs as tagged tests, whose reports tell of each step and each failure', async ({
  createProject,
  appium,
}) => {
  const project = await createProject({
    html: COUNTER,
    scripts: { 'Add one': addOne, 'Add one more': addOne },
    config: { use: { appium }, reporter: [[path.join(ROOT, 'dist/reporter/index.js')]] },
    files: { 'a.spec.ts': SPEC, 'workflows/all.yaml': WORKFLOWS, 'workflows/rows.csv': 'n\n1\n' },
  });
  const run = await project.run({ env: { PIN: 'till-pin-5521' } });
  expect(run.tests, run.output).toMatchObject([{ status: 'passed' }, { status: 'failed' }]);
  expect(run.output.match(/The extended agent is ready/g)).toHaveLength(1);

  const skips = run.test('skips');
  const [failed, , loop] = skips.steps?.[0]?.steps ?? [];
  expect(failed).toMatchObject({ title: 'addAndFail', error: expect.anything() });
  expect(loop?.steps).toMatchObject([{ title: 'Round 1 of 1 (rows.csv, line 2)', steps: [{ title: 'Add one' }] }]);
  const description = 'skips › addAndFail: The till refused {{pin}}';
  expect(skips.annotations).toContainEqual(expect.objectContaining({ type: 'skipped failure', description }));
  expect(run.output).toContain(`Warning: "skips" skipped a failure. ${description}`);
  expect(run.output + JSON.stringify(run.report)).not.toContain('till-pin-5521');
  expect(skips.record?.goals.map(({ recorded }) => recorded)).toEqual([undefined, true]);
  expect(skips.record?.limits).toMatchObject({ dollars: 0.25 });
  expect(JSON.parse(project.read('count.json'))).toEqual({ steps: 2 });
  expect(project.list('flows')).toEqual([expect.stringMatching(/add-one-\w{8}\.yaml$/)]);

  const fails = run.test('fails');
  expect(fails.record?.devices).toHaveLength(2);
  expect(fails.steps?.[0]?.steps?.slice(0, 2)).toMatchObject([
    { title: 'alice: Add one more', steps: [expect.anything()] },
    { title: 'bob: Add one more', steps: [expect.anything()] },
  ]);
  expect(fails.message).toMatch(/> 13 \| +- expect:/);
});
