// The spec here attaches records of its own, so that the real runner is tested without a device.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { judged, LOST, RIGHT, WRONG } from '../unit/evaluation-samples.js';
import { expect, INHERITED, PLAYWRIGHT, ROOT, test } from './project.js';

const REPORTER = path.join(ROOT, 'dist/reporter/index.js');
const RECORDS = {
  right: judged({ labels: { difficulty: 'L1', apps: ['shop'] } }),
  wrong: judged({ labels: { difficulty: 'L1', apps: ['shop'] }, rows: [RIGHT, WRONG], sideEffects: [LOST] }),
  own: judged({ task: 'count-mugs', labels: { difficulty: 'L3' } }),
};

const SPEC = `import { test } from '@playwright/test';
const attach = async (name) => {
  await test.info().attach('player.html', { body: name, contentType: 'text/html' });
  await test.info().attach('agent-run.json', { body: JSON.stringify(${JSON.stringify(RECORDS)}[name]) });
};
test('wavers @judged', async ({}, { retry, repeatEachIndex }) => {
  await attach(retry + repeatEachIndex ? 'right' : 'wrong');
  if (!(retry + repeatEachIndex)) throw new Error('One mug');
});
test('a spec of our own', async ({}, { retry, repeatEachIndex }) => {
  if (!(retry + repeatEachIndex)) throw new Error('The sign-in failed');
  await attach('own');
});
test.skip('skipped @judged', () => {});
test.describe(() => {
  test.describe.configure({ mode: 'serial', retries: 0 });
  test('hangs @judged', async ({}, { repeatEachIndex }) => {
    if (repeatEachIndex) return attach('right');
    test.setTimeout(1);
    await new Promise(() => {});
  });
  test('follows @judged', () => attach('right'));
});`;

test('retries, deaths and shards do not flatter an evaluation, and each trajectory is kept', async ({
  createProject,
}) => {
  const project = await createProject({
    files: { 'a.spec.js': SPEC },
    config: { retries: 1, repeatEach: 2, reporter: [[REPORTER], ['blob', { outputDir: 'blob' }]] },
  });
  const evaluation = () => JSON.parse(project.read('agent-report/summary.json')).evaluation;
  const blobTo = (name: string) => ({ PLAYWRIGHT_BLOB_OUTPUT_FILE: project.path(name) });

  const { output } = await project.run();
  const [whole, lines] = [evaluation(), project.read('agent-report/trajectories.jsonl')];
  expect(whole).toMatchObject({ retries: 2, notRun: 1 });
  expect(whole.all).toMatchObject({
    tasks: 4,
    runs: 7,
    successes: 4,
    unjudged: 2,
    falseCompletions: 1,
    sideEffects: 1,
  });
  expect(output).toContain('57%, 4 of 7 runs');
  expect(output).toContain('1 judged test did not run');

  const trajectories = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const [first, retry] = trajectories.filter(({ title }) => title.startsWith('wavers'));
  expect(first).toMatchObject({ version: 1, task: 'add-mugs', seed: 41, sentence: 'Add 2 mugs', claim: 'done' });
  expect(first).toMatchObject({ counted: true, rows: [RIGHT, WRONG], steps: RECORDS.wrong.goals[0].steps });
  expect(retry).toMatchObject({ retry: 1, counted: false, outcome: 'success' });
  expect(project.read(`agent-report/${first.player}`)).toBe('wrong');

  for (const shard of [1, 2])
    await project.run({ args: [`--shard=${shard}/2`], env: blobTo(`blobs/${3 - shard}.zip`) });
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
  spawnSync(process.execPath, [PLAYWRIGHT, 'merge-reports', `--reporter=${REPORTER}`, 'blobs'], {
    cwd: project.dir,
    env,
  });
  expect(evaluation()).toEqual(whole);
  expect(project.read('agent-report/trajectories.jsonl')).toBe(lines);
});
