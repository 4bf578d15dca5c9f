// Never run: `npm run typecheck` checks it.
import { secret, task, tool, webTool, type Agent } from 'playwright-mobile-agent';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';

declare const agent: Agent;

const code = tool({
  description: 'A code',
  parameters: z.object({ email: z.string(), digits: z.number().default(6) }),
  execute: ({ email, digits }, { signal }) => secret(signal.aborted ? email : digits.toFixed()),
});
const user = tool({
  description: 'A user',
  parameters: z3.object({ id: z3.string().transform(Number) }),
  execute: ({ id }) => Promise.resolve({ id: id.toFixed() }),
});
const ping = tool({ description: 'Takes and returns nothing', execute() {} });

await agent.run(task('Sign in', { tools: { code, user, ping, web: webTool({ hosts: ['example.com'] }) } }));

// @ts-expect-error The parameters have no such field.
tool({ description: 'A code', parameters: z.object({ email: z.string() }), execute: ({ phone }) => String(phone) });
// @ts-expect-error Parameters are an object.
tool({ description: 'A code', parameters: z.string(), execute: () => '' });
// @ts-expect-error A bare function is no tool.
await agent.run('Sign in', { tools: { code: () => '1' } });
// @ts-expect-error It needs its hosts.
webTool({});
