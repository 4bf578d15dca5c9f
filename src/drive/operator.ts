import type { Device } from '../bridge/device.js';
import { regionOf, type KnownRegion } from '../bridge/region.js';
import { pause } from '../core/abort.js';
import { DeviceError } from '../core/errors.js';
import type { Rect } from '../core/geometry.js';
import type { Picture } from '../core/listener.js';
import type { Region } from '../core/moment.js';
import { KEPT_UNPACKED, pack } from '../core/pack.js';
import { diff, messagesIn } from '../screen/diff.js';
import type { ScreenMask } from '../screen/mask.js';
import { buildScreen, type Element, type Screen } from '../screen/screen.js';
import { expectSaneSize } from '../screen/size.js';
import { photograph } from './photograph.js';
import { awaitDevice } from './silence.js';

/** How long a screen may take to stop moving, and how long once it has shown that it never stops. */
const REST = { usual: 2500, restless: 250 };
/** How long a spinner is waited for before the run goes on beside it. */
const LOADING = 8000;
/** A look takes a frame or two by itself, so this only keeps a device that answers at once from being flooded. */
const POLL = 10;
/** How old a look may be and still say where a picture needs its blanks. A toast stays for longer. */
const FRESH = 300;

/** A message, with the screen that showed it. A toast is gone long before a goal ends. */
export interface Sighting {
  element: Element;
  screen: Screen;
}

/** A device with patience: it waits for screens, remembers what they said, and never hands out a secret. */
export class Operator {
  /** The last screen that it saw. */
  screen: Screen = buildScreen({ size: { width: 0, height: 0 }, nodes: [] });
  /** The messages that have come since the goal began. */
  messages: Sighting[] = [];

  /** Why a picture could not be taken since the goal began. */
  pictureFault: string | undefined;

  /** Under a prompt of the system, the app in front is the one that raised it. */
  apps: { underTest?: string; atStart?: string; inFront?: string } = {};

  readonly mask: ScreenMask;
  readonly #region: Region;
  #device: Device | undefined;
  #signal = new AbortController().signal;
  /** Of the last look, until the device is sent anything else. */
  #seen: { blanks: Rect[]; at: number } | undefined;
  #loadingSince: number | undefined;
  /** Serves again until the device is sent anything else. */
  #picture: Picture | undefined;

  constructor(mask: ScreenMask, region: Region = {}) {
    this.#region = region;
    this.mask = mask;
  }

  /**
   * Starts a goal with a first look, unless the last screen `isCurrent`. All that follows ends at once when the signal
   * aborts.
   */
  async begin(device: Device, signal: AbortSignal, isCurrent = false): Promise<Screen> {
    this.#device = device;
    this.#signal = signal;
    if (!isCurrent) await this.settle();
    this.apps = { ...this.apps, underTest: device.appId, atStart: this.apps.inFront };
    this.messages = [];
    this.pictureFault = undefined;
    return this.screen;
  }

  /** For a question that leaves the screen as it is. All else goes through `send`. */
  get device(): Device {
    if (!this.#device) throw new Error('The operator has no device before a goal begins.');
    return this.#device;
  }

  send<T>(command: (device: Device) => Promise<T>): Promise<T> {
    const { device } = this;
    this.#picture = undefined;
    this.#seen = undefined;
    return awaitDevice(this.#signal, () => command(device));
  }

  region(): Promise<KnownRegion> {
    return this.send((device) => regionOf(device, this.#region));
  }

  async look(): Promise<Screen> {
    const patience = this.screen.moving ? REST.restless : REST.usual;
    const seen = await this.send((device) => device.look(patience));
    expectSaneSize(seen);
    const { source, blanks } = this.mask.apply(seen);
    const screen = buildScreen(source);
    for (const element of messagesIn(diff(this.screen, screen))) this.hear({ element, screen });
    const hasSpinner = screen.elements.some(({ role }) => role === 'spinner');
    this.#loadingSince = hasSpinner ? (this.#loadingSince ?? performance.now()) : undefined;
    this.#seen = { blanks, at: performance.now() };
    this.apps.inFront = screen.app ?? this.apps.inFront;
    this.screen = screen;
    return screen;
  }

  /** A spinner is showing, and has not yet done so for so long that it may never end. */
  get isLoading(): boolean {
    return this.#loadingSince !== undefined && performance.now() - this.#loadingSince < LOADING;
  }

  /** Looks until the screen is at rest and has loaded, or it is no use to wait longer. */
  async settle(): Promise<Screen> {
    await this.look();
    while (this.isLoading) await this.lookAgain();
    return this.screen;
  }

  async lookAgain(): Promise<Screen> {
    await pause(POLL, this.#signal);
    return this.look();
  }

  /** Looks until the test holds, starting with the last screen. The time does not run out while the app is loading. */
  async until(test: (screen: Screen) => boolean, timeout: number): Promise<boolean> {
    const deadline = performance.now() + timeout;
    const mayWait = () => performance.now() < deadline + (this.isLoading ? LOADING : 0);
    while (!test(this.screen) || (this.isLoading && mayWait())) {
      if (!mayWait()) return false;
      await this.lookAgain();
    }
    return true;
  }

  /** Strikes out messages that turn out to be no news. */
  forget(isNoNews: (sighting: Sighting, at: number) => boolean): void {
    this.messages = this.messages.filter((sighting, at) => !isNoNews(sighting, at));
  }

  /** Undefined where the device gives none, as on a secure screen. A goal can go on without. */
  async picture(): Promise<Picture | undefined> {
    try {
      return (this.#picture ??= await this.#photograph());
    } catch (error) {
      if (!(error instanceof DeviceError) || this.#signal.aborted) throw error;
      this.pictureFault = error.message;
      return undefined;
    }
  }

  /** The looks round a picture take time, so they are left out while the app has no secret to show. */
  async #photograph(): Promise<Picture> {
    const { secrets } = this.mask;
    const seen = this.#seen;
    if (secrets.isEmpty || (!this.mask.mayShowSuddenly && seen?.blanks.length === 0))
      return { jpeg: await this.send((device) => device.screenshot()), blanks: [] };
    const known = seen && performance.now() - seen.at < FRESH ? seen.blanks : undefined;
    return this.send((device) => photograph(device, this.mask, known));
  }

  hear(sighting: Sighting): void {
    const at = this.messages.push(sighting) - 1 - KEPT_UNPACKED;
    const old = this.messages[at];
    if (old) this.messages[at] = packed(old);
  }
}

/** So that a goal with a toast at every step does not hold a screen for each. */
function packed({ element, screen }: Sighting): Sighting {
  const unpack = pack({ element, screen });
  return {
    get element() {
      return unpack().element;
    },
    get screen() {
      return unpack().screen;
    },
  };
}
