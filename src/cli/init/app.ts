// What `init` can tell of an app from its address alone.
import path from 'node:path';
import { shown } from '../../bridge/web/addresses.js';
import type { Platform } from '../../core/settings.js';
import { isHttpUrl, quote } from '../../core/text.js';
import { resolveApp } from '../../fixtures/app.js';

/** Every phone has Settings, so a first goal needs no build. */
export const DEFAULT_APPS: Record<Platform, string> = {
  web: 'http://localhost:3000',
  android: 'com.android.settings',
  ios: 'com.apple.Preferences',
};

const WANTED: Record<Platform, string> = {
  web: 'a whole URL, such as http://localhost:3000',
  android: "an .apk or .aab, its URL, a grid's reference, or a package such as com.example.shop",
  ios: "an .app or .ipa, its URL, a grid's reference, or a bundle id such as com.example.shop",
};

/** Without the password or the token that a URL may hold. */
export function shownApp(app: string): string {
  return isHttpUrl(app) ? shown(new URL(app)) : app;
}

/** Undefined for what several platforms take, such as an id. */
export function platformOf(app: string): Platform | undefined {
  const file = isHttpUrl(app) ? new URL(app).pathname : app;
  if (/\.(apks?|aab)$/i.test(file)) return 'android';
  if (/\.ipa$/i.test(file)) return 'ios';
  if (isHttpUrl(app)) return 'web';
  // com.example.app is an id.
  return /^[^.]+\.app$/i.test(path.basename(file)) ? 'ios' : undefined;
}

/** Why a run would refuse it. A file may be built later, so it need not be there. */
export function faultOf(app: string, platform: Platform): string | undefined {
  if (resolves(app, { platform, isRemote: true })) return undefined;
  return `On ${platform} the app must be ${WANTED[platform]}, but it is ${quote(app)}.`;
}

export function isUnbuilt(app: string, platform: Platform): boolean {
  return !resolves(app, { platform, isRemote: false });
}

function resolves(mobileApp: string, options: { platform: Platform; isRemote: boolean }): boolean {
  try {
    resolveApp({ ...options, mobileApp, projectDir: process.cwd() });
    return true;
  } catch {
    return false;
  }
}
