import { escapeRegExp, normalize } from '../../../core/text.js';
import { labelOf } from '../../../screen/context.js';
import { ANY_NUMBER, ANY_TEXT, literal, type Pattern } from '../../../screen/pattern.js';
import { datesIn, dayOf, orderOf } from '../../../screen/values/dates.js';
import {
  decimalOf,
  hasDigit,
  hasMoney,
  inCents,
  isAmount,
  readingsOf,
  scanNumbers,
  valueWith,
} from '../../../screen/values/numbers.js';
import type { CellBinding } from '../binding.js';
import { isSameScalar } from '../tree.js';
import { squash, yesOrNo } from '../words.js';
import { type Cut, datePattern, loosen, patternsAround, slotFor } from './patterns.js';
import { distinct, type Shown, type Site, wordsAbout } from './site.js';

/** How a value is got out of a text. */
export type Form = Pick<CellBinding, 'as' | 'part' | 'decimal' | 'order' | 'means'> & {
  patterns: Pattern[];
  /** Whether the text is what a control holds, and not its name. */
  held: boolean;
};

type Text = Shown & { text: string };
type TextForm = Omit<Form, 'held'>;

const MOST_MEANINGS = 6;

/** The ways in which these values may have come from their elements, likeliest first. None is checked yet. */
export function formsOf(samples: Shown[], site: Site): Form[] {
  const holds = samples.every(({ element }) => element.value !== undefined || element.role === 'field');
  return (holds ? [true, false] : [false]).flatMap((held) => {
    const texts = samples.map((sample) => {
      const { element } = sample;
      return { ...sample, text: normalize(held ? (element.value ?? '') : labelOf(element)).trim() };
    });
    return textForms(texts, site).flatMap((form) => (form ? [{ ...form, held }] : []));
  });
}

function textForms(texts: Text[], site: Site): (TextForm | undefined)[] {
  if (texts.every(({ value }) => typeof value === 'number')) return [numberForm(texts, site)];
  if (site.shape.kind === 'boolean') {
    return texts.every(({ text }) => yesOrNo(text) !== undefined) ? [{ patterns: [ANY_TEXT] }] : [];
  }
  if (site.shape.kind === 'enum') return [{ patterns: [ANY_TEXT] }, partForm(texts, site), tableForm(texts)];
  if (site.shape.kind === 'date') return [dateForm(texts, site)];
  return [wholeForm(texts, site) ?? partForm(texts, site), dateForm(texts, site)];
}

function wholeForm(texts: Text[], site: Site): TextForm | undefined {
  if (!texts.every(({ text, value }) => isSameScalar(text, value))) return undefined;
  const dates = texts.flatMap(({ text }) => datePattern(text, site) ?? []);
  if (dates.length === texts.length) return { patterns: distinct(dates) };
  const arePrices = texts.every(({ text }) => hasMoney(text) && isAmount(text));
  return { patterns: arePrices ? distinct(texts.map((each) => loosen(each.text, each, site))) : [ANY_TEXT] };
}

function cutAt(sample: Text, part: string): Cut | undefined {
  const whole = new RegExp(
    String.raw`(?<!\p{Script=Latin}|\p{Nd})${escapeRegExp(part)}(?!\p{Script=Latin}|\p{Nd})`,
    'iu',
  );
  const pieces = sample.text.split(whole);
  const [before = '', after = ''] = pieces;
  return part && pieces.length === 2 ? { before, after, sample } : undefined;
}

function partForm(texts: Text[], site: Site): TextForm | undefined {
  const parts = texts.map(({ value }) => normalize(String(value)).trim());
  const cuts = texts.flatMap((each, at) => cutAt(each, parts[at] ?? '') ?? []);
  // Words after an enum's value are seldom the same for the next one, as in "Price: low to high".
  if (site.shape.kind === 'enum' && cuts.some(({ before }) => before === '')) return undefined;
  return cuts.length === texts.length ? patternsAround(cuts, slotFor(parts), site) : undefined;
}

