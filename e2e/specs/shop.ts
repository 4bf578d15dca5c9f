import { secret, test as base } from 'playwright-mobile-agent';

export { expect } from 'playwright-mobile-agent';

export const ada = { email: 'ada@example.com', password: secret(process.env.SHOP_PASSWORD) };

/** Tests whose agent starts signed in. They all share one recorded flow for it. */
export const test = base.extend({
  agent: async ({ agent }, use) => {
    await agent.run('Sign in as {{email}} with {{password}}', { vars: ada });
    await use(agent);
  },
});
