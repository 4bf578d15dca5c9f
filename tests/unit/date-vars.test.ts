import { expect, test } from '@playwright/test';
import { withoutPastedSecrets } from '../../src/agent/pasted.js';
import { Secrets } from '../../src/core/secrets.js';
import { usedVars, wordingOf } from '../../src/core/vars.js';
import { entrust } from '../../src/drive/entrust.js';
import { Operator } from '../../src/drive/operator.js';
import { holds } from '../../src/screen/check.js';
import { withAnyDates, withVars } from '../../src/screen/generalize.js';
import { ScreenMask } from '../../src/screen/mask.js';
import { matches } from '../../src/screen/pattern.js';
import { typedValue } from '../../src/screen/values/typed.js';
import { field, screenOf, text } from './screens.js';

const AFTERNOON = new Date('2027-01-02T14:30Z');
const of = (v, locale = 'en-US', timezoneId = 'UTC') => wordingOf('Use {{v}}', { v }, { locale, timezoneId });
/** As a whole, or with any text round it. */
const isFound = (shown, wording) => ['{{v}}', '{{*}}{{v}}{{*}}'].some((pattern) => matches(pattern, shown, wording));

const LOCALES =
  'en-US en-GB de-DE fr-FR es-ES pt-BR nl-NL sv-SE fi-FI pl-PL ru-RU hu-HU tr-TR el-GR he-IL ar-EG fa-IR hi-IN th-TH vi-VN ja-JP ko-KR zh-CN'.split(
    ' ',
  );
const STYLES = [
  ...['full', 'long', 'medium', 'short'].map((dateStyle) => ({ dateStyle })),
  { dateStyle: 'medium', timeStyle: 'short' },
];

test('a date is matched in every style of a locale, and no other date is', () => {
  const others = ['2027-02-01', '2028-01-02', '2027-01-12', '2027-01-22'].map((day) => new Date(`${day}T14:30Z`));
  const faults = LOCALES.flatMap((locale) =>
    STYLES.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });
      const wording = of(AFTERNOON, locale);
      const own = format.format(AFTERNOON);
      const pattern = withVars(own, wording);
      const wrong = others.map((other) => format.format(other)).filter((shown) => isFound(shown, wording));
      const isMatched = pattern.includes('{{v}}') && !/\p{Nd}/u.test(pattern) && matches(pattern, own, wording);
      return [
        ...(isMatched ? [] : [`${locale} misses ${own}: ${pattern}`]),
        ...wrong.map((shown) => `${locale} takes ${shown}`),
      ];
    }),
  );

  expect(faults).toEqual([]);
});

test('a date may go without its year, or with its time', () => {
  const right = ['Saturday, 2 January', 'Jan 2nd', '01/02', '2027-01-02T14:30', 'Jan 2, 2027 at 2:30 PM'];
  const wrong = [
    'Sunday, 2 January',
    'Jan 2, 2028',
    "Jan 2 '28",
    '2 Jan 28',
    '02/01',
    '02.01.2027',
    'Step 1/2',
    '2:30 PM',
  ];

  expect(right.filter((shown) => !matches('{{v}}', shown, of(AFTERNOON)))).toEqual([]);
  expect(wrong.filter((shown) => isFound(shown, of(AFTERNOON)))).toEqual([]);
  expect(matches('{{v}}', 'Jan 2, 2027 at 2:30 AM', of(AFTERNOON))).toBe(false);
  expect(matches('{{v.time}}', '2:30', of(AFTERNOON))).toBe(false);
  expect(withVars('Due Jan 2 at 14:30', of(AFTERNOON))).toBe('Due {{v}} at {{v.time}}');
});

test("a date is the day and time of the test's zone, on both sides of a change of daylight saving", () => {
  const inNewYork = (instant) => of(new Date(instant), 'en-US', 'America/New_York').vars;

  expect(inNewYork('2027-03-14T04:30Z')).toEqual({ v: '2027-03-13', 'v.time': '23:30' });
  expect(inNewYork('2027-03-15T04:30Z')).toEqual({ v: '2027-03-15', 'v.time': '00:30' });
  expect(() => of(AFTERNOON, 'en-US', 'Mars/Olympus')).toThrow('"Mars/Olympus", which is no time zone');
  expect(() => usedVars('On {{v}}', { v: new Date('soon') })).toThrow('{{v}} is an invalid Date');
});

for (const [value, locale, right, wrong] of [
  [1234.5, 'en-US', ['1,234.50', '1234.5', '$1,234.50'], ['1,234.55', '-1,234.50', '11,234.50', '($1,234.50)']],
  [1234.5, 'de-DE', ['1.234,50 €', '1234,5'], ['1.234', '−1.234,50 €']],
  [1234.5, 'fr-FR', ['1\u202f234,50'], ['21\u202f234,50']],
  [1234.5, 'ar-EG', ['١٬٢٣٤٫٥٠'], ['١٬٢٣٤٫٦٠', '\u061c-١٬٢٣٤٫٥٠']],
  [1234.5, 'de-CH', ['1’234.50'], ['CHF-1’234.50', 'Saldo EUR-1’234.50']],
  [1234.5, 'id-ID', ['1.234,50'], ['-Rp 1.234,50', 'Saldo -Rp1.234,50']],
  [1234, 'en-US', ['1,234'], ['1.234']],
  [1.234, 'de-DE', ['1,234'], ['1.234']],
  [234, 'fr-FR', ['234'], ['1 234']],
  [12, 'en-US', ['12', '12.00'], ['12.50', '112', '-12', '012', '-$12', '12,000']],
  [-5, 'en-US', ['-5', '−5.00', '-$5.00', '($5.00)'], ['5', '$5.00', '3-5']],
  [0.1 + 0.2, 'en-US', ['0.30'], ['0.31']],
] as const) {
  test(`${value} is matched as ${locale} shows it, and no other number is`, () => {
    expect(right.filter((shown) => !matches('{{v}}', shown, of(value, locale)))).toEqual([]);
    expect(wrong.filter((shown) => isFound(shown, of(value, locale)))).toEqual([]);
  });
}

