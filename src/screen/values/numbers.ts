import { asciiDigits, escapeRegExp, normalize } from '../../core/text.js';

export type Decimal = '.' | ',';

export interface ShownNumber {
  /** As written, with its separators. */
  digits: string;
  negative: boolean;
  /** Where it starts in the unsigned text. */
  at: number;
}

export const NUMBER = String.raw`\p{Nd}+(?:[.,'٫٬]\p{Nd}+| \p{Nd}{3}(?!\p{Nd}))*`;
export const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč|Ft|lei|円|元|원)`;
/** What may stand between a sign and its amount. Some are too like a word to mark an amount by themselves. */
export const LEADING_CURRENCY = String.raw`(?:${CURRENCY}|R[Mp]?|Rs\.?|Fr\.|S/|Ksh)`;
const CODES = new Set(Intl.supportedValuesOf('currency'));
const MONEY = new RegExp(String.raw`\p{Sc} ?[-−]?\p{Nd}|\p{Nd} ?\p{Sc}`, 'u');
const AMOUNT = new RegExp(String.raw`^(?:${CURRENCY} ?)?\p{Nd}[\p{Nd}.,'٫٬ ]*(?:${CURRENCY})?$`, 'u');
/** A dash is a sign where it touches the amount or opens the text, and not in "3-5 days" or "Mug - $5". */
const SIGN_BEFORE = new RegExp(
  String.raw`(?:^([-−–+]) ?|(?<=[\s(:\p{Sc}])([-−–+]))(?=(?:${LEADING_CURRENCY} ?)?$)`,
  'u',
);
/** Accountants write a debt as "(5.00)" or "5.00-". A count in brackets, "(3)", is none. */
const DEBT = /^\((.*[\p{Sc}.,].*)\)$|^(.*\p{Nd})[-−]$/u;

export function numbersIn(text: string): string[] {
  return normalize(text).match(new RegExp(NUMBER, 'gu')) ?? [];
}

/** Keeps "2" from matching the end of "12" or the start of "2.50". */
export function wholeNumbers(text: string): string {
  const before = /^\p{Nd}/u.test(text) ? String.raw`(?<!\p{Nd}[.,]?)` : '';
  const after = /\p{Nd}$/u.test(text) ? String.raw`(?![.,]?\p{Nd})` : '';
  return before + escapeRegExp(text) + after;
}

/** The Swiss write a debt as "CHF-5.00". "TOP-10" and "CAD-12" are names, though they begin with a currency's code. */
function endsInCodeAndSign(before: string, digits: string): boolean {
  const code = /(?<!\p{L})([A-Z]{3})[-−]$/u.exec(before)?.[1] ?? '';
  return code === 'CHF' || (CODES.has(code) && /[.,']/.test(digits));
}

/** The numbers in a text, and the text without their signs, so that one pattern fits "$5" and "−$5". */
export function scanNumbers(shown: string): { unsigned: string; numbers: ShownNumber[] } {
  const text = normalize(shown).replaceAll('\u061c', '').trim();
  const debt = DEBT.exec(text)?.slice(1).find(Boolean);
  const isDebt = debt !== undefined && AMOUNT.test(debt);
  let rest = isDebt ? debt : text;
  let unsigned = '';
  const numbers = numbersIn(rest).map((digits) => {
    const written = rest.slice(0, rest.indexOf(digits));
    rest = rest.slice(written.length + digits.length);
    // There the sign has taken the place of a space.
    const before = endsInCodeAndSign(written, digits) ? `${written.slice(0, -1)} -` : written;
    // The stand-in for the last number keeps the dash of a range from opening the text.
    const lead = unsigned ? '0' : '';
    const sign = SIGN_BEFORE.exec(lead + before)
      ?.slice(1)
      .find(Boolean);
    unsigned += (lead + before).replace(SIGN_BEFORE, '').slice(lead.length);
    const at = unsigned.length;
    unsigned += digits;
    return { digits, negative: isDebt || (sign !== undefined && sign !== '+'), at };
  });
  return { unsigned: unsigned + rest, numbers };
}

/** A number and nothing else, but for its sign and currency. */
export function isAmount(text: string): boolean {
  return AMOUNT.test(scanNumbers(text).unsigned);
}

export function hasMoney(text: string): boolean {
  return MONEY.test(normalize(text));
}

export function hasDigit(text: string): boolean {
  return /\p{Nd}/u.test(text);
}

/** What the number is when this is the decimal mark, or undefined when it cannot be written so. */
export function valueWith({ digits, negative }: ShownNumber, decimal: Decimal): number | undefined {
  const grouping = decimal === '.' ? /[,' ٬]/ : /[.' ٬]/;
  const [whole = '', fraction = '0', ...more] = asciiDigits(digits).replace('٫', decimal).split(decimal);
  const groups = whole.split(grouping);
  // India groups by two above the thousands.
  const isGrouped = groups.length === 1 || /^[1-9]\d{0,2}(_\d{2,3})*_\d{3}$/.test(groups.join('_'));
  const value = Number(`${groups.join('')}.${fraction}`);
  if (more.length || !isGrouped || !(value <= Number.MAX_SAFE_INTEGER)) return undefined;
  return negative && value !== 0 ? -value : value;
}

/** Every value that the number can have: two for "1.234", and one for most. */
export function readingsOf(number: ShownNumber): number[] {
  return [...new Set([valueWith(number, '.'), valueWith(number, ',')])].filter((value) => value !== undefined);
}

/** Undefined for a number that can be read two ways when the decimal mark is not known. */
export function parseNumber(number: ShownNumber, decimal: Decimal | undefined): number | undefined {
  const readings = readingsOf(number);
  return readings.length > 1 ? decimal && valueWith(number, decimal) : readings[0];
}

export function decimalOf(locale: string | undefined): Decimal | undefined {
  if (!locale) return undefined;
  return (1.5).toLocaleString(locale, { numberingSystem: 'latn' }).includes(',') ? ',' : '.';
}

export function inCents(value: number): number {
  return Number((value * 100).toPrecision(15));
}
