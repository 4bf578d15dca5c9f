// The form in which a field expects a number or a date.
import { DEFAULT_LOCALE, inUtc, twoDigits, writeDay, writeTime, type Day, type Setting } from '../../core/moment.js';
import { normalize } from '../../core/text.js';
import type { Value } from '../../core/vars.js';
import { labelOf } from '../context.js';
import type { Element, FieldType } from '../screen.js';
import { formatIn } from './names.js';
import { decimalOf } from './numbers.js';

/** A field's own word on its form, such as "DD/MM/YYYY" or "TT.MM.JJJJ". */
const TEMPLATE = /(?<!\p{L})(?=\S*mm)(?:(\p{L})\1{1,3})([-/.])(?:(\p{L})\3)\2(?:(\p{L})\4{1,3})(?!\p{L})/iu;

/** A browser's own inputs take one form in every locale. */
const FIXED: Partial<Record<FieldType, (setting: Setting) => string | undefined>> = {
  date: ({ day }) => day && writeDay(day),
  time: ({ time }) => time && writeTime(time),
  'datetime-local': ({ day, time }) => day && time && `${writeDay(day)}T${writeTime(time)}`,
  month: ({ day }) => day && writeDay(day).slice(0, -3),
};

function byTemplate({ year, month, day }: Day, template: string): string {
  const hasLongYear = /(\p{L})\1{3}/iu.test(template);
  return template.replace(/\p{L}+/gu, (letters) => {
    if (/^mm$/i.test(letters)) return twoDigits(month);
    if (letters.length === 4) return String(year);
    return !hasLongYear && /^(yy|aa)$/i.test(letters) ? twoDigits(year % 100) : twoDigits(day);
  });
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
  const template = TEMPLATE.exec(`${field.hint ?? ''} ${labelOf(field)}`)?.[0];
  return template
    ? byTemplate(day, template)
    : inLocale(inUtc(day), locale, { year: 'numeric', month: '2-digit', day: '2-digit' });
}

/** A number goes in without grouping, which many fields refuse. */
export function typedValue(value: Value, field: Element, locale: string | undefined): string | undefined {
  if (value.kind === 'day') return typedSetting({ day: value.moment, time: value.moment }, field, locale);
  if (value.kind === 'time') return typedSetting({ time: value.moment }, field, locale);
  const written = String(value.number);
  if (field.type === 'number' || Number.isInteger(value.number)) return written;
  return written.replace('.', decimalOf(locale) ?? '.');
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
