import { driver } from '@wdio/globals';
import { expect, PLATFORMS, test } from './goals.js';

for (const platform of PLATFORMS)
  test.describe(platform, () => {
    test.use({ platform });

    test("keeps a page object's setting from the agent, and gives it back", async ({ open, device }) => {
      await open('<div data-depth="10"><button onclick="this.textContent=`Saved`">Save</button></div>');
      await driver.updateSettings({ snapshotMaxDepth: 2 });

      await device.tap({ button: 'Save' });
      await device.find({ button: 'Saved' });

      expect(await driver.getSettings()).toMatchObject({ snapshotMaxDepth: 2, waitForIdleTimeout: 0 });
    });
  });
