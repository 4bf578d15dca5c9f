import { readAppFile } from '../session/app-files.js';
import { byUiSelector, byXPath, having } from '../session/locators.js';
import { Session } from '../session/session.js';
import { hierarchy } from './hierarchy.js';
import { grantAll } from './permissions.js';
import { SETTINGS } from './settings.js';

function byId(id, { settings, capabilities }) {
  const isWhole = id.includes(':id/') || settings.disableIdLocatorAutocompletion;
  return having('resource-id', isWhole ? id : `${capabilities.appPackage}:id/${id}`);
}

/** A session of the UiAutomator2 driver. Its unit is the physical pixel. */
export class AndroidSession extends Session {
  logTypes = ['logcat'];
  absentState = 0;
  locators = {
    id: byId,
    xpath: byXPath,
    'accessibility id': (text) => having('content-desc', text),
    'class name': (name) => having('class', name),
    '-android uiautomator': byUiSelector,
  };

  constructor(options) {
    super(options, SETTINGS);
  }

  /** The ports of the host that it holds. The driver looks for a free one when none is given. */
  get ports() {
    return [this.capabilities.systemPort, this.capabilities.mjpegServerPort].filter(Boolean);
  }

  portTaken(port) {
    return `UiAutomator2 Server cannot start because the local port #${port} is busy.`;
  }

  orphanError() {
    const cause = 'because the instrumentation process is not running (probably crashed)';
    return new Error(
      `The command cannot be proxied to UiAutomator2 server ${cause}. Check the server log and/or the logcat output for more details`,
    );
  }

  /** @returns The capabilities that the driver adds. */
  async start() {
    const { phone, capabilities } = this;
    const { language, locale, localeScript, timeZone, disableWindowAnimation, orientation } = capabilities;
    const tag = language && locale && [language, localeScript, locale].filter(Boolean).join('-');
    if (timeZone && !Intl.supportedValuesOf('timeZone').includes(timeZone))
      throw new Error(`The provided time zone identifier '${timeZone}' is not known.`);
    await phone.prefer(
      { reducesMotion: disableWindowAnimation, ...(tag && { locale: tag }), ...(timeZone && { timeZone }) },
      orientation,
    );
    await this.#prepareApp();
    await this.#launchApp();
    const { width, height } = phone.frame.pixels;
    return {
      appPackage: capabilities.appPackage,
      appActivity: capabilities.appActivity ?? (capabilities.appPackage && `${capabilities.appPackage}/.MainActivity`),
      deviceName: phone.udid,
      deviceUDID: phone.udid,
      deviceModel: phone.model.name,
      deviceScreenSize: `${width}x${height}`,
      deviceScreenDensity: 420,
      deviceApiLevel: 34,
      pixelRatio: '2.625',
      platformVersion: phone.model.version,
      statBarHeight: this.fromPoints(phone.frame.statusBar).height,
    };
  }

  async #prepareApp() {
    const { phone, capabilities } = this;
    const { app: file, noReset, fullReset, autoGrantPermissions } = capabilities;
    const build = file && readAppFile(file, ['.apk', '.apks']);
    if (fullReset && !build)
      throw new Error('Full reset requires an app capability, use fastReset if app is not provided');
    const id = (capabilities.appPackage ??= build?.id);
    const installed = phone.apps.get(id);
    if (!id || (noReset && (installed || !build))) return;
    if (!installed && !build)
      throw new Error(
        `Either provide 'app' option to install '${id}' or consider setting 'noReset' to 'true' if '${id}' is supposed to be preinstalled.`,
      );
    if (installed) await (fullReset ? phone.uninstall(installed) : phone.clear(installed));
    const app = build ? phone.install(build) : installed;
    if (autoGrantPermissions) grantAll(app);
  }

  async #launchApp() {
    const { appPackage, autoLaunch = true, noReset, forceAppLaunch } = this.capabilities;
    if (!appPackage || !autoLaunch) return;
    const app = this.app(appPackage);
    if (noReset && !forceAppLaunch && app.isRunning) return;
    await this.phone.terminate(app);
    await this.phone.activate(app);
  }

  async end() {
    const { appPackage, noReset, fullReset, shouldTerminateApp, dontStopAppOnReset } = this.capabilities;
    const app = this.phone.apps.get(appPackage);
    if (app && (noReset ? shouldTerminateApp : !dontStopAppOnReset)) await this.phone.terminate(app);
    if (app && fullReset) await this.phone.uninstall(app);
  }

  app(id) {
    if (this.phone.apps.has(id)) return this.phone.apps.get(id);
    throw new Error(`Unable to resolve the launchable activity of '${id}'. Is the application installed?`);
  }

  /** A prompt is an activity of another package. */
  isInFront(app) {
    return this.phone.front === app && this.phone.prompts.length === 0;
  }

  unopenable(link) {
    return new Error(
      `Error attempting to start URI. Original error: Error: Activity not started, unable to resolve Intent { act=android.intent.action.VIEW dat=${link} }`,
    );
  }

  async tree() {
    const timeout = this.settings.waitForIdleTimeout;
    if (timeout > 0) await this.phone.front?.call('idle', { of: 'events', timeout }).catch(() => {});
    return hierarchy(await this.phone.look(), this);
  }

  gesture(perform) {
    return perform();
  }

  toPoints({ x, y }) {
    const { screen, pixels } = this.phone.frame;
    return { x: (x * screen.width) / pixels.width, y: (y * screen.height) / pixels.height };
  }

  fromPoints({ x, y, width, height }) {
    const { screen, pixels } = this.phone.frame;
    const [left, right] = [x, x + width].map((it) => Math.round((it * pixels.width) / screen.width));
    const [top, bottom] = [y, y + height].map((it) => Math.round((it * pixels.height) / screen.height));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }
}
