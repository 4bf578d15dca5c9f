// From a text that was seen to a pattern that also fits it on another run: with other vars, dates and numbers.
import { normalize } from '../core/text.js';
import { isResult, timeOf, valueOf, type Wording } from '../core/vars.js';
import {
  ANY_DATE,
  ANY_NUMBER,
  ANY_TEXT,
  contains,
  literal,
  wholeWords,
  withLiterals,
  type Pattern,
} from './pattern.js';
import { apart, datesShownIn, type Span } from './values/days.js';
import { NUMBER } from './values/numbers.js';
import { isGiven } from './values/relative.js';
import { showingsOf, withSignBeside } from './values/showings.js';

/** Such as a booking's reference or a UUID. */
const CODE = String.raw`\b(?=[\w-]*[A-Za-z]\d)(?=[\w-]*\d[A-Za-z])[\w-]{5,}\b`;

/** The vars whose values cannot be on a screen by chance, as "1" or "Cart" can. */
export function distinctiveVars(wording: Wording): string[] {
  const isDistinctive = ([name, text]: [string, string]) => {
    const value = valueOf(name, wording);
    if (value?.kind === 'number') return text.replace(/\D/g, '').length >= 4;
    if (value?.kind === 'time') return value.isMeant;
    if (isResult(name, wording) && /\d{4}/.test(text)) return true;
    return text.length >= 10 || (text.length >= 5 && /\p{L}.*\P{L}|\P{L}.*\p{L}/u.test(text));
  };
  return Object.entries(wording.vars)
    .filter(isDistinctive)
    .map(([name]) => name);
}

function around(text: string, spans: Span[]): string[] {
  const kept = apart(spans);
  return [...kept, undefined].map((span, at) => text.slice(kept[at - 1]?.end ?? 0, span?.start));
}

/** The pieces of the text between the places where it shows the var. */
function splitAt(name: string, shown: string, wording: Wording): string[] {
  const [value, locale] = [valueOf(name, wording), wording.region?.locale];
  const text = withSignBeside(value, normalize(shown), locale);
  if (value) return around(text, showingsOf(value, text, locale));
  const written = normalize(wording.vars[name] ?? '').trim();
  return written ? text.split(new RegExp(wholeWords(written), 'iu')) : [text];
}

/** A pattern for the text in which these vars' values are their `{{names}}`. */
export function withVars(text: string, wording: Wording, names = distinctiveVars(wording)): Pattern {
  const length = (name: string) => normalize(wording.vars[name] ?? '').trim().length;
  const present = names.filter((name) => splitAt(name, text, wording).length > 1).sort((a, b) => length(b) - length(a));
  const [name, ...rest] = present;
  if (name === undefined) return literal(text);
  // A var's time is no chance in a text that has its day.
  const others = valueOf(name, wording)?.kind === 'day' ? [...rest, timeOf(name)] : rest;
  return splitAt(name, text, wording)
    .map((piece) => withVars(piece, wording, others))
    .join(`{{${name}}}`);
}

/** Lets the pattern's dates vary, but for those that the sentence itself gives. */
export function withAnyDates(pattern: Pattern, wording: Wording): Pattern {
  const given = { ...wording, vars: {} };
  return withLiterals(pattern, (piece) => {
    const text = normalize(piece);
    const open = datesShownIn(text, wording.region?.locale).filter((date) => !isGiven(date, given));
    return open.length ? around(text, open).join(ANY_DATE) : piece;
  });
}

/** Lets the pattern's numbers and codes vary, but for those that the sentence itself gives. */
export function withAnyNumbers(pattern: Pattern, { sentence }: Wording): Pattern {
  const loosen = (text: string) =>
    normalize(text).replace(new RegExp(`(${CODE})|${NUMBER}`, 'gu'), (found, code?: string) =>
      contains(sentence, found) ? found : code ? ANY_TEXT : ANY_NUMBER,
    );
  return withLiterals(pattern, loosen);
}
