import { randomInt } from 'node:crypto';

/** Ionic's transitions take about twice as long as native ones. */
const ANIMATION_RATES = { normal: 2, reduced: 20 };
const FIRST_FRAME = 10_000;

/** An app as installed on one phone. It has a browser context of its own, and runs in a page of that. */
export class App {
  /** By service: whether it was granted. One that was never asked for is absent. */
  permissions = new Map();
  launches = 0;
  pid;
  /** What it was last started with: `extras` on Android, `args` and `env` on iOS. */
  launch = {};
  #phone;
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
    return this.pid !== undefined;
  }

  async start({ url = this.url, launch = {} }) {
    this.launch = launch;
    if (!this.#page) await this.#openPage();
    this.pid = randomInt(2000, 30_000);
    this.launches++;
    await Promise.all([this.configure(), this.#localise()]);
    await this.visit(url);
    await this.send('Page.resetNavigationHistory');
  }

  /** One page serves every launch, since a new one takes twice as long to load the app. */
  async #openPage() {
    const serve = (name, args) => this.#phone.serve(this, name, args);
    this.#page = await this.#phone.engine.newPage(this.#phone.platform, serve);
    this.#devtools = await this.#page.context().newCDPSession(this.#page);
    this.#page.on('framenavigated', (frame) => this.#origins.add(new URL(frame.url()).origin));
  }

  /** Ends with the first frame, as a launch does. */
  async visit(url) {
    // An app's code is on the phone, so it starts without a network too.
    const { isOffline } = this.#phone;
    if (isOffline) await this.#page.context().setOffline(false);
    await this.#page.goto(url);
    const rate = ANIMATION_RATES[this.#phone.preferences.reducesMotion ? 'reduced' : 'normal'];
    await this.send('Animation.setPlaybackRate', { playbackRate: rate });
    await this.call('idle', { of: 'loading', timeout: FIRST_FRAME });
    if (isOffline) await this.configure();
  }

  /** Passes on what a running app is told of at once. */
  async configure() {
    if (!this.isRunning) return;
    const { frame, preferences, isOffline } = this.#phone;
    const { width, height } = frame.app;
    await Promise.all([
      this.#page.setViewportSize({ width, height }),
      this.#page.emulateMedia({ colorScheme: preferences.isDark ? 'dark' : 'light' }),
      this.#page.context().setGeolocation(preferences.location ?? null),
      this.#page.context().setOffline(isOffline),
    ]);
  }

  async #localise() {
    const { preferences } = this.#phone;
    const { args = [], env = {} } = this.launch;
    const given = (name) => args.findLast((_, index) => args[index - 1] === name);
    const locale = given('-AppleLanguages')?.slice(1, -1) ?? preferences.locale ?? 'en-US';
    const timeZone = env.TZ ?? preferences.timeZone ?? '';
    await this.send('Emulation.setTimezoneOverride', { timezoneId: timeZone });
    await this.send('Emulation.setLocaleOverride', { locale });
    await this.send('Emulation.setUserAgentOverride', { userAgent: 'Mozilla/5.0', acceptLanguage: locale });
  }

  async stop() {
    if (!this.isRunning) return;
    this.pid = undefined;
    // The error page of a server that is down has no storage.
    await this.evaluate('sessionStorage.clear()').catch(() => {});
    await this.#page.goto('about:blank');
  }

  /** The HTTP cache stays, and stands for the installed code. */
  async clear() {
    await this.stop();
    for (const origin of this.#origins) await this.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  }

  async dispose() {
    this.pid = undefined;
    await this.#page?.context().close();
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
