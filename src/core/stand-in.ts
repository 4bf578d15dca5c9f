// What takes the place of a private value. It is a number, so that flows let it vary just where they would let the
// value vary, no heal may change it, and a model can give it for an output that is a number.
import { createHmac, scryptSync } from 'node:crypto';
import { normalize } from './text.js';

export const STAND_IN = /\[#\d{9}\]/g;

const LEAST = 100_000_000;
/** Without a key a guess can be checked against a stand-in, so each check is made to cost some 20 ms. */
const SLOW = { salt: 'playwright-mobile-agent mask', N: 2 ** 13 };
const slowHashes = new Map<string, Buffer>();

/** An app puts a number in groups as it likes. A sign or a decimal mark makes it another value. */
function ungrouped(value: string): string {
  return normalize(value).replace(/ |(?<=[\p{L}\p{N}])-(?=[\p{L}\p{N}])/gu, '');
}

function slowHash(text: string): Buffer {
  const hash = slowHashes.get(text) ?? scryptSync(text, SLOW.salt, 6, { N: SLOW.N });
  slowHashes.set(text, hash);
  return hash;
}

/** The same in every run, whatever else has been seen. */
export function standInFor(value: string, key: string | undefined): string {
  const text = ungrouped(value);
  const hash = key === undefined ? slowHash(text) : createHmac('sha256', key).update(text).digest();
  return `[#${LEAST + (hash.readUIntBE(0, 6) % (9 * LEAST))}]`;
}

export function hasStandIn(text: string): boolean {
  return text.search(STAND_IN) >= 0;
}
