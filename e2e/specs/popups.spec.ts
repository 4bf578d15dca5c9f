import { expect, test } from './shop.js';

test.beforeEach(async ({ agent }) => {
  await agent.whenSeen('a prompt to rate the app', 'Answer "Not now", and then "No thanks"');

  await agent.run('Open the settings');
  await agent.run('Open the rewards');
});

// The prompt comes after the last step, and hides the proof.
test('collects the daily bonus', async ({ agent }) => {
  await agent.run('Collect the daily bonus');

  await expect(agent).toSee('a balance of 130 points');
});

// The prompt comes between the two steps.
test('redeems points for a code', async ({ agent }) => {
  const proof = await agent.run('Redeem free shipping and show its code');

  expect(proof).toContain('SHIP-FREE');
});
