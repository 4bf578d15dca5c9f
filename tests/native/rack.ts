import { randomUUID } from 'node:crypto';
import { startPhones } from '../phone/index.js';

export const APP = 'com.example.app';
export const OTHER = 'com.example.other';
export const PLATFORMS = ['android', 'ios'];

/** Fixtures for a worker's simulated phones, with APP at the site's URL and OTHER at `otherOf(site)`. */
export const rackFixtures = (phones, otherOf) => ({
  rack: [
    async ({ site }, use) => {
      const apps = [
        { id: APP, url: site.url, scheme: 'app' },
        { id: OTHER, url: otherOf(site), scheme: 'other' },
      ];
      // Leases hold across the machine, so each worker's phones have ids of their own.
      const rack = await startPhones({ apps, phones: phones.map((phone) => ({ ...phone, udid: randomUUID() })) });
      await use(rack);
      await rack.stop();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
  /** The simulated phone behind `device`. */
  phone: ({ rack, platform }, use) => use(rack[platform][0]),
});
