import { no, saysTheSame, unsure, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const cart = (...names) =>
  `<h1>Cart</h1><ul>${names.map((name) => `<li><span>${name}</span><button>Remove</button></li>`).join('')}</ul>`;
const CLAIM = 'the {{product}} in the cart';
const mug = { vars: { product: 'Blue Mug' }, timeout: 300 };
const strictly = { ...mug, flows: 'replay' };
const verdict = (screen) =>
  screen.has('text "Blue Mug"')
    ? yes(screen.cite('heading'), screen.cite('text "Blue Mug"', { text: '{{product}}' }))
    : { ...no(screen.cite('heading')), absent: ['{{product}}'] };

test('a claim and its denial both replay, and each fails when it turns false', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict };
  await open(cart('Blue Mug'));
  await expect(agent).toSee(CLAIM, mug);
  await open(cart('Red Kettle'));
  await expect(agent).not.toSee(CLAIM, mug);

  await open(cart('Red Kettle', 'Green Plate'));
  await expect(agent).not.toSee(CLAIM, mug);
  await expect(agent).toSee(CLAIM, { vars: { product: 'Green Plate' } });
  expect((await failureOf(expect(agent).toSee(CLAIM, mug))).message).toContain(
    'Received: it is false: heading "Cart", and no "Blue Mug"',
  );
  await open(cart('Red Kettle', 'Blue Mug'));
  expect((await failureOf(expect(agent).not.toSee(CLAIM, mug))).message).toContain(
    'expect(agent).not.toSee(claim) failed',
  );
  expect(agent.usage.calls).toBe(2);
});

test('what is denied is looked for on the whole page', async ({ agent, open, server }) => {
  const others = Array.from({ length: 40 }, (_, at) => `Spoon ${at}`);
  server.scripts[CLAIM] = { verdict };
  await open(cart(...others, 'Blue Mug'));
  expect((await failureOf(expect(agent).not.toSee(CLAIM, mug))).message).toContain('Received: true');
  await open(cart(...others));
  await expect(agent).not.toSee(CLAIM, mug);

  await open(cart(...others, 'Blue Mug'));
  expect((await failureOf(expect(agent).not.toSee(CLAIM, strictly))).message).toContain('Found:    text "Blue Mug"');
});

test('asks again only when the screen changes', async ({ agent, open, server, device }) => {
  server.scripts[CLAIM] = { verdict };
  await open(cart('Red Kettle'));
  await failureOf(expect(agent).toSee(CLAIM, { ...mug, timeout: 1000 }));
  expect(agent.usage.calls).toBe(1);

  server.scripts[CLAIM] = {
    async verdict(screen) {
      await device.driver.execute(`document.querySelector('span').textContent = 'Blue Mug'`);
      return verdict(screen);
    },
  };
  await expect(agent).toSee(CLAIM, { ...mug, timeout: 20_000 });
  expect(agent.usage.calls).toBe(3);
});

test('an undecided or blank screen fails both ways', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict: () => unsure() };
  for (const html of [cart(), '<div></div>']) {
    await open(html);
    expect((await failureOf(expect(agent).toSee(CLAIM, mug))).message).toContain('Received: undecided');
    expect((await failureOf(expect(agent).not.toSee(CLAIM, mug))).message).toContain('Received: undecided');
  }
  expect(agent.usage.calls).toBe(2);
});

test('a recorded denial does not pass on a blank screen, or on another one', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict };
  await open(cart('Red Kettle'));
  await expect(agent).not.toSee(CLAIM, mug);

  for (const html of ['<div></div>', '<h1>Sign in</h1>']) {
    await open(html);
    expect((await failureOf(expect(agent).not.toSee(CLAIM, strictly))).message).toContain('no route that starts here');
  }
});

test('the same words in another section prove nothing', async ({ agent, open, server }) => {
  const page = (inCart, suggested) =>
    `<h1>Shop</h1>${cart(inCart).replaceAll('h1', 'h2')}<h2>You may like</h2><ul><li>${suggested}</li></ul>`;
  server.scripts[CLAIM] = { verdict };
  await open(page('Blue Mug', 'Red Kettle'));
  await expect(agent).toSee(CLAIM, mug);

  await open(page('Red Kettle', 'Blue Mug'));
  expect((await failureOf(expect(agent).toSee(CLAIM, strictly))).message).toContain('text "Blue Mug" in "Cart"');
});

test('a section that was not there at the recording proves nothing either', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict };
  await open(cart('Blue Mug'));
  await expect(agent).toSee(CLAIM, mug);

  await open('<h1>Cart</h1><p>Your cart is empty</p><h2>You may like</h2><ul><li>Blue Mug</li></ul>');
  expect((await failureOf(expect(agent).toSee(CLAIM, strictly))).message).toContain('text "Blue Mug" in "Cart"');
});

test('a denial is not recorded on evidence that says nothing of the claim', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict: (screen) => no(screen.cite('heading')) };
  await open(cart('Red Kettle'));

  expect((await failureOf(expect(agent).not.toSee(CLAIM, mug))).message).toContain(
    'would be there if the claim were true',
  );
});

test('an open absence replays while only volatile text changes, and not once an error shows', async ({
  agent,
  open,
  server,
}) => {
  const page = (number, more = '') => `<h1>Done</h1><p>Order #${number}</p>${more}`;
  server.scripts['an error'] = {
    verdict: (screen) => ({ ...no(screen.cite('text "Order', { text: 'Order #{{*}}' })), basis: 'judgement' }),
  };
  await open(page(1));
  await expect(agent).not.toSee('an error');

  await open(page(2));
  await expect(agent).not.toSee('an error', { flows: 'replay' });
  await open(page(3, '<p>Card declined</p>'));
  expect((await failureOf(expect(agent).not.toSee('an error', { flows: 'replay', timeout: 300 }))).message).toContain(
    'not the one that was judged',
  );
});

test('a number in the claim is never taken for volatile, and no judge can heal it', async ({ agent, open, server }) => {
  server.scripts['a total of $12.00'] = { verdict: (screen) => yes(screen.cite('text', { text: 'Total: {{*}}' })) };
  await open('<h1>Cart</h1><p>Total: $12.00</p>');
  await expect(agent).toSee('a total of $12.00');

  server.scripts['a total of $12.00'].rewording = saysTheSame('text');
  await open('<h1>Cart</h1><p>Total: $12.01</p>');
  expect((await failureOf(expect(agent).toSee('a total of $12.00', { timeout: 300 }))).message).toContain(
    'no longer has the number 12.00',
  );
});

test('a reworded proof is healed', async ({ agent, open, server }) => {
  server.scripts['a way to pay'] = {
    verdict: (screen) => yes(screen.cite('button')),
    rewording: saysTheSame('button'),
  };
  await open('<h1>Cart</h1><button>Check out</button>');
  await expect(agent).toSee('a way to pay');

  await open('<h1>Cart</h1><button>Pay now</button>');
  await expect(agent).toSee('a way to pay', { timeout: 300 });
  expect(test.info().annotations).toMatchObject([
    { type: 'healed', description: expect.stringMatching(/"Check out".* is now .*"Pay now"/) },
  ]);
});
