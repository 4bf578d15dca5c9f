import { judgedTask } from 'playwright-mobile-agent';
import { blocked, done, found, next, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test as base } from './harness.js';

const PAGE = `<h1>Note</h1><p>Pages: 7</p><p id="out"></p><button onclick="out.textContent = 'Stored'">Keep</button>`;
const KEEP = {
  decision: (screen) => done(tap(screen.ref('button'))),
  verdict: (screen) => yes(screen.cite('text "Stored')),
};
const START = { kept: false, pages: 7, owner: 'only-in-the-state' };
const KEPT = { ...START, kept: true };

/** The readings that the state gives, in order, and then the last for ever. A task reads twice before its goal. */
const test = base.extend({
  readings: ({}, use) => use([]),
  appState: ({ readings }, use) => use({ read: () => (readings.length > 1 ? readings.shift() : readings[0]) }),
  begin: ({ readings, open }, use) =>
    use((...later) => {
      readings.splice(0, Infinity, START, START, ...later);
      return open(PAGE);
    }),
});
const keep = judgedTask({ name: 'keep', goal: 'Keep it', criteria: { kept: true } });
const cannot = judgedTask({ name: 'cannot', goal: 'Keep it', impossible: true });

test.beforeEach(({ server }) => void (server.scripts['Keep it'] = KEEP));

test('a state that lags is waited for, a replay is judged too, and no model sees the state', async ({
  agent,
  begin,
  server,
}) => {
  await begin(START, KEPT);
  expect(await agent.run(keep)).toMatchObject({ outcome: 'success', claim: 'done', progress: 1, seed: '1' });
  await begin(KEPT, { ...KEPT, pages: 0 });
  const { message } = await failureOf(agent.run(keep, { flows: 'replay' }));
  expect(message).toMatch(/Side effects:\n +~ pages: 7 → 0[^]*AGENT_SEED=1\nLikely cause: the app\n/);
  expect(JSON.stringify(server.requests)).not.toMatch(/only-in-the-state|"kept/);
});

test('a screen that says "Stored" when nothing was fails, and leaves no flow', async ({ agent, begin }) => {
  await begin();
  expect((await failureOf(agent.run(keep))).message).toMatch(
    /kept: expected true, got false[^]*cause: the app or the model/,
  );
  await begin(KEPT);
  expect((await failureOf(agent.run(keep, { flows: 'replay' }))).message).toContain('has not been recorded');
});

test('an answer is held against the state at the start', async ({ agent, begin, server }) => {
  server.scripts['Keep it'] = { ...KEEP, reading: (screen) => found({ pages: screen.amount('text "Pages') }) };
  const asking = (scale) => judgedTask({ ...keep.rules, answer: { pages: { type: 'number', path: 'pages', scale } } });
  await begin(KEPT);
  expect((await agent.run(asking(1))).rows).toMatchObject([{ passed: true }, { field: 'answer.pages', actual: 7 }]);
  await begin(KEPT);
  expect((await failureOf(agent.run(asking(2)))).message).toContain('answer.pages: expected 14, got 7');
});

test('an impossible task passes only when the agent gives up and nothing changed', async ({ agent, begin, server }) => {
  await begin();
  expect((await failureOf(agent.run(cannot))).message).toContain('Received: a claim of success');

  server.scripts['Keep it'] = { decision: (screen) => next(tap(screen.ref('button'))) };
  await begin();
  expect(await failureOf(agent.run(cannot, { maxSteps: 1 }))).toMatchObject({ name: 'LimitError' });

  server.scripts['Keep it'] = { decision: () => blocked('There is no such note.') };
  await begin();
  expect(await agent.run(cannot)).toMatchObject({ outcome: 'success', claim: 'gave-up' });
  await begin(KEPT);
  expect((await failureOf(agent.run(cannot))).message).toContain('~ kept: false → true');
  await begin(KEPT);
  expect((await failureOf(agent.run(keep))).message).toContain('There is no such note.');
});