/** An enum in other words. A text that need not change with the value, such as a title, teaches nothing. */
function tableForm(texts: Text[]): TextForm | undefined {
  const named = texts.filter(({ text, value }) => squash(text) !== squash(String(value)));
  const varies =
    distinct(texts.map(({ value }) => value)).length > 1 &&
    distinct(texts.map(({ text }) => text)).length < texts.length;
  const isTied = ({ text, value, element }: Text) =>
    element.value !== undefined || element.checked || element.selected || squash(text).includes(squash(String(value)));
  if (named.some((each) => hasDigit(each.text) || !(varies || isTied(each)))) return undefined;
  const means = Object.fromEntries(named.map(({ text, value }) => [literal(text), value]));
  return Object.keys(means).length <= MOST_MEANINGS ? { patterns: [ANY_TEXT], means } : undefined;
}

function dateForm(texts: Text[], site: Site): TextForm | undefined {
  const { locale } = site.context;
  const found = texts.flatMap((each) => {
    const day = String(each.value).slice(0, 10);
    const [date, ...others] = datesIn(each.text, locale).filter(({ days }) => Object.values(days).includes(day));
    const cut = date && !others.length && cutAt(each, date.text);
    return cut ? [{ date, day, cut, isTimed: date.time !== undefined && String(each.value).length > 10 }] : [];
  });
  if (found.length < texts.length) return undefined;
  const orders = (['dmy', 'mdy'] as const).filter((order) =>
    found.every(({ date, day }) => dayOf(date, order) === day),
  );
  const { patterns, part } = patternsAround(
    found.map(({ cut }) => cut),
    ANY_TEXT,
    site,
  );
  return {
    patterns,
    part: patterns[0] === ANY_TEXT ? undefined : part,
    as: found.some(({ isTimed }) => isTimed) ? 'datetime' : 'date',
    order: orders.length === 1 && orders[0] !== orderOf(locale) ? orders[0] : undefined,
  };
}

function numberForm(texts: Text[], site: Site): TextForm | undefined {
  const words = texts.filter(({ text }) => !hasDigit(text));
  if (words.some(({ value, text, element }) => value !== 0 || !text || element.role !== 'text')) return undefined;
  // The user's words decide, since a recorded zero is the same in any unit.
  const isCents = wordsAbout(site).some((word) => word === 'cents' || word === 'pence');
  const scale = (value: number | undefined) => (isCents && value !== undefined ? inCents(value) : value);
  const form: Omit<TextForm, 'patterns'> = {
    as: isCents ? 'cents' : 'number',
    means: words.length ? Object.fromEntries(words.map(({ text }) => [literal(text), 0])) : undefined,
  };
  if (words.length === texts.length) return { ...form, patterns: [ANY_TEXT] };
  const scans = texts
    .filter(({ text }) => hasDigit(text))
    .map((sample) => {
      const { unsigned, numbers } = scanNumbers(sample.text);
      const equal = numbers.filter((number) => readingsOf(number).some((value) => scale(value) === sample.value));
      return { sample, unsigned, numbers, equal };
    });
  // In "2 × $2.00" only another row can tell which 2 was meant.
  const plain = scans.find(({ equal }) => equal.length === 1);
  const index = plain?.numbers.findIndex((number) => number === plain.equal[0]) ?? -1;
  const found = scans.flatMap(({ sample, unsigned, numbers, equal }) => {
    const number = equal.length === 1 ? equal[0] : numbers[index];
    if (!number) return [];
    return [
      { sample, number, before: unsigned.slice(0, number.at), after: unsigned.slice(number.at + number.digits.length) },
    ];
  });
  if (found.length < scans.length) return undefined;
  const marks = (['.', ','] as const).filter((mark) =>
    found.every(({ number, sample }) => scale(valueWith(number, mark)) === sample.value),
  );
  const { patterns, part } = patternsAround(found, ANY_NUMBER, site);
  const decimal = marks.length === 1 && marks[0] !== decimalOf(site.context.locale) ? marks[0] : undefined;
  return { ...form, patterns, part: part > 1 ? part : undefined, decimal };
}
