import { DeviceError } from '../../core/errors.js';
import type { Emulation } from '../../core/settings.js';
import { CommandError, isCommandError } from '../appium/endpoint.js';
import type { Orientation } from '../device.js';
import type { Chrome } from './chrome.js';
import { isBlockedByDialog } from './dialog.js';

interface Metrics {
  width: number;
  height: number;
  deviceScaleFactor: number;
}

/** Playwright's names are the web's own, but for this one. */
const PERMISSIONS: Record<string, object> = { 'midi-sysex': { name: 'midi', sysex: true } };

/** What makes Chrome this particular phone, beyond what its capabilities can say. */
export class Emulator {
  /** What a test has changed since, by name. */
  readonly overrides = new Map<string, () => Promise<unknown>>();
  readonly #chrome: Chrome;
  readonly #emulation: Emulation;
  /** The screen as it was at first, while it is turned away from that. */
  #unturned: Metrics | undefined;

  constructor(chrome: Chrome, emulation: Emulation) {
    this.#chrome = chrome;
    this.#emulation = emulation;
  }

  /** Each tab has overrides of its own. */
  async applyToTab(): Promise<void> {
    const { locale, timezoneId, colorScheme, geolocation } = this.#emulation;
    const features = [{ name: 'prefers-color-scheme', value: colorScheme ?? 'light' }];
    await this.#chrome.send('Emulation.setEmulatedMedia', { features });
    if (locale) await this.#override('locale', 'setLocaleOverride', { locale });
    if (timezoneId) await this.#override('timezoneId', 'setTimezoneOverride', { timezoneId });
    if (geolocation) await this.#override('geolocation', 'setGeolocationOverride', { accuracy: 0, ...geolocation });
    for (const apply of this.overrides.values()) await apply();
  }

  /** As the page in front has it. */
  async permission(name: string): Promise<PermissionState> {
    const query = `navigator.permissions.query(${JSON.stringify({ name })}).then(({ state }) => state)`;
    return (await this.#chrome.evaluate<PermissionState>(query)) ?? 'prompt';
  }

  async setPermissions(names: string[], setting: PermissionState): Promise<void> {
    for (const name of names) {
      const permission = PERMISSIONS[name] ?? { name };
      await this.#chrome.send('Browser.setPermission', { permission, setting }).catch((error: unknown) => {
        if (!isCommandError(error, 'invalid argument')) throw error;
        throw new DeviceError(
          `Chrome has no permission "${name}". It has geolocation, notifications, camera, microphone, ` +
            "clipboard-read and the others of Playwright's grantPermissions.",
        );
      });
    }
  }

  /** A position that the user has set is there to be read, and no touch could answer Chrome's question. */
  async resetPermissions(): Promise<void> {
    await this.#chrome.send('Browser.resetPermissions');
    if (this.#emulation.geolocation) await this.setPermissions(['geolocation'], 'granted');
  }

  async setOrientation(orientation: Orientation): Promise<void> {
    const metrics = this.#unturned ?? (await this.#chrome.call(metricsInPage, []));
    if (!metrics) return;
    if (metrics.width > metrics.height === (orientation === 'landscape')) return this.turnBack();
    this.#unturned = metrics;
    await this.keepTurned();
  }

  /** Chromedriver puts its own metrics back after every navigation. */
  async keepTurned(): Promise<void> {
    const metrics = this.#unturned;
    if (metrics) await this.#setMetrics({ ...metrics, width: metrics.height, height: metrics.width });
  }

  async turnBack(): Promise<void> {
    if (this.#unturned) await this.#setMetrics(this.#unturned);
    this.#unturned = undefined;
  }

  async #setMetrics(metrics: Metrics): Promise<void> {
    const wide = metrics.width > metrics.height;
    const screenOrientation = wide ? { type: 'landscapePrimary', angle: 90 } : { type: 'portraitPrimary', angle: 0 };
    await this.#chrome.send('Emulation.setDeviceMetricsOverride', { ...metrics, mobile: true, screenOrientation });
  }

  async #override(option: keyof Emulation, command: string, params: object): Promise<void> {
    await this.#chrome.send(`Emulation.${command}`, params).catch((error: unknown) => {
      if (!(error instanceof CommandError) || isBlockedByDialog(error)) throw error;
      // Tabs that share a process share these, and Chrome refuses to set them twice.
      if (error.reason.includes('already in effect')) return;
      const value = JSON.stringify(this.#emulation[option]);
      throw new DeviceError(`Chrome does not accept ${value} for the \`${option}\` option: ${error.reason}`);
    });
  }
}

function metricsInPage(): Metrics {
  return { width: screen.width, height: screen.height, deviceScaleFactor: devicePixelRatio };
}
