import { band, column, rect } from './geometry.js';

const LETTERS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'].map((row) => row.split(''));
const DIGITS = ['123', '456', '789'].map((row) => row.split(''));
/** Above the keys: suggestions, or the bar with "Done" that iOS apps add to a number pad. */
const STRIP = 44;

/** The on-screen keyboard. It is up while the focused field wants it, and for `closesIn` ms after that. */
export class Keyboard {
  closesIn = 0;
  /** Touches that it took. */
  taps = 0;
  #phone;
  #shown;
  #goneAt = 0;

  constructor(phone) {
    this.#phone = phone;
  }

  /** @returns Its surface, if it is on the screen. */
  follow(wanted) {
    if (wanted) [this.#shown, this.#goneAt] = [wanted, Infinity];
    else if (this.#goneAt === Infinity) this.#goneAt = Date.now() + this.closesIn;
    return Date.now() < this.#goneAt ? this.#surface(!wanted) : undefined;
  }

  async close() {
    await this.#phone.front?.call('closeKeyboard', { keepsFocus: this.#phone.platform === 'android' });
    this.follow(undefined);
  }

  /** The action key submits a field of one line, and the keyboard then goes. */
  async enter() {
    const { keyboard } = await this.#phone.glance();
    await this.#phone.front?.keyboard.press('Enter');
    if (keyboard && !keyboard.isMultiline && keyboard.action !== 'next') await this.close();
  }

  #surface(isClosing) {
    const { frame, platform, front } = this.#phone;
    const { x, y, width } = frame.keyboard;
    const pad = rect(x, y + STRIP, [width, frame.app.y + frame.app.height - y - STRIP]);
    const isPad = platform === 'ios' && this.#shown.isNumeric;
    const rows = this.#shown.isNumeric ? DIGITS : LETTERS;
    const lastRow = [this.#shown.isNumeric ? '0' : 'space', 'delete', ...(isPad ? [] : [this.#shown.action])];
    const special = {
      space: () => front.keyboard.insertText(' '),
      delete: () => front.keyboard.press('Backspace'),
      [this.#shown.action]: () => this.enter(),
    };
    const buttons = [...rows, lastRow].flatMap((row, down) =>
      row.map((text, across) => ({
        text,
        isAction: text === this.#shown.action,
        rect: column(band(pad, down, rows.length + 1), across, row.length),
        press: isClosing ? () => {} : (special[text] ?? (() => front.keyboard.insertText(text))),
      })),
    );
    const done = { text: 'Done', isAccessory: true, rect: rect(width - 70, y, [70, STRIP]), press: () => this.close() };
    return {
      ...this.#shown,
      kind: 'keyboard',
      rect: frame.keyboard,
      isClosing,
      buttons: isPad ? [done, ...buttons] : buttons,
    };
  }
}
