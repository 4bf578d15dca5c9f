import type { Device } from '../../bridge/device.js';
import { CrashError, NoPictureError } from '../../core/errors.js';
import type { Size } from '../../core/geometry.js';
import type { Picture } from '../../core/listener.js';
import { photograph } from '../../drive/photograph.js';
import { render } from '../../drive/picture.js';
import { everything } from '../../screen/blanks.js';
import type { ScreenMask } from '../../screen/mask.js';

/** Milliseconds for which a picture is handed out again, and after which a caller counts as gone. */
const FRESH = 250;
const WATCHED = 5000;

export interface Frame {
  /** With its secrets blanked. */
  jpeg: Buffer;
  size: Size;
}

interface Source {
  mask: ScreenMask;
  /** Undefined while the phone has no session. */
  device(): Device | undefined;
  onResize(): void;
  onFault(): Promise<void>;
}

async function develop(picture: Picture): Promise<Frame> {
  const { default: sharp } = await import('sharp');
  const { width, height } = await sharp(picture.jpeg).metadata();
  return { jpeg: await render(picture), size: { width, height } };
}

/**
 * A phone's live picture, one for all who watch. A look changes what a device and its mask remember, so the feed takes
 * none while anyone has claimed the phone, and shows what they have seen.
 */
export class Feed {
  readonly #source: Source;
  #frame: Promise<Frame | undefined> = Promise.resolve(undefined);
  #size: Size | undefined;
  #taking: Promise<void> | undefined;
  #freshUntil = 0;
  #askedAt = -Infinity;
  #claims = 0;
  #crash: CrashError | undefined;

  constructor(source: Source) {
    this.#source = source;
  }

  get size(): Size | undefined {
    return this.#size;
  }

  get isWatched(): boolean {
    return performance.now() - this.#askedAt < WATCHED;
  }

  async picture(): Promise<Buffer | undefined> {
    this.#askedAt = performance.now();
    if (this.#claims === 0 && this.#askedAt >= this.#freshUntil) await this.refresh();
    return (await this.#frame)?.jpeg;
  }

  /** Takes a picture now. Whoever has claimed the phone may ask for that between two commands. */
  refresh(): Promise<void> {
    return (this.#taking ??= this.#take().finally(() => (this.#taking = undefined)));
  }

  /** Shows a picture that another has taken. Resolves to undefined for one that cannot be read. */
  show(picture: Picture): Promise<Frame | undefined> {
    const frame = develop(picture).catch(() => undefined);
    const earlier = this.#frame;
    this.#frame = Promise.all([frame, earlier]).then(([now, before]) => this.#measured(now ?? before));
    return frame;
  }

  clear(): void {
    this.#frame = Promise.resolve(undefined);
  }

  /** Resolves once the feed has left the phone alone, which it does until `unclaim`. */
  async claim(): Promise<void> {
    this.#claims++;
    await this.#taking;
  }

  unclaim(): void {
    this.#claims--;
    this.#freshUntil = 0;
  }

  /** A device tells of a crash only once, so one that another has heard of is kept for the goal that runs. */
  keepCrash(crash: CrashError): void {
    this.#crash = crash;
  }

  takeCrash(): CrashError | undefined {
    const crash = this.#crash;
    this.#crash = undefined;
    return crash;
  }

  #measured(frame: Frame | undefined): Frame | undefined {
    const isResized = frame && (frame.size.width !== this.#size?.width || frame.size.height !== this.#size.height);
    if (!isResized) return frame;
    this.#size = frame.size;
    this.#source.onResize();
    return frame;
  }

  async #take(): Promise<void> {
    const { mask } = this.#source;
    const device = this.#source.device();
    if (!device) return;
    const start = performance.now();
    try {
      await this.show(
        mask.secrets.isEmpty ? { jpeg: await device.screenshot(), blanks: [] } : await photograph(device, mask),
      );
    } catch (error) {
      await this.#cope(error);
    }
    // A slow phone is left alone for as long as the picture took.
    const end = performance.now();
    this.#freshUntil = end + Math.max(FRESH, end - start);
  }

  async #cope(error: unknown): Promise<void> {
    if (error instanceof CrashError) return this.keepCrash(error);
    if (!(error instanceof NoPictureError)) return this.#source.onFault();
    // On a secure screen the last picture would pass for the present one.
    const last = await this.#frame;
    if (last) await this.show({ jpeg: last.jpeg, blanks: [everything(last.size)] });
  }
}
