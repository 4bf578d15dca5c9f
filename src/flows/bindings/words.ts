import { normalize } from '../../core/text.js';
import type { Pattern } from '../../screen/pattern.js';

/** In lower case, with `darkMode` and `dark_mode` taken apart. */
export function wordsOf(text: string): string[] {
  const spaced = normalize(text).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{Nd}+/gu) ?? [];
}

/** Makes "In transit" and `IN_TRANSIT` equal. */
export function squash(text: string): string {
  return wordsOf(text).join('');
}

export function withoutSlots(pattern: Pattern): string {
  return pattern.replace(/\{\{[^{}]*\}\}/g, ' ');
}

/** Whether a pattern has words or vars of its own, by which an element can be told from others. */
export function isWorded(pattern: Pattern): boolean {
  return /\p{L}/u.test(pattern);
}

export function wildcardsIn(pattern: Pattern): string[] {
  return pattern.match(/\{\{[#*]\}\}/g) ?? [];
}

export function yesOrNo(text: string): boolean | undefined {
  if (/^(on|yes|true|enabled)$/i.test(text)) return true;
  return /^(off|no|false|disabled)$/i.test(text) ? false : undefined;
}
