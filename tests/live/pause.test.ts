import { readFileSync } from 'node:fs';
import type { LiveTask, Overview } from '../../dist/live/shapes.js';
import { done, type, yes } from '../doubles/script.js';
import { addOne, COUNTER, IMPORTS } from '../runner/counter.js';
import { findLeaks } from '../runner/leaks.js';
import type { Project, Run } from '../runner/project.js';
import { Api, expect, SLOW, test } from './rig.js';

const PASSWORD = 'tr0ub4dor-horse';
const HTML = `${COUNTER}<input aria-label="Code" oninput="echo.textContent = 'Got ' + this.value"><p id="echo"></p>`;

// The timeout is set just before the pause, and the spec itself says when that much time has passed.
const SPEC = `${IMPORTS}
import { writeFileSync } from 'node:fs';
test.use({ vars: { code: secret(process.env.CODE) }, maxSteps: 5 });

test('pauses', async ({ agent, device }) => {
  const start = performance.now();
  await agent.run('Add one');
  const timeout = performance.now() - start + 4000;
  test.setTimeout(timeout);
  setTimeout(() => writeFileSync('time-is-up', ''), timeout).unref();
  await agent.pause();
  console.log('Held:', test.info().timeout > timeout);
  test.setTimeout(0);
  console.log('Steps:', agent.usage.steps);
  await device.find({ text: 'Count: 2' });
});`;

const SCRIPTS = {
  'Add one': addOne,
  'Add another': addOne,
  'Enter {{code}}': {
    decision: (screen) => done(type(screen.ref('field "Code"'), '{{code}}')),
    verdict: (screen) => yes(screen.cite('text "Got')),
  },
  'Pay for it': { decision: () => ({ raw: { status: 400, body: { error: { message: 'No.' } } } }) },
  'Think for ever': { decision: () => new Promise(() => {}) },
};

async function pausedIn({ output }: ReturnType<Project['start']>): Promise<Api> {
  await expect.poll(output, SLOW).toContain('Press Resume');
  return Api.in(output())!;
}

test.describe('a paused test', () => {
  let [project, run, api, overview]: [Project?, Run?, Api?, Overview?] = [];
  const tasks: LiveTask[] = [];

  test.beforeAll(async ({ createProject, appium }) => {
    const paused = (project = await createProject({
      html: HTML,
      scripts: SCRIPTS,
      files: { 'a.spec.ts': SPEC },
      config: { ...SLOW, use: { appium } },
    }));
    const running = project.start({ env: { CODE: PASSWORD } });
    api = await pausedIn(running);
    overview = await api.get('/api/overview');
    for (const goal of ['Add another', 'Enter {{code}}', 'Pay for it'])
      tasks.push(await api.run(goal, { chat: tasks[0]?.chat }));
    await api.post('/api/tasks', { goal: 'Think for ever', chat: tasks[0].chat });
    await expect.poll(() => paused.model.requests.at(-1)?.text, SLOW).toContain('Think for ever');
    await expect.poll(() => paused.list(), SLOW).toContain('time-is-up');
    await api.post('/api/resume');
    run = await running.finished;
  });

  test('outlasts its timeout, and goes on with the app as the chat left it', () => {
    expect(tasks.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
    expect(run!.test('pauses').status, run!.output).toBe('passed');
    expect(run!.output).toContain('Held: true');
  });

  test('says on the page and in the report where it stands', () => {
    expect(overview).toMatchObject({ pause: { title: 'pauses', line: 11 }, phones: [{ name: 'Chrome' }] });
    expect(run!.test('pauses').steps?.map(({ title }) => title)).toContain('Pause');
  });

  test("pays for the chat's goals, but neither reports nor records them", () => {
    const { record } = run!.test('pauses');
    expect(run!.output).toContain('Steps: 3');
    expect(record?.usage.calls).toBeGreaterThanOrEqual(6);
    expect(record?.goals.map(({ goal, status }) => [goal, status])).toEqual([
      ['Add one', 'passed'],
      ['Find text "Count: 2"', 'passed'],
    ]);
    expect(project!.list('flows')).toEqual([expect.stringContaining('add-one-')]);
  });

  test('has the running goal stopped and the server closed by Resume', async () => {
    expect(run!.requests.at(-1)?.aborted).toBe(true);
    await expect(api!.get('/api/overview')).rejects.toThrow('fetch failed');
  });

  test('keeps its secrets from the model, the page and the files', () => {
    const files = project!.list().map((name) => [name, readFileSync(project!.path(name))]);
    expect(files.map(([name]) => name)).toContainEqual(expect.stringMatching(/chat\.json$/));
    const sent = JSON.stringify([run!.requests.map(({ text }) => text), tasks, run!.output]);
    expect(findLeaks({ ...Object.fromEntries(files), sent }, [PASSWORD])).toEqual([]);
  });
});

test('Ctrl-C ends a paused test', async ({ createProject, appium }) => {
  const files = { 'a.spec.ts': `${IMPORTS}\ntest('pauses', ({ agent }) => agent.pause());` };
  const running = (await createProject({ html: HTML, files, config: { use: { appium } } })).start();
  await pausedIn(running);

  const run = await running.interrupt();
  expect([run.exitCode, run.test('pauses').status], run.output).toEqual([130, 'interrupted']);
});

test('in CI a pause does nothing, and no ordinary test loads anything of live mode', async ({
  createProject,
  appium,
}) => {
  const project = await createProject({
    html: COUNTER,
    scripts: SCRIPTS,
    config: { ...SLOW, use: { appium, flows: 'auto' } },
    files: {
      // Coverage lists every script that a process has run, however it was loaded.
      'a.spec.ts': `${IMPORTS}
test('acts', async ({ agent }) => { await agent.run('Add one'); await agent.pause(); });
test.describe(() => {
  test.use({ baseURL: undefined, mobileApp: 'no app, so no phone can start' });
  test('pauses', ({ agent }) => agent.pause());
});`,
    },
  });
  const run = await project.run({ env: { CI: 'true', NODE_V8_COVERAGE: project.path('coverage') } });

  expect(run.tests, run.output).toMatchObject([{ status: 'passed' }, { status: 'passed' }]);
  expect(run.test('pauses').steps ?? []).toEqual([]);
  const loaded = project
    .list('coverage')
    .flatMap((name) => JSON.parse(project.read(name)).result.map(({ url }) => url));
  expect(loaded).toContainEqual(expect.stringContaining('/dist/agent.bundle.js'));
  const ofLive = /\/dist\/(fixtures\/)?live\/|\/node_modules\/(@?hono|@modelcontextprotocol|open)\//;
  expect(loaded.filter((url) => ofLive.test(url))).toEqual([]);
});
