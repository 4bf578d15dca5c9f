import { oneOf } from '../refusal.js';
import { App } from './app.js';
import { pickable } from './files.js';
import { intersection, shiftAll } from './geometry.js';
import { Keyboard } from './keyboard.js';
import { Log } from './log.js';
import { frameOf, MODELS } from './models.js';
import { lockScreen, PROMPTS, promptSurface, SERVICES } from './prompts.js';
import { Sensor } from './sensor.js';
import { launcher, navigationBar, statusBar } from './shell.js';

/** What an app can ask of the system. See page/native.js. */
const SYSTEM_CALLS = {
  requestPermission: (phone, app, service) => phone.requestPermission(app, service),
  share: (phone, app, text) => phone.prompt('share', app, text),
  pickFile: (phone, app) => phone.prompt('files', app, pickable(phone, app)),
  open: (phone, _, id) => phone.activate(phone.apps.get(id)),
  crash: (phone, app) => phone.crash(app),
  log: (phone, app, text) => phone.log.write('message', app, text),
  toast: (phone, _, text) => void (phone.toast = { text, at: Date.now() }),
  authenticate: (phone, app) => phone.sensor.authenticate(app),
  launchOptions: (_, app) => app.launch,
  readClipboard: (phone) => phone.clipboard,
  writeClipboard: (phone, _, text) => void (phone.clipboard = text),
  readKeychain: (phone, app, name) => phone.keychain.get(`${app.id}/${name}`),
  writeKeychain: (phone, app, name, value) => void phone.keychain.set(`${app.id}/${name}`, value),
};

/** One phone: its apps and what is on its screen. It outlives sessions, and knows nothing of them. */
export class Phone {
  apps = new Map();
  /** The app in front. Without one, the launcher is. */
  front;
  prompts = [];
  toast;
  isLocked = false;
  keychain = new Map();
  clipboard = '';
  network = { wifi: true, data: true, airplaneMode: false };
  files = new Map();
  orientation = 'PORTRAIT';
  preferences = {};
  keyboard = new Keyboard(this);
  /** How screenshots come out: 'on', 'black' or 'fail'. */
  screenshots = 'on';

  constructor(engine, { udid, platform, isReal = false, windowShortBy = 0 }) {
    Object.assign(this, { engine, udid, platform, isReal, windowShortBy });
    this.model = MODELS[platform];
    this.log = new Log(platform);
    this.sensor = new Sensor(this);
  }

  get frame() {
    return frameOf(this.model, this.orientation, this.windowShortBy);
  }

  get isOffline() {
    const { wifi, data, airplaneMode } = this.network;
    return airplaneMode || !(wifi || data);
  }

  /** Over an installed app it is an upgrade, which keeps the data. */
  install(description) {
    const app = this.apps.get(description.id) ?? new App(this);
    this.apps.set(description.id, app.become(description));
    return app;
  }

  async uninstall(app) {
    await this.terminate(app);
    this.apps.delete(app.id);
    this.#forgetKeys(app);
    await app.dispose();
  }

  async clear(app) {
    await this.terminate(app);
    if (this.platform === 'android') app.permissions.clear();
    this.#forgetKeys(app);
    await app.clear();
  }

  /** The keychain of iOS outlasts an app's data and the app itself. */
  #forgetKeys(app) {
    if (this.platform === 'ios') return;
    for (const name of this.keychain.keys()) if (name.startsWith(`${app.id}/`)) this.keychain.delete(name);
  }

  /** An app that is running takes no notice of `launch`. */
  async activate(app, { url, launch } = {}) {
    const isLaunch = !app.isRunning;
    if (isLaunch) await app.start({ url, launch });
    else if (url) await app.visit(url);
    else if (this.front !== app) await app.call('setHidden', false);
    if (this.front !== app) await this.#leaveFront();
    this.front = app;
    if (isLaunch) for (const service of app.asksAtLaunch) void this.requestPermission(app, service);
  }

  /** @returns Whether it was running. */
  async terminate(app) {
    const wasRunning = app.isRunning;
    if (this.front === app) this.front = undefined;
    this.prompts = this.prompts.filter((prompt) => prompt.app !== app);
    await app.stop();
    return wasRunning;
  }

  async crash(app, { hasDialog = false, isRestarted = false } = {}) {
    this.log.write('crash', app);
    await this.terminate(app);
    if (this.platform !== 'android') return;
    if (hasDialog) void this.prompt('crash', app);
    if (isRestarted) await this.activate(app);
  }

  /** Android's "isn't responding". */
  freeze(app) {
    this.log.write('freeze', app);
    void this.prompt('freeze', app);
  }

  async goHome() {
    if (this.isLocked) return;
    await this.keyboard.close();
    this.prompts = [];
    await this.#leaveFront();
  }

  async #leaveFront() {
    const app = this.front;
    this.front = undefined;
    await app?.call('setHidden', true).catch((error) => app.isRunning && Promise.reject(error));
  }

  /** Android's Back. A keyboard that is on its way down no longer takes it. */
  async back() {
    if (this.isLocked) return;
    const { keyboard } = await this.glance();
    if (this.prompts[0]) this.prompts[0].close();
    else if (keyboard && !keyboard.isClosing) await this.keyboard.close();
    else if (!(await this.front?.call('goBack'))) await this.goHome();
  }

  async prefer(preferences, orientation = this.orientation) {
    Object.assign(this.preferences, preferences);
    this.orientation = orientation;
    await Promise.all([...this.apps.values()].map((app) => app.configure()));
  }

  connect(switches) {
    Object.assign(this.network, switches);
    return this.prefer({});
  }

  serve(app, name, args) {
    return SYSTEM_CALLS[name](this, app, ...args);
  }

  async requestPermission(app, service) {
    oneOf(Object.keys(SERVICES), service, 'service');
    // Android asks again after a refusal, and iOS never does.
    const isSettled = this.platform === 'ios' ? app.permissions.has(service) : app.permissions.get(service);
    const answer = isSettled ? undefined : await this.prompt('permission', app, service);
    if (answer !== undefined) app.permissions.set(service, answer);
    return app.permissions.get(service) ?? false;
  }

  prompt(kind, app, subject) {
    return new Promise((resolve) => {
      const close = (answer) => {
        this.prompts = this.prompts.filter((other) => other !== prompt);
        resolve(answer);
      };
      const prompt = { ...PROMPTS[this.platform][kind](app, subject), app, close };
      this.prompts.push(prompt);
    });
  }

  /** The scene without the app's widgets. */
  glance() {
    return this.#scene('glance');
  }

  /** The scene: all that is on the screen, in points from its corner. */
  look() {
    return this.#scene('look');
  }

  async #scene(reading) {
    const { frame, front: app } = this;
    const seen = await app?.call(reading, intersection(frame.keyboard, frame.app).height).catch((error) => {
      if (app.isRunning) throw error;
    });
    if (app !== this.front) return this.#scene(reading);
    if (seen) shiftAll(seen, frame.app);
    const prompt = this.isLocked ? lockScreen(this.platform) : this.prompts[0];
    return {
      ...seen,
      app,
      frame,
      launcher: app ? undefined : launcher(this),
      keyboard: this.keyboard.follow(prompt ? undefined : seen?.keyboard),
      prompt: prompt && promptSurface(prompt, this),
      statusBar: statusBar(this),
      navigationBar: navigationBar(this),
    };
  }
}
