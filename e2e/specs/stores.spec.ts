import { expect, test } from './shop.js';

const LONDON = { latitude: 51.5072, longitude: -0.1276 };
const BERLIN = { latitude: 52.52, longitude: 13.405 };

test.beforeEach(async ({ agent, device }) => {
  await device.grantPermissions(['geolocation']);
  await device.setLocation(LONDON);
  await agent.run('Open the settings');
  await device.tap({ button: 'Find a store' });
});

test('shows the nearest store as the phone moves', async ({ device }) => {
  await device.find({ heading: 'Corner Shop Soho' });

  await device.setLocation(BERLIN);

  await device.find({ heading: 'Corner Shop Mitte' });
});

test('says when the phone is offline', async ({ device }) => {
  test.skip(device.platform === 'ios', 'iOS lets no program switch its network.');

  await device.setOffline(true);

  await device.find({ text: 'You are offline' });
});

test('copies the pickup code, and hides it after a time in the background', async ({ device }) => {
  await device.setClipboard('');
  await device.tap({ button: 'Copy code' });
  await expect.poll(() => device.getClipboard()).toBe('CS-4821');

  await device.tap({ button: 'Show code' });
  await device.find({ text: 'CS-4821' });
  await device.background(1);

  await device.find({ text: 'Hidden' });
});
