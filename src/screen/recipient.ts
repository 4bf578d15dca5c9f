// Whether a field may be given a secret. Text in an app can talk a model into anything, so code decides.
import { hasLetter, quote, wordsOf } from '../core/text.js';
import { spoken, type Wording } from '../core/vars.js';
import { labelOf } from './context.js';
import { contains, withoutSlots } from './pattern.js';
import type { Element, Screen } from './screen.js';

const PASSWORD = /^(pass(word|wd|phrase)?|pwd?)$/;
const SEARCH = /^(search|find|filter|query|q)$/;
const SHORTEST_WORD = 3;

export interface Delivery {
  /** The name of the secret's var. */
  name: string;
  field: Element;
  screen: Screen;
  wording: Wording;
}

function wordsAt({ name, hint, id }: Element): string[] {
  // An Android id starts with the app's package.
  return wordsOf([name, hint, id?.replace(/.*\//, '')].join(' ')).filter(hasLetter);
}

function isFor(name: string, field: Element): boolean {
  const label = wordsAt(field).join('');
  return wordsOf(name).some((word) => word.length >= SHORTEST_WORD && label.includes(word));
}

/** Why the goal is not about this field. Undefined when it may be. */
export function whyNotThisField({ name, field, screen, wording }: Delivery): string | undefined {
  if (field.secure) return undefined;
  const ownWords = withoutSlots(wording.sentence);
  const isSearch = wordsAt(field).some((word) => SEARCH.test(word));
  if (isSearch && !/search|find|filter|look up/i.test(ownWords)) return 'it is a search box';
  if (isSearch || isFor(name, field)) return undefined;
  const owner = Object.keys(wording.vars).find((other) => isFor(other, field));
  if (owner === undefined && contains(ownWords, labelOf(field))) return undefined;
  if (wordsOf(name).some((word) => PASSWORD.test(word))) return 'it is not a password field';
  const better = screen.elements.find((other) => other.role === 'field' && isFor(name, other));
  return better && `the field for it is ${quote(labelOf(better))}`;
}

/** Whether the goal names this package, bundle id or origin, as one that signs in with another service may. */
export function namesApp(wording: Wording, app: string): boolean {
  const host = app.replace(/^https?:\/\//, '').toLowerCase();
  const named = spoken(wording)
    .toLowerCase()
    .match(/[\p{L}\d][\p{L}\d_.:-]*[\p{L}\d]/gu);
  return named?.includes(host) ?? false;
}
