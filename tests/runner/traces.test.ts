import { existsSync, readdirSync } from 'node:fs';
import { no } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, type Project, type Run } from './project.js';

const SPEC = `${IMPORTS}
import { readdirSync } from 'node:fs';

test('records', ({ agent }) => agent.run('Add one', { trace: 'goal', outputFile: 'out/goal.txt', thoughtsFile: 'out/thoughts.json' }));
test('replays', ({ agent }) => agent.run('Add one', { trace: true }));

test.describe(() => {
  test.use({ flows: 'off', agentTrace: 'whole', retention: 7, outputFile: 'out/{test}.json', thoughtsFile: 'out/{test}.txt' });
  test('whole', async ({ agent }) => {
    await agent.run('Add one');
    await agent.run('Add one', { trace: false });
    await agent.run('Add one');
    console.log('So far:', readdirSync('whole', { recursive: true }).join());
  });
  test.afterAll(({ agent }) => void agent);
});

test.describe(() => {
  test.use({ outputFile: 'out/shared.txt' });
  test('shares first', ({ agent }) => agent.run('Add one'));
  test('shares second', async ({ agent }) => {
    test.fail();
    await agent.run('Add one');
  });
});

for (const option of ['trace', 'outputFile', 'thoughtsFile'])
  test('bad ' + option, async ({ agent }) => {
    test.fail();
    await agent.run('Add one', { [option]: 'a.spec.ts/x' });
  });

test('a folder', async ({ agent }) => {
  test.fail();
  await agent.run('Add one', { outputFile: 'stale' });
});

test('a claim', async ({ agent }) => {
  test.fail();
  await expect(agent).toSee('a counter', { outputFile: 'claim.txt' });
});

test('bad vars', async ({ agent }) => {
  test.fail();
  await agent.run('Add {{what}}', { outputFile: 'stale/vars.txt' });
});

test.describe(() => {
  test.use({ outputFile: 'stale/early.txt' });
  test('fails early', ({ agent: _agent }) => {
    test.fail();
    throw new Error('Before any goal');
  });
});

test.describe(() => {
  test.use({ pictures: 'off', flows: 'off' });
  test('off', ({ agent }) => agent.run('Add one', { trace: 'off' }));
});

test.describe(() => {
  test.describe.configure({ retries: 1 });
  test.use({ pictures: 'retain-on-failure', flows: 'off', agentTrace: 'retained', thoughtsFile: 'out/{test}.txt' });
  test('flaky', async ({ agent }, { retry }) => {
    await agent.run(retry ? 'Add one' : 'Add a kettle', { outputFile: 'stale/try-' + retry + '.txt' });
  });
});`;

const OLD =
  '{"format":"playwright-mobile-agent trace","version":1,"written":"2001-01-01T00:00:00.000Z"}\n{"file":"a.txt"}';

let project: Project;
let run: Run;
const tracesIn = (root: string) => readdirSync(project.path(root)).map((name) => `${root}/${name}`);
const filesIn = (trace: string) => readdirSync(project.path(trace)).sort();
const picturesIn = (trace: string) => filesIn(trace).filter((name) => name.endsWith('.jpg'));
const recordIn = (trace: string) => JSON.parse(project.read(`${trace}/record.json`));

test.beforeAll(async ({ createProject, appium }) => {
  project = await createProject({
    html: COUNTER,
    files: {
      'a.spec.ts': SPEC,
      ...Object.fromEntries(['vars', 'early', 'try-0'].map((name) => [`stale/${name}.txt`, 'An earlier run'])),
      ...Object.fromEntries(['whole/old', 'off/old'].map((folder) => [`${folder}/manifest.jsonl`, OLD])),
      'whole/old/a.txt': '',
    },
    config: { use: { appium, video: 'on' } },
    scripts: { 'Add one': addOne, 'Add a kettle': { ...addOne, verdict: (screen) => no(screen.cite('heading')) } },
  });
  run = await project.run();
  expect(run.exitCode, run.output).toBe(0);
});

