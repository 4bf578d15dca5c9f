import { hasLetter, wordsOf } from '../../core/text.js';
import type { Pattern } from '../../screen/pattern.js';

/** Makes "In transit" and `IN_TRANSIT` equal. */
export function squash(text: string): string {
  return wordsOf(text).join('');
}

/** Whether a pattern has words or vars of its own, by which an element can be told from others. */
export function isWorded(pattern: Pattern): boolean {
  return hasLetter(pattern);
}

export function wildcardsIn(pattern: Pattern): string[] {
  return pattern.match(/\{\{[#*]\}\}/g) ?? [];
}

export function yesOrNo(text: string): boolean | undefined {
  if (/^(on|yes|true|enabled)$/i.test(text)) return true;
  return /^(off|no|false|disabled)$/i.test(text) ? false : undefined;
}
