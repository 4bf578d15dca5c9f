import type { Extra } from '../system/system.js';

const INT = 2 ** 31;

/** As `am start` takes them: a type, a name and a value each. */
export function intentExtras(extras: Record<string, Extra>): string[][] {
  return Object.entries(extras).map(([name, value]) => [typeOf(value), quoted(name), quoted(String(value))]);
}

function typeOf(value: Extra): string {
  if (typeof value !== 'number') return typeof value === 'boolean' ? 'z' : 's';
  if (!Number.isSafeInteger(value)) return 'f';
  return value >= -INT && value < INT ? 'i' : 'l';
}

/** The driver passes them to the phone's shell as they are. */
function quoted(word: string): string {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
