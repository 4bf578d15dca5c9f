// The files of this folder are never run here. An export prints those of their parts that it uses, as compiled, so
// they import nothing but Node's own modules, and their comments are for the reader of the export.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import type { Browser } from 'webdriverio';
import type { Direction } from '../../../core/geometry.js';
import type { Role } from '../../../screen/screen.js';

export type Text = string | (RegExp & { pieces: string[] });

export interface Target {
  role: Role;
  id?: string;
  name?: Text;
  in?: Text[];
  position?: number;
  value?: Text;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  invalid?: boolean;
}

export interface Match {
  element(): Promise<WebdriverIO.Element>;
  name(): Promise<string>;
  value(): Promise<string>;
  isInRow(): Promise<boolean>;
}

// Each platform's file has these.
declare function all(browser: Browser, target: Target): Promise<Match[]>;
declare function scroll(browser: Browser, direction: 'up' | 'down'): Promise<boolean>;
declare function reach(element: WebdriverIO.Element): Promise<void>;
declare function saying(words: Text): Target[];

// An export is given these as a replay has them.
declare const NUMBER: RegExp;
declare const BROKEN_VALUE: RegExp;
declare const PROBLEM: RegExp;

/** Milliseconds that the app may take for anything. */
export const TIMEOUT = 10_000;

export const ANYTHING = /.*?/;

export function tidy(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
}

/** A pattern for a whole text, whatever its case. A value that is put in stands for itself. */
export function like(strings: readonly string[], ...values: (string | RegExp)[]): RegExp & { pieces: string[] } {
  const parts = strings.flatMap((text, at) => [text, values[at] ?? '']);
  const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  // "2 items" is not the end of "12 items".
  const whole = (text: string) =>
    escape(text)
      .replace(/^(?=\p{Nd})/u, '(?<!\\p{Nd}[.,]?)')
      .replace(/(?<=\p{Nd})$/u, '(?![.,]?\\p{Nd})');
  const source = tidy(parts.map((part) => (part instanceof RegExp ? `(${part.source})` : whole(part))).join(''));
  const pieces = parts.flatMap((part) => (part instanceof RegExp || !tidy(part) ? [] : [tidy(part)]));
  return Object.assign(new RegExp(`^${source}$`, 'iu'), { pieces });
}

export function patternOf(text: Text): RegExp {
  return text instanceof RegExp ? text : like([text]);
}

/** A var that is missing would make a check that anything passes. */
export function expectText(vars: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(vars)) assert.equal(typeof value, 'string', `${name} must be a string`);
}

export function describe(target: Target): string {
  const entries = Object.entries(target).map(
    ([key, value]) => `${key} ${inspect(value).replace(/ \{\s*pieces.*/s, '')}`,
  );
  return entries.join(', ');
}

/** Stands where the flow has something that plain code cannot say. Put your own code in its place. */
export function byHand(what: string): never {
  throw new Error(`Not exported, so write it by hand: ${what}`);
}

