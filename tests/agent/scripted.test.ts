// device.tap, device.type and device.find.
import { secret } from 'playwright-mobile-agent';
import { expect, failureOf, test } from './harness.js';

const rows = ['Red Kettle', ...Array.from({ length: 40 }, (_, at) => `Plate ${at}`), 'Blue Mug'];
const SHOP = `<h1>Shop</h1><p id="note">Nothing yet</p>
  <label>Coupon <input id="coupon"></label> <button id="pay" disabled>Pay</button>
  <ul>${rows.map((name) => `<li style="height: 40px"><span>${name}</span><button onclick="added.push('${name}')">Add</button></li>`).join('')}</ul>
  <script>const added = []</script>`;

test('a tap scrolls to the row that it names, counts as a step, and asks no model', async ({ device, agent, open }) => {
  await open(SHOP);
  await device.tap({ button: 'Add', in: '{{product}}' }, { vars: { product: 'Blue Mug' } });
  await device.tap({ button: 'Add', position: 1 });
  expect(await device.driver.execute('return added')).toEqual(['Blue Mug', 'Red Kettle']);
  expect(agent.usage).toMatchObject({ steps: 2, calls: 0 });
});

test('a step waits for its target to come and to be enabled, and find does not mind a disabled one', async ({
  device,
  open,
}) => {
  await open(SHOP);
  expect(await device.find({ button: 'Pay' })).toMatchObject({ id: 'pay', disabled: true });
  expect((await failureOf(device.tap({ button: 'Pay' }, { timeout: 100 }))).message).toContain(
    'still disabled after 0.1 s',
  );

  await device.driver.execute(`pay.onclick = () => setTimeout(() => (note.textContent = 'Order 4711'), 400);
    setTimeout(() => (pay.disabled = false), 400)`);
  await device.tap({ button: 'Pay' }, { timeout: 30_000 });
  expect((await device.find({ text: 'Order {{#}}' }, { timeout: 30_000 })).name).toBe('Order 4711');
});

test('text is typed as it is, and a secret stays masked', async ({ device, open }) => {
  await open(SHOP);
  await device.type({ field: 'Coupon' }, '{{braces}} "and" 💰');
  expect((await device.find({ field: 'Coupon' })).value).toBe('{{braces}} "and" 💰');

  await device.type({ field: 'Coupon' }, secret('tZ8-scripted-77'));
  expect(await device.driver.execute('return coupon.value')).toBe('tZ8-scripted-77');
  expect((await device.find({ field: 'Coupon' })).value).toBe('{{secret}}');
});

test('nothing is tapped on a guess: not one of two, not a renamed control, and not one with another id', async ({
  device,
  open,
}) => {
  await open(`<button id="save" onclick="taps++">Keep</button>
    <button onclick="taps++">Open</button> <button onclick="taps++">Open</button><script>let taps = 0</script>`);
  const messageOf = async (target) => (await failureOf(device.tap(target, { timeout: 0 }))).message;
  expect(await messageOf({ button: 'Open' })).toContain('2 elements match it');
  expect(await messageOf({ button: 'Save', id: 'save' })).toContain('Nearest:  button');
  expect(await messageOf({ button: 'Keep', id: 'keep' })).toContain('Expected: button "Keep" with the id "keep"');
  expect(await device.driver.execute('return taps')).toBe(0);
});

test('a wrong target or text is an error that points at the spec', async ({ device }) => {
  const errors = await Promise.all(
    [
      device.tap({ buton: 'Save' }),
      device.tap('Save'),
      device.find({ button: 'A', link: 'B' }),
      device.type({ field: 'A' }, 5),
      device.tap({ button: 'Add', position: 0 }),
    ].map(failureOf),
  );
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('Did you mean'),
    expect.stringContaining("such as { button: 'Save' }"),
    expect.stringContaining('one role with its name'),
    expect.stringContaining('needs text or a secret()'),
    expect.stringContaining('the first row is 1'),
  ]);
  for (const { name, stack } of errors)
    expect([name, stack]).toEqual(['ConfigError', expect.stringContaining('scripted.test.ts')]);
});
