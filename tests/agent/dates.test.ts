import { exportFlow } from '../../dist/flows/export/module.js';
import { assets, BOOK, booking, deliveryPage, ionicPage, setDate } from '../doubles/pickers.js';
import { done, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test as base } from './harness.js';

const test = base.extend({
  assets,
  // On a slow machine Ionic takes longer to draw than these tests let a goal wait.
  open: ({ open, device }, use) =>
    use(async (html) => {
      await open(html);
      await device.find({ heading: '{{*}}' }, { timeout: 60_000 });
    }),
});
const day = (text: string) => ({ vars: { day: new Date(text) } });
const replay = (text: string) => ({ ...day(text), flows: 'replay' as const });

const SET = 'Set {{day}}';
const setting = {
  decision: () => done(setDate('{{day}}')),
  verdict: (screen) => yes(screen.cite('text "Set to', { text: 'Set to {{*}}' })),
};
const datetime = (attributes: string) => `<ion-content><h1>Reminder</h1><p id="out">Not set</p>
  <ion-datetime value="2026-12-25T09:00" max="2030" ${attributes}></ion-datetime></ion-content>
  <script>addEventListener('ionChange', ({ target }) => target.matches('ion-datetime') && (out.textContent = 'Set to ' + target.value))</script>`;

test("a day booked in the example replays in other months, across a year's end", async ({
  agent,
  open,
  server,
  assets,
}) => {
  server.scripts[BOOK] = booking;
  await open(deliveryPage(assets, '2026-12-25T12:00'));
  await agent.run(BOOK, day('2027-02-05T12:00'));

  await open(deliveryPage(assets, '2028-02-27T12:00'));
  expect(await agent.run(BOOK, replay('2028-02-29T12:00'))).toBe('Your delivery is booked for Feb 29, 2028');

  await open(deliveryPage(assets, '2028-02-27T12:00'));
  expect((await failureOf(agent.run(BOOK, replay('2028-02-03T12:00')))).message).toContain('2028-02-03 is disabled');
  expect((await failureOf(agent.run(BOOK, replay('2027-12-03T12:00')))).message).toContain(
    'The calendar does not page back from 2028-02 to 2027-12-03',
  );
  expect((await failureOf(agent.run(BOOK, replay('2060-01-01T12:00')))).message).toContain('paged 120 at most');
});

test('a model that pages and taps the day by hand still records a step for any day', async ({
  agent,
  open,
  server,
  assets,
}) => {
  server.scripts[BOOK] = {
    ...booking,
    decision: (screen) =>
      screen.has('button "Saturday, January 2"')
        ? done(tap(screen.ref('button "Saturday, January 2"')), tap(screen.ref('button "Book delivery"')))
        : next(tap(screen.ref('button "Next month"'))),
  };
  await open(deliveryPage(assets, '2026-12-25T12:00'));
  await agent.run(BOOK, day('2027-01-02T12:00'));

  await open(deliveryPage(assets, '2027-06-01T12:00'));
  expect(await agent.run(BOOK, replay('2027-06-09T12:00'))).toBe('Your delivery is booked for Jun 9, 2027');
});

test('neither a goal nor a claim about tomorrow is recorded', async ({ agent, open, server }) => {
  const [goal, claim] = ['Deliver tomorrow', 'delivery is tomorrow'];
  const verdict = (screen) => yes(screen.cite('text "Due', { text: 'Due {{*}}' }));
  server.scripts[goal] = { decision: (screen) => done(type(screen.ref('field'), '01/01/2027')), verdict };
  server.scripts[claim] = { verdict };
  await open(`<h1>Delivery</h1><input aria-label="Day" oninput="out.textContent = 'Due ' + value"><p id="out"></p>`);

  await agent.run(goal);
  await expect(agent).toSee(claim);

  expect(server.requests[0].text).toMatch(/^Today is \w+day, \d{4}-\d\d-\d\d\.$/m);
  expect((await failureOf(agent.run(goal, { flows: 'replay' }))).name).toBe('FlowError');
  await expect(agent).toSee(claim);
  expect(agent.usage.calls).toBe(4);
});

test("Ionic's calendar is paged both ways", async ({ agent, open, server, assets }) => {
  server.scripts[SET] = setting;
  await open(ionicPage(assets, datetime('presentation="date"')));

  expect(await agent.run(SET, day('2027-02-03T12:00'))).toContain('Set to 2027-02-03');
  expect(await agent.run(SET, replay('2026-11-30T12:00'))).toContain('Set to 2026-11-30');
});