/** Whether the test holds in time. The screen may change under it. */
export async function soon(browser: Browser, test: () => Promise<boolean>, timeout: number): Promise<boolean> {
  const deadline = Date.now() + timeout;
  const unlessStale = (error: Error) => (/stale|wasn't found/i.test(`${error}`) ? false : Promise.reject(error));
  while (!(await test().catch(unlessStale))) {
    if (Date.now() > deadline) return false;
    await browser.pause(100);
  }
  return true;
}

/** Scrolls to the end of the page and back to its start, until the test holds. */
export async function anywhere(browser: Browser, test: () => Promise<boolean>): Promise<boolean> {
  for (const direction of ['down', 'up'] as const) {
    for (let scrolls = 0; await scroll(browser, direction); scrolls++) {
      if (await soon(browser, test, 0)) return true;
      assert.ok(scrolls < 100, 'The page does not end.');
    }
  }
  return false;
}

/** The matches whose wildcards stand for data: not for "undefined", an empty field or, outside a list, "failed". */
export async function sound(browser: Browser, target: Target): Promise<Match[]> {
  const varying = (pattern: RegExp, text: string) => pattern.exec(tidy(text))?.slice(1).join(' ') ?? '';
  const matches = [];
  for (const match of await all(browser, target)) {
    const name = target.name instanceof RegExp ? varying(target.name, await match.name()) : '';
    const value = target.value instanceof RegExp ? varying(target.value, await match.value()) : '';
    const isEmpty = target.role === 'field' && target.value instanceof RegExp && (await match.value()) === '';
    const isProblem = PROBLEM.test(name) && !(await match.isInRow());
    if (!isEmpty && !isProblem && !BROKEN_VALUE.test(`${name} ${value}`)) matches.push(match);
  }
  return matches;
}

/** Waits for the target to be on the screen, and scrolls to it if need be. */
export async function expectShown(browser: Browser, target: Target, { mayBeFaulty = false } = {}): Promise<Match[]> {
  let found: Match[] = [];
  const isShown = async () => (found = await (mayBeFaulty ? all(browser, target) : sound(browser, target))).length > 0;
  // A toast would be gone before a scroll is over.
  const maySeek = target.role !== 'toast';
  const isThere =
    (await soon(browser, isShown, TIMEOUT * 0.3)) ||
    (maySeek && (await anywhere(browser, isShown))) ||
    (await soon(browser, isShown, TIMEOUT * 0.7));
  assert.ok(isThere, `Not on the screen: ${describe(target)}`);
  return found;
}

/** Two that match are a failure, since a guess could tap the wrong one. */
export async function only(browser: Browser, target: Target): Promise<Match> {
  let found = await expectShown(browser, target, { mayBeFaulty: true });
  if (found.length > 1) await soon(browser, async () => (found = await all(browser, target)).length === 1, TIMEOUT);
  assert.ok(found[0] && found.length === 1, `${found.length} elements match: ${describe(target)}`);
  return found[0];
}

/** The one element that matches, in view. */
export async function find(browser: Browser, target: Target): Promise<WebdriverIO.Element> {
  const element = await (await only(browser, target)).element();
  await reach(element);
  return element;
}

/** On a blank screen everything is gone, which proves nothing. */
export async function expectGone(browser: Browser, target: Target): Promise<void> {
  const isGone = async () =>
    (await all(browser, target)).length === 0 && (await all(browser, { role: 'text' })).length > 0;
  assert.ok(await soon(browser, isGone, TIMEOUT), `Still on the screen, or the screen is blank: ${describe(target)}`);
}

/** Looks through the whole page for a target, or for words in any text. */
export async function expectNowhere(browser: Browser, what: Target | string): Promise<void> {
  const targets = typeof what === 'string' ? saying(like(['', '', '', ''], ANYTHING, what, ANYTHING)) : [what];
  for (const target of targets) await expectGone(browser, target);
  const isShown = async () => (await Promise.all(targets.map((target) => all(browser, target)))).flat().length > 0;
  const title = typeof what === 'string' ? what : describe(what);
  assert.ok(!(await anywhere(browser, isShown)), `Still on the page: ${title}`);
}

/** The first text of the dialog in front, if there is one. */
export async function dialogTitle(browser: Browser): Promise<string | undefined> {
  if ((await all(browser, { role: 'dialog' })).length === 0) return undefined;
  return (await (await all(browser, { role: 'text' }))[0]?.name()) ?? '';
}

/** Under a new dialog everything has gone and changed, which proves nothing. */
export async function expectNoNewDialog(browser: Browser, before: string | undefined): Promise<void> {
  let title: string | undefined;
  const isClear = async () => [undefined, before].includes((title = await dialogTitle(browser)));
  assert.ok(await soon(browser, isClear, TIMEOUT), `A dialog has come over the screen: ${inspect(title)}`);
}

/** All that the target's matches say. */
export async function wordsOf(browser: Browser, target: Target): Promise<string> {
  const words = [];
  for (const match of await sound(browser, target)) words.push(`${await match.name()}=${await match.value()}`);
  return words.join('\n');
}

/** A list may become empty, but anything else that has gone is broken, not changed. */
export async function expectChanged(browser: Browser, target: Target, before: string): Promise<void> {
  const hasChanged = async () => {
    const now = await wordsOf(browser, target);
    return now !== before && (now !== '' || target.role === 'row');
  };
  assert.ok(await soon(browser, hasChanged, TIMEOUT), `Did not change: ${describe(target)}`);
}

/** What the one match says, or what one of its pattern's wildcards stands for, from 1. */
export async function read(browser: Browser, target: Target, part = 0): Promise<string> {
  const match = await only(browser, target);
  const [text, pattern] = target.value ? [await match.value(), target.value] : [await match.name(), target.name];
  const found = part && pattern ? patternOf(pattern).exec(tidy(text))?.[part] : tidy(text);
  assert.ok(found !== undefined, `Cannot read ${inspect(text)}: ${describe(target)}`);
  return found;
}

/** Whether the one match has this state. */
export async function hasState(browser: Browser, target: Target, state: Partial<Target>): Promise<boolean> {
  await only(browser, target);
  return (await all(browser, { ...target, ...state })).length > 0;
}

/** The number that one of the pattern's wildcards stands for. `decimal` settles only such as "1.234". */
export async function readNumber(browser: Browser, target: Target, { part = 1, decimal = '.' }): Promise<number> {
  const [text, pattern] = [await read(browser, target), target.value ?? target.name];
  const [from = 0] = (pattern && new RegExp(patternOf(pattern), 'diu').exec(text)?.indices?.[part]) || [];
  const { 0: digits = '', index = 0 } = NUMBER.exec(text.slice(from)) ?? ({} as Partial<RegExpExecArray>);
  const mark = /[.,](?=(?:\d\d?|\d{4,})$)|(?<=\..*),(?=\d+$)|(?<=,.*)\.(?=\d+$)/.exec(digits)?.[0] ?? decimal;
  const plain = digits.replace(new RegExp(`[^\\p{Nd}${mark}]`, 'gu'), '').replace(',', '.');
  assert.ok(plain !== '' && Number.isFinite(Number(plain)), `Not a number: ${inspect(text)}`);
  const hasSign = /(?:^[-−–] ?|[\s(:\p{Sc}][-−–])(?:[A-Z]{0,3}\p{Sc}? ?)$/u.test(text.slice(0, from + index));
  // Accountants write a debt as "(5.00)" or "5.00-".
  const isDebt = /^\((?=.*[\p{Sc}.,])\P{L}+\)$|^\P{L}*\d[-−]$/u.test(text);
  return hasSign || isDebt ? -Number(plain) : Number(plain);
}

/** Taps the keys of a keypad if there is one, and otherwise types into the row of boxes. */
export async function enterCode(browser: Browser, code: string): Promise<void> {
  const keyOf = (name: string): Target => ({ role: 'button', name });
  const hasKeypad = async () => (await all(browser, keyOf(code.charAt(0)))).length > 0;
  const boxes = () => all(browser, { role: 'field' });
  const isReady = async () => (await hasKeypad()) || (await boxes()).length >= code.length;
  assert.ok(await soon(browser, isReady, TIMEOUT), 'There is no keypad, and no box for each character of the code.');
  const isKeypad = await hasKeypad();
  for (const [at, character] of code.split('').entries()) {
    if (isKeypad) await (await find(browser, keyOf(character))).click();
    else await (await (await boxes()).at(at - code.length)?.element())?.addValue(character);
  }
}

export function finger(browser: Browser) {
  return browser.action('pointer', { parameters: { pointerType: 'touch' } });
}

/** Moves a finger over the middle of an element, or of the screen. A finger that rests at the end does not fling. */
export async function swipe(
  browser: Browser,
  direction: Direction,
  { over, rest = 0 }: { over?: WebdriverIO.Element; rest?: number } = {},
): Promise<void> {
  const box = over
    ? { ...(await over.getLocation()), ...(await over.getSize()) }
    : { ...(await browser.getWindowRect()), x: 0, y: 0 };
  const [dx = 0, dy = 0] = { up: [0, -0.2], down: [0, 0.2], left: [-0.4, 0], right: [0.4, 0] }[direction];
  const at = (side: number) => ({
    x: Math.round(box.x + box.width * (0.5 + side * dx)),
    y: Math.round(box.y + box.height * (0.45 + side * dy)),
  });
  await finger(browser)
    .move(at(-1))
    .down()
    .move({ ...at(1), duration: 300 })
    .pause(rest)
    .up()
    .perform();
}
