import { z } from 'zod';
import { found, right, wrong } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const CART = `<h1>Cart</h1><ul><li><span>Blue Mug</span><span>$12.00</span></li>
  <li><span>Green Plate</span><span>$9.50</span></li></ul><p id="owner">Ada Example</p>`;
const kinds = (server) => server.requests.map(({ kind }) => kind);
const prices = (screen) => right(screen.cite('text "$12'), screen.cite('text "$9'));

test('a plain answer is checked on a fresh read of the screen, and read again if it is wrong', async ({
  agent,
  device,
  open,
  server,
}) => {
  server.scripts['Whose cart is it?'] = {
    async reading(screen) {
      await device.driver.execute('owner.textContent = "Bo Example"');
      return found(screen.value(screen.has('text "Ada') ? 'text "Ada' : 'text "Bo'));
    },
    check: (screen) =>
      screen.request.text.includes('Answer: "Bo Example"') ? right(screen.cite('text "Bo')) : wrong('It is Bo.'),
  };
  await open(CART);

  expect(await agent.read('Whose cart is it?')).toBe('Bo Example');
  expect(kinds(server)).toEqual(['reading', 'check', 'reading', 'check']);
  expect(server.requests[1].text).not.toContain('text "Ada');
});

test('typed data that code reads back needs no second call', async ({ agent, open, server }) => {
  server.scripts['The price of the Blue Mug'] = { reading: (screen) => found(screen.amount('text "$12')) };
  await open(CART);

  expect(await agent.read('The price of the Blue Mug', { output: z.number() })).toBe(12);
  expect(kinds(server)).toEqual(['reading']);
});

test('a sum passes when code gets the same from the evidence', async ({ agent, open, server }) => {
  server.scripts['The sum'] = { reading: () => found({ value: 21.5, ref: null }), check: prices };
  await open(CART);

  expect(await agent.read('The sum', { output: z.number() })).toBe(21.5);
});

const INVENTIONS = {
  'a number from nowhere': [z.number(), () => ({ value: 77, ref: null }), prices, '77 is not on the screen'],
  'a number pinned on a word': [z.number(), (s) => ({ value: 77, ref: s.ref('heading') }), prices, '77 is not'],
  'a name from nowhere': [undefined, () => ({ value: 'Red Kettle', ref: null }), prices, '"Kettle" is not'],
  'an amount in a sentence': [undefined, () => ({ value: 'It is $40.10', ref: null }), prices, '"40.10" is not'],
  'a yes with no evidence': [z.boolean(), () => ({ value: true, ref: null }), () => right(), 'needs evidence'],
  'a yes with invented evidence': [
    z.boolean(),
    (screen) => ({ value: true, ref: screen.ref('heading') }),
    (screen) => right(screen.cite('heading', { text: 'Paid' })),
    'does not say "Paid"',
  ],
  'a list with a row left out': [z.array(z.string()), (s) => [s.value('text "Blue')], () => wrong('Two rows.'), 'Two'],
};

for (const [invention, [output, value, check, why]] of Object.entries(INVENTIONS)) {
  test(`${invention} is never returned`, async ({ agent, open, server }) => {
    server.scripts['What is there?'] = { reading: (screen) => found(value(screen)), check };
    await open(CART);

    const error = await failureOf(agent.read('What is there?', { output }));

    expect(error).toMatchObject({ name: 'OutputError', suspect: 'model' });
    expect(error.message).toContain(why);
  });
}
