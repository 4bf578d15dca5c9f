// What takes the place of a private value. It is a number, so that flows let it vary just where they would let the
// value vary, no heal may change it, and a model can give it for an output that is a number.
import { createHmac, randomBytes } from 'node:crypto';
import { asciiDigits, normalize } from './text.js';

export const STAND_IN = /\[#\d{9}\]/g;

const LEAST = 100_000_000;
/** Any key that others could know would let them find a balance by trying each amount. */
const PASSING_KEY = randomBytes(32);

/** With the digits 0 to 9, and Arabic's decimal and grouping marks as a point and a comma. */
export function inLatinNumerals(text: string): string {
  return asciiDigits(text).replaceAll('٫', '.').replaceAll('٬', ',');
}

/** An app puts a number in groups as it likes. A sign or a decimal mark makes it another value. */
function ungrouped(value: string): string {
  return inLatinNumerals(normalize(value)).replace(/ |(?<=[\p{L}\p{N}])-(?=[\p{L}\p{N}])/gu, '');
}

/** The same whatever else has been seen: with a key in every run, and without one in this process. */
export function standInFor(value: string, key: string | Buffer = PASSING_KEY): string {
  const hash = createHmac('sha256', key).update(ungrouped(value)).digest();
  return `[#${LEAST + (hash.readUIntBE(0, 6) % (9 * LEAST))}]`;
}

export function hasStandIn(text: string): boolean {
  return text.search(STAND_IN) >= 0;
}
