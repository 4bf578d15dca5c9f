import type { Browser } from 'webdriverio';
import type { ROLES as ANDROID_ROLES, SOURCE as ANDROID_SOURCE } from './android.js';
import { find, swipe, tidy, type Match, type Target, type Text } from './shared.js';

// Each phone's file has these.
declare const ROLES: typeof ANDROID_ROLES;
declare const SOURCE: typeof ANDROID_SOURCE;

/** XPath has no escapes, so a text with both kinds of quotes is put together. */
export function quoted(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  return `concat("${text.replaceAll('"', `", '"', "`)}")`;
}

/** An attribute in the case and spacing of `lower`. */
export function folded(attribute: string, lower: string): string {
  const letters = [...new Set(lower)].filter((each) => each.toUpperCase().length === 1 && each.toUpperCase() !== each);
  const [from, to] = [`${letters.join('').toUpperCase()}’\u00a0\u202f`, `${letters.join('')}'  `];
  return `normalize-space(translate(@${attribute}, ${quoted(from)}, ${quoted(to)}))`;
}

/** That an attribute is the text. XPath has no patterns, so of one it asks only for the fixed pieces. */
export function is(attribute: string, text: Text): string {
  if (!(text instanceof RegExp)) return `${folded(attribute, text.toLowerCase())}=${quoted(tidy(text).toLowerCase())}`;
  const pieces = text.pieces.map((piece) => piece.toLowerCase());
  return [
    `@${attribute}!=""`,
    ...pieces.map((piece) => `contains(${folded(attribute, piece)}, ${quoted(piece)})`),
  ].join(' and ');
}

/** That an element says the text, be it as a part of a label such as "Inbox, 2 new". */
export function says(text: Text): string {
  const wholes = [SOURCE.text, SOURCE.label, SOURCE.hint].map((attribute) => is(attribute, text));
  if (text instanceof RegExp) return wholes.join(' or ');
  const lower = tidy(text).toLowerCase();
  const part = `contains(concat(", ", ${folded(SOURCE.label, lower)}, ", "), ${quoted(`, ${lower}, `)})`;
  return [...wholes, `${SOURCE.joins} and ${part}`].join(' or ');
}

/** That the text is in the element's row or, outside a list, in the nearest group that has other text. */
export function beside(text: Text): string {
  const [row, other] = [`ancestor-or-self::*[${ROLES.row}]`, `*[descendant-or-self::*[${ROLES.text}]]`];
  const group = `ancestor-or-self::*[preceding-sibling::${other} or following-sibling::${other}][1]/..`;
  return `${row}[1]/descendant-or-self::*[${says(text)}] or not(${row}) and ${group}//*[${says(text)}]`;
}

export function xpathOf(target: Target): string {
  const { role, id, name, value } = target;
  const isLabelled = ['field', 'switch', 'checkbox', 'radio', 'slider', 'picker'].includes(role);
  const within = (text: Text) => (role === 'text' ? says(text) : `descendant-or-self::*[${says(text)}]`);
  const heading = `preceding::*[${ROLES.heading}][not(ancestor-or-self::*[${ROLES.row}])][1]`;
  const holds = (text: Text) =>
    `${role === 'picker' ? 'descendant-or-self' : 'self'}::*[not(${SOURCE.empty})][${is(SOURCE.value, text)}]`;
  const conditions = [
    id ? SOURCE.id(quoted(id)) : ROLES[role],
    SOURCE.shown,
    name !== undefined && (isLabelled ? `${within(name)} or ${beside(name)}` : within(name)),
    ...(target.in ?? []).map((text) => `${beside(text)} or ${heading}[${says(text)}]`),
    value !== undefined && (value === '' ? SOURCE.empty : holds(value)),
    ...(['checked', 'selected', 'disabled'] as const).map(
      (state) => target[state] !== undefined && (target[state] ? SOURCE[state] : `not(${SOURCE[state]})`),
    ),
    role !== 'toast' && `ancestor-or-self::*[${ROLES.dialog}] or not(//*[${ROLES.dialog}][${SOURCE.shown}])`,
  ];
  const own = conditions.flatMap((condition) => (condition ? [`[${condition}]`] : [])).join('');
  // A button and the row around it may both answer to one name.
  return role === 'button' && !id ? `//*${own}[not(.//*${own})]` : `//*${own}`;
}

/** What an element says, and then what those within it say. */
export async function textsOf(element: WebdriverIO.Element): Promise<string[]> {
  const texts = [];
  for (const each of [element, ...(await element.$$(`./*/descendant-or-self::*[${ROLES.text}]`).getElements())]) {
    const [text, label] = [await each.getAttribute(SOURCE.text), await each.getAttribute(SOURCE.label)];
    texts.push(text ?? '', ...(label?.split(', ') ?? []), label ?? '');
  }
  return texts.map(tidy).filter((text) => text && text !== 'null');
}

export async function all(browser: Browser, target: Target): Promise<Match[]> {
  const matches: Match[] = [];
  const inRows = `${xpathOf(target)}[ancestor-or-self::*[${ROLES.row}]]`;
  const isInRow = async () => (await browser.$$(inRows).getElements()).length > 0;
  for (const element of await browser.$$(xpathOf(target)).getElements()) {
    const { name: pattern, value: valuePattern } = target;
    const value = async () => tidy((await element.getAttribute(SOURCE.value)) ?? '');
    const fitting = pattern instanceof RegExp ? (await textsOf(element)).find((text) => pattern.test(text)) : '';
    if (fitting === undefined || (valuePattern instanceof RegExp && !valuePattern.test(await value()))) continue;
    const name = async () => fitting || (await textsOf(element)).slice(0, target.role === 'row' ? 99 : 1).join(' ');
    matches.push({ element: async () => element, name, value, isInRow });
  }
  return matches;
}

/** All that can show these words. */
export function saying(words: Text): Target[] {
  return [{ role: 'text', name: words }];
}

/** A phone finds only what is in view, and waits for a moving element by itself. */
export async function reach(element: WebdriverIO.Element): Promise<void> {
  await element.waitForEnabled();
}

/** Says whether anything moved. */
export async function scroll(browser: Browser, direction: 'up' | 'down'): Promise<boolean> {
  const before = await browser.getPageSource();
  await swipe(browser, direction === 'down' ? 'up' : 'down', { rest: 300 });
  return (await browser.getPageSource()) !== before;
}

export async function choose(browser: Browser, picker: WebdriverIO.Element, option: string): Promise<void> {
  if (browser.isIOS && (await picker.getTagName()) === 'XCUIElementTypePickerWheel') return picker.addValue(option);
  await picker.click();
  await (await find(browser, { role: 'option', name: option })).click();
}
