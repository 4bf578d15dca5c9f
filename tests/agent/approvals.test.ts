import { done, on, yes } from '../doubles/script.js';
import { expect, failureOf, test as base } from './harness.js';

const shop = (label = 'Finish') =>
  `<h1>Checkout</h1><button id="pay" onclick="out.textContent = 'Paid ' + ++paid">${label}</button><p id="out"></p>
  <script>let paid = 0</script>`;
const paying = (risk) => ({
  decision: (screen) => done(on('tap', screen.ref('button'), { risk })),
  verdict: (screen) => yes(screen.cite('text "Paid', { text: 'Paid {{*}}' })),
});

const test = base.extend({
  /** `answer` decides, and `asks` is what it was asked. */
  person: ({}, use) => use({ asks: [], answer: () => true }),
  approvals: ({ person }, use) =>
    use({ timeout: 1500, decide: (request) => (person.asks.push(request), person.answer(request)) }),
  paid: ({ device }, use) => use(() => device.driver.execute('return paid')),
});

test('one yes covers the app for the test', async ({ agent, open, server, person, site, paid }) => {
  server.scripts['Settle up'] = paying('pay');
  await open(shop());

  await agent.run('Settle up', { flows: 'off' });
  await agent.run('Settle up', { flows: 'off' });

  expect(await paid()).toBe(2);
  expect(person.asks).toMatchObject([
    { risk: 'pay', action: 'Tap button "Finish"', goal: 'Settle up', app: new URL(site.url).origin },
  ]);
});

test('the mark is kept in the flow, so a replay asks too, as it does in another app', async ({
  agent,
  device,
  open,
  server,
  person,
  site,
  paid,
}) => {
  server.scripts['Settle up'] = paying('pay');
  await open(shop());
  await agent.run('Settle up');
  person.answer = () => false;
  await device.openLink(site.url.replace('127.0.0.1', 'localhost'));

  const error = await failureOf(agent.run('Settle up', { flows: 'replay' }));

  expect(error.message).toContain('Tap button "Finish" would pay, and was not done: approvals.decide said no.');
  expect(await paid()).toBe(0);
});

const NO_YES = {
  'nobody answered in 1.5 s': () => new Promise(() => {}),
  'approvals.decide threw: offline': () => Promise.reject(new Error('offline')),
  'approvals.decide returned neither true nor false': () => 'no',
};

for (const [why, answer] of Object.entries(NO_YES)) {
  test(`nothing is done when ${why}`, async ({ agent, open, server, person, paid }) => {
    server.scripts['Settle up'] = paying('pay');
    person.answer = answer;
    await open(shop());

    // The wait is none of the goal's time.
    expect((await failureOf(agent.run('Settle up', { timeout: 1400 }))).message).toContain(why);
    expect(await paid()).toBe(0);
  });
}

test('a yes is not spent on what has taken the target’s place', async ({
  agent,
  device,
  open,
  server,
  person,
  paid,
}) => {
  const { decision } = paying('pay');
  server.scripts['Settle up'] = {
    decision: (screen) => (screen.steps.length ? { ...done(), status: 'blocked' } : decision(screen)),
  };
  person.answer = () => device.driver.execute('pay.textContent = "Subscribe"; return true');
  await open(shop());

  expect((await failureOf(agent.run('Settle up'))).message).toContain('changed while the approval was awaited');
  expect(await paid()).toBe(0);
});

test.describe(() => {
  test.use({ approvals: 'deny' });

  test("'deny' stops a risky step, also one that the model did not mark, and no other", async ({
    agent,
    open,
    server,
    paid,
  }) => {
    server.scripts['Settle up'] = paying('pay');
    server.scripts['Go on'] = paying(null);
    await open(shop());
    expect((await failureOf(agent.run('Settle up'))).message).toContain("the option approvals is 'deny'");
    await open(shop('Pay now'));
    expect((await failureOf(agent.run('Go on'))).message).toContain('would pay');
    expect(await paid()).toBe(0);

    await open(shop('Next'));
    expect(await agent.run('Go on')).toBe('Paid 1');
  });
});
