// The form in which a field expects a number or a date.
import { DEFAULT_LOCALE, inUtc, twoDigits, writeDay, writeTime, type Day, type Setting } from '../../core/moment.js';
import { normalize } from '../../core/text.js';
import type { Value } from '../../core/vars.js';
import { labelOf } from '../context.js';
import type { Element, FieldType } from '../screen.js';
import { formatIn } from './names.js';
import { decimalOf } from './numbers.js';

const DAY = '(?<day>dd?|tt|jj|gg|zz)';
const MONTH = '(?<month>m{1,3})';
const YEAR = String.raw`(?<year>(?<letter>\p{L})\k<letter>{3}|yy|aa|jj|rr|gg|åå)`;
const MARK = '(?<mark> ?[-/.]? ?)';
/** A field's own word on its form, such as "DD/MM/YYYY". JJ is the day in "JJ/MM/AA", and the year in "TT.MM.JJ". */
const TEMPLATES = [
  [DAY, MONTH, YEAR],
  [MONTH, DAY, YEAR],
  [YEAR, MONTH, DAY],
].map(
  ([first, second, third]) =>
    new RegExp(String.raw`(?<!\p{L})${first}${MARK}${second}\k<mark>${third}(?!\p{L})`, 'diu'),
);

/** A browser's own inputs take one form in every locale. */
const FIXED: Partial<Record<FieldType, (setting: Setting) => string | undefined>> = {
  date: ({ day }) => day && writeDay(day),
  time: ({ time }) => time && writeTime(time),
  'datetime-local': ({ day, time }) => day && time && `${writeDay(day)}T${writeTime(time)}`,
  month: ({ day }) => day && writeDay(day).slice(0, -3),
};

/** Undefined where the text has no template. */
function byTemplate(date: Day, text: string, locale: string): string | undefined {
  const found = TEMPLATES.map((template) => template.exec(text)).find(Boolean);
  if (!found) return undefined;
  const { mark = '', ...letters } = found.groups ?? {};
  const write = (part: keyof Day) => {
    const width = letters[part]?.length;
    if (width === 3) return inLocale(inUtc(date), locale, { month: 'short' }).replace(/\.$/, '');
    return width === 2 ? twoDigits(date[part] % 100) : String(date[part]);
  };
  const placeOf = (part: keyof Day) => found.indices?.groups?.[part]?.[0] ?? 0;
  const parts = (['day', 'month', 'year'] as const).toSorted((a, b) => placeOf(a) - placeOf(b));
  return parts.map(write).join(mark.trim() || mark);
}

/** Always in the digits 0 to 9, which a field takes in any locale. */
function inLocale(date: Date, locale: string, options: Intl.DateTimeFormatOptions): string {
  return normalize(formatIn(locale, { ...options, numberingSystem: 'latn' }).format(date));
}

/** Undefined where the field needs a part that the setting lacks. */
export function typedSetting(setting: Setting, field: Element, locale = DEFAULT_LOCALE): string | undefined {
  const { day, time } = setting;
  const fixed = field.type && FIXED[field.type];
  if (fixed) return fixed(setting);
  if (!day)
    return time && inLocale(new Date(Date.UTC(2026, 0, 1, time.hour, time.minute)), locale, { timeStyle: 'short' });
  return (
    byTemplate(day, normalize(`${field.hint ?? ''} ${labelOf(field)}`), locale) ??
    inLocale(inUtc(day), locale, { year: 'numeric', month: '2-digit', day: '2-digit' })
  );
}

/** A number goes in without grouping, which many fields refuse. */
export function typedValue(value: Value, field: Element, locale: string | undefined): string | undefined {
  if (value.kind === 'day') return typedSetting({ day: value.moment, time: value.moment }, field, locale);
  if (value.kind === 'time') return typedSetting({ time: value.moment }, field, locale);
  if (Number.isInteger(value.number)) return String(value.number);
  // A sum such as 0.1 + 0.2 is off in its seventeenth digit.
  const written = String(Number(value.number.toPrecision(15)));
  return field.type === 'number' ? written : written.replace('.', decimalOf(locale) ?? '.');
}

/** The forms in which an app most likely shows the value. */
export function usualForms(value: Value, locale = DEFAULT_LOCALE): string[] {
  if (value.kind === 'number')
    return [0, 2].map((minimumFractionDigits) =>
      value.number.toLocaleString(locale, { minimumFractionDigits, maximumFractionDigits: 10 }),
    );
  const padded = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
  const all = [padded, {}, { dateStyle: 'medium' }, { dateStyle: 'long' }] as const;
  return all.map((options) => inLocale(inUtc(value.moment), locale, options));
}
