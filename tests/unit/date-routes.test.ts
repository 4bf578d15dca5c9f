import { mock } from 'node:test';
import { expect, test } from '@playwright/test';
import { wordingOf } from '../../src/core/vars.js';
import { whyMovesAreDated, whyRouteIsDated } from '../../src/flows/record/dated.js';
import { arrowsOf, calendarsOn } from '../../src/screen/pickers/calendar.js';
import { turnFor } from '../../src/screen/pickers/turns.js';
import { PARTS, wheelsOn } from '../../src/screen/pickers/wheels.js';
import { button, field, named, screenOf, text } from './screens.js';

const at = (instant: string) => mock.timers.enable({ apis: ['Date'], now: new Date(instant) });
test.afterEach(() => mock.timers.reset());

const saying = (sentence, vars = {}) => wordingOf(sentence, vars, { locale: 'en-US', timezoneId: 'America/New_York' });
const box = (x, y, width = 50) => ({ bounds: { x, y, width, height: 50 } });

/** January 2027, under a header whose buttons have no words that could help. */
function january(label: (day: number) => string, { title = 'January 2027', isMirrored = false } = {}) {
  const x = (column) => 50 * (isMirrored ? 6 - column : column);
  const days = Array.from({ length: 31 }, (_, at) =>
    button(label(at + 1), box(x((at + 5) % 7), 200 + 50 * Math.floor((at + 5) / 7))),
  );
  const header = [button('A', box(x(5), 100)), button('B', box(x(6), 100))];
  return screenOf(
    button('Close', box(0, 0)),
    ...(title ? [button(title, box(x(2), 100, 140))] : []),
    ...header,
    ...days,
  );
}
const labels = (locale, options) => (day) => new Date(2027, 0, day).toLocaleDateString(locale, options);
const SPOKEN = { weekday: 'long', month: 'long', day: 'numeric' };

for (const [kind, locale, screen] of [
  ['labels that have no year', 'en-US', january(labels('en-US', SPOKEN))],
  ['no heading', 'de-DE', january(labels('de-DE', { day: '2-digit', month: 'long', year: 'numeric' }), { title: '' })],
  ['bare numbers', 'ja-JP', january(String, { title: '2027年1月' })],
  ['weeks from right to left', 'ar-EG', january(labels('ar-EG', SPOKEN), { title: 'يناير ٢٠٢٧', isMirrored: true })],
] as const) {
  test(`a calendar with ${kind} is read, and its arrows are found`, () => {
    const [calendar, ...others] = calendarsOn(screen, locale);

    expect(others).toEqual([]);
    expect(calendar.cells.map(({ day }) => day)).toEqual(
      Array.from({ length: 31 }, (_, at) => ({ year: 2027, month: 1, day: at + 1 })),
    );
    expect(arrowsOf(calendar, screen).map(({ name }) => name)).toEqual(['A', 'B']);
  });
}

for (const [locale, shown, wanted] of [
  ['de-DE', ['25.', 'Dezember', '2026'], ['2027', 'Januar', '2.']],
  ['ja-JP', ['2026年', '12月', '25日'], ['2027年', '1月', '2日']],
  ['ar-EG', ['٢٠٢٦', 'ديسمبر', '٢٥'], ['٢٠٢٧', 'يناير', '٢']],
  ['en-US', ['Today', "9 o'clock", '41 minutes', 'AM'], ['Jan 2', '2', '05', 'PM']],
] as const) {
  test(`wheels that show ${shown.join(' ')} are each told their part`, () => {
    const screen = screenOf(
      ...shown.map((value, at) => ({ role: 'picker', name: '', value, isWheel: true, ...box(90 * at, 0) })),
    );
    const [wheels] = wheelsOn(screen, locale);
    const setting = { day: { year: 2027, month: 1, day: 2 }, time: { hour: 14, minute: 5 }, locale };

    expect(PARTS.flatMap((part) => turnFor(part, wheels, setting)?.texts[0] ?? [])).toEqual(wanted);
  });
}

const form = screenOf(field('Day'));
const move = (action, before = form) => ({ action, before, after: before });
const typing = (typed, before = form) => move({ do: 'type', on: named(before, 'Day'), text: typed }, before);
const proving = (name, more = {}) => ({ from: [], steps: [], proof: [{ role: 'text', name }], ...more });

