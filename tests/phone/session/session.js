import { oneOf, refusal } from '../refusal.js';
import { flatten } from './xml.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** What the sessions of both platforms share. A subclass has `tree()`, `locators`, `start()` and `end()`. */
export class Session {
  /** Set once the server on the device has died. */
  isOrphaned = false;
  #logRead = new Map();
  #firstLogEntry;

  constructor({ id, phone, capabilities }, settings) {
    Object.assign(this, { id, phone, capabilities, settings: { ...settings } });
    // Logcat starts with all that its buffer holds.
    this.#firstLogEntry = phone.platform === 'android' ? 0 : phone.log.entries.length;
  }

  updateSettings(changes) {
    for (const [name, value] of Object.entries(changes)) {
      oneOf(Object.keys(this.settings), name, 'setting');
      const type = typeof this.settings[name];
      if (typeof value !== type) throw refusal('InvalidArgumentError', `The setting '${name}' must be a ${type}`);
    }
    Object.assign(this.settings, changes);
  }

  async find(strategy, selector, within) {
    const locate = this.locators[strategy];
    if (!locate)
      throw refusal('InvalidSelectorError', `Locator Strategy '${strategy}' is not supported for this session`);
    const root = within ? await this.node(within) : await this.tree();
    return locate(
      selector,
      this,
    )(root)
      .filter((node) => node !== root)
      .map((node) => this.reference(node));
  }

  reference({ key }) {
    return { [ELEMENT]: key, ELEMENT: key };
  }

  async node(id) {
    const node = flatten(await this.tree()).find(({ key }) => key === id);
    if (node) return node;
    throw refusal('StaleElementReferenceError', `The element '${id}' does not exist in DOM anymore`);
  }

  /** The entries since the last call, or since the session began. */
  drainLog(type) {
    const { entries } = this.phone.log;
    const fresh = entries.slice(this.#logRead.get(type) ?? this.#firstLogEntry);
    this.#logRead.set(type, entries.length);
    return fresh
      .filter((entry) => entry.type === type)
      .map(({ timestamp, level, message }) => ({ timestamp, level, message }));
  }

  /** Opens a link in the app that claims it: by its scheme, or by the origin that it is served from. */
  async openLink(link, appId) {
    const { protocol, origin } = new URL(link);
    const claims = (app) => `${app.scheme}:` === protocol || new URL(app.url).origin === origin;
    const app = [...this.phone.apps.values()].find((it) => claims(it) && (!appId || it.id === appId));
    if (!app) throw this.unopenable(link);
    const url = origin === 'null' ? new URL(link.replace(/^.*?:\/*/, '/'), app.url).href : link;
    await this.phone.activate(app, { url });
  }

  appState(id) {
    const app = this.phone.apps.get(id);
    if (!app) return this.absentState;
    if (!app.isRunning) return 1;
    return this.isInFront(app) ? 4 : 3;
  }
}
