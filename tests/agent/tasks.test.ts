import { task } from 'playwright-mobile-agent';
import { z } from 'zod';
import { found } from '../doubles/script.js';
import { taskIn } from '../unit/task-folders.js';
import { expect, failureOf, test } from './harness.js';

test('a task shares its flow with the sentence, and its schema checks a replay', async ({ agent, open, server }) => {
  server.scripts['The total'] = { reading: (screen) => found(screen.amount('text "$')) };
  const order = (total) => `<h1>Order</h1><dl><dt>Total</dt><dd>$${total}</dd></dl>`;
  const filed = taskIn('name: a\ngoal: The total\nflows: replay\noutput: { type: number, maximum: 20 }');
  await open(order('12.00'));
  expect(await agent.read(task('The total', { output: z.number() }))).toBe(12);

  await open(order('15.00'));
  expect(await agent.read('The total', { output: z.number() })).toBe(15);
  expect(await agent.read(filed)).toBe(15);
  expect(await agent.read(filed, { output: z.number().transform((total) => total * 100) })).toBe(1500);

  await open(order('25.00'));
  expect((await failureOf(agent.read(filed))).message).toContain('<=20');
  expect((await failureOf(agent.run(filed, { maxStep: 1 }))).message).toContain('Did you mean "maxSteps"?');
  expect(agent.usage.calls).toBe(1);
});
