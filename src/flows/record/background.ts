// Values that a goal is told of without naming them. A route may do without one only if it cannot have gone by it.
import { textsIn, type Json } from '../../core/actions.js';
import { hasStandIn } from '../../core/stand-in.js';
import { placeholdersIn, type Wording } from '../../core/vars.js';
import { parts } from '../../screen/pattern.js';

/** A var, and what its value is in words. */
export interface Background {
  name: string;
  description?: string | undefined;
}

const OPENING = ' (From earlier steps: ';

/** Such as `#4821`, `ORD-48213`, `A17B9` or a UUID, but not `500ml`, `12.50` or `2027-03-14`. */
const PLAINLY_A_CODE = /^(?=(\D*\d){3})(?!\d+-?\p{L}+$)(#[\p{L}\d-]+|[\d_-]*\p{L}[\p{L}\d_-]*)$/u;
/** Digits alone may be an amount, and other text may have a meaning, unless they are called one of these. */
const CALLED_A_CODE = /\b(id|uuid|number(?! of)|code|reference|ref|token)\b/i;
const ONE_WORD = /^(\p{L}+ )?#?[\p{L}\d_-]*\d[\p{L}\d_-]*$/u;

export function withBackground(goal: string, background: Background[]): string {
  const facts = background.map(({ name, description }) => {
    const words = description && !/[{}]/.test(description) ? ` (${description})` : '';
    return `${name}${words} is {{${name}}}`;
  });
  return facts.length ? `${goal}${OPENING}${facts.join(', ')})` : goal;
}

export function backgroundOf(sentence: string): Background[] {
  const [, told = ''] = sentence.split(OPENING);
  return [...told.matchAll(/(.*?) is \{\{(.*?)\}\}/g)].map(([, description, name = '']) => ({ name, description }));
}

/** A code means nothing, so all that can be done with one is to enter it or to look for it. */
function isCode({ name, description = '' }: Background, { vars }: Wording): boolean {
  const value = vars[name] ?? '';
  const label = description.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ');
  return PLAINLY_A_CODE.test(value) || (CALLED_A_CODE.test(label) && (ONE_WORD.test(value) || hasStandIn(value)));
}

/** As when the last digits of a code were typed, or tapped one by one. */
function hasPieceOf(code: string, route: unknown): boolean {
  const literals = textsIn(JSON.parse(JSON.stringify(route)) as Json)
    .flatMap(parts)
    .flatMap((part) => ('text' in part ? part.text.trim() : []));
  const pieces = literals.flatMap((text) => [text, ...(text.match(/\d{3,}/g) ?? [])]);
  return pieces.some((piece) => /\d/.test(piece) && code.toLowerCase().includes(piece.toLowerCase()));
}

/** The codes in the background that played no part. `picked` are the vars that may have picked an element. */
export function idleCodes(route: unknown, wording: Wording, picked: string[]): string[] {
  const [goal = ''] = wording.sentence.split(OPENING);
  const meant = [...picked, ...placeholdersIn(goal)];
  return backgroundOf(wording.sentence)
    .filter((each) => isCode(each, wording))
    .map(({ name }) => name)
    .filter((name) => !meant.includes(name) && !hasPieceOf(wording.vars[name] ?? '', route));
}
