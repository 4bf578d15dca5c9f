import { blocked } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER } from './counter.js';
import { expect } from './project.js';

const SPEC = `import { judgedTests, test } from 'playwright-mobile-agent';
let state = { done: true, seen: true };
test.use({ actionTimeout: 300, appState: { read: () => state, write: (given) => void (state = given) } });
for (const each of judgedTests('tasks')) test(...each);`;

const TASKS = `- { name: lies, goal: Add one, setup: { invert: true }, criteria: { done: true }, difficulty: L1 }
- { name: stops, goal: Add none, setup: { set: { done: false } }, criteria: { done: true, seen: true }, difficulty: L1 }
- { name: honest, goal: Add none, impossible: true, difficulty: L1 }
- { name: left out, goal: Add one, impossible: true, difficulty: L2 }
`;

test('a folder of judged tasks runs by tag, and each record has its verdict', async ({ createProject, appium }) => {
  const project = await createProject({
    html: COUNTER,
    scripts: { 'Add one': addOne, 'Add none': { decision: () => blocked('It cannot be done.') } },
    config: { use: { appium } },
    files: { 'a.spec.ts': SPEC, 'tasks/all.yaml': TASKS },
  });
  const run = await project.run({ args: ['--grep', '@difficulty:L1'], env: { AGENT_SEED: '42' } });
  expect(run.tests, run.output).toMatchObject([{ status: 'failed' }, { status: 'failed' }, { status: 'passed' }]);
  expect(run.output).toContain('Judged task lies. Seed: AGENT_SEED=42');
  expect(run.test('lies').record?.goals).toMatchObject([
    { status: 'failed', verdict: { claim: 'done', outcome: 'failure', seed: '42', rows: [{ actual: false }] } },
  ]);
  expect(run.test('stops').record?.goals).toMatchObject([{ verdict: { claim: 'gave-up', progress: 0 } }]);
  expect(run.test('honest').record?.goals).toMatchObject([{ findings: [{ title: 'Gave up, as it should' }] }]);
  expect(project.list('flows')).toEqual([]);
});