for (const [when, instant, tomorrow] of [
  ["a month's end", '2027-01-31T17:00Z', '2027-02-01'],
  ["a year's end, which is over in UTC", '2027-01-01T03:00Z', '2027-01-01'],
  ['the night when clocks go forward', '2027-03-14T04:30Z', '2027-03-14'],
]) {
  test(`tomorrow is not recorded at ${when}, in words that no list has either`, () => {
    at(instant);
    const shown = `Due ${new Date(`${tomorrow}T12:00`).toLocaleDateString('en-US', { dateStyle: 'medium' })}`;

    for (const wording of ['Deliver tomorrow', 'Danfon yfory'].map((sentence) => saying(sentence))) {
      expect(whyMovesAreDated([move({ do: 'setDate', value: tomorrow })], wording)).toContain(tomorrow);
      expect(whyMovesAreDated([typing(tomorrow)], wording)).toContain('pass a Date');
      expect(whyRouteIsDated(proving(shown), [], wording)).toContain(tomorrow);
    }
  });
}

test('a day that was tapped on a calendar or a chip is not recorded', () => {
  at('2026-12-31T17:00Z');
  const screen = january(String);
  const tapping = (name) => proving('Booked', { steps: [{ action: { do: 'tap', on: { role: 'button', name } } }] });

  expect(whyMovesAreDated([move({ do: 'tap', on: named(screen, '1') }, screen)], saying('Danfon yfory'))).toContain(
    '2027-01-01',
  );
  for (const chip of ['Fri {{#}}', '1'])
    expect(whyRouteIsDated(tapping(chip), [], saying('Deliver tomorrow'))).toContain('"tomorrow"');
  expect(whyRouteIsDated(tapping('Tomorrow'), [], saying('Deliver tomorrow'))).toBeUndefined();
  expect(whyRouteIsDated(tapping('Mon'), [], saying('Repeat every Monday'))).toBeUndefined();
});

test('a wildcard or a digest does not hide the day of a claim that counts from today', () => {
  at('2026-12-31T17:00Z');
  const screens = [screenOf(text('Due Jan 1'))];
  const sentences = [
    'due next Friday',
    'due in three days',
    'morgen fällig',
    '明日届く',
    'التسليم غدًا',
    'доставка в пятницу',
  ];

  for (const sentence of sentences)
    expect(whyRouteIsDated(proving('Due {{*}}'), screens, saying(sentence)), sentence).toContain('2027-01-01');
  expect(whyRouteIsDated(proving('Due', { judged: {} }), screens, saying('due tomorrow'))).toBeDefined();
  expect(whyRouteIsDated(proving('Due {{*}}'), screens, saying('a due date'))).toBeUndefined();
});

test("a date that the sentence gives, or that is the app's own, is recorded", () => {
  at('2026-12-31T17:00Z');
  const setting = [move({ do: 'setDate', value: '2027-01-02' })];
  const invoice = screenOf(text('Invoice of Dec 3, 2026'), field('Day'));

  for (const sentence of ['Deliver on Saturday, 2 January', 'Am 2. Januar 2027 liefern', '2027年1月2日に配達'])
    expect(whyMovesAreDated(setting, saying(sentence))).toBeUndefined();
  expect(whyMovesAreDated([typing('12/03/2026', invoice)], saying("Enter the invoice's date"))).toBeUndefined();
  expect(whyRouteIsDated(proving('Placed Mar 14, 2025'), [], saying('Open the oldest order'))).toBeUndefined();
});

const taking = (action, proof = 'Saved') => proving(proof, { steps: [{ action }] });
const tapOn = (name) => ({ do: 'tap', on: { role: 'button', name } });

test("the app's own date near today is recorded where the sentence does not count from today", () => {
  at('2026-12-31T17:00Z');
  const why = (route) => whyRouteIsDated(route, [], saying('Show the order'));

  expect(why(proving('Placed Dec 31, 2026'))).toBeUndefined();
  expect(why(taking(tapOn('Order of Dec 29'), 'Arrives Jan 4'))).toBeUndefined();
  expect(why(taking(tapOn('Fri, Jan 1')))).toContain('2027-01-01');
});

