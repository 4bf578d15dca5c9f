import { DeviceError } from '../../core/errors.js';
import { centre, type Point, type Rect, type Size } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { ScreenNode, ScreenSource } from '../../screen/screen.js';
import { isCommandError } from '../appium/endpoint.js';
import type { Session } from '../appium/session.js';

/** An app may answer each dismissal with another dialog. */
const MOST_DISMISSED = 20;

/** DevTools' event for it. */
interface Opening {
  type: string;
  message: string;
  defaultPrompt?: string;
}

/**
 * An open alert, confirm or prompt. The browser draws it outside the page, where no touch or screenshot reaches,
 * so it is given a layout here and answered through WebDriver.
 */
export class NativeDialog {
  readonly #session: Session;
  readonly #opening: Opening;
  readonly #size: Size;
  #text: string;

  /** `known` is kept, with what has been typed into it, if no other dialog has opened since. */
  static async find(session: Session, size: Size, known?: NativeDialog): Promise<NativeDialog> {
    const opening = await lastOpening(session);
    if (!opening && known) return known;
    return new NativeDialog(session, opening ?? { type: 'confirm', message: await session.get('/alert/text') }, size);
  }

  private constructor(session: Session, opening: Opening, size: Size) {
    this.#session = session;
    this.#opening = opening;
    this.#size = size;
    this.#text = opening.defaultPrompt ?? '';
  }

  get source(): ScreenSource {
    const { type, message } = this.#opening;
    const { width, height } = this.#size;
    const bounds = { x: width / 2 - 150, y: height / 2 - 120, width: 300, height: 240 };
    const part = (node: Omit<ScreenNode, 'bounds'>, place: Rect): ScreenNode => {
      const placed = { ...place, x: bounds.x + place.x, y: bounds.y + place.y };
      return { ...node, bounds: placed, point: centre(placed) };
    };
    const button = (name: string, x: number) => part({ role: 'button', name }, { x, y: 184, width: 126, height: 40 });
    const name = message.replace(/\s+/g, ' ').trim();
    const field = part({ role: 'field', name, value: this.#text }, { x: 16, y: 132, width: 268, height: 40 });
    const children = [
      part({ role: 'text', name }, { x: 16, y: 16, width: 268, height: 108 }),
      ...(type === 'prompt' ? [field] : []),
      ...(type === 'alert' ? [] : [button('Cancel', 16)]),
      button('OK', 158),
    ];
    return { size: this.#size, nodes: [{ role: 'dialog', name: '', bounds, children }] };
  }

  /** The key that a tap there amounts to. */
  keyAt({ x, y }: Point): Key | undefined {
    const hit = this.source.nodes[0]?.children?.find(
      ({ bounds }) => x >= bounds.x && x <= bounds.x + bounds.width && y >= bounds.y && y <= bounds.y + bounds.height,
    );
    if (hit?.role !== 'button') return undefined;
    return hit.name === 'OK' ? 'enter' : 'escape';
  }

  type(text: string): void {
    if (this.#opening.type !== 'prompt') throw new DeviceError('The open dialog has no field to type into.');
    this.#text = text;
  }

  /** Resolves to whether the key closed it. */
  async press(key: Key | undefined): Promise<boolean> {
    if (key !== 'enter' && key !== 'escape') return false;
    if (key === 'enter' && this.#opening.type === 'prompt')
      await this.#session.post('/alert/text', { text: this.#text });
    await this.#session.post(key === 'enter' ? '/alert/accept' : '/alert/dismiss');
    return true;
  }
}

/** WebDriver does not say what kind a dialog is, but chromedriver's log of page events does. Reading empties it. */
async function lastOpening(session: Session): Promise<Opening | undefined> {
  const log = await session.post<{ message: string }[]>('/se/log', { type: 'performance' }).catch(() => []);
  const events = log.map(
    (entry) => (JSON.parse(entry.message) as { message: { method: string; params: Opening } }).message,
  );
  return events.findLast(({ method }) => method === 'Page.javascriptDialogOpening')?.params;
}

export function isBlockedByDialog(error: unknown): boolean {
  return isCommandError(error, 'unexpected alert open');
}

/** For `catch`, where a command can be done without while a dialog is open. */
export function unlessDialog<T>(value: T): (error: unknown) => T {
  return (error) => {
    if (isBlockedByDialog(error)) return value;
    throw error;
  };
}

/** Does something that leaves the page anyway, cancelling any dialogs that are in its way. */
export async function dismissDialogs(session: Session, leave: () => Promise<unknown>): Promise<void> {
  for (let dismissed = 0; ; dismissed++) {
    try {
      await leave();
      return;
    } catch (error) {
      if (dismissed === MOST_DISMISSED || !isBlockedByDialog(error)) throw error;
      await session.post('/alert/dismiss');
    }
  }
}
