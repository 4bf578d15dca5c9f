import { DeviceError } from '../../core/errors.js';
import type { Session } from '../appium/session.js';
import { dismissDialogs, unlessDialog } from './dialog.js';

/** A tab can open in a way that no page sees, so a list of tabs is trusted for no longer than this. */
const TRUSTED_FOR = 2000;

/** The browser's tabs as a stack: the app's at the bottom, and the one in front at the top. */
export class Tabs {
  readonly #session: Session;
  readonly #prepare: () => Promise<void>;
  readonly #prepared = new Set<string>();
  #stack: string[] = [];
  #updatedAt = 0;

  /** `prepare` runs once for each tab, when it is in front. */
  constructor(session: Session, prepare: () => Promise<void>) {
    this.#session = session;
    this.#prepare = prepare;
  }

  get count(): number {
    return this.#stack.length;
  }

  /** The app's tab is ready, and was the only one a moment ago. */
  get isAlone(): boolean {
    const [first = '', ...others] = this.#stack;
    return this.#prepared.has(first) && others.length === 0 && performance.now() - this.#updatedAt < TRUSTED_FOR;
  }

  list(): Promise<string[]> {
    return this.#session.get('/window/handles');
  }

  /** Goes to a tab that has opened, or back from one that has closed. Resolves to whether another is now in front. */
  async follow(handles: string[]): Promise<boolean> {
    const before = this.#stack.at(-1);
    this.#update(handles);
    const changed = this.#stack.at(-1) !== before;
    if (changed) await this.#switchTo(this.#stack.at(-1));
    await this.#prepareFront();
    return changed;
  }

  async openBlank(): Promise<void> {
    await this.#session.post('/window/new', { type: 'tab' });
    await this.follow(await this.list());
  }

  async closeFront(): Promise<void> {
    await this.follow(await this.#session.delete<string[]>('/window'));
  }

  /** Does the work in every tab, and ends in the one in front. */
  async each(work: () => Promise<unknown>): Promise<void> {
    await this.follow(await this.list());
    for (const handle of this.#stack) {
      if (this.count > 1) await this.#switchTo(handle);
      await work();
    }
  }

  /** Leaves only the app's tab. */
  async closeOthers(): Promise<void> {
    const before = this.#stack.at(-1);
    this.#update(await this.list());
    if (this.count === 1 && this.#stack[0] === before) return this.#prepareFront();
    for (const handle of this.#stack.splice(1)) {
      await this.#switchTo(handle);
      await dismissDialogs(this.#session, () => this.#session.delete('/window'));
    }
    await this.#switchTo(this.#stack[0]);
    await this.#prepareFront();
  }

  #update(handles: string[]): void {
    const kept = this.#stack.filter((handle) => handles.includes(handle));
    this.#stack = [...kept, ...handles.filter((handle) => !kept.includes(handle))];
    this.#updatedAt = performance.now();
  }

  async #switchTo(handle: string | undefined): Promise<void> {
    if (!handle) throw new DeviceError('The browser has closed its last tab.');
    await this.#session.post('/window', { handle });
  }

  /** A tab that opens with a dialog cannot be prepared until that is answered, so it is tried again later. */
  async #prepareFront(): Promise<void> {
    const front = this.#stack.at(-1);
    if (!front || this.#prepared.has(front)) return;
    await this.#prepare().then(() => this.#prepared.add(front), unlessDialog(undefined));
  }
}
