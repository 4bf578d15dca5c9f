// Never run: `npm run typecheck` checks it.
import { defineConfig, mergeTests, test as base, type Page } from '@playwright/test';
import { expect, test, type Agent, type AgentOptions } from 'playwright-mobile-agent';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { z as z3 } from 'zod/v3';
import { typeOf } from './type-of.js';

declare const agent: Agent;
const Cart = z.object({
  items: z.array(z.object({ name: z.string(), size: z.enum(['S', 'M']).nullable() })),
  note: z.string().optional(),
  shipping: z.number().default(0),
});

typeOf(await agent.run('Open the cart')).is<string>(true);
typeOf(await agent.read('The total', { output: 'digits only' })).is<string>(true);
typeOf(await agent.run('Open the cart', { output: Cart })).is<{
  items: { name: string; size: 'S' | 'M' | null }[];
  note?: string | undefined;
  shipping: number;
}>(true);
typeOf(await agent.read('The total', { output: z.string().transform(Number) })).is<number>(true);
typeOf(await agent.read('The day', { output: z.union([z.date(), z.literal('none')]) })).is<Date | 'none'>(true);
typeOf(await agent.read('The total', { output: z3.object({ total: z3.number() }) })).is<{ total: number }>(true);
typeOf(await agent.read('The names', { output: mini.array(mini.string()) })).is<string[]>(true);
typeOf(await agent.sees('a cart')).is<boolean>(true);

mergeTests(base.extend<{ user: string }>({ user: 'ada' }), test)('merged', ({ agent: own, page, user }) => {
  typeOf({ own, page, user }).is<{ own: Agent; page: Page; user: string }>(true);
});

// @ts-expect-error An output is a zod schema or words.
await agent.read('The total', { output: { total: 'number' } });
// @ts-expect-error Only an agent sees.
await expect('a cart').toSee('a cart');
// @ts-expect-error There is no such platform.
defineConfig<AgentOptions>({ use: { platform: 'windows' } });
