import { mock } from 'node:test';
import { expect, test } from '@playwright/test';
import { NoOptionError } from '../../src/core/errors.js';
import { setDate } from '../../src/drive/dates/set-date.js';
import { button, screenOf } from './screens.js';

const box = (column, y, width = 50) => ({ bounds: { x: 50 * column, y, width, height: 50 } });

/** A German calendar at December 2026 that answers at once. Its left arrow turns `left` months, and its right one as many the other way. */
function calendar({ left = -1, slip = 0 } = {}) {
  const state = { page: 11, chosen: '', taps: 0 };
  const dateOf = (day) => new Date(2026, state.page, day);
  const label = (day) => dateOf(day).toLocaleDateString('de', { weekday: 'long', month: 'long', day: 'numeric' });
  const draw = () =>
    screenOf(
      button(dateOf(1).toLocaleDateString('de', { month: 'long', year: 'numeric' }), box(0, 0, 200)),
      button('', box(5, 0)),
      button('', box(6, 0)),
      ...Array.from({ length: 28 }, (_, at) =>
        button(label(at + 1), {
          ...box(at % 7, 100 + 50 * Math.floor(at / 7)),
          selected: state.chosen === dateOf(at + 1).toDateString(),
        }),
      ),
    );
  const tap = ({ x, y }) => {
    const [column, row] = [Math.floor(x / 50), Math.floor((y - 100) / 50)];
    state.taps++;
    if (row < 0) state.page += column === 5 ? left : -left;
    else state.chosen = dateOf(row * 7 + column + 1 + slip).toDateString();
  };
  const operator = {
    screen: draw(),
    region: async () => ({ locale: 'de-DE' }),
    send: async (command) => command({ tap }),
    look: async () => (operator.screen = draw()),
    until: async (holds) => holds(operator.screen),
  };
  return { state, set: (value) => setDate(operator, undefined, value) };
}

test("a calendar is paged on over a year's end, and back", async () => {
  const { state, set } = calendar();

  await set('2027-02-03');
  expect(state).toMatchObject({ chosen: 'Wed Feb 03 2027', taps: 3 });
  await set('2026-11-28');
  expect(state).toMatchObject({ chosen: 'Sat Nov 28 2026', taps: 7 });
});

test('arrows that lead the other way are found out by the first page', async () => {
  const { state, set } = calendar({ left: 1 });

  await set('2027-01-02');

  expect(state).toMatchObject({ chosen: 'Sat Jan 02 2027', taps: 4 });
});

test('a calendar that does not page, overshoots or takes another day is an error', async () => {
  await expect(calendar({ left: 0 }).set('2027-01-02')).rejects.toThrow('does not page on from 2026-12 to 2027-01-02');
  await expect(calendar({ left: -2 }).set('2027-01-02')).rejects.toThrow('does not page');
  await expect(calendar({ slip: 1 }).set('2027-01-02')).rejects.toThrow('the calendar has 2027-01-03 chosen');
  await expect(calendar().set('2027-02-30')).rejects.toThrow('is not a Date var');
});

test.afterEach(() => mock.timers.reset());

test('a wheel that calls the day "Today" is set to it, by the day of the phone', async () => {
  mock.timers.enable({ apis: ['Date'], now: new Date('2026-12-31T12:00Z') });
  const values = ['Jan 2', '14', '30'];
  const draw = () =>
    screenOf(...values.map((value, at) => ({ role: 'picker', name: '', value, isWheel: true, ...box(at, 0) })));
  const choose = async (_, row) => {
    if (!['Dec 31', 'Today', 'Jan 2'].includes(row)) throw new NoOptionError(row);
    values[0] = row;
  };
  const operator = {
    screen: draw(),
    region: async () => ({ locale: 'en-US', timezoneId: 'Pacific/Auckland' }),
    send: async (command) => command({ choose }),
    look: async () => (operator.screen = draw()),
    until: async (holds) => holds(operator.screen),
  };

  await setDate(operator, undefined, '2027-01-01');
  expect(values[0]).toBe('Today');
  await setDate(operator, undefined, '2026-12-31');
  expect(values[0]).toBe('Dec 31');
});
