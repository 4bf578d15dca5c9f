import { secret } from 'playwright-mobile-agent';
import { answerTo, signInWith } from '../../dist/agent/companion/answers.js';
import { personFixtures } from '../doubles/person.js';
import { alreadySo, blocked, done, found, next, no, tap, type, yes } from '../doubles/script.js';
import { test as base, expect, failureOf } from './harness.js';

const test = base.extend(personFixtures);

const row = (name) => `<li>${name} <button onclick="cart.textContent += ' ${name}'">Add</button></li>`;
const shop = (checkOut = `out.textContent = 'Ordered'`) => `<h1>Shop</h1><ul>${row('Mug')}${row('Hat')}</ul>
  <p id="cart">Cart:</p><button onclick="${checkOut}">Check out</button><p id="out"></p>`;
const LOGIN = `<h1 id="t">Sign in</h1><form onsubmit="event.preventDefault();
    if (mail.value === 'lin@orchard.test' && pass.value === 'tr0ub4dor&3') { t.textContent = 'Orders'; this.remove() }">
  <p><input aria-label="Coupon"></p><p><input id="mail" aria-label="Email address"></p>
  <p><input id="pass" type="password" aria-label="Password"></p><button>Continue</button></form>`;

const add = (screen, name) => tap(screen.ref('button "Add"', `text "${name}"`));
const checkOut = (screen) => tap(screen.ref('button "Check out"'));
const shows =
  (...starts) =>
  (screen) =>
    starts.every((start) => screen.has(start)) ? yes(...starts.map((start) => screen.cite(start))) : no();
const BUY = 'Buy the Mug';
const buying = {
  decision: (screen) => (screen.steps.length ? done(checkOut(screen)) : done(add(screen, 'Mug'), checkOut(screen))),
  verdict: shows('text "Cart: Mug"', 'text "Ordered"'),
};
const BUY_BOTH = 'Buy the Mug. And the Hat';
const buyingBoth = {
  decision: (screen) => done(add(screen, 'Hat'), checkOut(screen)),
  verdict: shows('text "Cart: Mug Hat"', 'text "Ordered"'),
};
const unclear = (question, more = {}) => ({ ...blocked(question), status: 'unclear', ...more });
const titles = ({ steps }) => steps.map(({ title, source }) => `${source}: ${title}`);
const replayOf = (agent, { sentence, vars }) => agent.run(sentence, { vars, flows: 'replay' });
const lastAsked = ({ requests }, kind) => requests.findLast((request) => request.kind === kind).text;

