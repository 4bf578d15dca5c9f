import { expect, test } from '@playwright/test';
import { Timeline } from '../../dist/agent/timeline.js';
import { factsOf } from '../../dist/reporter/facts.js';
import { goal, record, summaryOf } from './summary-samples.js';

test("the wait for a phone is left out of a goal's time", async () => {
  const [own, now] = [goal(), performance.now.bind(performance)];
  let clock = 0;
  performance.now = () => clock;
  const timeline = new Timeline(own, 0);
  await timeline
    .time(own, async () => {
      clock += 10_000;
      timeline.restart();
      clock += 700;
    })
    .finally(() => (performance.now = now));
  expect(own).toMatchObject({ start: 10_000, duration: 700 });
});

test('a goal that asks a priced and an unpriced model does not look fully priced', async () => {
  const own = goal({ usage: { calls: 2, inputTokens: 2000, outputTokens: 200, cost: 0.5 } });
  const [timeline, entry] = [new Timeline(own, 0), { title: 'Tap' }];
  for (const cost of [0, 0.5])
    timeline.noteCall(`model ${cost}`, { calls: 1, inputTokens: 1000, outputTokens: 100, cost, duration: 1 });
  await timeline.enter(entry, async () => {});

  expect(entry).toMatchObject({ thinking: { cost: 0.5, unpricedTokens: 1100 } });
  expect(summaryOf([{ title: 'a', records: [record([own])] }]).totals.unpricedTokens).toBe(1100);
  expect(factsOf([record([own])]).cost).toBe('$0.50 of $1.00 (and 1,100 tokens of no known price)');
});
