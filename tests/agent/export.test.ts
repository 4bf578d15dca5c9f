// What `flows export` prints has to fail where the replay of its flow does.
import { exportFlow } from '../../dist/flows/export/module.js';
import { expect, failureOf, test as base } from './harness.js';

const test = base.extend({
  /** Runs the export of a route on a page. These pages are there at once, so it is made not to wait. */
  run: ({ open, device }, use) =>
    use(async (route, html, kind = 'run') => {
      const routes = [{ from: [], steps: [], proof: [], ...route }];
      const { code } = exportFlow({ key: { platform: 'web', kind, goal: 'Go' }, routes });
      const hasty = code.replace(/const TIMEOUT = \w+/, 'const TIMEOUT = 1').replace('timeout: TIMEOUT, ', '');
      const { go } = await import(`data:text/javascript,${encodeURIComponent(hasty)}`);
      await open(`<meta charset="utf-8"><h1>Shop</h1>${html}`);
      return go(device.driver, { count: '2' });
    }),
});

const outcomeOf = (call) =>
  call.then(
    () => 'passes',
    (error) => (error.code === 'ERR_ASSERTION' ? 'fails' : error.message),
  );
const tap = (name, ...effect) => ({ action: { do: 'tap', on: { role: 'button', name } }, effect });

test('a wildcard stands for data, and a number for the whole of one', async ({ run }) => {
  const [order, field] = [
    { role: 'text', name: 'Order {{*}}' },
    { role: 'field', name: 'Code', value: '{{*}}' },
  ];
  const items = { role: 'text', name: '{{*}}{{count}} items' };
  for (const [check, html, outcome] of [
    [order, '<p>Order A7</p>', 'passes'],
    [order, '<p>Order undefined</p>', 'fails'],
    [order, '<p>Order failed</p>', 'fails'],
    [order, '<ul><li>Order failed</li></ul>', 'passes'],
    [field, '<input aria-label="Code" value="A7">', 'passes'],
    [field, '<input aria-label="Code">', 'fails'],
    [items, '<p>Cart: 2 items</p>', 'passes'],
    [items, '<p>Cart: 12 items</p>', 'fails'],
  ])
    expect.soft(await outcomeOf(run({ proof: [check] }, html)), html).toBe(outcome);

  const steps = [tap('Add', { role: 'text', name: 'Total {{*}}', is: 'changed' })];
  const adding = (total) => `<p id="sum">Total 0</p><button onclick="sum.textContent = 'Total ${total}'">Add</button>`;
  expect.soft(await outcomeOf(run({ steps }, adding(5)))).toBe('passes');
  expect.soft(await outcomeOf(run({ steps }, adding('NaN')))).toBe('fails');
});

test('words are not absent while a control says them', async ({ run }) => {
  for (const [html, outcome] of [
    ['<input aria-label="Search" value="Sold out"><select><option>Any<option>Sold out</select>', 'passes'],
    ['<select><option>Sold out</select>', 'fails'],
    ['<input type="submit" value="Sold out">', 'fails'],
    ['<img alt="Sold out" width="40" height="40">', 'fails'],
  ])
    expect.soft(await outcomeOf(run({ proof: [{ absent: 'Sold out' }] }, html)), html).toBe(outcome);
});

test('a row is not gone because a dialog covers it, or because it is further down', async ({ run }) => {
  const gone = { role: 'text', name: 'Blue Mug', is: 'gone' };
  const removing = (script) =>
    `<p id="mug">Blue Mug</p><button onclick="${script}">Remove</button><dialog id="sorry"><p>Try later</p></dialog>`;
  const route = { steps: [tap('Remove', gone)], proof: [{ absent: 'Blue Mug' }] };
  expect.soft(await outcomeOf(run(route, removing('mug.remove()')))).toBe('passes');
  expect.soft(await outcomeOf(run(route, removing('sorry.showModal()')))).toBe('fails');

  const lazy = `<p style="height: 130vh">Plate</p><p id="next"></p>
    <script>onscroll = () => (next.textContent = 'Blue Mug')</script>`;
  expect.soft(await outcomeOf(run({ proof: [gone] }, lazy))).toBe('fails');
});

test("a popup's handler fails if the popup stays", async ({ run }) => {
  const route = { from: [{ role: 'text', name: 'Rate us' }], steps: [tap('Not now')] };
  const prompt = (script) => `<div><p>Rate us</p><button onclick="${script}">Not now</button></div>`;

  await run(route, prompt('parentNode.remove()'), 'interruptions');
  expect((await failureOf(run(route, prompt(''), 'interruptions'))).message).toContain('Still on the screen');
});

test('an output is the number that the binding means, with its sign', async ({ run }) => {
  for (const [binding, text, value] of [
    [{ text: 'Total of {{count}} items: ${{#}}' }, 'Total of 2 items: $1,030.50', 1030.5],
    [{ text: '{{*}}${{#}}', part: 2, id: 'it' }, 'Balance: -$5.00', -5],
    [{ text: '{{*}}', id: 'it' }, '($5.00)', -5],
    [{ text: 'SKU-{{#}}' }, 'SKU-12', 12],
    [{ text: '{{#}} €' }, '16,50 €', 16.5],
  ] as const) {
    const read = run({ read: { binding: { ...binding, as: 'number' } } }, `<p id="it">${text}</p>`);
    expect.soft(await read, text).toBe(value);
  }
});
