import { DeviceError, NoOptionError } from '../../core/errors.js';
import type { Key } from '../../core/keys.js';
import { quote } from '../../core/text.js';
import type { NativeSource } from '../../screen/native/index.js';
import { contains } from '../../screen/native/rects.js';
import { CommandError } from '../appium/endpoint.js';
import type { Touchable } from '../device.js';
import { gestures } from '../native/gestures.js';
import type { Input } from '../native/phone.js';
import type { Reader } from '../native/reader.js';
import type { Remote } from '../native/remote.js';
import { wayBack } from './back.js';

/** What the keyboard on the screen has is typed. The other keys are a hardware keyboard's, by their USB usage. */
const KEYS: Record<Key, string | number> = {
  enter: '\n',
  backspace: '\b',
  space: ' ',
  escape: 0x29,
  tab: 0x2b,
  right: 0x4f,
  left: 0x50,
  down: 0x51,
  up: 0x52,
};
const KEYBOARD_PAGE = 0x07;

export class IosInput implements Input {
  readonly #remote: Remote;
  readonly #reader: Reader;

  constructor(remote: Remote, reader: Reader) {
    this.#remote = remote;
    this.#reader = reader;
  }

  focus(): Promise<string | undefined> {
    return this.#remote.activeElement();
  }

  async write(element: string, text: string): Promise<void> {
    const { session } = this.#remote;
    // In a field of one line, a line break is the key that submits.
    const wouldSubmit =
      /[\r\n]/.test(text) && (await session.get(`/element/${element}/name`)) !== 'XCUIElementTypeTextView';
    await session.post(`/element/${element}/clear`);
    if (text) await this.#send(element, wouldSubmit ? text.replace(/[\r\n]+/g, ' ') : text);
  }

  async press(key: Key): Promise<void> {
    const sent = KEYS[key];
    if (typeof sent === 'number')
      return this.#remote.mobile('performIoHidEvent', { page: KEYBOARD_PAGE, usage: sent, durationSeconds: 0.01 });
    const element = await this.focus();
    if (!element) throw new DeviceError(`Cannot press ${key}: no field has the focus, so there is no keyboard.`);
    return this.#send(element, sent);
  }

  /** Not `mobile: hideKeyboard`, which presses the keyboard's own Done, and that submits. */
  async dismissKeyboard({ keyboardCloser }: NativeSource): Promise<boolean> {
    if (keyboardCloser) await this.#remote.touch(gestures.tap(keyboardCloser));
    return keyboardCloser !== undefined;
  }

  async turn(wheel: Touchable, option: string): Promise<void> {
    await this.#send(await this.#elementOf(wheel, 'PickerWheel'), option).catch((error: unknown) => {
      if (!(error instanceof CommandError)) throw error;
      throw new NoOptionError(
        `Cannot choose ${quote(option)}: the wheel did not turn to it.\n\nAppium said: ${error.reason}`,
      );
    });
  }

  /** Only its thumb moves a slider, and XCTest knows where that is. */
  async grip(slider: Touchable): Promise<(part: number) => Promise<void>> {
    const element = await this.#elementOf(slider, 'Slider');
    return (part) => this.#send(element, part.toFixed(4));
  }

  /** Not the driver's `back`, which settles for the bar's first button, though that may be Edit or Delete. */
  async back(): Promise<void> {
    await this.#remote.touch(wayBack(await this.#reader.rest(0)));
  }

  home(): Promise<void> {
    return this.#remote.mobile('pressButton', { name: 'home' });
  }

  #send(element: string, text: string): Promise<void> {
    return this.#remote.session.post(`/element/${element}/value`, { text });
  }

  /** The last of its type at that point, because a screen under a sheet stays in the tree. */
  async #elementOf({ point, role }: Touchable, type: string): Promise<string> {
    for (const element of (await this.#remote.find('class name', `XCUIElementType${type}`)).reverse()) {
      const bounds = await this.#remote.boundsOf(element);
      if (bounds && contains(bounds, point)) return element;
    }
    throw new DeviceError(`The ${role} is gone, or is not one of the system's. Ask for a swipe on it instead.`);
  }
}
