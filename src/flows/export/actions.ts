import { KEYCODES } from '../../bridge/android/input.js';
import type { Action, ActionName } from '../../core/actions.js';
import type { Key } from '../../core/keys.js';
import type { Platform } from '../../core/settings.js';
import type { Role } from '../../screen/screen.js';
import { NotExportable, type Code } from './code.js';
import { stringOf } from './syntax.js';

/** One expression that does the action. Its elements have been found, and `on` and `to` are their constants. `role` is that of `on`. */
type Statement<Name extends ActionName> = (
  action: Extract<Action<string>, { do: Name }>,
  code: Code,
  role?: Role,
) => string;

const WEB_KEYS: Record<Key, string> = {
  enter: 'Enter',
  tab: 'Tab',
  escape: 'Escape',
  backspace: 'Backspace',
  space: 'Space',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};
const IOS_KEYS: Partial<Record<Key, string>> = { enter: '\n', backspace: '\b', space: ' ' };
const OPPOSITES = { up: 'down', down: 'up', left: 'right', right: 'left' };

function refuse(reason: string): never {
  throw new NotExportable(reason);
}

function per({ platform }: Code, ways: Partial<Record<Platform, string>>): string {
  return ways[platform] ?? refuse(`WebdriverIO has no plain command for it on ${platform}`);
}

function pressKey(key: keyof typeof KEYCODES): string {
  return `await browser.execute('mobile: pressKey', { keycode: ${KEYCODES[key]} })`;
}

function swipe(direction: string, over: string | undefined): string {
  return `await swipe(browser, '${direction}'${over ? `, { over: ${over} }` : ''})`;
}

const STATEMENTS: { [Name in ActionName]: Statement<Name> } = {
  tap: ({ on }) => `await ${on}.click()`,
  doubleTap: ({ on }) => `await finger(browser).move({ origin: ${on} }).down().up().pause(80).down().up().perform()`,
  longPress: ({ on }) => `await finger(browser).move({ origin: ${on} }).down().pause(1000).up().perform()`,
  clear: ({ on }) => `await ${on}.clearValue()`,
  type: ({ on, text }, code) => `await ${on}.setValue(${code.text(text)})`,
  choose: ({ on, option }, code) => `await choose(browser, ${on}, ${code.text(option)})`,
  slide: ({ on, value }, code) => per(code, { web: `await slide(browser, ${on}, ${code.text(value)})` }),
  enterCode: ({ text }, code) => `await enterCode(browser, ${code.text(text)})`,
  setDate: ({ on, value }, code, role) => {
    if (role !== 'field')
      refuse('which arrow or wheel to use, and how often, is worked out from the screen on each run');
    const text = code.text(value);
    return code.platform === 'web' ? `await fillDate(${on}, ${text})` : `await ${on}.setValue(${text})`;
  },
  attach: () => refuse('a flow holds only the name of a file, and not where it is'),
  press: ({ key }, code) =>
    per(code, {
      web: `await browser.keys('${WEB_KEYS[key]}')`,
      android: pressKey(key),
      ios: IOS_KEYS[key] && `await browser.$(await browser.getActiveElement()).addValue(${stringOf(IOS_KEYS[key])})`,
    }),
  scroll: ({ on, direction }) => swipe(OPPOSITES[direction], on),
  scrollTo: ({ text }, code) =>
    `await expectShown(browser, ${code.target({ role: 'text', name: `{{*}}${text}{{*}}` })})`,
  swipe: ({ on, direction }) => swipe(direction, on),
  drag: ({ on, to }) =>
    `await finger(browser).move({ origin: ${on} }).down().pause(600).move({ origin: ${to}, duration: 600 }).up().perform()`,
  hideKeyboard: () => 'if (browser.isAndroid || browser.isIOS) await browser.hideKeyboard()',
  back: () => 'await browser.back()',
  home: (_, code) =>
    per(code, { android: pressKey('home'), ios: "await browser.execute('mobile: pressButton', { name: 'home' })" }),
  open: ({ address }, code) => {
    const isApp = code.platform !== 'web' && /^[\w.-]*$/.test(address);
    if (!isApp) return `await browser.url(${code.text(address || '/')})`;
    return `await browser.activateApp(${stringOf(address || (code.key.app ?? refuse('the flow names no app')))})`;
  },
  wait: () => 'await browser.pause(1000)',
  call: () => refuse("a tool is the spec's own code. Call it here, and set the vars that are named after it"),
  tapAt: () => refuse('only a picture says that the point is still the right one'),
};

export function statementOf(action: Action<string>, code: Code, role?: Role): string {
  return (STATEMENTS[action.do] as Statement<ActionName>)(action, code, role);
}
