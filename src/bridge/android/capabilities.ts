import type { DeviceSettings } from '../../core/settings.js';
import type { Capabilities } from '../appium/capabilities.js';
import { sharedCapabilities } from '../native/options.js';
import { parseLocale } from '../native/region.js';
import { placeFor } from './region.js';

/** The driver's 70 cuts React Native short. Far more would risk the stack of its server. */
export const MAX_DEPTH = 150;

const SETTINGS = {
  // The driver would wait for half a second without events before each read, and for ten on an animated screen.
  waitForIdleTimeout: 0,
  trackScrollEvents: false,
  // The keyboard and popups are windows of their own.
  enableMultiWindows: true,
  snapshotMaxDepth: MAX_DEPTH,
  mapTestTagToResourceId: true,
  // They tell which way a list can still scroll.
  includeA11yActionsInPageSource: true,
};

/** Each turns off something that the driver does to a phone by default. */
const HANDS_OFF = {
  'appium:skipUnlock': true,
  'appium:skipDeviceInitialization': true,
  'appium:disableSuppressAccessibilityService': true,
  'appium:mockLocationApp': '',
};

export function androidCapabilities(settings: DeviceSettings): Capabilities {
  return {
    platformName: 'Android',
    'appium:automationName': 'UiAutomator2',
    // The driver's own launch fails when a splash screen or a prompt comes before the activity that it expects.
    'appium:autoLaunch': false,
    'appium:settings': SETTINGS,
    ...sharedCapabilities(settings),
    ...(settings.viewOnly ? HANDS_OFF : forTesting(settings)),
  };
}

function forTesting({ appId, emulation: { locale, timezoneId } }: DeviceSettings): Capabilities {
  const { language, region, script } = locale ? parseLocale(locale) : {};
  return {
    // Android Studio marks what it builds as for tests only.
    'appium:allowTestPackages': true,
    'appium:disableWindowAnimation': true,
    // The driver's server logs all that is typed under this tag. Unread, it cannot reach Appium's own log.
    'appium:logcatFilterSpecs': ['appium:S'],
    ...(appId && { 'appium:appPackage': appId }),
    ...(language && { 'appium:language': language, 'appium:locale': region }),
    ...(script && { 'appium:localeScript': script }),
    ...(timezoneId && { 'appium:timeZone': placeFor(timezoneId) }),
  };
}
