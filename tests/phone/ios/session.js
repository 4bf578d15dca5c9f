import { refusal } from '../refusal.js';
import { readAppFile } from '../session/app-files.js';
import { byPredicate, byXPath, having } from '../session/locators.js';
import { Session } from '../session/session.js';
import { application, springBoard } from './applications.js';
import { snapshot } from './snapshot.js';
import { SETTINGS } from './settings.js';

const byName = (name) => having('name', name);

function firstLaunch({ processArguments: { args = [], env } = {}, language, locale, appTimeZone }) {
  const region = [
    ...(language ? ['-AppleLanguages', `(${language})`] : []),
    ...(locale ? ['-AppleLocale', locale] : []),
  ];
  return { args: [...args, ...region], env: { ...env, ...(appTimeZone && { TZ: appTimeZone }) } };
}

/** A session of the XCUITest driver. Its unit is the point. */
export class IosSession extends Session {
  logTypes = ['syslog', 'crashlog'];
  /** XCTest says "not running" of an app that is not installed. */
  absentState = 1;
  locators = {
    id: byName,
    name: byName,
    xpath: byXPath,
    'accessibility id': byName,
    'class name': (name) => having('type', name),
    '-ios predicate string': byPredicate,
  };
  /** The id of the app that the session launched, and whether its being gone counts as a crash. */
  tested = { id: undefined, isExpectedToRun: false };

  constructor(options) {
    super(options, SETTINGS);
  }

  get ports() {
    const { wdaLocalPort = 8100, mjpegServerPort } = this.capabilities;
    return [wdaLocalPort, mjpegServerPort].filter(Boolean);
  }

  portTaken(port) {
    return `The port #${port} is occupied by an other process. You can either quit that process or select another free port.`;
  }

  orphanError() {
    const cause = `connect ECONNREFUSED 127.0.0.1:${this.ports[0]}`;
    return new Error(`Could not proxy command to the remote server. Original error: ${cause}`);
  }

  /** @returns The capabilities that the driver adds. The id of an app file is not among them. */
  async start() {
    const { phone, capabilities } = this;
    const { language, locale = language, reduceMotion, orientation, waitForIdleTimeout } = capabilities;
    if (waitForIdleTimeout !== undefined) this.updateSettings({ waitForIdleTimeout });
    // A simulator's own locale is changed, for good. On an iPhone only the app is told.
    const lasting = locale && !phone.isReal && { locale: locale.replace('_', '-') };
    await phone.prefer({ ...lasting, reducesMotion: reduceMotion }, orientation);
    const id = await this.#prepareApp();
    const { autoLaunch = true, noReset, forceAppLaunch = !noReset } = capabilities;
    if (id && autoLaunch) {
      const app = this.app(id);
      if (forceAppLaunch) await phone.terminate(app);
      await phone.activate(app, { launch: firstLaunch(capabilities) });
      this.tested = { id, isExpectedToRun: true };
    }
    return { udid: phone.udid };
  }

  async #prepareApp() {
    const { phone, capabilities } = this;
    const { app: file, noReset, fullReset } = capabilities;
    const build = file && this.readBuild(file);
    const id = capabilities.bundleId ?? build?.id;
    const installed = phone.apps.get(id);
    if (fullReset && !phone.isReal) phone.keychain.clear();
    if (installed && !noReset) await (build ? phone.uninstall(installed) : phone.terminate(installed));
    if (build && !phone.apps.has(id)) phone.install(build);
    return id;
  }

  async end() {
    const { noReset, shouldTerminateApp = !noReset } = this.capabilities;
    const app = this.phone.apps.get(this.tested.id);
    if (app && shouldTerminateApp) await this.phone.terminate(app);
  }

  readBuild(file) {
    return readAppFile(file, ['.app', '.ipa']);
  }

  app(id) {
    if (this.phone.apps.has(id)) return this.phone.apps.get(id);
    throw new Error(`Application "${id}" is unknown to FrontBoard. App with bundle identifier '${id}' unknown`);
  }

  requireSimulator(action) {
    if (this.phone.isReal) throw new Error(`${action} can only be performed on Simulator`);
  }

  isInFront(app) {
    return this.phone.front === app;
  }

  unopenable(link) {
    return new Error(
      `Cannot open ${link}: The operation couldn’t be completed. (LSApplicationWorkspaceErrorDomain error 115.)`,
    );
  }

  /** The app that commands go to. Undefined stands for SpringBoard. */
  activeApp() {
    const { front, prompts, apps } = this.phone;
    const { id, isExpectedToRun } = this.tested;
    if (isExpectedToRun && !apps.get(id)?.isRunning)
      throw refusal(
        'InvalidElementStateError',
        `The application under test with bundle id '${id}' is not running, possibly crashed`,
      );
    if (this.phone.isLocked || this.settings.defaultActiveApplication === this.phone.model.home) return undefined;
    const isAlertSeen = prompts[0]?.kind === 'permission' && (front?.id !== id || this.settings.respectSystemAlerts);
    return isAlertSeen ? undefined : front;
  }

  async tree(excluded) {
    await this.#rest(this.settings.animationCoolOffTimeout);
    this.#answerPrompt();
    const scene = await this.phone.look();
    const root = this.activeApp() && scene.app ? application(scene) : springBoard(scene);
    return {
      type: 'AppiumAUT',
      attributes: {},
      children: [snapshot(root, { scene, settings: this.settings, excluded })],
    };
  }

  /** Alert commands look in SpringBoard too, whatever the settings. */
  async systemTree() {
    const scene = await this.phone.glance();
    return snapshot(springBoard(scene), { scene, settings: this.settings });
  }

  #answerPrompt() {
    const { autoAcceptAlerts, autoDismissAlerts } = this.capabilities;
    const [prompt] = this.phone.prompts;
    if (prompt?.kind === 'permission' && (autoAcceptAlerts || autoDismissAlerts)) prompt.close(!!autoAcceptAlerts);
  }

  async gesture(perform) {
    this.activeApp();
    await this.#rest(this.settings.waitForIdleTimeout);
    await perform();
    await this.#rest(this.settings.animationCoolOffTimeout);
  }

  async #rest(seconds) {
    // An app that goes away meanwhile is at rest.
    if (seconds > 0)
      await this.phone.front?.call('idle', { of: 'animations', timeout: seconds * 1000 }).catch(() => {});
  }

  toPoints(point) {
    return point;
  }

  fromPoints(rect) {
    return Object.fromEntries(Object.entries(rect).map(([name, value]) => [name, Math.round(value)]));
  }
}
