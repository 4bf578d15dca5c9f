import { secret, type Agent } from 'playwright-mobile-agent';
import { z } from 'zod';
import { ada, expect, test } from './shop.js';

async function openGifts(agent: Agent) {
  await agent.run('Sign in as {{email}} with {{password}}');
  await agent.run('Open the settings');
  await agent.run('Open the gifts');
}

test('one phone sends a gift, and another redeems it once', { tag: '@devices:2' }, async ({ team }) => {
  const grace = { email: 'grace@example.com', password: secret(process.env.SHOP_FRIEND_PASSWORD) };
  const sender = team.agent('sender', { vars: ada });
  const friend = team.agent('friend', { vars: grace });

  const send = async () => {
    await openGifts(sender);
    await sender.run('Send a gift', { output: z.object({ code: z.string() }), outputVariable: 'gift' });
  };
  const redeem = async () => {
    await openGifts(friend);
    await team.waitFor('gift');
    await friend.run('Redeem the code {{gift.code}}');
  };
  await Promise.all([send(), redeem()]);

  const { credit } = await friend.read('The gift credit', { output: z.object({ credit: z.number() }) });
  expect(credit).toBe(10);

  const { code } = await team.waitFor<{ code: string }>('gift');
  const phone = await team.device('sender');
  const refusals = { [code]: 'This code has already been used', 'GIFT-0': 'There is no such code' };
  for (const [tried, refusal] of Object.entries(refusals)) {
    await phone.type({ field: 'Code to redeem' }, tried);
    await phone.tap({ button: 'Redeem' });
    await phone.find({ text: refusal });
  }
});
