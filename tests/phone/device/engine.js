import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../browser.js';

const PAGE_SCRIPT = fileURLToPath(new URL('../page/main.js', import.meta.url));
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

/** The one Chromium in which the apps of all phones run. */
export async function startEngine() {
  const [browser, { outputFiles }] = await Promise.all([
    chromium.launch({ ...launchOptions, args: ['--disable-gpu', LOOPBACK_ONLY] }),
    build({ entryPoints: [PAGE_SCRIPT], bundle: true, write: false }),
  ]);
  return {
    /** @param serve Answers the app's calls to the system. */
    async newPage(platform, serve) {
      const context = await browser.newContext({ isMobile: true, hasTouch: true, permissions: ['geolocation'] });
      await context.exposeFunction('__system', serve);
      await context.addInitScript(`window.__platform = '${platform}';\n${outputFiles[0].text}`);
      return context.newPage();
    },
    stop: () => browser.close(),
  };
}
