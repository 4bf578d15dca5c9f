import { secret } from 'playwright-mobile-agent';
import { z } from 'zod';
import { expect, test } from './shop.js';

const Wallet = z.object({ accountNumber: z.string(), balance: z.number() });

test.use({ mask: { patterns: [/\d{4} \d{4} \d{4}/], ids: ['balance'] } });

test.beforeEach(async ({ agent }) => {
  await agent.run('Open the settings');
  await agent.run('Open the wallet and unlock it with {{pin}}', { vars: { pin: secret(process.env.SHOP_PIN) } });
});

test('reads an account number that no model or report gets', async ({ agent }) => {
  const { accountNumber } = await agent.read('The wallet', { output: Wallet });

  expect(accountNumber).toMatch(/^\d{4} \d{4} \d{4}$/);
});

test('tops up with a one-time code', async ({ agent }) => {
  const before = await agent.read('The wallet', { output: Wallet });
  await agent.run('Top up the wallet, and confirm with {{code}}', { vars: { code: secret(process.env.SHOP_CODE) } });
  const after = await agent.read('The wallet', { output: Wallet });

  expect(after.balance - before.balance).toBe(20);
});
