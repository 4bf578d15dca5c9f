import { test } from './shop.js';

test('sends a receipt to support', async ({ agent }) => {
  // No model reads a file that is only uploaded, so one flow serves whatever it holds.
  const receipt = { name: 'receipt.txt', buffer: Buffer.from(`Blue Mug, $12, ${new Date().toISOString()}`) };

  await agent.run('Open the settings');
  await agent.run('Open "Support"');
  await agent.run('Attach the receipt and send it to support', { files: [receipt] });
});