test("a goal's trace has its requests, replies, screens and pictures in order, and lists them", () => {
  const [trace] = tracesIn('goal');
  const files = filesIn(trace);
  expect(files).toEqual([
    '0001-goal-add-one.txt',
    '0002-decision-request.txt',
    '0002-decision-response.json',
    '0003-tap-button-add.jpg',
    '0003-tap-button-add.txt',
    '0004-verdict-request.jpg',
    '0004-verdict-request.txt',
    '0004-verdict-response.json',
    '0005-proof-text-count-1.jpg',
    '0005-proof-text-count-1.txt',
    'manifest.jsonl',
    'record.json',
  ]);
  expect(project.read(`${trace}/${files[1]}`)).toMatch(/=== System ===[^]+Add one[^]+Count: 0/);
  expect(JSON.parse(project.read(`${trace}/${files[2]}`)).answer.actions).toHaveLength(1);
  expect(recordIn(trace)).toMatchObject({ version: 1, goals: [{ status: 'passed', steps: [{ picture: files[3] }] }] });
  const [header, ...listed] = project
    .read(`${trace}/manifest.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header).toMatchObject({ version: 1, title: 'a.spec.ts › records' });
  expect(new Set([...listed.map(({ file }) => file), 'manifest.jsonl'])).toEqual(new Set(files));
});

test("with true, it is among the test's results, and a replayed step has its screen", () => {
  const [trace] = tracesIn('test-results/a-replays/agent-trace');
  expect(project.read(`${trace}/0002-tap-button-add.txt`)).toMatch(/\(replayed\)[^]+Screen:[^]+text "Count: 0"/);
});

test("a test's trace is written as it goes, and has each of its goals but one that opts out", () => {
  const [trace] = tracesIn('whole');
  expect(filesIn(trace).filter((name) => name.endsWith('goal-add-one.txt'))).toHaveLength(2);
  expect(recordIn(trace).goals).toHaveLength(2);
  for (const name of filesIn(trace)) expect(/So far:.*/.exec(run.output)[0]).toContain(name);
});

test('the output is text, or JSON in a .json file, and that of a test is its last', () => {
  expect(project.read('out/goal.txt')).toBe('Count: 1');
  expect(project.read('out/a-whole.json')).toBe('"Count: 3"\n');
  expect(project.list().filter((file) => file.endsWith('.draft'))).toEqual([]);
});

test("the thoughts are a goal's, or all of the last try's", () => {
  const { thought } = run.test('records').record.goals[0].steps[0];
  expect(JSON.parse(project.read('out/thoughts.json'))[0].entries[0]).toMatchObject({
    title: 'Tap button "Add"',
    thought,
  });
  expect(project.read('out/a-whole.txt').match(/# Add one \(passed\)/g)).toHaveLength(3);
  expect(project.read('out/a-flaky.txt').match(/^# .*/gm)).toEqual(['# Add one (passed)']);
});

test("no failure leaves an earlier run's output", () => {
  expect(project.list('stale')).toEqual(['stale/try-1.txt']);
});

test('a second test that names the same file is refused, and the first keeps it', () => {
  expect(run.test('shares second').message).toContain(
    'The option outputFile names out/shared.txt, which "a.spec.ts › shares first" writes in this run too. Put {test} in',
  );
  expect(project.read('out/shared.txt')).toBe('Count: 1');
});

test('a path that cannot be written names its option before the goal begins', () => {
  for (const option of ['trace', 'outputFile', 'thoughtsFile']) {
    const { message, record } = run.test(`bad ${option}`);
    expect(message).toContain(`ConfigError: The option ${option} names a.spec.ts/x, which cannot be written`);
    expect(record.goals).toEqual([]);
  }
  expect(run.test('a folder').message).toContain('outputFile names stale, which cannot be written: it is a folder.');
  expect(run.test('a claim').message).toContain('A claim returns nothing, so it has no outputFile.');
});

test("pictures: 'off' leaves none in a trace, not even the judge's", () => {
  const [trace] = tracesIn('off');
  expect(filesIn(trace)).toContain('0004-verdict-request.txt');
  expect(picturesIn(trace)).toEqual([]);
});

test("each try has a trace, and 'retain-on-failure' leaves pictures only in that of the failure", () => {
  const [failed, passed] = tracesIn('retained');
  expect(recordIn(failed).goals[0]).toMatchObject({ status: 'failed', error: { name: 'GoalFailedError' } });
  expect(picturesIn(failed).at(-1)).toContain('the-screen-at-the-failure');
  expect(passed).toContain('retry1');
  expect(picturesIn(passed)).toEqual([]);
  expect(recordIn(passed).goals[0].steps[0].picture).toBeUndefined();
});

test('old traces go only where a retention is set', () => {
  expect(['whole/old', 'off/old'].map((folder) => existsSync(project.path(folder)))).toEqual([false, true]);
});

test('a driver that cannot record says so on the test, and once a worker in the terminal', () => {
  const description = "No video: Appium's driver for this platform cannot record the screen.";
  expect(run.test('replays').annotations).toContainEqual(expect.objectContaining({ type: 'note', description }));
  const workers = new Set(run.tests.map(({ workerIndex }) => workerIndex));
  expect(run.output.split(description).length - 1).toBeLessThanOrEqual(workers.size + 1);
});
