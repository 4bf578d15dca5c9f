import { z } from 'zod';
import { done, found, tap, type, wrong, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const bill = (total = '12.00') =>
  `<h1>Bill</h1><p>Order #4821</p><dl><dt>Subtotal</dt><dd>$9.00</dd><dt>Total</dt><dd>$${total}</dd></dl>`;
const [subtotal, total] = ['text "Subtotal', 'text "Total'].map(
  (label) => (screen) => found(screen.amount('text "$', label)),
);
const isAgain = ({ request }) => request.text.includes('The test rejected');
const kinds = ({ requests }) => requests.map(({ kind }) => kind);
const ruling = (verdict) => ({ guardrail: () => ({ reason: `I say ${verdict}.`, verdict }) });
const output = z.number();

test('a rejection goes back with its reason, and repeats no action', async ({ agent, open, server }) => {
  server.scripts.Order = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('text "Order')),
    reading: (screen) => found({ value: isAgain(screen) ? '4821' : '#4821', ref: screen.ref('text "Order') }),
  };
  await open(`<h1>Cart</h1><button onclick="out.textContent = 'Order #4821'">Buy</button><p id="out"></p>`);
  const guardrails = async (number) => expect(number, 'digits only').toMatch(/^\d+$/);
  expect(await agent.run('Order', { output: 'the number', guardrails })).toBe('4821');
  expect(server.requests.findLast(({ kind }) => kind === 'reading').text).toMatch(
    /rejected "#4821", an earlier answer. digits only/,
  );
  expect(agent.usage.steps).toBe(1);
});

test('a replayed value that is rejected fails, and no model is asked for another', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: total };
  const options = { output, guardrails: [() => true, (amount) => amount < 20 || `${amount} is too much`] };
  await open(bill());
  expect(await agent.read('The total', options)).toBe(12);
  await open(bill('99.00'));
  const error = await failureOf(agent.read('The total', options));
  expect(error).toMatchObject({ name: 'OutputError', suspect: 'app' });
  expect(error.message).toContain('an output that guardrail 2 accepts\nReceived: 99\nReason:   99 is too much');
  expect(kinds(server)).toEqual(['reading']);
});

test('another value replaces a rejected one only if that was misread', async ({ agent, open, server }) => {
  await open(bill());
  const options = { output, flows: 'off' };
  server.scripts['The total'] = { reading: (screen) => (isAgain(screen) ? subtotal : total)(screen) };
  const error = await failureOf(agent.read('The total', { ...options, guardrails: (amount) => amount < 10 }));
  expect(error.message).toContain('Received: 12');
  expect(server.requests.filter(({ kind }) => kind === 'check').map(({ text }) => text)).not.toContainEqual(
    expect.stringContaining('rejected'),
  );

  server.scripts['The total'] = {
    reading: (screen) => (isAgain(screen) ? total : subtotal)(screen),
    check: (screen) =>
      screen.request.text.includes('Answer: 9')
        ? wrong('That is the subtotal.')
        : { reason: 'So it is.', verdict: 'right', evidence: [screen.cite('text "$12')] },
  };
  expect(await agent.read('The total', { ...options, guardrails: (amount) => amount > 10 })).toBe(12);
});

test('outputRetries bounds the readings, and an answer that stands ends them', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: total };
  await open(bill());
  const callsOf = async (options) => {
    const before = agent.usage.calls;
    await failureOf(agent.read('The total', { output, ...options }));
    return agent.usage.calls - before;
  };
  expect(await callsOf({ guardrails: () => false, outputRetries: 0 })).toBe(1);
  expect(await callsOf({ guardrails: () => false })).toBe(2);
  expect(await callsOf({ output: output.max(5), outputRetries: 1 })).toBe(2);
  expect(await callsOf({ output: output.max(5) })).toBe(4);
});

test('a sentence replays while it and the output are unchanged, and never passes unjudged', async ({
  agent,
  open,
  server,
}) => {
  const read = (guardrails, more?) => agent.read('The total', { output, guardrails, vars: { most: 20 }, ...more });
  const [RULE, replay] = ['It is under {{most}}', { flows: 'replay' }];
  Object.assign(server.scripts, { 'The total': { reading: total }, [RULE]: ruling('yes') });
  await open(bill());
  await read(undefined);
  expect((await failureOf(read(RULE, replay))).message).toContain('accepted none by this sentence');
  await read(RULE);
  expect(await read(RULE, replay)).toBe(12);
  expect(kinds(server)).toEqual(['reading', 'guardrail']);

  expect((await failureOf(read('It is over {{most}}', replay))).name).toBe('FlowError');
  expect((await failureOf(read(RULE, { ...replay, vars: { most: 5 } }))).name).toBe('FlowError');
  await open(bill('99.00'));
  expect((await failureOf(read(RULE, replay))).message).toContain('99, which is none of those');
  server.scripts[RULE] = ruling('no');
  expect((await failureOf(read(RULE))).message).toContain('Reason:   I say no.');
  server.scripts[RULE] = ruling('unsure');
  expect((await failureOf(read(RULE))).message).toContain('cannot tell');
});

test('a guardrail that returns no ruling passes nothing', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: total };
  await open(bill());
  const error = await failureOf(agent.read('The total', { output, guardrails: () => 'a'.match(/b/) }));
  expect(error.message).toContain('A guardrail returned null');
});

test.describe('with private values', () => {
  test.use({ mask: { ids: ['holder'] } });

  test('neither a guardrail nor a kept output shows one to a model', async ({ agent, open, server }) => {
    const [RULE, SIGN] = ['It is a name', 'Sign as {{who.name}}'];
    Object.assign(server.scripts, {
      'The holder': { reading: (screen) => found({ name: screen.value('text "[#') }) },
      [RULE]: ruling('yes'),
      [SIGN]: {
        decision: (screen) => done(type(screen.ref('field'), '{{who.name}}')),
        verdict: (screen) => yes(screen.cite('text "Signed')),
      },
    });
    const page = (name) => `<h1>Account</h1><p id="holder">${name}</p><p id="out"></p>
      <input type="password" aria-label="Name" oninput="out.textContent = value === '${name.toUpperCase()}' ? 'Signed' : ''">`;
    const options = {
      output: z.object({ name: z.string().transform((name) => name.toUpperCase()) }),
      outputVariable: 'who',
    };
    await open(page('Lovelace'));
    await failureOf(agent.read('The holder', { ...options, guardrails: ({ name }) => `Not ${name.slice(0, 4)}` }));
    await agent.read('The holder', { ...options, guardrails: RULE });
    await agent.run(SIGN);

    await open(page('Hopper'));
    await agent.read('The holder', { ...options, flows: 'replay' });
    expect(await agent.run(SIGN, { flows: 'replay' })).toBe('Signed');
    expect(server.requests.map(({ text }) => text).join()).not.toMatch(/love/i);

    await failureOf(agent.read('The holder', { ...options, guardrails: () => false }));
    expect((await failureOf(agent.run(SIGN))).message).toContain('the goal that keeps "who" has not passed');
  });
});
