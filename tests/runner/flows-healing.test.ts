import { done, tap } from '../doubles/script.js';
import { test } from './appium.js';
import { flows } from './cli.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, type Project, type Run } from './project.js';

const RENAMED = COUNTER.replace('>Add<', '>Plus<');
const scripts = {
  'Add one': {
    ...addOne,
    decision: (screen) => done(tap(screen.ref('button'))),
    target: (screen) => ({ reason: 'It is the same button.', finding: 'reworded', ref: screen.ref('button "Plus"') }),
  },
};

test.describe('after a button is reworded', () => {
  test.describe.configure({ mode: 'serial' });
  let project: Project;
  let healing: Run;
  let file: string;
  let recorded: string;

  test.beforeAll(async ({ createProject, appium }) => {
    project = await createProject({
      html: COUNTER,
      scripts,
      config: { outputDir: 'test-results', use: { appium, pictures: 'off', actionTimeout: 1000 } },
      files: {
        'a.spec.ts': `${IMPORTS}
          test('first', ({ agent }) => agent.run('Add one'));
          test('second', ({ agent }) => agent.run('Add one'));`,
      },
    });
    await project.run({ args: ['--grep=first'] });
    [file] = project.list('flows');
    recorded = `# Reviewed\n${project.read(file)}`;
    project.write({ [file]: recorded });
    project.site.html = RENAMED;
    healing = await project.run();
  });

  test('the heal shows in the step, an annotation, the terminal and a diff', () => {
    const { annotations, attachments } = healing.test('first');
    const change = /button "Add".*button "Plus"/;
    expect(healing.exitCode).toBe(0);
    expect(healing.test('first').record?.goals[0].steps).toMatchObject([
      { source: 'healed', heals: [expect.stringMatching(change)] },
    ]);
    expect(JSON.stringify(healing.report)).toMatch(/"title":"Healed: button [^}]*Plus/);
    expect(annotations[0]).toMatchObject({ type: 'healed', description: expect.stringMatching(change) });
    expect(healing.output).toMatch(new RegExp(`Healed "Add one": .*${change.source}`));
    const diff = attachments.find(({ name }) => name.endsWith('.yaml.diff'))?.body.toString();
    expect(diff).toMatch(/^-.*tap: \{ button: Add[^]*^\+.*tap: \{ button: Plus/m);
  });

  test("the player's command names the folder that the run left the heal in", () => {
    const player = healing.test('first').attachments.find(({ name }) => name === 'player.html');
    expect(/flows accept [^"]*(?=")/.exec(String(player?.body))?.[0]).toBe('flows accept test-results');
  });

  test('the heal leaves the file alone, and serves the later tests of the run', () => {
    expect(project.read(file)).toBe(recorded);
    expect(healing.tests.map(({ record }) => record?.goals[0].source)).toEqual(['healed', 'replayed']);
    expect(healing.requests.map(({ kind }) => kind)).toEqual(['target']);
  });

  test('flows accept writes the heal, and -u writes the same', async () => {
    expect((await flows(project, 'accept')).stdout).toContain('Accepted 1 heal');
    const accepted = project.read(file);
    expect(accepted).toMatch(/^# Reviewed\n[^]*tap: \{ button: Plus/);

    project.write({ [file]: recorded });
    await project.run({ args: ['--grep=first', '-u'] });
    expect(project.read(file)).toBe(accepted);
  });

  test('--update-snapshots=all records the goal anew, once', async () => {
    project.write({ [file]: recorded });
    const run = await project.run({ args: ['--update-snapshots=all'] });
    expect(run.tests.map(({ record }) => record?.goals[0].source)).toEqual(['model', 'replayed']);
    expect(project.read(file).match(/tap: .*/g)).toEqual(['tap: { button: Plus }']);
  });
});

test('two workers that record one goal from different starts keep both routes', async ({ createProject, appium }) => {
  const spec = (start: string) => `${IMPORTS}
    test.use({ mobileApp: '/?${start}' });
    test('from ${start}', ({ agent }) => agent.run('Add one'));`;
  const project = await createProject({
    html: `${COUNTER}<script>document.querySelector('h1').textContent = location.search.slice(1)</script>`,
    scripts,
    config: { workers: 2, use: { appium, pictures: 'off' } },
    files: { 'a.spec.ts': spec('Kitchen'), 'b.spec.ts': spec('Garden') },
  });

  const run = await project.run();
  expect(run.tests.map(({ status, parallelIndex }) => `${status} ${parallelIndex}`).sort()).toEqual([
    'passed 0',
    'passed 1',
  ]);
  const starts = project.list('flows').flatMap((file) => project.read(file).match(/heading: \w+/g) ?? []);
  expect(starts.sort()).toEqual(['heading: Garden', 'heading: Kitchen']);
});