test("Ionic's wheels are turned to a date and to a time", async ({ agent, open, server, assets }) => {
  server.scripts[SET] = setting;
  server.scripts['Set {{day.time}}'] = { ...setting, decision: () => done(setDate('{{day.time}}')) };

  await open(ionicPage(assets, datetime('presentation="date" prefer-wheel="true"')));
  expect(await agent.run(SET, day('2028-02-29T12:00'))).toContain('Set to 2028-02-29');
  await open(ionicPage(assets, datetime('presentation="time"')));
  expect(await agent.run('Set {{day.time}}', day('2028-02-29T14:05'))).toContain('T14:05');
});

test('today is tapped, though the calendar marks it', async ({ agent, open, server }) => {
  server.scripts[BOOK] = booking;
  const days = Array.from(
    { length: 28 },
    (_, at) => `<button ${at === 8 ? 'aria-current=date' : ''}>${at + 1}</button>`,
  );
  await open(`<h1>Delivery</h1><p>February 2027</p>
    <div id="grid" style="display: grid; grid: auto-flow 44px / repeat(7, 1fr)">${days.join('')}</div>
    <button>Book delivery</button><p id="out"></p>
    <script>for (const day of grid.children) day.onclick = () => (out.textContent = 'Your delivery is booked for Feb ' + day.textContent)
      grid.nextElementSibling.onclick = ({ target }) => target.remove()</script>`);

  expect(await agent.run(BOOK, day('2027-02-09T12:00'))).toBe('Your delivery is booked for Feb 9');
});

test('exported code sets a field, and leaves a calendar to be written by hand', async ({ device, open }) => {
  const step = (on, value) => ({ action: { do: 'setDate', on, value }, effect: [] });
  const steps = [
    step({ role: 'field', name: 'Day' }, '{{day}}'),
    step({ role: 'field', name: 'Time' }, '{{day.time}}'),
    step({ role: 'heading', name: 'Return' }, '{{day}}'),
  ];
  const { code } = exportFlow({
    key: { platform: 'web', kind: 'run', goal: SET },
    routes: [{ from: [], steps, proof: [] }],
  });
  const [run] = Object.values(await import(`data:text/javascript,${encodeURIComponent(code)}`));
  await open(`<input type="date" aria-label="Day"><input type="time" aria-label="Time"><h2>Return</h2>
    <script>oninput = ({ target }) => (document.title += ' ' + target.value)</script>`);

  const error = await failureOf(run(device.driver, { day: '2027-01-31', 'day.time': '14:30' }));

  expect(await device.driver.getTitle()).toContain('2027-01-31 14:30');
  expect(error.message).toContain('which arrow or wheel to use');
});

test('an invalid Date is refused before anything is done', async ({ agent }) => {
  const error = await failureOf(agent.run(SET, day('soon')));

  expect(error.name).toBe('ConfigError');
  expect(error.message).toContain('The var {{day}} is an invalid Date');
});

test.describe('in Cairo', () => {
  test.use({ locale: 'ar-EG', timezoneId: 'Africa/Cairo' });

  test('a calendar is paged right to left, and each field gets its own form', async ({
    agent,
    open,
    server,
    assets,
  }) => {
    const late = day('2027-01-31T22:30Z');
    server.scripts[SET] = setting;
    await open(ionicPage(assets, datetime('presentation="date" locale="ar-EG"')).replace('<html', '<html dir="rtl"'));
    expect(await agent.run(SET, late)).toContain('Set to 2027-02-01');

    const inputs = ['date', 'time', 'datetime-local', 'text'].map(
      (kind) => `<p><input type="${kind}" aria-label="${kind}"></p>`,
    );
    server.scripts['Fill in {{day}}'] = {
      decision: (screen) => done(...screen.all('field').map(({ ref }) => setDate('{{day}}', ref))),
      verdict: (screen) => yes(...screen.all('field').map(({ text }) => screen.cite(`field "${text}"`))),
    };
    const fill = async (options) => {
      await open(`<h1>Form</h1>${inputs.join('')}`);
      return (await agent.run('Fill in {{day}}', options)).split('\n');
    };
    expect(await fill(late)).toEqual([
      'date: 2027-02-01',
      'time: 00:30',
      'datetime-local: 2027-02-01T00:30',
      'text: 01/02/2027',
    ]);
    expect(await fill(replay('2027-07-04T09:15Z'))).toContain('datetime-local: 2027-07-04T12:15');
  });
});
