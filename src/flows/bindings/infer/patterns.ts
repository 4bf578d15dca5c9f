import { normalize } from '../../../core/text.js';
import { dateVars, NO_WORDING } from '../../../core/vars.js';
import { distinctiveVars, withAnyNumbers, withVars } from '../../../screen/generalize.js';
import { ANY_NUMBER, ANY_TEXT, isNamed, type Pattern } from '../../../screen/pattern.js';
import { datesIn } from '../../../screen/values/dates.js';
import { leading } from '../layout.js';
import { wildcardsIn } from '../words.js';
import { dataOf, distinct, type Sample, type Site } from './site.js';

/** A text, cut around the value in it. */
export interface Cut {
  before: string;
  after: string;
  sample: Sample;
}

const MOST_VARIANTS = 3;
/** In "2 × Blue Mug" the words are a product, even when only the 2 was asked for. */
const AFTER_TIMES = /(?<=^(?:\{\{#\}\})? ?[×x] )\p{L}.*$/u;
const BEFORE_TIMES = /^\p{L}.*(?= [×x] ?(?:\{\{#\}\})?$)/u;

/** The pattern of a text with all that may change left open: what was read, dates and numbers. */
export function loosen(text: string, sample: Sample, { context, repeats }: Site): Pattern {
  const { wording, locale } = context;
  const lowered = normalize(text).toLowerCase();
  const data = dataOf(sample).filter((value) => lowered.includes(normalize(value).trim().toLowerCase()));
  const isVar = (date: string) => !repeats && dateVars(wording).length > 0 && isNamed(date, wording);
  const dates = datesIn(text, locale).map((date) => date.text);
  const open = [...dates.filter((date) => !isVar(date)), ...data];
  const named = repeats ? [] : distinctiveVars(wording).map((name) => [name, wording.vars[name] ?? ''] as const);
  // What is open goes in as vars too, so that it is found by the same rules.
  const vars = Object.fromEntries([...open.map((value, at) => [`_open${at}`, value] as const), ...named]);
  const pattern = withVars(normalize(text), { ...wording, vars }, Object.keys(vars));
  return withAnyNumbers(pattern, NO_WORDING)
    .replace(/\{\{_open\d+\}\}/g, ANY_TEXT)
    .replace(AFTER_TIMES, ANY_TEXT)
    .replace(BEFORE_TIMES, ANY_TEXT);
}

/** `{{*}} {{#}}, {{#}}` for "Mar 14, 2025", and undefined for a text that is more or less than a date. */
export function datePattern(text: string, { context }: Site): Pattern | undefined {
  if (datesIn(text, context.locale)[0]?.text !== normalize(text).trim()) return undefined;
  return withAnyNumbers(text, NO_WORDING).replace(/\p{L}+\.?/gu, ANY_TEXT);
}

/** The patterns that fit every cut, and which of their wildcards is the value. */
export function patternsAround(cuts: Cut[], slot: string, site: Site): { patterns: Pattern[]; part: number } {
  const sides = cuts.map(({ before, after, sample }) => ({
    before: loosen(before, sample, site),
    after: loosen(after, sample, site),
  }));
  const variants = distinct(sides.map(({ before, after }) => before + slot + after)).sort(
    (a, b) => a.length - b.length,
  );
  const [shortest = slot] = variants;
  const before = merge(sides.map((side) => side.before));
  // A badge that some rows add is spelt out, as a wildcard there would let anything in.
  if (variants.length <= MOST_VARIANTS && variants.every((variant) => variant.includes(shortest))) {
    return { patterns: variants, part: wildcardsIn(sides[0]?.before ?? '').length + 1 };
  }
  return { patterns: [before + slot + merge(sides.map((side) => side.after))], part: wildcardsIn(before).length + 1 };
}

/** Keeps how the patterns all start and end, and opens the middle. */
export function merge(patterns: Pattern[]): Pattern {
  const all = distinct(patterns).map((pattern): string[] => pattern.match(/\{\{[^{}]*\}\}|\p{L}+|./gu) ?? []);
  const [first = []] = all;
  if (all.length <= 1) return first.join('');
  const shared = (lists: string[][]) =>
    leading([...(lists[0] ?? []).entries()], ([at, token]) => lists.every((list) => list[at] === token)).length;
  const head = shared(all);
  const tail = shared(all.map((tokens) => tokens.slice(head).reverse()));
  return first.slice(0, head).join('') + ANY_TEXT + first.slice(first.length - tail).join('');
}

export function slotFor(texts: string[]): string {
  return texts.every((text) => /^\p{Nd}+([.,]\p{Nd}+)*$/u.test(text)) ? ANY_NUMBER : ANY_TEXT;
}
