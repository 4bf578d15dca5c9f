import { randomInt } from 'node:crypto';

/** Ionic's transitions take about twice as long as native ones. */
const ANIMATION_RATES = { normal: 2, reduced: 20 };

/** An app as installed on one phone. Its data is a browser context, and its process a page. */
export class App {
  /** By service: whether it was granted. One that was never asked for is absent. */
  permissions = new Map();
  launches = 0;
  pid;
  #phone;
  #context;
  #page;
  #devtools;
  #origins = new Set();

  constructor(phone) {
    this.#phone = phone;
  }

  /** Takes on a build, and keeps its data. */
  become({ id, url, name = id.split('.').at(-1), scheme, asksAtLaunch = [], isSystem = false }) {
    return Object.assign(this, { id, url, name, scheme, asksAtLaunch, isSystem });
  }

  get isRunning() {
    return !!this.#page;
  }

  async start(url = this.url) {
    this.#context ??= await this.#phone.engine.newContext(this.#phone.platform, (name, args) =>
      this.#phone.serve(this, name, args),
    );
    const page = await this.#context.newPage();
    this.#devtools = await this.#context.newCDPSession(page);
    this.#page = page;
    this.pid = randomInt(2000, 30_000);
    this.launches++;
    page.on('framenavigated', (frame) => this.#origins.add(new URL(frame.url()).origin));
    await Promise.all([this.configure(), this.#localise()]);
    await this.visit(url);
  }

  async visit(url) {
    await this.#page.goto(url);
    const rate = ANIMATION_RATES[this.#phone.preferences.reducesMotion ? 'reduced' : 'normal'];
    await this.send('Animation.setPlaybackRate', { playbackRate: rate });
  }

  /** Passes on what a running app is told of at once. */
  async configure() {
    if (!this.isRunning) return;
    const { frame, preferences } = this.#phone;
    const { width, height } = frame.app;
    await Promise.all([
      this.#page.setViewportSize({ width, height }),
      this.#page.emulateMedia({ colorScheme: preferences.isDark ? 'dark' : 'light' }),
      preferences.location && this.#context.setGeolocation(preferences.location),
    ]);
  }

  async #localise() {
    const { locale, timeZone } = this.#phone.preferences;
    if (timeZone) await this.send('Emulation.setTimezoneOverride', { timezoneId: timeZone });
    if (!locale) return;
    await this.send('Emulation.setLocaleOverride', { locale });
    await this.send('Emulation.setUserAgentOverride', { userAgent: 'Mozilla/5.0', acceptLanguage: locale });
  }

  async stop() {
    const page = this.#page;
    this.#page = this.pid = undefined;
    await page?.close();
  }

  /** The context stays for the sake of its HTTP cache, which stands for the installed code. */
  async clear() {
    await this.stop();
    if (this.#origins.size === 0) return;
    const page = await this.#context.newPage();
    const devtools = await this.#context.newCDPSession(page);
    for (const origin of this.#origins)
      await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    this.#origins.clear();
    await page.close();
  }

  async dispose() {
    await this.stop();
    await this.#context?.close();
  }

  get keyboard() {
    return this.#page.keyboard;
  }

  send(method, params) {
    return this.#devtools.send(method, params);
  }

  /** Calls a function of page/main.js. */
  call(name, argument) {
    return this.evaluate(`__app.${name}(${JSON.stringify(argument)})`);
  }

  async evaluate(expression) {
    const run = () => this.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    // A page that navigates drops the call. A native app has no such moment.
    const { result, exceptionDetails } = await run().catch((error) => (this.isRunning ? run() : Promise.reject(error)));
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }
}
