import type { Device } from '../../bridge/device.js';
import { DeviceError, messageOf, NoPictureError } from '../../core/errors.js';
import type { Secrets } from '../../core/secrets.js';
import { Serial } from '../../core/serial.js';
import { quote } from '../../core/text.js';
import { RequestError } from '../live.js';
import type { PhoneSummary } from '../shapes.js';
import type { Berth } from '../venue.js';
import { Custody } from './custody.js';
import { Feed } from './feed.js';
import { Helm } from './helm.js';
import type { Task } from './task.js';

type Session = { status: 'off' | 'starting' | 'failed'; detail?: string } | { status: 'ready'; device: Device };

/** One phone of the pool, and its session. */
export class LivePhone {
  readonly berth: Berth;
  readonly feed: Feed;
  readonly helm = new Helm();
  readonly custody = new Custody();
  readonly changed: () => void;
  readonly #serial = new Serial();
  #session: Session = { status: 'off' };
  #lastDevice: Device | undefined;
  #task: Task | undefined;
  /** Counts the releases, each of which calls off the starts that were asked for before it. */
  #releases = 0;

  constructor(berth: Berth, onChange: () => void) {
    this.berth = berth;
    this.changed = onChange;
    const { mask } = berth;
    this.feed = new Feed({ mask, device: () => this.#device, onResize: onChange, onFault: () => this.probe() });
  }

  get name(): string {
    return this.berth.name;
  }

  get secrets(): Secrets {
    return this.berth.mask.secrets;
  }

  /** The task whose turn it is. */
  get task(): Task | undefined {
    return this.#task;
  }

  set task(task: Task | undefined) {
    this.#task = task;
    this.changed();
  }

  get isFree(): boolean {
    return !this.#task && !this.helm.isTaken;
  }

  get summary(): PhoneSummary {
    const { name, platform, model, viewOnly } = this.berth;
    const session = this.#session;
    const status = this.helm.isHeld ? 'manual' : this.#task ? 'working' : 'ready';
    const state = session.status === 'ready' ? ({ status } as const) : session;
    return { name, platform, model, viewOnly, ...state, size: this.feed.size };
  }

  get #device(): Device | undefined {
    return this.#session.status === 'ready' ? this.#session.device : undefined;
  }

  /** `deed` is what a view-only phone cannot do, such as "be taken over". */
  expectTouchable(deed: string): void {
    if (!this.berth.viewOnly) return;
    throw new RequestError(
      'conflict',
      `The phone ${quote(this.name)} is view-only, so it cannot ${deed}. It can only launch an app. ` +
        'Choose another phone, or remove viewOnly from its entry in devicePool.',
    );
  }

  /** Starts a session unless one is alive. With `resets`, the app is left as a test would find it. */
  connect({ resets = false, isFurther = false } = {}): Promise<Device> {
    const releases = this.#releases;
    return this.#inTurn(async () => {
      if (releases !== this.#releases) throw new DeviceError('The phone was released before it had started.');
      const device = await this.#start();
      const isNew = device !== this.#lastDevice;
      if (isNew && this.#lastDevice) this.custody.spoil("the phone's session was started anew");
      this.#lastDevice = device;
      if (resets) await this.berth.reset({ isFurther });
      if (resets || isNew) await this.feed.refresh();
      return device;
    });
  }

  /** Does work on the session that is open, after all that was asked for before. */
  use<T>(work: (device: Device) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const device = this.#device;
      if (!device)
        throw new RequestError('conflict', `The phone ${quote(this.name)} has no session. Connect it first.`);
      return work(device);
    });
  }

  /** Resolves once all that was asked for so far is done. */
  idle(): Promise<void> {
    return this.#serial.idle();
  }

  /** After a fault, finds out whether the session has died. */
  async probe(): Promise<void> {
    const device = this.#device;
    await device?.screenshot().catch((error: unknown) => {
      if (!(error instanceof NoPictureError) && device === this.#device) this.#fail(error);
    });
  }

  async release(): Promise<void> {
    this.#releases++;
    // Not in turn, since it is what ends a start that waits for the phone.
    await this.berth.release();
    await this.#inTurn(async () => this.#enter({ status: 'off' }));
  }

  async #start(): Promise<Device> {
    if (!this.#device) this.#enter({ status: 'starting' });
    try {
      const device = await this.berth.connect((detail) => this.#enter({ status: 'starting', detail }));
      this.#enter({ status: 'ready', device });
      return device;
    } catch (error) {
      this.#fail(error);
      throw this.secrets.maskError(error);
    }
  }

  #fail(error: unknown): void {
    this.#enter({ status: 'failed', detail: this.secrets.mask(messageOf(error)) });
  }

  #enter(session: Session): void {
    this.#session = session;
    if (session.status !== 'ready') this.feed.clear();
    this.changed();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#serial.run(async () => {
      await this.feed.claim();
      return work().finally(() => this.feed.unclaim());
    });
  }
}
