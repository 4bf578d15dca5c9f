import { shorten } from '../../core/text.js';
import { inert, oneLine } from './words.js';

const MOST_CHARACTERS = 500;

/** Foreign text is set as code, the one place where GitHub makes no link, mention, emoji or formula of it. */
export function code(text: string): string {
  return wholeCode(shorten(oneLine(text), MOST_CHARACTERS));
}

/** For what is to be pasted, and so cannot be cut. */
export function wholeCode(text: string): string {
  const line = inert(text).replaceAll('\n', ' ') || ' ';
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, space] = ['`'.repeat(longest + 1), longest ? ' ' : ''];
  return fence + space + line + space + fence;
}

/** Renderers disagree on a backslash before an escaped pipe, so a word joiner keeps the two apart. */
export function codeCell(text: string): string {
  return code(text).replaceAll('\\|', '\\\u2060|').replaceAll('|', '\\|');
}

/** Two dollar signs on a line could make a formula. */
export function own(text: string): string {
  return text.replaceAll('$', '\\$');
}
