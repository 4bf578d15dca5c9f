import { expect, secret, test } from 'playwright-mobile-agent';
import { ada } from './shop.js';

test('signs in, and stays signed in after a restart', async ({ agent, device }) => {
  await agent.run('Sign in as {{email}} with {{password}}', { vars: ada });

  await device.reset('relaunch');

  await agent.run('Open the settings');
  await expect(agent).toSee('that {{email}} is signed in', { vars: ada });
});

test('refuses a wrong password', async ({ agent }) => {
  const message = await agent.run('Try to sign in as {{email}} with {{password}}, which must be refused', {
    vars: { ...ada, password: secret('not-her-password') },
  });

  expect(message).toContain('Wrong email or password');
});
