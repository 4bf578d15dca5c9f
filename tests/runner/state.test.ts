import { test } from './appium.js';
import { findLeaks } from './leaks.js';
import { expect, type Run } from './project.js';

const PASSWORD = 'correct-horse-of-state';

/** It shows what it found at its start, and saves that again on its way out. */
const APP = `<h1></h1><script>
  const list = localStorage.list ?? '[]';
  document.querySelector('h1').textContent = list + ' ' + sessionStorage.theme;
  addEventListener('pagehide', () => (localStorage.list = list));
</script>`;

const SPEC = `import { expect, secret, test, webState } from 'playwright-mobile-agent';

const start = () => ({ cart: [{ id: 'mug', quantity: 1 }, { id: 'pen', quantity: 1 }], orders: [{ id: 1 }], at: 0 });
let db;
let onRead;
const appState = {
  read() {
    onRead?.(++db.at);
    return db;
  },
  write: (next) => (db = next),
  reset: () => ([db, onRead] = [start()]),
  ignore: ['at'],
};

test('not set', ({ state }) => {});

test.describe(() => {
  test.use({ appState, vars: { password: secret(process.env.PASSWORD) } });

  test('lagging', async ({ state }) => {
    onRead = (at) => at === 3 && db.orders.push({ id: 2 });
    db.cart[0].quantity = 2;
    const changes = { 'cart[id={{id}}].quantity': 2, 'orders[-1]': expect.anything() };
    await expect(state).toHaveChanged(changes, { vars: { id: 'mug' } });
    expect(await state.changes()).toHaveLength(2);
    await state.mark();
    await expect(state).toHaveChanged({});
  });

  test('late side effect', async ({ state }) => {
    db.cart[0].quantity = 2;
    onRead = (at) => at === 2 && db.cart.splice(1, 1, { id: process.env.PASSWORD });
    await expect(state).toHaveChanged({ 'cart[id=mug].quantity': 2 }, { timeout: 1 });
  });

  test('already true', ({ state }) => expect(state).toHaveChanged({ 'cart[id=mug].quantity': 1 }));
  test('negated', ({ state }) => expect(state).not.toHaveChanged({}));

  test('bad path', async ({ state }) => {
    await state.write({ cart: [{ id: secret(process.env.PASSWORD) }] });
    await state.read('cart[id=mug]');
  });

  test.describe(() => {
    test.beforeAll(({ state }) => state.write({ kept: true }));
    test('after beforeAll', async ({ state }) => expect(await state.read()).toEqual({ kept: true }));
  });

  test('device alone', ({ device }) => expect(db).toEqual(start()));
});

test.describe(() => {
  const storage = webState({ keys: ['list'], session: ['theme'] });
  test.use({ appState: { ...storage, reset: async ({ driver }) => (await driver()).getUrl() } });

  test('storage', async ({ state, device }) => {
    await state.write({ list: [1], theme: 'dark' });
    expect(await device.driver.$('h1').getText()).toBe('[1] dark');
    await device.driver.execute('localStorage.list = "[1,2]"; sessionStorage.clear()');
    await expect(state).toHaveChanged({ 'list[-1]': 2, theme: undefined });
    await device.driver.url('about:blank');
    await expect(state.read()).rejects.toThrow("The page in front is not the app's");
  });
});`;

let run: Run;

test.beforeAll(async ({ createProject, appium }) => {
  test.slow();
  const config = { use: { appium, pictures: 'off' } };
  const project = await createProject({ html: APP, files: { 'a.spec.ts': SPEC }, config });
  run = await project.run({ env: { PASSWORD } });
});

const expectPassed = (title: string) => expect(run.test(title)).toMatchObject({ message: '', status: 'passed' });

test('toHaveChanged waits for a change that is saved late', () => expectPassed('lagging'));

test('a side effect fails the test with its diff, though it comes a moment after the change', () => {
  expect(run.test('late side effect').message).toContain(
    'Changes that were not expected:\n- cart[id=pen]: {"id": "pen", "quantity": 1}\n+ cart[id=',
  );
});

test('what would pass without any change is refused', () => {
  expect(run.test('already true').message).toContain('Expected: 1\nReceived: no change, since that was already true');
  expect(run.test('negated').message).toContain('toHaveChanged has no .not');
  expect(run.test('not set').message).toContain('the option appState is not set');
});

test('no secret in the state reaches a report', () => {
  expect(run.test('bad path').message).toContain('The id of its items: "{{password}}"');
  expect(findLeaks({ output: run.output, report: JSON.stringify(run.report) }, [PASSWORD])).toEqual([]);
});

test('the state is reset for a test that only uses the device, but not after a beforeAll has written it', () => {
  expectPassed('after beforeAll');
  expectPassed('device alone');
});

test('the page shows what webState wrote, even if it saves on its way out', () => expectPassed('storage'));
