import type { DeviceSettings } from '../../core/settings.js';
import type { Capabilities } from '../appium/capabilities.js';
import { sharedCapabilities } from '../native/options.js';
import { parseLocale } from '../native/region.js';

/** The most that XCTest can return. The driver's 50 cuts React Native short. */
export const MAX_DEPTH = 62;

const SETTINGS = {
  // XCTest would wait up to ten seconds for an idle app before every command.
  waitForIdleTimeout: 0,
  // A source shows where a view is heading and not that it moves, so a touch still waits for its animation to end.
  animationCoolOffTimeout: 1,
  // Without it a permission prompt is missing from the source.
  respectSystemAlerts: true,
  snapshotMaxDepth: MAX_DEPTH,
};

export function iosCapabilities(settings: DeviceSettings): Capabilities {
  return {
    platformName: 'iOS',
    'appium:automationName': 'XCUITest',
    'appium:settings': SETTINGS,
    ...sharedCapabilities(settings),
    // WebDriverAgent notices prompts and crashes only for an app that it launched with the session.
    ...(settings.viewOnly ? { 'appium:autoLaunch': false } : forTesting(settings)),
  };
}

function forTesting({ appId, emulation: { locale, timezoneId } }: DeviceSettings): Capabilities {
  return {
    ...(appId && { 'appium:bundleId': appId }),
    ...(locale && localeCapabilities(locale)),
    ...(timezoneId && { 'appium:appTimeZone': timezoneId }),
  };
}

function localeCapabilities(tag: string): Capabilities {
  const { language, script, region } = parseLocale(tag);
  const written = script ? `${language}-${script}` : language;
  return { 'appium:language': `${written}-${region}`, 'appium:locale': `${written}_${region}` };
}
