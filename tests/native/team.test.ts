import { addOne, IMPORTS } from '../runner/counter.js';
import { blocked, yes } from '../doubles/script.js';
import { expect, test, UDIDS } from './pool-lab.js';

const SPEC = `${IMPORTS}
test.describe.configure({ mode: 'parallel' });
const TWO = { tag: '@devices:2' };

test('together', TWO, async ({ agent, device, team }) => {
  const bob = team.agent('bob', { instructions: 'Be Bob.' });
  const carol = team.agent('carol', { device: 'bob' });
  expect(team.agent('bob')).toBe(bob);
  expect(() => team.agent('dave')).toThrow('No phone is left');
  await Promise.all([agent.run('Add one'), bob.run('Add one'), expect(carol).toSee('a count')]);
  expect([agent.usage.steps, bob.usage.steps, carol.usage.steps, team.usage.steps]).toEqual([1, 1, 0, 2]);
  expect((await team.device('carol')).driver.capabilities.udid).not.toBe(device.driver.capabilities.udid);
});

test('stopped', TWO, async ({ team }) => {
  const failing = team.agent('alice').run('Get a code', { outputVariable: 'code' }).catch(() => {});
  await expect(team.waitFor('code')).rejects.toThrow(/"Get a code" of "alice" failed[^]*There is no code/);
  await failing;
});

test('times out', TWO, async ({ team }) => {
  await Promise.all([team.device('alice'), team.device('bob')]);
  await new Promise(() => test.setTimeout(1));
});`;

test('two workers run tests that each need both phones', async ({ lab, createProject }) => {
  const scripts = {
    'Add one': addOne,
    'a count': { verdict: (screen) => yes(screen.cite('text "Count')) },
    'Get a code': { decision: () => blocked('There is no code.') },
  };
  const config = { workers: 2, timeout: 90_000, use: { ...lab.use, agentTrace: 'traces' } };
  const project = await createProject({ files: { 'a.spec.ts': SPEC }, scripts, config });
  const run = await project.run({ env: lab.env });

  expect(
    run.tests.map(({ status }) => status),
    run.output,
  ).toEqual(['passed', 'passed', 'timedOut']);
  const { record, steps = [] } = run.test('together');
  expect(record?.devices?.map(({ name }) => name).sort()).toEqual(['bob', 'main']);
  expect(new Set(record?.devices?.map(({ id }) => id))).toEqual(new Set(UDIDS));
  expect(record?.goals.find(({ agent }) => agent === 'carol')?.device).toBe('bob');
  for (const title of ['Add one', 'bob: Add one'])
    expect(
      steps.find((step) => step.title === title)?.steps?.filter((step) => step.title.startsWith('Tap')),
    ).toHaveLength(1);
  expect(run.requests.filter(({ text }) => text.includes('Be Bob.'))).toHaveLength(1);
  const [flow = ''] = project.list('flows').filter((name) => name.includes('add-one'));
  expect(project.read(flow).match(/- from:/g)).toHaveLength(1);
  for (const phone of lab.phones.all) {
    const { takeovers, session } = await phone.state();
    expect({ takeovers, session }).toEqual({ takeovers: 0 });
  }
});