test('a day that is counted from today is not recorded in any of its disguises', () => {
  at('2027-01-25T17:00Z');
  const wording = saying('Remind {{name}} tomorrow', { name: 'Ada' });
  const typed = ['26/01/2027', '26.01.2027', '01262027', '1/26', '{{name}} on 01/26/2027', '2027-01-26T{{at.time}}'];

  for (const given of typed)
    expect(whyRouteIsDated(taking({ do: 'type', text: given }), [], wording), given).toBeDefined();
  for (const shown of ['Due Tuesday', 'Due 26/01/2027', 'Due in January 2027'])
    expect(whyRouteIsDated(proving('Due {{*}}'), [screenOf(text(shown))], wording), shown).toContain('"tomorrow"');
  const wheel = screenOf({ role: 'picker', name: 'Day', value: 'Today', isWheel: true });
  const turning = move({ do: 'choose', on: named(wheel, 'Day'), option: 'Jan 26' }, wheel);
  expect(whyMovesAreDated([turning], saying('Danfon yfory'))).toContain('2027-01-26');
});

test('a month, a quarter or a year that is counted from today is not recorded', () => {
  at('2026-12-31T17:00Z');
  const why = (sentence, name) => whyRouteIsDated(taking(tapOn(name)), [], saying(sentence));
  const dated = [
    ["Open last year's statement", '2025'],
    ["Open this year's statement", 'Statement 2026'],
    ["Open last month's statement", 'November statement'],
    ["Open last month's statement", '11/2026'],
    ["Open last quarter's statement", 'Q3'],
    ['Open the statement for the past month', 'November 2026'],
    ['Den Auszug für letztes Jahr öffnen', 'Auszug 2025'],
  ];
  const read = { binding: { text: '{{#}}', in: '2025', as: 'number' } };

  expect(dated.filter(([sentence, name]) => !why(sentence, name))).toEqual([]);
  expect(whyRouteIsDated(proving('Interest', { read }), [], saying("Last year's interest"))).toContain('"2025"');
  for (const name of ['Last year', 'Form 1099', 'Pay $2026.50', 'You may download it'])
    expect(why("Open last year's statement", name), name).toBeUndefined();
  expect(why('Compare this year with 2024', '2024')).toBeUndefined();
  expect(why('Pay the bill tomorrow', 'Tax 2026')).toBeUndefined();
});

test("a bank's ways to count days are not recorded either", () => {
  at('2026-12-31T17:00Z');
  const dated = [
    ['Pay in 2 business days', 'Mon 4'],
    ['Pay in 20 working days', 'Jan 29'],
    ['Pay within 30 days', 'Jan 30'],
    ['Show the last 30 days', 'Dec 1'],
    ['Pay tomorrow', 'Fri 1st'],
    ['Pay tomorrow', '1st'],
  ];

  expect(dated.filter(([sentence, name]) => !whyRouteIsDated(taking(tapOn(name)), [], saying(sentence)))).toEqual([]);
});

test('a time that is counted from now is not recorded', () => {
  const route = taking({ do: 'setDate', value: '14:30' });

  expect(whyRouteIsDated(route, [], saying('Remind me in two hours'))).toContain('the time 14:30');
  expect(whyRouteIsDated(route, [], saying('Remind me at half past two'))).toBeUndefined();
});

test('a day that the sentence gives by its number is recorded', () => {
  at('2026-12-31T17:00Z');
  const screen = january(String);
  const tapping = [move({ do: 'tap', on: named(screen, '3') }, screen)];

  expect(whyMovesAreDated(tapping, saying('Pay on day 3'))).toBeUndefined();
  expect(whyMovesAreDated(tapping, saying('Pay in 3 days'))).toContain('2027-01-03');
});

test("the bare days of the months beside a calendar's own are none of its days", () => {
  const days = Array.from({ length: 42 }, (_, cell) =>
    button(String(new Date(2027, 1, cell).getDate()), box(50 * (cell % 7), 200 + 50 * Math.floor(cell / 7))),
  );
  const calendars = calendarsOn(screenOf(button('February 2027', box(0, 100, 140)), ...days), 'en-US');

  expect(calendars.map(({ cells }) => cells.map(({ element }) => element.ref))).toEqual([
    Array.from({ length: 28 }, (_, cell) => cell + 3),
  ]);
});
