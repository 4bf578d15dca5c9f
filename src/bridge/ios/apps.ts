import { ConfigError, DeviceError } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import type { Capabilities } from '../appium/capabilities.js';
import { CommandError } from '../appium/endpoint.js';
import { permissionIn } from '../native/options.js';
import type { Apps, Presence } from '../native/phone.js';
import { INSTALL_TIMEOUT, presenceOf, type Remote } from '../native/remote.js';
import { type Extra, type Launch, VARIANT } from '../system/system.js';

const PERMISSIONS: Record<string, string> = {
  geolocation: 'location',
  camera: 'camera',
  microphone: 'microphone',
  notifications: 'notifications',
  contacts: 'contacts',
  calendar: 'calendar',
  photos: 'photos',
};

export class IosApps implements Apps {
  readonly id: string;
  readonly #remote: Remote;
  readonly #capabilities: Capabilities;
  #launch: Launch = {};
  #isSimulator: boolean | undefined;
  #hasSetNotifications = false;

  constructor(remote: Remote, id: string, capabilities: Capabilities) {
    this.id = id;
    this.#capabilities = capabilities;
    this.#remote = remote;
  }

  async presence(): Promise<Presence> {
    return presenceOf(await this.#remote.mobile('queryAppState', { bundleId: this.id }));
  }

  launchWith(launch: Launch): void {
    this.#launch = launch;
  }

  /** Unlike `activateApp`, this has WebDriverAgent watch for a crash again. */
  launch(): Promise<void> {
    return this.#remote.mobile('launchApp', { bundleId: this.id, ...launchOptions(this.#capabilities, this.#launch) });
  }

  terminate(): Promise<void> {
    return this.#remote.mobile('terminateApp', { bundleId: this.id });
  }

  async clear(): Promise<void> {
    if (!(await this.onSimulator())) {
      throw new ConfigError(
        "appReset is 'clear', but a real iPhone cannot clear an app's data. " +
          "Use appReset: 'reinstall', with `mobileApp` set to the .ipa, or 'relaunch'.",
      );
    }
    await this.#remote.mobile('clearApp', { bundleId: this.id });
    await this.#remote.mobile('clearKeychains');
    await this.#remote.mobile('simctl', { command: 'privacy', args: ['reset', 'all', this.id] });
    // They are no matter of privacy to simctl.
    if (this.#hasSetNotifications) await this.#setAccess(['notifications'], 'unset');
  }

  install(app: string): Promise<void> {
    return this.#remote.mobile('installApp', { app }, INSTALL_TIMEOUT);
  }

  async uninstall(): Promise<void> {
    // The driver answers false where others would fail, and the install would then keep the data.
    if ((await this.#remote.mobile<boolean>('removeApp', { bundleId: this.id })) === false)
      throw new DeviceError(`The phone did not remove ${this.id}. Remove it by hand, or use appReset: 'relaunch'.`);
    // An app's keychain outlives it, and with it a sign-in.
    if (await this.onSimulator()) await this.#remote.mobile('clearKeychains');
  }

  activate(bundleId: string): Promise<void> {
    return this.#remote.mobile('activateApp', { bundleId });
  }

  openLink(url: string): Promise<void> {
    return this.#remote.mobile('deepLink', { url });
  }

  async setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void> {
    const services = names.map((name) => permissionIn(PERMISSIONS, name));
    if (!(await this.onSimulator())) {
      throw new DeviceError(
        'A real iPhone lets no program set permissions. Have a goal answer the prompt, or use a simulator.',
      );
    }
    await this.#setAccess(services, state === 'granted' ? 'yes' : 'no');
  }

  async #setAccess(services: string[], status: 'yes' | 'no' | 'unset'): Promise<void> {
    const access = Object.fromEntries(services.map((service) => [service, status]));
    await this.#remote.mobile('setPermission', { bundleId: this.id, access }).catch((error: unknown) => {
      if (!(error instanceof CommandError && /applesimutils.*not been found/.test(error.reason))) throw error;
      throw new DeviceError(
        'Every permission but geolocation needs applesimutils. Run `brew install wix/brew/applesimutils`.',
      );
    });
    if (services.includes('notifications')) this.#hasSetNotifications = status !== 'unset';
  }

  async onSimulator(): Promise<boolean> {
    return (this.#isSimulator ??= (await this.#remote.mobile<{ isSimulator: boolean }>('deviceInfo')).isSimulator);
  }
}

/** The driver gives those of the capabilities to the session's first launch only. */
function launchOptions(capabilities: Capabilities, launch: Launch): { arguments: unknown[]; environment: object } {
  const [given, language, locale, zone] = ['processArguments', 'language', 'locale', 'appTimeZone'].map(
    (name) => capabilities[`appium:${name}`],
  );
  const { args, env } = isRecord(given) ? given : {};
  return {
    arguments: [
      ...(Array.isArray(args) ? args : []),
      ...(typeof language === 'string' ? ['-AppleLanguages', `(${language})`] : []),
      ...(typeof locale === 'string' ? ['-AppleLocale', locale] : []),
      ...defaults({ ...(launch.variant && { [VARIANT]: launch.variant }), ...launch.extras }),
      ...(launch.args ?? []),
    ],
    environment: { ...(isRecord(env) && env), ...(typeof zone === 'string' && { TZ: zone }), ...launch.env },
  };
}

/** As UserDefaults reads them. It takes a value for a property list, so text that could be one is quoted. */
function defaults(extras: Record<string, Extra>): string[] {
  const written = (value: Extra) => {
    if (typeof value === 'boolean') return value ? 'YES' : 'NO';
    return /^\w[\w.-]*$/.test(String(value)) ? String(value) : `"${String(value).replace(/["\\]/g, '\\$&')}"`;
  };
  return Object.entries(extras).flatMap(([name, value]) => [`-${name}`, written(value)]);
}