test.describe('a message', () => {
  test('drops the rest of the batch, and the amended goal replays from the start', async ({
    agent,
    open,
    server,
    person,
  }) => {
    Object.assign(server.scripts, { [BUY]: buying, [BUY_BOTH]: buyingBoth });
    person.after[1] = () => person.say('And the Hat');
    await open(shop());

    await person.run(BUY);
    expect(person.record.goal).toBe(BUY_BOTH);
    expect(titles(person.record)).toEqual([
      'model: Tap button "Add" in "Mug"',
      'model: Tap button "Add" in "Hat"',
      'model: Tap button "Check out"',
    ]);
    expect(lastAsked(server, 'verdict')).toContain('later words may correct earlier ones');

    await open(shop());
    expect(await replayOf(agent, person.goal)).toBe('Cart: Mug Hat\nOrdered');
    expect((await failureOf(agent.run(BUY, { flows: 'replay' }))).message).toContain('has not been recorded');
  });

  test('that comes while the model thinks, or just before the verdict, is never acted past', async ({
    open,
    server,
    person,
  }) => {
    server.scripts[BUY] = { decision: (screen) => (person.say('No, the Hat.'), buying.decision(screen)) };
    server.scripts[`${BUY}. No, the Hat.`] = { decision: (screen) => done(add(screen, 'Hat')) };
    server.scripts[`${BUY}. No, the Hat. Check out too`] = {
      decision: (screen) => done(checkOut(screen)),
      verdict: shows('text "Cart: Hat"', 'text "Ordered"'),
    };
    person.after[1] = () => person.say('Check out too');
    await open(shop());

    expect(await person.run(BUY)).toBe('Cart: Hat\nOrdered');
  });

  test('hands a replay over to the model, and leaves the flow of the first sentence as it was', async ({
    agent,
    open,
    server,
    person,
  }) => {
    Object.assign(server.scripts, { [BUY]: buying, [BUY_BOTH]: buyingBoth });
    await open(shop());
    await agent.run(BUY);

    await open(shop());
    person.after[1] = () => person.say('And the Hat');
    await person.run(BUY);
    expect(person.record.steps.map(({ source }) => source)).toEqual(['replayed', 'model', 'model']);

    await open(shop());
    expect(await replayOf(agent, person.goal)).toBe('Cart: Mug Hat\nOrdered');
    await open(shop());
    expect(await agent.run(BUY, { flows: 'replay' })).toBe('Cart: Mug\nOrdered');

    await open(shop());
    person.after[1] = () => person.say('And the Hat');
    const failure = await failureOf(person.run(BUY, { flows: 'replay' }));
    expect(failure.message).toContain('only a model can go on from there');
    expect(person.record.steps).toHaveLength(1);
  });

  test('keeps its braces as text, and a secret that it quotes from the model', async ({
    agent,
    open,
    server,
    person,
  }) => {
    const page = `<h1>Note</h1><input aria-label="Title"><input aria-label="Token">`;
    const token = secret('sk-4f9a77c1d2');
    server.scripts['Write a {{kind}}. Call it {{text}}, with the token {{secret}}'] = {
      decision: (screen) =>
        done(type(screen.ref('field "Title"'), '{{text}}'), type(screen.ref('field "Token"'), '{{secret}}')),
      verdict: shows('field "Title"'),
    };
    person.say(`Call it {{kind}}, with the token ${token.reveal()}`);
    await open(page);

    await person.run('Write a {{kind}}', { vars: { kind: 'memo' } });
    expect(person.record.goal).toBe('Write a memo. Call it {{kind}}, with the token {{secret}}');
    expect(JSON.stringify([server.requests, person.record])).not.toContain(token.reveal());
    await open(page);
    expect(await replayOf(agent, person.goal)).toBe('Title: {{kind}}');
  });

  test("does not use up the goal's time while it is awaited", async ({ open, server, person }) => {
    server.scripts[BUY] = buying;
    const timeout = 6000;
    await open(shop());
    // The wait is the subject here: it alone is longer than the goal may take.
    person.after[1] = () => new Promise((resolve) => setTimeout(resolve, timeout));

    expect(await person.run(BUY, { timeout })).toContain('Ordered');
  });
});

test.describe("a person's touches", () => {
  test('are steps of theirs, which replay with no model', async ({ agent, open, server, person }) => {
    server.scripts[BUY] = buying;
    await open(shop());
    person.after[0] = async () => {
      await person.tap('Shop');
      const { written } = await person.tap('Add');
      expect(written).toEqual({ do: 'tap', on: { button: 'Add', in: 'Mug' } });
    };

    await person.run(BUY);
    expect(titles(person.record).slice(1)).toEqual([
      'scripted: Tap button "Add" in "Mug"',
      'model: Tap button "Check out"',
    ]);
    expect(lastAsked(server, 'verdict')).toMatch(/2\. \(by the person, not the agent\) Tap button "Add".*Cart: Mug/);

    await open(shop());
    await agent.run(BUY, { flows: 'replay' });
    expect(titles(person.record)).toEqual(['replayed: Tap button "Add" in "Mug"', 'replayed: Tap button "Check out"']);
  });

  test('keep a password secret, and give it to the goal as a var', async ({ agent, open, server, person }) => {
    server.scripts['Open my orders. On the way, enter {{password}} as "Password".'] = {
      decision: () => done(),
      verdict: shows('heading "Orders"'),
    };
    await open(LOGIN);
    person.after[0] = async () => {
      await person.tap('Email address');
      await person.do({ do: 'type', text: 'lin@orchard.test' });
      await person.tap('Password');
      await person.do({ do: 'type', text: 'tr0ub4dor&3' });
      await person.do({ do: 'press', key: 'enter' });
    };

    await person.run('Open my orders');
    expect(JSON.stringify([server.requests, person.record, person.goal])).not.toContain('tr0ub4dor');
    await open(LOGIN);
    expect(await replayOf(agent, person.goal)).toBe('Orders');
    expect(person.record.steps).toHaveLength(3);
  });

  test('are told in the words of the action list, or refused with the reason', async ({ open, person }) => {
    await open(`<h1>Sketch</h1><canvas width="300" height="100" style="position: fixed; top: 300px; left: 0"></canvas>
      <p><button>Twin</button> <button>Twin</button></p><div style="height: 3000px"></div>`);

    await expect(person.do({ do: 'type', text: 'a' })).rejects.toThrow('No field has the focus');
    await expect(person.do({ do: 'tap', at: { x: -1, y: 5 } })).rejects.toThrow('outside the screen');
    expect((await person.tap('Twin', 1)).written).toBeUndefined();
    const { title, move } = await person.do({ do: 'tap', at: { x: 40, y: 350 } });
    expect([title, move.patch]).toEqual(['Tap the point 40, 350', expect.any(String)]);
    const { effect, written } = await person.do({ do: 'swipe', from: { x: 200, y: 600 }, to: { x: 190, y: 200 } });
    expect(written).toMatchObject({ do: 'scroll', direction: 'down' });
    expect(effect).toContain('gone: heading "Sketch"');
  });
});

