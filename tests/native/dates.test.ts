import { assets, BOOK, booking, deliveryPage, setDate } from '../doubles/pickers.js';
import { done, yes } from '../doubles/script.js';
import { expect, failureOf, PLATFORMS, test as base } from './goals.js';

const test = base.extend({ assets });

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const wheel = (rows, chosen) =>
  `<select data-wheel style="min-width: 80px" onchange="out.textContent = 'Set to ' + [...document.querySelectorAll('select')].map((each) => each.value).join(' ')">
    ${rows.map((row) => `<option ${row === chosen ? 'selected' : ''}>${row}</option>`).join('')}</select>`;
const wheels = (...all) => `<header><h1>Reminder</h1></header><p id="out">Not set</p>${all.join('')}`;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test("a day booked in the example replays in another month, by the phone's own zone", async ({
      agent,
      open,
      server,
      assets,
    }) => {
      server.scripts[BOOK] = booking;
      await open(deliveryPage(assets, '2026-12-25T12:00'));
      await agent.run(BOOK, { vars: { day: new Date('2026-12-28T12:00Z') } });

      await open(deliveryPage(assets, '2028-01-31T12:00'));
      const booked = await agent.run(BOOK, { vars: { day: new Date('2028-03-01T12:00Z') }, flows: 'replay' });

      expect(booked).toBe('Your delivery is booked for Mar 1, 2028');
    });

    test('wheels are turned to a date, and a year that they lack is an error', async ({ agent, open, server }) => {
      const page = wheels(wheel(MONTHS, 'Nov'), wheel(range(1, 31), 5), wheel(range(2026, 2028), 2026));
      server.scripts['Set {{day}}'] = {
        decision: () => done(setDate('{{day}}')),
        verdict: (screen) => yes(screen.cite('text "Set to', { text: 'Set to {{day}}' })),
      };
      await open(page);
      expect(await agent.run('Set {{day}}', { vars: { day: new Date('2027-12-02T12:00Z') } })).toBe(
        'Set to Dec 2 2027',
      );

      const error = await failureOf(agent.run('Set {{day}}', { vars: { day: new Date('2030-12-02T12:00Z') } }));
      expect(error.message).toContain('The year wheel does not offer "2030"');
    });

    test('wheels are turned to a time on a clock of twelve hours', async ({ agent, open, server }) => {
      server.scripts['Set {{at.time}}'] = {
        decision: () => done(setDate('{{at.time}}')),
        verdict: (screen) => yes(screen.cite('text "Set to')),
      };
      await open(wheels(wheel(range(1, 12), 10), wheel(['00', '05', '10'], '10'), wheel(['AM', 'PM'], 'AM')));

      expect(await agent.run('Set {{at.time}}', { vars: { at: new Date('2027-01-02T12:05Z') } })).toBe(
        'Set to 12 05 PM',
      );
    });
  });
}
