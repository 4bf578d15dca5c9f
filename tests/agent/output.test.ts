import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { amountOf, done, found, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const order = ({ number = '4821', total = '12.00', date = 'Mar 14, 2025' } = {}) => `<h1>Order</h1>
  <p>Order #${number}</p><p>Placed on ${date}</p><dl><dt>Total</dt><dd>$${total}</dd></dl>`;

const total = (screen) => screen.amount('text "$');

test('a total that was 12.00 when recorded is read as the 15.00 that it is now', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: (screen) => found(total(screen)) };
  await open(order());
  expect(await agent.read('The total', { output: z.number() })).toBe(12);

  await open(order({ total: '15.00' }));
  expect(await agent.read('The total', { output: z.number() })).toBe(15);
  expect(agent.usage.calls).toBe(1);
});

test('a description in words gives text that is read live', async ({ agent, open, server }) => {
  server.scripts['The order'] = { reading: (screen) => found({ value: '4821', ref: screen.ref('text "Order #') }) };
  await open(order());
  expect(await agent.read('The order', { output: 'its number, digits only' })).toBe('4821');
  expect(server.requests[0].text).toContain('its number, digits only');

  await open(order({ number: '77' }));
  expect(await agent.read('The order', { output: 'its number, digits only', flows: 'replay' })).toBe('77');
});

test('a goal that asks a question returns the answer', async ({ agent, open, server }) => {
  const goal = 'Show the total, and say what it is';
  const html = (amount) =>
    `<h1>Order</h1><button onclick="out.textContent = 'Total: $${amount}'">Show</button><p id="out"></p>`;
  server.scripts[goal] = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => ({ ...yes(screen.cite('text "Total', { text: 'Total: {{*}}' })), asks: true }),
    reading: (screen) => found({ value: '$12.00', ref: screen.ref('text "Total') }),
  };
  await open(html('12.00'));
  expect(await agent.run(goal)).toBe('$12.00');

  await open(html('9.50'));
  expect(await agent.run(goal, { flows: 'replay' })).toBe('$9.50');
});

for (const [name, lib] of Object.entries({ 'zod 4': z, 'zod 3': z3 })) {
  test(`optional, default, union, transform and date fields work with ${name}`, async ({ agent, open, server }) => {
    const output = lib.object({
      placed: lib.date(),
      cents: lib.number().transform((dollars) => dollars * 100),
      coupon: lib.string().optional(),
      currency: lib.string().default('USD'),
      state: lib.union([lib.literal('Order'), lib.literal('Quote')]),
    });
    server.scripts['The order'] = {
      reading: (screen) =>
        found({
          placed: { value: '2025-03-14', ref: screen.ref('text "Placed') },
          cents: total(screen),
          coupon: null,
          currency: null,
          state: screen.value('heading'),
        }),
    };
    const expected = { placed: new Date('2025-03-14'), cents: 1200, currency: 'USD', state: 'Order' };
    await open(order());
    expect(await agent.read('The order', { output })).toEqual(expected);
    expect(await agent.read('The order', { output, flows: 'replay' })).toEqual(expected);
  });
}

const ledger = (rows, scroller) => `<h1>Payments</h1><ul style="${scroller}">
  ${rows.map(([name, amount]) => `<li><span>${name}</span><span>$${amount}.00</span></li>`).join('')}</ul>`;
/** Runs of rows that read alike, some longer than a screen, so that only their place tells them apart. */
const payments = (count) =>
  Array.from({ length: count }, (_, at) => (at % 30 < 18 ? ['Coffee', 3] : [`Shop ${at}`, at]));
const Payments = z.array(z.object({ name: z.string(), amount: z.number() }));
const readPayments = (screen) => {
  const cells = screen.all('text');
  return found(
    cells.flatMap(({ ref, text }, at) =>
      at % 2 ? [] : [{ name: { value: text, ref }, amount: amountOf(cells[at + 1]) }],
    ),
  );
};

for (const [where, scroller] of Object.entries({ 'the page': '', 'an inner area': 'height: 500px; overflow: auto' })) {
  test(`a long list in ${where} is read with no row lost or doubled, however it grows or shrinks`, async ({
    agent,
    open,
    server,
  }) => {
    server.scripts['The payments'] = { reading: readPayments };
    const read = async () =>
      (await agent.read('The payments', { output: Payments })).map(({ name, amount }) => [name, amount]);
    for (const count of [50, 75, 1, 0]) {
      await open(ledger(payments(count), scroller));
      expect(await read()).toEqual(payments(count));
      // The second time it starts from the end of the list.
      expect(await read()).toEqual(payments(count));
    }
    expect(agent.usage.calls).toBe(1);
  });
}

