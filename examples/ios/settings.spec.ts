import { expect, test } from 'playwright-mobile-agent';
import { z } from 'zod';

test('reads the version of iOS', async ({ agent }) => {
  await agent.run('Open General, then About');
  const { version } = await agent.read('Which version of iOS does it run?', {
    output: z.object({ version: z.string() }),
  });
  expect(version).toMatch(/^\d+/);
});

test('finds a setting by searching', async ({ agent }) => {
  await agent.run('Search the settings for {{words}}', { vars: { words: 'Keyboard' } });
  await expect(agent).toSee('a search result about the keyboard');
});
