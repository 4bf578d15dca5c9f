import { escapeRegExp, normalize } from '../core/text.js';
import { VAR_NAME, spoken, valueOf, type Value, type Wording } from '../core/vars.js';
import { datesShownIn, type Span } from './values/days.js';
import { NUMBER, wholeNumbers } from './values/numbers.js';
import { showingsOf, withSignBeside, type Showing } from './values/showings.js';

/**
 * Text to match, whole and whatever its case, in which `{{name}}` is a var's value, `{{#}}` any number, `{{@}}`
 * any date and `{{*}}` any text. Braces that the app itself shows are written `{{{{`.
 */
export type Pattern = string;

export const ANY_TEXT = '{{*}}';
export const ANY_NUMBER = '{{#}}';
export const ANY_DATE = '{{@}}';

const TOKEN = new RegExp(String.raw`(\{\{\{\{|\{\{\s*(?:[#*@]|${VAR_NAME})\s*\}\})`, 'u');
const WILDCARDS: Record<string, string> = { '#': `(${NUMBER})`, '*': '(.*?)', '@': '(.+?)' };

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

/** The pattern with its own words rewritten, and its vars and wildcards as they are. */
export function withLiterals(pattern: Pattern, rewrite: (text: string) => string): Pattern {
  return pattern
    .split(TOKEN)
    .map((piece, at) => (at % 2 === 0 ? rewrite(piece) : piece))
    .join('');
}

/** The pattern's own words, with a space for each var and wildcard. */
export function withoutSlots(pattern: Pattern): string {
  return pattern.replace(/\{\{[^{}]*\}\}/g, ' ');
}

export function varsIn(pattern: Pattern): string[] {
  return parts(pattern).flatMap((part) => ('slot' in part && !Object.hasOwn(WILDCARDS, part.slot) ? [part.slot] : []));
}

export function hasWildcard(pattern: Pattern): boolean {
  return parts(pattern).some((part) => 'slot' in part && Object.hasOwn(WILDCARDS, part.slot));
}

/** Keeps "Mug" from matching in "Mugwort", in the scripts that put spaces between words. */
export function wholeWords(text: string): string {
  const letter = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]`;
  const before = new RegExp(`^${letter}`, 'u').test(text) ? `(?<!${letter})` : '';
  const after = new RegExp(`${letter}$`, 'u').test(text) ? `(?!${letter})` : '';
  return before + wholeNumbers(text) + after;
}

/** Whether only the text can tell what the slot looks like: a date, or a number that has a form in each locale. */
function isFluid(part: Part, wording: Wording): part is { slot: string } {
  return 'slot' in part && (part.slot === '@' || valueOf(part.slot, wording) !== undefined);
}

function sourceOf(part: Part, wording: Wording): string | undefined {
  if ('text' in part) return wholeNumbers(normalize(part.text));
  if (Object.hasOwn(WILDCARDS, part.slot)) return WILDCARDS[part.slot];
  return wholeNumbers(normalize(fill(`{{${part.slot}}}`, wording.vars)).trim());
}

const anchored = (sources: (string | undefined)[]) => new RegExp(`^${sources.join('').trim()}$`, 'iu');
const compiled = new WeakMap<Wording, Map<Pattern, RegExp | Part[]>>();

/** A pattern with a fluid slot stays in parts, to be compiled for each text. */
function compile(pattern: Pattern, wording: Wording): RegExp | Part[] {
  const known = compiled.get(wording) ?? new Map<Pattern, RegExp | Part[]>();
  compiled.set(wording, known);
  const found = known.get(pattern);
  if (found) return found;
  const all = parts(pattern);
  const made = all.some((part) => isFluid(part, wording)) ? all : anchored(all.map((part) => sourceOf(part, wording)));
  known.set(pattern, made);
  return made;
}

/** Whether `{{*}}` is next on that side, and so could swallow a sign or the rest of a number. */
function isOpen(all: Part[], at: number, side: 1 | -1): boolean {
  const [near, far] = [all[at + side], all[at + 2 * side]];
  return !!near && 'text' in near && !/[-−–()\p{Nd}]/u.test(near.text) && !!far && 'slot' in far && far.slot === '*';
}

/** Whether the pattern is nothing but a small whole number, such as a quantity of 2, for which "$2.00" must not pass. */
function isLoneCount(all: Part[], value: Value | undefined): boolean {
  const isCount = value?.kind === 'number' && /^\d{1,3}$/.test(String(value.number));
  return isCount && all.filter((part) => 'slot' in part || part.text.trim()).length === 1;
}

function captureFluid(all: Part[], shown: string, wording: Wording): string[] | undefined {
  const locale = wording.region?.locale;
  const values = all.map((part) => ('slot' in part ? valueOf(part.slot, wording) : undefined));
  const text = values.reduce((each, value) => withSignBeside(value, each, locale), shown);
  const here = ({ start, end }: Span) =>
    `(?<=^.{${Array.from(text.slice(0, start)).length}})${escapeRegExp(text.slice(start, end))}`;
  const sources = all.map((part, at) => {
    if (!isFluid(part, wording)) return sourceOf(part, wording);
    const value = values[at];
    const isWhole = ({ cut }: Showing) => !(cut?.before && isOpen(all, at, -1)) && !(cut?.after && isOpen(all, at, 1));
    const fits = (showing: Showing) => isWhole(showing) && !(showing.isPriced && isLoneCount(all, value));
    const spans = value ? showingsOf(value, text, locale).filter(fits) : datesShownIn(text, locale);
    return spans.length ? `(${value ? '?:' : ''}${spans.map(here).join('|')})` : undefined;
  });
  return sources.includes(undefined) ? undefined : anchored(sources).exec(text)?.slice(1);
}

/** What each wildcard stood for, or undefined when the text does not match. */
export function capture(pattern: Pattern, text: string, wording: Wording): string[] | undefined {
  const made = compile(pattern, wording);
  const shown = normalize(text).trim();
  return made instanceof RegExp ? made.exec(shown)?.slice(1) : captureFluid(made, shown, wording);
}

export function matches(pattern: Pattern, text: string, wording: Wording): boolean {
  return capture(pattern, text, wording) !== undefined;
}

/** Whether the phrase stands in the text as whole words. */
export function contains(text: string, phrase: string): boolean {
  const wanted = normalize(phrase).trim();
  return wanted !== '' && new RegExp(wholeWords(wanted), 'iu').test(normalize(text));
}

/** Whether these words, with any wildcards and with their vars in any form, stand in the text. */
export function mentions(text: string, words: Pattern, wording: Wording): boolean {
  const varies = hasWildcard(words) || varsIn(words).some((name) => valueOf(name, wording));
  return varies ? matches(ANY_TEXT + words + ANY_TEXT, text, wording) : contains(text, fill(words, wording.vars));
}

/** Whether the text is a number or a date var and no more, but for a currency sign. */
export function isValueOf(name: string, text: string, wording: Wording): boolean {
  const isIt = (shown: string) => matches(`{{${name}}}`, shown, wording);
  return isIt(text) || isIt(text.replace(/\p{Sc}/u, ''));
}

/** Whether the goal itself speaks of this text, in its words or through a var. */
export function isNamed(text: string, wording: Wording): boolean {
  const isValue = (name: string) => isValueOf(name, text, wording);
  return contains(spoken(wording), text) || Object.keys(wording.values ?? {}).some(isValue);
}
