import { ConfigError, DeviceError } from '../../core/errors.js';
import type { AppReset, DeviceSettings } from '../../core/settings.js';
import type { NativeSource } from '../../screen/native/index.js';
import { CommandError } from '../appium/endpoint.js';
import { type AppKind, kindOf, missingAppId } from './options.js';
import type { NativePhone } from './phone.js';
import { unlessRefused } from './remote.js';
import type { Watch } from './watch.js';

/** How long an app may take to show its first window. One that is slower is running by then, so it is no crash. */
const ARRIVAL = 5000;
const APP_ID = /^[a-z][\w-]*(\.[\w-]+)+$/i;
/** An address may come from a model that read it on the screen, so it must not run script or reach files. */
const LINK = /^(?!(file|content|javascript|data|intent):)[a-z][a-z\d+.-]*:/i;

const NO_FILE: Record<Exclude<AppKind, 'file'>, string> = {
  installed: "Set `mobileApp` to the app's file, or use appReset: 'clear' or 'relaunch'.",
  'on a grid': "A grid installs it when a session starts, so use deviceSession: 'test', or appReset: 'relaunch'.",
};

/** The life of the app under test. */
export class App {
  readonly #phone: NativePhone;
  readonly #watch: Watch;
  readonly #settings: DeviceSettings;
  /** A grid has just installed it, so there is nothing to clear. */
  #isPristine: boolean;

  constructor(phone: NativePhone, watch: Watch, settings: DeviceSettings) {
    this.#phone = phone;
    this.#watch = watch;
    this.#settings = settings;
    this.#isPristine = kindOf(settings) === 'on a grid';
  }

  /** Under `noReset` a driver leaves an installed app alone, and the tests would pass on yesterday's build. */
  async update(): Promise<void> {
    if (this.#settings.viewOnly || kindOf(this.#settings) !== 'file') return;
    await this.#phone.apps.terminate();
    await this.#phone.apps.install(this.#settings.app);
  }

  async launch(): Promise<void> {
    const { apps } = this.#phone;
    if (!apps.id) throw missingAppId();
    if (this.#watch.hasCrashed) {
      // This takes the system's dialog about the crash away too.
      await apps.terminate();
      await this.#watch.restart();
    }
    this.#isPristine = false;
    await apps.launch().catch(notInstalled(apps.id));
    this.#watch.launched();
    await this.#arrival(apps.id);
  }

  async reset(mode: AppReset): Promise<void> {
    const { apps } = this.#phone;
    const kind = kindOf(this.#settings);
    const wipe = this.#isPristine ? undefined : mode;
    if (wipe === 'reinstall' && kind !== 'file') throw cannotReinstall(apps.id, kind);
    if (wipe === 'clear') await apps.clear();
    else if (mode !== 'none') await apps.terminate();
    if (wipe === 'reinstall') {
      await apps.uninstall();
      await apps.install(this.#settings.app);
    }
    await this.#watch.restart();
    await this.launch();
  }

  async open(address: string): Promise<void> {
    const { apps } = this.#phone;
    if (address === apps.id) return this.launch();
    if (APP_ID.test(address)) {
      await apps.activate(address).catch(notInstalled(address));
      return this.#arrival(address);
    }
    // A link may hold a password, or a token in its query, and the driver's message quotes it.
    const shown = address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
    if (!LINK.test(address)) {
      throw new DeviceError(
        `Cannot open "${shown}". On a phone an address is a whole link, such as myapp://cart or https://example.com, or an app's id.`,
      );
    }
    await apps.openLink(address).catch((error: unknown) => {
      unlessRefused(error);
      throw new DeviceError(`No app on the phone opened ${shown}. Check that the app declares links of this kind.`);
    });
  }

  /** The system ends an app whose permissions change under it, and the test should find it running. */
  async setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void> {
    const { apps } = this.#phone;
    await apps.setPermissions(names, state);
    if (this.#watch.isRunning && (await apps.presence()) === 'stopped') await this.launch();
  }

  /** Android returns from a launch at once, and the screen that is still there must not be taken for the app's. */
  async #arrival(id: string): Promise<void> {
    const { reader, signs } = this.#phone;
    const isThere = (screen: NativeSource) => screen.app === id || signs.isOverlay(screen);
    // If the app has died, the next look says so.
    await reader.until(isThere, ARRIVAL).catch(unlessRefused);
  }
}

export function cannotReinstall(id: string, kind: keyof typeof NO_FILE): ConfigError {
  return new ConfigError(`appReset is 'reinstall', but there is no file to install ${id} from. ${NO_FILE[kind]}`);
}

function notInstalled(id: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof CommandError)) throw error;
    throw new DeviceError(
      `Cannot start ${id}. Check the id, and that the app is installed.\n\nAppium said: ${error.reason}`,
    );
  };
}
