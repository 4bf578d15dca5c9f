import type { Browser } from 'webdriverio';

const NATIVE = 'NATIVE_APP';

type Values = Record<string, unknown>;

/** What a session remembers between commands, and so what a page object could change under the agent. */
interface State {
  context?: string;
  /** The way into a frame, from the top. */
  frames: unknown[];
  settings: Values;
  timeouts: Values;
}

/** Sends a command of the session without asking whose turn it is. */
type Post = (path: string, body: object) => Promise<unknown>;

const sharings = new WeakMap<Browser, Sharing>();

export function sharingOf(driver: Browser): Sharing | undefined {
  return sharings.get(driver);
}

function untouched(): State {
  return { frames: [], settings: {}, timeouts: {} };
}

function isEmpty(values: Values): boolean {
  return Object.keys(values).length === 0;
}

function pick(values: Values, names: string[]): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => names.includes(name) && value !== null && value !== undefined),
  );
}

/**
 * Lets the agent and the user's own commands take turns with one session, each finding it as they left it. It sends
 * nothing until the user has changed something.
 */
export class Sharing {
  readonly #driver: Browser;
  readonly #post: Post;
  #users = untouched();
  /** Read just before the user first changes one. */
  readonly #agents: { settings?: Values; timeouts?: Values } = {};
  #turn: 'agent' | 'user' = 'agent';
  #switching: Promise<void> | undefined;

  constructor(driver: Browser, post: Post) {
    this.#driver = driver;
    this.#post = post;
    sharings.set(driver, this);
    driver.on('result', ({ command, body, result }) => {
      if (!(result instanceof Object && 'error' in result)) this.#note(command, body as Values);
    });
    this.#before('updateSettings', async () => (this.#agents.settings ??= { ...(await driver.getSettings()) }));
    this.#before('setTimeouts', async () => (this.#agents.timeouts ??= { ...(await driver.getTimeouts()) }));
  }

  /** Returns a promise only if the session is not yet as that side left it. */
  giveTo(side: 'agent' | 'user'): Promise<void> | undefined {
    if (side === this.#turn) return this.#switching;
    this.#turn = side;
    const { context, frames, settings, timeouts } = this.#users;
    if (!context && !frames.length && isEmpty(settings) && isEmpty(timeouts)) return this.#switching;
    const change = () => (side === 'agent' ? this.#undo() : this.#redo());
    const switching = Promise.resolve(this.#switching)
      .then(change, change)
      .finally(() => this.#switching === switching && (this.#switching = undefined));
    return (this.#switching = switching);
  }

  /** Undoes the user's changes for good, so that the next test has none of them. */
  async forget(): Promise<void> {
    // A session that has died has nothing left to undo.
    await this.giveTo('agent')?.catch(() => {});
    if (this.#users.context) await this.#leaveWebView();
    this.#users = untouched();
  }

  #before(command: string, work: () => Promise<unknown>): void {
    if (!(command in this.#driver)) return;
    const overwrite = async (original: (...args: unknown[]) => unknown, ...args: unknown[]) => {
      await work().catch(() => {});
      return original(...args);
    };
    this.#driver.overwriteCommand(command as never, overwrite as never);
  }

  #note(command: string | undefined, body: Values): void {
    const users = this.#users;
    if (command === 'switchAppiumContext') users.context = body.name === NATIVE ? undefined : String(body.name);
    if (command === 'updateSettings') Object.assign(users.settings, body.settings);
    if (command === 'setTimeouts') Object.assign(users.timeouts, pick(body, Object.keys(body)));
    if (command === 'switchToFrame') users.frames = body.id === null ? [] : [...users.frames, body.id];
    if (command === 'switchToParentFrame') users.frames.pop();
    if (/^(switchAppiumContext|switchToWindow|navigateTo|refresh|back|forward)$/.test(command ?? '')) users.frames = [];
  }

  async #undo(): Promise<void> {
    const { context, frames, settings, timeouts } = this.#users;
    if (context) await this.#post('/context', { name: NATIVE });
    else if (frames.length) await this.#post('/frame', { id: null });
    await this.#set(
      pick(this.#agents.settings ?? {}, Object.keys(settings)),
      pick(this.#agents.timeouts ?? {}, Object.keys(timeouts)),
    );
  }

  /** A goal may have closed the web view or the frame. The user is then left outside it, as the agent was. */
  async #redo(): Promise<void> {
    const { context, frames, settings, timeouts } = this.#users;
    await this.#set(settings, timeouts);
    try {
      if (context) await this.#post('/context', { name: context });
    } catch {
      return this.#leaveWebView();
    }
    try {
      if (frames.length) for (const id of [null, ...frames]) await this.#post('/frame', { id });
    } catch {
      this.#users.frames = [];
    }
  }

  async #set(settings: Values, timeouts: Values): Promise<void> {
    if (!isEmpty(settings)) await this.#post('/appium/settings', { settings });
    if (!isEmpty(timeouts)) await this.#post('/timeouts', timeouts);
  }

  /** Through WebdriverIO, which chooses its commands by the context that it last saw itself switch to. */
  async #leaveWebView(): Promise<void> {
    await this.#driver.switchAppiumContext(NATIVE).catch(() => {});
  }
}
