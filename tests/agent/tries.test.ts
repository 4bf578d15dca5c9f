import { task, tool } from 'playwright-mobile-agent';
import { blocked, done, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

/** Its button works from the nth tap on. */
const flaky = (nth) => `<h1>Note</h1><p id="out"></p><script>let taps = 0</script>
  <button onclick="if (++taps >= ${nth}) out.textContent = 'Stored'">Keep</button>`;
const KEEP = {
  decision: (screen) => (screen.steps.length ? blocked('The button is dead.') : done(tap(screen.ref('button')))),
  verdict: (screen) => yes(screen.cite('text "Stored')),
};

test.use({ actionTimeout: 300 });
test.beforeEach(({ server }) => void (server.scripts['Keep it'] = KEEP));

test('a goal that passes on a retry says so, and records nothing from a half-done screen', async ({ agent, open }) => {
  const outcomes = [];
  await open(flaky(2));
  await agent.run('Keep it', { retries: 2, retryDelay: 10, onComplete: (outcome) => outcomes.push(outcome) });
  expect(outcomes).toEqual([{ status: 'passed', output: 'Stored', source: 'model', tries: 2, usage: agent.usage }]);
  expect(test.info().annotations).toContainEqual({
    type: 'note',
    description: 'Keep it: Passed only after 1 failure. The first: The agent could not go on: The button is dead.',
  });
  await open(flaky(1));
  expect((await failureOf(agent.run('Keep it', { flows: 'replay' }))).message).toContain('has not been recorded');
});

test('a replay is tried again by its own route, and by no other way', async ({ agent, open, server }) => {
  await open(flaky(1));
  await agent.run('Keep it', { retries: 1 });
  await open(flaky(2));
  expect(await agent.run('Keep it', { retries: 1, flows: 'replay' })).toBe('Stored');

  server.scripts['Keep it'] = {
    ...KEEP,
    rewording: () => ({ reason: 'It is elsewhere.', finding: 'different', matches: [] }),
  };
  const decisions = () => server.requests.filter(({ kind }) => kind === 'decision').length;
  const before = decisions();
  await open(
    `<h1>Note</h1><button onclick="document.body.innerHTML = '<h1>Error 500</h1><button>Menu</button>'">Keep</button>`,
  );
  const { message } = await failureOf(agent.run('Keep it', { retries: 1 }));
  expect(message).toMatch(/cannot be tried again from here[^]*Try 1: +Step 1 of 1/);
  expect(decisions()).toBe(before);
});

test('a replay that fails on a later screen goes on from the step that failed', async ({ agent, open, server }) => {
  server.scripts['Keep it'] = {
    ...KEEP,
    decision: (screen) => (screen.steps.length ? done : next)(tap(screen.ref('button'))),
  };
  const wizard = (
    nth,
  ) => `<main><h1>Start</h1><button onclick="parentNode.replaceWith(second.content)">Go</button></main>
    <template id="second">${flaky(nth)}</template>`;
  await open(wizard(1));
  await agent.run('Keep it');
  await open(wizard(2));
  const before = agent.usage.steps;
  expect(await agent.run('Keep it', { retries: 1, flows: 'replay' })).toBe('Stored');
  expect(agent.usage.steps - before).toBe(3);
  await open(wizard(9));
  expect((await failureOf(agent.run('Keep it', { retries: 1, flows: 'replay' }))).message).toMatch(
    /Step 2 of 2[^]*Try 1/,
  );
});

test('a tool that throws is called again by the next try', async ({ agent, open, server }) => {
  const call = { do: 'call', tool: 'ping', with: '{}' };
  server.scripts['Keep it'] = {
    ...KEEP,
    decision: (screen) => (screen.steps.length ? done(tap(screen.ref('button'))) : next(call)),
  };
  let calls = 0;
  const ping = tool({ description: 'Pings', execute: () => (calls++ ? undefined : Promise.reject(new Error('Busy'))) });
  await open(flaky(1));
  expect(await agent.run('Keep it', { retries: 1, tools: { ping } })).toBe('Stored');
  expect(calls).toBe(2);
});

test('limits span the tries, and a spent one ends them', async ({ agent, open }) => {
  const outcomes = [];
  await open(flaky(9));
  const error = await failureOf(
    agent.run('Keep it', { retries: 5, maxSteps: 1, onComplete: (each) => outcomes.push(each) }),
  );
  expect(error.name).toBe('LimitError');
  expect(outcomes).toMatchObject([{ status: 'failed', error, tries: 2, usage: { steps: 1 } }]);
});

test.describe(() => {
  test.use({ approvals: 'deny' });

  test('a denied approval is not asked for again', async ({ agent, open, server }) => {
    await open('<h1>Note</h1><button>Delete</button>');
    expect((await failureOf(agent.run('Keep it', { retries: 2 }))).message).toContain('was not done');
    expect(server.requests).toHaveLength(1);
  });
});

test("what onComplete throws fails a call that had passed, and hides no goal's error", async ({ agent, open }) => {
  const keep = task('Keep it', { flows: 'off', onComplete: () => Promise.reject(new Error('Mine')) });
  await open(flaky(2));
  expect((await failureOf(agent.run(keep))).name).toBe('GoalFailedError');
  expect((await failureOf(agent.run(keep))).message).toBe('Mine');
});

test('a claim and a handler refuse the options that need an output or a try', async ({ agent }) => {
  const options = {
    outputVariable: 'a',
    guardrails: 'A rule',
    outputRetries: 1,
    retries: 1,
    retryDelay: 1,
    onComplete() {},
  };
  for (const [name, value] of Object.entries(options)) {
    await expect(agent.sees('a note', { [name]: value })).rejects.toThrow(`A claim has no ${name}.`);
    await expect(agent.whenSeen('an ad', 'Close it', { [name]: value })).rejects.toThrow(`handler has no ${name}.`);
  }
});

test('effort decides the plan and the batches, and only the actor hears instructions', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['Fill it in'] = {
    decision(screen) {
      const fields = screen.all('field').map(({ ref }) => type(ref, 'x'));
      const actions = [...fields, tap(screen.ref('button'))].slice(screen.steps.length);
      const isSlow = screen.request.text.includes('Slowly') && actions.length > 1;
      return { ...(isSlow ? next(actions[0]) : done(...actions)), plan: [`After ${screen.steps.length}`] };
    },
    verdict: KEEP.verdict,
  };
  const requestsAt = async (effort, instructions?) => {
    await open(`${flaky(1)}<input aria-label="A"><input aria-label="B">`);
    const before = server.requests.length;
    await agent.run('Fill it in', { effort, instructions, flows: 'off' });
    return server.requests
      .slice(before)
      .map(({ kind, text, body }) => ({ kind, text, system: body.messages[0].content }));
  };
  const plansIn = (requests) =>
    requests.filter(({ kind }) => kind === 'decision').map(({ text }) => /^Plan: (.*)/m.exec(text)?.[1]);

  const usual = await requestsAt(undefined, 'Slowly');
  expect(plansIn(usual)).toEqual([undefined, 'After 0', 'After 0']);
  expect(usual.map(({ text }) => text.includes('Advice: Slowly'))).toEqual([true, true, true, false]);
  const low = await requestsAt('low', 'Slowly');
  expect(plansIn(low)).toEqual([undefined, undefined, undefined]);
  expect(low[0].system).toContain('- thought: a few words.\n- plan: null.');
  expect(plansIn(await requestsAt('high', 'Slowly'))).toEqual([undefined, 'After 0', 'After 1']);
  const high = await requestsAt('high');
  expect(plansIn(high)).toEqual([undefined, 'After 0']);
  for (const line of [/^- thought: first whether/m, /^- plan: in every answer/m, /^- actions: .*at most 2/m])
    expect(high[0].system).toMatch(line);
});

test("flows: 'off' neither replays nor records", async ({ agent, open }) => {
  const sources = [];
  for (const flows of ['off', 'auto', 'off', 'auto']) {
    await open(flaky(1));
    await agent.run('Keep it', { flows, onComplete: ({ source }) => sources.push(source) });
  }
  expect(sources).toEqual(['model', 'model', 'model', 'replayed']);
});
