import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { secret } from 'playwright-mobile-agent';
import { z } from 'zod';
import { keypadPage } from '../apps/codes.js';
import { blocked, done, found, next, no, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const RATING = ['a prompt to rate the app', 'Decline it for good'] as const;
const SALE = ['a sale', 'Close it'] as const;
const ORDER = 'Add a mug and order it';
const REQUESTS = ['undici:request:create', 'http.client.request.start'];
const strictly = { flows: 'replay' };

/** `on` says what else happens at the start, at "Add" and at "Order". */
const shop = (on: { start?: string; add?: string; order?: string } = {}, title = 'Shop') => `
<h1>${title}</h1><p id="count">Mugs: 0</p><p id="state">Not ordered</p>
<button onclick="add()">Add</button><button onclick="order()">Order</button>
<script>
  let mugs = 0;
  function popup(texts, buttons) {
    const dialog = document.body.appendChild(document.createElement('dialog'));
    dialog.innerHTML = texts.map((text) => '<p>' + text + '</p>').join('');
    for (const [label, then] of Object.entries(buttons))
      dialog.appendChild(Object.assign(document.createElement('button'), { textContent: label })).onclick = () => {
        if (then !== 'dead') dialog.remove(), then?.();
      };
    dialog.showModal();
  }
  const sure = (then) => popup(['Ask again?'], { Never: then });
  const rating = ({ more = [], then, later = () => sure(then) } = {}) =>
    popup(['Enjoying it?', ...more], { Later: later, Stars: () => (state.textContent = 'Rated') });
  const sale = () => popup(['Half price'], { Close: undefined });
  function add() { count.textContent = 'Mugs: ' + ++mugs; ${on.add ?? ''} }
  function order() { ${on.order ?? ''}; state.textContent = 'Ordered ' + mugs; }
  ${on.start ?? ''}
</script>`;

/** Takes any dialog for the rating prompt, or for the sale. */
const popup = (screen) => ({
  reason: 'It is there.',
  popup: screen.has('button "Close"') ? 2 : 1,
  refs: [screen.ref('button')],
});
const closer = (screen) => ['Later', 'Close'].map((name) => `button "${name}"`).find((line) => screen.has(line));

test.beforeEach(({ server: { scripts } }) => {
  scripts[ORDER] = {
    popup,
    decision(screen) {
      if (closer(screen)) return next(tap(screen.ref(closer(screen)), 'interruption'));
      if (screen.has('text "Ordered')) return done();
      const [add, order] = ['button "Add"', 'button "Order"'].map((line) => tap(screen.ref(line)));
      return screen.has('text "Mugs: 0"') ? done(add, order) : done(order);
    },
    verdict: (screen) => yes(screen.cite('text "Ordered 1"')),
    target: () => ({ reason: 'It is hidden.', finding: 'broken', ref: null }),
    rewording: () => ({ reason: 'It is hidden.', finding: 'broken', matches: [] }),
  };
  scripts[RATING[1]] = {
    decision: (screen) =>
      screen.has('button "Later"')
        ? next(tap(screen.ref('button "Later"'), 'interruption'))
        : screen.has('button "Never"')
          ? done(tap(screen.ref('button "Never"')))
          : blocked('It is not there.'),
  };
  scripts[SALE[1]] = { decision: (screen) => done(tap(screen.ref('button "Close"'))) };
});

/** Records the goal and the rating prompt. */
async function record({ agent, open }, options?) {
  const handler = await agent.whenSeen(...RATING, options);
  await open(shop({ add: 'rating()' }));
  await agent.run(ORDER);
  return handler;
}

test('a popup is handled in each try of a goal', async ({ agent, open }) => {
  await record({ agent, open });
  await open(shop({ start: 'let fails = 1', add: `rating(); if (fails--) count.textContent = 'Mugs: ' + --mugs` }));
  expect(await agent.run(ORDER, { ...strictly, retries: 1 })).toBe('Ordered 1');
});

test('a popup is recorded once, and is then closed at any step, on any screen, or not at all', async ({
  agent,
  open,
  server,
}) => {
  await record({ agent, open });
  const { calls } = agent.usage;
  expect(server.requests.filter(({ kind }) => kind === 'popup')).toHaveLength(1);
  expect(server.requests.at(-1).text).not.toMatch(/Enjoying|Later|Never/);

  for (const on of [{}, { start: 'rating()' }, { order: 'rating()' }, { add: 'rating()', order: 'rating()' }]) {
    await open(shop(on));
    const { steps } = agent.usage;
    expect(await agent.run(ORDER, strictly)).toBe('Ordered 1');
    expect(agent.usage.steps - steps).toBe(2 + 2 * Object.keys(on).length);
  }
  expect(agent.usage.calls).toBe(calls);

  server.scripts['The title'] = { reading: (screen) => found(screen.value('heading')) };
  server.scripts['no mugs'] = { verdict: (screen) => yes(screen.cite('text "Mugs: 0"')) };
  for (const options of [{}, strictly]) {
    await open(shop({ start: 'rating()' }, 'Outlet'));
    expect(await agent.read('The title', { ...options, output: z.string() })).toBe('Outlet');
    await open(shop({ start: 'rating()' }, 'Outlet'));
    await expect(agent).toSee('no mugs', options);
    await open(shop({ start: 'rating()' }, 'Outlet'));
    expect(await agent.sees('no mugs', strictly)).toBe(true);
  }
  expect(agent.usage.calls).toBe(calls + 2);
});

test('a handler whose popup never comes costs no call and no device command', async ({ agent, open }) => {
  let commands = 0;
  const count = () => commands++;
  const replay = async () => {
    await open(shop());
    commands = 0;
    await agent.run(ORDER, strictly);
    return commands;
  };
  const unmet = await agent.whenSeen(...RATING);
  await open(shop());
  await agent.run(ORDER);
  expect(agent.usage.calls).toBe(2);
  await unmet.remove();

  for (const channel of REQUESTS) subscribe(channel, count);
  const without = await replay();
  await record({ agent, open });
  expect(await replay()).toBe(without);
  expect(without).toBeGreaterThan(2);
  for (const channel of REQUESTS) unsubscribe(channel, count);
});

test('a popup that first comes in a replay needs a model once, and the error says so', async ({ agent, open }) => {
  await open(shop());
  await agent.run(ORDER);
  await agent.whenSeen(...RATING);
  await agent.whenSeen(...SALE);
  await open(shop({ add: 'rating()' }));
  expect((await failureOf(agent.run(ORDER, strictly))).message).toMatch(
    /If "a prompt to rate the app" or "a sale" is in the way, whenSeen has no recording.*OPENAI_API_KEY/,
  );

  await open(shop({ start: 'sale()', add: 'rating()' }));
  await agent.run(ORDER);
  expect(agent.usage.calls).toBe(2 + 2 + 3);
  await open(shop({ add: 'rating(); sale()' }));
  expect(await agent.run(ORDER, strictly)).toBe('Ordered 1');
});

test('an error that resembles the popup is never closed, whatever a model says', async ({ agent, open }) => {
  await record({ agent, open });
  for (const [line, options] of [
    ['Payment failed', {}],
    ['Zahlung abgelehnt', strictly],
  ] as const) {
    await open(shop({ add: `rating({ more: ['${line}'] })` }));
    const { steps } = agent.usage;
    expect((await failureOf(agent.run(ORDER, options))).message).toContain(line);
    expect(agent.usage.steps - steps).toBe(1);
  }
});

test("an error that a handler's later step closes fails the call, even one that checks no messages", async ({
  agent,
  open,
  device,
}) => {
  await record({ agent, open });
  await open(shop({ start: "rating({ later: () => popup(['Payment failed'], { Never: undefined }) })" }));
  expect((await failureOf(device.find({ heading: 'Shop' }))).message).toMatch(/In the handler.*Payment failed/s);
});

test('a tap that the popup may have taken is neither repeated nor counted as done', async ({ agent, open }) => {
  await record({ agent, open });
  await open(shop({ order: 'if (!window.asked) return (window.asked = true), rating()' }));
  const { steps } = agent.usage;
  expect((await failureOf(agent.run(ORDER))).message).toContain('Either the popup took the touch');
  expect(agent.usage.steps - steps).toBe(4);
});

test('a popup that stays, or comes back for ever, fails the goal', async ({ agent, open }) => {
  await agent.whenSeen(...RATING);
  await agent.whenSeen(...SALE);
  await open(shop({ start: 'sale()' }));
  await agent.run(ORDER);

  await open(shop({ add: "popup(['Half price'], { Close: 'dead' })" }));
  expect((await failureOf(agent.run(ORDER))).message).toMatch(/In the handler for "a sale":.*still there/s);
  await open(
    shop({ add: "(function again(a, b) { popup([a], { Close: () => again(b, a) }) })('Half price', 'Free gift')" }),
  );
  expect((await failureOf(agent.run(ORDER))).message).toContain('it came back 3 times in a row');
});

test('a goal or a claim that is about the popup keeps it', async ({ agent, open, server }) => {
  await record({ agent, open });
  const [goal, claim] = ['Rate it well', 'a rating prompt'];
  server.scripts[goal] = {
    decision: (screen) => done(tap(screen.ref('button "Stars"'))),
    verdict: (screen) => yes(screen.cite('text "Rated"')),
  };
  server.scripts[claim] = { verdict: (screen) => ({ ...no(screen.cite('heading')), absent: ['Enjoying it?'] }) };
  for (const options of [{}, strictly]) {
    await open(shop({ start: 'rating()' }));
    expect(await agent.run(goal, options)).toBe('Rated');
  }

  await expect(agent).not.toSee(claim);
  await open(shop({ start: 'rating()' }));
  const denial = expect(agent).not.toSee(claim, { ...strictly, timeout: 200 });
  expect((await failureOf(denial)).message).toContain('The popup was left alone');
});

test('a denial whose proof names the popup fails on it, though its sentence shares no word with it', async ({
  agent,
  open,
  server,
}) => {
  await record({ agent, open });
  server.scripts['any nagging'] = {
    verdict: (screen) => ({ ...no(screen.cite('heading')), absent: ['Enjoying it?'] }),
  };
  await expect(agent).not.toSee('any nagging');
  await open(shop({ start: 'rating()' }));
  const { steps } = agent.usage;
  expect((await failureOf(expect(agent).not.toSee('any nagging', { ...strictly, timeout: 200 }))).message).toContain(
    'Enjoying it?',
  );
  expect(agent.usage.steps).toBe(steps);
});

test('a handler ends after its times, and its steps count against the limits', async ({ agent, open }) => {
  await record({ agent, open }, { times: 2 });
  await open(shop({ add: 'rating()' }));
  expect(await failureOf(agent.run(ORDER, { maxSteps: 3 }))).toMatchObject({ name: 'LimitError' });
  await open(shop({ add: 'rating()' }));
  expect((await failureOf(agent.run(ORDER, strictly))).message).toContain('Enjoying it?');
});

test('a scripted step gets past the popup, or works it where it names its button', async ({ agent, open, device }) => {
  await record({ agent, open });
  await open(shop({ start: 'rating()', add: 'rating()' }));
  await device.tap({ button: 'Add' });
  await device.tap({ button: 'Stars' });
  expect(await device.find({ text: 'Rated' })).toMatchObject({ name: 'Rated' });
});

test('a PIN is entered once, after the popup over its keypad has been closed', async ({
  agent,
  open,
  device,
  server,
}) => {
  const unlock = 'Unlock with {{pin}}';
  const vars = { pin: secret('4071') };
  const sale = `<dialog><p>Half price</p><button onclick="this.parentNode.remove()">Close</button></dialog>
    <script>document.querySelector('dialog').showModal()</script>`;
  server.scripts[unlock] = {
    popup: (screen) => ({ ...popup(screen), popup: 1 }),
    decision: (screen) =>
      closer(screen)
        ? next(tap(screen.ref(closer(screen)), 'interruption'))
        : done({ do: 'enterCode', text: '{{pin}}' }),
    verdict: (screen) => yes(screen.cite('text "Unlocked')),
  };
  await agent.whenSeen(...SALE);

  for (const [over, options] of [
    [sale, {}],
    [sale, strictly],
    ['', strictly],
  ] as const) {
    await open(keypadPage({ pin: '4071', readout: 'digits' }) + over);
    const { steps } = agent.usage;
    expect(await agent.run(unlock, { ...options, vars })).toBe('Unlocked');
    expect([await device.driver.execute('return taps'), agent.usage.steps - steps]).toEqual([4, over ? 2 : 1]);
  }
  expect(server.requests.map(({ text }) => text).join()).not.toContain('4071');
});

test('bad arguments are refused at once', async ({ agent }) => {
  await expect(agent.whenSeen('a sale', async () => {})).rejects.toThrow('whenSeen takes two sentences');
  await expect(agent.whenSeen(...SALE, { times: 0 })).rejects.toThrow('The option times is 0');
  await expect(agent.whenSeen(...SALE, { time: 1 })).rejects.toThrow('Did you mean');
});
