// What a model may mend, and what code refuses however kind the model is.
import { done, next, reworded, saysTheSame, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const GOAL = 'Order 2 of the {{product}}';
const vars = { product: 'Blue Mug' };

const shop = ({
  pay = 'Pay',
  onPay = 'finish()',
  receipt = 'Ordered 2 × Blue Mug',
  product = 'Blue Mug',
  extra = '',
  onAdd = '',
} = {}) => `
  <main id="m"><h1>Shop</h1><ul><li><span>Red Kettle</span><button>Add two</button></li>
  <li><span>${product}</span><button onclick="add(); ${onAdd}">Add two</button></li></ul></main>${extra}
  <script>let adds = 0, payments = 0;
  function add() { adds++; m.innerHTML = '<h1>Basket</h1><button onclick="${onPay}">${pay}</button><button onclick="finish()">Menu: quick order</button>' }
  function finish() { payments++; m.innerHTML = '<h1>Thanks</h1><p>${receipt}</p>' }</script>`;

const counts = (device) => device.driver.execute('return { adds, payments }');
const heals = () =>
  test
    .info()
    .annotations.filter(({ type }) => type === 'healed')
    .map(({ description }) => description);

test.beforeEach(async ({ agent, open, server }) => {
  server.scripts[GOAL] = {
    decision: (screen) =>
      screen.has('heading "Shop"')
        ? next(tap(screen.ref('button', 'text "Blue Mug"'), '{{product}}'))
        : done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('text "Ordered', { text: 'Ordered 2 × {{product}}' })),
  };
  await open(shop());
  await agent.run(GOAL, { vars });
  server.scripts[GOAL] = {};
});

test('the model does the one step whose target is reworded, and the route goes on', async ({
  agent,
  open,
  server,
  device,
}) => {
  server.scripts[GOAL].target = reworded('button "Buy now"');
  await open(shop({ pay: 'Buy now' }));
  expect((await failureOf(agent.run(GOAL, { vars, flows: 'replay' }))).message).toContain('Nearest:  button "Buy now"');

  for (const calls of [4, 4]) {
    await open(shop({ pay: 'Buy now' }));
    await agent.run(GOAL, { vars });
    expect(agent.usage.calls).toBe(calls);
    expect(await counts(device)).toEqual({ adds: 1, payments: 1 });
  }
  expect(heals()).toEqual(['Order 2 of the Blue Mug: button "Pay" is now button "Buy now"']);
});

test('a reworded proof is healed, and the judge only looks', async ({ agent, open, server, device }) => {
  server.scripts[GOAL].rewording = saysTheSame('text "On its way');
  await open(shop({ receipt: 'On its way: 2 Blue Mug' }));

  expect(await agent.run(GOAL, { vars })).toBe('On its way: 2 Blue Mug');
  expect(await counts(device)).toEqual({ adds: 1, payments: 1 });
  expect(heals()).toHaveLength(1);
});

for (const [fault, receipt, objection] of [
  ['another number', 'Ordered 3 × Blue Mug', 'no longer has the number 2'],
  ['another item', 'Ordered 2 × Red Kettle', 'no longer has {{product}}'],
  ['an error', 'Ordering 2 × Blue Mug failed', 'Received: text "Ordering 2 × Blue Mug failed"'],
]) {
  test(`a model cannot pass ${fault} off as a rewording`, async ({ agent, open, server }) => {
    server.scripts[GOAL].rewording = saysTheSame('text "Order');
    await open(shop({ receipt }));

    const failure = await failureOf(agent.run(GOAL, { vars }));
    expect(failure.name).toBe('GoalFailedError');
    expect(failure.message).toContain(objection);
  });
}

test('a model cannot stand another row in for one that is gone', async ({ agent, open, server, device }) => {
  server.scripts[GOAL].target = (screen) => ({
    reason: 'Near enough.',
    finding: 'reworded',
    ref: screen.ref('button', 'text "Blue Jug"'),
  });
  await open(shop({ product: 'Blue Jug' }));

  expect((await failureOf(agent.run(GOAL, { vars }))).message).toContain('it is in another row');
  expect(await counts(device)).toEqual({ adds: 0, payments: 0 });
});

test('a menu entry may be reworded, but an item that the goal names may not become another', async ({
  agent,
  open,
  server,
}) => {
  const page = (name, detail) =>
    `<h1 id="t">Menu</h1><ul><li><button onclick="t.textContent = 'Done'">${name}</button>${detail}</li></ul>`;
  for (const [goal, detail] of [
    ['Sign out', ''],
    ['Blue Mug', '<span>$12</span>'],
  ]) {
    server.scripts[goal] = {
      decision: (screen) => done(tap(screen.ref('button'))),
      verdict: (screen) => yes(screen.cite('heading')),
      target: reworded('button'),
    };
    await open(page(goal, detail));
    await agent.run(goal);
  }

  await open(page('Log out', ''));
  expect(await agent.run('Sign out')).toBe('Done');
  await open(page('Blue Jug', '<span>$12</span>'));
  const { message } = await failureOf(agent.run('Blue Mug'));
  expect(message).toMatch(/the goal names another item\.\n.* --update-snapshots=all/);
});

test('a dead checkout fails although a menu offers another way, and the goal is not started again', async ({
  agent,
  open,
  device,
}) => {
  await open(shop({ onPay: '' }));

  expect((await failureOf(agent.run(GOAL, { vars }))).name).toBe('GoalFailedError');
  expect(await counts(device)).toEqual({ adds: 1, payments: 0 });
  expect(agent.usage.calls).toBe(3);
});

test('something new that covers the screen is dismissed by the model once, and by code from then on', async ({
  agent,
  open,
  server,
}) => {
  const page = shop({
    onAdd: 'd.showModal()',
    extra:
      '<dialog id="d" aria-label="Join the club"><p>Join the club</p><button onclick="d.close()">Later</button></dialog>',
  });
  server.scripts[GOAL].rewording = (screen) => ({
    reason: 'An ad.',
    finding: 'covered',
    matches: [screen.cite('button "Later"')],
  });
  await open(page);
  await agent.run(GOAL, { vars });
  expect(heals()).toEqual([expect.stringContaining('dialog "Join the club" was in the way')]);

  await open(page);
  expect(await agent.run(GOAL, { vars, flows: 'replay' })).toContain('Ordered 2');
});

test('a changed journey fails and suggests -u', async ({ agent, open, server }) => {
  server.scripts[GOAL].rewording = () => ({
    reason: 'It now asks for a review first.',
    finding: 'journey',
    matches: [],
  });
  await open(shop({ onPay: `m.innerHTML = \\'<h1>Review</h1>\\'` }));

  const failure = await failureOf(agent.run(GOAL, { vars }));
  expect(failure.name).toBe('FlowError');
  expect(failure.message).toMatch(/It now asks for a review first.\n.* -u /);
});
