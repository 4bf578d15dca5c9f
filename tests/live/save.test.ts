// Chats are saved one after another into one project, whose specs the real runner then runs with no model.
import { mkdirSync, symlinkSync } from 'node:fs';
import type { Draft, LiveTask, Saved } from '../../dist/live/shapes.js';
import { blocked, done, found, no, on, tap, type, yes, type Script } from '../doubles/script.js';
import { Api, expect, SLOW, test, type Rig } from './rig.js';

test.describe.configure({ mode: 'serial' });

const PASSWORD = 'tr0ub4dor&3';
const COUPON = 'c0upon-77f1e';
const SECRETS = { TEST_COUPON: COUPON, TEST_PASSWORD: PASSWORD };
const AT = { coupon: { x: 60, y: 620 }, apply: { x: 260, y: 620 } };
const fixed = ({ x, y }) => `style="position: fixed; left: ${x - 50}px; top: ${y - 20}px; width: 100px"`;

const row = (name, price) => `<li>${name} <button onclick="add('${name}', ${price})">Add</button></li>`;
const shop = ({ hat = 8, orders = true } = {}) => `<h1>Shop</h1><ul>${row('Mug', 12)}${row('Hat', hat)}</ul>
  <p id="cart">Cart:</p><p id="total">Total: $0</p>
  <input id="pass" type="password" aria-label="Password">
  <button onclick="if (${orders} && pass.value === '${PASSWORD}') out.textContent = 'Ordered'">Order</button>
  <input type="file" aria-label="Receipt" onchange="files[0].text().then((text) => (out.textContent = text))">
  <p id="out"></p><p id="deal"></p>
  <input id="code" type="password" aria-label="Coupon" ${fixed(AT.coupon)}>
  <button ${fixed(AT.apply)} onclick="if (code.value === '${COUPON}') deal.textContent = 'Free shipping'">Apply</button>
  <script>
    let sum = 0;
    function add(name, price) { cart.textContent += ' ' + name; total.textContent = 'Total: $' + (sum += price) }
  </script>`;

const add = (screen, name) => tap(screen.ref('button "Add"', `text "${name}"`));
const shows =
  (...starts) =>
  (screen) =>
    starts.every((start) => screen.has(start)) ? yes(...starts.map((start) => screen.cite(start))) : no();
const adding = (name): Script => ({
  decision: (screen) => done(add(screen, name)),
  verdict: shows('text "Cart: '),
  rewording: () => ({ reason: 'The cart holds other things.', finding: 'broken', matches: [] }),
});
const unclear = (question, more = {}) => ({ ...blocked(question), status: 'unclear', ...more });

const TOTAL = 'What is the total?';
const HOSTILE = "Add the Hat'); process.exit(7); // `${process.exit(7)}` */ \\";
const RELAY = 'Shop on two phones, with {{coupon}}';
const NOTE = 'Apply {{coupon}}';
let rig: Rig;
let latestTask: string;

const scripts: Record<string, Script> = {
  'Add the Mug': adding('Mug'),
  'Add the Hat': adding('Hat'),
  [HOSTILE]: adding('Hat'),
  'Add one': { decision: () => unclear('Which one?') },
  'Add one. The answer to "Which one?" is: the Mug': {
    async decision(screen) {
      await rig.api.post(`/api/tasks/${latestTask}/steer`, { text: 'And the Hat' });
      return done(add(screen, 'Mug'));
    },
  },
  'Add one. The answer to "Which one?" is: the Mug. And the Hat': {
    decision: (screen) => done(add(screen, 'Mug'), add(screen, 'Hat')),
    verdict: shows('text "Cart: Mug Hat"'),
  },
  [TOTAL]: {
    decision: () => done(),
    verdict: (screen) => ({ ...yes(screen.cite('text "Total', { text: 'Total: {{*}}' })), asks: true }),
    reading: (screen) => found({ ...screen.value('text "Total'), value: screen.find('text "Total').text.slice(7) }),
  },
  [RELAY]: {
    workflow: () => ({
      title: 'Two shoppers',
      steps: [
        { name: 'mug', phone: 'alice', goal: 'Add the Mug', gives: null, after: [] },
        { name: 'hat', phone: 'bob', goal: 'Add the Hat', gives: null, after: ['mug'] },
        { name: 'read', phone: 'bob', goal: TOTAL, gives: { var: 'total', what: 'the total' }, after: [] },
        { name: 'note', phone: 'alice', goal: NOTE, gives: null, after: [] },
      ],
    }),
  },
  [NOTE]: {
    decision: (screen) => done(type(screen.ref('field "Coupon"'), '{{coupon}}'), tap(screen.ref('button "Apply"'))),
    verdict: shows('text "Free shipping"'),
  },
  Order: { decision: (screen) => unclear('Who are you?', { signIn: [screen.ref('field "Password"')] }) },
  'Order. To sign in, enter {{password}} as "Password".': {
    decision: (screen) => done(type(screen.ref('field "Password"'), '{{password}}'), tap(screen.ref('button "Order"'))),
    verdict: shows('text "Ordered"', 'text "Free shipping"'),
  },
  'Upload the receipt': {
    decision: (screen) => done(on('attach', screen.ref('button "Receipt"'), { file: 'receipt.txt' })),
    verdict: shows('text "Paid"'),
  },
};

