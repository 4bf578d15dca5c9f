// What may be written down of a lesson that the acting model offers.
import type { Secrets } from '../../core/secrets.js';
import { normalize } from '../../core/text.js';
import { maskDocument } from './mask.js';

export const LONGEST_LESSON = 200;

/** Markup, which could hide words from a reviewer; a placeholder or a stand-in; a link or an address; a code or a date. */
const UNFIT = /[<>[\]{}`\\|*~]|&#?\w+;|^[^\p{L}"']|:\/\/|\bwww\.|\S@\S|\p{Nd}{4}/u;

export interface Unsayable {
  secrets: Secrets;
  /** The values of the test's vars. */
  values: Iterable<string>;
}

/** One line, with no character that cannot be seen. */
export function plainLine(offered: string): string {
  return normalize(offered)
    .replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, '')
    .trim();
}

/** A value of a letter or two is within many words, so it counts only as a word of its own. */
function holds(lesson: string, value: string): boolean {
  const [text, sought] = [lesson.toLowerCase(), plainLine(value).toLowerCase()];
  const isShort = /^[a-z\d]{0,2}$/.test(sought);
  return isShort ? sought !== '' && text.split(/[^\p{L}\p{N}]+/u).includes(sought) : text.includes(sought);
}

/** A lesson is kept whole or not at all, since one with a part taken out may say something else. */
export function isFit(lesson: string, { secrets, values }: Unsayable): boolean {
  if (lesson === '' || lesson.length > LONGEST_LESSON || UNFIT.test(lesson)) return false;
  return maskDocument(lesson, secrets) === lesson && ![...values].some((value) => holds(lesson, value));
}