test('a pattern that spells out what stands beside a number still matches', () => {
  expect(matches('Discount -${{v}}', 'Discount -$5', of(5))).toBe(true);
  expect(matches('Aisle 2 {{v}}', 'Aisle 2 350', of(350))).toBe(true);
  expect(matches('{{v}} of 12', '12 of 12', of(12))).toBe(true);
  expect(matches('Balance ${{v}}', 'Balance -$5.00', of(-5))).toBe(true);
});

test("a dash after a currency's code is a sign, and one in a reference is not", () => {
  expect(isFound('CHF-5.00', of(-5, 'de-CH'))).toBe(true);
  expect(['ORD-12', 'TOP-12'].filter((shown) => isFound(shown, of(12)))).toHaveLength(2);
});

test('a short date and a time are matched where the locale has marks of its own for them', () => {
  const isShown = (shown) => matches('{{v}}', shown, of(AFTERNOON, 'it-CH'));

  expect(['02.01.27', '02.01.2027', '01.02.2027'].map(isShown)).toEqual([true, true, false]);
  expect(['14 h 30', '2 h 30'].map((shown) => matches('{{v.time}}', shown, of(AFTERNOON, 'fr-CA')))).toEqual([
    true,
    false,
  ]);
});

test('a date or an amount is not absent while it shows in any form', () => {
  const screen = screenOf(text('Due Jan 2'), text('Total $1,234.50'));

  for (const value of [AFTERNOON, 1234.5])
    expect(holds({ absent: '{{v}}' }, { screen, wording: of(value) })).toBe(false);
});

test('a date that the sentence does not give becomes any date, and no other text', () => {
  const wording = wordingOf('Open the order of 14 March 2025', {});

  expect(withAnyDates('From Mar 14, 2025 to Sat, Dec 26', wording)).toBe('From Mar 14, 2025 to {{@}}');
  expect(['Due Jan 2', 'Due May 2027', 'Due soon'].map((shown) => matches('Due {{@}}', shown, wording))).toEqual([
    true,
    true,
    false,
  ]);
});

test('a field gets the form that its type, its hint or the locale asks for', () => {
  const typed = (value, locale, more = {}) =>
    typedValue(of(value).values.v, screenOf(field('When', more)).elements[0], locale);

  expect(typed(AFTERNOON, 'de-DE')).toBe('02.01.2027');
  expect(typed(AFTERNOON, 'de-DE', { type: 'date' })).toBe('2027-01-02');
  expect(typed(AFTERNOON, 'de-DE', { hint: 'JJJJ-MM-TT' })).toBe('2027-01-02');
  const hinted = {
    'TT.MM.JJ': '02.01.27',
    'dd-mm-jj': '02-01-27',
    'JJ/MM/AA': '02/01/27',
    'ÅÅ-MM-DD': '27-01-02',
    'DD / MM / YYYY': '02/01/2027',
    'DD MM YYYY': '02 01 2027',
    YYYYMMDD: '20270102',
    'D/M/YYYY': '2/1/2027',
    'DD-MMM-YYYY': '02-Jan-2027',
  };
  expect(Object.keys(hinted).map((hint) => typed(AFTERNOON, 'en-US', { hint }))).toEqual(Object.values(hinted));
  expect(typed(0.1 + 0.2, 'en-US')).toBe('0.3');
  expect(typed(1234.5, 'de-DE')).toBe('1234,5');
  expect(typed(1234.5, 'de-DE', { type: 'number' })).toBe('1234.5');
});

test('a date that is private in the form of its locale reaches the model in no form', () => {
  const secrets = new Secrets({ rules: { patterns: [/\d\d\/\d\d\/\d{4}/g] } });
  const goal = { wording: of(AFTERNOON), vars: { v: AFTERNOON }, given: {}, options: {} };

  const { wording, vars } = withoutPastedSecrets(goal, secrets);

  expect(vars).toEqual({ v: '01/02/2027' });
  expect(wording.values).toBeUndefined();
  expect(Object.values(wording.vars)).toEqual([expect.stringMatching(/^\[#\d{9}\]$/)]);
});

test('a count does not pass for a price, and a sign that a pattern leads up to is still a sign', () => {
  expect(['2', '$2.00', '2 €'].filter((shown) => matches('{{v}}', shown, of(2)))).toEqual(['2']);
  expect(matches(withVars('$2.00', of(2), ['v']), '$3.50', of(3.5))).toBe(true);
  expect(matches('UTC{{v}}', 'UTC-3', of(-3))).toBe(true);
  expect(isFound('1-3 days', of(-3))).toBe(false);
});

test('a date goes into a link as the goal says it', () => {
  const action = { do: 'open', address: '/book?day={{v}}&at={{v.time}}' };
  const sender = { vars: { v: AFTERNOON }, wording: of(AFTERNOON) };

  expect(entrust(new Operator(new ScreenMask()), action, sender).address).toBe('/book?day=2027-01-02&at=14:30');
});
