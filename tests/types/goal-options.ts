// Never run: `npm run typecheck` checks it.
import { expect, task, type Agent, type Guardrail, type Task } from 'playwright-mobile-agent';
import { z } from 'zod';

declare const agent: Agent;
const output = z.object({ total: z.number() });
const positive: Guardrail<{ total: number }> = ({ total }) => total > 0 || 'It is not positive';
const cart = task('The cart', { output, guardrails: ({ total }) => total > 0 });

await agent.run('Open the cart', {
  output,
  guardrails: [positive, 'The total is plausible', async ({ total }) => expect(total.toFixed()).toBe('3')],
  onComplete: (outcome) => (outcome.status === 'passed' ? outcome.output.total.toFixed() : outcome.error.message),
});
await agent.read('The total', { output: 'digits only', guardrails: (text) => text.startsWith('1') });
await agent.run('Open the cart', { guardrails: (text) => text.includes('Cart'), retries: 1, outputVariable: 'cart' });
await agent.read(cart, { guardrails: ({ total }) => total < 9, onComplete: ({ output }) => output?.total });
await agent.read(cart, { output: z.date(), guardrails: (day) => day.getDay() > 0 });
export const anyTask: Task<unknown> = cart.with({ guardrails: ({ total }) => total < 9 });

// @ts-expect-error The output has no such field.
await agent.read('The cart', { output, guardrails: ({ sum }) => sum > 0 });
// @ts-expect-error A number is no ruling.
await agent.read('The cart', { output, guardrails: ({ total }) => total });
// @ts-expect-error The guardrail is for another output.
await agent.read('The title', { guardrails: positive });
// @ts-expect-error A claim has no output.
await agent.sees('a cart', { outputVariable: 'cart' });
// @ts-expect-error A claim waits by itself.
await expect(agent).toSee('a cart', { retries: 1 });
// @ts-expect-error A handler ends with the goal that it interrupts.
await agent.whenSeen('an ad', 'Close it', { onComplete() {} });
