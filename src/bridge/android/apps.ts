import { DeviceError } from '../../core/errors.js';
import type { Capabilities } from '../appium/capabilities.js';
import { CommandError } from '../appium/endpoint.js';
import { permissionIn } from '../native/options.js';
import type { Apps, Presence } from '../native/phone.js';
import { INSTALL_TIMEOUT, presenceOf, type Remote, unlessRefused } from '../native/remote.js';
import { refuseProcessOptions } from '../system/refusals.js';
import { type Launch, VARIANT } from '../system/system.js';
import { intentExtras } from './extras.js';

/** The driver's half a second is too little for a busy emulator. */
const TERMINATE_TIMEOUT = 10_000;
/** As a launcher starts an app: FLAG_ACTIVITY_NEW_TASK and FLAG_ACTIVITY_RESET_TASK_IF_NEEDED. */
const FROM_LAUNCHER = {
  action: 'android.intent.action.MAIN',
  categories: 'android.intent.category.LAUNCHER',
  flags: '0x10200000',
};

const PERMISSIONS: Record<string, string[]> = {
  geolocation: ['ACCESS_COARSE_LOCATION', 'ACCESS_FINE_LOCATION'],
  camera: ['CAMERA'],
  microphone: ['RECORD_AUDIO'],
  notifications: ['POST_NOTIFICATIONS'],
  contacts: ['READ_CONTACTS', 'WRITE_CONTACTS'],
  calendar: ['READ_CALENDAR', 'WRITE_CALENDAR'],
  photos: ['READ_MEDIA_IMAGES', 'READ_MEDIA_VIDEO', 'READ_EXTERNAL_STORAGE'],
};

export class AndroidApps implements Apps {
  readonly id: string;
  readonly #remote: Remote;
  /** The user's, of which some concern a launch. The driver heeds them only for its own. */
  readonly #capabilities: Capabilities;
  #extras: string[][] = [];

  constructor(remote: Remote, id: string, capabilities: Capabilities) {
    this.id = id;
    this.#remote = remote;
    this.#capabilities = capabilities;
  }

  async presence(): Promise<Presence> {
    return presenceOf(await this.#remote.mobile('queryAppState', { appId: this.id }));
  }

  launchWith(launch: Launch): void {
    refuseProcessOptions(launch, 'an Android app gets in its intent');
    const { variant, extras = {} } = launch;
    if (Object.keys(extras).length > 0 && !this.#activity) {
      throw new DeviceError(
        "Extras need the app's first activity, which the server did not name. Set 'appium:appActivity' in `capabilities`.",
      );
    }
    this.#extras = intentExtras({ ...(variant && { [VARIANT]: variant }), ...extras });
  }

  async launch(): Promise<void> {
    const extras = this.#extras.length > 0 ? this.#extras : undefined;
    const activity = extras || this.#capabilities['appium:appActivity'] ? this.#activity : undefined;
    if (!activity) return this.activate(this.id);
    const component = activity.includes('/') ? activity : `${this.id}/${activity}`;
    const output = await this.#remote.mobile<string | null>('startActivity', { component, extras, ...FROM_LAUNCHER });
    // `am` may report a failure only in its output.
    const [failure] = /^Error: .*/m.exec(output ?? '') ?? [];
    if (failure) throw new CommandError('unknown error', failure);
  }

  terminate(): Promise<void> {
    return this.#remote.mobile('terminateApp', { appId: this.id, timeout: TERMINATE_TIMEOUT });
  }

  async clear(): Promise<void> {
    await this.#remote.mobile('clearApp', { appId: this.id });
    if (this.#grantsAll) await this.#change('all', 'grant');
  }

  async install(appPath: string): Promise<void> {
    const options = { allowTestPackages: true, grantPermissions: this.#grantsAll, timeout: INSTALL_TIMEOUT };
    await this.#remote.mobile('installApp', { appPath, ...options }, INSTALL_TIMEOUT).catch((error: unknown) => {
      if (!(error instanceof CommandError && /UPDATE_INCOMPATIBLE|VERSION_DOWNGRADE/.test(error.reason))) throw error;
      throw new DeviceError(
        `The phone has a build of ${this.id} that is newer or has another signature. ` +
          `Remove it, and its data, with \`adb uninstall ${this.id}\`.`,
      );
    });
  }

  async uninstall(): Promise<void> {
    const isRemoved = await this.#remote.mobile<boolean>('removeApp', { appId: this.id });
    // An app that came with the system stays, and the install would keep its data.
    if (!isRemoved) await this.clear().catch(unlessRefused);
  }

  activate(appId: string): Promise<void> {
    return this.#remote.mobile('activateApp', { appId });
  }

  /** The app is offered it first, as a test build is seldom verified for its https links and would lose to a browser. */
  async openLink(url: string): Promise<void> {
    const offer = () => this.#remote.mobile('deepLink', { url, package: this.id }).then(() => true, unlessRefused);
    if (!this.id || !(await offer())) await this.#remote.mobile('deepLink', { url });
  }

  async setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void> {
    const groups = names.map((name) => ({ name, members: permissionIn(PERMISSIONS, name).map(qualified) }));
    const requested = await this.#remote.mobile<string[]>('getPermissions', { type: 'requested', appPackage: this.id });
    const permissions = groups.flatMap(({ name, members }) => {
      const declared = members.filter((member) => requested.includes(member));
      // What the app cannot ask for is denied already.
      if (declared.length > 0 || state === 'denied') return declared;
      throw new DeviceError(
        `Cannot grant "${name}": the manifest of ${this.id} does not ask for ${members.join(' or ')}.`,
      );
    });
    if (permissions.length > 0) await this.#change(permissions, state === 'granted' ? 'grant' : 'revoke');
  }

  /** The user's, or the one that the driver has read from the app. */
  get #activity(): string | undefined {
    const activity = this.#capabilities['appium:appActivity'] ?? this.#remote.capability('appActivity');
    return typeof activity === 'string' ? activity : undefined;
  }

  get #grantsAll(): boolean {
    return this.#capabilities['appium:autoGrantPermissions'] === true;
  }

  #change(permissions: string[] | 'all', action: 'grant' | 'revoke'): Promise<void> {
    return this.#remote.mobile('changePermissions', { permissions, appPackage: this.id, action });
  }
}

function qualified(name: string): string {
  return `android.permission.${name}`;
}
