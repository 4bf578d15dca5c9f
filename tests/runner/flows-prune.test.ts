import type { FlowKey } from '../../src/flows/flow.js';
import { fileNameOf } from '../../src/flows/store/names.js';
import { stringifyFlow } from '../../src/flows/store/yaml.js';
import { flows } from './cli.js';
import { expect, test } from './project.js';

// A goal whose flow has no route asks for that file, and then fails before any device is started.
const SPEC = `import { test } from 'playwright-mobile-agent';
const ask = (agent, goal) => agent.run(goal).catch(() => {});

test.beforeAll(({ agent }) => ask(agent, 'In a hook'));
test('first', ({ agent }) => ask(agent, 'First in ' + test.info().project.name));
test('flaky', async ({ agent }) => {
  test.skip(!!process.env.SKIP);
  if (test.info().retry === 0 || process.env.FAIL) throw new Error('Not yet');
  await ask(agent, 'On a retry');
});
test('no agent', () => {});`;

const PLAIN = `import { test } from '@playwright/test';\ntest('plain', () => {});`;

const keyOf = (goal: string): FlowKey => ({ platform: 'web', kind: 'run', goal });
const fileOf = (goal: string, platform = 'web') => `flows/${platform}/${fileNameOf(keyOf(goal))}`;
const flowOf = (goal: string, platform?: string) => [
  fileOf(goal, platform),
  stringifyFlow({ key: keyOf(goal), routes: [] }),
];

function blueprint(projects: object[]) {
  const written = ['In a hook', 'First in a', 'On a retry', 'Stale'].map((goal) => flowOf(goal));
  return {
    config: { outputDir: 'test-results', retries: 1, projects, use: { flows: 'replay' } },
    files: { 'a.spec.ts': SPEC, 'plain.spec.ts': PLAIN, ...Object.fromEntries(written) },
  };
}

test('prune deletes the unused flows after a whole run, and nothing else', async ({ createProject }) => {
  const project = await createProject(blueprint([{ name: 'a' }]));
  project.write({
    'flows/web/notes.yaml': 'a: 1',
    'flows/web/README.md': 'Hello',
    ...Object.fromEntries([flowOf('Other', 'ios')]),
  });
  const before = project.list('flows');
  expect((await project.run()).exitCode).toBe(0);

  expect((await flows(project, 'prune', '--dry-run')).stdout).toContain(
    `${fileOf('Stale')}\nWould delete 1 unused flow`,
  );
  expect(project.list('flows')).toEqual(before);

  project.write({ 'a.spec.ts': `${SPEC}\n// Edited` });
  expect((await flows(project, 'prune')).stderr).toContain('a › a.spec.ts › first: its spec has changed since');

  project.write({ 'a.spec.ts': SPEC });
  expect((await flows(project, 'prune')).exitCode).toBe(0);
  expect(project.list('flows')).toEqual(before.filter((file) => file !== fileOf('Stale')));
});

const PARTIAL = [
  { after: 'no run', says: 'there is no run in test-results' },
  { after: '--grep', run: { args: ['--grep=first'] }, says: 'no agent: did not run' },
  {
    after: 'a test that has .only',
    spec: SPEC.replace("test('first'", "test.only('first'"),
    run: {},
    says: 'flaky: did not run',
  },
  { after: 'a failed test', run: { env: { FAIL: '1' }, args: ['--retries=0'] }, says: 'flaky: failed' },
  { after: 'a skipped test', run: { env: { SKIP: '1' } }, says: 'flaky: was skipped' },
  {
    after: 'a run with flows off',
    run: { env: { SKIP: '1', AGENT_FLOWS: 'off' } },
    says: 'first: ran with AGENT_FLOWS=off',
  },
];

for (const { after, spec = SPEC, run, says } of PARTIAL) {
  test(`prune refuses after ${after}`, async ({ createProject }) => {
    const project = await createProject(blueprint([{ name: 'a' }]));
    project.write({ 'a.spec.ts': spec });
    if (run) await project.run({ ...run, key: false });

    expect(await flows(project, 'prune')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(says) });
    expect(project.list('flows')).toHaveLength(4);
  });
}

test('--project spares what another project may need, even with --force', async ({ createProject }) => {
  const projects = [{ name: 'a' }, { name: 'b' }, { name: 'own', use: { flowsDir: 'own' } }];
  const project = await createProject(blueprint(projects));
  const [stale, content] = flowOf('Stale');
  project.write({ [stale.replace('flows', 'own')]: content });
  await project.run({ args: ['--project=a', '--project=own'], env: { SKIP: '1' } });

  const { stdout } = await flows(project, 'prune', '--force', '--project', 'a', 'own');
  expect(stdout).toContain('Kept 2 files in flows/web: the project "b" shares the folder');
  expect([project.list('flows').length, project.list('own').length]).toEqual([4, 0]);
});

test('--project narrows what counts as the whole suite', async ({ createProject }) => {
  const project = await createProject(blueprint([{ name: 'a' }, { name: 'b', use: { platform: 'android' } }]));
  await project.run({ args: ['--project=a'] });

  expect((await flows(project, 'prune')).stderr).toContain('b › a.spec.ts › first: did not run');
  expect((await flows(project, 'prune', '--project=a')).stdout).toBe(`${fileOf('Stale')}\nDeleted 1 unused flow\n`);
});
