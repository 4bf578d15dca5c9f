import { boneOf, type NamedEcho } from '../core/echo.js';
import type { Rect } from '../core/geometry.js';
import type { Secrets } from '../core/secrets.js';
import { isControl, type ScreenNode } from './screen.js';

/** One text of one node, and the echoes in it. */
export interface Piece {
  node: ScreenNode;
  key: 'name' | 'value' | 'hint' | 'id';
  text: string;
  echoes: NamedEcho[];
}

export function areInLine(a: Rect, b: Rect): boolean {
  return Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2;
}

/**
 * Adds the echoes that run over several nodes: a row of boxes with a character each, or a text in several spans.
 * Buttons are left out, since a keypad spells 123456, and so are patterns, which would match across any two texts.
 */
export function findScattered(pieces: Piece[], secrets: Secrets): void {
  const values = pieces.filter(({ key }) => key === 'value');
  const words = pieces.filter(({ key, node }) => key === 'name' && (!isControl(node) || node.role === 'link'));
  for (const run of [values, words]) {
    let end = 0;
    const placed = run.map((piece) => ({ piece, start: end, end: (end += piece.text.length) }));
    for (const echo of secrets.echoesIn(run.map(({ text }) => text).join(''), [])) {
      const touched = placed.filter(({ start, end }) => start < echo.to && end > echo.from);
      const shares = touched.map(({ piece, start }) => ({
        piece,
        echo: { ...echo, from: Math.max(0, echo.from - start), to: Math.min(piece.text.length, echo.to - start) },
      }));
      if (shares.length < 2 || (echo.isOrdinary && !(secrets.areInApp && fillsOneLine(shares)))) continue;
      for (const { piece, echo: share } of shares) {
        const others = piece.echoes.filter(({ from, to }) => from < share.from || to > share.to);
        piece.echoes = [...others, share].sort((a, b) => a.from - b.from);
      }
    }
  }
}

/** The end of one text and the start of the next make 1234 by chance, and so do the numbers of a list. */
function fillsOneLine(shares: { piece: Piece; echo: NamedEcho }[]): boolean {
  return shares.every(
    ({ piece: { node, text }, echo }, at) =>
      boneOf(text.slice(echo.from, echo.to)) === boneOf(text) &&
      areInLine(node.bounds, shares[at - 1]?.piece.node.bounds ?? node.bounds),
  );
}
