import { COUNTER, IMPORTS } from './counter.js';
import { descendantsOf, processes } from './processes.js';
import { expect, test, type Project } from './project.js';

// The clock stands still while the model thinks, so only the spec itself can make the time run out just then.
const SPEC = `${IMPORTS}
import { existsSync } from 'node:fs';

test('waits', async ({ agent }) => {
  const watch = setInterval(() => {
    if (!existsSync('time-is-up')) return;
    clearInterval(watch);
    test.setTimeout(1);
  }, 50);
  await agent.run('Add one');
});`;

const ENDINGS = [
  {
    name: 'a test timeout',
    end: (project: Project) => project.write({ 'time-is-up': '' }),
    expected: { status: 'timedOut', exitCode: 1, says: 'The test timed out while this goal was running.' },
  },
  {
    name: 'Ctrl-C',
    end: (_: Project, interrupt: () => unknown) => void interrupt(),
    expected: { status: 'interrupted', exitCode: 130, says: 'The run was interrupted while this goal was running.' },
  },
];

test.skip(process.platform === 'win32', 'Needs ps and process groups');

for (const { name, end, expected } of ENDINGS) {
  test(`${name} aborts the call in flight, and leaves a report and no process`, async ({ createProject }) => {
    const project = await createProject({
      html: COUNTER,
      files: { 'waits.spec.ts': SPEC },
      scripts: { 'Add one': { decision: () => new Promise(() => {}) } },
    });
    const { pid, finished, interrupt } = project.start();
    await expect.poll(() => project.model.requests.length, { timeout: 90_000, intervals: [100] }).toBe(1);
    const started = descendantsOf(pid);
    expect(started.map(({ command }) => command).join('\n')).toMatch(/appium.*chromedriver.*--type=renderer/s);

    end(project, interrupt);
    const run = await finished;

    const { status, record } = run.test('waits');
    expect({ status, exitCode: run.exitCode }, run.output).toEqual({
      status: expected.status,
      exitCode: expected.exitCode,
    });
    expect(run.requests.map(({ aborted }) => aborted)).toEqual([true]);
    // Only an abort ends the goal before its record is attached. A connection also closes when its worker dies.
    expect(record?.goals).toMatchObject([
      { goal: 'Add one', status: 'interrupted', error: { message: expect.stringContaining(expected.says) } },
    ]);
    await expect.poll(() => processes().filter((each) => started.some(({ pid }) => pid === each.pid))).toEqual([]);
    expect(project.list('flows')).toEqual([]);
  });
}
