import type { Point } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { Touchable } from '../device.js';
import { gestures } from '../native/gestures.js';
import type { Input } from '../native/phone.js';
import type { Reader } from '../native/reader.js';
import type { Remote } from '../native/remote.js';
import { turnWheel } from './wheel.js';

export const KEYCODES: Record<Key | 'back' | 'home' | 'n', number> = {
  enter: 66,
  tab: 61,
  escape: 111,
  backspace: 67,
  space: 62,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  back: 4,
  home: 3,
  n: 42,
};

export class AndroidInput implements Input {
  readonly #remote: Remote;
  readonly #reader: Reader;

  constructor(remote: Remote, reader: Reader) {
    this.#remote = remote;
    this.#reader = reader;
  }

  /** The driver's active element is the first that has the focus, which for a field in a WebView is the WebView. */
  async focus(): Promise<string | undefined> {
    return (await this.#remote.find('xpath', '//*[@focused="true"]')).at(-1);
  }

  /** Not `mobile: type`, which swaps the keyboard, turns %s into a space and puts the text on adb's command line. */
  async write(elementId: string, text: string): Promise<void> {
    // The server takes a backslash and an n at the end for Enter, so that n comes as a key.
    const endsLikeEnter = text.endsWith(String.raw`\n`);
    await this.#remote.mobile('replaceElementValue', { elementId, text: endsLikeEnter ? text.slice(0, -1) : text });
    if (endsLikeEnter) await this.press('n');
  }

  press(key: keyof typeof KEYCODES): Promise<void> {
    return this.#remote.mobile('pressKey', { keycode: KEYCODES[key] });
  }

  /** Not `mobile: hideKeyboard`, which goes on to press Back when the keyboard is slow to close. */
  async dismissKeyboard(): Promise<boolean> {
    // One that is on its way out is still on the screen, but would let the key through to the app.
    if (await this.#remote.mobile<boolean>('isKeyboardShown')) await this.press('escape');
    return true;
  }

  turn(wheel: Touchable, option: string): Promise<void> {
    return turnWheel({ remote: this.#remote, reader: this.#reader }, wheel, option);
  }

  /** A thumb jumps to a finger on its track, but not to one on itself, so the finger lands far from its goal. */
  async grip({ bounds: { x, y, width, height } }: Touchable): Promise<(part: number) => Promise<void>> {
    const at = (part: number): Point =>
      width >= height
        ? { x: x + 1 + (width - 2) * part, y: y + height / 2 }
        : { x: x + width / 2, y: y + 1 + (height - 2) * (1 - part) };
    return (part) => this.#remote.touch(gestures.pull(at(part > 0.5 ? 0.25 : 0.75), at(part)));
  }

  back(): Promise<void> {
    return this.press('back');
  }

  home(): Promise<void> {
    return this.press('home');
  }
}
