// The files in stored/ stand for those on users' disks, so never rewrite one. Chats have theirs in tests/live/stored.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { loadTasks } from 'playwright-mobile-agent';
import { addLessons } from '../../dist/agent/context/notebook.js';
import { launchOptions } from '../browser.js';
import { Ledger } from '../../dist/model/spend/ledger.js';
import { tallyDay } from '../../dist/model/spend/tally.js';
import { playerPage } from '../../dist/player/index.js';
import { readRecord } from '../../dist/reporter/summary/read-record.js';
import { removeOldTraces } from '../../dist/reporter/trace/retention.js';
import { readDeclared } from '../../dist/tasks/suggest/file.js';
import { test } from '../runner/appium.js';
import { flows } from '../runner/cli.js';
import { COUNTER } from '../runner/counter.js';
import { expect, ROOT, type Project, type Run } from '../runner/project.js';

const stored = (...names: string[]) => path.join(import.meta.dirname, 'stored', ...names);
const storedJson = (...names: string[]) => JSON.parse(readFileSync(stored(...names), 'utf8'));
const [TRACE] = readdirSync(stored('traces'));

const SPEC = `
import { expect, judgedTests, loadTasks, test, workflowTests } from 'playwright-mobile-agent';

const folder = new URL('tasks', import.meta.url);
const tasks = loadTasks(folder);

test('counts', async ({ agent }) => {
  await agent.run(tasks.get('add-one'));
  expect(await agent.read(tasks.get('count'))).toEqual({ count: 1 });
  await expect(agent).toSee('a count');
});

for (const each of workflowTests(new URL('workflows', import.meta.url), { tasks: folder })) test(...each);

test.describe(() => {
  test.use({ appState: { read: async ({ driver }) => (await driver()).execute(() => ({ count: window.count ?? 0 })) } });
  for (const each of judgedTests(new URL('judged', import.meta.url))) test(...each);
});`;

/** Each value's path and type, such as `.tests[].title string`. */
function fieldsOf(value: unknown, at = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${at}[]`));
  if (typeof value !== 'object' || !value) return [`${at} ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${at}.${key}`));
}

function lostFields(was: unknown, now: unknown): string[] {
  const kept = new Set(fieldsOf(now));
  return [...new Set(fieldsOf(was))].filter((field) => !kept.has(field));
}

test.use({ launchOptions });

test.describe('a project of version 1', () => {
  let project: Project;
  let run: Run;

  test.beforeAll(async ({ createProject, appium }) => {
    project = await createProject({
      // The flows were recorded with a button "Add", so only the stored heal gets them through.
      html: COUNTER.replace('>Add<', '>Plus<'),
      config: { use: { appium, agentTrace: 'traces' }, reporter: [[path.join(ROOT, 'dist/reporter/index.js')]] },
      files: { 'a.spec.ts': SPEC },
    });
    cpSync(stored('project'), project.dir, { recursive: true });
    expect((await flows(project, 'accept', 'results')).stdout).toContain('Accepted 1 heal');
    run = await project.run({ key: false });
  });

  test('takes in its heal, and replays its flows, tasks, workflow and judged task with no model', () => {
    expect(run.tests, run.output).toMatchObject(Array(3).fill({ status: 'passed' }));
    const sources = run.tests.flatMap(({ record }) => record!.goals.map(({ source }) => source));
    expect(sources).toEqual(Array(6).fill('replayed'));
  });

  test("still gets a summary, a trajectory and a trace with every field and file that users' scripts may read", () => {
    const summary = JSON.parse(project.read('agent-report/summary.json'));
    // This run called no model.
    expect(lostFields(storedJson('summary.json'), summary)).toEqual(['.tests[].attempts[].models[] string']);
    expect(summary.version).toBe(1);

    const trajectory = JSON.parse(project.read('agent-report/trajectories.jsonl'));
    expect(lostFields(storedJson('trajectories.jsonl'), trajectory)).toEqual(['.models[] string']);
    expect(trajectory).toMatchObject({ version: 1, outcome: 'success' });

    const trace = project.list('traces').filter((file) => file.includes('reads-what-it-added'));
    const names = readdirSync(stored('traces', TRACE)).map((name) => name.replace('button-add', 'button-plus'));
    expect(trace.map((file) => path.basename(file))).toEqual(expect.arrayContaining(names));
    const record = JSON.parse(project.read(trace.find((file) => file.endsWith('record.json'))!));
    expect(lostFields(storedJson('traces', TRACE, 'record.json'), record)).toEqual([]);
  });
});

test('a run record of version 1 opens in the reporter and in the player', async ({ page }) => {
  const { usage, goals } = readRecord(readFileSync(stored('agent-run.json')));
  expect(usage).toMatchObject({ calls: 4, steps: 1 });
  expect(goals[0].steps).toMatchObject([{ title: 'Tap button "Add"' }]);

  await page.setContent(
    await playerPage({ title: 'counts', record: storedJson('agent-run.json'), pictures: new Map() }),
  );
  await expect(page.getByText('Tap button "Add"').first()).toBeVisible();
});

test('a ledger of version 1 still counts towards its day', async () => {
  const entries = await Ledger.at(stored('ledger')).read();
  const { spent } = tallyDay(entries, { now: entries[0].at, runner: 'another' });
  expect(spent).toBeCloseTo(storedJson('summary.json').totals.cost, 8);
});

test('a trace of version 1 is known by its manifest, and removed once it is old', async () => {
  const traces = test.info().outputPath('traces');
  cpSync(stored('traces'), traces, { recursive: true });
  await removeOldTraces(traces, 7, Date.parse('2027-01-01'));
  expect(readdirSync(traces)).toEqual([TRACE]);
  await removeOldTraces(traces, 7, Date.parse('2027-02-01'));
  expect(readdirSync(traces)).toEqual([]);
});

test("the agent's notes of version 1 keep their lessons, and take a new one", async () => {
  const notes = test.info().outputPath('app-notes.md');
  cpSync(stored('app-notes.md'), notes);
  await addLessons(notes, ['The counter shows its total above the button.', 'A reload starts again at 0.']);
  expect(readFileSync(notes, 'utf8')).toBe(
    `${readFileSync(stored('app-notes.md'), 'utf8')}- A reload starts again at 0.\n`,
  );
});

test('a declared graph of version 1 gives its screens and controls', () => {
  expect(readDeclared(stored('graph.yaml')).screens).toMatchObject([
    { name: 'Home', title: 'Counter', controls: [{ button: 'Add' }, { tab: 'Settings', to: 'Settings' }] },
    { name: 'Settings', controls: [{ button: 'Forget me', in: 'Account', risk: 'account' }] },
  ]);
});

test('the drafts of `tasks suggest`, which name no version, load as tasks', () => {
  const tasks = loadTasks(stored('drafts'));
  expect(tasks.names).toHaveLength(13);
  expect(tasks.get('settings-dark-mode').goal).toContain('flip the switch "Dark mode"');
});
