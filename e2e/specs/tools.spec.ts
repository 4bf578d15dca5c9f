import { secret, tool } from 'playwright-mobile-agent';
import { expect, test } from './shop.js';

const shop = `http://127.0.0.1:${process.env.SHOP_PORT ?? 4173}`;

const code = tool({
  description: 'Gets the one-time code that the app asks for. Each code works once.',
  async execute(_, { signal }) {
    const response = await fetch(`${shop}/codes`, { method: 'POST', signal });
    return secret(await response.text());
  },
});

test('tops up with a code that a tool fetches on every run', async ({ agent }) => {
  await agent.run('Open the settings');
  await agent.run('Open the wallet and unlock it with {{pin}}', { vars: { pin: secret(process.env.SHOP_PIN) } });

  await agent.run('Top up the wallet, and confirm with a one-time code from the tool', { tools: { code } });

  await expect(agent).toSee('a balance of $104.50');
});
