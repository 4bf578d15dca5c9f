import { ConfigError } from './errors.js';
import { Secret } from './secret.js';
import { didYouMean } from './suggest.js';

/** Values for the `{{names}}` in a goal. */
export type Vars = Record<string, string | number | boolean | Secret>;

export const VAR_NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`;
const PLACEHOLDER = new RegExp(String.raw`\{\{\s*(${VAR_NAME})\s*\}\}`, 'gu');

/** A goal as it was written, and what its vars look like on a screen. A secret looks like its own `{{name}}`. */
export interface Wording {
  sentence: string;
  vars: Record<string, string>;
}

export function placeholdersIn(text: string): string[] {
  return [...new Set([...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name))];
}

/** Keeps the vars that the sentence uses, and refuses one that has no value. */
export function usedVars(sentence: string, given: Record<string, unknown>): Vars {
  return Object.fromEntries(placeholdersIn(sentence).map((name) => [name, valueOf(name, given)]));
}

function valueOf(name: string, given: Record<string, unknown>): Vars[string] {
  const value = Object.hasOwn(given, name) ? given[name] : undefined;
  if (value instanceof Secret || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (value === undefined || value === null) {
    const others = Object.keys(given).filter((other) => other !== name);
    throw new ConfigError(
      `{{${name}}} has no value.${didYouMean(name, others)} Pass it as { vars: { ${name}: '…' } }.`,
    );
  }
  const kind = typeof value === 'number' ? String(value) : `of type ${typeof value}`;
  throw new ConfigError(`The var {{${name}}} is ${kind}. Give a string, a number, a boolean or a secret().`);
}

export function wordingOf(sentence: string, vars: Vars): Wording {
  const shown = Object.entries(vars).map(([name, value]) => [
    name,
    value instanceof Secret ? `{{${name}}}` : `${value}`,
  ]);
  return { sentence, vars: Object.fromEntries(shown) };
}

/** The sentence as people read it in a report: with its values, and without its secrets. */
export function spoken({ sentence, vars }: Wording): string {
  return sentence.replace(PLACEHOLDER, (whole, name: string) => vars[name] ?? whole);
}

/** The values that reach the keyboard, secrets included. */
export function revealed(vars: Vars): Record<string, string> {
  const entries = Object.entries(vars).map(([name, value]) => [
    name,
    value instanceof Secret ? value.reveal() : `${value}`,
  ]);
  return Object.fromEntries(entries);
}
