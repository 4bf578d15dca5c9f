import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { fileNameOf } from '../../src/flows/store/names.js';
import { stringifyFlow } from '../../src/flows/store/yaml.js';
import { KEY, routeOf, SAMPLE } from '../unit/flow-samples.js';
import { flows } from './cli.js';
import { expect, test } from './project.js';

const NAME = fileNameOf(KEY);
const FLOW = `flows/web/${NAME}`;
const config = { outputDir: 'test-results' };

function heal(from: string, to: string, flow = FLOW): string {
  const [was, now] = [from, to].map((button) => stringifyFlow({ key: KEY, routes: [routeOf({ button })] }));
  return JSON.stringify({ version: 1, flow, was, now });
}

test('list finds the folders of every project, and names a broken file with its line', async ({ createProject }) => {
  const project = await createProject({
    files: {
      'config/other.config.ts': `console.log('noise');
        export default { projects: [{ name: 'a', testDir: '..' }, { name: 'b', use: { flowsDir: '../kept' } }] };`,
      'a.spec.ts': 'a spec that does not load',
      [FLOW]: `${SAMPLE}    judged: { screen: abc }\n`,
      [`kept/ios/${NAME}`]: SAMPLE.replace('proof', 'prof'),
    },
  });

  const json = await flows(project, 'list', '--json', '--config', 'config/other.config.ts');
  expect(json.exitCode).toBe(1);
  expect(JSON.parse(json.stdout)).toEqual({
    flows: [{ goal: KEY.goal, kind: 'run', routes: 1, steps: 1, needsDigest: true, file: FLOW }],
    broken: [{ file: `kept/ios/${NAME}`, line: 10, message: expect.stringContaining('Did you mean "proof"?') }],
  });
  expect(await flows(project, 'list', 'flows')).toEqual({
    exitCode: 0,
    stdout: `${KEY.goal}\n  run, 1 route, 1 step, needs a digest\n  ${FLOW}\n\n1 flow in flows\n`,
    stderr: '',
  });
});

test('a missing folder or a broken config is an error with no stack', async ({ createProject }) => {
  const project = await createProject({ files: { 'playwright.config.ts': "throw new Error('No token');" } });

  expect(await flows(project, 'list', 'nope')).toEqual({
    exitCode: 1,
    stdout: '',
    stderr: 'There is no folder nope.\n',
  });
  expect(await flows(project, 'list')).toMatchObject({
    exitCode: 1,
    stderr: 'Playwright could not load the project.\nError: No token\n',
  });
});

test('accept applies the heals of a download oldest first, and only once', async ({ createProject }) => {
  const project = await createProject({
    config,
    files: {
      [FLOW]: `# Ours\n${SAMPLE}`,
      'ci/shard-1/healed-flows/web/a/2000-a.json': heal('Buy', 'Get'),
      'ci/shard-2/healed-flows/web/a/1000-a.json': heal('Add', 'Buy'),
      'ci/shard-2/healed-flows/web/a/3000-a.json': heal('Put', 'Take'),
      'ci/report.json': '{}',
    },
  });

  const dry = await flows(project, 'accept', 'ci', '--dry-run');
  expect(dry.stdout).toMatch(/^-.*button: Add[^]*^\+.*button: Buy[^]*^\+.*button: Get[^]*Would accept 2 heals/m);
  expect(project.read(FLOW)).toBe(`# Ours\n${SAMPLE}`);

  const first = await flows(project, 'accept', 'ci');
  expect(first.stdout).toContain(`Skipped a heal of ${FLOW}: its route has changed since.\nAccepted 2 heals`);
  const second = await flows(project, 'accept', 'ci');
  expect(second.stdout).toMatch(/there already[^]*there already[^]*Accepted 0 heals/);
  expect([first.exitCode, second.exitCode]).toEqual([0, 0]);
  expect(project.read(FLOW)).toBe(`# Ours\n${SAMPLE.replace('button: Add', 'button: Get')}`);
});

test('accept writes only to flows that the project has, whatever a heal says', async ({ createProject }) => {
  const outside = await createProject({ files: { [FLOW]: SAMPLE } });
  const paths = [`../${path.basename(outside.dir)}/${FLOW}`, outside.path(FLOW), `link/${FLOW}`, 'notes.yaml', FLOW];
  const heals = paths.map((flow, at) => [`test-results/healed-flows/${at}.json`, heal('Add', 'Buy', flow)]);
  const project = await createProject({
    config,
    files: { ...Object.fromEntries(heals), 'test-results/healed-flows/9.json': '{', 'notes.yaml': SAMPLE },
  });
  symlinkSync(outside.dir, project.path('link'), 'junction');

  const { exitCode, stdout, stderr } = await flows(project, 'accept');
  expect(exitCode).toBe(1);
  expect(stderr.match(/^Refused /gm)).toHaveLength(4);
  expect(stderr).toContain('9.json is not a heal');
  expect(stdout).toContain('the flow no longer exists');
  expect([outside.read(FLOW), project.read('notes.yaml'), project.list('flows')]).toEqual([SAMPLE, SAMPLE, []]);
});
