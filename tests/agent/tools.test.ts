import { secret, tool } from 'playwright-mobile-agent';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { boxesPage } from '../apps/codes.js';
import { call, done, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const GOAL = 'Send the word for {{email}}';
const vars = { email: 'ada@example.com' };
const page = (echo = 'word.value') => `<h1>Order 1042</h1><label>Word <input id="word"></label>
<button onclick="out.textContent = 'Received ' + ${echo}">Send</button><p id="out"></p>`;

const giving = (execute, more = {}) =>
  tool({ description: 'The word', parameters: z.object({ to: z.string() }), execute, ...more });
const sending = (text, args: object = { to: '{{email}}' }) => ({
  decision: (screen) =>
    screen.steps.length ? done(type(screen.ref('field'), text), tap(screen.ref('button'))) : next(call('word', args)),
  verdict: (screen) => yes(screen.cite('text "Received')),
});

test("a replay calls the tool again, and types and proves today's result", async ({ agent, open, server }) => {
  const asked = [];
  const words = ['482913', '771204', '650038'];
  const tools = { word: giving(({ to }) => ({ ticket: { id: words[asked.push(to) - 1] } })) };
  // The model writes both values, where it should have written their names.
  server.scripts[GOAL] = sending('482913', { to: vars.email });
  await open(page());
  await agent.run(GOAL, { vars, tools });
  expect(server.requests.at(-1).text).toMatch(/no proof[^]*Call the tool "word"/);

  await open(page());
  expect(await agent.run(GOAL, { vars: { email: 'bob@example.com' }, tools })).toBe('Received 771204');
  expect([asked, server.requests.length, agent.usage.steps]).toEqual([[vars.email, 'bob@example.com'], 3, 6]);

  await open(page('482913'));
  const stale = await failureOf(agent.run(GOAL, { vars, tools, flows: 'replay' }));
  expect(stale.message).toContain('Received 650038');

  const failure = async (changed) => (await failureOf(agent.run(GOAL, { vars, tools: changed }))).message;
  await open(page());
  expect(await failure({})).toContain('calls the tool word, which the goal does not have');
  const renamed = giving(() => '', { parameters: z3.object({ email: z3.string() }) });
  expect(await failure({ word: renamed })).toContain('no longer takes these arguments. It has no parameter "to"');
  expect(await failure({ word: giving(() => ({ ticket: { id: '' } })) })).toContain('a value for {{word.ticket.id}}');
  expect(await failure({ word: giving(() => Promise.reject(new Error('no mail'))) })).toContain('word threw: no mail');
  let signal;
  const hanging = giving((_, context) => new Promise(() => ({ signal } = context)), { timeout: 20 });
  expect(await failure({ word: hanging })).toContain('did not answer in 0.02 s');
  expect(signal.aborted).toBe(true);
});

test('a secret result is entered as a code, and reaches no model', async ({ agent, open, server }) => {
  const goal = 'Unlock with a one-time code';
  server.scripts[goal] = {
    decision: () => done(call('code'), { do: 'enterCode', text: '{{code}}' }),
    verdict: (screen) => yes(screen.cite('text "Accepted')),
  };
  for (const value of ['304918', '857261']) {
    await open(boxesPage({ code: value }));
    const code = tool({ description: 'The code', execute: () => secret(value) });
    expect(await agent.run(goal, { tools: { code } })).toBe('Accepted at the first try');
  }
  expect(server.requests).toHaveLength(2);
  expect(JSON.stringify(server.requests)).not.toContain('304918');
});

test('bad arguments, and a secret among them, go back to the model', async ({ agent, open, server }) => {
  const goal = `${GOAL} and {{key}}`;
  const asked = [];
  const tries = [{ to: 7 }, { to: 'https://example.com/?{{key}}' }];
  const script = sending('{{word}}');
  server.scripts[goal] = {
    ...script,
    decision: (screen) => (tries.length ? next(call('word', tries.shift())) : script.decision(screen)),
  };
  await open(page());
  const word = giving(({ to }) => `tulip${asked.push(to)}`);
  await agent.run(goal, { vars: { ...vars, key: secret('k3y-0f-the-t00l') }, tools: { word } });

  expect(asked).toEqual([vars.email]);
  expect(server.requests[1].text).toContain('arguments.to: Invalid input');
  expect(server.requests[2].text).toContain('{{key}} is a secret, which can be typed but not given to a tool');
});

for (const [what, result, script] of [
  ['an argument from the screen', 'tulip', sending('{{word}}', { to: '1042' })],
  ['a word out of a long result', `The word is tulip. ${'And so on. '.repeat(5000)}`, sending('tulip')],
] as const) {
  test(`a goal with ${what} passes, and is not recorded`, async ({ agent, open, server }) => {
    server.scripts[GOAL] = script;
    await open(page());
    const tools = { word: giving(() => result) };
    expect(await agent.run(GOAL, { vars, tools })).toBe('Received tulip');
    expect(server.requests[1].text.length).toBeLessThan(22_000);
    expect(server.requests[2].text).not.toContain('And so on');

    expect((await failureOf(agent.run(GOAL, { vars, tools, flows: 'replay' }))).message).toContain(
      'has not been recorded',
    );
  });
}

test('tools are refused where they cannot work', async ({ agent }) => {
  const word = giving(() => '');
  expect((await failureOf(agent.read('The word', { tools: { word } }))).message).toContain('Only agent.run()');
  expect((await failureOf(agent.run('Type {{word}}', { tools: { word } }))).message).toContain('result of a tool');
  expect((await failureOf(agent.run('Go', { tools: { word: () => '' } }))).message).toContain('made by tool()');
});
