import { escapeRegExp, normalize } from '../core/text.js';
import { VAR_NAME, spoken, type Wording } from '../core/vars.js';

export type { Wording };

/**
 * Text to match, whole and whatever its case, in which `{{name}}` is a var's value, `{{#}}` any number and `{{*}}`
 * any text. Braces that the app itself shows are written `{{{{`.
 */
export type Pattern = string;

export const ANY_TEXT = '{{*}}';
export const ANY_NUMBER = '{{#}}';

const NUMBER = String.raw`\p{Nd}+(?:[.,'٫٬]\p{Nd}+| \p{Nd}{3}(?!\p{Nd}))*`;
/** Such as a booking's reference or a UUID. */
const CODE = String.raw`\b(?=[\w-]*[A-Za-z]\d)(?=[\w-]*\d[A-Za-z])[\w-]{5,}\b`;
const TOKEN = new RegExp(String.raw`(\{\{\{\{|\{\{\s*(?:[#*]|${VAR_NAME})\s*\}\})`, 'u');
const WILDCARDS: Record<string, string> = { '#': `(${NUMBER})`, '*': '(.*?)' };

type Part = { text: string } | { slot: string };

export function parts(pattern: Pattern): Part[] {
  return pattern.split(TOKEN).map((piece, at) => {
    if (at % 2 === 0) return { text: piece };
    return piece === '{{{{' ? { text: '{{' } : { slot: piece.slice(2, -2).trim() };
  });
}

/** The pattern that matches just this text. */
export function literal(text: string): Pattern {
  return text.replaceAll('{{', '{{{{');
}

/** The pattern with its vars filled in. Wildcards, and vars that have no value, stay as they are. */
export function fill(pattern: Pattern, vars: Record<string, string>): string {
  const value = (slot: string) => (Object.hasOwn(vars, slot) ? vars[slot] : `{{${slot}}}`);
  return parts(pattern)
    .map((part) => ('text' in part ? part.text : value(part.slot)))
    .join('');
}

export function varsIn(pattern: Pattern): string[] {
  return parts(pattern).flatMap((part) => ('slot' in part && !Object.hasOwn(WILDCARDS, part.slot) ? [part.slot] : []));
}

export function hasWildcard(pattern: Pattern): boolean {
  return parts(pattern).some((part) => 'slot' in part && Object.hasOwn(WILDCARDS, part.slot));
}

/** Keeps "2" from matching the end of "12" or the start of "2.50". */
function wholeNumbers(text: string): string {
  const before = /^\p{Nd}/u.test(text) ? String.raw`(?<!\p{Nd}[.,]?)` : '';
  const after = /\p{Nd}$/u.test(text) ? String.raw`(?![.,]?\p{Nd})` : '';
  return before + escapeRegExp(text) + after;
}

/** Keeps "Mug" from matching in "Mugwort", in the scripts that put spaces between words. */
function wholeWords(text: string): string {
  const letter = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]`;
  const before = new RegExp(`^${letter}`, 'u').test(text) ? `(?<!${letter})` : '';
  const after = new RegExp(`${letter}$`, 'u').test(text) ? `(?!${letter})` : '';
  return before + wholeNumbers(text) + after;
}

const compiled = new WeakMap<Wording, Map<Pattern, RegExp>>();

function compile(pattern: Pattern, wording: Wording): RegExp {
  const known = compiled.get(wording) ?? new Map<Pattern, RegExp>();
  compiled.set(wording, known);
  const found = known.get(pattern);
  if (found) return found;
  const source = parts(pattern).map((part) => {
    if ('text' in part) return wholeNumbers(normalize(part.text));
    if (Object.hasOwn(WILDCARDS, part.slot)) return WILDCARDS[part.slot];
    return wholeNumbers(normalize(fill(`{{${part.slot}}}`, wording.vars)).trim());
  });
  const made = new RegExp(`^${source.join('').trim()}$`, 'iu');
  known.set(pattern, made);
  return made;
}

/** What each wildcard stood for, or undefined when the text does not match. */
export function capture(pattern: Pattern, text: string, wording: Wording): string[] | undefined {
  return compile(pattern, wording).exec(normalize(text).trim())?.slice(1);
}

export function matches(pattern: Pattern, text: string, wording: Wording): boolean {
  return capture(pattern, text, wording) !== undefined;
}

/** Whether the phrase stands in the text as whole words. */
export function contains(text: string, phrase: string): boolean {
  const wanted = normalize(phrase).trim();
  return wanted !== '' && new RegExp(wholeWords(wanted), 'iu').test(normalize(text));
}

/** Whether the goal itself speaks of this text, in its words or through a var. */
export function isNamed(text: string, wording: Wording): boolean {
  return contains(spoken(wording), text);
}

export function numbersIn(text: string): string[] {
  return normalize(text).match(new RegExp(NUMBER, 'gu')) ?? [];
}

/** The vars whose values cannot be on a screen by chance, as "1" or "Cart" can. */
export function distinctiveVars({ vars }: Wording): string[] {
  const isDistinctive = (value: string) =>
    value.length >= 10 || (value.length >= 5 && /\p{L}.*\P{L}|\P{L}.*\p{L}/u.test(value));
  return Object.keys(vars).filter((name) => isDistinctive(vars[name] ?? ''));
}

/** A pattern for the text in which these vars' values are their `{{names}}`. */
export function withVars(text: string, wording: Wording, names = distinctiveVars(wording)): Pattern {
  const value = (name: string) => normalize(wording.vars[name] ?? '').trim();
  const present = names.filter((name) => contains(text, value(name))).sort((a, b) => value(b).length - value(a).length);
  const [name] = present;
  if (name === undefined) return literal(text);
  return normalize(text)
    .split(new RegExp(wholeWords(value(name)), 'iu'))
    .map((piece) => withVars(piece, wording, present.slice(1)))
    .join(`{{${name}}}`);
}

/** Lets the pattern's numbers and codes vary, but for those that the sentence itself gives. */
export function withAnyNumbers(pattern: Pattern, { sentence }: Wording): Pattern {
  const loosen = (text: string) =>
    normalize(text).replace(new RegExp(`(${CODE})|${NUMBER}`, 'gu'), (found, code?: string) =>
      contains(sentence, found) ? found : code ? ANY_TEXT : ANY_NUMBER,
    );
  return pattern
    .split(TOKEN)
    .map((piece, at) => (at % 2 === 0 ? loosen(piece) : piece))
    .join('');
}
