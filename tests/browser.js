import which from 'which';
import { findChrome } from '../dist/bridge/web/binaries.js';

/**
 * For a browser that Playwright itself drives. The headless shell, which is Playwright's own default, opens a page for
 * half the work of Chrome. The package's web device never uses it.
 */
export const launchOptions = {
  executablePath: which.sync('chromium-headless-shell', { nothrow: true }) ?? findChrome(),
};
