import { ConfigError } from './errors.js';
import { CalendarDay, momentOf, writeDay, writeTime, type Moment, type Region } from './moment.js';
import { PLACEHOLDER, placeholdersIn } from './placeholders.js';
import { Secret } from './secret.js';
import { didYouMean } from './suggest.js';

export { placeholdersIn, VAR_NAME } from './placeholders.js';

/** Values for the `{{names}}` in a goal. */
export type Vars = Record<string, string | number | boolean | Date | Secret>;

/** A var that a screen shows in the form of its locale. A `Date` gives two: its day, and its time as `{{name.time}}`. */
export type Value =
  | { kind: 'number'; number: number }
  | { kind: 'day'; moment: Moment }
  /** `isMeant`: it looks set by hand, unlike midnight or the time at which the test happened to run. */
  | { kind: 'time'; moment: Moment; isMeant: boolean };

/** A goal as it was written, and what its vars look like on a screen. A secret looks like its own `{{name}}`. */
export interface Wording {
  sentence: string;
  vars: Record<string, string>;
  /** The numbers and dates among the vars. */
  values?: Record<string, Value> | undefined;
  region?: Region | undefined;
  /** What tools have returned so far, by name. All but the long texts are among `vars` too. */
  results?: Record<string, string> | undefined;
  /** Puts the private values back into a text, where the option `mask` is set. Only for code to look at. */
  unmask?: ((text: string) => string) | undefined;
}

/** For a text that belongs to no goal. Its vars stay `{{names}}`, and no sentence gives any of its numbers. */
export const NO_WORDING: Wording = { sentence: '', vars: {} };

export function isResult(name: string, { results = {} }: Wording): boolean {
  return Object.hasOwn(results, name);
}

/** The results that a model can read, which are all but the secrets. */
export function openResults({ results = {} }: Wording): [name: string, text: string][] {
  return Object.entries(results).filter(([name, text]) => text !== `{{${name}}}`);
}

/** The wording as it was before tools returned these. */
export function withoutResults(wording: Wording, names = Object.keys(wording.results ?? {})): Wording {
  if (names.length === 0) return wording;
  const rest = <T>(all: Record<string, T> = {}) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => !names.includes(name)));
  return { ...wording, vars: rest(wording.vars), values: rest(wording.values), results: rest(wording.results) };
}

export const timeOf = (name: string) => `${name}.time`;

export function valueOf(name: string, { values }: Wording): Value | undefined {
  return values && Object.hasOwn(values, name) ? values[name] : undefined;
}

/** The vars that are a day or a time. */
export function dateVars({ values = {} }: Wording): string[] {
  return Object.keys(values).filter((name) => values[name]?.kind !== 'number');
}

/** Refuses what looks like a var and is none. `lookalike` is sought in what the vars leave of the sentence. */
export function expectOnlyVars(sentence: string, lookalike = /\{\{.*?\}\}/): void {
  const [stray] = lookalike.exec(sentence.replace(PLACEHOLDER, '')) ?? [];
  if (stray)
    throw new ConfigError(
      `${stray} is not a var. A var's name starts with a letter and has no spaces, as in {{firstName}}.`,
    );
}

/** Keeps the vars that the sentence uses, and refuses one that has no value. */
export function usedVars(sentence: string, given: Record<string, unknown>): Vars {
  const ownerOf = (name: string) =>
    Object.keys(given).find((other) => name === timeOf(other) && given[other] instanceof Date) ?? name;
  const names = placeholdersIn(sentence).map(ownerOf);
  return Object.fromEntries(names.map((name) => [name, checkedVar(name, given)]));
}

function checkedDate(name: string, date: Date): Date {
  const year = date.getUTCFullYear();
  if (year >= 1000 && year <= 9999) return date instanceof CalendarDay ? date : new Date(date);
  const fault = Number.isNaN(year) ? 'an invalid Date' : `a Date in the year ${year}`;
  throw new ConfigError(`The var {{${name}}} is ${fault}. Make one as new Date(2027, 0, 31) does.`);
}

export function checkedVar(name: string, given: Record<string, unknown>): Vars[string] {
  const value = Object.hasOwn(given, name) ? given[name] : undefined;
  if (value instanceof Secret || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (value instanceof Date) return checkedDate(name, value);
  if (value === undefined || value === null) {
    const others = Object.keys(given).filter((other) => other !== name);
    throw new ConfigError(
      `{{${name}}} has no value.${didYouMean(name, others)} Pass it as { vars: { ${name}: '…' } }.`,
    );
  }
  const kind = typeof value === 'number' ? String(value) : `of type ${typeof value}`;
  throw new ConfigError(`The var {{${name}}} is ${kind}. Give a string, a number, a boolean, a Date or a secret().`);
}

function valuesOf(
  [name, given]: [string, Vars[string]],
  { sentence, region = {} }: Omit<Wording, 'vars'>,
): [string, Value][] {
  if (typeof given === 'number') return [[name, { kind: 'number', number: given }]];
  if (!(given instanceof Date)) return [];
  const moment = momentOf(given, region);
  const named = placeholdersIn(sentence);
  const isSet = given.getTime() % 60_000 === 0 && moment.hour + moment.minute > 0;
  const time: [string, Value] = [
    timeOf(name),
    { kind: 'time', moment, isMeant: isSet || named.includes(timeOf(name)) },
  ];
  return named.includes(timeOf(name)) && !named.includes(name) ? [time] : [[name, { kind: 'day', moment }], time];
}

function write(value: Value): string {
  if (value.kind === 'number') return String(value.number);
  return value.kind === 'day' ? writeDay(value.moment) : writeTime(value.moment);
}

export function wordingOf(sentence: string, vars: Vars, region?: Region): Wording {
  const shown: Wording['vars'] = {};
  const values: Record<string, Value> = {};
  for (const [name, given] of Object.entries(vars)) {
    if (!(given instanceof Date)) shown[name] = given instanceof Secret ? `{{${name}}}` : `${given}`;
    for (const [key, value] of valuesOf([name, given], { sentence, region })) {
      values[key] = value;
      shown[key] = write(value);
    }
  }
  return { sentence, vars: shown, ...(Object.keys(values).length > 0 && { values }), ...(region && { region }) };
}

/** The sentence as people read it in a report: with its values, and without its secrets. */
export function spoken({ sentence, vars }: Wording): string {
  return sentence.replace(PLACEHOLDER, (whole, name: string) => vars[name] ?? whole);
}

/** The values that reach the keyboard, secrets included. */
export function revealed(vars: Vars): Record<string, string> {
  const entries = Object.entries(vars).map(([name, value]) => [
    name,
    value instanceof Secret ? value.reveal() : String(value),
  ]);
  return Object.fromEntries(entries);
}
