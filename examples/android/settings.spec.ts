import { expect, test } from 'playwright-mobile-agent';
import { z } from 'zod';

test('reads the version of Android', async ({ agent }) => {
  await agent.run('Open the page about this phone');
  const { version } = await agent.read('Which version of Android does it run?', {
    output: z.object({ version: z.string() }),
  });
  expect(version).toMatch(/^\d+/);
});

test('finds a setting by searching', async ({ agent }) => {
  await agent.run('Search the settings for {{words}}', { vars: { words: 'Battery' } });
  await expect(agent).toSee('a search result about the battery');
});