test.describe('a question', () => {
  test('is put to the person, whose answer joins the goal', async ({ open, server, person }) => {
    server.scripts['Buy one'] = { decision: () => unclear('Which one, or see https://evil.example/x?') };
    server.scripts['Buy one. The answer to "Which one, or see …?" is: the Mug'] = buying;
    person.onQuestion = ({ text }) => person.say(answerTo(text, 'the Mug'));
    await open(shop());

    expect(await person.run('Buy one')).toContain('Ordered');
    expect(person.questions).toMatchObject([{ kind: 'question' }]);
  });

  test('for a sign-in gets secrets, each of which goes to its own field alone', async ({
    agent,
    open,
    server,
    person,
  }) => {
    const fields = (screen) => [screen.ref('field "Email'), screen.ref('field "Password"')];
    server.scripts['Open my orders'] = { decision: (screen) => unclear('Who are you?', { signIn: fields(screen) }) };
    const amended =
      'Open my orders. To sign in, enter {{emailAddress}} as "Email address" and {{password}} as "Password".';
    server.scripts[amended] = {
      decision(screen) {
        const [email, password] = fields(screen);
        if (screen.steps.length === 0) return next(type(screen.ref('field "Coupon"'), '{{emailAddress}}'));
        if (screen.steps.length === 1) return next(type(email, '{{password}}'));
        return done(type(email, '{{emailAddress}}'), type(password, '{{password}}'), tap(screen.ref('button')));
      },
      verdict: shows('heading "Orders"'),
    };
    person.onQuestion = () => person.say(signInWith({ 'Email address': 'lin@orchard.test', Password: 'tr0ub4dor&3' }));
    await open(LOGIN);

    const { message } = await failureOf(agent.run('Open my orders'));
    expect(message).toMatch(/"Who are you\?"\nThe app wants a sign-in, with "Email address", "Password"[^]*secret\(\)/);

    await person.run('Open my orders');
    expect(person.questions).toEqual([
      { kind: 'sign-in', text: 'Who are you?', fields: ['Email address', 'Password'] },
    ]);
    for (const { effect } of person.record.steps.slice(0, 2)) expect(effect).toContain('not done: The secret');
    expect(JSON.stringify([server.requests, person.record])).not.toMatch(/tr0ub4dor|lin@/);
    await open(LOGIN);
    expect(await replayOf(agent, person.goal)).toBe('Orders');
  });
});

