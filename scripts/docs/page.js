/** @typedef {{ page: string, line: number, message: string }} Fault */

/**
 * The line, from 1, that an offset into a text is on.
 * @param {string} text
 * @param {number} offset
 */
export function lineAt(text, offset) {
  return text.slice(0, Math.max(offset, 0)).split('\n').length;
}
