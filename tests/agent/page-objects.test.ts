import { createRequire } from 'node:module';
import { $, $$, browser, expect as wdioExpect } from '@wdio/globals';
import { secret, test as plain } from 'playwright-mobile-agent';
import { expect, failureOf, test } from './harness.js';

const FORM = `<h1>Form</h1><input id="name" aria-label="Name"><ul><li>One</li><li>Two</li></ul>
  <button id="go" onclick="setTimeout(() => this.insertAdjacentHTML('afterend', '<p id=late>Done</p>'), 300)">Go</button>`;

/** The steps that a piece of a test reports, with those within them, as the runner's own list has them. */
async function stepsOf(work) {
  const flat = ({ steps }) => steps.flatMap((step) => [step, ...flat(step)]);
  await test.step('watched', work);
  const info = test.info() as unknown as { _steps: { title: string; steps: [] }[] };
  const all = flat(info._steps.findLast(({ title }) => title === 'watched'));
  return all.filter(({ category }) => category === 'test.step');
}
const titlesOf = async (work) => (await stepsOf(work)).map(({ title }) => title);

test('shows one step for each call, at its line, however often it polls', async ({ open, device }) => {
  await open(FORM);
  const steps = await stepsOf(async () => {
    await $('#name').setValue('Ada');
    await (await device.driver.$('#go').getElement()).click();
    expect(await $('#late').getText()).toBe('Done');
    await browser.waitUntil(() => $('#late').isDisplayed());
    expect(await $$('li').map((item) => item.getText())).toEqual(['One', 'Two']);
    for await (const item of $('ul').$$('li')) await item.isExisting();
    await $$('li')[1].click();
    await browser.action('key').down('a').up('a').perform();
    await wdioExpect($('#late')).not.toHaveText('Failed');
    expect(await browser.execute((element) => element.id, await $('#go').getElement())).toBe('go');
  });

  expect(steps.map(({ title }) => title)).toEqual([
    "$('#name').setValue('Ada')",
    "$('#go').click()",
    "$('#late').getText()",
    'browser.waitUntil(…)',
    "$$('li')[0].getText()",
    "$$('li')[1].getText()",
    "$('ul').$$('li')[0].isExisting()",
    "$('ul').$$('li')[1].isExisting()",
    "$$('li')[1].click()",
    "browser.action('key').perform()",
    "expect($('#late')).not.toHaveText('Failed')",
    "browser.execute(…, $('#go'))",
  ]);
  expect(new Set(steps.map(({ location, stack }) => (location ?? stack[0]).file))).toEqual(new Set([test.info().file]));
});

test('serves the CommonJS copy of the globals, and the bare ones', async ({ open }) => {
  await open(FORM);
  const required = createRequire(import.meta.url)('@wdio/globals');

  expect(required.$).not.toBe($);
  expect(await required.$('h1').getText()).toBe('Form');
  expect(await globalThis.$$('li').length).toBe(2);
  await globalThis.browser.url('/?relative');
  expect(await globalThis.driver.getUrl()).toContain('/?relative');
});

test("fails with WebdriverIO's own errors, at the caller's line", async ({ open, device }) => {
  await open(FORM);
  expect(device.driver.options.waitforTimeout).toBe(5000);
  device.driver.options.waitforTimeout = 100;

  const error = await failureOf($('#none').click());
  expect(error.message).toBe(`Can't call click on element with selector "#none" because element wasn't found`);
  expect(error.stack.split('\n')[1]).toContain('page-objects.test.ts');
  expect((await failureOf(wdioExpect($('h1')).toHaveText('Other', { wait: 0 }))).message).toContain('Other');
  expect(() => browser.reloadSession()).toThrow("Use device.reset('relaunch')");
});

test('lets the agent out of a frame, and gives the frame and the timeouts back', async ({ open, device }) => {
  await open('<button onclick="this.textContent=`Tapped`">Outer</button><iframe srcdoc="<h1>Inner</h1>"></iframe>');
  await browser.switchFrame($('iframe'));
  await browser.setTimeout({ script: 1 });

  await device.tap({ button: 'Outer' });
  await device.find({ button: 'Tapped' });

  expect(await browser.getTimeouts()).toMatchObject({ script: 1 });
  await browser.setTimeout({ script: 5000 });
  expect(await $('h1').getText()).toBe('Inner');
});

const WAYS = {
  whole: (value) => $('#name').setValue(value),
  'as an array of keys': (value) => browser.keys([...value]),
  'one character at a time': async (value) => {
    for (const character of value) await $('#name').addValue(character);
  },
  'in an address': (value) => browser.url(`/?pin=${value}`),
};
for (const [at, [way, type]] of Object.entries(WAYS).entries())
  test(`keeps a revealed secret that is sent ${way} out of steps and later screens`, async ({ open, device }) => {
    const pin = secret(`739${at}`);
    await open(`<input id="name" autofocus oninput="echo.textContent='PIN '+value"><p id="echo"></p>
      <script>echo.textContent = location.search.replace('?pin=', 'PIN ')</script>`);
    await $('#name').click();

    const titles = await titlesOf(() => type(pin.reveal()));

    expect(titles.join()).toContain('[secret]');
    expect(titles.join()).not.toMatch(/\d/);
    expect(await $('#echo').getText()).toBe(`PIN ${pin.reveal()}`);
    await device.find({ text: 'PIN [secret]' });
    const error = await failureOf(browser.execute(() => Promise.reject(new Error(document.body.innerText))));
    expect(error.stack).toContain('PIN [secret]');
  });

test.describe.serial('once a test has ended', () => {
  let kept;
  let resume;
  let straggler;
  let waiting;

  test('its commands may still be under way', async ({ open, device }) => {
    await open(FORM);
    kept = { driver: device.driver, element: await $('#go').getElement() };
    straggler = failureOf(new Promise((resolve) => (resume = resolve)).then(() => device.driver.$('#go').click()));
    waiting = failureOf($('#next').click());
    await browser.setTimeout({ implicit: 1 });
    expect(await kept.element.isExisting()).toBe(true);
  });

  test('none reaches the phone of the next, which has none of its settings', async ({ open }) => {
    await open('<button id="go" onclick="remove()">Go</button><button id="next" onclick="remove()">Next</button>');
    resume();

    for (const error of [
      await straggler,
      await failureOf(kept.driver.getTitle()),
      await failureOf(kept.element.click()),
    ])
      expect(error.message).toContain('belongs to a test that has ended');
    await waiting;
    expect(await $$('button').length).toBe(2);
    expect(await browser.getTimeouts()).toMatchObject({ implicit: 0 });
  });
});

plain('says to ask for the device in a test that did not', () => {
  expect(() => $('h1')).toThrow('only while a test or hook that has the device fixture runs');
  expect(() => browser.isAndroid).toThrow('{ auto: true }');
});