const draft = (chat: string, request = {}) => rig.api.post<Draft>(`/api/chats/${chat}/draft`, request);
const save = (chat: string, request = {}) => rig.api.post<Saved>(`/api/chats/${chat}/save`, request);
const refusal = async (chat: string, request = {}) => {
  const { status, body } = await rig.api.call('POST', `/api/chats/${chat}/save`, request);
  return `${status} ${JSON.stringify(body)}`;
};
/** The contents of all that saving may write, by path. */
const written = () =>
  Object.fromEntries(
    rig.project
      .list()
      .filter((file) => /^(e2e|flows|outside)\//.test(file))
      .map((file) => [file, rig.project.read(file)]),
  );
/** How long a busy machine makes a test is not the subject. */
const untimed = (code: string) => code.replace(/^ *test\.setTimeout.*\n/m, '');

async function passed(goal: string, request = {}, answer?: object): Promise<LiveTask> {
  const { id } = await rig.api.post<LiveTask>('/api/tasks', { goal, ...request });
  latestTask = id;
  if (answer) {
    await rig.api.until(id, ({ cards, error }) => cards.length > 0 || !!error);
    await rig.api.post(`/api/tasks/${id}/answer`, answer);
  }
  const task = await rig.api.until(id);
  expect(task.status, JSON.stringify(task, null, 2)).toBe('passed');
  return task;
}

async function byHand({ chat, phone }: LiveTask, gestures: object[]): Promise<void> {
  const route = `/api/phones/${encodeURIComponent(phone)}`;
  await rig.api.post(`${route}/take-over`, { chat });
  for (const gesture of gestures) await rig.api.post(`${route}/gestures`, gesture);
  await rig.api.post(`${route}/hand-back`);
}

test.beforeAll(async ({ startLive }) => {
  rig = await startLive({
    html: shop(),
    scripts,
    config: { testDir: 'e2e', timeout: 120_000, use: { devicePool: { alice: {}, bob: {} } } },
  });
});

test.afterAll(() => rig.stop());

test('a chat is saved with what was said, done, asked and attached in it, and without its secrets', async () => {
  const first = await passed('Add one', {}, { text: 'the Mug' });
  const { chat } = first;
  await passed(TOTAL, { chat });
  await byHand(first, [
    { do: 'tap', at: AT.coupon },
    { do: 'type', text: COUPON },
    { do: 'tap', at: AT.apply },
  ]);
  await passed('Order', { chat }, { fields: { Password: PASSWORD } });
  await passed('Upload the receipt', { chat, files: [{ name: 'receipt.txt', base64: btoa('Paid') }] });

  const drafted = await draft(chat, { title: 'An order' });
  expect(drafted).toMatchObject({ file: 'an-order.spec.ts', problems: [], env: ['TEST_COUPON', 'TEST_PASSWORD'] });
  expect(drafted.rehearsal).toBeUndefined();
  expect(written()).toEqual({});

  const saved = await save(chat, { title: 'An order' });
  expect(saved).toMatchObject({ spec: 'e2e/an-order.spec.ts', command: 'npx playwright test e2e/an-order.spec.ts' });
  expect(rig.project.read('e2e/an-order.spec.ts')).toBe(drafted.code);
  expect(untimed(saved.code)).toBe(`import { expect, secret, test } from 'playwright-mobile-agent';

test('An order', async ({ agent, device }) => {
  await agent.run('Add one. The answer to "Which one?" is: the Mug. And the Hat');
  const answer = await agent.run('What is the total?');
  expect(answer).toBe('$20');
  await device.type({ field: 'Coupon', id: 'code' }, secret(process.env.TEST_COUPON));
  await device.tap({ button: 'Apply' });
  await agent.run('Order. To sign in, enter {{password}} as "Password".', {
    vars: { password: secret(process.env.TEST_PASSWORD) },
  });
  await agent.run('Upload the receipt', { files: ['e2e/an-order.spec.ts-files/receipt.txt'] });
});
`);
  expect(saved.flows).toHaveLength(4);
  expect(JSON.stringify(written())).not.toMatch(/tr0ub4dor|c0upon/);
});

test('chosen tasks are tried from a fresh app, and saved only if they answer as before', async () => {
  const { chat } = await passed('Add the Mug');
  const [hat, total] = [await passed('Add the Hat', { chat }), await passed(TOTAL, { chat })];
  const request = { file: 'cart/hat.spec.ts', tasks: [hat.id, total.id] };
  const before = written();

  expect((await draft(chat, request)).rehearsal).toContain('"Add the Mug" acted on the app and is left out');
  expect(await refusal(chat, request)).toMatch(/^409 .*Nothing was saved.*\$20.* before, and .*\$8.* from a fresh app/);
  expect(written()).toEqual(before);

  const { code } = await save(chat, { file: request.file, title: 'The hat' });
  expect(code).toContain(`agent.run('Add the Hat');\n  const answer = await agent.run('${TOTAL}');`);
  expect(code).toContain("toBe('$8')");
  for (const [file, content] of Object.entries(before)) expect(written()[file]).toContain(content);
});

test('a workflow on two phones is saved, after a rehearsal on both', async () => {
  const { id, chat } = await passed(RELAY, { phones: ['bob'], secrets: { coupon: COUPON } }, { choice: 'start' });
  const drafted = await draft(chat);
  expect([drafted.problems, drafted.rehearsal]).toEqual([[], undefined]);
  await rig.restart({ env: SECRETS });

  const { code } = await save(chat, { tasks: [id] });
  expect(code).toBe(drafted.code);
  expect(code).toContain("test('Two shoppers', { tag: ['@devices:2'] }, async ({ team }) => {");
  expect(code).toContain('{ vars: { coupon: secret(process.env.TEST_COUPON) } }');
  expect(code).toContain("expect(result.outputs['read']).toBe('$8');");
});

test('after a restart a chat is rehearsed, and hostile words stay words', async () => {
  const { chat } = await passed(HOSTILE);
  await rig.restart();
  expect((await draft(chat)).rehearsal).toContain('live mode was restarted');

  const { spec, flows } = await save(chat, { title: `${HOSTILE}\n\u2028;` });
  expect(spec).toMatch(/^e2e\/add-the-hat-[a-z\d-]+\.spec\.ts$/);
  expect(flows).toHaveLength(1);
});

test('nothing is overwritten, or written outside the test folder', async () => {
  const { chat } = await passed('Add the Mug');
  mkdirSync(rig.project.path('outside'));
  symlinkSync(rig.project.path('outside'), rig.project.path('e2e/link'));
  symlinkSync(rig.project.path('outside/a.spec.ts'), rig.project.path('e2e/dangling.spec.ts'));
  const before = written();

  for (const file of ['../outside/a.spec.ts', rig.project.path('outside/a.spec.ts'), 'link/a.spec.ts', 'notes.txt'])
    expect(await refusal(chat, { file })).toMatch(/^400 .*"field":"file"/);
  for (const file of ['an-order.spec.ts', 'dangling.spec.ts'])
    expect(await refusal(chat, { file })).toMatch(/^409 .*never overwrites/);
  expect(await refusal(chat, { tasks: ['none'] })).toMatch(/^400 .*"field":"tasks"/);
  expect(await refusal(chat, { tasks: [] })).toMatch(/^409 .*no goal to save/);
  expect((await draft(chat, { title: 'An order' })).file).toBe('an-order-2.spec.ts');
  expect(written()).toEqual(before);
  await rig.stop();
});

test('a pause gives lines to paste, and writes only their flows', async () => {
  const spec = (lines) => `import { expect, test } from 'playwright-mobile-agent';
    test('Paused', async ({ agent }) => {\n  const answer = 1;\n${lines}});`;
  rig.project.write({ 'e2e/paused.spec.ts': spec('await agent.pause();') });
  const { finished, output } = rig.project.start({ args: ['paused'] });
  await expect.poll(() => Api.in(output()), SLOW).toBeDefined();
  rig.api = Api.in(output())!;
  const { chat } = await passed('Add the Mug');
  await passed(TOTAL, { chat });

  const saved = await save(chat);
  await rig.api.post('/api/resume');
  expect((await finished).exitCode).toBe(0);
  expect(saved.spec).toBeUndefined();
  expect(saved.code).toBe(`// Needs { expect } from 'playwright-mobile-agent'.
await agent.run('Add the Mug');
const answer2 = await agent.run('What is the total?');
expect(answer2).toBe('$12');
`);
  expect(rig.project.read('e2e/paused.spec.ts')).toBe(spec('await agent.pause();'));
  rig.project.write({ 'e2e/paused.spec.ts': spec(saved.code) });
});

test('all that was saved passes with no model', async () => {
  const before = written();
  const run = await rig.project.run({ key: false, env: SECRETS });

  expect(
    run.tests.map(({ title, status }) => [title, status]),
    run.output,
  ).toEqual([`${HOSTILE}\n\u2028;`, 'An order', 'The hat', 'Paused', 'Two shoppers'].map((title) => [title, 'passed']));
  expect(written()).toEqual(before);
});

test('and fails once the app is broken', async () => {
  rig.site.html = shop({ hat: 9 });
  const wrongPrice = await rig.project.run({ key: false, args: ['hat.spec'] });
  expect(wrongPrice.test('The hat').message).toMatch(/Expected: "\$8"\s+Received: "\$9"/);

  rig.site.html = shop({ orders: false });
  const deadButton = await rig.project.run({ key: false, env: SECRETS, args: ['an-order'] });
  expect(deadButton.test('An order').message).toMatch(/Expected: .*"Ordered"/);
});
