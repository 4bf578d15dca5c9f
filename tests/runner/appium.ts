import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { AppiumServer } from '../../dist/bridge/appium/server.js';
import { test as base, ROOT } from './project.js';

export const test = base.extend<object, { appium: string }>({
  // A running server's URL. With it, a worker that restarts after a failure need not start Appium again.
  appium: [
    async ({}, use) => {
      const installation = findInstallation(ROOT, 'appium-chromium-driver');
      const server = await AppiumServer.start(installation, new AbortController().signal);
      await use(server.endpoint.url.href);
      await server.stop();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
});
