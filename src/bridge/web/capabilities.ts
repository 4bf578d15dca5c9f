import { devNull } from 'node:os';
import { DeviceError } from '../../core/errors.js';
import type { Size } from '../../core/geometry.js';
import { isRecord } from '../../core/json.js';
import type { DeviceSettings } from '../../core/settings.js';
import { isLoopback } from '../appium/address.js';
import type { Capabilities } from '../appium/capabilities.js';
import { sparePort } from '../appium/port.js';
import { findChrome, findChromedriver, HOW_TO_GET_CHROME } from './binaries.js';

export const PHONE: Size = { width: 390, height: 844 };
export const LOAD_TIMEOUT = 30_000;
export const NO_DISPLAY = 'A headed browser needs a display. Run without --headed, or under `xvfb-run`.';

const PLATFORM_NAMES: Partial<Record<NodeJS.Platform, string>> = { darwin: 'mac', win32: 'windows' };

const QUIET_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-search-engine-choice-screen',
  '--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,PasswordLeakDetection',
  // A swipe past the edge of a page must not go back in history.
  '--disable-features=OverscrollHistoryNavigation',
  // No touch reaches the browser's question, so a permission that was not granted is refused at once.
  '--deny-permission-prompts',
  // Containers have too little shared memory for a renderer.
  '--disable-dev-shm-usage',
  // These start and keep renderer processes, which slows every reset.
  '--disable-features=BackForwardCache,SpareRendererForSitePerProcess,ProactivelySwapBrowsingInstance',
  // The address bar's suggestions are pages, whose loading is a third of the browser's start.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI',
];

/** The browser's own bubbles would take touches that are meant for the page. */
const QUIET_PREFS = {
  credentials_enable_service: false,
  'profile.password_manager_enabled': false,
  'profile.password_manager_leak_detection': false,
  'autofill.profile_enabled': false,
  'autofill.credit_card_enabled': false,
  'translate.enabled': false,
};

/** Chromedriver grants these two to every page, where a new phone would ask. */
const ASK = 3;
const PERMISSION_PREFS = {
  'profile.default_content_setting_values.geolocation': ASK,
  'profile.default_content_setting_values.notifications': ASK,
};

export async function webCapabilities(settings: DeviceSettings): Promise<Capabilities> {
  const local = isLoopback(settings.appium);
  const { chrome, chromedriver } = local ? localPrograms(settings) : {};
  const { viewport = PHONE, locale } = settings.emulation;
  return {
    platformName: (local && PLATFORM_NAMES[process.platform]) || 'linux',
    browserName: 'chrome',
    pageLoadStrategy: 'eager',
    unhandledPromptBehavior: 'ignore',
    timeouts: { pageLoad: LOAD_TIMEOUT },
    'appium:automationName': 'Chromium',
    // The session is idle for as long as a model thinks.
    'appium:newCommandTimeout': 0,
    // The driver kills any chromedriver that has its port, so parallel sessions cannot share the default.
    'appium:chromedriverPort': await sparePort(),
    // Without one the driver tries a download.
    'appium:executable': chromedriver,
    // Otherwise chromedriver's verbose log, typed text and screenshots included, is piped through Appium.
    'appium:logPath': settings.appium ? undefined : devNull,
    // The log of page events tells an alert from a confirm or a prompt.
    'goog:loggingPrefs': { performance: 'ALL' },
    'goog:chromeOptions': {
      binary: chrome,
      args: [
        ...QUIET_ARGS,
        ...(settings.headless ? ['--headless=new'] : []),
        // Chrome refuses to run as root with its sandbox.
        ...(local && process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        // Room for the phone and the browser's bars.
        `--window-size=${viewport.width + 120},${viewport.height + 160}`,
      ],
      prefs: { ...QUIET_PREFS, ...PERMISSION_PREFS, 'intl.accept_languages': locale },
      perfLoggingPrefs: { enableNetwork: false, enablePage: true },
      mobileEmulation: mobileEmulation(settings),
    },
  };
}

function mobileEmulation({ capabilities, emulation }: DeviceSettings): Capabilities {
  const given = chromeOption(capabilities, 'mobileEmulation');
  // Chromedriver refuses anything beside the name of a device.
  if (isRecord(given) && given.deviceName) return {};
  return {
    // At a phone's ratio of 3, every frame and screenshot has nine times the pixels, and the layout is the same.
    deviceMetrics: { ...(emulation.viewport ?? PHONE), pixelRatio: 1, touch: true, mobile: true },
    // From these, chromedriver makes the user agent of Chrome on Android in the browser's real version.
    clientHints: { platform: 'Android', mobile: true },
  };
}

export function chromeOption(capabilities: Capabilities, name: string): unknown {
  const options = capabilities['goog:chromeOptions'];
  return isRecord(options) ? options[name] : undefined;
}

function localPrograms({ appium, capabilities, headless }: DeviceSettings): { chrome?: string; chromedriver?: string } {
  const binary = chromeOption(capabilities, 'binary');
  const chrome = typeof binary === 'string' ? binary : findChrome();
  // A server that the user started has an environment of its own, and speaks for itself.
  if (!appium && !chrome) throw new DeviceError(`Chrome was not found. ${HOW_TO_GET_CHROME}`);
  if (!appium && !headless && !hasDisplay()) throw new DeviceError(NO_DISPLAY);
  return { chrome, chromedriver: 'appium:executable' in capabilities ? undefined : findChromedriver() };
}

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
