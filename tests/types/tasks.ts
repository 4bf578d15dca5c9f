// Never run: `npm run typecheck` checks it.
import { loadTasks, secret, task, type Agent, type GoalOptions, type Task } from 'playwright-mobile-agent';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { typeOf } from './type-of.js';

declare const agent: Agent;
declare const options: GoalOptions;

const plain = task('Open the cart');
const typed = task('The cart', { output: z.object({ total: z.number() }) });
const loaded = loadTasks('tasks').get('cart');

typeOf(await agent.run(plain)).is<string>(true);
typeOf(await agent.read(task('The total', { output: 'digits only' }))).is<string>(true);
typeOf(await agent.run(typed)).is<{ total: number }>(true);
typeOf(await agent.read(typed, { vars: { pin: secret('1') }, profile: 'fast' })).is<{ total: number }>(true);
typeOf(await agent.run(typed, options)).is<{ total: number }>(true);
typeOf(await agent.run(task('The total', { output: z3.string().transform(Number) }))).is<number>(true);
typeOf(await agent.run(loaded)).is<unknown>(true);

typeOf(await agent.run(loaded, { output: z.boolean() })).is<boolean>(true);
typeOf(await agent.read(typed, { output: z.array(z.date()) })).is<Date[]>(true);
typeOf(await agent.run(typed, { output: 'the total' })).is<string>(true);
typeOf(await agent.read(typed, { output: 'the total' })).is<string>(true);

typeOf(typed.with({ maxSteps: 3 }).with({ name: 'cart' })).is<Task<{ total: number }>>(true);
typeOf(typed.with({ output: 'the total' })).is<Task>(true);
typeOf(loaded.with({ output: z.number() })).is<Task<number>>(true);

// @ts-expect-error An option is misspelt.
task('Open the cart', { maxStep: 3 });
// @ts-expect-error An option has the wrong type.
plain.with({ budget: '1' });
// @ts-expect-error A task is immutable.
plain.options.maxSteps = 3;
// @ts-expect-error A task of one output does not pass for one of another.
export const text: Task = typed;
// @ts-expect-error A claim is a sentence.
await agent.sees(plain);
