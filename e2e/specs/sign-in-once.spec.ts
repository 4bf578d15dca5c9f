import { test as base, expect } from 'playwright-mobile-agent';
import { ada } from './shop.js';

const SIGNED_OUT = 'a "Sign in" button';

const test = base.extend<{ signedIn: void }>({
  signedIn: [
    async ({ agent }, use) => {
      if (await agent.sees(SIGNED_OUT)) {
        await agent.run('Sign in as {{email}} with {{password}}', { vars: ada });
        // This records the other answer, which the next test will need.
        await expect(agent).not.toSee(SIGNED_OUT);
      }
      await use();
    },
    { auto: true },
  ],
});

// The app keeps its data from test to test, and so its session.
test.use({ appReset: 'relaunch' });

test('starts signed in', async ({ agent }) => {
  await agent.run('Open the settings');

  await expect(agent).toSee('that {{email}} is signed in', { vars: ada });
});

test('may sign out, since the next test signs in again', async ({ agent }) => {
  await agent.run('Open the settings');
  await agent.run('Sign out');

  await expect(agent).toSee(SIGNED_OUT);
});
