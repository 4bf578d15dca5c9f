import { HIDDEN } from '../../core/secret.js';
import { count, printable, quote, shorten } from '../../core/text.js';
import type { Change } from './diff.js';
import { isScalar, type Json } from './json.js';

const LONGEST_VALUE = 200;
const MOST_CHANGES = 30;
const CREDENTIAL = /(password|passcode|secret|token|api[_-]?key|authorization|cookie)("\])?$/i;

/** Takes the secrets and private values out of a text. */
export type Mask = (text: string) => string;

const asItIs: Mask = (text) => text;

/** A state holds credentials that the app made itself, which no `secret()` has marked. */
export function isCredential(path: string): boolean {
  return CREDENTIAL.test(path);
}

function written(value: Json, path: string, mask: Mask): string {
  if (isCredential(path) && value && value !== true) return HIDDEN;
  if (typeof value === 'string') return quote(mask(value));
  if (isScalar(value)) return mask(String(value));
  if (Array.isArray(value)) return `[${value.map((item) => written(item, '', mask)).join(', ')}]`;
  const fields = Object.entries(value).map(([key, item]) => `${quote(mask(key))}: ${written(item, key, mask)}`);
  return `{${fields.join(', ')}}`;
}

/** A value in full, for words that are masked later. */
export function spellValue(value: Json): string {
  return printable(written(value, '', asItIs));
}

/** A value on one line. It is masked before it is cut, since half a secret would no longer be recognised. */
export function showValue(value: Json | undefined, mask = asItIs, path = ''): string {
  return value === undefined ? 'nothing' : printable(shorten(written(value, path, mask), LONGEST_VALUE));
}

/** Such as `~ cart[id=mug].quantity: 1 → 2`. */
function showChange({ kind, path, before, after }: Change, mask = asItIs): string {
  const place = printable(mask(path)) || 'the state';
  const [was, is] = [before, after].map((value) => showValue(value, mask, path));
  const lines = {
    added: `+ ${place}: ${is}`,
    removed: `- ${place}: ${was}`,
    changed: `~ ${place}: ${was} → ${is}`,
    reordered: `~ ${place} was reordered: ${was} → ${is}`,
  };
  return lines[kind];
}

/** A line for each change. */
export function showChanges(changes: Change[], mask = asItIs): string {
  const more = changes.length - MOST_CHANGES;
  const lines = changes.slice(0, MOST_CHANGES).map((change) => showChange(change, mask));
  return [...lines, ...(more > 0 ? [`and ${count(more, 'more change')}`] : [])].join('\n');
}