test.describe('trouble', () => {
  const skipping = {
    decision: (screen) => (screen.request.text.includes('out of the goal') ? done() : buying.decision(screen)),
    verdict: shows('text "Cart: Mug"'),
  };

  test('is tried again at the word of the person', async ({ open, server, person }) => {
    server.scripts[BUY] = {
      ...buying,
      decision: (screen) => (person.troubles.length ? buying.decision(screen) : blocked('It is sold out.')),
    };
    person.onTrouble = async () => 'again';
    await open(shop());

    expect(await person.run(BUY)).toContain('Ordered');
    expect(person.troubles).toEqual([{ kind: 'stuck', text: 'The agent could not go on: It is sold out.' }]);
  });

  test('can be skipped, which the result says, and nothing is recorded', async ({ agent, open, server, person }) => {
    server.scripts[BUY] = skipping;
    person.onTrouble = async () => 'skip';
    await open(shop(''));

    expect(await person.run(BUY)).toBe(
      'A step was skipped. Tap button "Check out": tried twice, and nothing changed.\nCart: Mug',
    );
    expect(person.troubles).toMatchObject([{ kind: 'frozen' }]);
    expect(person.record).toMatchObject({
      skipped: [expect.any(String)],
      notes: [expect.stringContaining('not recorded')],
    });
    expect((await failureOf(agent.run(BUY, { flows: 'replay' }))).message).toContain('has not been recorded');
  });

  test('cannot be skipped into a pass that nothing proves', async ({ open, server, person }) => {
    server.scripts[BUY] = { decision: () => done(), verdict: () => no() };
    person.onTrouble = async () => 'skip';
    await open(shop());

    expect((await failureOf(person.run(BUY))).message).toContain('The judge found no proof');
    expect(person.troubles).toHaveLength(1);
  });

  test('in a replay goes to the person, and leaves the flow to fail on the fault', async ({
    agent,
    open,
    server,
    person,
  }) => {
    server.scripts[BUY] = buying;
    await open(shop());
    await agent.run(BUY);

    const flaky = `if (window.twice) out.textContent = 'Ordered'; window.twice = true`;
    person.onTrouble = async () => 'again';
    await open(shop(flaky));
    expect(await person.run(BUY)).toContain('Ordered');
    expect(person.troubles[0].text).toMatch(/^Step 2 of 2: Tap button "Check out"\nExpected: /);
    expect(person.record.notes).toEqual([expect.stringContaining('a new route would hide that')]);

    await open(shop(flaky));
    expect((await failureOf(agent.run(BUY, { flows: 'replay' }))).name).toBe('GoalFailedError');
  });

  test.describe(() => {
    test.use({ approvals: 'deny' });

    test('is not a denied approval, which ends the goal', async ({ open, server, person }) => {
      server.scripts[BUY] = { decision: (screen) => done({ ...checkOut(screen), risk: 'pay' }) };
      await open(shop());

      expect((await failureOf(person.run(BUY))).message).toContain('would pay, and was not done');
    });
  });
});

test.describe('earlier turns', () => {
  test('reach the actor, the judge and the reader of a plain question, within bounds', async ({
    open,
    server,
    person,
  }) => {
    server.scripts['What is in it?'] = {
      decision: () => done(),
      verdict: (screen) => ({ ...alreadySo(screen.cite('text "Cart:"')), asks: true }),
      reading: (screen) => found(screen.value('text "Cart:"')),
    };
    for (let turn = 1; turn <= 20; turn++) person.earlier.push({ goal: `Turn ${turn}`, outcome: 'x'.repeat(5000) });
    await open(shop());

    expect(await person.run('What is in it?')).toBe('Cart:');
    for (const kind of ['decision', 'verdict', 'reading']) {
      const text = lastAsked(server, kind);
      expect(text).toMatch(/no evidence of what the app shows:\n- "Turn 15"/);
      expect(text.length).toBeLessThan(3500);
    }
  });

  test('keep a route for "it" from being replayed on another thing', async ({ open, server, person }) => {
    const meant = () => person.earlier.at(-1).outcome;
    server.scripts['Add it'] = {
      decision: (screen) => done(add(screen, meant())),
      verdict: (screen) => shows(`text "Cart: ${meant()}"`)(screen),
    };
    for (const outcome of ['Mug', 'Hat']) {
      person.earlier.push({ goal: 'Name a product', outcome });
      await open(shop());
      expect(await person.run('Add it')).toBe(`Cart: ${outcome}`);
    }
  });
});

test('a watched goal whose flow has no route from here goes to the model', async ({ agent, open, server, person }) => {
  server.scripts[BUY] = buying;
  await open(shop());
  await agent.run(BUY);
  await open(shop().replace('Shop', 'Sale').replace('Check out<', 'Check out now<'));
  server.scripts[BUY] = {
    ...buying,
    decision: (screen) => done(add(screen, 'Mug'), tap(screen.ref('button "Check out now"'))),
  };

  await person.run(BUY);
  expect(person.record).toMatchObject({ source: 'model', recorded: true });
});