test('a list that renders only the rows in view is read whole', async ({ agent, open, server }) => {
  server.scripts['The payments'] = { reading: readPayments };
  await open(`<h1>Payments</h1><div id="port" style="height: 600px; overflow: auto"><ul id="list" style="position: relative; margin: 0; height: 4480px"></ul></div>
    <script>(port.onscroll = () => {
      const first = Math.floor(port.scrollTop / 56);
      list.innerHTML = ${JSON.stringify(payments(80))}.map(([name, amount], at) => at < first || at > first + 11 ? '' :
        '<li style="position: absolute; width: 100%; top: ' + at * 56 + 'px"><span>' + name + '</span><span>$' + amount + '.00</span></li>').join('');
    })()</script>`);

  expect((await agent.read('The payments', { output: Payments })).map(({ name, amount }) => [name, amount])).toEqual(
    payments(80),
  );
});

test('a list that loads more as it is scrolled is read whole, even from its end', async ({ agent, open, server }) => {
  server.scripts['The payments'] = { reading: readPayments };
  const rest = ledger(payments(40).slice(25), '').match(/<li>.*<\/li>/)[0];
  await open(`${ledger(payments(25), '')}<script>scrollTo(0, 9999); let touched, loaded; ontouchstart = () => (touched = true);
    onscroll = () => { if (touched && !loaded && scrollY + innerHeight > document.body.offsetHeight)
      loaded = document.querySelector('ul').insertAdjacentHTML('beforeend', '${rest}') ?? true }</script>`);

  expect(await agent.read('The payments', { output: Payments })).toHaveLength(40);
});

test('a row that no longer fits its binding is a miss', async ({ agent, open, server }) => {
  server.scripts['The payments'] = { reading: readPayments };
  await open(
    ledger(
      [
        ['Tea', 2],
        ['Cake', 4],
      ],
      '',
    ),
  );
  await agent.read('The payments', { output: Payments });

  await open(
    ledger(
      [
        ['Tea', 2],
        ['Cake', NaN],
      ],
      '',
    ),
  );
  const failure = await failureOf(agent.read('The payments', { output: Payments, flows: 'replay' }));
  expect(failure.name).toBe('FlowError');
  expect(failure.message).toContain('$NaN.00');
});

test('a value out of view is read after scrolling', async ({ agent, open, server }) => {
  server.scripts['The total'] = {
    reading: (screen) =>
      screen.has('text "Total') ? found(screen.amount('text "Total')) : { reason: '', found: 'scroll', output: null },
  };
  const html = (amount) => `<h1>Order</h1><p style="height: 2000px">Terms</p><p>Total: $${amount}</p>`;
  await open(html(5));
  expect(await agent.read('The total', { output: z.number() })).toBe(5);

  await open(html(6));
  expect(await agent.read('The total', { output: z.number(), flows: 'replay' })).toBe(6);
});

test('a mismatch goes back to the model with the error, and is then thrown', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: (screen) => found(total(screen)) };
  await open(order());

  const failure = await failureOf(agent.read('The total', { output: z.number().min(20) }));
  expect(failure).toMatchObject({ name: 'OutputError', code: 'AGENT_OUTPUT' });
  expect(server.requests.map(({ text }) => text.includes('>=20'))).toEqual([false, true, true, true]);
});

test('a value that the cited element does not show is refused', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: (screen) => found({ ...total(screen), value: 99 }) };
  await open(order());

  expect((await failureOf(agent.read('The total', { output: z.number() }))).message).toContain('shows "$12.00"');
});

test('a model cannot heal a broken total by adding it up', async ({ agent, open, server }) => {
  server.scripts['The total'] = {
    reading: (screen) => found(screen.has('text "$NaN') ? { value: 12, ref: null } : total(screen)),
  };
  await open(order());
  await agent.read('The total', { output: z.number() });

  await open(order({ total: 'NaN' }));
  expect((await failureOf(agent.read('The total', { output: z.number() }))).message).toContain(
    'could only work it out',
  );
});

test('an opinion replays only while the screen is unchanged', async ({ agent, open, server }) => {
  server.scripts['The tone'] = { reading: () => found({ value: 'polite', ref: null }) };
  await open('<h1>Help</h1><p>Thank you for waiting.</p>');
  await agent.read('The tone');
  expect(await agent.read('The tone', { flows: 'replay' })).toBe('polite');
  expect(test.info().annotations).toMatchObject([
    { type: 'note', description: expect.stringContaining('only while the screen is unchanged') },
  ]);

  await open('<h1>Help</h1><p>Go away.</p>');
  expect((await failureOf(agent.read('The tone', { flows: 'replay' }))).name).toBe('FlowError');
});
