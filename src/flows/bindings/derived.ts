// Whether a value that no one element shows can have come from the elements that are cited for it.
import type { Scalar } from '../../core/shape.js';
import { normalize } from '../../core/text.js';
import { descendants, type Element } from '../../screen/screen.js';
import { datesIn } from '../../screen/values/dates.js';
import { readingsOf, scanNumbers } from '../../screen/values/numbers.js';
import { textsOf } from './cited.js';
import { rowsOf } from './layout.js';

/** Beyond this many numbers, any two of them give almost anything. */
const MOST_PAIRED = 8;
/** An answer of more words than this is prose, in which a capital need not mark a name. */
const LONGEST_NAME = 4;
const SCALE = /\b(rat(e|ing)|score|scale|out of|from \d+ to \d+)\b/i;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

export interface Grounds {
  evidence: Element[];
  /** Every element of the page. */
  all: Element[];
  /** What was asked, with its vars filled in. */
  question: string;
  locale: string | undefined;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function numbersOf(text: string): number[] {
  const spelt = NUMBER_WORDS.indexOf(text.toLowerCase().split(' ')[0] ?? '');
  return spelt === -1 ? scanNumbers(text).numbers.flatMap((number) => readingsOf(number).slice(0, 1)) : [spelt];
}

function* resultsOf({ evidence, question }: Grounds): Generator<number> {
  const lines = evidence
    .flatMap((element) => [element, ...descendants(element)])
    .flatMap(textsOf)
    .map(numbersOf);
  const shown = lines.flat();
  const terms = [...shown, ...numbersOf(question)];
  const products = lines.filter(({ length }) => length).map((line) => line.reduce((all, each) => all * each));
  yield* [0, ...terms, sum(shown), sum(products), sum(shown) / shown.length, 2 * Math.max(...shown) - sum(shown)];
  // Quantities beside prices.
  yield sum(shown.map((each, at) => (at % 2 ? each * (shown[at - 1] ?? 0) : 0)));
  // A heading may be cited beside the things that are counted.
  yield* [evidence.length, evidence.filter(({ role }) => role !== 'heading').length];
  yield* evidence.filter(({ role }) => role === 'list').map((list) => rowsOf(list).length);
  if (terms.length > MOST_PAIRED) return;
  for (const a of terms) for (const b of terms) yield* [a + b, a - b, a * b, a / b, (a - b) / a, (a * b) / 100];
}

/** Rounded as it is, or in cents or per cent. */
function isResult(value: number, grounds: Grounds): boolean {
  const decimals = Math.min(String(value).split('.')[1]?.length ?? 0, 6);
  const isNear = (result: number) => Math.abs(Math.abs(result) - Math.abs(value)) <= 0.5 / 10 ** decimals;
  for (const result of resultsOf(grounds)) if (isNear(result) || isNear(result * 100)) return true;
  return false;
}

/** Code does not redo arithmetic on dates, or marks that the question asks for. */
function isBeyondCode({ evidence, question, locale }: Grounds): boolean {
  const isTime = (text: string) => datesIn(text, locale).length > 0 || /\d:\d\d/.test(text);
  return SCALE.test(question) || evidence.flatMap(textsOf).some(isTime);
}

/** The names and addresses in a short answer. Its first word has a capital in any case. */
function namesIn(answer: string): string[] {
  const words = answer.split(/\s+/);
  const names = words.length > LONGEST_NAME ? [] : words.slice(1).filter((word) => /^\p{Lu}\p{Ll}/u.test(word));
  return [...names, ...words.filter((word) => /.@./.test(word))].map((word) => word.replace(/\P{L}+$/u, ''));
}

/** The part of the value that cannot have come from the screen, if any. */
export function inventedIn(value: Scalar, grounds: Grounds): Scalar | undefined {
  if (typeof value === 'boolean' || isBeyondCode(grounds)) return undefined;
  if (typeof value === 'number') return isResult(value, grounds) ? undefined : value;
  const said = normalize([grounds.question, ...grounds.all.flatMap(textsOf)].join('\n')).toLowerCase();
  const name = namesIn(value).find((word) => !said.includes(normalize(word).toLowerCase()));
  const isSaid = ({ digits }: { digits: string }) => said.includes(digits);
  const number = scanNumbers(value).numbers.find(
    (each) => !isSaid(each) && !readingsOf(each).some((reading) => isResult(reading, grounds)),
  );
  return name ?? number?.digits;
}
